"""Editing the world's bestiary. Meeting a creature is play."""

from hexnb.commands.arguments import Name
from hexnb.commands.edits.named_rows import as_spelled, save
from hexnb.commands.edits.records import RowValues, drop
from hexnb.rules.turn import Turn


def add_creature(turn: Turn, name: Name, details: RowValues) -> None:
    turn.title = f"Add {name}"
    row = as_spelled(turn.world, "creatures", details) | {"name": name}
    save(turn, "creatures", "", row, f"Added the creature {name}.")


def update_creature(turn: Turn, creature: Name, details: RowValues) -> None:
    found = turn.world.creature(creature)
    given = as_spelled(turn.world, "creatures", details)
    turn.title = f"Change {found.name}"
    save(turn, "creatures", found.key, given, f"Changed {found.name}.")


def remove_creature(turn: Turn, creature: Name) -> None:
    found = turn.world.creature(creature)
    turn.title = f"Remove {found.name}"
    drop(turn, "creatures", [found.key], f"Removed the creature {found.name}.")
