"""The Markov chains of many trips, as two graphs: out to the destinations, and home from them.

A node of the way out is a trip's node and as much of the route as has made a difference so far.
Where the ways fork, each branch gets the whole chance, since each stands for other trips.
"""

from abc import ABC, abstractmethod
from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from hexnb.analysis.atlas.outcomes import Outcomes, StepOutcome
from hexnb.analysis.atlas.ways import Trip, WayNode, plan_of
from hexnb.analysis.chain import MAX_VEERS, TooLargeError
from hexnb.analysis.checkpoints import checkpoint
from hexnb.analysis.numbering import Ints
from hexnb.analysis.plan import Plan
from hexnb.analysis.route_building import extended
from hexnb.analysis.stepper import Node
from hexnb.analysis.times import Time
from hexnb.errors import RuleError
from hexnb.rules.route_ahead import RouteAhead

HOME = 0
"""The node of the way home at which a trip is over."""
_MOST_NODES = 150_000
_MOST_RUNS = 3_000
"""Of the engine, for a party with many states. Past that, sampling is several times quicker."""


class Graph(NamedTuple):
    size: int
    rows: dict[Time, Ints]
    """Four arrays for each time: the start, end, `needs_food` and `block` of each outcome."""

    @property
    def every_row(self) -> Ints:
        return np.hstack([np.zeros((4, 0), np.intp), *self.rows.values()])


class TripGraph(NamedTuple):
    """The way out begins at node 0. It has a node that leads nowhere for each way to arrive."""

    trips: int
    out: Graph
    home: Graph
    joins: Ints
    """Three arrays: a trip, a node at which it arrives, and that node's number on the way home."""


class _Explorer(ABC):
    """Numbers nodes as they are met, and visits each at each step at which a trip can be there."""

    def __init__(self, outcomes: Outcomes) -> None:
        self.outcomes, self.costs = outcomes, outcomes.longest.costs
        self.keys: list[tuple[WayNode | None, Node, bool]] = []
        self._veers: list[int] = []
        self._numbers: dict[Hashable, int] = {}
        self._rows: dict[Time, list[int]] = defaultdict(list)

    def number(self, way: WayNode | None, node: Node, ends: bool = False, veers: int = 0) -> int:
        """`ends` says that the route is known to go no further than `way`."""
        number = self._numbers.setdefault(key := (way, node, ends), len(self.keys))
        if number == len(self.keys):
            self.keys.append(key)
            self._veers.append(veers)
        return number

    def veers_after(self, start: int, outcome: StepOutcome) -> int:
        return 0 if outcome.on_route else self._veers[start] + outcome.veered

    @abstractmethod
    def expand(self, number: int, time: Time) -> list[tuple[int, StepOutcome]]:
        """Each outcome of a node at this time, with the number of the node that it leads to."""

    def explore(self, starts: Iterable[tuple[int, int]]) -> set[tuple[int, int]]:
        """From these nodes, each at a step of the day. Returns all such pairs that are reached."""
        steps, waiting = self.outcomes.stepper.times.by_step(), deque(starts)
        reached, onward = set(waiting), dict[tuple[int, Time], list[int]]()
        while waiting:
            number, nth = waiting.popleft()
            later = (nth + 1) % len(steps)
            for time in steps[nth]:
                if (ends := onward.get((number, time))) is None:
                    ends = onward[number, time] = self._visit(number, time)
                for end in ends:
                    if (end, later) not in reached:
                        reached.add((end, later))
                        waiting.append((end, later))
        return reached

    def _visit(self, number: int, time: Time) -> list[int]:
        if number % 16 == 0:
            checkpoint()
            if len(self.keys) > _MOST_NODES or self.outcomes.watches.is_too_much(_MOST_RUNS):
                raise TooLargeError
        rows, ends = self._rows[time], []
        # A trip that goes missing here is left to its own forecast, which says what is wrong.
        with suppress(RuleError):
            for end, outcome in self.expand(number, time) * (self._veers[number] <= MAX_VEERS):
                rows += number, end, outcome.needs_food, outcome.block
                ends.append(end)
        return ends

    @property
    def graph(self) -> Graph:
        rows = {time: np.array(flat, np.intp).reshape(-1, 4).T for time, flat in self._rows.items()}
        return Graph(len(self.keys), rows)


class _WayOut(_Explorer):
    def __init__(self, outcomes: Outcomes, trips: Sequence[Trip]) -> None:
        super().__init__(outcomes)
        self._plan = cache(lambda trip: plan_of(self.costs, trip))
        self._ending_at = {trip.out: trip for trip in trips}
        self._through: dict[WayNode, Trip] = {}
        """For each way, the longest trip that begins with it."""
        self._forks: dict[WayNode | None, list[WayNode]] = defaultdict(list)
        for trip in sorted(trips, key=lambda trip: -trip.out.depth):
            for way in trip.out.to_root():
                if way in self._through:
                    break
                self._through[way] = trip
                self._forks[way.parent].append(way)
        self.number(self._forks[None][0], outcomes.first)

    def expand(self, number: int, time: Time) -> list[tuple[int, StepOutcome]]:
        way, node, ends = self.keys[number]
        if way is None or (ends and node.leg == way.depth):
            return []
        found: list[tuple[int, StepOutcome]] = []
        by_plan: dict[Plan, tuple[list[StepOutcome], int]] = {}

        def add(way: WayNode, ends: bool, outcomes: Iterable[StepOutcome]) -> None:
            for each in outcomes:
                after, veers = each.after, self.veers_after(number, each)
                if after.leg < way.depth or (way in self._forks and not ends):
                    found.append((self.number(way, after, ends, veers), each))
                if node.leg < after.leg == way.depth and way in self._ending_at:
                    found.append((self.number(way, after, True), each))

        def shared_by(way: WayNode, ends: bool) -> list[StepOutcome]:
            """The outcomes that all trips by this way have. The rest are added where they fork."""
            plan = self._plan(self._ending_at[way] if ends else self._through[way])
            if plan not in by_plan:
                by_plan[plan] = self.outcomes.of(plan, node, time)
            outcomes, hexes_read = by_plan[plan]
            if ends or hexes_read <= way.depth:
                return outcomes
            forks = [(fork, False) for fork in self._forks.get(way, ())]
            forks += [(way, True)] * (way in self._ending_at and node.leg < way.depth)
            each = [shared_by(*fork) for fork in forks]
            shared = {outcome for outcome in each[0] if outcome.after.leg <= way.depth}
            shared = shared.intersection(*each[1:])
            for fork, outcomes in zip(forks, each, strict=True):
                add(*fork, (outcome for outcome in outcomes if outcome not in shared))
            return [outcome for outcome in each[0] if outcome in shared]

        add(way, ends, shared_by(way, ends))
        return found


class _WayHome(_Explorer):
    """Each hex has a plan of its own that begins with the stay, whose legs a node counts."""

    def __init__(self, outcomes: Outcomes) -> None:
        super().__init__(outcomes)
        self._stay, self._from = self.costs.policy.options.stay, cache(self._route_from)
        self.number(None, outcomes.first)

    def _route_from(self, way: WayNode) -> tuple[Plan, list[WayNode]]:
        ahead = list(way.to_root())
        back = [each.cell for each in ahead[1:]]
        route = extended(RouteAhead((), behind=way.cell), way.cell, self._stay, back)
        return Plan(self.costs, route), ahead

    def expand(self, number: int, time: Time) -> list[tuple[int, StepOutcome]]:
        way, node, _ = self.keys[number]
        if way is None:
            return []
        (plan, ahead), found = self._from(way), []
        for each in self.outcomes.of(plan, node, time)[0]:
            after, veers = each.after, self.veers_after(number, each)
            if after.leg == len(plan.route):
                found.append((HOME, each))
            elif after.leg > self._stay:
                onward = ahead[after.leg - self._stay]
                found.append(
                    (self.number(onward, after._replace(leg=self._stay), False, veers), each)
                )
            else:
                found.append((self.number(way, after, False, veers), each))
        return found


def trip_graph(outcomes: Outcomes, trips: Sequence[Trip]) -> TripGraph:
    """Raises `TooLargeError` where these trips have too many states between them."""
    out, home = _WayOut(outcomes, trips), _WayHome(outcomes)
    ending_at, stay = defaultdict[WayNode, list[int]](list), outcomes.longest.options.stay
    for nth, trip in enumerate(trips):
        ending_at[trip.out].append(nth)
    joins, starts = set(), []
    for number, step in sorted(out.explore([(0, outcomes.longest.state.watch)])):
        way, node, ends = out.keys[number]
        for nth in ending_at[way] if way and ends and node.leg == way.depth else ():
            back = trips[nth].home
            start = home.number(back, node._replace(leg=0)) if stay or back.depth else HOME
            joins.add((nth, number, start))
            starts.append((start, step))
    home.explore(starts)
    joined = np.array(sorted(joins), np.intp).reshape(-1, 3).T
    return TripGraph(len(trips), out.graph, home.graph, joined)


def part_of(whole: TripGraph, trips: Ints) -> TripGraph:
    """Only what some of its trips, given in order, can reach."""
    trip, arrival, start = whole.joins[:, np.isin(whole.joins[0], trips)]
    out, numbers_out = _around(whole.out, arrival, backwards=True)
    home, numbers_home = _around(whole.home, start, backwards=False)
    joins = np.array([trips.searchsorted(trip), numbers_out[arrival], numbers_home[start]])
    return TripGraph(len(trips), out, home, joins)


def trips_with(whole: TripGraph, blocks: NDArray[np.bool_]) -> Ints:
    """Those that can have an outcome with any of the blocks that are marked."""
    trip, arrival, start = whole.joins
    out, home = (rows[:, blocks[rows[3]]] for rows in (whole.out.every_row, whole.home.every_row))
    after, before = _reached(whole.out, out[1], False), _reached(whole.home, home[0], True)
    return np.unique(trip[after[arrival] | before[start]])


def _reached(graph: Graph, nodes: Ints, backwards: bool) -> NDArray[np.bool_]:
    """For each node, whether these lead to it, or it to them."""
    start, end = graph.every_row[:2]
    links = (end, start) if backwards else (start, end)
    matrix = csr_array((np.ones(len(start)), links), (graph.size, graph.size))
    return np.asarray(np.isfinite(dijkstra(matrix, indices=nodes, min_only=True)))


def _around(graph: Graph, nodes: Ints, backwards: bool) -> tuple[Graph, Ints]:
    """Node 0 and all that these lead to, or that lead to them, with each one's new number."""
    kept = _reached(graph, nodes, backwards)
    kept[0] = True
    numbers, rows = kept.cumsum() - 1, {}
    for time, table in graph.rows.items():
        inside = table[:, kept[table[0]] & kept[table[1]]]
        rows[time] = np.vstack([numbers[inside[:2]], inside[2:]])
    return Graph(int(kept.sum()), rows), numbers
