"""The odds of the trip to every hex, as a heat map. A click makes a hex the plotted trip."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import pandas as pd

from hexnb.analysis.trip_options import places
from hexnb.drawing.heat_scale import column_title
from hexnb.errors import HexnbError, PlaceError
from hexnb.experiments.trip_start import TripStart
from hexnb.grid import Cell
from hexnb.progress import ProgressCallback
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.background import BackgroundWork, part_of
from hexnb.widgets.designer.controls import Submit
from hexnb.widgets.designer.frames import as_shown
from hexnb.widgets.designer.heat_view import HeatColumn, HeatView, SideButtons
from hexnb.widgets.designer.model import BenchModel, to_any_hex
from hexnb.widgets.designer.recent_results import RecentResults, same_world
from hexnb.widgets.designer.side_by_side import side_by_side
from hexnb.widgets.designer.tab import Tab, interruptible
from hexnb.widgets.form import Form


class _Atlases(NamedTuple):
    sides: pd.DataFrame
    exact: bool


class AtlasTab(Tab):
    def __init__(self, bench: BenchModel, notice: kit.Notice) -> None:
        super().__init__(bench, notice)
        self.heat = HeatView(bench, notice, lambda column: bench.show(column=column))
        self.heat.map.map.on_click(self._plot_trip_to)
        self.within = fields.number("Within")
        self.within.placeholder = "all"
        self.form, self.submit = Form(within=self.within), Submit(notice.guard(self._choose))
        self.sides = SideButtons(bench, notice)
        self.caption = kit.Page(plots=notice.guard(lambda: bench.show("trip")))
        self._results = RecentResults[pd.DataFrame]()
        # Picking another column or side must not cancel an atlas that is half done.
        self._drawing = BackgroundWork(bench.lock, self.heat.clear)
        self._atlases: _Atlases | None = None
        self._drawn: HeatColumn | None = None
        self._look: object = None
        self.widget = kit.column(
            kit.row(self.heat.menu, self.sides, self.within, self.submit),
            self.result_box(self._drawing.status, self.heat.map.widget, self.caption),
        )

    def _choose(self) -> None:
        text, saved = self.within.value.strip(), self.form.on_saved()
        self.bench.show(within=fields.whole_number(text, "The distance", 1) if text else None)
        saved()

    def _plot_trip_to(self, cell: Cell) -> None:
        if cell in (world := self.bench.game.world):
            self.bench.set_trip(world.grid.label(cell), via=None)

    def _cell(self, place: str | int | None) -> Cell | None:
        with suppress(PlaceError):  # The trip's own work says what is wrong with it.
            return self.bench.game.world.cell(place) if place else None
        return None

    def _outset(self, start: TripStart, trip: dict[str, Any]) -> Cell | None:
        with suppress(HexnbError):  # The trip's own work says what is wrong with it.
            new_party = bool(trip.get("new_party"))
            return start.rules_world_state(trip.get("start"), new_party=new_party)[2].cell
        return None

    def refresh(self) -> None:
        bench, options = self.bench, self.bench.options
        trip = to_any_hex(bench.trip)
        self.sides.show(options.side)
        if self.has_changed(trip, options.within):
            self.form.show(saved={"within": str(options.within or "")})
            starts = TripStart.of(bench.original), TripStart.of(bench.game)
            self.heat.map.show_land(self._outset(starts[1], trip))
            trip = starts[1].fitting(trip)
            asked = [(start, start.fitting(trip) | {"within": options.within}) for start in starts]
            self._drawing.cancel()
            work = interruptible(partial(self._work_out, asked))
            self.work.start("Working out every hex", work, self._draw)
            if self.work.busy:
                self.clear()
        elif self._atlases and self._look != (options.column, options.side):
            self._draw(self._atlases)
        self._mark_destination()

    def _work_out(
        self, asked: Sequence[tuple[TripStart, dict[str, Any]]], progress: ProgressCallback
    ) -> _Atlases:
        unknown = [
            s.world for s, given in asked if self._results.get(s.world, (s.state, given)) is None
        ]
        parts = 2 if len(unknown) == 2 and not same_world(*unknown) else 1
        frames = []
        for nth, (start, keywords) in enumerate(asked):
            make = partial(start.atlas, progress=part_of(progress, nth % parts, parts), **keywords)
            frames.append(self._results.get_or_make(start.world, (start.state, keywords), make))
        return _Atlases(side_by_side(*frames), all(frame["exact"].all() for frame in frames))

    def _draw(self, atlases: _Atlases) -> None:
        options, sides, grid = self.bench.options, atlases.sides, self.bench.game.world.grid
        self._drawn = None
        self._atlases, self._look = atlases, (options.column, options.side)
        titles = {name: column_title(name) for name in sides["after"].columns}
        make = partial(HeatColumn.of, sides, titles, options.column, options.side, grid)
        self._drawing.start("Drawing", lambda _: make(), self._show)
        if self._drawing.busy:
            self.heat.clear()
            self.caption.say("")

    def _show(self, drawn: HeatColumn) -> None:
        self._drawn = drawn
        trip = self.bench.trip
        self.heat.show(drawn, (self.bench.options.within, trip.get("start"), trip.get("new_party")))
        self._mark_destination()

    def _mark_destination(self) -> None:
        goal = self._cell(next(reversed(places(self.bench.trip["route"])), None))
        self.heat.map.map.highlight("destination", cells=[goal] if goal else [])
        if (atlases := self._atlases) and (drawn := self._drawn):
            label = self.bench.game.world.grid.label(goal) if goal else ""
            row = atlases.sides.reindex([label])
            values = [row[side, drawn.column].iloc[0] for side in ("before", "after")]
            self.caption.fill(
                "designer/atlas",
                label=label,
                there=as_shown(pd.DataFrame({drawn.column: values}))[drawn.column],
                same=drawn.unchanged,
                exact=atlases.exact,
            )

    def clear(self) -> None:
        self._atlases = self._drawn = None
        self._drawing.cancel()
        self.heat.clear()
        self.caption.say("")

    def leave(self) -> None:
        super().leave()
        self._drawing.cancel()

    def close(self) -> None:
        super().close()
        self.heat.map.map.close()
