"""Cheapest ways across the grid."""

import heapq
import math
from collections.abc import Callable

from hexnb.grid.cells import Cell, distance
from hexnb.grid.layout import Grid


def within(
    grid: Grid, start: Cell, budget: float, cost: Callable[[Cell, Cell], float | None]
) -> set[Cell]:
    """Every other cell that can be reached for no more than `budget`."""
    spent = {start: 0.0}
    frontier = [(0.0, start)]
    while frontier:
        so_far, here = heapq.heappop(frontier)
        for there in grid.neighbours(here) if so_far + 1 <= budget else ():
            if spent.get(there, math.inf) > so_far + 1 and (step := cost(here, there)) is not None:
                total = so_far + step
                if total <= budget and total < spent.get(there, math.inf):
                    spent[there] = total
                    heapq.heappush(frontier, (total, there))
    return spent.keys() - {start}


def shortest_path(
    grid: Grid, start: Cell, goal: Cell, cost: Callable[[Cell, Cell], float | None]
) -> list[Cell] | None:
    """The cells to enter, in order, or None if there is no way.

    `cost` gives at least 1 for a step, or None where it is barred; it must bar the map's edge.
    The search looks only as far as it has to, so its time doesn't depend on the map's size.
    """
    spent = {start: 0.0}
    came_from: dict[Cell, Cell] = {}
    frontier = [(0.0, 0, start)]
    while frontier:
        _, _, here = heapq.heappop(frontier)
        if here == goal:
            path = []
            while here != start:
                path.append(here)
                here = came_from[here]
            return path[::-1]
        for there in grid.neighbours(here):
            if (step := cost(here, there)) is None:
                continue
            total = spent[here] + step
            if there not in spent or total < spent[there]:
                spent[there], came_from[there] = total, here
                left = distance(there, goal)
                heapq.heappush(frontier, (total + left, left, there))
    return None
