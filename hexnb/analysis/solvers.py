"""The two ways to work out a trip's odds: exactly, or from a sample where that can't be done."""

import math
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from hexnb.analysis.chain import Chain, TooLargeError
from hexnb.analysis.engine_sampling import EngineSampler
from hexnb.analysis.limited_sampling import EntryTotals, LimitedSampler
from hexnb.analysis.numbering import Floats
from hexnb.analysis.plan import Plan
from hexnb.analysis.propagation import Propagator
from hexnb.analysis.stepper import Stepper
from hexnb.analysis.supply_changes import pooled
from hexnb.analysis.tallies import Tally
from hexnb.analysis.trip_frame import lacks_of

FEWEST_TRIPS, MOST_TRIPS = 200, 12_800
TRIPS_FOR_ENTRIES = 2_000
"""The sample of what is met, where limited entries are drawn apart from an exact trip."""
_TRIPS_AN_AMOUNT = 1_600
_ENOUGH_WORK = 2_500
_SEED = 0


def _chain(plan: Plan, supplies: dict[str, int], quickly: bool = False) -> Chain:
    # Following a limited entry takes about three times the runs. That mustn't make odds inexact.
    patient = plan.book.counts_uses_for_threat and not quickly
    return Chain(Stepper(plan, 0.25 if patient else 1), supplies, quickly)


class Drawn(NamedTuple):
    """What a sample of trips met, on tables whose limited entries are drawn apart."""

    threats: Floats
    """Each trip's total."""
    by_entry: EntryTotals

    @classmethod
    def of(cls, sampler: EngineSampler, threats: Floats) -> "Drawn":
        assert isinstance(sampler.threats, LimitedSampler)
        return cls(threats, sampler.threats.by_entry(len(threats)))


class Exact:
    """`tallies` has how often each comes up on average, and `lacks` the chance of each lack."""

    trips = 0

    def __init__(self, plan: Plan, quickly: bool = False) -> None:
        """Raises `TooLargeError`, and sooner if `quickly`."""
        self.plan, self._chain = plan, _chain(plan, plan.state.supplies, quickly)
        self._propagator = Propagator(self._chain)
        known = self._chain.stepper.tallies.items
        means, variances = np.array([tally.threat_moments for tally in known]).T
        weighing = Propagator(self._chain, means) if means.any() else self._propagator
        found = weighing.run(plan.state.supplies)
        self.arrivals = np.array(found.arrivals)
        self.tallies: dict[Tally, float] = dict(zip(known, found.tallies.tolist(), strict=True))
        # The square of a sum is the sum of the squares, and twice each term times those before it.
        square = found.tallies @ (variances + means**2) + 2 * found.weighted @ means
        self.sd_threat = math.sqrt(max(square - (found.tallies @ means) ** 2, 0))
        self.lacks = {lack: self._chance_of(lack, {}) for lack in lacks_of(plan.rules)}
        self.errors: dict[str, float] = {}
        met = {each for tally, often in self.tallies.items() if often for each in tally.met}
        apart = plan.book.drawn_apart
        self.draws_apart = bool(apart) and any(each.rolls_on(apart) for each in met)
        """Whether threat and entries are to be taken from `drawn`."""

    @cached_property
    def drawn(self) -> Drawn:
        sampler = EngineSampler(Stepper(self.plan), _SEED)
        return Drawn.of(sampler, sampler.sample(TRIPS_FOR_ENTRIES, self.plan.state.supplies).threat)

    def lack_by_amount(self, supply: str, risk: float | None = None) -> Callable[[int], float]:
        """The chance of a supply's lack, by the amount at the start.

        With `risk`, the work stops as soon as the chance is plainly over or under that.
        """
        lack = self.plan.rules.lack_of(supply)
        return lambda amount: self._chance_of(lack, {supply: amount}, risk)

    def _chance_of(self, lack: str, changed: Mapping[str, int], risk: float | None = None) -> float:
        plan, supplies = self.plan, self.plan.state.supplies | dict(changed)
        propagator = self._propagator
        if plan.book.held_supplies.intersection(changed):
            propagator = Propagator(_chain(plan, supplies))
        costs = {each.supply for each in propagator.chain.columns if each.sources is not None}
        watched = {supply for supply in costs if plan.rules.lack_of(supply) == lack}
        supplies = pooled(supplies, propagator.chain.columns, plan.policy.food)
        return min(propagator.run(supplies, watched, risk).lacked, 1.0) if watched else 0.0


def error_of_chance(chance: Any, trips: int) -> Any:
    """Agresti and Coull's standard error, which isn't 0 even where no trip had the lack."""
    middle = (chance * trips + 2) / (trips + 4)
    return (middle * (1 - middle) / (trips + 4)) ** 0.5


def amount_matters(plan: Plan, supply: str) -> bool:
    """Whether the amount at the start can change a trip before the supply runs out."""
    book, levels = plan.book, plan.options.resupply or ()
    shared = any(supply in effect.names and len(effect.names) > 1 for effect in book.kept)
    hunted = bool(plan.policy.hunt_below) and supply == plan.policy.food
    return shared or hunted or supply in {*book.held_supplies, *book.topped_up, *levels}


def refills_held(plan: Plan, supply: str) -> bool:
    """Whether havens top up a supply that the engine holds to the amount at the start.

    A sampler remembers those top-ups, so each amount then needs a new one.
    """
    return supply in plan.book.held_supplies and plan.options.resupply is None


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
        counts["threat"] = np.concatenate([batch.threat for batch in batches])
        self.sd_threat = float(counts["threat"].std())
        self.draws_apart = bool(plan.book.drawn_apart)
        if self.draws_apart:
            self.drawn = Drawn.of(sampler, counts["threat"].to_numpy())
        self.errors = {str(name): float(error) for name, error in counts.sem().items()}
        """The standard error of the mean days and counts, and of each lack's chance."""
        for lack, chance in self.lacks.items():
            self.errors[f"lack:{lack}"] = error_of_chance(chance, self.trips)

    def lack_by_amount(self, supply: str, risk: float | None = None) -> Callable[[int], float]:
        # A fresh sampler keeps the answers from depending on what was asked before.
        sampler, lack = EngineSampler(Stepper(self.plan), _SEED), self.plan.rules.lack_of(supply)

        trips = min(self.trips, _TRIPS_AN_AMOUNT)
        if not amount_matters(self.plan, supply):
            needed = sampler.needed(trips, supply)
            return lambda amount: float(np.mean(needed > amount))

        def chance(amount: int) -> float:
            supplies = self.plan.state.supplies | {supply: amount}
            afresh = refills_held(self.plan, supply)
            own = EngineSampler(Stepper(self.plan), _SEED) if afresh else sampler
            return float(own.sample(trips, supplies, [lack]).lacks[lack].mean())

        return chance


Solver: TypeAlias = Exact | Sampled


def solve(plan: Plan) -> Solver:
    try:
        return Exact(plan)
    except TooLargeError:
        return Sampled(plan)
