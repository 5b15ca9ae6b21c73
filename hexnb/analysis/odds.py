"""The exact odds of a trip."""

import itertools
import math
from bisect import bisect_left
from collections import defaultdict
from functools import cache, cached_property
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from hexnb.analysis.chain import Chain
from hexnb.analysis.plan import Plan
from hexnb.analysis.pushing import TAIL, Pusher
from hexnb.analysis.tables import TALLIES
from hexnb.errors import RuleError
from hexnb.markup import render
from hexnb.words import count

_CLOSE = 10 * TAIL


def percent(chance: float) -> str:
    """Never 0% or 100% for what is only nearly so."""
    if _CLOSE < chance < 0.005 or 0.995 <= chance < 1 - _CLOSE:
        return "under 1%" if chance < 0.5 else "over 99%"
    return f"{chance:.0%}"


def _checked(chance: float) -> float:
    if not isinstance(chance, Real) or not 0 < chance <= 1:
        raise RuleError(f"A chance is above 0 and at most 1, such as 0.95, not {chance!r}.")
    return float(chance) - _CLOSE


class Odds:
    """What a trip comes to, exactly. It stays as it is when the campaign moves on."""

    def __init__(self, plan: Plan) -> None:
        self._chain = chain = Chain(plan)
        self._pusher = Pusher(chain)
        pushed = self._pusher.push(plan.state.supplies)
        self._arrivals = np.array(pushed.arrivals)

        self.route = plan.labels
        """The hexes to enter."""
        self.tail = max(1 - math.fsum(pushed.arrivals), 0)
        """The chance that `days` leaves out."""
        self.mean_days = float(self._arrivals @ np.arange(1, len(self._arrivals) + 1))

        flows = {
            table: pushed.visits[table][table.start] * table.chance
            for table in dict.fromkeys(chain.watches)
            if table in pushed.visits
        }
        means = sum(flow @ table.counts for table, flow in flows.items())
        mean = dict(zip(TALLIES, np.asarray(means).tolist(), strict=False))
        self.mean_encounters: float = mean["encounters"]
        self.mean_hazards: float = mean["hazards"]
        self.mean_lost: float = mean["lost"]
        self.mean_camps: float = mean["camps"]
        """The nights that have to be paid for: all but those at a haven."""
        self._met = sum(
            np.bincount(t.end, flow * t.counts[:, TALLIES.index("encounters")], chain.size)
            for t, flow in flows.items()
        )

        lacks = {d.lack: self._pusher.push(plan.state.supplies, d).lacked for d in chain.demands}
        self.p_hungry = min(lacks.get("hungry", 0.0), 1.0)
        self.p_no_fire = min(lacks.get("no fire", 0.0), 1.0)
        self._rations_for = cache(self._least_rations)

    @property
    def days(self) -> pd.Series:
        """The chance of arriving on each day, today being 1."""
        first = int(np.flatnonzero(self._arrivals)[0])
        index = pd.Index(np.arange(first, len(self._arrivals)) + 1, name="day")
        return pd.Series(self._arrivals[first:], index, name="chance", copy=True)

    def day_by(self, chance: float = 0.95) -> int:
        """The first day by which the party has arrived with this chance."""
        day = int(np.searchsorted(self._arrivals.cumsum(), max(_checked(chance), _CLOSE)))
        return min(day + 1, len(self._arrivals))

    @property
    def mean_costs(self) -> dict[str, float]:
        """What the nights call for on average, whether or not the party has it."""
        return {d.resource: d.amount * self.mean_camps for d in self._chain.demands}

    @cached_property
    def _by_entry(self) -> pd.DataFrame:
        chain, world = self._chain, self._chain.plan.world
        by_place = np.reshape(self._met, (len(chain.places), -1)).sum(axis=1)
        by_table: dict[Any, float] = defaultdict(float)
        for place, met in zip(chain.places, by_place.tolist(), strict=True):
            if met:
                by_table[world.table(world.region_at(place.position.cell).table)] += met
        rows = [
            (table.name, entry.result, met * chance)
            for table, met in by_table.items()
            for entry, chance in zip(table.entries, table.chances(), strict=True)
        ]
        kinds = {"table": "str", "result": "str", "expected": "float64"}
        frame = pd.DataFrame(rows, columns=list(kinds)).astype(kinds)
        return frame.sort_values("expected", ascending=False, kind="stable", ignore_index=True)

    @property
    def encounters(self) -> pd.DataFrame:
        """How many times each entry of each region's table is met on average, likeliest first."""
        return self._by_entry.copy()

    def rations_for(self, chance: float = 0.95) -> int:
        """The fewest rations to set out with for this chance that no night goes hungry."""
        return self._rations_for(_checked(chance))

    def _least_rations(self, chance: float) -> int:
        food = next(demand for demand in self._chain.demands if demand.lack == "hungry")

        def enough(rations: int) -> bool:
            stock = self._chain.plan.state.supplies | {food.resource: rations}
            return self._pusher.push(stock, food, 1 - chance).lacked <= 1 - chance

        if self._chain.plan.policy.hunt_below:
            # One ration more can put off a hunt and so do harm, which rules out a bisection.
            return next(filter(enough, itertools.count()))
        most = food.amount * self.day_by(chance + _CLOSE)
        return bisect_left(range(most), True, key=enough)

    @property
    def title(self) -> str:
        if not self.route:
            return "The party is already there"
        return f"To {self.route[-1]}, {count(len(self.route), 'hex')}"

    def _lines(self) -> dict[str, str]:
        state = self._chain.plan.state
        lines = {
            "Days": f"{self.mean_days:.1f} on average, from day {self.days.index[0]}; "
            f"95% arrive by day {self.day_by()}",
            "Hungry": f"{percent(self.p_hungry)} with "
            f"{count(state.supplies.get('rations', 0), 'ration')}; "
            f"{self.rations_for():,} give a 95% chance of eating every night",
            "No fire": percent(self.p_no_fire) if self._chain.plan.rules.fire else "",
            "Encounters": f"{self.mean_encounters:.2f}",
            "Hazards": f"{self.mean_hazards:.2f}" if self.mean_hazards else "",
            "Lost watches": f"{self.mean_lost:.2f}",
            "Left out": f"a chance of {self.tail:.1g}" if self.tail >= 1e-12 else "",
        }
        return {name: text for name, text in lines.items() if text}

    def __repr__(self) -> str:
        return "\n  ".join([self.title, *(f"{k}: {v}" for k, v in self._lines().items())])

    def _repr_html_(self) -> str:
        likely = self.days.loc[self.day_by(0.001) : self.day_by(0.999)]
        return render(
            "analysis/odds.html",
            title=self.title,
            lines=self._lines(),
            days=list(likely.items()),
            peak=likely.max(),
            every=math.ceil(len(likely) / 16),
            entries=list(self._by_entry.head(6).itertuples()),
        )
