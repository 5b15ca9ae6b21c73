"""The bench's right half: a bar of views, of which one is open."""

from typing import NamedTuple

from hexnb.ui import kit
from hexnb.widgets.designer.atlas_tab import AtlasTab
from hexnb.widgets.designer.model import BenchModel
from hexnb.widgets.designer.playtest_tab import PlaytestTab
from hexnb.widgets.designer.rerun_tab import RerunTab
from hexnb.widgets.designer.sweep_tab import SweepTab
from hexnb.widgets.designer.tab import Tab
from hexnb.widgets.designer.trip_panel import TripPanel
from hexnb.widgets.designer.trip_tab import TripTab
from hexnb.widgets.designer.unrated_entries import UnratedEntries


class _TabKind(NamedTuple):
    label: str
    tooltip: str
    make: type[Tab]
    uses_trip: bool = True


_KINDS = {
    "trip": _TabKind("Trip", "The odds of one trip, before and after your changes", TripTab),
    "map": _TabKind("Map", "The odds of a trip to every hex", AtlasTab),
    "sweep": _TabKind("Sweep", "The trip's odds for each value of a setting or choice", SweepTab),
    "rerun": _TabKind(
        "Re-run", "The campaign so far, played again with your changes", RerunTab, False
    ),
    "playtest": _TabKind("Playtest", "Many parties play whole campaigns", PlaytestTab, False),
}


class Tabs:
    def __init__(self, bench: BenchModel, notice: kit.Notice) -> None:
        self.bench, self._notice = bench, notice
        self.bar = kit.Page(
            "hx-bench-tabs",
            open=notice.guard(bench.show),
            widen=notice.guard(lambda: bench.show(wide=not bench.options.wide)),
        )
        self.trip = TripPanel(bench, notice)
        self.unrated = UnratedEntries(bench, notice)
        self._built: dict[str, Tab] = {}
        self._open: Tab | None = None
        self._body = kit.column()
        self.widget = kit.column(
            self.bar, self.trip.widget, self.unrated, self._body, css="hx-column hx-views"
        )

    def __getitem__(self, name: str) -> Tab:
        if name not in self._built:
            self._built[name] = _KINDS[name].make(self.bench, self._notice)
        return self._built[name]

    def refresh(self) -> None:
        options = self.bench.options
        tab, kind = self[options.view], _KINDS[options.view]
        self.bar.fill("designer/tabs", kinds=_KINDS, options=options)
        if tab is not self._open:
            self.leave()
            self._open = tab
        if kind.uses_trip:
            self.trip.refresh()
        self.unrated.refresh()
        tab.refresh()
        kit.show(self.trip.widget, kind.uses_trip)
        for each in self._built.values():
            kit.show(each.widget, each is tab)
        self._body.children = tuple(each.widget for each in self._built.values())

    def leave(self) -> None:
        if self._open:
            self._open.leave()
        self._open = None

    def close(self) -> None:
        for tab in self._built.values():
            tab.close()
