"""The trip's odds for each value of some settings or choices, as plots, a table and a file."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import ipywidgets as w
import pandas as pd

from hexnb.drawing.comparison_charts import categories_svg
from hexnb.drawing.heat_scale import column_title
from hexnb.drawing.plots import COLOURS
from hexnb.experiments import sweep
from hexnb.experiments.trip_start import TripStart
from hexnb.progress import ProgressCallback
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.designer.controls import Submit
from hexnb.widgets.designer.frames import as_csv, as_shown, number_format
from hexnb.widgets.designer.model import BenchModel
from hexnb.widgets.designer.options import SweptValue
from hexnb.widgets.designer.recent_results import RecentResults
from hexnb.widgets.designer.sweep_values import Variable, listed, variables
from hexnb.widgets.designer.tab import Tab, interruptible
from hexnb.widgets.form import Form
from hexnb.world.fields import as_text

_SHOWN_ROWS = 200


def _plotted(odds: pd.DataFrame, names: Sequence[str]) -> dict[str, Any]:
    """A plot for each measure that varies: the first name across, and a colour for the rest."""
    first, *rest = names
    measures = odds.drop(columns=[*names, "error"], errors="ignore").astype(float)
    varies = measures.round(9).nunique() > 1
    series = [
        ", ".join(f"{name} {as_text(value)}" for name, value in zip(rest, values, strict=True))
        for _, *values in odds[list(names)].itertuples(index=False)
    ]
    shown = list(dict.fromkeys(series))
    across = odds[first].map(as_text)
    groups: dict[Any, Any] = dict(list(measures.set_axis(across).groupby(pd.Index(series))))
    plots = [
        categories_svg(
            column_title(measure),
            list(across.unique()),
            {name: groups[name][measure].dropna().to_dict() for name in shown[: len(COLOURS)]},
            number_format(measure),
            ordered=odds[first].dtype.kind in "if",
        )
        for measure in measures.columns[varies]
    ]
    constant = as_shown(measures.loc[:, ~varies].dropna().head(1))
    return {
        "across": first,
        "plots": plots,
        "legend": list(zip(shown, COLOURS, strict=False)) if rest else [],
        "unplotted": max(len(shown) - len(COLOURS), 0),
        "constant": constant.rename(columns=column_title).to_dict("records"),
        "errors": list(odds["error"].dropna()) if "error" in odds else [],
        "rows": as_shown(odds.head(_SHOWN_ROWS)),
        "total": len(odds),
    }


class SweepTab(Tab):
    def __init__(self, bench: BenchModel, notice: kit.Notice) -> None:
        super().__init__(bench, notice)
        self.forms: list[Form] = []
        """One for each setting or choice that is varied, and a blank one."""
        self.submit = Submit(notice.guard(self._read_values))
        self.page = kit.Page(download=notice.guard(self._download))
        self._rows = kit.Pool(self._make_row, "hx-column hx-sweep-rows")
        self._variables: dict[str, Variable] = {}
        self._results = RecentResults[pd.DataFrame]()
        self._odds: pd.DataFrame | None = None
        self.widget = kit.column(self._rows.widget, self.submit, self.result_box(self.page))

    def _make_row(self, place: int) -> w.Widget:
        menu = w.Dropdown(description="and" if place else "Vary")
        self.forms.append(form := Form(name=menu, values=fields.line("over", "1, 2, 5 to 8")))
        form.on_change(self.notice.guard(partial(self._pick, place)), "name")
        return kit.row(*form.fields.values())

    def _pick(self, place: int) -> None:
        form, grid = self.forms[place], list(self.bench.options.grid.items())
        picked = self._variables.get(form["name"].value)
        grid[place : place + 1] = [(picked.name, list(picked.suggested))] if picked else []
        form.discard()
        self.bench.show(grid=dict(grid))

    def _read_values(self) -> None:
        grid = dict(self.bench.options.grid)
        typed = [(f, name) for f, name in zip(self.forms, grid, strict=False) if f.changed]
        saved = [form.on_saved() for form, _ in typed]
        for form, name in typed:
            grid[name] = self._variable(name, grid[name]).read(form["values"].value)
        self.bench.show(grid=grid)
        for each in saved:
            each()

    def _variable(self, name: str, values: Sequence[SweptValue]) -> Variable:
        """The sweep itself says what is wrong with one that this procedure lacks."""
        named = [each for each in self._variables.values() if each.name == name]
        fitting = [each for each in named if set(values) <= set(each.suggested)]
        return next(iter(fitting or named[::-1]), Variable(name, False, values))

    def _fill_rows(self, grid: dict[str, list[SweptValue]]) -> None:
        self._rows.take(len(grid) + 1)
        for form, name in zip(self.forms, [*grid, ""], strict=False):
            free = [k for k, v in self._variables.items() if v.name == name or v.name not in grid]
            form.offer("name", [("(remove)" if name else "a setting or choice…", ""), *free])
            label = self._variable(name, grid[name]).label if name else ""
            form.show(name, {"name": label, "values": listed(grid.get(name, ()))})
            kit.show(form["values"], bool(name))

    def refresh(self) -> None:
        game, grid = self.bench.game, self.bench.options.grid
        if not self.has_changed(list(grid.items()), dict(self.bench.trip)):
            return
        start = TripStart.of(game)
        trip = start.fitting(self.bench.trip)
        offered = variables(start, new_party=bool(trip.get("new_party")))
        self._variables = {each.label: each for each in offered}
        self._fill_rows(grid)
        if not grid or trip["route"] is None:
            self.work.cancel()
            self.clear()
            wanted = "Say where the party is going" if grid else "Pick what to vary"
            self.page.say(f"{wanted}, to see the trip's odds for each value.", "hx-faint")
            return

        @interruptible
        def work(progress: ProgressCallback) -> tuple[pd.DataFrame, dict[str, Any]]:
            odds = self._results.get_or_make(
                start.world,
                (start.state, trip, list(grid.items())),
                partial(sweep, game, grid=grid, conditions=True, progress=progress, **trip),
            )
            return odds, _plotted(odds, list(grid))

        self.work.start("Sweeping", work, self._show)

    def _show(self, result: tuple[pd.DataFrame, dict[str, Any]]) -> None:
        self._odds, values = result
        self.page.fill("designer/sweep", **values)

    def _download(self) -> None:
        if self._odds is not None and not self.work.busy:
            self.page.download("sweep.csv", as_csv(self._odds))

    def clear(self) -> None:
        self._odds = None
        self.page.say("")
