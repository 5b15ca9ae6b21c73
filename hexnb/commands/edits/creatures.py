"""Editing the world's bestiary. Meeting a creature is play."""

from dataclasses import replace

from hexnb.commands.arguments import Name
from hexnb.commands.edits.named_rows import as_spelled, save, with_aliases
from hexnb.commands.edits.records import Details, drop
from hexnb.rules.events import EncounterUpdated
from hexnb.rules.shown import handout_of
from hexnb.rules.turn import Turn
from hexnb.words import fold
from hexnb.world.creature_search import tables_naming


def add_creature(turn: Turn, name: Name, details: Details) -> None:
    turn.title = f"Add {name}"
    row = as_spelled(turn.world, "creatures", details) | {"name": name}
    save(turn, "creatures", "", row, f"Added the creature {name}.")


def update_creature(turn: Turn, creature: Name, details: Details) -> None:
    found = turn.world.creature(creature)
    given = as_spelled(turn.world, "creatures", details)
    name = given.get("name", found.name).strip()
    if fold(name) != found.key and tables_naming(turn.world, found):
        # The tables' entries still say the old name.
        given = with_aliases(found, given, found.one, found.plural)
    if fold(name) != found.key and handout_of(turn.world, turn.state, "creatures", found):
        given = with_aliases(found, given, found.name)
    turn.title = f"Change {found.name}"
    save(turn, "creatures", found.key, given, f"Changed {found.name}.")
    met = turn.state.encounter
    if met and fold(name) != found.key and any(g.key == found.key for g in met.creatures):
        # The card finds a creature's stats by its name, so has to follow it to the new one.
        groups = (replace(g, name=name) if g.key == found.key else g for g in met.creatures)
        turn.emit(EncounterUpdated(replace(met, creatures=tuple(groups))))


def remove_creature(turn: Turn, creature: Name) -> None:
    found = turn.world.creature(creature)
    turn.title = f"Remove {found.name}"
    drop(turn, "creatures", [found.key], f"Removed the creature {found.name}.")
