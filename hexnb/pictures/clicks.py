"""Numbering a picture's hexes from a few that the GM clicks and names."""

import math
from collections.abc import Sequence

import numpy as np

from hexnb.errors import PlaceError
from hexnb.grid import MAX_SIDE, ColumnAndRow, Grid, Orientation, Point
from hexnb.pictures.finding import FoundGrid, fit_grid
from hexnb.pictures.geometry import Array, hexes_within, lattice_of, points, vectors
from hexnb.pictures.lattice import Lattice
from hexnb.pictures.periods import SMALLEST_HEX
from hexnb.pictures.placement import (
    Layout,
    Placement,
    as_array,
    as_pairs,
    layouts_for,
    number_from_corner,
    placed,
    regular_lattice,
    to_axial,
)
from hexnb.pictures.working_copy import WorkingCopy

_ORIENTATIONS: tuple[Orientation, ...] = ("flat", "pointy")
_MOST_MISFIT = 0.3
_CLEAR_LEAD = 0.03


def number_by_clicks(
    copy: WorkingCopy,
    found: FoundGrid | None,
    clicks: Sequence[tuple[Point, ColumnAndRow]],
    orientation: Orientation | None = None,
    *,
    grid: Grid | None = None,
) -> Placement:
    """Each click is a pixel and its hex's (column, row), or on every click (row, column).

    The found grid is kept if the clicks agree with it. Otherwise they are taken as centres:
    two make regular hexes, and three may make stretched ones. The result isn't `sure` if
    another numbering fits as well. Clicks that fit no hex grid raise `PlaceError`.
    A map's own `grid` fixes the orientation, the parity and the order of each pair.
    """
    at = np.array([complex(*point) for point, _ in clicks])
    positions = as_array(position for _, position in clicks)
    if len(as_pairs(positions)) < len(clicks):
        raise PlaceError("Two clicks have the same number. Click different hexes.")
    layouts = layouts_for([orientation] if orientation else _ORIENTATIONS, grid)
    if found and clicks and (placement := _snapped(found, at, positions, layouts)):
        return placement
    if len(clicks) < 2:
        raise PlaceError("Click the centres of two or three hexes that are far apart.")
    return _from_centres(copy, at, positions, layouts)


def _snapped(
    found: FoundGrid, at: Array, positions: Array, layouts: list[Layout]
) -> Placement | None:
    hexes = as_array(found.lattice.hex_at(point.real, point.imag) for point in at)
    found = found._replace(hexes=found.hexes | as_pairs(hexes))
    corner = number_from_corner(found)
    fits = []
    for grid, swapped in layouts:
        shifts = to_axial(grid, positions[:, :: -1 if swapped else 1]) - hexes
        if grid.orientation == found.lattice.orientation and (shifts == shifts[0]).all():
            fits.append(
                placed(found, grid, shifts[0], len(at) > 1 or found.sure)._replace(swapped=swapped)
            )
    if len(fits) > 1:
        fits = [fit._replace(sure=False) for fit in fits]
    return min(fits, key=lambda fit: _oddness(fit, corner), default=None)


def _oddness(placement: Placement, corner: Placement) -> tuple[bool, int, bool]:
    """Maps seldom have negative numbers or a half-empty first row."""
    positions = as_array(placement.positions)
    box = int(np.prod(np.ptp(positions, axis=0) + 1))
    return bool(positions.min() < 0), box, placement.swapped or placement.grid != corner.grid


def _from_centres(
    copy: WorkingCopy, at: Array, positions: Array, layouts: list[Layout]
) -> Placement:
    options = []
    for grid, swapped in layouts:
        axial = to_axial(grid, positions[:, :: -1 if swapped else 1])
        lattice, misfit = _through(at, axial, grid.orientation)
        if misfit < _MOST_MISFIT and copy.to_copy(lattice).spacing >= SMALLEST_HEX:
            # Where two fit about as well, the column comes first.
            options.append((misfit + _CLEAR_LEAD / 2 * swapped, grid, lattice, axial, swapped))
    if not options:
        raise PlaceError(
            "No hex grid puts those numbers at those places. Check the numbers, and click the "
            "centres of hexes that are far apart."
        )
    options.sort(key=lambda option: option[0])
    for _, _, lattice, axial, _ in options[:4]:
        lines = fit_grid(copy, lattice)
        near = np.abs(points(lines.lattice, axial) - at).max() < lattice.spacing / 3
        if lines.sure and near and (placement := _snapped(lines, at, positions, layouts)):
            return placement
    misfit, grid, lattice, _, swapped = options[0]
    sure = misfit < 0.1 and all(other[0] > misfit + _CLEAR_LEAD for other in options[1:])
    everywhere = FoundGrid(lattice, as_pairs(hexes_within(lattice, copy.size, 0.05)), sure)
    placement = placed(everywhere, grid, np.zeros(2, int), sure)
    first = min(1, positions.min())
    numbered = frozenset(p for p in placement.positions if first <= min(p) and max(p) <= MAX_SIDE)
    return placement._replace(positions=numbered, swapped=swapped)


def _through(at: Array, axial: Array, orientation: Orientation) -> tuple[Lattice, float]:
    """The lattice through these centres, and how far it is from upright and regular."""
    unit = regular_lattice(orientation, 1)
    ideal = vectors(unit, axial)
    spread = np.linalg.svd(np.c_[ideal.real, ideal.imag] - [ideal.real.mean(), ideal.imag.mean()])[
        1
    ]
    # Centres that lie nearly in a line say nothing of the stretch across it.
    terms = [np.ones(len(at)), ideal, np.conj(ideal) * (spread[1] > max(1, spread[0] / 8))]
    origin, scale, stretch = np.linalg.lstsq(np.transpose(terms), at)[0]
    q, r = (scale * z + stretch * np.conj(z) for z in vectors(unit, np.eye(2)))
    lattice = lattice_of(origin, q, r)
    if abs(scale) < 1:
        return lattice, math.inf
    miss = np.abs(points(lattice, axial) - at).max()
    return lattice, float(abs(np.angle(scale)) + (abs(stretch) + miss / 2) / abs(scale))
