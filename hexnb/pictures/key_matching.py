"""Numbering a picture's hexes by sliding its key over them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.cluster.vq import kmeans, vq
from scipy.signal import fftconvolve

from hexnb.errors import PlaceError
from hexnb.grid import Axial, ColumnAndRow, Grid
from hexnb.pictures.finding import FoundGrid
from hexnb.pictures.geometry import Array, depth, points, some
from hexnb.pictures.lattice import Lattice
from hexnb.pictures.looks import looks_of
from hexnb.pictures.placement import (
    Layout,
    Placement,
    as_array,
    as_pairs,
    layouts_for,
    number_from_corner,
    placed,
    to_axial,
)
from hexnb.pictures.working_copy import WorkingCopy

_MOST_TERRAINS = 16
_LOOK_CLASSES = 10
_CLEAR_LEAD = 5.0
_LUCKY_LEAD = 8.0
"""Among a thousand wrong places for a short key, one may fit its terrain this much better."""
_LEAST_AGREEMENT = 0.25
# What counts against a numbering, in the units of a log-likelihood.
_OFF_MAP, _UNUSUAL_START, _SWAPPED = 3.0, 3.0, 1.0


class _Match(NamedTuple):
    score: float
    prior: float
    """The score without the terrain's part in it."""
    overlap: float
    explained: bool
    grid: Grid
    shift: Array
    swapped: bool


def number_by_key(
    copy: WorkingCopy,
    found: FoundGrid,
    key: Mapping[ColumnAndRow, str | None],
    grid: Grid | None = None,
) -> Placement:
    """The numbering that puts the key's hexes on the map, and like terrain on like hexes.

    `key` has each hex's terrain, or None. Its hexes join the map if they are on the picture.
    A map's own `grid` fixes the parity and the order of each pair, and allows a picture of a
    part of the map. Its orientation must be the picture's.
    """
    if not key:
        return number_from_corner(found)
    layouts = layouts_for([found.lattice.orientation], grid)
    if grid:
        layouts.append((replace(grid, parity="odd" if grid.parity == "even" else "even"), False))
    matches = sorted(_matches(copy, found, key, layouts), key=lambda match: -match.score)
    allowed = [match for match in matches if grid in {None, match.grid}]
    best, next_best, *_ = allowed
    needed = min(len(key), len(found.hexes)) if grid else len(key)

    def beats(match: _Match, other: _Match) -> bool:
        same_outline = grid is not None and match.overlap == len(key) == len(found.hexes)
        fits = same_outline or (match.explained and match.overlap > 0.9 * needed)
        return found.sure and fits and match.score - other.score > _CLEAR_LEAD

    if beats(matches[0], best):
        raise _other_parity(matches[0].grid, best.grid)
    usual = max(allowed, key=lambda match: match.prior)
    if best.prior < usual.prior and best.score - usual.score < _LUCKY_LEAD:
        best, next_best = usual, best
    sure = beats(best, next_best)
    placement = placed(found, best.grid, best.shift, bool(sure))
    keyed, drawn = as_array(key)[:, :: -1 if best.swapped else 1], as_array(placement.positions)

    def inside(positions: Array) -> Array:
        centres = points(placement.lattice, to_axial(best.grid, positions))
        return np.asarray(depth(centres, copy.size) / found.lattice.spacing)

    # Hexes that the picture's edge cuts, beyond the key's last row or column, are the next sheet's.
    beyond = ((drawn < keyed.min(axis=0)) | (drawn > keyed.max(axis=0))).any(axis=1)
    kept = np.vstack([drawn[~beyond | (inside(drawn) > 0.25)], keyed[inside(keyed) > -0.25]])
    return placement._replace(positions=as_pairs(kept), swapped=best.swapped)


def _other_parity(pictured: Grid, own: Grid) -> PlaceError:
    shifted = "columns are lower" if own.orientation == "flat" else "rows are further right"
    return PlaceError(
        f"The picture's {pictured.parity} {shifted}, but the map's {own.parity} ones are, so their "
        "hexes have different neighbours. Start a new campaign from the picture and the key."
    )


def look_classes(
    copy: WorkingCopy, lattice: Lattice, hexes: Mapping[ColumnAndRow, Axial]
) -> dict[ColumnAndRow, str]:
    """Hexes grouped by their looks: a key with which to number another picture of the same map."""
    if not hexes:
        return {}
    looks = _main_components(looks_of(copy, lattice, as_array(hexes.values())))
    means = kmeans(some(looks), min(_LOOK_CLASSES, len(hexes) // 6 + 1), iter=3, rng=0)[0]
    return {at: f"look {n}" for at, n in zip(hexes, vq(looks, means)[0], strict=True)}


def _matches(
    copy: WorkingCopy,
    found: FoundGrid,
    key: Mapping[ColumnAndRow, str | None],
    layouts: list[Layout],
) -> Iterator[_Match]:
    """With each layout, the two best shifts and the most usual. All are scored by convolution."""
    hexes = as_array(sorted(found.hexes))
    looks = _main_components(looks_of(copy, found.lattice, hexes))
    drawn = _table(hexes, np.c_[np.ones(len(hexes)), (looks**2).sum(axis=1), looks])[::-1, ::-1]
    common = Counter(filter(None, key.values())).most_common(_MOST_TERRAINS)
    terrains = [np.array([[name == terrain] for name in key.values()]) for terrain, _ in common]
    usual = {0.0: number_from_corner(found, 1), _UNUSUAL_START / 2: number_from_corner(found, 0)}
    for grid, swapped in layouts:
        keyed = to_axial(grid, as_array(key)[:, :: -1 if swapped else 1])
        first_shift = keyed.min(axis=0) - hexes.max(axis=0)
        overlap = np.round(fftconvolve(_table(keyed, 1.0), drawn[..., 0]))
        agreement, painted = _agreement(drawn, [_table(keyed, mask) for mask in terrains])
        priors = -_OFF_MAP * (len(key) - overlap) - _SWAPPED * swapped - _UNUSUAL_START
        for cost, corner in usual.items():
            place = -np.array(found.lattice.hex_at(*corner.lattice[:2])) - first_shift
            if (
                corner.grid.parity == grid.parity
                and (place >= 0).all()
                and (place < priors.shape).all()
            ):
                priors[tuple(place)] += _UNUSUAL_START - cost
        scores = priors + agreement
        explained = np.broadcast_to(agreement >= _LEAST_AGREEMENT * painted, scores.shape)
        highest = np.argsort(-scores, axis=None, kind="stable")[:2].tolist()
        for flat in dict.fromkeys([*highest, int(priors.argmax())]):
            shift = first_shift + np.unravel_index(flat, scores.shape)
            figures = scores.item(flat), priors.item(flat), overlap.item(flat)
            yield _Match(*figures, explained.item(flat), grid, shift, swapped)


def _table(hexes: Array, rows: Array | float) -> Array:
    """Each hex's row of numbers at its (q, r), with zeros between."""
    table = np.zeros((*np.ptp(hexes, axis=0) + 1, *np.shape(rows)[1:]))
    table[tuple((hexes - hexes.min(axis=0)).T)] = rows
    return table


def _main_components(looks: Array) -> Array:
    centred = looks - looks.mean(axis=0)
    return np.asarray(centred @ np.linalg.eigh(centred.T @ centred)[1][:, -4:])


def _agreement(drawn: Array, terrains: list[Array]) -> tuple[Array, Array]:
    """For each shift, the log-likelihood that terrain explains the looks, and on how many hexes.

    This is an analysis of variance. `drawn` holds 1, the squared look and the look of each hex.
    """
    if len(terrains) < 2:
        return np.zeros(1), np.zeros(1)

    def scatter(sums: Array) -> Array:
        mean_part = (sums[..., 2:] ** 2).sum(axis=-1) / np.maximum(sums[..., 0], 1)
        return np.asarray((sums[..., 1] - mean_part).clip(0))

    total, within, kinds = np.zeros(1), np.zeros(1), np.zeros(1)
    for terrain in terrains:
        sums = fftconvolve(terrain, drawn, axes=(0, 1))
        total, within, kinds = total + sums, within + scatter(sums), kinds + (sums[..., 0] > 0.5)
    painted = np.round(total[..., 0])
    spare = painted - kinds
    # The added 25 stops hexes that are drawn alike to the pixel from counting without limit.
    ratio = (scatter(total) / np.maximum(painted - 1, 1) + 25) / (
        within / np.maximum(spare, 1) + 25
    )
    return spare / 2 * np.log(ratio), painted
