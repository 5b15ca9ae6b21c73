"""A column of a frame by hex as a heat map: before the changes, after them, or the difference."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Self

import ipywidgets as w
import pandas as pd

from hexnb.drawing.heat import Heat
from hexnb.grid import Grid
from hexnb.ui import kit
from hexnb.widgets.designer.bench_map import BenchMap
from hexnb.widgets.designer.model import BenchModel
from hexnb.widgets.designer.options import SIDES, ShownSide
from hexnb.widgets.form import Form

_ROUNDING_ERROR = 1e-9


class HeatColumn(NamedTuple):
    """What the view draws. It is slow to make for a large map, so the background work makes it."""

    titles: Mapping[str, str]
    column: str
    heat: Heat
    unchanged: bool

    @classmethod
    def of(
        cls,
        sides: pd.DataFrame,
        titles: Mapping[str, str],
        column: str,
        side: ShownSide,
        grid: Grid,
    ) -> Self:
        """`sides` is from `side_by_side`. A column that it lacks gives way to the first."""
        column = column if column in titles else next(iter(titles))
        before, after, difference = (sides[name][column] for name in SIDES)
        is_difference = side == "difference"
        heat = Heat(
            sides[side][column],
            grid,
            title=f"{titles[column]} ({side})",
            diverging=is_difference or None,
            shared_with=() if is_difference else (before, after),
        )
        moved = (difference.abs() > _ROUNDING_ERROR) | (before.isna() != after.isna())
        return cls(titles, column, heat, not moved.any())


class SideButtons(kit.Page):
    def __init__(self, bench: BenchModel, notice: kit.Notice) -> None:
        super().__init__("hx-switch", pick=notice.guard(lambda value: bench.show(side=value)))

    def show(self, side: ShownSide) -> None:
        self.fill(
            "designer/switch", labels={name: name.capitalize() for name in SIDES}, picked=side
        )


class HeatView:
    def __init__(self, bench: BenchModel, notice: kit.Notice, pick: Callable[[str], None]) -> None:
        """`pick` takes the column that is picked."""
        self._pick = pick
        self.menu = w.Dropdown(tooltip="What the colours show")
        self._form = Form(column=self.menu)
        self._form.on_change(notice.guard(self._picked))
        self.map = BenchMap(bench, notice)
        self.map.widget.add_class("hx-heat")

    def _picked(self) -> None:
        column = self.menu.value
        self._form.show(saved={"column": column})
        self._form.discard()
        self._pick(column)

    def show(self, drawn: HeatColumn, subject: object) -> None:
        """The hexes that have rows are brought into view whenever the `subject` changes."""
        self._form.offer("column", [(title, name) for name, title in drawn.titles.items()])
        self._form.show(saved={"column": drawn.column})
        self.map.map.show_heat(heat := drawn.heat)
        corners = (
            (heat.positions.min(axis=0), heat.positions.max(axis=0)) if len(heat.positions) else ()
        )
        self.map.fit([heat.grid.cell(*corner.tolist()) for corner in corners], subject)

    def clear(self) -> None:
        self.map.map.show_heat(None)
