"""Samples trips along many routes at once. Routes that begin alike share that part of each trip."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence

import numpy as np

from hexnb.analysis.atlas.outcomes import AnyRouteStepper
from hexnb.analysis.atlas.ways import Trip, WayNode, plan_of
from hexnb.analysis.engine_sampling import EngineSampler, Memo, factorized
from hexnb.analysis.numbering import Ints, ranges
from hexnb.analysis.plan import REJOIN, Plan
from hexnb.analysis.stalling import STALL_DAYS, StallWatch
from hexnb.analysis.step_costs import StepCosts
from hexnb.analysis.times import Time
from hexnb.analysis.trip_frame import Trips
from hexnb.collector import collector_paused
from hexnb.errors import RuleError

_SEED = 0


class ForkingSampler(EngineSampler):
    """Only the longest route's trips set out. Every other route forks from a longer one.

    Its trips begin as copies of that route's, each made just before the fork can make a difference.
    """

    def __init__(self, costs: StepCosts, routes: Sequence[Trip]) -> None:
        self._all = [(route.out, plan_of(costs, route)) for route in routes]
        longest = max((plan for _, plan in self._all), key=lambda plan: len(plan.route))
        super().__init__(AnyRouteStepper(longest), _SEED)
        self.stalled: dict[int, str] = {}
        """For the routes on which the last sample had trips that may never arrive, why."""
        self.keep_to(np.arange(len(routes)))

    def keep_to(self, some: Ints) -> None:
        """From now on, sample only these of its routes."""
        ways, self._plans = zip(*(self._all[nth] for nth in some), strict=True)
        self._first, *others = sorted(range(len(ways)), key=lambda nth: -ways[nth].depth)
        self.plan = self._plans[self._first]
        through: dict[WayNode, int] = dict.fromkeys(ways[self._first].to_root(), self._first)
        forks = defaultdict[int, list[tuple[int, int]]](list)
        for nth in others:
            for way in ways[nth].to_root():
                if through.setdefault(way, nth) != nth:
                    forks[through[way]].append((way.depth, nth))
                    break
        listed = [(n, *fork) for n in sorted(forks) for fork in sorted(forks[n])]
        source, leg, self._forks = np.array(listed, np.intp).reshape(-1, 3).T
        """The routes that fork from each route in turn, the soonest first."""
        self._first_fork = source.searchsorted(np.arange(len(ways) + 1))
        self._fork_legs = {plan: leg[source == n] for n, plan in enumerate(self._plans)}
        self._forks_due, self._moved = Memo(self._due), Memo(self._on_route)
        self._next_fork = np.zeros(0, np.intp)
        """For each trip, its place in `_forks`."""

    @collector_paused()
    def sample(
        self, n: int, supplies: Mapping[str, int], until_short: Collection[str] = ()
    ) -> Trips:
        """`n` rows for each route in turn. A trip that doesn't end has 0 days and every lack."""
        trips = self._new(n * len(self._plans), supplies)
        trips.days[:] = 0
        for lacked in trips.lacks.values():
            lacked[:] = True
        self._next_fork, self.stalled = self._first_fork[:-1].repeat(n), {}
        self._run(trips, np.arange(n) + self._first * n, supplies, until_short)
        self.threats.finish(trips.threat)
        return trips

    def _goes_on(
        self, day: int, rows: Ints, nodes: Ints, stalls: Callable[[Plan], StallWatch]
    ) -> bool:
        """Until each route has arrived or stalled."""
        routes = rows // (len(self._next_fork) // len(self._plans))
        under_way = set(routes.tolist())
        for route in under_way - self.stalled.keys():
            try:
                super()._goes_on(day, rows[routes == route], nodes[routes == route], stalls)
            except RuleError as error:
                self.stalled[route] = str(error)
        return bool(under_way - self.stalled.keys())

    def _due(self, half: int) -> int:
        """How many of a route's forks lie no further on than this opening can get, or look."""
        plan, opening = self._halves[half]
        position, leg = opening.node[:2]
        steps = opening.step.params.get("steps", ()) if opening.step else ()
        astray = not plan.on_route(position, leg)
        reach = leg + len(steps) + 1 + REJOIN * astray
        return int(self._fork_legs[plan].searchsorted(reach, "right"))

    def _on_route(self, code: int) -> int:
        """The same node on another route. `code` holds the numbers of both."""
        node, route = divmod(code, len(self._plans))
        return self._node(self._plans[route], self._nodes.items[node][1])

    def _under_way(
        self, trips: Trips, rows: Ints, batch: Trips, nodes: Ints, day: int, time: Time
    ) -> tuple[Ints, Ints]:
        n = len(trips.days) // len(self._plans)
        # A copy may itself be due to fork.
        while True:
            if day < STALL_DAYS:
                place, openings = self._openings_at(nodes, time, batch)
                due = self._first_fork[rows // n] + self._forks_due.of(openings)[place]
            else:
                # Each route needs all its own trips, to tell whether they have stalled.
                due = self._first_fork[rows // n + 1]
            first = self._next_fork[rows]
            sources, forks = ranges(first, np.maximum(due - first, 0))
            if not len(sources):
                return rows, nodes
            self._next_fork[rows] = np.maximum(due, first)
            routes = self._forks[forks]
            copies = routes * n + rows[sources] % n
            self.threats.copy(trips.threat, rows[sources], copies)
            for columns in batch.lacks, batch.counts, batch.supplies:
                for name, values in columns.items():
                    columns[name] = np.append(values, values[sources])
            place, codes = factorized(nodes[sources] * len(self._plans) + routes)
            rows, nodes = np.append(rows, copies), np.append(nodes, self._moved.of(codes)[place])
