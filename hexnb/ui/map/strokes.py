"""The hexes that a drag across the map passes through."""

import math
from collections.abc import Iterable

import h3

from hexnb.drawing.geometry import RADIUS, Plane, between
from hexnb.grid import Cell, Point
from hexnb.ui.map.view import cell_at

_STEP = RADIUS / 3


class Stroke:
    """Each of its `cells` adjoins the one before.

    A `line` leaves out the corners that it only clips, and going back along it shortens it.
    """

    def __init__(self, plane: Plane, *, line: bool = False) -> None:
        self._plane, self._line = plane, line
        self._last: Point | None = None
        self.cells: list[Cell] = []

    def extend(self, points: Iterable[Point]) -> None:
        for point in points:
            last, self._last = self._last or point, point
            steps = max(math.ceil(math.dist(last, point) / _STEP), 1)
            for n in range(1, steps + 1):
                if cell := cell_at(self._plane, between(last, point, n / steps)):
                    for each in h3.grid_path_cells(self.cells[-1], cell) if self.cells else [cell]:
                        self._enter(each)

    def _enter(self, cell: Cell) -> None:
        cells = self.cells
        while self._line and len(cells) > 1 and h3.grid_distance(cells[-2], cell) <= 1:
            cells.pop()
        if cells[-1:] != [cell]:
            cells.append(cell)
