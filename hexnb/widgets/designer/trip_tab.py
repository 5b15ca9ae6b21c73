"""The plots of a trip before and after the changes."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from hexnb.analysis import Odds
from hexnb.analysis.policy import HUNT_BELOW
from hexnb.analysis.way_home import RISK
from hexnb.campaign import Campaign
from hexnb.errors import HexnbError
from hexnb.experiments.odds_comparison import CONFIDENCE_LEVELS, OddsComparison
from hexnb.experiments.trip_start import TripStart
from hexnb.progress import ProgressCallback
from hexnb.ui import kit
from hexnb.widgets.background import BackgroundWork
from hexnb.widgets.designer.model import BenchModel
from hexnb.widgets.designer.tab import Tab, interruptible
from hexnb.words import percent
from hexnb.world.comparing import changes_between

DETAILS_DELAY = 0.3
"""Seconds before the slow plots are begun, in case another edit follows at once."""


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
    means = "mean_days", "mean_hazards", "mean_lost", "mean_threat", "mean_costs"
    names = *means, "sd_threat", "lacks", "conditions"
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

    @property
    def has_slow_parts(self) -> bool:
        return self.slow_supplies or bool(self.conditions)

    @property
    def risks(self) -> dict[str, dict[str, str]]:
        """Each lack that the changed trip is likely enough to bring, with both sides' chances."""
        lacks = self.odds["after"].lacks if "after" in self.odds else {}
        return {
            lack: {side: percent(odds.lacks.get(lack, 0)) for side, odds in self.odds.items()}
            for lack, chance in lacks.items()
            if chance > RISK
        }

    def view(self, *, whole: bool) -> dict[str, Any]:
        """The template's values. Unless `whole`, whatever is slow is left out."""
        confidence = [0.95] * whole if self.slow_supplies else CONFIDENCE_LEVELS
        awaited = [] if whole else self.conditions
        comparable = whole and self.request.changed and not self.refusals
        return {
            "plots": OddsComparison(self.odds).html(confidence, awaited) if self.odds else "",
            "refusals": self.refusals,
            "risks": self.risks,
            "new_choices": self.new_choices,
            "procedure": self.request.after.world.procedure.name,
            # Plots that a change doesn't affect would look as if they had failed to update.
            "unaffected": comparable and _alike(*self.odds.values()),
        }


class TripTab(Tab):
    def __init__(self, bench: BenchModel, notice: kit.Notice) -> None:
        super().__init__(bench, notice)
        self.page = kit.Page()
        # One edit's slow plots must not hold up the next edit's quick ones.
        self._details = BackgroundWork(bench.lock)
        self._original: tuple[Campaign, TripStart] | None = None
        self._before: tuple[TripStart, Mapping[str, Any], Odds | HexnbError] | None = None
        self.widget = kit.column(self.result_box(self.page), self._details.status)

    def refresh(self) -> None:
        bench, trip = self.bench, dict(self.bench.trip)
        if not self.has_changed(trip):
            return
        self._details.cancel()
        if trip["route"] is None:
            self.work.cancel()
            self.page.say("Say where the party is going, to see the odds of its trip.", "hx-faint")
            return
        if not self._original or self._original[0] is not bench.original:
            self._original = bench.original, TripStart.of(bench.original)
        after = TripStart.of(bench.game)
        changed = bool(changes_between(bench.original.world, after.world))
        request = PlotRequest(self._original[1], after, trip, changed)

        @interruptible
        def work(_: ProgressCallback) -> tuple[_Forecasts, dict[str, Any]]:
            found = self._forecasts(request)
            return found, found.view(whole=not found.has_slow_parts)

        self.work.start("Working out the odds", work, lambda result: self._show(*result))

    def _show(self, found: _Forecasts, values: dict[str, Any]) -> None:
        self._fill(values)
        if found.has_slow_parts:
            work = interruptible(lambda _: found.view(whole=True))
            self._details.start("Working out the rest", work, self._fill, DETAILS_DELAY)

    def _fill(self, values: dict[str, Any]) -> None:
        self.page.fill("designer/trip", **values)

    def clear(self) -> None:
        self.page.say("")

    def leave(self) -> None:
        super().leave()
        self._details.cancel()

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
