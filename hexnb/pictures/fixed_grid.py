"""Fitting a picture to a map that has its hexes already, of which it may show more or fewer."""

import warnings
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.cluster.vq import kmeans2
from scipy.signal import fftconvolve

from hexnb.errors import PlaceError
from hexnb.grid import Grid, Point
from hexnb.pictures.clicks import number_by_clicks
from hexnb.pictures.finding import FoundGrid
from hexnb.pictures.geometry import Array
from hexnb.pictures.key_matching import _main_components, _table
from hexnb.pictures.lattice import Axial, Lattice
from hexnb.pictures.looks import looks_of
from hexnb.pictures.placement import Position, as_array, to_axial
from hexnb.pictures.working_copy import WorkingCopy

_CLASSES = 12
# In the units of a log-likelihood.
_OFF_MAP, _CLEAR_LEAD, _LEAST_AGREEMENT = 3.0, 5.0, 0.15


class Fit(NamedTuple):
    lattice: Lattice
    sure: bool


def fit_by_kinds(copy: WorkingCopy, found: FoundGrid, kinds: Mapping[Axial, Hashable]) -> Fit:
    """Slides the map over the picture, until hexes of a kind look alike. None is no kind."""
    drawn, held = as_array(sorted(found.hexes)), as_array(kinds)
    looks = _main_components(looks_of(copy, found.lattice, drawn))

    def overlaid(on_map: Array | float, on_picture: Array | float) -> Array:
        """For each shift, the sum of products over the hexes that meet."""
        tables = _table(held, on_map), _table(drawn, on_picture)[::-1, ::-1]
        return np.asarray(fftconvolve(*tables))

    def explained(members: Array) -> tuple[Array, Array]:
        count = overlaid(members, 1.0).round()
        squares = sum(overlaid(members, column) ** 2 for column in looks.T)
        return count, squares / count.clip(1)

    known = np.array([kind is not None for kind in kinds.values()], float)
    count, by_mean = explained(known)
    total = overlaid(known, (looks**2).sum(axis=1))
    spare, by_kind = count.copy(), np.zeros_like(total)
    for kind in set(kinds.values()) - {None}:
        members, part = explained(np.array([each == kind for each in kinds.values()], float))
        spare, by_kind = spare - (members > 0), by_kind + part
    # The added 25 stops hexes that are drawn alike to the pixel from counting without limit.
    within = (total - by_kind).clip(0) / spare.clip(1) + 25
    overall = (total - by_mean).clip(0) / (count - 1).clip(1) + 25
    agreement = spare / 2 * np.log(overall / within)
    overlap = overlaid(1.0, 1.0).round()
    score = agreement + _OFF_MAP * overlap
    second, best = np.argsort(score, axis=None, kind="stable")[[-min(2, score.size), -1]]
    same_outline = overlap.flat[best] > 0.9 * max(len(drawn), len(held))
    agrees = agreement.flat[best] > _LEAST_AGREEMENT * overlap.flat[best]
    leads = score.flat[best] - score.flat[second] > _CLEAR_LEAD
    shift = np.unravel_index(best, score.shape) + held.min(axis=0) - drawn.max(axis=0)
    sure = found.sure and leads and (same_outline or agrees)
    return Fit(found.lattice.starting_at(*-shift), bool(sure))


def kinds_by_looks(copy: WorkingCopy, lattice: Lattice, hexes: Sequence[Axial]) -> dict[Axial, int]:
    """Sorts a picture's hexes into a few kinds, by which to fit another picture of the land."""
    looks = _main_components(looks_of(copy, lattice, as_array(hexes)))
    distinct = np.unique(looks.round(), axis=0)
    starts = distinct[:: len(distinct) // min(_CLASSES, len(hexes) // 4 + 1) + 1]
    with warnings.catch_warnings(action="ignore"):  # A kind may end up with no hexes.
        kinds = kmeans2(looks.astype(float), starts.astype(float), minit="matrix")[1]
    return dict(zip(hexes, kinds.tolist(), strict=True))


def fit_by_clicks(
    copy: WorkingCopy, found: FoundGrid | None, clicks: Sequence[tuple[Point, Position]], grid: Grid
) -> Fit:
    """The found grid if the clicks agree with it, and otherwise one through them."""
    axial = to_axial(grid, as_array(position for _, position in clicks))

    def shifted(lattice: Lattice) -> Lattice | None:
        shifts = axial - as_array(lattice.hex_at(*point) for point, _ in clicks)
        return lattice.starting_at(*-shifts[0]) if (shifts == shifts[0]).all() else None

    if found and (lattice := shifted(found.lattice)):
        return Fit(lattice, found.sure or len(clicks) > 1)
    if lattice := shifted(number_by_clicks(copy, None, clicks, grid.orientation).lattice):
        return Fit(lattice, sure=True)
    raise PlaceError(
        "Those numbers don't lie as they do on this campaign's map. Check them. If the picture "
        "is numbered another way, give the campaign's numbers for those hexes."
    )
