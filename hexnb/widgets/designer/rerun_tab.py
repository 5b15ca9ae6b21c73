"""The campaign so far, played again with the changes: where it differs, and both trails."""

from itertools import cycle
from typing import NamedTuple

import pandas as pd
from markupsafe import Markup

from hexnb.drawing.plots import COLOURS
from hexnb.experiments.play_comparison import PlayComparison
from hexnb.progress import ProgressCallback
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.designer.bench_map import BenchMap
from hexnb.widgets.designer.controls import Submit
from hexnb.widgets.designer.model import BenchModel
from hexnb.widgets.designer.options import ENDINGS
from hexnb.widgets.designer.recent_results import RecentResults
from hexnb.widgets.designer.tab import Tab
from hexnb.widgets.form import Form

_TRAIL_WIDTHS = 3.6, 1.4
"""The first trail is the wider, so that it shows under an equal one."""


class _RerunResult(NamedTuple):
    comparison: PlayComparison
    plots: Markup
    departures: pd.DataFrame


class RerunTab(Tab):
    def __init__(self, bench: BenchModel, notice: kit.Notice) -> None:
        super().__init__(bench, notice)
        self.seed = fields.line("Seed", "as played")
        self.outcome = fields.choice("New encounters end", *ENDINGS)
        self.form = Form(seed=self.seed, outcome=self.outcome)
        self.submit = Submit(notice.guard(self._choose))
        self.form.on_change(self.submit.submit, "outcome")
        self.parting, self.details = kit.Page(), kit.Page()
        self.map = BenchMap(bench, notice)
        self._results = RecentResults[_RerunResult]()
        self._options = kit.row(self.seed, self.outcome, self.submit)
        self.widget = kit.column(
            self._options, self.result_box(self.parting, self.map.widget, self.details)
        )

    def _choose(self) -> None:
        seed, saved = self.seed.value.strip(), self.form.on_saved()
        number = fields.whole_number(seed, "The seed", most=2**63 - 1) if seed else None
        self.bench.show(seed=number, outcome=self.outcome.value)
        saved()

    def refresh(self) -> None:
        bench, seed, outcome = self.bench, self.bench.options.seed, self.bench.options.outcome
        if not self.has_changed(seed, outcome):
            return
        self.form.show(saved={"seed": "" if seed is None else str(seed), "outcome": outcome})
        played, world = bench.scratch.source, bench.game.world
        has_play = bool(played.journal.undoable("play"))
        kit.show(self._options, has_play)
        if not has_play:
            self.work.cancel()
            self.clear()
            self.parting.say("Nothing has been played. Open a campaign to re-run it.", "hx-faint")
            return
        rerun = bench.prepare_rerun(played)

        def compare(progress: ProgressCallback) -> _RerunResult:
            again = rerun(seed=seed, outcome=outcome, progress=progress)
            comparison = PlayComparison({"played": played, "re-run": again})
            return _RerunResult(comparison, comparison.plots_html(), again.departures)

        def work(progress: ProgressCallback) -> _RerunResult:
            key = played.id, seed, outcome
            return self._results.get_or_make(world, key, lambda: compare(progress))

        self.work.start("Playing it again", work, self._show)

    def _show(self, result: _RerunResult) -> None:
        comparison, shown = result.comparison, self.map.map
        self.parting.html = str(comparison.parting_html())
        self.details.fill("designer/rerun", plots=result.plots, departures=result.departures)
        self.map.show_land()
        trails = comparison.trail_cells
        for name, colour, width in zip(trails, cycle(COLOURS), _TRAIL_WIDTHS):
            shown.highlight(name, route=trails[name], colour=colour, width=width)
        parting = comparison.parting
        where = [shown.scene.grid.parse(parting.hex)] if parting else []
        shown.highlight("parting", cells=where, colour="#222222")
        kit.show(self.map.widget, True)
        self.map.fit([cell for trail in trails.values() for cell in trail])

    def clear(self) -> None:
        self.parting.say("")
        self.details.say("")
        kit.show(self.map.widget, False)

    def close(self) -> None:
        super().close()
        self.map.map.close()
