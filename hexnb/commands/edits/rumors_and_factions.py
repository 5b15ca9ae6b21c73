"""Editing the world's rumors and factions. Hearing one or moving the other is play."""

from hexnb.commands.arguments import Name, Where, Words
from hexnb.commands.edits.paths import joined
from hexnb.commands.edits.records import (
    RowValues,
    as_listed,
    columns,
    drop,
    save_named,
    unlock_nothing,
)
from hexnb.errors import RuleError
from hexnb.rules.events import FactionsMoved
from hexnb.rules.turn import Turn
from hexnb.words import fold
from hexnb.world import Change, Rumor, World, amend
from hexnb.world.lookups import row_named


def _rumor(world: World, name: str) -> Rumor:
    """By id, by its text, or by words that only it has."""
    rumors = world.own.rumors
    found = [rumors[name]] if name in rumors else rumors.named(name)
    found = found or [rumor for rumor in rumors if fold(name) in fold(rumor.wording)]
    if len(found) != 1:
        how_many = f"{len(found)} rumors say" if found else "No rumor says"
        raise RuleError(f"{how_many} “{name}”. Give words that only it has, or its id.")
    return found[0]


def add_rumor(turn: Turn, text: Words, details: RowValues) -> None:
    if turn.world.own.rumors.named(text):
        raise RuleError(f"The world already has the rumor “{text}”.")
    turn.title = "Add a rumor"
    row = columns(turn, "rumors", "", details) | {"text": text}
    turn.edit([Change("rumors", "", (row,))], f"Added the rumor “{text}”")


def update_rumor(turn: Turn, rumor: Words, details: RowValues) -> None:
    found = _rumor(turn.world, rumor)
    change = amend(turn.world, "rumors", found.id, columns(turn, "rumors", found.id, details))
    turn.title = "Change a rumor"
    turn.edit([change], f"Changed the rumor “{found.wording}”{_as_heard(turn, found)}")


def remove_rumor(turn: Turn, rumor: Words) -> None:
    found = _rumor(turn.world, rumor)
    turn.title = "Remove a rumor"
    more = unlock_nothing(turn, found.id) + _as_heard(turn, found)
    drop(turn, "rumors", [found.id], f"Removed the rumor “{found.wording}”{more}")


def _as_heard(turn: Turn, rumor: Rumor) -> str:
    return " The party's log keeps it as it was heard." if rumor.id in turn.state.rumors else ""


def _with_route(
    turn: Turn, key: str, details: RowValues, route: list[Where] | str | None
) -> RowValues:
    given = columns(turn, "factions", key, details)
    if route is not None:
        stops = turn.world.grid.numbers.split(route) if isinstance(route, str) else route
        given["route"] = as_listed(turn, joined(turn.world, list(map(turn.world.cell, stops))))
    return given


def add_faction(
    turn: Turn, name: Name, details: RowValues, route: list[Where] | str | None = None
) -> None:
    turn.title = f"Add {name}"
    row = _with_route(turn, "", details, route) | {"name": name}
    save_named(turn, "factions", "", row, f"Added {name}.")


def update_faction(
    turn: Turn, faction: Name, details: RowValues, route: list[Where] | str | None = None
) -> None:
    found = row_named("faction", turn.world.own.factions, faction)
    given = _with_route(turn, found.key, details, route)
    under_way, name = turn.state.factions.get(found.key), given.get("name", found.name)
    turn.title = f"Change {found.name}"
    save_named(turn, "factions", found.key, given, f"Changed {found.name}.")
    if under_way and fold(name) != found.key:
        # Play knows a faction by its name, so its progress has to follow it to the new one.
        turn.emit(FactionsMoved({fold(name): under_way._replace(name=name)}))


def remove_faction(turn: Turn, faction: Name) -> None:
    found = row_named("faction", turn.world.own.factions, faction)
    turn.title = f"Remove {found.name}"
    drop(turn, "factions", [found.key], f"Removed {found.name}.")
