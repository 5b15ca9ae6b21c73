"""What a panel points out on the map: some hexes, a route, a word or number on each hex."""

import math
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from hexnb.drawing import art
from hexnb.drawing.geometry import Box, Plane, curve, pair
from hexnb.drawing.lettering import ems
from hexnb.drawing.palette import mix
from hexnb.grid import MAX_SIDE, Cell


class Highlight(NamedTuple):
    cells: Collection[Cell]
    route: Sequence[Cell]
    labels: Mapping[Cell, str]
    colour: str
    as_grid: bool = False
    """Whether each hex has a thin outline of its own, in place of one round them all."""
    width: float = 1
    """Of the route's line, as a multiple of the usual."""


def draw_highlight(
    plane: Plane, highlight: Highlight, shown: Sequence[Cell], scale: float = 1
) -> str:
    """Of its hexes and labels, only those among `shown` are drawn."""
    colour = mix(highlight.colour)
    spots = [plane.spot(cell) for cell in shown if cell in highlight.cells]
    labels = [(cell, highlight.labels[cell]) for cell in shown if cell in highlight.labels]
    if highlight.as_grid:
        return _line(plane.hexagons(spots), colour, 3.5 * scale) + _labels(plane, labels, colour)
    area = {spot.axial for spot in spots}
    edge = plane.outline(area, sorted(area), 4)
    wash = (
        f'<path d="{plane.hexagons(spots)}" fill="{colour}" fill-opacity=".17"/>' if spots else ""
    )
    return (
        (wash if len(highlight.cells) > 1 else "")
        + _line(edge, colour, 7 * scale**0.5)
        + _route(plane, highlight.route, colour, scale * highlight.width)
        + _labels(plane, labels, colour)
    )


def draw_far_highlight(plane: Plane, highlight: Highlight, within: Box, pixels: float) -> str:
    """A wash over a set too large to outline, found by trying a hex every few pixels."""
    stride = math.ceil(6 / pixels)
    across, down = (stride * pitch for pitch in plane.pitch)
    columns = range(int(within.left // across), int(within.right // across) + 2)
    path = ""
    for row in range(int(within.top // down), int(within.bottom // down) + 2):

        def holds(column: int, row: int = row) -> bool:
            on_grid = max(abs(column), abs(row)) * stride <= MAX_SIDE
            return on_grid and plane.grid.cell(column * stride, row * stride) in highlight.cells

        for run in (list(run) for held, run in groupby(columns, holds) if held):
            path += f"M{(run[0] - 0.5) * across:.0f} {row * down:.0f}h{len(run) * across:.0f}"
    return art.stroke(
        path, mix(highlight.colour), down, 'stroke-opacity=".3" stroke-linecap="butt"'
    )


def _line(path: str, colour: str, width: float) -> str:
    glow = art.stroke(path, "#fff", width * 1.8, 'stroke-opacity=".85"')
    return glow + art.stroke(path, colour, width)


def _route(plane: Plane, route: Sequence[Cell], colour: str, scale: float) -> str:
    if not route:
        return ""
    points = [plane.point(cell) for cell in route]
    end = f"M{pair(points[-1])}h.1"
    return _line(curve(points), colour, 9 * scale) + _line(end, colour, 24 * scale)


def _labels(plane: Plane, labels: Sequence[tuple[Cell, str]], colour: str) -> str:
    pills, words = [], []
    for cell, label in labels:
        (x, y), text = plane.point(cell), str(label)[:12]
        length = max(round(ems(text) * 36) - 18, 1)
        pills.append(f"M{x - length // 2} {y - 22}h{length}")
        words.append(art.text(text, (x, y - 10)))
    style = f'font-family="{art.SANS}" font-size="33" font-weight="bold" fill="#fff"'
    return art.stroke("".join(pills), mix(colour, "black", 0.2), 44) + art.group(
        style, "".join(words)
    )
