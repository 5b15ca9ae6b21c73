"""Where a hex grid lies on a picture."""

from typing import NamedTuple

from hexnb.grid import Point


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
