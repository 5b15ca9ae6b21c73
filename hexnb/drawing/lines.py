"""How each kind of path and barrier is drawn, given its SVG path data."""

import zlib
from collections.abc import Callable, Mapping

from hexnb.drawing import art
from hexnb.drawing.palette import CREAM, RIVER, ROAD

FLUSH = 'stroke-linecap="butt"'
_BANK, _VERGE, _ROCK, _STONE = "#3f7fae", "#f6e7c1", "#4a3020", "#4f4f58"
_OTHER_COLOURS = ("#8e2f7a", "#14706b", "#b04a00", "#39479b", "#55650f")
_FAR = {"river": ("#5b9bd0", 1.5), "trail": ("#a8794c", 0.6), "road": ("#a8794c", 1.1)}
"""A colour and a width in pixels, in the order of drawing."""


def _own_colour(kind: str) -> str:
    return _OTHER_COLOURS[zlib.crc32(kind.encode()) % len(_OTHER_COLOURS)]


def draw_path(kind: str, path: str, tint: Callable[[str], str] = str) -> str:
    """`tint` gives what to draw each colour as, such as a dimmer one in fog."""
    if kind == "road":
        return art.stroke(path, tint(ROAD), 12, FLUSH) + art.stroke(path, tint(_VERGE), 6)
    if kind == "river":
        return art.stroke(path, tint(_BANK), 15, FLUSH) + art.stroke(path, tint(RIVER), 10)
    colour, dashes = (ROAD, "15 9") if kind == "trail" else (_own_colour(kind), "20 6 5 6")
    verge = art.stroke(path, tint(_VERGE), 11, f'stroke-opacity=".7" {FLUSH}')
    return verge + art.stroke(path, tint(colour), 6, f'stroke-dasharray="{dashes}" {FLUSH}')


def draw_barrier(kind: str, path: str, passable: bool, tint: Callable[[str], str] = str) -> str:
    """Each line of `path` must start at a corner, so that both hexes put the marks alike."""
    size = 0.55 if passable else 1
    if kind == "river":
        return art.stroke(path, tint("#1f5584"), 17 * size) + art.stroke(
            path, tint(RIVER), 9 * size
        )
    if kind == "cliff":
        colour, marks = _ROCK, (24, f'stroke-dasharray="4 8.5" stroke-dashoffset="8.25" {FLUSH}')
    elif kind == "wall":
        colour, marks = _STONE, (19, f'stroke-dasharray="13 12" stroke-dashoffset="19" {FLUSH}')
    else:
        colour, marks = (
            _own_colour(kind),
            (18, 'stroke-dasharray="0.1 24.9" stroke-dashoffset="12.5"'),
        )
    return (
        art.stroke(path, tint(CREAM), 14 * size)
        + art.stroke(path, tint(colour), marks[0] * size, marks[1])
        + art.stroke(path, tint(colour), 8 * size)
    )


def draw_far_lines(paths: Mapping[str, str], barriers: str, pixel: float) -> str:
    """Thin lines, from each kind's path data. `pixel` is one pixel's length in the drawing."""
    styles = _FAR | {kind: (_own_colour(kind), 0.8) for kind in sorted(paths.keys() - _FAR)}
    lines = (art.stroke(paths.get(k, ""), c, width * pixel) for k, (c, width) in styles.items())
    return art.stroke(barriers, _ROCK, 1.4 * pixel) + "".join(lines)
