"""The marks and lines that players put on a map, each signed by its author."""

from collections.abc import Iterable
from functools import lru_cache

from hexnb.drawing import art
from hexnb.drawing.geometry import RADIUS, Box, curve
from hexnb.drawing.lettering import Lettering, fit
from hexnb.drawing.palette import NOTE, Theme
from hexnb.drawing.scene import PlayerSketch
from hexnb.grid import Point

_PENS = {"line": ("#a3238e", 0), "road": ("#5c3210", 17), "river": ("#1467c8", 0)}
"""Each line's colour, and the length of its dashes."""
_SIGNATURE_SIZE = 22


def draw_sketches(
    sketches: Iterable[PlayerSketch], within: Box, theme: Theme, scale: float = 1
) -> str:
    """Marks go over lines. From afar there is no room for the authors' names."""
    lines, marks, names = [], [], Lettering()
    for sketch in sketches:
        if not sketch.box.grown(RADIUS / 2).meets(within):
            continue
        if sketch.style in _PENS:
            lines.append(draw_line(sketch.style, _path(sketch), scale**0.75))
        else:
            marks.append(draw_symbol(sketch.style, sketch.points[0], scale**0.8))
        if scale == 1:
            x, y = sketch.points[len(sketch.points) // 2]
            below = x, y + (8 if sketch.style in _PENS else 28)
            names.add(fit(sketch.author, _SIGNATURE_SIZE, 130, 1), below, theme.pen(NOTE), theme)
    return f"{''.join(lines)}{''.join(marks)}{names}"


@lru_cache(1000)
def _path(sketch: PlayerSketch) -> str:
    return curve(sketch.points)


def draw_line(style: str, path: str, scale: float = 1) -> str:
    colour, dash = _PENS[style]
    dashes = f'stroke-dasharray="{dash * scale:.4g}"' if dash else ""
    halo = art.stroke(path, "#fff", 15 * scale, 'stroke-opacity=".75"')
    return halo + art.stroke(path, colour, 8 * scale, dashes)


def draw_symbol(symbol: str, at: Point, scale: float = 1) -> str:
    return art.use(f"mark-{symbol}", at, scale)


def draw_sample(style: str) -> str:
    """For a key or a button. It fits within 50 of the origin."""
    if style in _PENS:
        return draw_line(style, "M-42 10C-16-26 16 26 42-10")
    return draw_symbol(style, (0, 0), 1.5)
