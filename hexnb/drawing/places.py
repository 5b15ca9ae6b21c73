"""Feature marks and names.

Close up, each hex has room of its own for one name, so that names can't collide. From afar there
is no such room, and the more notable places crowd out the rest.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from hexnb.drawing import art
from hexnb.drawing.geometry import Box, Plane
from hexnb.drawing.lettering import FittedText, Lettering, fit, lettering_at
from hexnb.drawing.palette import BORDER, CREAM, DANGER, INK, LIGHT, Theme
from hexnb.drawing.scene import Mark, Scene, Tile
from hexnb.grid import Cell, Point

_KNOWN = f'fill="{INK}" stroke="{CREAM}" color="{CREAM}" stroke-width="7" paint-order="stroke"'
_UNKNOWN = f'fill="{CREAM}" stroke="#6d6357" color="#6d6357" stroke-width="3.5"'
_BESIDE = ((50, 6), (-50, 6), (46, -28), (-46, -28))
_BELOW = ((-36, 44), (0, 52), (32, 50), (-58, 12), (-48, -24))


class DrawnPlace(NamedTuple):
    cell: Cell
    tile: Tile
    theme: Theme
    """That of its lettering."""
    unnamed: bool = False


def places_among(
    scene: Scene, tiles: Iterable[tuple[Cell, Tile]], theme: Theme
) -> list[DrawnPlace]:
    return [
        DrawnPlace(cell, tile, lettering_at(scene, theme, cell), scene.unnamed(cell))
        for cell, tile in tiles
        if is_place(tile)
    ]


def rank(mark: Mark) -> tuple[bool, bool, bool]:
    """The most notable sorts first."""
    return not mark.haven, mark.tier != "major", not mark.known


def draw_mark(mark: Mark, at: Point, scale: float = 1) -> str:
    return _draw_marks([(mark, at, scale)])


def _draw_marks(marks: Iterable[tuple[Mark, Point, float]]) -> str:
    drawn = {_UNKNOWN: "", _KNOWN: ""}
    for mark, at, scale in marks:
        symbol = "haven" if mark.haven else art.escaped(f"{mark.tier}-{mark.visibility}")
        drawn[_KNOWN if mark.known else _UNKNOWN] += art.use(symbol, at, scale)
    return "".join(art.group(pen, uses) for pen, uses in drawn.items())


def _is_major(mark: Mark) -> bool:
    return mark.haven or mark.tier == "major"


def name_of(plane: Plane, tile: Tile, theme: Theme = LIGHT) -> tuple[FittedText, str] | None:
    """The one name that a hex shows, and its style."""
    width = 215 if plane.flat else 166
    lead = min(tile.marks, key=rank, default=None)
    if tile.names_zone and tile.zone:
        colour = DANGER if tile.zone.dangerous else BORDER
        return fit(tile.zone.name.upper(), 31, width), f'{theme.pen(colour)} font-weight="bold"'
    if lead and (_is_major(lead) or not tile.name):
        style = "" if lead.known else 'font-style="italic"'
        if _is_major(lead):
            return fit(lead.name, 33, width), f'{style} font-weight="bold"'
        return fit(lead.name, 29, width), style
    return (fit(tile.name, 30, width), 'font-style="italic"') if tile.name else None


def name_top(at: Point, tile: Tile) -> Point:
    return at[0], at[1] + (28 if any(map(_is_major, tile.marks)) else 20)


def is_place(tile: Tile) -> bool:
    return bool(tile.marks or tile.name or tile.names_zone)


def room_needed(plane: Plane, cell: Cell, tile: Tile) -> Iterator[Box]:
    x, y = plane.point(cell)
    if tile.marks:
        yield Box(x - 26, y - 30, x + 26, y + 24)
    if box := name_box(plane, cell, tile):
        yield box


def name_box(plane: Plane, cell: Cell, tile: Tile) -> Box | None:
    name = name_of(plane, tile)
    return name[0].box(name_top(plane.point(cell), tile)) if name else None


def _marks(tile: Tile, at: Point) -> Iterator[tuple[Mark, Point, float]]:
    (x, y), marks = at, sorted(tile.marks, key=rank)
    for mark, (dx, dy) in zip(marks[1:], _BESIDE, strict=False):
        yield mark, (x + dx, y + dy), 0.55 if _is_major(mark) else 0.85
    yield from ((lead, (x, y - 2), 1) for lead in marks[:1])


def _small_marks(tile: Tile, at: Point) -> Iterator[tuple[Mark, Point, float]]:
    """Low in the hex, since a picture has its own sign in the middle."""
    places = zip(sorted(tile.marks, key=rank), _BELOW, strict=False)
    for mark, (dx, dy) in reversed(list(places)):
        yield mark, (at[0] + dx, at[1] + dy), 0.7 if _is_major(mark) else 0.9


def draw_places(plane: Plane, places: Iterable[DrawnPlace]) -> str:
    marks: list[tuple[Mark, Point, float]] = []
    warnings, names = "", Lettering()
    for cell, tile, theme, unnamed in places:
        x, y = at = plane.point(cell)
        if unnamed:
            marks += _small_marks(tile, at)
            continue
        marks += _marks(tile, at)
        if tile.names_zone and tile.zone and tile.zone.dangerous and not tile.marks:
            warnings += art.use("danger", (x, y - 4), 1.2)
        if name := name_of(plane, tile, theme):
            names.add(name[0], name_top(at, tile), name[1], theme)
    return f"{_draw_marks(marks)}{warnings}{names}"


class Room:
    """The space that is taken so far."""

    def __init__(self, step: float, within: Box | None = None) -> None:
        self._step, self._within = step, within
        self._taken: dict[tuple[int, ...], list[Box]] = defaultdict(list)

    def _squares(self, box: Box) -> list[list[Box]]:
        left, top, right, bottom = (int(edge // self._step) for edge in box)
        return [self._taken[at] for at in product(range(left, right + 1), range(top, bottom + 1))]

    def take(self, box: Box) -> None:
        for square in self._squares(box):
            square.append(box)

    def claim(self, box: Box) -> bool:
        """Take this space if it is free."""
        if self._within and box.within(self._within) != box:
            return False
        free = not any(box.meets(other) for square in self._squares(box) for other in square)
        if free:
            self.take(box)
        return free


def notability(cell: Cell, tile: Tile) -> tuple[bool, bool, bool, int]:
    """The most notable sorts first. Equals are shuffled, so that no corner of the map wins."""
    best = min(map(rank, tile.marks), default=(True, not tile.names_zone, True))
    return *best, zlib.crc32(cell.encode())


def draw_far_places(plane: Plane, places: Iterable[DrawnPlace], within: Box, scale: float) -> str:
    """Names at `scale` times their usual size, for as many notable places as have room."""
    room, names = Room(200 * scale), Lettering()
    marks: list[tuple[Mark, Point, float]] = []
    for cell, tile, theme, unnamed in sorted(places, key=lambda p: notability(p.cell, p.tile)):
        x, y = plane.point(cell)
        lead, size = min(tile.marks, key=rank, default=None), 1.2 if scale < 3 else 0
        notable = (tile.names_zone and scale < 2.5) or (lead and _is_major(lead))
        if unnamed:
            if scale < 3:
                marks += list(_small_marks(tile, (x, y)))[-1:]
            elif lead and _is_major(lead) and room.claim(Box(x, y, x, y).grown(25 * scale)):
                marks.append((lead, (x, y), 0.6 * scale))
            continue
        if notable and (name := name_of(plane, tile, theme)):
            words, wanted = name[0].scaled(scale), (x, y + (22 if lead else -20) * scale)
            top = within.nudge(wanted, words.box(wanted).grown(5 * scale))
            if room.claim(
                words.box(top)._replace(top=min(y - 30 * scale, top[1])).grown(5 * scale**1.5)
            ):
                names.add(words, top, name[1], theme)
                size = max(0.8 * scale, size)
        if lead and size:
            marks.append((lead, (x, y), size))
    return f"{_draw_marks(reversed(marks))}{names}"
