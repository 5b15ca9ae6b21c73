"""Small charts as plain SVG: quick enough to redraw on every click, and in the page's own ink."""

import math
from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import pandas as pd
from markupsafe import Markup

from hexnb.markup import render
from hexnb.usage_dice import amount_text

COLOURS = ("#2a8fd6", "#d9822b", "#2e9e5b", "#b565d8", "#d6527c", "#8a8f98")
"""Each reads on white and on near-black."""
_MOST_POINTS = 240
_LEGEND_COLUMNS = 3


def ticks(low: float, high: float, about: int = 4, *, whole: bool = True) -> list[float]:
    """Round numbers between two others."""
    rough = max((high - low) / about, 1 if whole else 1e-9)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough)
    return [step * n for n in range(math.ceil(low / step), math.floor(high / step + 1e-9) + 1)]


class _SupplyLine(NamedTuple):
    name: str
    colour: str
    points: str
    balance: str
    short: list[float]


def thinned(values: np.ndarray) -> np.ndarray:
    """The positions worth drawing: both ends, and each stretch's lowest and highest."""
    if len(values) <= _MOST_POINTS:
        return np.arange(len(values))
    stretches = _MOST_POINTS // 2
    stretch = np.arange(len(values)) * stretches // len(values)
    starts = stretch.searchsorted(np.arange(stretches))
    peaks = np.concatenate([np.lexsort((each, stretch))[starts] for each in (values, -values)])
    return np.unique([0, *peaks, len(values) - 1])


def supplies_svg(
    ledger: pd.DataFrame, width: int = 400, height: int = 130, dice: Collection[str] = ()
) -> Markup:
    """Each supply at the end of each day, from a ledger like `game.resources`.

    A cross marks a day when something ran short. An empty ledger draws nothing.
    `dice` are the supplies whose amount is the size of a usage die.
    """
    if ledger.empty:
        return Markup()
    day, balance = ledger["day"].to_numpy(), ledger["balance"].to_numpy()
    lacking = (
        ledger["shortfall"].to_numpy() > 0 if "shortfall" in ledger else np.zeros_like(day, bool)
    )
    codes, names = pd.factorize(ledger["resource"])
    first, last, most = int(day.min()), int(day.max()), max(int(balance.max()), 1)
    top = 24 if len(names) <= _LEGEND_COLUMNS else 37
    left, right, bottom = 10 + 6 * len(f"{most:,}"), width - 8, height - 17

    def x(dawn: np.ndarray) -> np.ndarray:
        return np.asarray(np.interp(dawn, (first, last + 1), (left, right))).round(1)

    def y(amount: np.ndarray) -> np.ndarray:
        return np.asarray(np.interp(amount, (0, most), (bottom, top))).round(1)

    lines = []
    # A line needs a colour of its own. The procedure's supplies come first in any ledger.
    for code, (name, colour) in enumerate(zip(names, COLOURS, strict=False)):
        days, held = day[codes == code], balance[codes == code]
        closing = np.append(days[1:] != days[:-1], True)
        # A balance holds until the dawn of the next day that changes it.
        dawns = np.append(np.stack([days[closing], days[closing] + 1], axis=1), last + 1)
        amounts = np.append(held[0], np.repeat(held[closing], 2))
        kept = thinned(amounts)
        points = " ".join(map("{:g},{:g}".format, x(dawns[kept]), y(amounts[kept])))
        short = np.unique(x(day[(codes == code) & lacking] + 1) // 5 * 5).tolist()
        left_over = amount_text(held[-1], die=True) if name in dice else f"{held[-1]:,}"
        lines.append(_SupplyLine(name, colour, points, left_over, short))
    levels, marks = np.array(ticks(0, most, 3)), np.array(ticks(first, last, 6))
    return render(
        "drawing/charts/supplies.svg",
        size=(width, height),
        box=(left, right, bottom),
        lines=lines,
        columns=_LEGEND_COLUMNS,
        levels=zip(levels.astype(int).tolist(), y(levels).tolist(), strict=True),
        days=zip(marks.astype(int).tolist(), x(marks + 0.5).tolist(), strict=True),
    )
