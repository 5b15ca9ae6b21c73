"""A forecast's figures for many trips at once, from a sample of each."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from hexnb.analysis.atlas.forking_sampler import ForkingSampler
from hexnb.analysis.atlas.ways import Trip
from hexnb.analysis.numbering import Floats, Ints
from hexnb.analysis.solvers import FEWEST_TRIPS, amount_matters, error_of_chance, refills_held
from hexnb.analysis.step_costs import StepCosts
from hexnb.analysis.trip_frame import Trips
from hexnb.formulas import as_word
from hexnb.usage_dice import USAGE_DICE
from hexnb.world.settings import MAX_AMOUNT

_MOST_TRIPS = 1_600
_WORK_A_ROUTE, _FEWEST_ROUTES = 200, 20
"""The sample doubles until it has taken so much of `EngineSampler.work`."""
_SURE = 0.95


def _columns(trips: Trips) -> dict[str, NDArray[np.generic]]:
    """Each trip's own number, under the name of the figure that is their mean."""
    counts = {"days": trips.days, **trips.counts, "threat": trips.threat}
    lacks = {f"p_{as_word(lack)}": lacked for lack, lacked in trips.lacks.items()}
    return {f"mean_{name}": values for name, values in counts.items()} | lacks


class SampledFigures:
    """Each result is an array by route. It means nothing for a route that has `stalled`."""

    def __init__(self, costs: StepCosts, routes: Sequence[Trip]) -> None:
        self._costs, self._routes = costs, routes
        self._sampler = sampler = ForkingSampler(costs, routes)
        enough = _WORK_A_ROUTE * max(len(routes), _FEWEST_ROUTES)
        columns, self.trips = [], 0
        self.stalled: dict[int, str] = {}
        """For the routes whose trips may never arrive, why."""
        while not self.trips or (self.trips < _MOST_TRIPS and sampler.work < enough):
            more = self.trips or FEWEST_TRIPS
            columns.append(_columns(sampler.sample(more, costs.state.supplies)))
            self.trips += more
            self.stalled |= sampler.stalled
        by_route = {
            name: np.hstack([each[name].reshape(len(routes), -1) for each in columns], dtype=float)
            for name in columns[0]
        }
        self.found, self.errors = dict[str, Floats](), dict[str, Floats]()
        for name, values in by_route.items():
            self.found[name] = mean = values.mean(axis=1)
            error = values.std(axis=1, ddof=1) / self.trips**0.5
            self.errors[name] = error_of_chance(mean, self.trips) if name[:2] == "p_" else error
        self.found["sd_threat"] = self.errors["mean_threat"] * self.trips**0.5

    def least(self, supply: str, chosen: Ints) -> Floats:
        """For these routes, the least to set out with for a 95% chance. NaN if none is enough."""
        plan, least = self._sampler.plan, np.full(len(self._routes), np.nan)
        if amount_matters(plan, supply):
            die = plan.rules.supplies[supply].die
            self._search(supply, USAGE_DICE if die else range(MAX_AMOUNT + 1), chosen, least)
        else:
            self._sampler.keep_to(chosen)
            needed = self._sampler.needed(self.trips, supply).reshape(len(chosen), -1)
            least[chosen] = np.quantile(needed, _SURE, axis=1, method="inverted_cdf")
        return np.where(np.isfinite(least), least, np.nan)[chosen]

    def _search(self, supply: str, amounts: Sequence[int], some: Ints, least: Floats) -> None:
        """Bisect these amounts for all the routes together, noting each that is enough."""
        if not (len(some) and amounts):
            return
        # Few trips need more than twice the last amount tried, so a long range is tried low down.
        middle = min(len(amounts) // 2, max(amounts[0], 16))
        enough = self._enough(supply, amounts[middle], some)
        least[some[enough]] = amounts[middle]
        self._search(supply, amounts[:middle], some[enough], least)
        self._search(supply, amounts[middle + 1 :], some[~enough], least)

    def _enough(self, supply: str, amount: int, some: Ints) -> NDArray[np.bool_]:
        costs, sampler = self._costs, self._sampler
        if refills_held(sampler.plan, supply):
            sampler = ForkingSampler(costs, self._routes)
        sampler.keep_to(some)
        lack, supplies = costs.rules.lack_of(supply), costs.state.supplies | {supply: amount}
        trips = sampler.sample(self.trips, supplies, [lack])
        return np.asarray((~trips.lacks[lack]).reshape(len(some), -1).mean(axis=1) >= _SURE)
