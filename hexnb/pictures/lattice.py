"""Where a hex grid lies on a picture."""

import math
from typing import NamedTuple

from hexnb.grid import Axial, Orientation, Point


class Lattice(NamedTuple):
    """An affine map from axial (q, r), as `Grid.axial` counts them, to a picture's pixels.

    So hexes may be stretched, and a scan may be turned.
    """

    x: float
    y: float
    """The centre of the hex (0, 0)."""
    qx: float
    qy: float
    """One step along q: to the south-east with flat tops, and to the east with pointy ones."""
    rx: float
    ry: float
    """One step along r: to the south with flat tops, and to the south-east with pointy ones."""

    def centre(self, q: float, r: float) -> Point:
        return self.x + q * self.qx + r * self.rx, self.y + q * self.qy + r * self.ry

    def axial(self, x: float, y: float) -> tuple[float, float]:
        """The inverse of `centre`."""
        x, y, area = x - self.x, y - self.y, self.qx * self.ry - self.qy * self.rx
        return (x * self.ry - y * self.rx) / area, (y * self.qx - x * self.qy) / area

    def hex_at(self, x: float, y: float) -> Axial:
        """The hex that holds a pixel."""
        q, r = self.axial(x, y)
        near = ((math.floor(q) + dq, math.floor(r) + dr) for dq in (0, 1) for dr in (0, 1))
        return min(near, key=lambda h: (h[0] - q) ** 2 + (h[1] - r) * (h[0] - q + h[1] - r))

    def corners(self, q: float, r: float) -> list[Point]:
        """A hex's outline, clockwise."""
        thirds = ((1, 1), (-1, 2), (-2, 1), (-1, -1), (1, -2), (2, -1))
        return [self.centre(q + dq / 3, r + dr / 3) for dq, dr in thirds]

    @property
    def spacing(self) -> float:
        """The usual distance from one centre to the next."""
        return math.sqrt(abs(self.qx * self.ry - self.qy * self.rx) * 2 / math.sqrt(3))

    @property
    def orientation(self) -> Orientation:
        return "flat" if abs(self.rx / self.ry) < abs(self.qy / self.qx) else "pointy"

    def starting_at(self, q: float, r: float) -> "Lattice":
        """The same hexes, counted from this one."""
        return Lattice(*self.centre(float(q), float(r)), *self[2:])

    def scaled(self, across: float, down: float) -> "Lattice":
        """The same hexes on a resized picture."""
        return Lattice(*(n * by for n, by in zip(self, (across, down) * 3, strict=True)))
