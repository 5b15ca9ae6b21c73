"""Many trips at once, drawn from the same tables that the exact odds are pushed through."""

import itertools
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hexnb.analysis.chain import BEYOND, STALL_DAYS, Chain
from hexnb.analysis.plan import Plan
from hexnb.analysis.survey import Ints
from hexnb.analysis.tables import TALLIES, Falls
from hexnb.errors import RuleError
from hexnb.rules import supplies

MAX_TRIPS = 10_000_000
MAX_DAYS = 16_000
"""A trip's four tallies share one 64-bit number, and this keeps each within its 16 bits."""
_BATCH = 25_000
"""Few enough trips for their arrays to stay in the processor's cache."""
_MAX_SLOTS = 1 << 21


class _Wheel:
    """Draws one of each node's ways with a single look-up.

    Every node has the same number of equally likely slots. The few slots that straddle two ways
    are marked, and settled by a second draw, so nothing is rounded.
    """

    def __init__(self, table: Falls, chain: Chain) -> None:
        self.nodes = int(table.start[-1]) + 1
        self.bits = int(np.clip(np.log2(_MAX_SLOTS / self.nodes), 2, 12))
        firsts = np.searchsorted(table.start, np.arange(self.nodes))
        lasts = np.append(firsts[1:], len(table.start)) - 1
        reached = table.chance.cumsum()
        within = reached - (reached - table.chance)[firsts][table.start]
        self._edges = (table.start + within / within[lasts][table.start]) * (1 << self.bits)
        spans = np.diff(self._edges.astype(np.intp), prepend=0)
        self._slots = np.repeat(np.arange(len(spans), dtype=np.int32), spans)
        self._slots[self._edges[self._edges % 1 > 0].astype(np.intp)] = -1

        self.end, self.pays = table.end, chain.pays[table.end].astype(np.int8)
        tallies = np.ascontiguousarray(table.counts[:, : len(TALLIES)], np.uint16)
        self.tallies = tallies.view(np.uint64).ravel()
        gains = zip(chain.resources, table.counts[:, len(TALLIES) :].T, strict=True)
        self.gains = {name: _narrow(gain, gain.max()) for name, gain in gains if gain.any()}
        self.most = int(table.counts[:, len(TALLIES) :].max(initial=0))

    def spin(self, nodes: Ints, random: np.random.Generator) -> Ints:
        raw = random.bit_generator.random_raw(len(nodes) // 4 + 1).view(np.uint16)
        slots = nodes << self.bits
        slots += raw[: len(nodes)] >> (16 - self.bits)
        ways = self._slots.take(slots, mode="clip")
        split = np.flatnonzero(ways < 0)
        ways[split] = self._edges.searchsorted(slots[split] + random.random(len(split)))
        return ways.astype(np.intp)


def _narrow(numbers: NDArray[Any], most: int) -> NDArray[Any]:
    """Arithmetic on small integers is several times faster."""
    kind = np.int16 if most < 1 << 15 else np.int64
    return numbers.astype(kind, copy=False)


class _Sampler:
    def __init__(self, chain: Chain, n: int, seed: int | None) -> None:
        self.chain, self.n = chain, n
        self.random = np.random.Generator(np.random.SFC64(seed))
        self._days: dict[tuple[int, Falls | None], list[_Wheel]] = {}
        self._joined: dict[tuple[Falls, Falls], Falls | None] = {}
        self._wheels: dict[Falls, _Wheel] = {}

    def _join(self, early: Falls, late: Falls) -> Falls | None:
        """One table for both, unless that costs more than it saves or a choice comes between."""
        if (early, late) not in self._joined:
            cheap = early.joins(late)[1].sum() < min(self.n * len(self.chain.plan.route) / 8, 1e6)
            chooses = late.start[-1] >= self.chain.size
            self._joined[early, late] = early.then(late) if cheap and not chooses else None
        return self._joined[early, late]

    def wheels(self, day: int) -> list[_Wheel]:
        first, dawn = self.chain.plan.state.watch if day == 1 else 0, self.chain.dawn(day + 1)
        if (first, dawn) not in self._days:
            tables: list[Falls] = []
            for table in filter(None, [*self.chain.watches[first:], dawn]):
                if tables and (joined := self._join(tables[-1], table)):
                    tables[-1] = joined
                else:
                    tables.append(table)
            for table in set(tables) - self._wheels.keys():
                self._wheels[table] = _Wheel(table, self.chain)
            self._days[first, dawn] = [self._wheels[table] for table in tables]
        return self._days[first, dawn]

    def run(self, results: dict[str, NDArray[Any]], trips: Ints) -> None:
        """Play these trips to their end, and write each into its row of `results`."""
        chain, plan, size = self.chain, self.chain.plan, len(trips)
        names = [name for name in results if name != "tallies"]
        lacks = [demand.lack for demand in chain.demands]
        start = {name: 0 if name in lacks else plan.state.supplies.get(name, 0) for name in names}
        most = max([*start.values(), *(demand.amount for demand in chain.demands)])
        held = {name: _narrow(np.full(size, amount), most) for name, amount in start.items()}
        held["tallies"] = np.zeros(size, np.uint64)
        nodes, still_to_go = np.full(size, chain.first), np.inf

        for day in itertools.count(1):
            for wheel in self.wheels(day):
                if wheel.nodes > chain.size:
                    nodes += (held["rations"] < plan.policy.hunt_below) * chain.size
                ways = wheel.spin(nodes, self.random)
                nodes = wheel.end.take(ways, mode="clip")
                held["tallies"] += wheel.tallies.take(ways, mode="clip")
                most += wheel.most
                for name, gain in wheel.gains.items():
                    held[name] = _narrow(held[name], most) + gain.take(ways, mode="clip")
            pays = _narrow(wheel.pays.take(ways, mode="clip"), most)
            for demand in chain.demands:
                held, short = supplies.pay(held, demand._replace(amount=pays * demand.amount))
                held[demand.lack] = held[demand.lack] | short

            under_way = nodes >= (BEYOND + 1) * len(chain.weathers)
            if np.count_nonzero(under_way) <= len(nodes) * 0.6:
                # Trips that have arrived stand still, so they can wait to be cleared in bulk.
                rows = slice(trips[0], trips[-1] + 1) if len(trips) == size else trips
                kept = np.flatnonzero(under_way)
                for name, values in held.items():
                    results[name][rows], held[name] = values, values.take(kept)
                if not len(kept):
                    return
                nodes, trips = nodes.take(kept), trips.take(kept)
            if day % STALL_DAYS == 0:
                legs = np.bincount(chain.legs[nodes], minlength=len(plan.route) + 1)[:-1]
                before, still_to_go = still_to_go, float(legs @ np.arange(len(legs), 0, -1))
                # A handful of trips can stand still by bad luck alone.
                if before - still_to_go < legs.sum() - 3 * legs.sum() ** 0.5 or day >= MAX_DAYS:
                    raise chain.stalled(legs.sum() / size, legs)


def sample(plan: Plan, n: int, seed: int | None) -> pd.DataFrame:
    if isinstance(n, bool) or not isinstance(n, Integral) or not 1 <= n <= MAX_TRIPS:
        raise RuleError(f"The number of trips is a whole number, 1 to {MAX_TRIPS:,}, not {n!r}.")
    if seed is not None and not (isinstance(seed, Integral) and seed >= 0):
        raise RuleError(f"The seed must be a whole number, 0 or more, not {seed!r}.")
    chain = Chain(plan)
    sources = (name for demand in chain.demands for name in demand.sources)
    stocks = dict.fromkeys(["rations", "wood", "torches", *sources, *chain.resources])
    lacks = dict.fromkeys(["hungry", "no fire", *(demand.lack for demand in chain.demands)])
    results: dict[str, NDArray[Any]] = {name: np.empty(n, np.int64) for name in stocks}
    results |= {demand.lack: np.zeros(n, bool) for demand in chain.demands}
    results["tallies"] = np.empty(n, np.uint64)
    sampler = _Sampler(chain, n, seed)
    for first in range(0, n, _BATCH):
        sampler.run(results, np.arange(first, min(first + _BATCH, n)))

    tallies = results["tallies"].view(np.uint16).reshape(n, -1).T
    nights, encounters, hazards, lost = (tally.astype(np.int64) for tally in tallies)
    lacked = {lack.replace(" ", "_"): results.get(lack, np.zeros(n, bool)) for lack in lacks}
    nights += 1
    columns = {"days": nights, **lacked, "encounters": encounters, "hazards": hazards, "lost": lost}
    columns |= {name: results[name] for name in stocks}
    return pd.DataFrame(columns, pd.RangeIndex(n, name="trip"), copy=False)
