"""Cheapest ways over the surveyed map, looking no further than they have to."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from hexnb.analysis.conduct import Conduct, Toll
from hexnb.analysis.survey import Floats, Ints, survey_of
from hexnb.grid import Cell
from hexnb.rules import core

Price = Callable[[Toll], float]

_AXIAL_STEPS = np.array([(q, r) for q in (-1, 0, 1) for r in (-1, 0, 1) if q != r])
_FIRST_MARGIN = 12


def fastest(toll: Toll) -> float:
    """Of equally fast ways, the safest."""
    return toll.likely_watches + toll.encounters * 1e-6


def safest(toll: Toll) -> float:
    return toll.encounters + toll.likely_watches * 1e-6


class _Reached(NamedTuple):
    rows: Ints
    """The survey's row for each node of the window searched."""
    costs: Floats
    came_from: Ints
    nodes: list[int]
    whole: bool


class Search:
    """The rules price one step into each kind of hex, on a road and off, for all of that kind."""

    def __init__(self, conduct: Conduct, price: Price) -> None:
        self.world, self.survey = conduct.world, survey_of(conduct.world)

        def cost(start: Cell, end: Cell) -> float:
            barred = core.obstacle(self.world, conduct.company, start, end)
            return math.inf if barred else price(conduct.toll(start, end))

        self._off_road = np.array([cost(*step) for step in self.survey.samples])
        self._on_road = np.array([cost(*step) for step in self.survey.road_samples])
        self._cheapest = float(np.concatenate([self._off_road, self._on_road]).min())

    def way(self, start: Cell, goal: Cell) -> tuple[list[Cell], float] | None:
        """The hexes to enter and what they cost, or None if no way leads there."""
        margin: float = _FIRST_MARGIN
        while True:
            found = self._around([start, goal], margin)
            source, node = found.nodes
            cost = float(found.costs[node])
            # A way that leaves the window has to cross its margin twice.
            if found.whole or cost <= 2 * margin * self._cheapest:
                break
            margin = margin * 8 if cost == math.inf else cost / self._cheapest / 2 + 1
        if cost == math.inf:
            return None
        nodes = []
        while node != source:
            nodes.append(node)
            node = int(found.came_from[node])
        return self.survey.cells[found.rows[nodes[::-1]]].tolist(), cost

    def costs(self, start: Cell, limit: float = math.inf) -> tuple[Ints, Floats]:
        """The survey's rows within a cost of `start`, and the cost of each."""
        reach = limit / self._cheapest if self._cheapest < math.inf else 0
        found = self._around([start], reach + 1)
        near = np.isfinite(found.costs) & (found.costs <= limit)
        return found.rows[near], found.costs[near]

    def _around(self, cells: list[Cell], margin: float) -> _Reached:
        """Search from the first of `cells`, in a window that holds them all."""
        survey = self.survey
        spots = np.array([survey.spot(self.world, cell) for cell in cells])
        reach = math.ceil(min(margin, max(survey.rows.shape))) + 1
        low = np.maximum(spots.min(axis=0) - reach, 0)
        high = np.minimum(spots.max(axis=0) + reach + 1, survey.rows.shape)
        rows = survey.rows[low[0] : high[0], low[1] : high[1]].copy()
        rows[[0, -1]] = rows[:, [0, -1]] = -1
        stride = np.array([rows.shape[1], 1])
        offsets = _AXIAL_STEPS @ stride

        entering = np.where(rows < 0, np.inf, self._off_road[survey.kinds[rows]]).ravel()
        ends = np.arange(rows.size, dtype=np.int32)[:, None] + offsets.astype(np.int32)
        np.clip(ends, 0, rows.size - 1, out=ends)
        weights = entering[ends]
        inside = ((survey.roads > low) & (survey.roads < high - 1)).all(axis=(1, 2))
        a, b = ((survey.roads[inside] - low) @ stride).T
        weights[a, np.searchsorted(offsets, b - a)] = self._on_road[survey.road_kinds[inside]]

        starts = np.arange(0, ends.size + 1, len(offsets), dtype=np.int32)
        graph = csr_array((weights.ravel(), ends.ravel(), starts), shape=(rows.size, rows.size))
        nodes = ((spots - low) @ stride).tolist()
        costs, came_from = dijkstra(graph, indices=nodes[0], return_predecessors=True)
        whole = rows.shape == survey.rows.shape
        return _Reached(rows.ravel(), costs, came_from.astype(np.intp), nodes, whole)
