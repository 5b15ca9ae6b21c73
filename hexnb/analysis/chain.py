"""A trip as a Markov chain, found by running the engine with dice that fall every way."""

import heapq
import itertools
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cache, partial
from typing import TypeVar

import numpy as np

from hexnb.analysis.dice_gains import every_roll
from hexnb.analysis.numbering import Ints, ranges
from hexnb.analysis.stalling import never_arrives
from hexnb.analysis.stepper import Closing, Move, Node, Opening, Stepper, WatchEnd
from hexnb.analysis.supply_changes import SupplyChange, in_columns
from hexnb.analysis.tallies import COUNTED, Tally
from hexnb.analysis.threat_sampling import ThreatSampler
from hexnb.analysis.times import Time
from hexnb.analysis.transitions import TALLIES, Transitions
from hexnb.collector import collector_paused
from hexnb.dice.branching import branches

ARRIVED, BEYOND = 0, 1
"""Two nodes that a trip never leaves. The second stands for all that is past `MAX_VEERS`."""

MAX_VEERS = 30
"""Veers in a row, each onto new ground, that are followed. The rest is in the reported tail."""
MAX_NODES = 200_000
MAX_BRANCHES = 2_000
"""The ways that the dice of half a watch can fall."""
MAX_PARTY_STATES = 100
"""Of its delay, conditions, counters and so on."""
MAX_WORK, QUICK_WORK = 30_000, 1_200
"""Runs of the engine plus nodes visited, where the party has more than one state."""
MANY_STATES, MANY_RUNS = 30, 1_500
"""States that still pile up after many runs seldom stop short of the limit, so give up early."""

Result = TypeVar("Result")


class TooLargeError(Exception):
    """The trip has too many states to list, and has to be sampled."""


class WatchOdds:
    """Every way that each half of a watch can go, worked out once for all that are alike."""

    def __init__(self, stepper: Stepper) -> None:
        self.stepper = stepper
        self._opened: dict[Hashable, list[tuple[tuple[Move, int], float]]] = {}
        self._closed: dict[Hashable, list[tuple[tuple[WatchEnd, int], float]]] = {}
        self._endings: dict[Hashable, list[tuple[WatchEnd, int]]] = {}
        self._rolled = cache(self._tallies_of)
        self.blocks: list[dict[int, float]] = [{0: 1.0}]
        """Each has the chance of every tally that a watch with one move and ending can have."""

    def is_too_much(self, most_runs: int) -> bool:
        """Whether a party with many states has taken so much work that it should be sampled."""
        stepper = self.stepper
        piling_up = len(stepper.party_states) > MANY_STATES and stepper.runs > MANY_RUNS
        return (piling_up or stepper.runs > most_runs) and self.is_rich

    @property
    def is_rich(self) -> bool:
        """Whether nodes hold more than place, weather, havens and the use of one limited entry."""
        party_states = self.stepper.party_states
        uses = {party_states[n].used for n in range(len(party_states))}
        # Leaving a site makes a second state.
        return len(party_states) > min(len(uses), 2) * (1 + bool(self.stepper.plan.state.site))

    def moves(self, opening: Opening) -> list[tuple[tuple[Move, int], float]]:
        if (moves := self._opened.get(opening.key)) is None:
            moves = self._opened[opening.key] = self._odds(self.stepper.open, opening)
        return moves

    def endings(self, closing: Closing, so_far: int, chance: float) -> list[tuple[WatchEnd, int]]:
        """Each ending with its block, after a move that had this tally and chance."""
        if (found := self._endings.get(key := (closing.key, so_far, chance))) is None:
            if closing.key not in self._closed:
                self._closed[closing.key] = self._odds(self.stepper.close, closing)
            tallies = self.stepper.tallies
            blocks: dict[WatchEnd, dict[int, float]] = defaultdict(dict)
            for (ending, tally), share in self._closed[closing.key]:
                both = (
                    tallies(tallies.items[so_far].then(tallies.items[tally])) if so_far else tally
                )
                blocks[ending][both] = chance * share
            found = self._endings[key] = list(zip(blocks, itertools.count(len(self.blocks))))
            self.blocks += blocks.values()
        return found

    def _odds(
        self, run: Callable[..., tuple[Result, Tally]], half: Opening | Closing
    ) -> list[tuple[tuple[Result, int], float]]:
        found: dict[tuple[Result, int], float] = defaultdict(float)
        ways = branches(partial(run, half, unrolled=True))
        for nth, ((result, tally), chance) in enumerate(ways):
            for number, share in self._rolled(tally):
                found[result, number] += chance * share
            many_states = len(self.stepper.party_states) > MAX_PARTY_STATES
            if many_states or max(nth, len(found)) > MAX_BRANCHES:
                raise TooLargeError
        return list(found.items())

    def _tallies_of(self, tally: Tally) -> list[tuple[int, float]]:
        """The number and chance of each tally that this one becomes once its dice are rolled."""
        if (ways := every_roll(tally.changes)) is None:
            raise TooLargeError
        number = self.stepper.tallies
        return [(number(tally._replace(changes=changes)), chance) for changes, chance in ways]


class Chain:
    """`tables` has the transitions for each time of day.

    Where the party may look for food, a table has a second set of rows, numbered from `size`, for
    a party that needs some. `columns` says what each amount in a table does to the supplies.
    """

    def __init__(self, stepper: Stepper, supplies: dict[str, int], quickly: bool = False) -> None:
        self.stepper, self.plan, self.supplies = stepper, stepper.plan, supplies
        self._legs = [len(self.plan.route), 0]
        self._numbers: dict[Node, int] = {}
        self._ends: dict[Node, dict[WatchEnd, tuple[int, Node]]] = defaultdict(dict)
        """For the node of a closing, the number and node that each ending leads to."""
        self._watches = WatchOdds(stepper)
        self._rows: dict[Time, list[tuple[int, int, int, int]]] = defaultdict(list)
        self._work_left = QUICK_WORK if quickly else MAX_WORK

        with collector_paused():
            self._explore()
        self.size, self.legs = len(self._legs), np.array(self._legs)
        self._check_way_through()
        self.columns: list[SupplyChange] = []
        self.tables = self._tables()
        self._joined: dict[tuple[Transitions, Transitions], Transitions] = {}
        self._join_met: Callable[[Ints, Ints], Ints] | None = None
        self._days: dict[tuple[int, float], list[Transitions]] = {}

    def _explore(self) -> None:
        """Visit each node at each step of the day at which a trip can be there, by fewest veers."""
        plan, steps = self.plan, self.stepper.times.by_step()
        start = self.stepper.first(self.supplies)
        self.first = self._number(start, 0)
        waiting = [(0, self.first, plan.state.watch, start)] if self.first else []
        reached: set[tuple[int, int]] = set()
        onward: dict[tuple[int, Time], dict[int, tuple[int, Node]]] = {}
        while waiting:
            veers, number, nth, node = heapq.heappop(waiting)
            later = (nth + 1) % len(steps)
            for time in steps[nth]:
                if (number, time) not in onward:
                    onward[number, time] = self._expand(number, node, time, veers)
                for end, (end_veers, end_node) in onward[number, time].items():
                    if (end, later) not in reached:
                        reached.add((end, later))
                        heapq.heappush(waiting, (end_veers, end, later, end_node))

    def _number(self, node: Node, veers: int) -> int:
        if node.leg == len(self.plan.route):
            return ARRIVED
        if (number := self._numbers.get(node)) is None:
            if veers > MAX_VEERS:
                return BEYOND
            number = self._numbers[node] = len(self._legs)
            self._legs.append(node.leg)
            if number > MAX_NODES:
                raise TooLargeError
        return number

    def _modes(self, time: Time) -> list[bool]:
        return [False, True] if self.plan.may_seek_food(time.watch) else [False]

    def _expand(
        self, number: int, node: Node, time: Time, veers: int
    ) -> dict[int, tuple[int, Node]]:
        """Write a node's rows. Returns the nodes that they lead to, each with its veers."""
        stepper, rows, ends = self.stepper, self._rows[time], {}
        for needs_food in self._modes(time):
            opening = stepper.opening(node, time, needs_food)
            for (move, tally), chance in self._watches.moves(opening):
                closing = stepper.closing(opening, move)
                off = veers + move.veered
                off = 0 if off and self.plan.on_route(*closing.node[:2]) else off
                known = self._ends[closing.node]
                for ending, block in self._watches.endings(closing, tally, chance):
                    end, after = known.get(ending) or (BEYOND, node)
                    if end == BEYOND:
                        after = stepper.after(closing, ending)
                        end = self._number(after, off)
                        known[ending] = end, after
                    rows.append((needs_food, number, end, block))
                    if end > BEYOND:
                        ends[end] = off, after
        self._work_left -= 1
        if self._watches.is_too_much(self._work_left):
            raise TooLargeError
        return ends

    def _check_way_through(self) -> None:
        comes_from = defaultdict(set)
        for _, start, end, _ in itertools.chain(*self._rows.values()):
            comes_from[end].add(start)
        stuck, can_arrive = set(range(BEYOND + 1, self.size)), [ARRIVED]
        for node in can_arrive:
            can_arrive += comes_from[node] & stuck
            stuck -= comes_from[node]
        if self.first in stuck:
            raise never_arrives(self.plan, int(self.legs[list(stuck)].max()))

    def _tables(self) -> dict[Time, Transitions]:
        times = list(dict.fromkeys(itertools.chain(*self.stepper.times.by_step())))
        sizes = np.array([len(block) for block in self._watches.blocks])
        tally = np.array([number for block in self._watches.blocks for number in block])
        chance = np.array([chance for block in self._watches.blocks for chance in block.values()])
        ways = {time: self._ways(time, sizes) for time in times}
        counts = self._counts(np.concatenate([tally[way] for _, _, way in ways.values()]))
        tables = {}
        for time, (start, end, way) in ways.items():
            tables[time] = Transitions(start, end, chance[way], counts[tally[way]], tally[way])
            if time.watch is not None and self.plan.rules.is_night(time.watch):
                tables[time].counts[:, TALLIES.index("nights")] = end > BEYOND
        return tables

    def _ways(self, time: Time, sizes: Ints) -> tuple[Ints, Ints, Ints]:
        """The start, end and place among the blocks of each outcome. A node with none stays put."""
        mode, node, end, block = np.array(self._rows[time], np.intp).reshape(-1, 4).T
        start = mode * self.size + node
        idle = np.flatnonzero(np.bincount(start, minlength=self.size * len(self._modes(time))) == 0)
        start, end = np.append(start, idle), np.append(end, idle % self.size)
        block = np.append(block, np.zeros_like(idle))
        order = np.argsort(start, kind="stable")
        nth, place = ranges((sizes.cumsum() - sizes)[block[order]], sizes[block[order]])
        return start[order[nth]], end[order[nth]], place

    def _counts(self, in_order: Ints) -> Ints:
        """A row for each tally. The columns of supply changes come in the order of the day."""
        tallies = self.stepper.tallies.items
        numbers = dict.fromkeys(in_order.tolist())
        amounts = {number: in_columns(self.columns, tallies[number].changes) for number in numbers}
        counts = np.zeros((len(tallies), len(TALLIES) + len(self.columns)), np.intp)
        for number, by_column in amounts.items():
            changes = (by_column.get(n, 0) for n in range(len(self.columns)))
            counts[number, len(TALLIES) - len(COUNTED) :] = *tallies[number].counts, *changes
        return counts

    def mark_encounters(self, threats: ThreatSampler) -> None:
        """Give the tables their `met`. Call it before `day`."""
        groups = np.array([threats.group_of(tally) for tally in self.stepper.tallies.items])
        if groups.any():
            self.tables = {
                time: replace(t, met=groups[t.tallies]) for time, t in self.tables.items()
            }
            self._join_met = threats.joined

    def day(self, nth: int, most_rows: float = 0) -> list[Transitions]:
        """The tables for a day of the trip, joined where that makes no more than `most_rows`."""
        if (nth, most_rows) in self._days:
            return self._days[nth, most_rows]
        found: list[Transitions] = []
        for table in map(self.tables.__getitem__, self.stepper.times.of_trip_day(nth)):
            if found and most_rows and self._can_join(found[-1], table, most_rows):
                if (found[-1], table) not in self._joined:
                    self._joined[found[-1], table] = found[-1].then(table, self._join_met)
                found[-1] = self._joined[found[-1], table]
            else:
                found.append(table)
        self._days[nth, most_rows] = found
        return found

    def _can_join(self, early: Transitions, late: Transitions, most_rows: float) -> bool:
        """Not if a choice comes between them, or if their supply changes would be reordered."""
        columns = self.columns
        in_order = all(
            (a < b or (a == b and columns[a].short is None))
            for a in early.changes
            for b in late.changes
            if columns[a].touches & columns[b].touches
        )
        return in_order and late.start[-1] < self.size and early.joined_size(late) <= most_rows
