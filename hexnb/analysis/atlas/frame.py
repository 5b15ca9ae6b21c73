"""The atlas's frame: which trip a forecast would describe for each hex, and its figures."""

import math
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from hexnb.analysis.atlas.figures import Figures
from hexnb.analysis.atlas.graph import plan_of, trip_graph
from hexnb.analysis.atlas.least_supply import least_supply
from hexnb.analysis.atlas.limited_threat import LimitedThreat
from hexnb.analysis.atlas.outcomes import Outcomes
from hexnb.analysis.atlas.ways import Trip, Ways
from hexnb.analysis.best_routes import EXACT_HEXES, Routes, routes
from hexnb.analysis.chain import TooLargeError
from hexnb.analysis.checkpoints import checking
from hexnb.analysis.map_arrays import columns_of
from hexnb.analysis.numbering import Floats, Ints
from hexnb.analysis.plan import Plan, costs_from
from hexnb.analysis.relevance import THREAT
from hexnb.analysis.step_costs import StepCosts
from hexnb.analysis.tallies import COUNTED
from hexnb.analysis.times import TripTimes
from hexnb.analysis.trip_frame import lacks_of
from hexnb.analysis.trip_options import places
from hexnb.collector import collector_paused
from hexnb.errors import RuleError
from hexnb.formulas import as_word
from hexnb.progress import Progress, reporting
from hexnb.rules import State
from hexnb.rules.route_ahead import RouteAhead
from hexnb.world import Ruleset, World

_HEXES_AT_ONCE, _FEWEST_AT_ONCE = 2500, 40


def atlas(
    rules: Ruleset,
    world: World,
    state: State,
    *,
    within: float | None = None,
    progress: Progress = None,
    **policy: Any,
) -> pd.DataFrame:
    """The main figures of `forecast` for each hex that a way leads to, nearest first."""
    if within is not None and (
        isinstance(within, bool) or not isinstance(within, Real) or not within >= 0
    ):
        raise RuleError(f"“within” is a number of hexes, 0 or more, not {within!r}.")
    costs = costs_from(rules, world, state, policy)
    if isinstance(costs.policy.options.back, tuple):
        raise RuleError("Each hex has a way back of its own. Give “back” as True, or as one hex.")
    whole = _AtlasBuilder(costs, math.inf if within is None else within)
    with (
        reporting(progress, len(whole), "hex") as whole.advance,
        checking(whole.tell) if progress else nullcontext(),
    ):
        return whole.frame()


class _AtlasBuilder:
    def __init__(self, costs: StepCosts, within: float) -> None:
        self._costs, self._options = costs, costs.policy.options
        self.advance: Callable[[int], None] = lambda _: None
        world, back = costs.world, self._options.back
        nowhere = Plan(costs, RouteAhead(()))
        self._weathers = TripTimes(nowhere).weathers
        self._supply = next(iter(nowhere.book.spent_supplies), None)
        self._lacks = {f"p_{as_word(lack)}": lack for lack in lacks_of(costs.rules)}
        via = [world.cell(place) for place in places(costs.choices.get("via"))]
        self._ways = Ways(costs, via, back if isinstance(back, str) else None)

        q, r = (columns_of(world).axial - world.grid.axial(costs.state.cell)).T
        self._away = np.abs([q, r, q + r]).max(axis=0)
        (rows,) = (self._ways.reached & (self._away <= within)).nonzero()
        # Hexes in one direction share the most of their ways.
        self._rows = rows[np.argsort(np.arctan2(r * 3**0.5, 2 * q + r)[rows], kind="stable")]
        names = [
            "mean_days",
            *self._lacks,
            *[f"{as_word(self._supply or '')}_95"] * bool(self._supply),
        ]
        names += [*(f"mean_{name}" for name in (*COUNTED, "threat")), "sd_threat"]
        self._found = {name: np.full(len(q), np.nan) for name in names}
        self._exact, self._errors = np.ones(len(q), bool), np.full(len(q), "", object)
        self._done, self._shown = 0, 0

    def __len__(self) -> int:
        return len(self._rows)

    def frame(self) -> pd.DataFrame:
        for rows in np.array_split(self._rows, math.ceil(len(self._rows) / _HEXES_AT_ONCE) or 1):
            self._work_out(rows)
        labels = self._ways.arrays.labels
        rows = self._rows[np.lexsort((labels[self._rows].astype(str), self._away[self._rows]))]
        columns = {**self._found, "exact": self._exact, "error": self._errors}
        index = pd.Index(labels[rows], dtype="str", name="hex")
        frame = pd.DataFrame({name: values[rows] for name, values in columns.items()}, index)
        return frame.astype({"error": "str"})

    def tell(self, done: float = 0) -> None:
        more = max(int(done) - self._shown, 0)
        self._shown += more
        self.advance(more)

    def _work_out(self, rows: Ints) -> None:
        start, ticks = self._done, 0

        def tick() -> None:
            # How long the shared work will take isn't known, so this only draws nearer to its end.
            nonlocal ticks
            ticks += 1
            self.tell(start + len(rows) * ticks / (ticks + 1500))

        try:
            shared = self._share(rows, tick)
        except TooLargeError:
            if len(rows) > _FEWEST_AT_ONCE:
                for half in np.array_split(rows, 2):
                    self._work_out(half)
                return
            shared = rows[:0]
        left, self._done = np.setdiff1d(rows, shared), start + len(rows)
        reached = self._shown
        for nth, row in enumerate(left.tolist()):
            self.tell(reached + (self._done - reached) * nth / len(left))
            self._forecast(row)
        self.tell(self._done)

    def _forecast(self, row: int) -> None:
        try:
            odds = self._routes(row).fastest.odds
            measures, self._exact[row] = odds.measures(), odds.exact
        except RuleError as error:
            measures, self._errors[row] = {}, str(error)
        for name, values in self._found.items():
            values[row] = measures.get(name, np.nan)

    def _routes(self, row: int) -> Routes:
        costs, goal = self._costs, self._ways.arrays.cells[row]
        return routes(costs.rules, costs.world, costs.state, goal, **costs.choices)

    def _candidates(self, row: int) -> list[Trip]:
        """As in `routes`, the safest way is tried too, unless either is long."""
        trips, options = self._ways.trips(row), self._options
        if any((trip.hexes + options.stay) * self._weathers > EXACT_HEXES for trip in trips):
            trips = trips[:1]
        goes_on = options.back or options.stay
        whole = all(t.out.depth and (options.stay or t.home.depth or not goes_on) for t in trips)
        return trips if whole else []

    @collector_paused()
    def _share(self, rows: Ints, tick: Callable[[], None]) -> Ints:
        """Fill in the figures of as many of these hexes as can be. Returns those."""
        pairs = [(row, trip) for row in rows.tolist() for trip in self._candidates(row)]
        if not pairs:
            return rows[:0]
        of_trip, trips = np.array([row for row, _ in pairs]), [trip for _, trip in pairs]
        longest = plan_of(self._costs, max(trips, key=lambda trip: trip.hexes))
        outcomes = Outcomes(longest, dict(self._costs.state.supplies))
        figures = Figures(outcomes, trip_graph(outcomes, trips, tick), tick)
        means = figures.means()
        chosen = self._choose(of_trip, trips, means, outcomes, tick)
        if not len(chosen):
            return rows[:0]
        figures, found = figures.part(chosen), {k: values[chosen] for k, values in means.items()}
        for name, lack in self._lacks.items():
            found[name] = figures.chance_of(lack, outcomes.supplies)
        if supply := self._supply:
            found[f"{as_word(supply)}_95"] = least_supply(
                figures, [trips[n] for n in chosen], supply
            )
        if longest.book.drawn_apart and THREAT in longest.book.measured:
            for nth, threats in LimitedThreat(figures, [trips[n] for n in chosen]).sampled():
                found["mean_threat"][nth] = threats.mean()
                found["sd_threat"][nth] = threats.std(ddof=1)
                self._exact[of_trip[chosen[nth]]] = False
        for name, values in found.items():
            self._found[name][of_trip[chosen]] = values
        return of_trip[chosen]

    def _choose(
        self,
        rows: Ints,
        trips: Sequence[Trip],
        means: dict[str, Floats],
        outcomes: Outcomes,
        tick: Callable[[], None],
    ) -> Ints:
        """Each hex's trip. Where the safest way turns out to be quicker, `routes` takes it."""
        days, met = means["mean_days"].round(9), means["mean_encounters"].round(9)
        sound = ~np.isin(rows, rows[np.isnan(days)])
        (safest,) = (np.append(False, rows[1:] == rows[:-1]) & sound).nonzero()
        quicker, level = days[safest] < days[safest - 1], days[safest] == days[safest - 1]
        better = safest[quicker | (level & (met[safest] < met[safest - 1]))]
        if outcomes.watches.is_rich:
            # Then `routes` may find the odds too slow to wait for, and keep to the search's word.
            def is_taken(nth: int) -> bool:
                tick()
                taken = self._routes(int(rows[nth])).fastest.plan.route
                return bool(taken == plan_of(self._costs, trips[nth]).route)

            better = better[[is_taken(nth) for nth in better]]
        sound[safest], sound[better - 1], sound[better] = False, False, True
        return sound.nonzero()[0]
