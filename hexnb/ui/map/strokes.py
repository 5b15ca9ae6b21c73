"""The hexes that a drag across the map passes through."""

import math
from collections.abc import Iterable

import h3

from hexnb.drawing.geometry import RADIUS, Plane, between
from hexnb.grid import Cell, Point, disk
from hexnb.ui.map.view import cell_at, from_leaflet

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


class Pen:
    """Follows the browser's reports of one stroke after another."""

    def __init__(self) -> None:
        self.line, self.radius = False, 0
        self._stroke: Stroke | None = None

    def follow(self, plane: Plane, stage: str, points: Iterable[list[float]]) -> list[Cell]:
        """The stroke's cells at its end, and otherwise none."""
        stroke = Stroke(plane, line=self.line) if stage == "start" else self._stroke
        self._stroke = stroke if stage in {"start", "more"} else None
        if not stroke:
            return []
        stroke.extend(map(from_leaflet, points))
        return stroke.cells if stage == "end" else []

    def shown(self) -> tuple[set[Cell], list[Cell]]:
        """The hexes under the brush so far, or else the line."""
        cells = self._stroke.cells if self._stroke else []
        if self.line:
            return set(), cells
        return {near for cell in cells for near in disk(cell, self.radius)}, []
