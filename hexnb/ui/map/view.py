"""What part of the map is on screen. Leaflet's own bounds are wrong on a flat map."""

import math
from typing import NamedTuple

import h3

from hexnb.drawing.geometry import RADIUS, Box, Plane
from hexnb.grid import MAX_SIDE, Cell, Point, chunk_of

USUAL_PIXELS = 36
"""A hex's radius on screen at zoom 0."""

_PER_DEGREE = RADIUS / USUAL_PIXELS
_CHUNK_REACH, _CHUNK_PITCH = 7.5 * RADIUS, 10.5 * RADIUS
_MOST_HEXES_DRAWN = 1700


def to_leaflet(point: Point) -> list[float]:
    return [-point[1] / _PER_DEGREE, point[0] / _PER_DEGREE]


def from_leaflet(place: list[float]) -> Point:
    return place[1] * _PER_DEGREE, -place[0] * _PER_DEGREE


def cell_at(plane: Plane, point: Point) -> Cell | None:
    """None beyond the grid's limits."""
    if max(map(abs, point)) > (MAX_SIDE + 1) * RADIUS * math.sqrt(3):
        return None
    cell = plane.grid.cell_at(point[0] / RADIUS, point[1] / RADIUS)
    return cell if max(map(abs, plane.grid.position(cell))) <= MAX_SIDE else None


class MapView(NamedTuple):
    middle: Point
    zoom: float
    width: int
    height: int

    @property
    def pixels(self) -> float:
        """A hex's radius on screen."""
        return float(USUAL_PIXELS * 2**self.zoom)

    @property
    def box(self) -> Box:
        (x, y), half = self.middle, RADIUS / self.pixels / 2
        across, down = self.width * half, self.height * half
        return Box(x - across, y - down, x + across, y + down)

    @property
    def is_far(self) -> bool:
        """Whether there are too many hexes, or they are too small, to draw each."""
        hexes = self.width * self.height / (1.5 * math.sqrt(3) * self.pixels**2)
        return self.pixels < 12 or (hexes > _MOST_HEXES_DRAWN and self.pixels < USUAL_PIXELS)

    def zoom_to_fit(self, box: Box) -> float:
        pixels = RADIUS * min(self.width / box.width, self.height / box.height)
        return math.floor(2 * math.log2(pixels / USUAL_PIXELS)) / 2

    def middle_to_show(self, at: Point) -> Point:
        """The same, unless the point is near the edge. One past the edge becomes the middle."""
        box = self.box
        margin = min(max(1.8 * RADIUS, box.height / 12), box.width / 5, box.height / 5)
        if not box.holds(at):
            return at
        if box.grown(-margin).holds(at):
            return self.middle
        dx, dy = box.grown(-2 * margin).nudge((0, 0), Box.around([at]))
        return self.middle[0] - dx, self.middle[1] - dy

    def chunks(self, plane: Plane) -> list[Cell]:
        """Those in view, nearest the middle first."""
        if (middle := cell_at(plane, self.middle)) is None:
            return []
        box = self.box
        rings = math.ceil((math.hypot(box.width, box.height) / 2 + 2 * _CHUNK_REACH) / _CHUNK_PITCH)
        near = box.grown(_CHUNK_REACH)
        chunks = [
            chunk
            for chunk in h3.grid_disk(chunk_of(middle), rings)
            if near.holds(plane.chunk_middle(chunk)) and box.meets(plane.chunk(chunk).box)
        ]
        return sorted(chunks, key=lambda chunk: math.dist(plane.chunk_middle(chunk), self.middle))
