"""Samples trips under any rules, however many states they have, by running the engine itself."""

import itertools
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from functools import cache
from typing import Any

import numpy as np

from hexnb.analysis.checkpoints import checkpoint
from hexnb.analysis.decisions import is_day_watch
from hexnb.analysis.dice_tree import DiceTree
from hexnb.analysis.ground import ItemNumbers
from hexnb.analysis.map_arrays import Ints
from hexnb.analysis.stalling import STALL_DAYS, StallWatch
from hexnb.analysis.stepper import Closing, Node, Opening, Stepper
from hexnb.analysis.supply_changes import SupplyChange, in_columns
from hexnb.analysis.tallies import COUNTED
from hexnb.analysis.threat_sampling import ThreatSampler
from hexnb.analysis.times import Time
from hexnb.analysis.trip_frame import Columns, Trips, lacks_of

_BATCH = 50_000
_PAIR_BITS = 31
"""The number of a half and that of its result are held in one integer."""


def _mapped(numbers: Ints, function: Callable[[int], int]) -> Ints:
    """Call a function once for each distinct number."""
    distinct, place = np.unique(numbers, return_inverse=True)
    return np.array(list(map(function, distinct.tolist())))[place]


class EngineSampler:
    """Trips that stand at one node share its opening, and alike halves share their tree of dice."""

    def __init__(self, stepper: Stepper, seed: int | None) -> None:
        self.stepper, self.plan = stepper, stepper.plan
        self.random = np.random.default_rng(seed)
        self._threats = ThreatSampler(seed)
        self.tallies = Counter[int]()
        """How often each `Tally` has come up."""
        self.lowest: Columns = {}
        """For any supply put here, the least that each trip has had of it."""
        self._tree, self._nodes = DiceTree(stepper), ItemNumbers[Node]()
        self._halves: list[Any] = []
        self._opening, self._closing = cache(self._new_opening), cache(self._new_closing)
        self._end = cache(self._node_after)
        self._columns: list[SupplyChange] = []
        self._amounts: dict[int, dict[int, int]] = {}

    @property
    def work(self) -> int:
        """A measure of the time taken so far that is the same on every machine."""
        return len(self._tree.paths) // 8 + int(self.stepper.runs) + len(self._halves) // 4

    def sample(
        self, n: int, supplies: Mapping[str, int], until_short: Collection[str] = ()
    ) -> Trips:
        """A trip is cut off once it has any of the lacks in `until_short`."""
        rules = self.plan.rules
        trips = Trips(
            np.ones(n, np.int64),
            {lack: np.zeros(n, bool) for lack in lacks_of(rules)},
            {name: np.zeros(n, np.int64) for name in COUNTED},
            {name: np.full(n, supplies.get(name, 0), np.int64) for name in rules.supplies},
            np.zeros(n),
        )
        first = self._nodes(self.stepper.first(dict(supplies)))
        for start in range(0, n if self.plan.route else 0, _BATCH):
            self._run(trips, np.arange(start, min(start + _BATCH, n)), first, until_short)
        return trips

    def _run(self, trips: Trips, rows: Ints, first: int, until_short: Collection[str]) -> None:
        nodes, stall = np.full(len(rows), first), StallWatch(self.plan, len(rows))
        for day in itertools.count(1):
            trips.days[rows] = day
            for time in self.stepper.times.of_trip_day(day):
                nodes, legs = self._step(trips, rows, nodes, time)
                going = legs < len(self.plan.route)
                for lack in until_short:
                    going &= ~trips.lacks[lack][rows]
                rows, nodes, legs = rows[going], nodes[going], legs[going]
                if not len(rows):
                    return
            if day % STALL_DAYS == 0:
                stall.check(day, legs)

    def _step(self, trips: Trips, rows: Ints, nodes: Ints, time: Time) -> tuple[Ints, Ints]:
        """Take one step for these trips. Returns their new nodes and legs."""
        policy, stocks = self.plan.policy, {name: v[rows] for name, v in trips.supplies.items()}
        checkpoint()
        codes = nodes * 2
        if policy.hunt_below and is_day_watch(self.plan.rules, time.watch):
            codes += stocks[policy.food] < policy.hunt_below
        at = _mapped(codes, lambda code: self._opening(code, time))
        for play, follow in (self.stepper.open, self._closing), (self.stepper.close, self._end):
            distinct, half_of = np.unique(at, return_inverse=True)
            halves = [self._halves[number] for number in distinct.tolist()]
            results, tallies = self._tree.draw(play, halves, half_of, stocks, self.random)
            self._count(trips, rows, stocks, tallies)
            at = _mapped(at << _PAIR_BITS | results, follow)
        return at, _mapped(at, lambda node: self._nodes.items[node].leg)

    def _keep(self, half: Opening | Closing) -> int:
        self._halves.append(half)
        return len(self._halves) - 1

    def _new_opening(self, code: int, time: Time) -> int:
        """`code` is twice a node's number, plus one for a party that needs food."""
        return self._keep(self.stepper.opening(self._nodes.items[code // 2], time, bool(code % 2)))

    def _unpaired(self, pair: int) -> tuple[Any, Any]:
        half, result = divmod(pair, 1 << _PAIR_BITS)
        return self._halves[half], self._tree.results.items[result]

    def _new_closing(self, pair: int) -> int:
        return self._keep(self.stepper.closing(*self._unpaired(pair)))

    def _node_after(self, pair: int) -> int:
        return self._nodes(self.stepper.after(*self._unpaired(pair)))

    def _count(self, trips: Trips, rows: Ints, stocks: Columns, tallies: Ints) -> None:
        if not tallies.any():
            return
        distinct, tally_of, often = np.unique(tallies, return_inverse=True, return_counts=True)
        numbers, known = distinct.tolist(), self.stepper.tallies.items
        self.tallies.update(dict(zip(numbers, often.tolist(), strict=True)))
        counts = np.array([known[number].counts for number in numbers]).T
        for name, by_tally in zip(COUNTED, counts, strict=True):
            if by_tally.any():
                trips.counts[name][rows] += by_tally[tally_of]
        groups = np.array([self._threats.group_of(known[number]) for number in numbers])
        if groups.any():
            self._threats.add(trips.threat, rows, groups[tally_of])
        for number in numbers:
            if number not in self._amounts:
                self._amounts[number] = in_columns(self._columns, known[number].changes)
        amounts = [self._amounts[number] for number in numbers]
        for column in sorted({column for each in amounts for column in each}):
            change = self._columns[column]
            amount = np.array([each.get(column, 0) for each in amounts])[tally_of]
            short = change.apply(stocks, amount, self.stepper.levels)
            trips.lacks[self.plan.rules.lack_of(change.supply)][rows] |= short > 0
            for name, lowest in self.lowest.items():
                lowest[rows] = np.minimum(lowest[rows], stocks[name])
        for name, values in stocks.items():
            trips.supplies[name][rows] = values
