"""The threat of an atlas's trips, where limited entries are drawn apart from their course."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from hexnb.analysis.atlas.figures import Figures
from hexnb.analysis.atlas.graph import HOME, TripGraph, part_of, plan_of
from hexnb.analysis.atlas.ways import Trip
from hexnb.analysis.limited_sampling import Lottery, threat_sampler
from hexnb.analysis.numbering import Floats, Ints, ranges
from hexnb.analysis.solvers import TRIPS_FOR_ENTRIES, Drawn
from hexnb.analysis.times import Time

_SEED = 0
_HEXES_AT_ONCE = 40


class LimitedThreat:
    """Sample trips walk the graph that gave the exact figures, noting their encounters."""

    def __init__(self, figures: Figures, trips: Sequence[Trip]) -> None:
        self._figures, self._trips, self._plan = figures, trips, figures.outcomes.longest
        self._sampler = threat_sampler(self._plan, _SEED)
        self._random = np.random.Generator(np.random.SFC64(_SEED))
        blocks, tallies = figures.outcomes.blocks.tocoo(), figures.outcomes.stepper.tallies.items
        kinds = {each for tally in tallies for each in tally.met}
        limited = {each for each in kinds if each.rolls_on(self._plan.book.drawn_apart)}
        self._is_limited = blocks @ np.array([not limited.isdisjoint(t.met) for t in tallies]) > 0
        # A block's tallies matter here only for their encounters.
        groups = np.array(list(map(self._sampler.group_of, tallies)))[blocks.col]
        many = groups.max() + 1
        pairs, pair = np.unique(blocks.row.astype(np.intp) * many + groups, return_inverse=True)
        self._groups, self._sizes = pairs % many, np.bincount(pairs // many)
        self._firsts = self._sizes.cumsum() - self._sizes
        self._chances = np.bincount(pair, blocks.data).astype(float)

    def sampled(self) -> Iterator[tuple[int, Floats]]:
        """Each trip that can meet such a table, by its number, with a sample of its threat."""
        whole, plan, size = self._figures.graph, self._plan, TRIPS_FOR_ENTRIES
        for some in np.array_split(np.arange(whole.trips), math.ceil(whole.trips / _HEXES_AT_ONCE)):
            near, threats, walked = part_of(whole, some), np.zeros((len(some), size)), []
            for nth, trip in enumerate(some.tolist()):
                self._figures.tick()
                graph = part_of(near, np.array([nth]))
                tables = (*graph.out.rows.values(), *graph.home.rows.values())
                if not any(self._is_limited[rows[3]].any() for rows in tables):
                    continue
                if plan.policy.hunt_below or plan.book.supposed:
                    # Its stocks then decide its course, and a walk doesn't follow those.
                    yield trip, Drawn.on(plan_of(plan.costs, self._trips[trip])).threats
                else:
                    self._walk(graph, threats.ravel(), np.arange(size) + nth * size)
                    walked.append(nth)
            self._sampler.finish(threats.ravel())
            yield from zip(some[walked].tolist(), threats[walked], strict=True)

    def _walk(self, graph: TripGraph, totals: Floats, walkers: Ints) -> None:
        nodes, tables = np.full(len(walkers), graph.home.size), {}
        for time in self._figures.times_ahead:
            if time not in tables:
                tables[time] = self._table(graph, time)
            lottery, ends, groups = tables[time]
            drawn = lottery.draw(nodes, self._random)
            self._sampler.add(totals, walkers, groups[drawn])
            under_way = (nodes := ends[drawn]) != HOME
            nodes, walkers = nodes[under_way], walkers[under_way]
            if not len(nodes):
                return

    def _table(self, graph: TripGraph, time: Time) -> tuple[Lottery, Ints, Ints]:
        """One trip's outcomes by node, with the end and the group of each.

        The nodes of the way out are numbered after those of the way home.
        """
        out, home = (g.rows.get(time, np.zeros((4, 0), np.intp)) for g in (graph.out, graph.home))
        numbers = np.arange(graph.out.size) + graph.home.size
        numbers[graph.joins[1]] = graph.joins[2]
        rows = np.hstack([home, np.vstack([numbers[out[:2]], out[2:]])])
        start, end, _, block = rows[:, np.argsort(rows[0], kind="stable")]
        row, pair = ranges(self._firsts[block], self._sizes[block])
        return Lottery(start[row], self._chances[pair]), end[row], self._groups[pair]
