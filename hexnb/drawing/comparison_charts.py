"""Charts that set variants side by side, as plain SVG. Each variant keeps one colour."""

import heapq
import math
from collections.abc import Callable, Mapping, Sequence
from itertools import cycle
from typing import Any, TypeAlias

import numpy as np
from markupsafe import Markup

from hexnb.drawing.plots import COLOURS, thinned, ticks
from hexnb.markup import render
from hexnb.words import percent

Curves: TypeAlias = Mapping[str, Mapping[int, float]]
"""For each variant, a value at each whole number."""
Spell: TypeAlias = Callable[[float], str]

_WIDTH, _HEIGHT = 240, 132
_LEFT, _RIGHT, _TOP, _BOTTOM = 32, _WIDTH - 6, 22, _HEIGHT - 17
_MOST_COLUMNS, _MOST_ROWS = 36, 9
_MOST_LABELS, _LABEL_LETTERS = 7, 36
_UNSEEN = 0.002
"""A column lower than this share of the tallest would not fill a pixel."""


class _Axes:
    def __init__(self, low: float, high: float, most: float, spell: Spell, whole: bool) -> None:
        self.low, self.span, self.most = low, (high - low) or 1, most or 1
        levels = ticks(0, self.most, 4, whole=whole)
        self.levels = [(spell(level), self.y(level)) for level in levels]
        self.marks = [(f"{mark:,.0f}", self.x(mark)) for mark in ticks(low, high, 7)]

    def x(self, value: float) -> float:
        return round(_LEFT + (value - self.low) / self.span * (_RIGHT - _LEFT), 1)

    def y(self, value: float) -> float:
        return round(_BOTTOM - value / self.most * (_BOTTOM - _TOP), 1)

    def draw(self, title: str, **shapes: Any) -> Markup:
        box = _WIDTH, _HEIGHT, _LEFT, _RIGHT, _BOTTOM
        shapes = {"columns": (), "lines": ()} | shapes
        return render("drawing/charts/axes.svg", title=title, axes=self, box=box, **shapes)


def columns_svg(title: str, chances: Curves) -> Markup:
    """The chance of each whole number. Over a wide range, neighbours share a column."""
    tallest = max((chance for each in chances.values() for chance in each.values()), default=0)
    seen = [n for each in chances.values() for n, p in each.items() if p > tallest * _UNSEEN] or [1]
    low, high = max(min(seen) - 1, 1), max(max(seen) + 1, min(seen) + 3)
    step = math.ceil((high - low + 1) / _MOST_COLUMNS)
    starts = range(low, high + 1, step)
    sums = {
        name: [sum(each.get(n, 0) for n in range(start, start + step)) for start in starts]
        for name, each in chances.items()
    }
    most = max(map(max, sums.values())) * 1.05
    axes = _Axes(low - 0.5, starts[-1] + step - 0.5, most, percent, whole=False)
    width = (_RIGHT - _LEFT) / len(starts) * 0.84 / len(sums)
    columns = [
        (
            round(axes.x(start + step / 2 - 0.5) + (place - len(sums) / 2) * width, 1),
            *(axes.y(chance), round(width, 1), colour),
            f"{name}, {start}{f'–{start + step - 1}' if step > 1 else ''}: {chance:.1%}",
        )
        for place, ((name, summed), colour) in enumerate(zip(sums.items(), cycle(COLOURS)))
        for start, chance in zip(starts, summed, strict=True)
        if chance
    ]
    return axes.draw(title, columns=columns)


def lines_svg(title: str, curves: Curves, *, chance: bool = False) -> Markup:
    """A line for each variant. The first is the widest, so that it shows under an equal one."""
    along = [n for curve in curves.values() for n in curve] or [0]
    most = 1 if chance else max((v for curve in curves.values() for v in curve.values()), default=1)
    spell: Spell = percent if chance else "{:,.0f}".format
    axes = _Axes(min(along), max(along), most, spell, whole=not chance)
    lines = []
    for curve, colour in zip(curves.values(), cycle(COLOURS)):
        points = sorted(curve.items())
        kept = (points[n] for n in thinned(np.array([value for _, value in points])))
        lines.append((" ".join(f"{axes.x(n)},{axes.y(value)}" for n, value in kept), colour))
    return axes.draw(title, lines=lines)


def categories_svg(
    title: str,
    labels: Sequence[str],
    amounts: Mapping[str, Mapping[str, float]],
    spell: Spell,
    *,
    ordered: bool,
) -> Markup:
    """Each variant's amount at each label: as columns, or as lines if the labels are `ordered`."""
    most = max((amount for each in amounts.values() for amount in each.values()), default=0)
    axes = _Axes(-0.5, len(labels) - 0.5, most * 1.05, spell, whole=False)
    stride = math.ceil(len(labels) / _MOST_LABELS)
    room = _LABEL_LETTERS * stride // len(labels)
    axes.marks = [
        (label if len(label) <= room else f"{label[: room - 1]}…", axes.x(n))
        for n, label in list(enumerate(labels))[::stride]
    ]
    width = (_RIGHT - _LEFT) / len(labels) * 0.7 / len(amounts)
    lines, columns = [], []
    for place, ((name, each), colour) in enumerate(zip(amounts.items(), cycle(COLOURS))):
        points = [(axes.x(n), axes.y(each[at]), at) for n, at in enumerate(labels) if at in each]
        lines.append((" ".join(f"{x},{y}" for x, y, _ in points), colour))
        shift = (place - len(amounts) / 2) * width
        columns += [
            (round(x + shift, 1), y, round(width, 1), colour, f"{name} {at}: {spell(each[at])}")
            for x, y, at in points
        ]
    # Equal lines hide one another, so several variants have columns while there is room.
    as_lines = ordered and len(labels) > 2 and (len(amounts) == 1 or len(columns) > _MOST_COLUMNS)
    return axes.draw(title, lines=lines) if as_lines else axes.draw(title, columns=columns)


def bars_svg(
    title: str,
    amounts: Mapping[str, Mapping[str, float]],
    spell: Spell = "{:,.0f}".format,
    *,
    narrow: bool = False,
    full: float | None = None,
) -> Markup:
    """A row for each named thing. With too many, those that differ most stay, then the largest.

    `full` is the amount that fills a bar, and defaults to the largest.
    """
    names = dict.fromkeys(name for each in amounts.values() for name in each)
    rows = {name: [each.get(name, 0) for each in amounts.values()] for name in names}

    def interest(name: str) -> tuple[float, float]:
        return round(max(rows[name]) - min(rows[name]), 9), round(max(rows[name]), 9)

    # What only one variant has is what the designer has just written, however rare it is.
    unshared = [name for name in rows if not all(rows[name]) and any(rows[name])]
    ranked = heapq.nlargest(_MOST_ROWS, unshared, key=interest)
    ranked = list(dict.fromkeys([*heapq.nlargest(_MOST_ROWS, rows, key=interest), *ranked]))
    shown = list(rows) if narrow else ranked
    return render(
        "drawing/charts/bars.svg",
        title=title,
        rows=[(name, rows[name]) for name in shown],
        more=len(rows) - len(shown),
        full=full or max(map(max, rows.values()), default=0) or 1,
        spell=spell,
        room=max([38, *(6.5 * len(spell(amount)) for name in shown for amount in rows[name])]),
        colours=COLOURS,
        size=(_WIDTH, 70) if narrow else (2 * _WIDTH + 8, 270),
        pitch=5 * max(len(amounts), 2) + 5,
    )
