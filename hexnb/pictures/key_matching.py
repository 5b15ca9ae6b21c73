"""Numbering a picture's hexes by sliding its key over them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from scipy.signal import fftconvolve

from hexnb.grid import Grid
from hexnb.pictures.finding import FoundGrid
from hexnb.pictures.geometry import Array, depth, points
from hexnb.pictures.looks import looks_of
from hexnb.pictures.placement import (
    PARITIES,
    Placement,
    Position,
    as_array,
    as_pairs,
    number_from_corner,
    placed,
    to_axial,
)
from hexnb.pictures.working_copy import WorkingCopy

_SHIFTS = 150
_CLEAR_LEAD = 5.0
_LEAST_AGREEMENT = 0.25
# What counts against a numbering, in the units of a log-likelihood.
_OFF_MAP, _UNUSUAL_START, _SWAPPED = 3.0, 3.0, 1.0


class _Match(NamedTuple):
    score: float
    plausible: bool
    grid: Grid
    shift: Array
    swapped: bool


def number_by_key(
    copy: WorkingCopy, found: FoundGrid, key: Mapping[Position, str | None]
) -> Placement:
    """The numbering that puts the key's hexes on the map, and like terrain on like hexes.

    `key` has each hex's terrain, or None. Its hexes join the map if they are on the picture.
    """
    if not key:
        return number_from_corner(found)
    matches = sorted(_matches(copy, found, key), key=lambda match: -match.score)
    best = matches[0]
    sure = found.sure and best.plausible and best.score - matches[1].score > _CLEAR_LEAD
    placement = placed(found, best.grid, best.shift, bool(sure))
    keyed, drawn = as_array(key)[:, :: -1 if best.swapped else 1], as_array(placement.positions)

    def inside(positions: Array) -> Array:
        centres = points(placement.lattice, to_axial(best.grid, positions))
        return np.asarray(depth(centres, copy.size) / found.lattice.spacing)

    # Hexes that the picture's edge cuts, beyond the key's last row or column, are the next sheet's.
    beyond = ((drawn < keyed.min(axis=0)) | (drawn > keyed.max(axis=0))).any(axis=1)
    kept = np.vstack([drawn[~beyond | (inside(drawn) > 0.25)], keyed[inside(keyed) > -0.25]])
    return placement._replace(positions=as_pairs(kept), swapped=best.swapped)


def _matches(
    copy: WorkingCopy, found: FoundGrid, key: Mapping[Position, str | None]
) -> Iterator[_Match]:
    hexes = as_array(sorted(found.hexes))
    looks = _main_components(looks_of(copy, found.lattice, hexes))
    names = {name: n for n, name in enumerate(dict.fromkeys(filter(None, key.values())))}
    kinds = np.array([names[name] if name else -1 for name in key.values()])
    corner = hexes.min(axis=0)
    index = _table(hexes, np.arange(len(hexes)) + 1) - 1
    usual = [number_from_corner(found, first) for first in (1, 0)]
    for swapped in (False, True):
        for parity in PARITIES:
            grid = Grid(found.lattice.orientation, parity)
            keyed = to_axial(grid, as_array(key)[:, :: -1 if swapped else 1])
            starts = {
                tuple(-np.array(found.lattice.hex_at(*placement.lattice[:2]))): cost
                for placement, cost in zip(usual, (0, _UNUSUAL_START / 2), strict=True)
                if placement.grid == grid
            }
            for shift in dict.fromkeys([*starts, *_overlapping(hexes, keyed)]):
                places = keyed - shift - corner
                within = ((places >= 0) & (places < index.shape)).all(axis=1)
                rows = np.full(len(keyed), -1)
                rows[within] = index[tuple(places[within].T)]
                painted = (rows >= 0) & (kinds >= 0)
                score = _agreement(looks[rows[painted]], kinds[painted])
                explains = len(names) < 2 or score > _LEAST_AGREEMENT * painted.sum()
                plausible = bool(explains and (rows >= 0).mean() > 0.9)
                score -= _OFF_MAP * (rows < 0).sum() + _SWAPPED * swapped
                score -= starts.get(shift, _UNUSUAL_START)
                yield _Match(score, plausible, grid, np.array(shift), swapped)


def _table(hexes: Array, values: Array | float) -> Array:
    table = np.zeros(np.ptp(hexes, axis=0) + 1, np.asarray(values).dtype)
    table[tuple((hexes - hexes.min(axis=0)).T)] = values
    return table


def _overlapping(hexes: Array, keyed: Array) -> list[tuple[int, ...]]:
    """The shifts of `hexes` that cover most of `keyed`."""
    overlap = np.round(fftconvolve(_table(keyed, 1.0), _table(hexes, 1.0)[::-1, ::-1]))
    best = np.argsort(-overlap, axis=None, kind="stable")[:_SHIFTS]
    shifts = np.transpose(np.unravel_index(best, overlap.shape))
    return list(map(tuple, shifts + keyed.min(axis=0) - hexes.max(axis=0)))


def _main_components(looks: Array) -> Array:
    centred = looks - looks.mean(axis=0)
    return np.asarray(centred @ np.linalg.eigh(centred.T @ centred)[1][:, -4:])


def _agreement(looks: Array, kinds: Array) -> float:
    """The log-likelihood that terrain explains the looks, against that it doesn't."""
    counts = np.bincount(kinds)
    if (spare := len(kinds) - np.count_nonzero(counts)) < 2:
        return 0.0
    sums = np.array([np.bincount(kinds, column) for column in looks.T]).T
    # The added 25 stops hexes that are drawn alike to the pixel from counting without limit.
    within = ((looks - sums[kinds] / counts[kinds, None]) ** 2).sum() / spare + 25
    overall = looks.var(axis=0, ddof=1).sum() + 25
    return float(spare / 2 * np.log(overall / within))
