"""The ways that `routes` finds, to every hex at once."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hexnb.analysis import search
from hexnb.analysis.numbering import Ints
from hexnb.analysis.plan import Plan
from hexnb.analysis.route_building import extended, setting_out
from hexnb.analysis.step_costs import StepCosts
from hexnb.grid import Cell
from hexnb.rules import Position


class WayNode:
    """A hex in a tree of ways, which stands for all the hexes between it and the root."""

    __slots__ = ("cell", "children", "depth", "parent")

    def __init__(self, cell: Cell, parent: "WayNode | None" = None) -> None:
        self.cell, self.parent, self.children = cell, parent, dict[Cell, WayNode]()
        self.depth: int = parent.depth + 1 if parent else 0

    def then(self, *cells: Cell) -> "WayNode":
        way = self
        for cell in cells:
            if cell not in way.children:
                way.children[cell] = WayNode(cell, way)
            way = way.children[cell]
        return way

    def to_root(self) -> Iterator["WayNode"]:
        """Itself first."""
        way: WayNode | None = self
        while way:
            yield way
            way = way.parent


class Trip(NamedTuple):
    """Both ways end at the destination. The root of `home` is where the trip ends."""

    out: WayNode
    home: WayNode

    @property
    def hexes(self) -> int:
        return self.out.depth + self.home.depth


def plan_of(costs: StepCosts, trip: Trip) -> Plan:
    out = setting_out(costs, tuple(way.cell for way in trip.out.to_root())[-2::-1])
    back = [way.cell for way in trip.home.to_root()][1:]
    return Plan(costs, extended(out, trip.out.cell, costs.policy.options.stay, back))


class _Tree:
    def __init__(
        self, finder: search.WaySearch, root: Cell, way: WayNode, inward: bool = False
    ) -> None:
        parents, self.costs = finder.tree(root, inward)
        self._parents, self._cells = parents.tolist(), finder.arrays.cells
        self._ways = {int(finder.arrays.rows[*finder.arrays.spot(finder.world, root)]): way}

    def way(self, row: int) -> WayNode:
        rows = []
        while row not in self._ways:
            rows.append(row)
            row = self._parents[row]
        way = self._ways[row]
        for each in reversed(rows):
            way = self._ways[each] = way.then(self._cells[each])
        return way


class Ways:
    """Hexes are rows of `arrays`."""

    def __init__(self, costs: StepCosts, via: list[Cell], home: Cell | None) -> None:
        start, end = WayNode(costs.state.cell), WayNode(home) if home else None
        self._trees: list[tuple[list[_Tree], Ints, _Tree | None]] = []
        for price in search.fastest, search.safest:
            finder, passed = search.WaySearch.priced(costs, price), start
            for after, waypoint in zip([None, *via], via, strict=False):
                passed = passed.then(*search.way_to(costs, waypoint, price, after))
            position = Position(via[-1]) if via else costs.state.position
            firsts = sorted(search.first_steps(costs, position, price))
            trees = [_Tree(finder, cell, passed.then(*entered)) for cell, entered, _ in firsts]
            prices = np.array([t.costs + first[2] for t, first in zip(trees, firsts, strict=True)])
            inward = _Tree(finder, end.cell, end, inward=True) if end else None
            self._trees.append((trees, prices.argmin(axis=0), inward))
        self.arrays = finder.arrays
        self.reached = np.isfinite(prices.min(axis=0))
        self._returns = np.isfinite(inward.costs) if inward else self.reached
        self._stays: dict[int, WayNode] = {}

    def trips(self, row: int) -> list[Trip]:
        """The fastest and then the safest, if that differs. None if no way leads back."""
        if not self._returns[row]:
            return []
        stay = self._stays.setdefault(row, WayNode(self.arrays.cells[row]))
        trips = (
            Trip(trees[best[row]].way(row), inward.way(row) if inward else stay)
            for trees, best, inward in self._trees
        )
        return list(dict.fromkeys(trips))
