"""The steps by which a picture's lines repeat, from their autocorrelation."""

import numpy as np
from scipy import fft, ndimage

from hexnb.pictures.geometry import STEPS, Array, lattice_of, sample, vectors
from hexnb.pictures.lattice import Lattice

SMALLEST_HEX = 8
_PEAKS = 40
_CANDIDATES = 4
_MOST_STRETCH = 1.45
_NEAR = np.concatenate([STEPS[:3], STEPS[:3] + STEPS[1:4]])


def likely_steps(field: Array) -> list[Lattice]:
    """A few lattices that the lines may repeat on, smallest first. Their origins mean nothing."""
    match = _autocorrelation(field)
    middle = complex(match.shape[1] // 2 + 0.5, match.shape[0] // 2 + 0.5)
    peaks = _peaks(match, middle)
    q, r = (side.ravel() for side in np.meshgrid(peaks, peaks))
    lengths = np.abs([q, r, r - q])
    fits = (lengths.max(axis=0) < _MOST_STRETCH * lengths.min(axis=0)) & ((r / q).imag > 0)
    fits &= _leads(q, r)
    q, r = q[fits], r[fits]
    if not len(q):
        return []
    heights = sample(match, middle + np.outer(q, _NEAR[:, 0]) + np.outer(r, _NEAR[:, 1]))
    scores = heights.mean(axis=1) + heights[:, :3].min(axis=1)
    # Multiples of the true steps score as well as they do.
    good = np.flatnonzero(scores >= min(scores.max() / 2, scores.max()))
    areas = (np.conj(q) * r).imag
    chosen = {*good[np.argsort(areas[good])][: _CANDIDATES - 1], scores.argmax()}
    ordered = sorted(chosen, key=lambda n: areas[n])
    return [_refined(match, lattice_of(middle, q[n], r[n])) for n in ordered]


def _leads(q: Array, r: Array) -> Array:
    """Whether these are the two steps that `Lattice` calls q and r, with either orientation."""
    tilt = np.abs(np.angle([q, r * -1j, (r - q) * -1j]))
    flat = (tilt[1] <= tilt[2]) & (tilt[1] < tilt[0]) & (tilt[1] < np.pi / 12)
    pointy = (tilt[0] <= tilt[1]) & (tilt[0] < np.pi / 12)
    return np.asarray(flat | pointy)


def _autocorrelation(field: Array) -> Array:
    """For shifts of up to half the picture, with no shift in the middle and no broad swells."""
    shape = [fft.next_fast_len(side * 3 // 2) for side in field.shape]
    power = np.abs(fft.fft2(field, shape)) ** 2
    down, across = (fft.fftfreq(side).astype(np.float32) ** 2 for side in shape)
    # A difference of Gaussians, whose widths are 1 and 6 pixels.
    narrow, wide = (
        np.outer(
            np.exp(-2 * (np.pi * width) ** 2 * down), np.exp(-2 * (np.pi * width) ** 2 * across)
        )
        for width in (1, 6)
    )
    match = fft.rfft2(power * (narrow - wide)).real
    rows, columns = (side // 2 for side in field.shape)
    half = match[np.arange(-rows, rows + 1), : columns + 1]
    return np.hstack([half[::-1, :0:-1], half])


def _peaks(match: Array, middle: complex) -> Array:
    """The highest peaks and the nearest of the high ones, on the side where q and r lie."""
    rows, columns = np.nonzero((match == ndimage.maximum_filter(match, 7)) & (match > 0))
    at, heights = columns + 0.5 + 1j * (rows + 0.5) - middle, match[rows, columns]
    usable = (np.abs(at) >= SMALLEST_HEX) & (np.abs(np.angle(at) - np.pi / 4) < np.pi / 3)
    at, heights = at[usable], heights[usable]
    # A frame or a row of text makes a ridge of peaks along an axis, so each sector has its share.
    sectors = np.round(np.angle(at) / (np.pi / 6))
    chosen: set[int] = set()
    for sector in np.unique(sectors):
        own = np.flatnonzero(sectors == sector)
        high = own[heights[own] > heights[own].max() / 3]
        chosen.update(own[np.argsort(-heights[own])[:_PEAKS]])
        chosen.update(high[np.argsort(np.abs(at[high]))[: _PEAKS // 2]])
    return np.asarray(at[sorted(chosen)])


def _refined(match: Array, lattice: Lattice) -> Lattice:
    """Fits the steps to peaks further and further out."""
    middle = complex(lattice.x, lattice.y)
    reach = max(2, round(lattice.spacing / 12))
    window = np.add.outer(np.arange(-reach, reach + 1), 1j * np.arange(-reach, reach + 1)).ravel()
    axial, found, weights = np.empty((0, 2)), np.empty(0, complex), np.empty(0)
    for times in (1, 2, 3, 5, 8, 13, 21, 34, 55):
        shell = _NEAR * times
        guess = np.round(vectors(lattice, shell))
        inside = (np.abs(guess.real) < middle.real) & (np.abs(guess.imag) < middle.imag)
        if times > 1 and not inside.any():
            break
        heights = sample(match, middle + guess[:, None] + window)
        axial = np.vstack([axial, shell])
        found = np.append(found, guess + window[heights.argmax(axis=1)])
        weights = np.append(weights, heights.max(axis=1).clip(0) * inside + 1e-6)
        q, r = np.linalg.lstsq(axial * weights[:, None], found * weights)[0]
        lattice = lattice_of(middle, q, r)
    return lattice
