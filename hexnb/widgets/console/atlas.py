"""The odds of a trip to each hex, as a heat map on the GM's map."""

import math
import time
from collections.abc import Iterable
from functools import partial
from typing import Any

import ipywidgets as w
import pandas as pd

from hexnb.drawing.heat import Heat
from hexnb.drawing.heat_scale import column_title
from hexnb.progress import ProgressCallback
from hexnb.ui import kit
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext
from hexnb.words import count, percent

QUICK_SECONDS, DELAY_SECONDS = 3.0, 0.6
"""An atlas that took less processor time than the first follows play, once clicks have paused."""
_TRIPS = {
    "One way": {},
    "There and back": {"back": True},
    "There and back, with no resupply": {"back": True, "resupply": False},
}
_REACHES = [*((count(n, "hex"), n) for n in (3, 6, 12, 25, 50)), ("The whole map", math.inf)]


class AtlasPanel(ConsolePanel):
    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        self.work = context.background_work(clear=self._clear)
        stays = [("No time", 0), *((count(n, "watch"), n) for n in range(1, 13))]
        self._form = form = self.form(
            "atlas",
            column=w.Dropdown(description="Show", options=_titled(["mean_days"])),
            trip=w.Dropdown(description="Trip", options=list(_TRIPS)),
            stay=w.Dropdown(description="Stay", options=stays, tooltip="Day watches at the hex"),
            within=w.Dropdown(description="Within", options=_REACHES, value=12),
            keep=kit.checkbox("Keep it on the map during play"),
        )
        form.on_change(context.guard(self._start), "trip", "stay", "within")
        form.on_change(context.guard(self._draw), "column")
        self._figures = self.page(update=self._start)
        self.widget = kit.column(
            kit.row(form["column"], form["within"]),
            kit.row(form["trip"], form["stay"]),
            form["keep"],
            self.work.status,
            self._figures,
        )
        self._frame: pd.DataFrame | None = None
        self._frame_of: object = None
        self._asked: object = None
        """What the frame, and the last request for one, describe."""
        self._trip, self._quick = "", True
        self._drawn: object = None

    @property
    def _subject(self) -> object:
        return self.world, self.state, self._policy

    @property
    def _policy(self) -> dict[str, Any]:
        values = self._form.values
        own = {"within": values["within"], "stay": values["stay"]}
        return self.context.chosen | _TRIPS[values["trip"]] | own

    def refresh(self) -> None:
        if self._asked is None:
            self._start()
        elif self._asked != self._subject and (self._quick or self.work.busy):
            self._start(DELAY_SECONDS)
        self._draw()

    def keep_up(self) -> None:
        if self._form["keep"].value:
            self.refresh()

    def leave(self) -> None:
        if not self._form["keep"].value:
            self.work.cancel()
            self._asked = self._frame_of if self._frame_of == self._subject else None
            self._drawn = None
            self.context.map.show_heat(None)

    def _start(self, delay: float = 0) -> None:
        world, state, policy = self.world, self.state, self._policy
        self._asked = self._subject

        def work(progress: ProgressCallback) -> tuple[pd.DataFrame, float]:
            from hexnb.analysis.atlas import atlas

            began = time.thread_time()
            frame = atlas(
                world.ruleset, world, state, progress=progress, standard_errors=True, **policy
            )
            return frame, time.thread_time() - began

        show = partial(self._show, self._asked, self._form["trip"].value)
        self.work.start("Working out the atlas", work, show, delay)
        self._draw()

    def _show(self, subject: object, trip: str, result: tuple[pd.DataFrame, float]) -> None:
        self._frame, self._frame_of, self._trip = result[0], subject, trip
        self._quick = result[1] < QUICK_SECONDS
        self._form.offer("column", _titled(_figure_names(self._frame.columns)))
        self._draw()

    def _clear(self) -> None:
        self._frame = self._frame_of = None
        self._quick = False
        self._draw()

    def _draw(self) -> None:
        frame, column, grid = self._frame, self._form["column"].value, self.world.grid
        outdated = self._frame_of != self._subject
        if self._drawn != (drawn := (id(frame), self._frame_of, column, outdated)):
            self._drawn, heat = drawn, None
            if frame is not None:
                sampled = frame.get(f"se_{column}", frame["trips"]).any()
                title = f"{column_title(column)}. {self._trip}"
                title += " (out of date)" if outdated else " (sampled)" * bool(sampled)
                heat = Heat(frame[column], grid, title=title)
            self.context.map.show_heat(heat)
        label = grid.label(self.context.selected)
        row = frame.loc[[label]].iloc[0] if frame is not None and label in frame.index else None
        self.fill(
            self._figures,
            "atlas",
            hex=label,
            drawn=frame is not None,
            outdated=self._asked != self._subject,
            figures=[] if row is None else _figures(row),
            error="" if row is None else row["error"],
            samples=[] if frame is None else frame["trips"][~frame["exact"]].tolist(),
        )


def _titled(columns: Iterable[str]) -> list[tuple[str, str]]:
    return [(column_title(name), name) for name in columns]


def _figure_names(columns: pd.Index) -> list[str]:
    names = list(columns)
    return names[: names.index("exact")]


def _figures(row: pd.Series) -> list[tuple[str, str]]:
    """A sampled figure has a margin of two standard errors, as in a forecast's summary."""

    def written(name: str) -> str:
        value, margin = row[name], 2 * row.get(f"se_{name}", 0)
        if math.isnan(value):
            return "no amount will do"
        if name.startswith("p_"):
            return percent(value) + f" ±{margin:.1%}" * bool(margin)
        return f"{value:,.2f} ±{margin:.2f}" if margin else f"{value:,.1f}".removesuffix(".0")

    return [(column_title(name), written(name)) for name in _figure_names(row.index)]
