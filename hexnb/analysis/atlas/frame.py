"""The atlas's frame: which trip a forecast would describe for each hex, and its figures."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from numbers import Real
from operator import eq
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hexnb.analysis.atlas.figures import Figures
from hexnb.analysis.atlas.graph import trip_graph
from hexnb.analysis.atlas.least_supply import least_supply
from hexnb.analysis.atlas.outcomes import Outcomes
from hexnb.analysis.atlas.sampled_figures import SampledFigures
from hexnb.analysis.atlas.ways import Trip, Ways, plan_of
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

_HEXES_AT_ONCE, _SAMPLED_AT_ONCE = 2500, 250
_TICKS = 20_000
"""The checkpoints that a piece of work is guessed to have."""
_STANDARD_ERRORS = 3
"""A way that is this much slower in a sample is taken to be slower."""


def atlas(
    rules: Ruleset,
    world: World,
    state: State,
    *,
    within: float | None = None,
    progress: Progress = None,
    standard_errors: bool = False,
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
        checking(whole.tick) if progress else nullcontext(),
    ):
        return whole.frame(standard_errors)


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
        sampled = [name for name in names if name.startswith(("mean_", "p_"))]
        self._standard_errors = {name: np.zeros(len(q)) for name in sampled}
        self._trips, self._errors = np.zeros(len(q), np.intp), np.full(len(q), "", object)
        """The size of each hex's sample, and why its trip can't be made."""
        self._left = np.ones(len(q), bool)
        self._shown, self._goal, self._guess = 0, 0, 0.0

    def __len__(self) -> int:
        return len(self._rows)

    def frame(self, standard_errors: bool) -> pd.DataFrame:
        for rows in _batches(self._rows, _HEXES_AT_ONCE):
            self._work_out(rows)
        self.advance(len(self) - self._shown)
        labels = self._ways.arrays.labels
        rows = self._rows[np.lexsort((labels[self._rows].astype(str), self._away[self._rows]))]
        columns = {**self._found, "exact": self._trips == 0, "error": self._errors}
        if standard_errors:
            errors = {f"se_{name}": values for name, values in self._standard_errors.items()}
            columns |= {"trips": self._trips, **errors}
        index = pd.Index(labels[rows], dtype="str", name="hex")
        frame = pd.DataFrame({name: values[rows] for name, values in columns.items()}, index)
        return frame.astype({"error": "str"})

    def _begin(self, hexes: int) -> None:
        """Start work that will finish so many more hexes."""
        done = int((~self._left).sum())
        self._goal, self._guess = done + hexes, max(self._guess, done)

    def tick(self) -> None:
        # How long a piece of work will take isn't known, so this only draws nearer to its end.
        self._guess += max(self._goal - self._guess, 0) / _TICKS
        more = int(self._guess) - self._shown
        self._shown += more
        self.advance(more)

    def _work_out(self, rows: Ints) -> None:
        try:
            self._begin(len(rows))
            self._exactly(rows)
        except TooLargeError:
            for some in _batches(rows, _SAMPLED_AT_ONCE):
                self._begin(len(some))
                self._by_sample(some)
        for row in rows[self._left[rows]].tolist():
            self._begin(1)
            self._forecast(row)

    def _fill(
        self, rows: Ints | int, found: Mapping[str, Any], errors: Mapping[str, Any], trips: int
    ) -> None:
        for columns, given in (self._found, found), (self._standard_errors, errors):
            for name in columns.keys() & given.keys():
                columns[name][rows] = given[name]
        self._trips[rows], self._left[rows] = trips, False

    def _forecast(self, row: int) -> None:
        try:
            odds = self._routes(row).fastest.odds
            self._fill(row, odds.measures(), odds.errors, odds.trips)
        except RuleError as error:
            self._refuse(row, str(error))

    def _refuse(self, row: int, why: str) -> None:
        self._errors[row], self._left[row] = why, False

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

    def _trips_to(self, rows: Ints) -> tuple[Ints, list[Trip]]:
        """The candidates of all these hexes, and the hex of each."""
        pairs = [(row, trip) for row in rows.tolist() for trip in self._candidates(row)]
        return np.array([row for row, _ in pairs], np.intp), [trip for _, trip in pairs]

    @collector_paused()
    def _exactly(self, rows: Ints) -> None:
        """Fill in the figures of as many of these hexes as can be."""
        rows, trips = self._trips_to(rows)
        if not trips:
            return
        longest = plan_of(self._costs, max(trips, key=lambda trip: trip.hexes))
        outcomes = Outcomes(longest, dict(self._costs.state.supplies))
        figures = Figures(outcomes, trip_graph(outcomes, trips))
        means = figures.means()
        days, met = means["mean_days"].round(9), means["mean_encounters"].round(9)
        quicker = (days[1:] < days[:-1]) | ((days[1:] == days[:-1]) & (met[1:] < met[:-1]))
        chosen = self._choose(rows, trips, days, quicker, ask=outcomes.watches.is_rich)
        if not len(chosen):
            return
        figures, found = figures.part(chosen), _taking(means, chosen)
        rows, trips = rows[chosen], [trips[nth] for nth in chosen]
        for name, lack in self._lacks.items():
            found[name] = figures.chance_of(lack, outcomes.supplies)
        if supply := self._supply:
            found[f"{as_word(supply)}_95"] = least_supply(figures, trips, supply)
        self._fill(rows, found, {}, 0)
        if longest.book.drawn_apart and THREAT in longest.book.measured:
            for some in _batches(figures.meeting(longest.book.drawn_apart), _SAMPLED_AT_ONCE):
                sample = SampledFigures(self._costs, [trips[nth] for nth in some])
                threats = {name: sample.found[name] for name in ("mean_threat", "sd_threat")}
                errors = {"mean_threat": sample.errors["mean_threat"]}
                self._fill(rows[some], threats, errors, sample.trips)

    @collector_paused()
    def _by_sample(self, hexes: Ints) -> None:
        """As `_exactly`."""
        rows, trips = self._trips_to(hexes)
        if not trips:
            return
        try:
            sample = SampledFigures(self._costs, trips)
            days, error = sample.found["mean_days"], sample.errors["mean_days"]
            margin = _STANDARD_ERRORS * np.hypot(error[1:], error[:-1])
            stalled = np.isin(np.arange(len(trips)), list(sample.stalled))
            quicker = (days[1:] <= days[:-1] + margin) & ~(stalled[1:] | stalled[:-1])
            chosen = self._choose(rows, trips, days, quicker, ask=True)
            for nth in chosen[stalled[chosen]]:
                self._refuse(rows[nth], sample.stalled[nth])
            chosen = chosen[~stalled[chosen]]
            found = _taking(sample.found, chosen)
            if (supply := self._supply) and len(chosen):
                found[f"{as_word(supply)}_95"] = sample.least(supply, chosen)
        except RuleError:
            # Some trip can't be made. Once it is alone, its own forecast will say why.
            for half in np.array_split(hexes, 2) if len(hexes) > 1 else ():
                self._by_sample(half)
        else:
            self._fill(rows[chosen], found, _taking(sample.errors, chosen), sample.trips)

    def _choose(
        self, rows: Ints, trips: Sequence[Trip], days: Floats, quicker: NDArray[np.bool_], ask: bool
    ) -> Ints:
        """Each hex's trip. Where the safest way turns out to be quicker, `routes` takes it.

        `quicker` says whether each trip but the first may be so, beside the one before it. With
        many states, `routes` may find the odds too slow to wait for, so it is best to `ask` it.
        """
        sound = ~np.isin(rows, rows[np.isnan(days)])
        (safest,) = (np.append(False, rows[1:] == rows[:-1]) & sound).nonzero()
        better = safest[quicker[safest - 1]]
        if ask:
            taken = (self._routes(int(rows[nth])).fastest.plan.route for nth in better)
            offered = (plan_of(self._costs, trips[nth]).route for nth in better)
            better = better[list(map(eq, taken, offered))]
        sound[safest], sound[better - 1], sound[better] = False, False, True
        return sound.nonzero()[0]


def _batches(items: Ints, most: int) -> list[Ints]:
    return np.array_split(items, math.ceil(len(items) / most)) if len(items) else []


def _taking(columns: Mapping[str, Floats], rows: Ints) -> dict[str, Floats]:
    return {name: values[rows] for name, values in columns.items()}
