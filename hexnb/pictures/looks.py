"""How each hex of a picture looks, as a row of numbers. Like hexes have rows that lie close."""

import numpy as np

from hexnb.pictures.geometry import Array, inner_points, points, sample
from hexnb.pictures.lattice import Lattice
from hexnb.pictures.working_copy import WorkingCopy

_SPACING = 40
_OPPONENTS = np.array([[0.3, 0.59, 0.11], [1, -1, 0], [0.5, 0.5, -1]], np.float32).T


def looks_of(copy: WorkingCopy, lattice: Lattice, hexes: Array) -> Array:
    """A row for each (q, r) in `hexes`."""
    copy = copy.with_spacing(lattice, _SPACING)
    at = points(copy.to_copy(lattice), hexes[:, None] + inner_points(0.8, 8))
    colours = sample(np.asarray(copy.image), at) @ _OPPONENTS
    shares = np.percentile(colours, [10, 30, 50, 70, 90], axis=1)
    return np.hstack(list(shares))
