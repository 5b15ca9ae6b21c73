"""A number for each hex, drawn as colours over a map."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from numbers import Real

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hexnb.drawing import art
from hexnb.drawing.geometry import Plane, Spot
from hexnb.drawing.heat_scale import HeatScale, column_title
from hexnb.drawing.overview import Block
from hexnb.drawing.palette import INK, is_dark, mix, rgb
from hexnb.errors import HexnbError, PlaceError
from hexnb.grid import MAX_SIDE, Cell, Grid

OVER_ART, OVER_PICTURE = 0.88, 0.8
"""The colours' opacity. The land beneath is greyed, so that it doesn't tint them."""


class Heat:
    """A Series by hex, with its scale and title. A hex that it leaves out has no value.

    By default the title comes from the Series' name, and a name such as `p_hungry` means
    percentages. The scale runs from zero, and is `diverging` if any value is below zero. It also
    spans each Series in `shared_with`, so that two maps can be compared, or else it has the
    `limits` given.
    """

    def __init__(
        self,
        values: pd.Series,
        grid: Grid,
        *,
        title: str | None = None,
        unit: str | None = None,
        diverging: bool | None = None,
        shared_with: pd.Series | Iterable[pd.Series] = (),
        limits: tuple[float, float] | None = None,
    ) -> None:
        numbers = _numbers(values)
        name = "" if values.name is None else str(values.name)
        self.grid, self.title = grid, column_title(name) if title is None else str(title)
        self.unit = "%" * name.startswith("p_") if unit is None else str(unit)
        others = [shared_with] if isinstance(shared_with, pd.Series) else shared_with
        scale = HeatScale.spanning([numbers, *map(_numbers, others)], diverging, self.unit == "%")
        self.scale = scale if limits is None else _limited(scale, limits, diverging)
        self.positions = _positions(values.index, grid)
        """The column and row of each hex that the Series names."""
        corners = self.positions if len(numbers) else np.zeros((1, 2), np.intp)
        self._low = corners.min(axis=0)
        self._values = np.full((corners.max(axis=0) - self._low + 1)[::-1], np.nan)
        columns, rows = (self.positions - self._low).T
        self._values[rows, columns] = numbers

    @property
    def heading(self) -> str:
        """The title, with any unit that the numbers don't show."""
        unit = "" if self.scale.percent else self.unit
        return f"{self.title} ({unit})" if self.title and unit else self.title or unit

    def values_at(self, positions: NDArray[np.intp]) -> NDArray[np.float64]:
        """NaN where there is none. The last axis holds a column and a row."""
        places, size = positions - self._low, self._values.shape[::-1]
        inside = ((places >= 0) & (places < size)).all(axis=-1)
        places = places * inside[..., None]
        return np.where(inside, self._values[places[..., 1], places[..., 0]], np.nan)

    def values_of(self, cells: Sequence[Cell]) -> NDArray[np.float64]:
        positions = np.array([self.grid.position(cell) for cell in cells], np.intp)
        return self.values_at(positions.reshape(-1, 2))

    def reading(self, cell: Cell) -> str:
        """Such as `0507: 12.5%`."""
        value, unit = float(self.values_of([cell])[0]), "" if self.scale.percent else self.unit
        text = "no value" if math.isnan(value) else f"{self.scale.write(value, 3)} {unit}"
        return f"{self.grid.label(cell)}: {text.strip()}"

    def look(self, block: Block, land: NDArray[np.bool_]) -> bytes:
        """As `Overview.look`, for those of a block's hexes that are `land`."""
        steps = np.arange(-1, block.side + 2)
        positions = np.stack(np.meshgrid(steps + block.column, steps + block.row), axis=-1)
        palette = np.array([(*rgb(colour), 255) for colour in self.scale.colours], np.uint8)
        return (palette[self.scale.levels(self.values_at(positions))] * land[..., None]).tobytes()


def _numbers(values: pd.Series) -> NDArray[np.float64]:
    if not isinstance(values, pd.Series):
        raise HexnbError(
            f"A heat map draws a Series by hex, not a {type(values).__name__}. "
            "Give one column, such as game.atlas().p_hungry."
        )
    if values.dtype.kind not in "biuf":
        for value in values.dropna():
            if not isinstance(value, Real | np.bool_):
                raise HexnbError(f"A heat map draws numbers, and “{str(value)[:60]}” isn't one.")
    return values.to_numpy(float, na_value=np.nan)


def _positions(labels: pd.Index, grid: Grid) -> NDArray[np.intp]:
    texts = labels.astype(str).tolist()
    try:
        positions = np.array([grid.read(str(text)) for text in texts], np.intp).reshape(-1, 2)
    except PlaceError as error:
        raise PlaceError(f"A heat map's Series has hexes as its index. {error}") from None
    if (far := np.abs(positions).max(axis=1) > MAX_SIDE).any():
        raise PlaceError(f"{texts[int(far.argmax())]} is not on the map.")
    if (twice := pd.Index(positions @ np.array([1, 4 * MAX_SIDE])).duplicated()).any():
        raise HexnbError(
            f"{texts[int(twice.argmax())]} has more than one value. Combine them first, as with "
            ".groupby(level=0).mean()."
        )
    return positions


def _limited(scale: HeatScale, limits: tuple[float, float], diverging: bool | None) -> HeatScale:
    try:
        low, high = map(float, limits)
    except (TypeError, ValueError):
        low = high = math.nan
    if not -math.inf < low < high < math.inf:
        raise HexnbError(f"“limits” are two numbers, the lower first, not {limits!r}.")
    if low < 0 < high if diverging is None else diverging:
        return HeatScale(-max(-low, high), max(-low, high), True, scale.percent)
    return HeatScale(low, high, False, scale.percent)


def draw_heat(plane: Plane, heat: Heat, cells: Sequence[Cell]) -> str:
    """These hexes in solid colour."""
    by_colour: dict[str, list[Spot]] = defaultdict(list)
    colours = heat.scale.colours
    for cell, level in zip(cells, heat.scale.levels(heat.values_of(cells)), strict=True):
        by_colour[colours[level]].append(plane.spot(cell))
    return "".join(
        f'<path d="{plane.hexagons(spots)}" fill="{colour}" stroke="{mix(colour, INK, 0.14)}" '
        'stroke-width="3"/>'
        for colour, spots in by_colour.items()
    )


def draw_heat_numbers(plane: Plane, heat: Heat, cells: Sequence[Cell]) -> str:
    """Each hex's value, above its middle, which is left for its features."""
    values, colours = heat.values_of(cells), heat.scale.colours
    by_colour: dict[str, list[str]] = defaultdict(list)
    for cell, value, level in zip(cells, values.tolist(), heat.scale.levels(values), strict=True):
        if not math.isnan(value):
            x, y = plane.point(cell)
            by_colour[colours[level]].append(art.text(heat.scale.write(value), (x, y - 42)))
    # An edge in the hex's own colour keeps a road from running through its number.
    groups = (
        art.group(f'fill="{"#fff" if is_dark(edge) else INK}" stroke="{edge}"', "".join(texts))
        for edge, texts in by_colour.items()
    )
    font = f'font-family="{art.SANS}" font-size="38" font-weight="bold"'
    return art.group(f'{font} stroke-width="9" paint-order="stroke"', "".join(groups))
