"""Painting terrain, and growing the map."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Annotated, TypeAlias
from weakref import WeakKeyDictionary

from pydantic import Field

from hexnb.commands.arguments import Name, Where
from hexnb.errors import RuleError
from hexnb.grid import MAX_SIDE, Cell, disk
from hexnb.rules.turn import Turn
from hexnb.words import count, fold, hint, join
from hexnb.world import UNPAINTED, World, amend, stock
from hexnb.world.by_example import is_guess
from hexnb.world.hexes import BY_EXAMPLE, HexColumns
from hexnb.world.picture_margins import margin_changes

MAX_AT_ONCE = 50_000
# The axis of a position that growth moves along, and which way.
EDGES = {"north": (1, -1), "east": (0, 1), "south": (1, 1), "west": (0, -1)}

_Ends: TypeAlias = dict[int, tuple[int, int]]
"""The least and the greatest place on each column, or on each row."""
_first_ends: WeakKeyDictionary[HexColumns, dict[int, _Ends]] = WeakKeyDictionary()


def palette(world: World) -> list[str]:
    """The terrains that can be painted: stock ones, then the world's own."""
    rows = (*stock.terrains(), *world.own.terrains)
    hexes = world.own.hexes
    used = hexes.base.terrains | {edit.terrain for edit in hexes.edits.values() if edit}
    return list(dict.fromkeys([*(row.terrain for row in rows), *sorted(used - {UNPAINTED})]))


def paintable(world: World, word: str) -> str:
    name = world.terrain_name(word)
    known = world.terrain(name).classed or name == UNPAINTED
    if not known and name not in (names := palette(world)):
        raise RuleError(
            f"There is no terrain “{word}”.{hint(word, names)} To add one, class it first."
        )
    return name


def check_size(hexes: int, radius: int = 0) -> None:
    """Refuse an edit of too many hexes, each counted with all that lie within `radius`."""
    if hexes * (3 * radius * (radius + 1) + 1) > MAX_AT_ONCE:
        raise RuleError(f"One edit can change at most {MAX_AT_ONCE:,} hexes. Do it in parts.")


def paint(
    turn: Turn,
    hexes: Annotated[list[Where], Field(min_length=1)],
    terrain: Name,
    radius: Annotated[int, Field(ge=0, le=100)] = 0,
    grow: bool = False,
) -> None:
    world, name = turn.world, paintable(turn.world, terrain)
    check_size(len(hexes), radius)
    centres = [world.locate(hex) for hex in hexes]
    cells: list[Cell] = []
    for centre in centres:
        under = [cell for cell in disk(centre, radius) if grow or cell in world]
        if not under:
            raise RuleError(f"Hex {turn.label(centre)} is not on the map. Grow the map first.")
        cells += under
    labels = [
        turn.label(cell)
        for cell in dict.fromkeys(cells)
        if cell not in world or world.hex(cell).terrain != name or is_guess(world.hex(cell))
    ]
    where = labels[0] if len(labels) == 1 else count(len(labels), "hex")
    turn.title = f"Paint {where} {name}"
    painted = {"terrain": name, BY_EXAMPLE: ""}
    changes = [amend(world, "hexes", label, {"hex": label} | painted) for label in labels]
    changes += margin_changes(world, [cell for cell in cells if cell not in world])
    turn.edit(changes, f"Painted {where} as {name}.")


def _widened(ends: _Ends, positions: Iterable[tuple[int, int]], axis: int) -> _Ends:
    places = defaultdict(list, {line: list(pair) for line, pair in ends.items()})
    for position in positions:
        places[position[1 - axis]].append(position[axis])
    return {line: (min(along), max(along)) for line, along in places.items()}


def _ends(world: World, axis: int) -> _Ends:
    hexes = world.own.hexes
    known = _first_ends.setdefault(hexes.base, {})
    if axis not in known:
        known[axis] = _widened({}, map(world.grid.read, hexes.base.columns["hex"]), axis)
    added = (world.grid.read(edit.label) for edit in hexes.edits.values() if edit)
    return _widened(known[axis], added, axis)


def grow_map(
    turn: Turn, edge: Name, by: Annotated[int, Field(ge=1, le=MAX_SIDE)] = 1, terrain: str = ""
) -> None:
    """Each column or row is carried on from its own end, so a ragged map keeps its shape."""
    sides = [name for name in EDGES if fold(edge) in {name, name[0], "all"}]
    if not sides:
        raise RuleError(f"“{edge}” is not an edge. Choose {join([*EDGES, 'all'], 'or')}.")
    name = terrain and paintable(turn.world, terrain)
    for side in sides:
        new = _beyond(turn.world, side, by)
        changes = [
            amend(turn.world, "hexes", k, {"hex": k, "terrain": name or v}) for k, v in new.items()
        ]
        if turn.world.picture or turn.world.players_picture:
            changes += margin_changes(turn.world, list(map(turn.world.grid.parse, new)))
        turn.edit(changes, f"Added {count(len(new), 'hex')} to the {side}.")
    turn.title = f"Grow the map {'all round' if len(sides) > 1 else sides[0]}"


def _beyond(world: World, side: str, by: int) -> dict[str, str]:
    """The labels past one edge, each with the terrain of the hex that its line ends on."""
    (axis, way), grid = EDGES[side], world.grid
    ends = _ends(world, axis)
    check_size(len(ends) * by)
    if (
        max(high for _, high in ends.values()) - min(low for low, _ in ends.values()) + by
        >= MAX_SIDE
    ):
        raise RuleError(f"A map is at most {MAX_SIDE} hexes across. Grow it by less.")

    def at(line: int, place: int) -> Cell:
        return grid.cell(line, place) if axis else grid.cell(place, line)

    new: dict[str, str] = {}
    for line, (low, high) in sorted(ends.items()):
        # An update may have taken hexes off the end since it was measured.
        inwards = range(low, high + 1)[::-way]
        if (
            last := next((place for place in inwards if at(line, place) in world), None)
        ) is not None:
            terrain = world.hex(at(line, last)).terrain
            new |= {grid.label(at(line, last + way * n)): terrain for n in range(1, by + 1)}
    return new
