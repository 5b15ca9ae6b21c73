"""Fitting words into a space. An SVG can't measure text, so widths are generous guesses."""

import textwrap
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from hexnb.drawing import art
from hexnb.drawing.geometry import Box
from hexnb.drawing.palette import LIGHT, Theme
from hexnb.drawing.scene import Scene
from hexnb.grid import Cell, Point

LEADING = 0.95
_TALLEST = 75
"""Any taller, and a name could meet that of a hex in the next column."""


@lru_cache(4096)
def ems(line: str) -> float:
    return sum(map(_em, line))


def _em(letter: str) -> float:
    if letter in "MW…@%&" or unicodedata.east_asian_width(letter) in "WF":
        return 1
    if letter.isupper() or letter in "mw":
        return 0.74
    return 0.31 if letter in " fijlt.,'’-" else 0.52


class FittedText(NamedTuple):
    lines: tuple[str, ...]
    size: float

    def box(self, top: Point) -> Box:
        half = max(map(ems, self.lines), default=0) * self.size / 2
        x, y = top
        return Box(x - half, y, x + half, y + len(self.lines) * self.size * LEADING)

    def scaled(self, by: float) -> "FittedText":
        return FittedText(self.lines, self.size * by)

    def draw(self, top: Point) -> str:
        x, y = top
        lines = (
            art.text(line, (x, y + self.size * (0.75 + n * LEADING)))
            for n, line in enumerate(self.lines)
        )
        sizes = f'font-size="{self.size:.0f}" stroke-width="{self.size * 0.26:.0f}"'
        return art.group(sizes, "".join(lines))


@lru_cache(4096)
def fit(words: str, size: float, width: float, most_lines: int = 3) -> FittedText:
    """Wrapped, then shrunk by up to a fifth, and only then cut short."""
    words = " ".join(words[:200].split())
    lines: Sequence[str] = [words]
    if ems(words) * size > width and most_lines > 1:
        breaks = [(words[:n], words[n + 1 :]) for n, letter in enumerate(words) if letter == " "]
        lines = min(breaks, key=lambda two: max(map(ems, two)), default=lines)
    # A long word may shrink further, rather than be broken.
    smallest = max(min(size * 0.8, width / max([*map(ems, words.split()), 1]) - 0.01), size * 0.62)
    letters = len(words)
    while max(map(ems, lines)) * smallest > width and letters > 2:
        letters = min(letters - 1, int(width / smallest / 0.4))
        whole = max(map(ems, words.split())) * smallest <= width
        lines = textwrap.wrap(words, letters, break_long_words=not whole)
        if len(lines) > most_lines:
            lines[most_lines - 1 :] = [" ".join(lines[most_lines - 1 :])[: letters - 1] + "…"]
    size = min(size, _TALLEST / LEADING / len(lines)) if len(lines) > 1 else size
    return FittedText(tuple(lines), min(size, width / max(*map(ems, lines), 1)))


class Lettering:
    """Gathers names, to write those of a kind together."""

    def __init__(self) -> None:
        self._drawn: dict[tuple[Theme, str], list[str]] = defaultdict(list)

    def add(self, words: FittedText, top: Point, style: str, theme: Theme) -> None:
        self._drawn[theme, style].append(words.draw(top))

    def __str__(self) -> str:
        groups = (
            f'<g fill="{theme.ink}" stroke="{theme.halo}"><g {style}>{"".join(drawn)}</g></g>'
            for (theme, style), drawn in self._drawn.items()
        )
        return art.group(f'font-family="{art.SERIF}" paint-order="stroke"', "".join(groups))


def lettering_at(scene: Scene, theme: Theme, cell: Cell) -> Theme:
    """Land that has been seen is light in any theme."""
    return (
        LIGHT if theme == LIGHT or (cell in scene.tiles and scene.fog(cell) != "unseen") else theme
    )
