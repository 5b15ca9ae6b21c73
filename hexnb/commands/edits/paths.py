"""Drawing and erasing roads, trails, rivers and any other kind of path."""

import itertools
import re
from collections.abc import Sequence
from typing import Annotated, TypeAlias

import h3
from pydantic import Field

from hexnb.commands.arguments import Name, Text, Where
from hexnb.commands.edits.records import as_listed, drop
from hexnb.errors import RuleError
from hexnb.grid import Cell, shortest_path
from hexnb.rules.turn import Turn
from hexnb.words import count, fold, hint
from hexnb.world import Change, Path, World, amend, rows_of

Waypoints: TypeAlias = Annotated[list[Where], Field(max_length=5000)]
_Step: TypeAlias = frozenset[Cell]

_OFF_THE_LINE = 1.01


def joined(world: World, waypoints: Sequence[Cell]) -> list[Cell]:
    """Every hex on the way, going as straight between waypoints as the map's edge allows."""
    way = list(waypoints[:1])
    for start, end in itertools.pairwise(waypoints):
        way += _straight(world, start, end)
    return way


def _straight(world: World, start: Cell, end: Cell) -> list[Cell]:
    line = set(h3.grid_path_cells(start, end))

    def cost(_: Cell, there: Cell) -> float | None:
        return None if there not in world else 1 if there in line else _OFF_THE_LINE

    if (found := shortest_path(world.grid, start, end, cost)) is None:
        raise RuleError(
            f"No hexes join {world.grid.label(start)} to {world.grid.label(end)}. "
            "Grow the map between them."
        )
    return found


def _steps(cells: Sequence[Cell]) -> list[_Step]:
    return list(map(frozenset, itertools.pairwise(cells)))


def _known_kind(world: World, word: str) -> str:
    if (kind := fold(word)) not in (kinds := world.config.paths):
        raise RuleError(
            f"There is no kind of path “{word}”.{hint(word, kinds)} "
            f"To add it, change the setting “paths” to “{' '.join([*kinds, kind])}”."
        )
    return kind


def draw_path(
    turn: Turn, kind: Name, hexes: Waypoints, name: Text = "", seen_as: Text = ""
) -> None:
    world, kind = turn.world, _known_kind(turn.world, kind)
    way = joined(world, [world.cell(hex) for hex in hexes])
    if len(way) < 2:
        raise RuleError(f"A {kind} needs at least two hexes: where it starts, and where it ends.")
    if all(b in world.links(a, kind) for a, b in itertools.pairwise(way)):
        raise RuleError(f"A {kind} already runs there.")
    ends = f"{turn.label(way[0])} to {turn.label(way[-1])}"
    turn.title = f"{kind.capitalize()} from {ends}"
    row = {"kind": kind, "hexes": as_listed(turn, way), "name": name, "seen_as": seen_as}
    text = f"Drew {name or f'a {kind}'} from {ends}, through {count(len(way), 'hex')}."
    turn.edit([Change("paths", "", (row,))], text)


def along(world: World, kind: str, waypoints: Sequence[Cell]) -> list[Cell]:
    """The way between waypoints, keeping to one kind of path."""
    way = list(waypoints[:1])
    for start, end in itertools.pairwise(waypoints):
        found = shortest_path(
            world.grid, start, end, lambda a, b: 1 if b in world.links(a, kind) else None
        )
        if found is None:
            raise RuleError(
                f"No {kind} joins {world.grid.label(start)} to {world.grid.label(end)}."
            )
        way += found
    return way


def erase_path(turn: Turn, kind: Name, hexes: Annotated[Waypoints, Field(min_length=1)]) -> None:
    """Between waypoints; or all that meets in one hex; or all of that name."""
    world, kind, first = turn.world, _known_kind(turn.world, kind), str(hexes[0])
    numbered = first.isdigit() or re.fullmatch(world.grid.numbers.regex, first)
    alone = len(hexes) == 1 and (first in world.own.paths or not numbered)
    paths = world.own.paths if alone else ()
    if named := [p for p in paths if p.kind == kind and fold(first) in {fold(p.name), p.id} - {""}]:
        turn.title = f"Erase {named[0].name or kind}"
        drop(turn, "paths", [path.id for path in named], f"Erased {named[0].name or first}.")
        return
    way = along(world, kind, [world.cell(hex) for hex in hexes])
    steps = set(_steps(way)) or {frozenset((way[0], to)) for to in world.links(way[0], kind)}
    where = turn.label(way[0]) + (f" to {turn.label(way[-1])}" if len(way) > 1 else "")
    if not steps:
        raise RuleError(f"There is no {kind} in {where}.")
    turn.title = f"Erase {kind} {'from' if len(way) > 1 else 'in'} {where}"
    crossing = {p.id: p for cell in way for p in world.own.paths.under(cell) if p.kind == kind}
    changes, gone = [], []
    for path in crossing.values():
        if pieces := [as_listed(turn, piece) for piece in _left(path, steps)]:
            changes.append(amend(world, "paths", path.id, {"hexes": pieces[0]}))
            row = rows_of(world, "paths", path.id)[0] | {"id": ""}
            changes += [Change("paths", "", (row | {"hexes": piece},)) for piece in pieces[1:]]
        else:
            gone.append(path.id)
    text = f"Erased {count(len(steps), 'stretch')} of {kind}."
    turn.edit(changes, "" if gone else text)
    drop(turn, "paths", gone, text)


def _left(path: Path, erased: set[_Step]) -> list[list[Cell]]:
    pieces = [[path.hexes[0]]]
    for step, cell in zip(_steps(path.hexes), path.hexes[1:], strict=True):
        if step in erased:
            pieces.append([])
        pieces[-1].append(cell)
    return [piece for piece in pieces if len(piece) > 1]
