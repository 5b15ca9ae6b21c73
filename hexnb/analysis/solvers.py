"""The two ways to work out a trip's odds: exactly, or from a sample where that can't be done."""

import math
from collections.abc import Mapping
from typing import TypeAlias

import numpy as np
import pandas as pd

from hexnb.analysis.chain import Chain
from hexnb.analysis.engine_sampling import EngineSampler
from hexnb.analysis.plan import Plan
from hexnb.analysis.propagation import Propagator
from hexnb.analysis.stepper import Stepper, Tally
from hexnb.analysis.trip_frame import lacks_of

FEWEST_TRIPS, MOST_TRIPS = 200, 12_800
_ENOUGH_WORK = 2_500
_SEED = 0


class Exact:
    """`tallies` has how often each comes up on average, and `lacks` the chance of each lack."""

    trips = 0

    def __init__(self, plan: Plan) -> None:
        self.plan, self._chain = plan, Chain(Stepper(plan), plan.state.supplies)
        self._propagator = Propagator(self._chain)
        found = self._propagator.run(plan.state.supplies)
        self.arrivals = np.array(found.arrivals)
        known = self._chain.stepper.tallies.items
        self.tallies: dict[Tally, float] = dict(zip(known, found.tallies.tolist(), strict=True))
        self.lacks = {lack: self.chance_of(lack, {}) for lack in lacks_of(plan.rules)}
        self.errors: dict[str, float] = {}

    def chance_of(self, lack: str, changed: Mapping[str, int], risk: float | None = None) -> float:
        """With other supplies at the start. With `risk`, it is only on the right side of that."""
        plan, supplies = self.plan, self.plan.state.supplies | dict(changed)
        propagator = self._propagator
        if plan.book.held_supplies.intersection(changed):
            propagator = Propagator(Chain(Stepper(plan), supplies))
        costs = {each.supply for each in propagator.chain.columns if each.sources is not None}
        watched = {supply for supply in costs if plan.rules.lack_of(supply) == lack}
        return min(propagator.run(supplies, watched, risk).lacked, 1.0) if watched else 0.0


class Sampled:
    """The same figures from as many trips as can be had quickly. They never vary between calls."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self._sampler = plan, EngineSampler(Stepper(plan), _SEED)
        sampler, supplies = self._sampler, plan.state.supplies
        batches, self.trips = [sampler.sample(FEWEST_TRIPS, supplies)], FEWEST_TRIPS
        while self.trips < MOST_TRIPS and sampler.work < _ENOUGH_WORK:
            batches.append(sampler.sample(self.trips, supplies))
            self.trips *= 2
        days = np.concatenate([batch.days for batch in batches])
        self.arrivals = np.bincount(days)[1:] / self.trips
        known = sampler.stepper.tallies.items
        self.tallies = {known[n]: often / self.trips for n, often in sampler.tallies.items()}
        lacks = pd.concat([pd.DataFrame(batch.lacks) for batch in batches])
        self.lacks = {str(lack): float(chance) for lack, chance in lacks.mean().items()}
        counts = pd.concat([pd.DataFrame(batch.counts) for batch in batches]).assign(days=days)
        self.errors = {str(name): float(error) for name, error in counts.sem().items()}
        """The standard error of the mean days and counts, and of each lack's chance."""
        for lack, chance in self.lacks.items():
            # Agresti and Coull's form, which gives an error even where no trip had the lack.
            middle = (chance * self.trips + 2) / (self.trips + 4)
            self.errors[f"lack:{lack}"] = math.sqrt(middle * (1 - middle) / (self.trips + 4))

    def chance_of(self, lack: str, changed: Mapping[str, int], risk: float | None = None) -> float:
        # A fresh sampler keeps the answer from depending on what was asked before.
        sampler = EngineSampler(Stepper(self.plan), _SEED)
        trips = sampler.sample(self.trips, self.plan.state.supplies | dict(changed), [lack])
        return float(trips.lacks[lack].mean())


Solver: TypeAlias = Exact | Sampled
