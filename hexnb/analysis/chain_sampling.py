"""Many trips at once, drawn from the same chain that gives the exact odds."""

import itertools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexnb.analysis.chain import BEYOND, Chain
from hexnb.analysis.limited_sampling import threat_sampler
from hexnb.analysis.sampling_tables import MET, Packing, SamplingTable
from hexnb.analysis.stalling import STALL_DAYS, StallWatch
from hexnb.analysis.supply_changes import linked
from hexnb.analysis.tallies import COUNTED
from hexnb.analysis.transitions import TALLIES, Transitions
from hexnb.analysis.trip_frame import TripColumns, Trips, lacks_of

_BATCH = 50_000
"""Few enough trips for their arrays to stay in the processor's cache."""
_MOST_ROWS_TO_JOIN = 500_000


class _Sampler:
    """A supply that only ever pays one kind of cost is paid once, at the end, from the total.

    The other supplies are `followed` step by step.
    """

    def __init__(self, chain: Chain, n: int, seed: int | None) -> None:
        self.chain, self.n, self.rules = chain, n, chain.plan.rules
        self.random = np.random.Generator(np.random.SFC64(seed))
        self.threats = threat_sampler(chain.plan, seed)
        chain.mark_encounters(self.threats)
        columns, policy = chain.columns, chain.plan.policy
        varied = {
            change.supply
            for change in columns
            if change.sources is None or sum(bool(c.touches & change.touches) for c in columns) > 1
        }
        self.followed = linked(varied | ({policy.food} if policy.hunt_below else set()), columns)
        self.stepwise = [n for n, change in enumerate(columns) if change.supply in self.followed]
        self.packing = Packing(chain, [len(TALLIES) + n for n in self.stepwise])

        # One large block is much cheaper to get from the system than several small ones.
        block = np.empty((len(TALLIES) + len(self.rules.supplies), n), np.int64)
        self.trips = Trips(
            block[0],
            {lack: np.zeros(n, bool) for lack in lacks_of(self.rules)},
            dict(zip(COUNTED, block[1:], strict=False)),
            dict(zip(self.rules.supplies, block[len(TALLIES) :], strict=True)),
            np.zeros(n),
        )
        self.sums = self.trips.days
        """The packed tallies, which stay in the column of days until they are read."""
        self.overflow: dict[int, NDArray[Any]] = {}
        self._days: dict[tuple[Any, ...], list[SamplingTable]] = {}
        self._tables: dict[Transitions, SamplingTable] = {}

    def _tables_for(self, day: int) -> list[SamplingTable]:
        if (key := tuple(self.chain.stepper.times.of_trip_day(day))) not in self._days:
            worth_joining = min(self.n * len(self.chain.plan.route) / 8, _MOST_ROWS_TO_JOIN)
            tables = self.chain.day(day, worth_joining)
            for table in set(tables) - self._tables.keys():
                self._tables[table] = SamplingTable(table, self.packing)
            self._days[key] = [self._tables[table] for table in tables]
        return self._days[key]

    def run(self, first: int, last: int) -> None:
        """Play these trips to their end, and write each into its row of `trips`."""
        chain, policy, packing = self.chain, self.chain.plan.policy, self.packing
        size, bits = last - first, packing.slot_bits
        start = {name: chain.supplies.get(name, 0) for name in self.followed}
        levels = *chain.stepper.levels.values(), *(change.up_to for change in chain.columns)
        most = max([1 << packing.stock_bits, *start.values(), *levels])
        stocks: TripColumns = {name: np.full(size, n, _small(most)) for name, n in start.items()}
        lacks: TripColumns = {self.rules.lack_of(name): np.zeros(size, bool) for name in start}
        sums, stall = np.zeros(size, np.int64), StallWatch(chain.plan, size)
        trips, nodes = np.arange(first, last), np.full(size, chain.first << bits)

        for day in itertools.count(1):
            most += packing.most_change_a_day
            for table in self._tables_for(day):
                if table.nodes > chain.size:
                    nodes += (stocks[policy.food] < policy.hunt_below) * (chain.size << bits)
                drawn = table.draw(nodes, self.random)
                np.right_shift(drawn, packing.node_shift, out=nodes)
                if changes := [n for n in table.changes if n in self.stepwise]:
                    self._restock(stocks, lacks, drawn.astype(_small(most)), changes)
                if table.meets:
                    self.threats.add(self.trips.threat, trips, packing.read(drawn, MET))
                if changes or table.meets:
                    drawn &= packing.tally_mask
                sums += drawn
            if day % packing.days == 0:
                for field in packing.summed:
                    earlier = self.overflow.setdefault(field, np.zeros(self.n, np.int32))
                    earlier[trips] += packing.read(sums, field)
                sums[:] = 0

            under_way = nodes >= (BEYOND + 1) << bits
            if np.count_nonzero(under_way) <= len(nodes) * 0.4:
                # Trips that have arrived stand still, so they can wait to be cleared in bulk.
                rows = slice(first, last) if len(trips) == size else trips
                kept = np.flatnonzero(under_way)
                for held, results in (stocks, self.trips.supplies), (lacks, self.trips.lacks):
                    for name, values in held.items():
                        results[name][rows], held[name] = values, values.take(kept)
                self.sums[rows] = sums
                if not len(kept):
                    self.threats.finish(self.trips.threat)
                    return
                nodes, trips, sums = nodes.take(kept), trips.take(kept), sums.take(kept)
            if day % STALL_DAYS == 0:
                stall.check(day, chain.legs[nodes >> bits])

    def _restock(
        self, stocks: TripColumns, lacks: TripColumns, drawn: NDArray[Any], changes: list[int]
    ) -> None:
        for column in changes:
            change, field = self.chain.columns[column], len(TALLIES) + column
            amount = self.packing.read(drawn, field)
            if (unit := self.packing.units[field]) > 1:
                amount *= unit
            short = change.apply(stocks, amount, self.chain.stepper.levels)
            if change.sources is not None:
                lacks[self.rules.lack_of(change.supply)] |= short > 0

    def _total(self, field: int, out: NDArray[Any]) -> NDArray[Any]:
        total = self.packing.read(self.sums, field, out)
        if field in self.overflow:
            total += self.overflow[field]
        return total

    def _pay_totals(self) -> None:
        """Work out what is left for each total that a trip can owe, and look up each trip's."""
        start, unchanged = self.chain.supplies, self.rules.supplies.keys() - self.followed
        for column, change in enumerate(self.chain.columns):
            if column not in self.stepwise:
                field = len(TALLIES) + column
                totals = self._total(field, self.trips.counts[COUNTED[0]])
                left: dict[str, Any] = {name: start.get(name, 0) for name in change.sources or ()}
                short = change.apply(left, np.arange(totals.max() + 1) * self.packing.units[field])
                if short[-1]:
                    self.trips.lacks[self.rules.lack_of(change.supply)] |= (
                        totals > short.searchsorted(1) - 1
                    )
                for name, by_total in left.items():
                    if by_total[0] != by_total[-1]:
                        by_total.take(totals, out=self.trips.supplies[name], mode="clip")
                        unchanged.remove(name)
        for name in unchanged:
            self.trips.supplies[name].fill(start.get(name, 0))

    def finish(self) -> Trips:
        self._pay_totals()
        for name, out in (*self.trips.counts.items(), ("nights", self.sums)):
            self._total(TALLIES.index(name), out)
        self.sums += 1
        return self.trips


def _small(most: int) -> type[np.signedinteger[Any]]:
    """Arithmetic on small integers is several times faster."""
    return np.int16 if most < 1 << 15 else np.int64


def sample_chain(chain: Chain, n: int, seed: int | None) -> Trips:
    sampler = _Sampler(chain, n, seed)
    for first in range(0, n, _BATCH):
        sampler.run(first, min(first + _BATCH, n))
    return sampler.finish()
