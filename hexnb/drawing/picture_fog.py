"""Fog and crossed hexes over a picture.

The picture shows through this fog, so it can't be drawn in patches: it is one shape, whose size
grows with the edge of the seen land and not with its area.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypeAlias

from hexnb.drawing import art
from hexnb.drawing.backdrop import Backdrop
from hexnb.drawing.geometry import RADIUS, Box, Plane, pair, plane_of
from hexnb.drawing.palette import CREAM, LIGHT, Theme
from hexnb.drawing.scene import Scene
from hexnb.grid import Cell, CellSet, Point, chunk_cells

_Corner: TypeAlias = tuple[int, int]
_Side: TypeAlias = tuple[_Corner, _Corner]
TICK = "m-13 0 9 10 16-21"
_CHUNK_REACH = 9 * RADIUS


def fog_pen(theme: Theme) -> str:
    """A middle tone, which darkens white paper and lightens a night sky."""
    colour, opacity = ("#6b7488", ".46") if theme == LIGHT else ("#333b4d", ".52")
    return f'fill="{colour}" fill-opacity="{opacity}"'


def crossed_ticks(path: str) -> str:
    return art.stroke(path, CREAM, 16) + art.stroke(path, "#4a3826", 8)


def draw_picture_fog(scene: Scene, within: Box, theme: Theme, scale: float = 1) -> str:
    if not (picture := scene.picture):
        return ""
    plane, fog = plane_of(scene.grid), ""
    if scene.seen is not None:
        sides: set[_Side] = set()
        for chunk, mask in _chunks_near(plane, scene.seen, within):
            sides ^= _outer_sides(plane, chunk, mask)
        edge, whole = _loops(sides), f"M{' '.join(map(pair, picture.outline))}z"
        line = art.stroke(edge, CREAM, 7 * scale**0.5) + art.stroke(edge, "#2b3140", 3 * scale**0.5)
        # Under a tint, fog would muddy both the picture and the terrain's colour.
        if scene.over_picture != "terrain":
            fog = f'<path d="{whole}{edge}" fill-rule="evenodd" {fog_pen(theme)}/>'
        clip = f'<clipPath id="hx-picture"><path d="{whole}"/></clipPath>'
        fog = clip + art.group('clip-path="url(#hx-picture)"', fog + line)
    crossed = _chunks_near(plane, scene.crossed, within)
    return fog + crossed_ticks("".join(_ticks(plane, picture, *each) for each in crossed))


def _chunks_near(plane: Plane, cells: CellSet, box: Box) -> Iterator[tuple[Cell, int]]:
    near = box.grown(_CHUNK_REACH)
    return (each for each in sorted(cells.masks.items()) if near.holds(plane.chunk_middle(each[0])))


def _cells(chunk: Cell, mask: int) -> Iterator[Cell]:
    return (cell for n, cell in enumerate(chunk_cells(chunk)) if mask >> n & 1)


@lru_cache(2000)
def _ticks(plane: Plane, picture: Backdrop, chunk: Cell, mask: int) -> str:
    """In a corner of each hex, since printed numbers lie along the top or the bottom."""
    dx, dy = (62, 0) if plane.flat else (58, 28)
    points = (plane.point(cell) for cell in _cells(chunk, mask) if picture.covers(cell))
    return "".join(f"M{x + dx} {y + dy}{TICK}" for x, y in points)


@lru_cache(2000)
def _outer_sides(plane: Plane, chunk: Cell, mask: int) -> frozenset[_Side]:
    """A side that two hexes share comes twice, and so cancels out."""
    sides: set[_Side] = set()
    for cell in _cells(chunk, mask):
        axial = plane.spot(cell).axial
        around = [plane.centre(axial) for axial in plane.around(axial)]
        corners = [_amid((plane.centre(axial), around[n - 1], around[n])) for n in range(6)]
        pairs = zip(corners, corners[1:] + corners[:1], strict=True)
        sides ^= {(min(ends), max(ends)) for ends in pairs}
    return frozenset(sides)


def _amid(centres: Iterable[Point]) -> _Corner:
    """A corner from the three hexes that meet there, so that each of them rounds it alike."""
    xs, ys = zip(*centres, strict=True)
    return round(sum(xs) / 3), round(sum(ys) / 3)


def _loops(sides: Iterable[_Side]) -> str:
    """Path data. On a hex grid, exactly two sides of an area's edge meet at each of its corners."""
    joined: dict[_Corner, list[_Corner]] = defaultdict(list)
    for a, b in sorted(sides):
        joined[a].append(b)
        joined[b].append(a)
    path = []
    for at in list(joined):
        if at in joined:
            path.append(f"M{at[0]} {at[1]}l0 0")
            while onward := [corner for corner in joined.pop(at) if corner in joined]:
                path.append(f" {onward[0][0] - at[0]} {onward[0][1] - at[1]}")
                at = onward[0]  # noqa: PLW2901 - it walks the loop
            path.append("z")
    return "".join(path).replace(" -", "-")
