"""Parties play whole campaigns on both sides of the draft: the findings, frames and maps."""

from typing import NamedTuple

import ipywidgets as w

from hexnb.markup import render
from hexnb.playtesting import HABITS, HEX_COLUMNS
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.background import BackgroundWork
from hexnb.widgets.designer.controls import Submit
from hexnb.widgets.designer.frames import as_csv, as_shown
from hexnb.widgets.designer.heat_view import HeatColumn, HeatView, SideButtons
from hexnb.widgets.designer.model import BenchModel
from hexnb.widgets.designer.options import ViewOptions
from hexnb.widgets.designer.playtest_comparison import PlaytestComparison
from hexnb.widgets.designer.playtest_request import PlaytestRequest
from hexnb.widgets.designer.tab import Tab
from hexnb.widgets.form import Form

_REPORTS = {
    "findings": "Findings",
    "map": "Map",
    "features": "Features",
    "chains": "Clue chains",
    "entries": "Entries",
    "empty_runs": "Empty runs",
    "runs": "Parties",
}
_SHOWN_ROWS = 300


class _PlaytestResult(NamedTuple):
    note: str
    comparison: PlaytestComparison | None = None
    html: str = ""
    heat: HeatColumn | None = None


def _report(request: PlaytestRequest, options: ViewOptions) -> _PlaytestResult:
    """What has been played so far. It plays nothing itself."""
    before, after = request.played()
    if not before:
        return _PlaytestResult(
            "Parties with simple habits play whole campaigns, to find the weak spots."
        )
    note = "" if after else "This is before your changes. Press Run to playtest them too."
    comparison = PlaytestComparison(before, after or before)
    side = "before" if comparison.after is before else options.side
    if options.report == "findings":
        return _PlaytestResult(note, comparison, comparison._repr_html_())
    if options.report == "map":
        column, grid = options.playtest_column, request.after.grid
        return _PlaytestResult(
            note, comparison, heat=HeatColumn.of(comparison.hexes, HEX_COLUMNS, column, side, grid)
        )
    frame = comparison.frame(options.report, side)
    rows = as_shown(frame.head(_SHOWN_ROWS), signed=side == "difference")
    html = render("widgets/templates/designer/playtest_frame.html", rows=rows, total=len(frame))
    return _PlaytestResult(note, comparison, html)


class PlaytestTab(Tab):
    def __init__(self, bench: BenchModel, notice: kit.Notice) -> None:
        super().__init__(bench, notice)
        guard = notice.guard
        habits = [("All habits", ""), *((habit.capitalize(), habit) for habit in HABITS)]
        self.form = Form(
            n=fields.number("Parties"),
            days=fields.number("Days"),
            habits=w.Dropdown(options=habits, tooltip="What the parties like to do"),
        )
        self.submit = Submit(guard(self._choose))
        self.form.on_change(self.submit.submit, "habits")
        self.run = kit.button("Run", guard(self._run), primary=True)
        self.reports = kit.Page("hx-switch", pick=guard(lambda value: bench.show(report=value)))
        self.sides = SideButtons(bench, notice)
        self.heat = HeatView(bench, notice, lambda column: bench.show(playtest_column=column))
        self.note, self.page = kit.Page(), kit.Page(download=guard(self._download))
        # Looking at the results in hand must not cancel the parties that are playing.
        self._playing = BackgroundWork(bench.lock)
        self._request = bench.playtest_request()
        self._comparison: PlaytestComparison | None = None
        self.widget = kit.column(
            kit.row(*self.form.fields.values(), self.run, self.submit),
            self._playing.status,
            self.note,
            self.reports,
            kit.row(self.heat.menu, self.sides),
            self.result_box(self.page, self.heat.map.widget),
        )
        self.clear()

    def _choose(self) -> None:
        values, saved = self.form.values, self.form.on_saved()
        self.bench.show(
            n=fields.whole_number(values["n"], "The number of parties", 1),
            days=fields.whole_number(values["days"], "The number of days", 1),
            habits=values["habits"] or None,
        )
        saved()

    def _run(self) -> None:
        self._choose()
        self._playing.start("Playing", self._request.play, lambda _: self._draw())

    def refresh(self) -> None:
        options = self.bench.options
        if not self.has_changed(options, self.bench.playtests_run):
            return
        saved = {"n": str(options.n), "days": str(options.days), "habits": options.habits or ""}
        self.form.show(saved=saved)
        if not self._request.is_like(request := self.bench.playtest_request()):
            was_playing = self._playing.busy
            self._playing.cancel()
            if was_playing:
                self._playing.status.say("Your change stopped the playtest. Press Run.", "hx-warn")
        self._request = request
        self._draw()

    def _draw(self) -> None:
        request, options = self._request, self.bench.options
        self.work.start("Reading the results", lambda _: _report(request, options), self._show)

    def _show(self, report: _PlaytestResult) -> None:
        options, self._comparison = self.bench.options, report.comparison
        found = report.comparison
        self.note.say(report.note, "hx-warn" if found else "hx-faint")
        self.reports.fill(
            "designer/switch", labels=_REPORTS if found else {}, picked=options.report
        )
        self.page.html = report.html
        self.sides.show(options.side)
        compared = found is not None and found.before is not found.after
        kit.show(self.sides, compared and options.report != "findings")
        if report.heat:
            self.heat.map.show_land()
            self.heat.show(report.heat, options.days)
        for widget in (self.heat.menu, self.heat.map.widget):
            kit.show(widget, report.heat is not None)

    def _download(self) -> None:
        found, options = self._comparison, self.bench.options
        if found and options.report != "findings" and options.report != "map":
            side = "before" if found.after is found.before else options.side
            frame = found.frame(options.report, side)
            self.page.download(f"playtest-{options.report}-{side}.csv", as_csv(frame))

    def clear(self) -> None:
        self._show(_PlaytestResult(""))

    def leave(self) -> None:
        super().leave()
        self._playing.cancel()

    def close(self) -> None:
        super().close()
        self.heat.map.map.close()
