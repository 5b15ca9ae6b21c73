"""Fitting hexes' outlines to a picture's lines."""

import numpy as np
from scipy import fft, ndimage

from hexnb.pictures.geometry import (
    SIDES,
    STEPS,
    Array,
    depth,
    hexes_within,
    lattice_of,
    points,
    sample,
    some,
    vectors,
)
from hexnb.pictures.lattice import Lattice
from hexnb.pictures.lines import along

OFFSETS = np.linspace(-0.2, 0.2, 21)
"""Distances from a side at which lines are looked for, in hexes."""
_ALONG = np.linspace(-0.38, 0.38, 10)
_BINS = 48


def with_origin(field: Array, steps: Lattice) -> tuple[Lattice, float]:
    """The lattice with these steps whose outlines lie best on the lines, and how well they do.

    All hexes are averaged into one, and an outline is slid over that.
    """
    hexes = some(hexes_within(steps, _size(field)), 500)
    cell = np.moveaxis(np.mgrid[:_BINS, :_BINS], 0, -1) / _BINS
    at = points(steps, hexes)[:, None, None] + vectors(steps, cell - 0.5)
    folded = sample(field, at).sum(axis=0) / max(len(hexes), 1)
    folded = ndimage.gaussian_filter(folded - folded.mean(), 1, mode="wrap")
    fits = []
    for step, side in zip(STEPS[:3], SIDES, strict=False):
        outline = np.zeros((_BINS, _BINS))
        bins = np.round((step / 2 + np.outer(np.linspace(-0.45, 0.45, 32), side)) * _BINS)
        np.add.at(outline, tuple(bins.astype(int).T % _BINS), 1 / 32)
        lines = along(folded, vectors(steps, side))
        fits.append(fft.ifft2(fft.fft2(lines) * np.conj(fft.fft2(outline))).real)
    # Ruled paper matches in one direction. Only hexes match in all three.
    fit = (np.mean(fits, axis=0) + np.min(fits, axis=0)) / 2
    q, r = np.unravel_index(fit.argmax(), fit.shape)
    return steps.starting_at(q / _BINS - 0.5, r / _BINS - 0.5), float(fit.max())


def side_profiles(field: Array, lattice: Lattice, hexes: Array, sides: int = 3) -> Array:
    """For each hex, side and offset, how much of a line runs there. NaN off the picture."""
    middles = points(lattice, hexes[:, None] + STEPS[:sides] / 2)
    directions = vectors(lattice, SIDES[:sides])
    across = np.outer(_normals(directions), OFFSETS * lattice.spacing)
    total = np.zeros((len(hexes), sides, len(OFFSETS)), np.complex64)
    for share in _ALONG:
        total += sample(field, (middles + share * directions)[..., None] + across)
    total /= len(_ALONG)
    # Without the second term, a line 30° off would count for half.
    profiles = along(total, directions[:, None])
    profiles -= np.abs(along(total * 1j, directions[:, None])) / 3
    profiles[depth(middles, _size(field)) < 2] = np.nan
    return profiles


def fitted(field: Array, lattice: Lattice) -> Lattice:
    """The affine map that puts the sides nearest to the lines close by."""
    hexes = some(hexes_within(lattice, _size(field)))
    for reaches in ((0.12, 0.08), (0.06, 0.05)):
        move = _warp(field, lattice, hexes, 3, reaches)
        lattice = lattice_of(*(np.array(lattice[::2]) + 1j * np.array(lattice[1::2]) + move))
    return lattice


def bend(field: Array, lattice: Lattice, hexes: Array) -> float:
    """How far, in hexes, the lines curve away from the lattice at the worst of these hexes.

    A photograph taken at a slant, or a page that didn't lie flat, fits no affine map.
    """
    move = _warp(field, lattice, some(hexes), 6, (0.06,) * 6)
    return float(np.abs(_terms(hexes) @ move).max() / lattice.spacing)


def _warp(
    field: Array, lattice: Lattice, hexes: Array, count: int, reaches: tuple[float, ...]
) -> Array:
    """The weights of the first few `_terms` that move sides onto lines, by robust least squares.

    Each round heeds the lines within its reach of where the last one put the sides.
    """
    lines = (np.nan_to_num(side_profiles(field, lattice, hexes)) - 0.25).clip(0) ** 2
    lines = lines.reshape(-1, len(OFFSETS))
    terms = _terms(hexes[:, None] + STEPS[:3] / 2)[..., :count]
    normals = _normals(vectors(lattice, SIDES[:3]))[:, None]
    rows = np.concatenate([terms * normals.real, terms * normals.imag], -1).reshape(-1, 2 * count)
    move = np.zeros(2 * count)
    for reach in reaches:
        near = lines * np.exp(-(((OFFSETS - (rows @ move)[:, None]) / reach) ** 2) / 2)
        # The added diagonal holds the lattice still where no line says otherwise.
        stiffness = (rows.T * near.sum(axis=1)) @ rows + 0.1 * np.eye(2 * count)
        move = np.linalg.solve(stiffness, rows.T @ (near @ OFFSETS))
    return np.asarray((move[:count] + 1j * move[count:]) * lattice.spacing)


def _terms(axial: Array) -> Array:
    q, r = axial[..., 0], axial[..., 1]
    return np.stack([np.ones_like(q), q, r, q * q, q * r, r * r], axis=-1)


def _normals(directions: Array) -> Array:
    return np.asarray(-1j * directions / np.abs(directions))


def _size(field: Array) -> tuple[int, int]:
    return field.shape[1], field.shape[0]
