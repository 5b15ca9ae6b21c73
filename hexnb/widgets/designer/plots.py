"""The plots of a trip before and after the changes.

They are worked out on threads of their own, so that the grid never waits for sampled odds.
"""

import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from threading import Lock
from typing import Any, NamedTuple

from hexnb.analysis import Odds
from hexnb.analysis.policy import HUNT_BELOW
from hexnb.errors import HexnbError
from hexnb.experiments.odds_comparison import CONFIDENCE_LEVELS, OddsComparison
from hexnb.experiments.trip_start import TripStart
from hexnb.ui import kit

WAIT_SECONDS: float | None = 0.1
"""How long an edit waits for its plots. After that the old ones are dimmed until they come."""
DETAILS_DELAY = 0.3
"""Seconds before the slow plots are begun, in case another edit follows at once."""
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


class _Forecasts(NamedTuple):
    request: PlotRequest
    odds: dict[str, Odds]
    """One side's odds are worth seeing even if the other's trip can't be made."""
    refusals: dict[str, str]
    new_choices: dict[str, Any]

    @property
    def slow_supplies(self) -> bool:
        """With hunting or sampling, the supplies needed take a long search."""
        exact = all(odds.exact for odds in self.odds.values())
        return bool(self.request.trip.get(HUNT_BELOW)) or not exact

    @property
    def conditions(self) -> list[str]:
        """Each takes another forecast to work out."""
        sides = self.request.before.world.ruleset, self.request.after.world.ruleset
        return list(dict.fromkeys(name for rules in sides for name in rules.conditions_given))

    def view(self, *, whole: bool) -> dict[str, Any]:
        """The template's values. Unless `whole`, whatever is slow is left out."""
        confidence = [0.95] * whole if self.slow_supplies else CONFIDENCE_LEVELS
        awaited = [] if whole else self.conditions
        comparable = whole and self.request.changed and not self.refusals
        return {
            "plots": OddsComparison(self.odds).html(confidence, awaited) if self.odds else "",
            "refusals": self.refusals,
            "new_choices": self.new_choices,
            "procedure": self.request.after.world.procedure.name,
            # Plots that a change doesn't affect would look as if they had failed to update.
            "unaffected": comparable and _alike(*self.odds.values()),
        }


class Plots:
    def __init__(self, notice: kit.Notice) -> None:
        self.page, self._notice = kit.Page(), notice
        self.widget = kit.column(self.page)  # An anywidget ignores classes that are added later.
        # One edit's slow plots must not hold up the next edit's quick ones.
        self._quick, self._slow = (ThreadPoolExecutor(1, "hexnb plots") for _ in range(2))
        self._lock = Lock()
        self._wanted: PlotRequest | None = None
        self._shown: PlotRequest | None = None
        self._before: tuple[TripStart, Mapping[str, Any], Odds | HexnbError] | None = None

    def show(self, request: PlotRequest) -> None:
        self._wanted = request
        wait([self._start(self._quick, partial(self._draw, request))], WAIT_SECONDS)
        with self._lock:
            if self._shown is not request:
                self.widget.add_class(_OUTDATED)

    def say(self, text: str) -> None:
        with self._lock:
            self._wanted = None
            self.page.say(text, "hx-faint")
            self.widget.remove_class(_OUTDATED)

    def close(self) -> None:
        with self._lock:
            self._wanted = None
            for worker in (self._quick, self._slow):
                worker.shutdown(wait=False)

    def _start(self, worker: ThreadPoolExecutor, task: Callable[[], None]) -> Future[None]:
        def report(done: Future[None]) -> None:
            if done.exception():
                self._notice.guard(done.result)()

        started = worker.submit(task)
        started.add_done_callback(report)
        return started

    def _forecasts(self, request: PlotRequest) -> _Forecasts:
        trip = request.after.fitting(request.trip)
        old_trip = request.before.fitting(trip)
        if not (self._before and self._before[0] is request.before and self._before[1] == old_trip):
            self._before = request.before, old_trip, _odds(request.before, old_trip)
        before = self._before[2]
        same = not request.changed and request.after.state == request.before.state
        sides = {"before": before, "after": before if same else _odds(request.after, trip)}
        odds = {name: side for name, side in sides.items() if isinstance(side, Odds)}
        refusals = {str(side): name for name, side in sides.items() if name not in odds}
        return _Forecasts(request, odds, refusals, {k: trip[k] for k in trip if k not in old_trip})

    def _draw(self, request: PlotRequest) -> None:
        if request is not self._wanted:
            return
        found = self._forecasts(request)
        whole = not (found.slow_supplies or found.conditions)
        self._fill(request, found.view(whole=whole))
        with self._lock:
            if request is self._wanted and not whole:
                self._start(self._slow, partial(self._draw_whole, found))

    def _draw_whole(self, found: _Forecasts) -> None:
        if found.request is self._wanted:
            time.sleep(DETAILS_DELAY)
        if found.request is self._wanted:
            self._fill(found.request, found.view(whole=True))

    def _fill(self, request: PlotRequest, values: dict[str, Any]) -> None:
        with self._lock:
            if request is self._wanted:
                self._shown = request
                self.page.fill("designer/trip", **values)
                self.widget.remove_class(_OUTDATED)
