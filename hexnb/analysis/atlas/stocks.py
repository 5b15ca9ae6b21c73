"""The supplies that a pass follows, and what each step does to them.

A stock is a row of amounts: one for each supply followed, and last the amount `needed` so far.
"""

from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from hexnb.analysis.atlas.outcomes import EITHER, Outcomes
from hexnb.analysis.numbering import Ints
from hexnb.analysis.policy import Policy
from hexnb.analysis.supply_changes import Changes, SupplyChange, linked


class StockChange(NamedTuple):
    """All that a stock has to do with an outcome."""

    needs_food: int
    changes: Changes


def changes_of(outcomes: Outcomes) -> list[SupplyChange]:
    tallies = outcomes.stepper.tallies.items
    return list({change: None for tally in tallies for change, _ in tally.changes})


@dataclass(frozen=True)
class Stocks:
    policy: Policy
    followed: tuple[str, ...]
    watched: frozenset[str]
    """A trip is dropped when it is first short of one of these."""
    levels: Mapping[str, int]
    """What havens top supplies up to."""
    pooled: Mapping[str, str] = field(default_factory=dict)
    """Supplies that are counted in with another, since every cost takes either."""
    measured: str = ""
    """A supply that starts at 0. What it falls short by is added to the amount needed."""

    @classmethod
    def of(
        cls, outcomes: Outcomes, supplies: Mapping[str, int], watched: Collection[str], pools: bool
    ) -> Self:
        """It `pools` supplies only where no haven will top each up to a level of its own."""
        plan, changes = outcomes.longest, changes_of(outcomes)
        steering = {change.supply for change in changes if change.short is not None}
        steering |= {plan.policy.food} if plan.policy.hunt_below else set()
        followed, pooled = linked({*steering, *watched}, changes), dict[str, str]()
        for name in watched if pools else ():
            pool = linked({name}, changes)
            own = [change for change in changes if change.supply in pool]
            costs = {change.sources for change in own if change.sources is not None}
            alike = len(costs) == 1 and set(*costs) == pool
            if alike and not pool & steering:
                pooled |= dict.fromkeys(pool - {min(pool)}, min(pool))
        levels = plan.options.levels(plan.rules, supplies)
        names = tuple(sorted(followed - pooled.keys()))
        return cls(plan.policy, names, frozenset(watched), levels, pooled)

    def with_level(self, supply: str, level: int) -> Self:
        return replace(self, levels={**self.levels, supply: level})

    def first(self, supplies: Mapping[str, int]) -> Ints:
        amounts = dict.fromkeys(self.followed, 0)
        for name, amount in supplies.items():
            if (name := self.pooled.get(name, name)) in amounts and name != self.measured:
                amounts[name] += amount
        return np.array([[*amounts.values(), 0]], np.intp)

    def onto(self, later: "Stocks | None") -> Ints:
        """The matrix that turns these stocks into `later` ones, or keeps just the amount needed."""
        names = [later.pooled.get(name, name) if later else name for name in self.followed]
        columns = [*(later.followed if later else ()), ""]
        return np.array([[name == each for each in columns] for name in [*names, ""]], np.intp)

    def relevant(self, changes: Changes) -> Changes:
        return tuple(
            (change, amount)
            for change, amount in changes
            if amount and (change.supply in self.followed or change.supply in self.pooled)
        )

    def after(self, stocks: Ints, step: StockChange) -> tuple[Ints, Any]:
        """Each stock after a step, and whether a trip with it takes that step and is kept."""
        held = dict(zip(self.followed, stocks.T, strict=False)) | dict.fromkeys(self.pooled, 0)
        needed, kept = stocks[:, -1], np.ones(len(stocks), bool)
        if step.needs_food != EITHER:
            kept &= (held[self.policy.food] < self.policy.hunt_below) == step.needs_food
        for change, amount in step.changes:
            # What is held is counted from the amount needed, so that is what a haven tops up to.
            levels: Any = {self.measured: needed} if change.supply == self.measured else self.levels
            short = change.apply(held, amount, levels)
            for name, pool in self.pooled.items():
                held[pool], held[name] = held[pool] + held[name], 0
            if change.supply == self.measured and change.sources:
                needed, short = needed + short, 0
            if change.short is not None:
                kept &= (short > 0) == change.short
            if change.supply in self.watched:
                kept &= short == 0
        return np.column_stack([*(held[name] for name in self.followed), needed]), kept

    def ceiling(self, steps: Sequence[Sequence[StockChange]]) -> Ints:
        """The most of a stock that can matter, with so many steps to go."""
        most = dict.fromkeys(self.followed, self.policy.hunt_below)
        for options in steps:
            for name in most:
                most[name] += max((self._spent(name, each) for each in options), default=0)
        return np.array([*most.values(), 0], np.intp)

    @cached_property
    def _spending(self) -> dict[Hashable, int]:
        return {}

    def _spent(self, name: str, step: StockChange) -> int:
        if (name, step) not in self._spending:
            costs = (amount for change, amount in step.changes if name in (change.sources or ()))
            self._spending[name, step] = sum(costs)
        return self._spending[name, step]
