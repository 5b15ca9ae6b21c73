"""Samples trips under any rules, however many states they have, by running the engine itself."""

import itertools
from array import array
from collections.abc import Callable, Collection, Mapping
from functools import cache, partial
from typing import Any

import numpy as np

from hexnb.analysis.checkpoints import checkpoint
from hexnb.analysis.dice_tree import DiceTree, look_up
from hexnb.analysis.limited_sampling import threat_sampler
from hexnb.analysis.numbering import Floats, Ints, ItemNumbers
from hexnb.analysis.plan import Plan
from hexnb.analysis.stalling import STALL_DAYS, StallWatch
from hexnb.analysis.stepper import Closing, Node, Opening, Stepper
from hexnb.analysis.supply_changes import SupplyChange, in_columns
from hexnb.analysis.tallies import COUNTED
from hexnb.analysis.times import Time
from hexnb.analysis.trip_frame import Trips, lacks_of
from hexnb.collector import collector_paused
from hexnb.dice import Dice

_BATCH = 25_000
"""Few enough trips for their arrays to stay in the processor's cache."""
_PAIR_BITS = 31
"""The number of a half and that of its result are held in one integer."""
_PLENTY = 10**15
_LOWEST = ""
"""Among the supplies, the least that each trip has had of the one being measured."""


class Memo(dict[int, int]):
    """A function of a number, which is called once for each and then looked up."""

    def __init__(self, function: Callable[[int], int]) -> None:
        self._function = function

    def __missing__(self, number: int) -> int:
        found = self[number] = self._function(number)
        return found

    def of(self, numbers: Ints) -> Ints:
        return np.fromiter(map(self.__getitem__, numbers.tolist()), np.int64, len(numbers))


class EngineSampler:
    """Trips that stand at one node share its opening, and alike halves share their tree of dice."""

    def __init__(self, stepper: Stepper, seed: int | None) -> None:
        self.stepper, self.plan = stepper, stepper.plan
        self.threats = threat_sampler(self.plan, seed)
        self._often = np.zeros(0, np.int64)
        self._measured: str | None = None
        self._tree = DiceTree(stepper, np.random.Generator(np.random.SFC64(seed)))
        self._nodes, self._legs_left = ItemNumbers[tuple[Plan, Node]](), array("q")
        self._halves: list[tuple[Plan, Any]] = []
        """Each node and half has its plan with it, since an atlas samples many at once."""
        self._roots = array("q")
        self._openings: dict[Time, Memo] = {}
        self._closings, self._ends = Memo(self._new_closing), Memo(self._node_after)
        self._columns: list[SupplyChange] = []
        self._by_tally = np.zeros((1 + len(COUNTED), 0), np.int64)
        """Each tally's group of threats, its counts, and its amount in each of `_columns`."""

    @property
    def work(self) -> int:
        """A measure of the time taken so far that is the same on every machine."""
        return len(self._tree.paths) // 8 + int(self.stepper.runs) + len(self._halves) // 4

    @property
    def tallies(self) -> dict[int, int]:
        """How often each `Tally` has come up."""
        return {number: often for number, often in enumerate(self._often.tolist()) if often}

    @collector_paused()
    def sample(
        self, n: int, supplies: Mapping[str, int], until_short: Collection[str] = ()
    ) -> Trips:
        """A trip is cut off once it has any of the lacks in `until_short`."""
        trips = self._new(n, supplies)
        for start in range(0, n if self.plan.route else 0, _BATCH):
            rows = np.arange(start, min(start + _BATCH, n))
            self._run(trips, rows, supplies, until_short)
            self.threats.finish(trips.threat)
        return trips

    def needed(self, n: int, supply: str) -> Floats:
        """What each trip needs of a supply whose amount changes nothing until it runs out."""
        self._measured, plenty = supply, dict.fromkeys([supply, _LOWEST], _PLENTY)
        trips, self._measured = self.sample(n, self.plan.state.supplies | plenty), None
        lacked = trips.lacks[self.plan.rules.lack_of(supply)]
        return np.where(lacked, np.inf, _PLENTY - trips.supplies[_LOWEST])

    def _new(self, n: int, supplies: Mapping[str, int]) -> Trips:
        rules = self.plan.rules
        names = [*rules.supplies, *[_LOWEST] * bool(self._measured)]
        return Trips(
            np.ones(n, np.int64),
            {lack: np.zeros(n, bool) for lack in lacks_of(rules)},
            {name: np.zeros(n, np.int64) for name in COUNTED},
            {name: np.full(n, supplies.get(name, 0), np.int64) for name in names},
            np.zeros(n),
        )

    def _run(
        self, trips: Trips, rows: Ints, supplies: Mapping[str, int], until_short: Collection[str]
    ) -> None:
        """`batch` has the counts, lacks and supplies of the trips that are still under way."""
        nodes = np.full(len(rows), self._node(self.plan, self.stepper.first(dict(supplies))))
        batch, stalls = self._new(len(rows), supplies), cache(partial(StallWatch, trips=len(rows)))
        for day in itertools.count(1):
            for time in self.stepper.times.of_trip_day(day):
                checkpoint()
                rows, nodes = self._under_way(trips, rows, batch, nodes, day, time)
                nodes = self._step(nodes, time, batch, partial(self._count, trips, rows, batch))
                going = look_up(self._legs_left, nodes) > 0
                for lack in until_short:
                    going &= ~batch.lacks[lack]
                if going.all():
                    continue
                (ended,), (kept,) = (~going).nonzero(), going.nonzero()
                done, rows, nodes = rows.take(ended), rows.take(kept), nodes.take(kept)
                trips.days[done] = day
                for held, results in zip(batch[1:-1], trips[1:-1], strict=True):
                    for name, values in held.items():
                        results[name][done], held[name] = values.take(ended), values.take(kept)
                if not len(rows):
                    return
            if day % STALL_DAYS == 0 and not self._goes_on(day, rows, nodes, stalls):
                return

    def _under_way(
        self, trips: Trips, rows: Ints, batch: Trips, nodes: Ints, day: int, time: Time
    ) -> tuple[Ints, Ints]:
        """The rows and nodes of the trips that take the next step. An atlas adds some here."""
        return rows, nodes

    def _goes_on(
        self, day: int, rows: Ints, nodes: Ints, stalls: Callable[[Plan], StallWatch]
    ) -> bool:
        """Raises if these trips, which share a plan, may never arrive."""
        plan, usual = self._nodes.items[np.bincount(nodes).argmax()]
        conditions = self.stepper.party_states.conditions(usual.party_state)
        stalls(plan).check(day, len(plan.route) - look_up(self._legs_left, nodes), conditions)
        return True

    def _openings_at(self, nodes: Ints, time: Time, batch: Trips) -> tuple[Ints, Ints]:
        """Each trip's place among the distinct openings, and the numbers of those."""
        policy, codes = self.plan.policy, nodes * 2
        if self.plan.may_seek_food(time.watch):
            codes += batch.supplies[policy.food] < policy.hunt_below
        if time not in self._openings:
            self._openings[time] = Memo(partial(self._new_opening, time))
        place, distinct = factorized(codes)
        return place, self._openings[time].of(distinct)

    def _step(self, nodes: Ints, time: Time, batch: Trips, count: Callable[[Ints], None]) -> Ints:
        """Take one step for these trips. Returns their new nodes.

        `at` has each distinct node, then half, then node again, and `place` each trip's among them.
        """
        tree, (place, at) = self._tree, self._openings_at(nodes, time, batch)
        for run, follow in (self.stepper.open, self._closings), (self.stepper.close, self._ends):
            roots = look_up(self._roots, at)
            if tree.are_leaves(roots):
                # No dice are rolled, so the trips at a half stay together.
                if (tallies := look_up(tree.tally, roots)).any():
                    count(tallies.take(place))
                at = follow.of(at << _PAIR_BITS | look_up(tree.result, roots))
                continue
            play = partial(self._play, run, at, place)
            leaves = tree.walk(roots.take(place), play, batch.supplies)
            count(look_up(tree.tally, leaves))
            many = len(tree.results.items)
            place, pairs = factorized(place * many + look_up(tree.result, leaves))
            at = follow.of(at.take(pairs // many) << _PAIR_BITS | pairs % many)
        return at.take(place)

    def _play(
        self, run: Callable[..., Any], halves: Ints, place: Ints, trip: int, dice: Dice
    ) -> tuple[Any, int]:
        result, tally = run(self._halves[halves[place[trip]]][1], dice)
        return result, self.stepper.tallies(tally)

    def _node(self, plan: Plan, node: Node) -> int:
        if (number := self._nodes((plan, node))) == len(self._legs_left):
            self._legs_left.append(len(plan.route) - node.leg)
        return number

    def _keep(self, half: Opening | Closing) -> int:
        self._halves.append((self.stepper.plan, half))
        self._roots.append(self._tree.root(half))
        return len(self._halves) - 1

    def _new_opening(self, time: Time, code: int) -> int:
        """`code` is twice a node's number, plus one for a party that needs food."""
        self.stepper.plan, node = self._nodes.items[code // 2]
        return self._keep(self.stepper.opening(node, time, bool(code % 2)))

    def _unpaired(self, pair: int) -> tuple[Any, Any]:
        """A half and its result. The stepper is put on that half's plan."""
        number, result = divmod(pair, 1 << _PAIR_BITS)
        self.stepper.plan, half = self._halves[number]
        return half, self._tree.results.items[result]

    def _new_closing(self, pair: int) -> int:
        return self._keep(self.stepper.closing(*self._unpaired(pair)))

    def _node_after(self, pair: int) -> int:
        node = self.stepper.after(*self._unpaired(pair))
        return self._node(self.stepper.plan, node)

    def _add_new_tallies(self) -> None:
        known, rows = len(self._often), len(self._by_tally)
        if not (new := self.stepper.tallies.items[known:]):
            return
        amounts = [in_columns(self._columns, tally.changes) for tally in new]
        table = np.zeros((1 + len(COUNTED) + len(self._columns), known + len(new)), np.int64)
        table[:rows, :known] = self._by_tally
        for number, (tally, by_column) in enumerate(zip(new, amounts, strict=True), known):
            changes = (by_column.get(n, 0) for n in range(len(self._columns)))
            table[:, number] = self.threats.group_of(tally), *tally.counts, *changes
        self._by_tally, self._often = table, np.append(self._often, [0] * len(new))

    def _count(self, trips: Trips, rows: Ints, batch: Trips, tallies: Ints) -> None:
        """Add each trip's tally to its figures, and change its supplies."""
        self._add_new_tallies()
        often = np.bincount(tallies, minlength=len(self._often))
        self._often += often
        for row in np.flatnonzero(self._by_tally[:, often > 0].any(axis=1)).tolist():
            amounts = self._by_tally[row].take(tallies)
            if row == 0:
                self.threats.add(trips.threat, rows, amounts)
            elif row <= len(COUNTED):
                batch.counts[COUNTED[row - 1]] += amounts
            else:
                change = self._columns[row - 1 - len(COUNTED)]
                short = change.apply(batch.supplies, amounts, self.stepper.levels)
                batch.lacks[self.plan.rules.lack_of(change.supply)] |= short > 0
                if change.supply == self._measured:
                    lowest = batch.supplies[_LOWEST]
                    np.minimum(lowest, batch.supplies[change.supply], out=lowest)


def factorized(numbers: Ints) -> tuple[Ints, Ints]:
    """Each number's place among the distinct ones, and those in order."""
    if numbers.max() > 4 * len(numbers):
        distinct, place = np.unique(numbers, return_inverse=True)
        return place, distinct
    # Counting is several times quicker than sorting.
    places = np.bincount(numbers)
    (distinct,) = places.nonzero()
    places[distinct] = np.arange(len(distinct))
    return places.take(numbers), distinct
