"""Adding, changing and removing the barrier on the edge between two hexes."""

from typing import Annotated, TypeAlias

from pydantic import Field

from hexnb.commands.arguments import Where
from hexnb.commands.edits.records import RowValues, as_listed, columns, drop
from hexnb.errors import RuleError
from hexnb.grid import Cell, distance
from hexnb.rules.events import WorldEdited
from hexnb.rules.turn import Turn
from hexnb.world import World, amend, edit
from hexnb.world.records import Barrier

TwoHexes: TypeAlias = Annotated[list[Where], Field(min_length=2, max_length=2)]


def _edge(world: World, hexes: list[Where]) -> tuple[Cell, Cell]:
    a, b = map(world.cell, hexes)
    if distance(a, b) != 1:
        raise RuleError(
            f"{world.grid.label(a)} and {world.grid.label(b)} don't adjoin. "
            "A barrier lies on the edge between two hexes."
        )
    return a, b


def edge_in_words(world: World, cells: tuple[Cell, ...]) -> str:
    return "between {} and {}".format(*sorted(map(world.grid.label, cells)))


def _find(world: World, hexes: list[Where]) -> Barrier:
    edge = _edge(world, hexes)
    if found := world.barrier(*edge):
        return found
    raise RuleError(f"There is no barrier {edge_in_words(world, edge)}.")


def _save(turn: Turn, key: str, edge: tuple[Cell, ...], details: RowValues) -> None:
    world, given = turn.world, columns(turn, "barriers", key, details)
    if "hexes" in given:
        raise RuleError("A barrier stays on its edge. To move one, remove it and add another.")
    change = amend(world, "barriers", key, given | {"hexes": as_listed(turn, edge)})
    changed, made = edit(world, [change])
    if made and (saved := changed.barrier(*edge)):
        what = f"{saved.kind} {edge_in_words(world, edge)}"
        turn.title = what[0].upper() + what[1:]
        turn.emit(WorldEdited(made), f"The {what} {saved.effect}.")


def add_barrier(turn: Turn, hexes: TwoHexes, details: RowValues) -> None:
    edge = _edge(turn.world, hexes)
    if found := turn.world.barrier(*edge):
        where = edge_in_words(turn.world, edge)
        raise RuleError(f"There is already a {found.kind} {where}. Change or remove it.")
    _save(turn, "", edge, details)


def update_barrier(turn: Turn, hexes: TwoHexes, details: RowValues) -> None:
    found = _find(turn.world, hexes)
    _save(turn, found.key, found.hexes, details)


def remove_barrier(turn: Turn, hexes: TwoHexes) -> None:
    found = _find(turn.world, hexes)
    what = f"{found.kind} {edge_in_words(turn.world, found.hexes)}"
    turn.title = f"Remove {what}"
    drop(turn, "barriers", [found.key], f"Removed the {what}.")
