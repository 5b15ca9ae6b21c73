"""Many trips at once, drawn from the same tables that the exact odds are pushed through."""

import itertools
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hexnb.analysis.chain import BEYOND, STALL_DAYS, Chain
from hexnb.analysis.plan import Plan
from hexnb.analysis.tables import TALLIES, Falls
from hexnb.analysis.wheels import Packing, Wheel
from hexnb.errors import RuleError
from hexnb.rules import supplies

Columns: TypeAlias = dict[str, NDArray[Any]]

MAX_TRIPS = 10_000_000
_TOLD = "nights", "encounters", "hazards", "lost"
_LACKS = "hungry", "no fire"
_BATCH = 50_000
"""Few enough trips for their arrays to stay in the processor's cache."""


class _Sampler:
    """A need that nothing on the way adds to is `settled` at the end, from the count of camps."""

    def __init__(self, chain: Chain, n: int, seed: int | None) -> None:
        self.chain, self.n = chain, n
        self.random = np.random.Generator(np.random.SFC64(seed))
        self.followed = chain.bound_up_with({*chain.resources})
        self.packing = Packing(chain, paying=bool(self.followed))
        self.daily = [d for d in chain.demands if not self.followed.isdisjoint(d.sources)]
        self.settled = [demand for demand in chain.demands if demand not in self.daily]
        self.stocked = list(dict.fromkeys(("rations", "wood", "torches", *sorted(self.followed))))
        numbers = (*_TOLD, *self.stocked)
        # One large block is much cheaper to get from the system than several small ones.
        self.results: Columns = dict(
            zip(numbers, np.empty((len(numbers), n), np.int64), strict=True)
        )
        self.results |= {lack: np.zeros(n, bool) for lack in _LACKS}
        self.results["sum"] = self.results["nights"]
        self.carried: Columns = {}
        self._days: dict[tuple[int, Falls | None], list[Wheel]] = {}
        self._joined: dict[tuple[Falls, Falls], Falls | None] = {}
        self._wheels: dict[Falls, Wheel] = {}

    def _join(self, early: Falls, late: Falls) -> Falls | None:
        """One table for both, unless that costs more than it saves or a choice comes between."""
        if (early, late) not in self._joined:
            cheap = early.joins(late)[1].sum() < min(self.n * len(self.chain.plan.route) / 8, 5e5)
            chooses = late.start[-1] >= self.chain.size
            self._joined[early, late] = early.then(late) if cheap and not chooses else None
        return self._joined[early, late]

    def _wheels_for(self, day: int) -> list[Wheel]:
        first, dawn = self.chain.plan.state.watch if day == 1 else 0, self.chain.dawn(day + 1)
        if (first, dawn) not in self._days:
            tables: list[Falls] = []
            for table in filter(None, [*self.chain.watches[first:], dawn]):
                if tables and (joined := self._join(tables[-1], table)):
                    tables[-1] = joined
                else:
                    tables.append(table)
            for table in set(tables) - self._wheels.keys():
                self._wheels[table] = Wheel(table, self.packing)
            self._days[first, dawn] = [self._wheels[table] for table in tables]
        return self._days[first, dawn]

    def run(self, first: int, last: int) -> None:
        """Play these trips to their end, and write each into its row of `results`."""
        chain, plan, packing, size = self.chain, self.chain.plan, self.packing, last - first
        start = {name: plan.state.supplies.get(name, 0) for name in self.followed}
        most = max([1 << packing.tally_shift, *start.values(), *(d.amount for d in self.daily)])
        start |= {demand.lack: 0 for demand in self.daily}
        held: Columns = {name: np.full(size, n, _small(most)) for name, n in start.items()}
        held["sum"] = np.zeros(size, np.int64)
        bits, still_to_go = packing.slot_bits, np.inf
        trips, nodes = np.arange(first, last), np.full(size, chain.first << bits)

        for day in itertools.count(1):
            most += sum(packing.most[name] for name in chain.resources)
            for wheel in self._wheels_for(day):
                if wheel.nodes > chain.size:
                    nodes += (held["rations"] < plan.policy.hunt_below) * (chain.size << bits)
                fallen = wheel.spin(nodes, self.random)
                np.right_shift(fallen, packing.node_shift, out=nodes)
                if self.followed:
                    held = self._supply(held, fallen.astype(_small(most)), wheel)
                    fallen &= packing.tally_mask
                held["sum"] += fallen
            if day % packing.days == 0:
                for name in TALLIES:
                    carried = self.carried.setdefault(name, np.zeros(self.n, np.int32))
                    carried[trips] += packing.read(held["sum"], name)
                held["sum"][:] = 0

            under_way = nodes >= (BEYOND + 1) * len(chain.weathers) << bits
            if np.count_nonzero(under_way) <= len(nodes) * 0.4:
                # Trips that have arrived stand still, so they can wait to be cleared in bulk.
                rows = slice(first, last) if len(trips) == size else trips
                kept = np.flatnonzero(under_way)
                for name, values in held.items():
                    self.results[name][rows], held[name] = values, values.take(kept)
                if not len(kept):
                    return
                nodes, trips = nodes.take(kept), trips.take(kept)
            if day % STALL_DAYS == 0:
                legs = np.bincount(chain.legs[nodes >> bits], minlength=len(plan.route) + 1)[:-1]
                before, still_to_go = still_to_go, float(legs @ np.arange(len(legs), 0, -1))
                # A handful of trips can stand still by bad luck alone, but not for long.
                patience = 3 * legs.sum() ** 0.5 * STALL_DAYS / day
                if before - still_to_go < legs.sum() - patience:
                    raise chain.stalled(legs.sum() / size, legs)

    def _supply(self, held: Columns, fallen: NDArray[Any], wheel: Wheel) -> Columns:
        for name in self.chain.resources:
            held[name] = held[name] + self.packing.read(fallen, name)
        for demand in self.daily if wheel.pays else ():
            owed: Any = (fallen & 1) * demand.amount
            held, short = supplies.pay(held, demand._replace(amount=owed))
            held[demand.lack] = held[demand.lack] | short
        return held

    def _tally(self, name: str, out: NDArray[Any] | None = None) -> NDArray[Any]:
        tally = self.packing.read(self.results["sum"], name, out)
        if self.carried:
            tally += self.carried[name]
        return tally

    def _settle(self) -> None:
        stock = self.chain.plan.state.supplies
        left: dict[str, Any] = {name: stock.get(name, 0) for name in self.stocked}
        after = [left | {demand.lack: False for demand in self.settled}]
        camps = self._tally("camps", self.results["lost"])
        for _ in range(camps.max() if self.settled else 0):
            left = after[-1]
            for demand in self.settled:
                left, short = supplies.pay(left, demand)
                left[demand.lack] |= short > 0
            after.append(left)
        for name in after[0].keys() - self.followed:
            column = self.results[name]
            by_camps = np.array([row[name] for row in after], column.dtype)
            if by_camps[0] == by_camps[-1]:
                column.fill(by_camps[0])
            else:
                by_camps.take(camps, out=column, mode="clip")

    def frame(self) -> pd.DataFrame:
        """Unpacks in place: `lost` lends its room to the camps, and `nights` held the sums."""
        self._settle()
        for name in reversed(_TOLD):
            self._tally(name, self.results[name])
        self.results["nights"] += 1
        names = {"days": "nights"} | {
            name.replace(" ", "_"): name for name in (*_LACKS, *_TOLD[1:])
        }
        names |= {name: name for name in self.stocked}
        columns = {header: self.results[name] for header, name in names.items()}
        return pd.DataFrame(columns, pd.RangeIndex(self.n, name="trip"), copy=False)


def _small(most: int) -> type[np.signedinteger[Any]]:
    """Arithmetic on small integers is several times faster."""
    return np.int16 if most < 1 << 15 else np.int64


def sample(plan: Plan, n: int, seed: int | None) -> pd.DataFrame:
    if isinstance(n, bool) or not isinstance(n, Integral) or not 1 <= n <= MAX_TRIPS:
        raise RuleError(f"The number of trips is a whole number, 1 to {MAX_TRIPS:,}, not {n!r}.")
    if seed is not None and not (isinstance(seed, Integral) and seed >= 0):
        raise RuleError(f"The seed must be a whole number, 0 or more, not {seed!r}.")
    sampler = _Sampler(Chain(plan), n, seed)
    for first in range(0, n, _BATCH):
        sampler.run(first, min(first + _BATCH, n))
    return sampler.frame()
