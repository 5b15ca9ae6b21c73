"""Lattices as arrays. A point is a complex number, x + iy, and a pixel's middle is at a half."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hexnb.pictures.lattice import Lattice

Array: TypeAlias = NDArray[Any]

STEPS = np.array([(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)])
"""Axial steps to the six neighbours, clockwise."""
SIDES = (np.roll(STEPS, -1, axis=0) - np.roll(STEPS, 1, axis=0)) / 3
"""The side that each step crosses, from one end to the other."""


def lattice_of(origin: complex, q: complex, r: complex) -> Lattice:
    return Lattice(*(float(part) for z in (origin, q, r) for part in (z.real, z.imag)))


def vectors(lattice: Lattice, axial: Array) -> Array:
    """Steps in pixels, for an array whose last axis is (q, r)."""
    q, r = complex(lattice.qx, lattice.qy), complex(lattice.rx, lattice.ry)
    return axial[..., 0] * q + axial[..., 1] * r


def points(lattice: Lattice, axial: Array) -> Array:
    return complex(lattice.x, lattice.y) + vectors(lattice, axial)


def depth(at: Array, size: tuple[int, int]) -> Array:
    """How far inside a picture each point is. It is negative outside."""
    across, down = np.minimum(at.real, size[0] - at.real), np.minimum(at.imag, size[1] - at.imag)
    return np.asarray(np.minimum(across, down))


def hexes_within(lattice: Lattice, size: tuple[int, int], inset: float = 0) -> Array:
    """(q, r) of each hex whose centre is at least `inset` hexes inside a picture."""
    ends = np.array([lattice.axial(x, y) for x in (0, size[0]) for y in (0, size[1])]).astype(int)
    (left, top), (right, bottom) = ends.min(axis=0) - 3, ends.max(axis=0) + 4
    axial = np.mgrid[left:right, top:bottom].reshape(2, -1).T
    return np.asarray(axial[depth(points(lattice, axial), size) >= inset * lattice.spacing])


def sample(pixels: Array, at: Array) -> Array:
    """The pixel under each point, or the nearest on the edge."""
    rows = at.imag.astype(np.intp).clip(0, pixels.shape[0] - 1)
    columns = at.real.astype(np.intp).clip(0, pixels.shape[1] - 1)
    return np.asarray(pixels[rows, columns])


def neighbours(hexes: Array) -> Array:
    """For each hex and step, the neighbour's index among `hexes`, or -1."""
    places = hexes - hexes.min(axis=0) + 1
    index = np.full(places.max(axis=0) + 2, -1)
    index[places[:, 0], places[:, 1]] = np.arange(len(hexes))
    around = places[:, None] + STEPS
    return np.asarray(index[around[..., 0], around[..., 1]])


def inner_points(radius: float, across: int) -> Array:
    """Axial offsets that fill a hex evenly. A `radius` of 1 reaches its sides."""
    axial = np.mgrid[-across : across + 1, -across : across + 1].reshape(2, -1).T
    inside = np.abs(axial.sum(axis=1)) <= across
    return np.asarray(axial[inside] @ (SIDES[:2] * radius / across))


def some(rows: Array, most: int = 1_500) -> Array:
    """A random sample, the same each time."""
    return rows[np.random.default_rng(0).permutation(len(rows))[:most]]
