"""Editing the world's bestiary. Meeting a creature is play."""

from dataclasses import replace

from hexnb.commands.arguments import Name
from hexnb.commands.edits.records import Details, drop, save_row
from hexnb.rules.events import EncounterUpdated
from hexnb.rules.turn import Turn
from hexnb.words import fold
from hexnb.world import Change, World, rows_of
from hexnb.world.creature_search import tables_naming
from hexnb.world.creature_stats import stat_columns
from hexnb.world.creatures import Creature
from hexnb.world.raw import column_name
from hexnb.world.texts import aliases_column


def _as_spelled(world: World, details: Details) -> Details:
    """Any column is allowed. `ac` goes under the sheet's `AC`, and doesn't start another."""
    own = stat_columns(world.own.creatures)
    spelled = {fold(header): header for header in own}

    def header(name: str) -> str:
        # A sheet may have a `Description` of its own besides its notes.
        column = name if name in own else column_name("creatures", name)
        return column if column in {*own, *Creature.columns()} else spelled.get(fold(name), column)

    return {header(name): text for name, text in details.items()}


def _save(turn: Turn, key: str, details: Details, text: str) -> None:
    old = rows_of(turn.world, "creatures", key)
    row = dict.fromkeys(Creature.columns(), "") | (old[0] if old else {}) | details
    save_row(turn, Change("creatures", key, ({k: v.strip() for k, v in row.items()},)), text)


def add_creature(turn: Turn, name: Name, details: Details) -> None:
    turn.title = f"Add {name}"
    row = _as_spelled(turn.world, details) | {"name": name}
    _save(turn, "", row, f"Added the creature {name}.")


def update_creature(turn: Turn, creature: Name, details: Details) -> None:
    found = turn.world.creature(creature)
    given = _as_spelled(turn.world, details)
    name = given.get("name", found.name).strip()
    if fold(name) != found.key and tables_naming(turn.world, found):
        # The tables' entries still say the old name.
        column = aliases_column(found)
        aliases = given.get(column, found.extra.get(column, "")), found.one, found.plural
        given[column] = "; ".join(filter(None, aliases))
    turn.title = f"Change {found.name}"
    _save(turn, found.key, given, f"Changed {found.name}.")
    met = turn.state.encounter
    if met and fold(name) != found.key and any(g.key == found.key for g in met.creatures):
        # The card finds a creature's stats by its name, so has to follow it to the new one.
        groups = (replace(g, name=name) if g.key == found.key else g for g in met.creatures)
        turn.emit(EncounterUpdated(replace(met, creatures=tuple(groups))))


def remove_creature(turn: Turn, creature: Name) -> None:
    found = turn.world.creature(creature)
    turn.title = f"Remove {found.name}"
    drop(turn, "creatures", [found.key], f"Removed the creature {found.name}.")
