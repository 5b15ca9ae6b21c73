"""The plots of a trip before and after the changes.

They are worked out on a thread of their own, so that the grid never waits for sampled odds.
"""

from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Lock
from typing import Any, NamedTuple

from markupsafe import Markup

from hexnb.analysis import Odds
from hexnb.errors import HexnbError
from hexnb.experiments.odds_comparison import CONFIDENCE_LEVELS, OddsComparison
from hexnb.experiments.trip_start import TripStart
from hexnb.widgets import kit

WAIT_SECONDS: float | None = 0.15
"""How long an edit waits for its plots. After that the old ones are dimmed until they come."""
_OUTDATED = "hx-outdated"


class PlotRequest(NamedTuple):
    before: TripStart
    after: TripStart
    trip: Mapping[str, Any]
    changed: bool
    """Whether the draft has any changes."""


def _odds(start: TripStart, trip: Mapping[str, Any]) -> Odds | HexnbError:
    try:
        return start.forecast(**trip)
    except HexnbError as refusal:
        return refusal


def _alike(a: Odds, b: Odds) -> bool:
    names = "mean_days", "mean_hazards", "mean_lost", "lacks", "mean_costs", "conditions"
    same = all(getattr(a, name) == getattr(b, name) for name in names)
    return same and a.encounters.equals(b.encounters)


class Plots:
    def __init__(self, notice: kit.Notice) -> None:
        self.page, self._notice = kit.Page("hx-plots"), notice
        self._worker = ThreadPoolExecutor(1, "hexnb plots")
        self._lock = Lock()
        self._wanted: PlotRequest | None = None
        self._shown: PlotRequest | None = None
        self._before: tuple[TripStart, Mapping[str, Any], Odds | HexnbError] | None = None

    def show(self, request: PlotRequest) -> None:
        self._wanted = request
        drawing = self._worker.submit(self._draw, request)
        drawing.add_done_callback(self._report)
        wait([drawing], WAIT_SECONDS)
        with self._lock:
            if self._shown is not request:
                self.page.add_class(_OUTDATED)

    def say(self, text: str) -> None:
        with self._lock:
            self._wanted = None
            self.page.say(text, "hx-faint").remove_class(_OUTDATED)

    def close(self) -> None:
        with self._lock:
            self._wanted = None
        self._worker.shutdown(wait=False)

    def _report(self, drawing: Future[None]) -> None:
        if drawing.exception():
            self._notice.guard(drawing.result)()

    def _draw(self, request: PlotRequest) -> None:
        if request is not self._wanted:
            return
        trip = request.after.fitting(request.trip)
        old_trip = request.before.fitting(trip)
        if not (self._before and self._before[0] is request.before and self._before[1] == old_trip):
            self._before = request.before, old_trip, _odds(request.before, old_trip)
        before = self._before[2]
        same = not request.changed and request.after.state == request.before.state
        after = before if same else _odds(request.after, trip)
        sides = {"before": before, "after": after}
        odds = {name: side for name, side in sides.items() if isinstance(side, Odds)}
        # One side's odds are worth seeing even if the other's trip can't be made.
        refusals = {str(side): name for name, side in sides.items() if name not in odds}
        values = {
            "refusals": refusals,
            "new_choices": {name: trip[name] for name in trip if name not in old_trip},
            "procedure": request.after.world.procedure.name,
        }
        # Conditions take another forecast. With hunting or sampling, the supplies needed take a
        # long search. The other plots don't wait for either.
        starts = request.before, request.after
        conditions = dict.fromkeys(c for s in starts for c in s.world.ruleset.conditions_given)
        slow = trip.get("hunt_below") or not all(side.exact for side in odds.values())
        comparison = OddsComparison(odds)
        if odds and (slow or conditions):
            plots = comparison.html([] if slow else CONFIDENCE_LEVELS, conditions)
            self._fill(request, plots=plots, unaffected=False, **values)
        if request is self._wanted:
            plots = comparison.html([0.95] if slow else CONFIDENCE_LEVELS) if odds else Markup()
            # Plots that a change doesn't affect would look as if they had failed to update.
            unaffected = request.changed and not refusals and _alike(*odds.values())
            self._fill(request, plots=plots, unaffected=unaffected, **values)

    def _fill(self, request: PlotRequest, **values: Any) -> None:
        with self._lock:
            if request is self._wanted:
                self._shown = request
                self.page.fill("designer/trip", **values).remove_class(_OUTDATED)
