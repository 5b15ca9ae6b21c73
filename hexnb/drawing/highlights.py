"""What a panel points out on the map: some hexes, a route, a word or number on each hex."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from hexnb.drawing import art
from hexnb.drawing.geometry import Plane, curve, pair
from hexnb.drawing.lettering import ems
from hexnb.drawing.palette import mix
from hexnb.grid import Cell


class Highlight(NamedTuple):
    cells: Collection[Cell]
    route: Sequence[Cell]
    labels: Mapping[Cell, str]
    colour: str


def draw_highlight(
    plane: Plane, highlight: Highlight, shown: Sequence[Cell], scale: float = 1
) -> str:
    """Of its hexes and labels, only those among `shown` are drawn."""
    colour = mix(highlight.colour)
    spots = [plane.spot(cell) for cell in shown if cell in highlight.cells]
    area = {spot.axial for spot in spots}
    edge = plane.outline(area, sorted(area), 4)
    wash = (
        f'<path d="{plane.hexagons(spots)}" fill="{colour}" fill-opacity=".17"/>' if spots else ""
    )
    labels = [(cell, highlight.labels[cell]) for cell in shown if cell in highlight.labels]
    return (
        (wash if len(highlight.cells) > 1 else "")
        + _line(edge, colour, 7 * scale**0.5)
        + _route(plane, highlight.route, colour, scale)
        + _labels(plane, labels, colour)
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
