"""Cheapest ways over the map, looking no further than they have to.

Ties fall by a fixed rule, so the ways from one hex form a tree. An `inward` search
begins at the goal, so the ways to one hex form a tree.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from hexnb.analysis.decisions import actions_for
from hexnb.analysis.map_arrays import MapArrays, map_arrays
from hexnb.analysis.numbering import Floats, Ints
from hexnb.analysis.step_costs import StepCost, StepCosts
from hexnb.errors import RuleError
from hexnb.grid import Cell
from hexnb.rules import Position
from hexnb.world import World

Price = Callable[[StepCost], float]

_AXIAL_STEPS = np.array([(q, r) for q in (-1, 0, 1) for r in (-1, 0, 1) if q != r])
_FIRST_MARGIN = 12


def fastest(cost: StepCost) -> float:
    """Of equally fast ways, the safest."""
    return cost.likely_watches + cost.encounters * 1e-6


def safest(cost: StepCost) -> float:
    return cost.encounters + cost.likely_watches * 1e-6


class _Reached(NamedTuple):
    rows: Ints
    """The map arrays' row for each node of the window searched."""
    costs: Floats
    came_from: Ints
    nodes: list[int]
    whole: bool


class WaySearch:
    """`cost` prices one step of each kind, for all of that kind."""

    def __init__(
        self, world: World, arrays: MapArrays, cost: Callable[[Cell, Cell], float]
    ) -> None:
        self.world, self.arrays = world, arrays
        self._open_costs = np.array([cost(*step) for step in arrays.samples])
        self._edge_costs = np.array([cost(*step) for step in arrays.edge_samples])
        self._cheapest = float(np.concatenate([self._open_costs, self._edge_costs]).min())

    @classmethod
    def priced(cls, costs: StepCosts, price: Price) -> "WaySearch":
        known = costs.known_steps()

        def cost(start: Cell, end: Cell) -> float:
            if (start, end) not in known:
                known[start, end] = None if costs.obstacle(start, end) else costs(start, end)
            return price(found) if (found := known[start, end]) else math.inf

        return cls(costs.world, map_arrays(costs.world, costs.ground), cost)

    def way(self, start: Cell, goal: Cell, inward: bool = False) -> tuple[list[Cell], float] | None:
        """The hexes to enter and what they cost, or None if no way leads there."""
        margin: float = _FIRST_MARGIN
        while True:
            found = self._around([goal, start] if inward else [start, goal], margin, inward)
            source, node = found.nodes
            cost = float(found.costs[node])
            # A way that leaves the window has to cross its margin twice.
            if found.whole or cost <= 2 * margin * self._cheapest:
                break
            margin = margin * 8 if cost == math.inf else cost / self._cheapest / 2 + 1
        if cost == math.inf:
            return None
        nodes = [node]
        while nodes[-1] != source:
            nodes.append(int(found.came_from[nodes[-1]]))
        return self.arrays.cells[found.rows[nodes[1:] if inward else nodes[-2::-1]]].tolist(), cost

    def tree(self, root: Cell, inward: bool = False) -> tuple[Ints, Floats]:
        """For each of the map arrays' rows, the next towards `root`, and the whole way's cost."""
        found = self._around([root], math.inf, inward)
        on_map = found.rows >= 0
        order = np.argsort(found.rows[on_map])
        return found.rows[found.came_from[on_map]][order], found.costs[on_map][order]

    def costs(self, start: Cell, limit: float = math.inf) -> tuple[Ints, Floats]:
        """The map arrays' rows within a cost of `start`, and the cost of each."""
        reach = limit / self._cheapest if self._cheapest < math.inf else 0
        found = self._around([start], reach + 1)
        near = np.isfinite(found.costs) & (found.costs <= limit)
        return found.rows[near], found.costs[near]

    def _around(self, cells: list[Cell], margin: float, inward: bool = False) -> _Reached:
        """Search from the first of `cells`, in a window that holds them all."""
        arrays = self.arrays
        spots = np.array([arrays.spot(self.world, cell) for cell in cells])
        reach = math.ceil(min(margin, max(arrays.rows.shape))) + 1
        low = np.maximum(spots.min(axis=0) - reach, 0)
        high = np.minimum(spots.max(axis=0) + reach + 1, arrays.rows.shape)
        rows = arrays.rows[low[0] : high[0], low[1] : high[1]].copy()
        rows[[0, -1]] = rows[:, [0, -1]] = -1
        stride = np.array([rows.shape[1], 1])
        offsets = _AXIAL_STEPS @ stride

        entering = np.where(rows < 0, np.inf, self._open_costs[arrays.kinds[rows]]).ravel()
        ends = np.arange(rows.size, dtype=np.int32)[:, None] + offsets.astype(np.int32)
        np.clip(ends, 0, rows.size - 1, out=ends)
        weights = entering[ends]
        q, r = arrays.edges.T
        ends_inside = (q > low[0]) & (q < high[0] - 1) & (r > low[1]) & (r < high[1] - 1)
        inside = ends_inside[0] & ends_inside[1]
        a, b = ((arrays.edges[inside] - low) @ stride).T
        weights[a, np.searchsorted(offsets, b - a)] = self._edge_costs[arrays.edge_kinds[inside]]

        # The offsets are in order, so the opposite of each is as far from the other end.
        arriving = weights[ends, np.arange(len(offsets))[::-1]]
        weights, arriving = (arriving, weights) if inward else (weights, arriving)
        starts = np.arange(0, ends.size + 1, len(offsets), dtype=np.int32)
        graph = csr_array((weights.ravel(), ends.ravel(), starts), shape=(rows.size, rows.size))
        nodes = ((spots - low) @ stride).tolist()
        costs = dijkstra(graph, indices=nodes[0])
        # SciPy promises nothing about ties. Of equal ways, take the one whose last hex but one is
        # the cheapest to reach, and then the last in the order of the offsets.
        before = costs[ends]
        before[before + arriving > costs[:, None]] = np.inf
        came_from = ends[np.arange(len(ends)), -1 - before[:, ::-1].argmin(axis=1)]
        whole = rows.shape == arrays.rows.shape
        return _Reached(rows.ravel(), costs, came_from.astype(np.intp), nodes, whole)


def ways_out(world: World, position: Position) -> list[tuple[Cell, int]]:
    """The hexes from which the party can next pick a direction, and the watches until then."""
    if not position.origin:
        return [(position.cell, 0)]
    can_turn = position.origin in world and actions_for(world.ruleset, "back")
    back = [(position.origin, position.progress)] if can_turn else []
    return [(position.cell, position.cost - position.progress), *back]


def first_steps(
    costs: StepCosts, position: Position, price: Price
) -> Iterator[tuple[Cell, list[Cell], float]]:
    """Each of the `ways_out`, with the hexes to enter to be there, and the price of that."""
    for start, watches in ways_out(costs.world, position):
        first = StepCost(0, 0, 0)
        if watches:
            stay = costs(position.cell, position.cell)
            first = StepCost(stay.watches, watches, stay.encounters / stay.likely_watches * watches)
        yield start, [start] * bool(watches), price(first)


def way_to(
    costs: StepCosts, goal: Cell, price: Price, after: Cell | None = None, inward: bool = False
) -> list[Cell]:
    """The cheapest hexes to enter, from the party or else `after` a waypoint.

    A party part-way across a hex goes on, or turns back.
    """
    world, position = costs.world, Position(after) if after else costs.state.position
    finder, label, ways = WaySearch.priced(costs, price), world.grid.label, []
    for start, entered, first in first_steps(costs, position, price):
        if found := finder.way(start, goal, inward):
            ways.append((found[1] + first, entered + found[0]))
    if not ways:
        why = [costs.obstacle(cell, goal) for cell in world.grid.neighbours(goal) if cell in world]
        barred = "Water, a barrier, the map's edge or a mount bars every one."
        reason = why[0] if why and all(why) else barred
        raise RuleError(f"No way leads from {label(position.cell)} to {label(goal)}. {reason}")
    return min(ways)[1]
