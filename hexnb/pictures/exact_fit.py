"""The last step in fitting a grid, which reads only the pixels along the hexes' sides.

Players' hexes are cut out along the grid, so what is drawn inside an unseen hex must not move it.
The earlier steps read the whole picture. This one ends at the same place wherever they start it.
"""

import numpy as np

from hexnb.pictures.geometry import SIDES, STEPS, Array, lattice_of, points, vectors
from hexnb.pictures.lattice import Lattice
from hexnb.pictures.lines import along

_REACH = 0.085
"""In hexes. A pixel that is further than this from every side has no weight."""
_FAINTEST = 0.25
_MOST_PIXELS = 400_000
_ROUNDS = 40
_SETTLED = 1e-5
_FURTHEST = 0.04


def exact_fit(field: Array, rough: Lattice) -> Lattice:
    """By reweighted least squares. Lines that draw it far from a `rough` fit are ignored."""
    at, axial, sides, strengths = _line_pixels(field, rough)
    if not len(at):
        return rough
    terms, lattice = np.c_[np.ones(len(at)), axial], rough
    for _ in range(_ROUNDS):
        directions = vectors(lattice, SIDES[:3])
        normals = (-1j * directions / np.abs(directions))[sides]
        misses = ((at - points(lattice, axial)) * np.conj(normals)).real
        # Level over most of the reach, so that both edges of a line count alike.
        weights = strengths * np.clip(4 - 4 * np.abs(misses) / _REACH / lattice.spacing, 0, 1)
        rows = np.hstack([terms * normals.real[:, None], terms * normals.imag[:, None]])
        weighted = rows.T * weights
        move = np.linalg.solve(weighted @ rows + np.eye(6), weighted @ misses)
        now = np.array(lattice[::2]) + 1j * np.array(lattice[1::2])
        lattice = lattice_of(*(now + move[:3] + 1j * move[3:]))
        if np.abs(rows @ move).max() < _SETTLED * lattice.spacing:
            break
    moved = np.abs(points(lattice, axial) - points(rough, axial)).max()
    return lattice if moved < _FURTHEST * rough.spacing else rough


def _line_pixels(field: Array, lattice: Lattice) -> tuple[Array, Array, Array, Array]:
    """For each pixel of a line near a side: its place, the side's middle and kind, and a weight."""
    rows, columns = np.divmod(_sampled(field.size), field.shape[1])
    lined = np.abs(field[rows, columns]) > _FAINTEST
    at, lines = (columns + 0.5 + 1j * (rows + 0.5))[lined], field[rows[lined], columns[lined]]
    axial = (np.c_[at.real, at.imag] - lattice[:2]) @ np.linalg.inv([lattice[2:4], lattice[4:]])
    # Sides of one kind repeat as the hexes do.
    middles = np.round(axial[:, None] - STEPS[:3] / 2) + STEPS[:3] / 2
    offsets = vectors(lattice, axial[:, None] - middles) / vectors(lattice, SIDES[:3])
    strengths = (along(lines[:, None], vectors(lattice, SIDES[:3])) - _FAINTEST).clip(0) ** 2
    strengths *= (1 - (offsets.real / 0.45) ** 4).clip(0)
    pixel, side = np.nonzero((strengths > 0) & (np.abs(offsets.imag) < 3 * _REACH))
    return at[pixel], middles[pixel, side], side, strengths[pixel, side]


def _sampled(count: int) -> Array:
    """The same pixels of every picture of this size."""
    if count <= _MOST_PIXELS:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).integers(count, size=_MOST_PIXELS))
