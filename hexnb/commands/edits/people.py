"""Editing the world's people. Meeting one is play."""

from hexnb.commands.arguments import Name
from hexnb.commands.edits.keys_in_play import keys_in_play
from hexnb.commands.edits.named_rows import as_spelled, save
from hexnb.commands.edits.records import RowValues, drop
from hexnb.errors import RuleError
from hexnb.rules.shown import acquaintance_of, handout_of
from hexnb.rules.turn import Turn
from hexnb.words import fold
from hexnb.world.aliases import once_called
from hexnb.world.people import Person
from hexnb.world.person_ties import cell_of, feature_of


def add_person(turn: Turn, name: Name, details: RowValues) -> None:
    _check_unclaimed(turn, name)
    turn.title = f"Add {name}"
    row = as_spelled(turn.world, "people", details) | {"name": name}
    save(turn, "people", "", row, f"Added {name}.")


def update_person(turn: Turn, person: Name, details: RowValues) -> None:
    world, found = turn.world, turn.world.person(person)
    given = _moved(turn, found, as_spelled(world, "people", details))
    _check_unclaimed(turn, given.get("name", found.name), found)
    turn.title = f"Change {found.name}"
    save(turn, "people", found.key, given, f"Changed {found.name}.")


def _check_unclaimed(turn: Turn, name: str, by: Person | None = None) -> None:
    """Or what the party knows of someone who once had this name would pass to another."""
    key, people = fold(name), turn.world.own.people
    was_met = key not in people and key in keys_in_play(turn.history, "people")
    if was_met and (other := once_called(people, key)) and other != by:
        raise RuleError(f"The party met {other.name} as “{name}”. Pick another name.")


def _moved(turn: Turn, person: Person, given: RowValues) -> RowValues:
    """A new place or a new hex ends the tie that would contradict it."""
    world = turn.world
    if "place" in given and "hex" not in given:
        there = person.model_copy(update={"place": given["place"].strip(), "hex": None})
        if cell_of(world, there) not in {None, person.hex}:
            return given | {"hex": ""}
    if given.get("hex", "").strip() and "place" not in given:
        feature = feature_of(world, person)
        if feature and feature.hex != world.cell(given["hex"]):
            return given | {"place": ""}
    return given


def remove_person(turn: Turn, person: Name) -> None:
    found = turn.world.person(person)
    turn.title = f"Remove {found.name}"
    kept = " Players keep what they were shown, until you take it back under Handouts."
    text = f"Removed {found.name}.{kept * _players_have(turn, found)}"
    drop(turn, "people", [found.key], text)


def _players_have(turn: Turn, person: Person) -> bool:
    world, state = turn.world, turn.state
    return bool(acquaintance_of(world, state, person) or handout_of(world, state, "people", person))
