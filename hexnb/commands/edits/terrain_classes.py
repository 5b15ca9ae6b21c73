"""Saying what a terrain means."""

from hexnb.commands.arguments import Name
from hexnb.commands.edits.own_columns import under_headers
from hexnb.commands.edits.records import RowValues
from hexnb.errors import RuleError
from hexnb.rules.turn import Turn
from hexnb.words import fold, join
from hexnb.world import amend
from hexnb.world.own_columns import terrain_columns


def class_terrain(turn: Turn, terrain: Name, details: RowValues) -> None:
    world, name = turn.world, fold(terrain)
    given = under_headers(world, "terrains", name, details, terrain_columns(turn.rules))
    told = join(f"{column} {text}" for column, text in given.items() if text)
    turn.title = f"Terrain {name}"
    change = amend(world, "terrains", name, given | {"terrain": name})
    turn.edit([change], f"Classed {name}: {told or 'as stock'}.")
    if not turn.world.terrain(name).classed:
        raise RuleError(
            f"Say what “{name}” is like, such as forest, or give its class: "
            "clear, moderate, hard or water."
        )
