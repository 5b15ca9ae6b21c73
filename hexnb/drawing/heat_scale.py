"""A heat map's scale: the colour for each value, and how values are written."""

import math
from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hexnb.drawing.palette import mix
from hexnb.drawing.plots import ticks

LEVELS = 33
"""An odd number, so that zero has a colour of its own on a diverging scale."""
NO_VALUE = "#a4a7ab"
_NOUNS = {"lost": "lost watches"}

# Both darken steadily away from zero, and neither sets red against green, so they read the same
# with any colour blindness.
_SEQUENTIAL = ("#fdf6c3", "#fbc55f", "#ee8245", "#c4455a", "#7c2370", "#2c1150")
_DIVERGING = ("#123f7d", "#3f86c0", "#a3cbe3", "#faf8f2", "#f7c381", "#d9772a", "#7d3505")


def _ramp(stops: tuple[str, ...]) -> tuple[str, ...]:
    places = np.linspace(0, len(stops) - 1, LEVELS).tolist()
    return tuple(mix(stops[int(at)], stops[math.ceil(at)], at % 1) for at in places)


_RAMPS = {False: _ramp(_SEQUENTIAL), True: _ramp(_DIVERGING)}


class HeatScale(NamedTuple):
    low: float
    high: float
    diverging: bool = False
    percent: bool = False

    @classmethod
    def spanning(cls, columns: Iterable[ArrayLike], diverging: bool | None, percent: bool) -> Self:
        """From zero to the furthest value. By default it diverges if any is below zero."""
        values = np.concatenate([np.asarray(column, float) for column in columns])
        values = values[np.isfinite(values)]
        low, high = float(values.min(initial=0)), float(values.max(initial=0))
        # Rounding errors in a difference are no reason to fill a map with colour.
        reach = max(-low, high) if max(-low, high) > 1e-9 else 1.0
        reach = max(reach, 0.01) if percent else reach
        if low < -1e-9 if diverging is None else diverging:
            return cls(-reach, reach, True, percent)
        return cls(low, high, False, percent) if low < -1e-9 else cls(0, reach, False, percent)

    @property
    def colours(self) -> tuple[str, ...]:
        """One for each level, and last that of a hex with no value."""
        return *_RAMPS[self.diverging], NO_VALUE

    def levels(self, values: NDArray[np.float64]) -> NDArray[np.intp]:
        """Each value's place in `colours`. One beyond the scale takes the colour of its end."""
        shares = np.clip((values - self.low) / (self.high - self.low), 0, 1)
        return np.nan_to_num(np.rint(shares * (LEVELS - 1)), nan=LEVELS).astype(np.intp)

    def write(self, value: float, digits: int = 2) -> str:
        """To about so many digits of the scale's size."""
        if math.isinf(value):
            return "−∞" if value < 0 else "∞"
        times = 100 if self.percent else 1
        reach = max(-self.low, self.high, self.high - self.low) * times / (1 + self.diverging)
        decimals = max(digits - 1 - math.floor(math.log10(reach * 0.999)), 0)
        text = f"{abs(value) * times:,.{decimals}f}"
        text = text.rstrip("0").rstrip(".") if decimals else text
        sign = "" if text == "0" else "−" if value < 0 else "+" * self.diverging
        return sign + text + "%" * self.percent

    def ticks(self) -> list[tuple[float, str]]:
        """Round values for the legend, each with how far along the scale it lies, from 0 to 1."""
        span = self.high - self.low
        found = ticks(self.low, self.high, 5, whole=False)
        return [((value - self.low) / span, self.write(value, 3)) for value in found]


def column_title(column: str) -> str:
    """Words for the name of a column, such as `p_hungry`, `mean_days` or `rations_95`."""
    first, _, rest = (words := column.replace("_", " ").strip()).partition(" ")
    if rest and first == "p":
        return f"Chance: {rest}"
    if rest and first in (kinds := {"mean": "on average", "sd": "standard deviation"}):
        return f"{_NOUNS.get(rest, rest).capitalize()}, {kinds[first]}"
    if words == "day 95":
        return "Last day in 95% of trips"
    if words.endswith(" 95"):
        return f"{words.removesuffix(' 95').capitalize()} needed in 95% of trips"
    return words[:1].upper() + words[1:]
