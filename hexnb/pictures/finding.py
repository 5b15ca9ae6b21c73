"""Finding the hex grid on a picture."""

import math
from typing import NamedTuple

import numpy as np

from hexnb.grid import Axial
from hexnb.pictures.exact_fit import exact_fit
from hexnb.pictures.geometry import Array, hexes_within, some
from hexnb.pictures.lattice import Lattice
from hexnb.pictures.lines import LINE, line_field
from hexnb.pictures.margins import on_map
from hexnb.pictures.outlines import OFFSETS, bend, fitted, side_profiles, with_origin
from hexnb.pictures.periods import SMALLEST_HEX, likely_steps
from hexnb.pictures.working_copy import LONGEST, WorkingCopy

# Most grids show at the first size. Tiny hexes need the second, and wobbly lines the third.
_SIZES = (1_200, LONGEST, 450)
_FITTING_SPACING = 80
_FEWEST_HEXES = 7
_MOST_BEND = 0.1
_ON_SIDE = np.abs(OFFSETS) < 0.05


class FoundGrid(NamedTuple):
    """`hexes` are those on the map, counted on `lattice`, which may start anywhere."""

    lattice: Lattice
    hexes: frozenset[Axial]
    sure: bool


def find_grid(copy: WorkingCopy) -> FoundGrid | None:
    """The picture's grid, or a guess that isn't `sure`, or None if nothing looks like one."""
    guesses = []
    for size in dict.fromkeys(min(size, max(copy.image.size)) for size in _SIZES):
        if guess := _best_lattice(copy.reduced(size)):
            guesses.append((found := fit_grid(copy, guess[0]), guess[1]))
            if found.sure:
                break
    usable = [(found.sure, fit, found) for found, fit in guesses if found.hexes]
    return max(usable, key=lambda guess: guess[:2])[2] if usable else None


def fit_grid(copy: WorkingCopy, rough: Lattice) -> FoundGrid:
    """The grid that lies within about a tenth of a hex of a rough one."""
    # One of a few sizes, so that a slightly different `rough` leads to the same pixels.
    longest = max(copy.size) * _FITTING_SPACING / rough.spacing
    copy = copy.reduced(1.3 ** round(math.log(longest, 1.3)))
    field = line_field(copy.image)
    lattice = exact_fit(field, fitted(field, copy.to_copy(rough)))
    hexes = hexes_within(lattice, copy.image.size, -0.5)
    profiles = side_profiles(field, lattice, hexes, 6)
    kept = on_map(copy.image, lattice, hexes, profiles[..., _ON_SIDE].max(axis=-1))
    sure = (
        _convincing(field, lattice, hexes[kept]) and bend(field, lattice, hexes[kept]) < _MOST_BEND
    )
    return FoundGrid(copy.to_picture(lattice), frozenset(map(tuple, hexes[kept].tolist())), sure)


def _best_lattice(copy: WorkingCopy) -> tuple[Lattice, float] | None:
    if min(copy.image.size) < 3 * SMALLEST_HEX:
        return None
    field = line_field(copy.image)
    fits = [with_origin(field, steps) for steps in likely_steps(field)]
    # Some maps have large hexes drawn over the small ones, so the smallest good fit wins.
    for lattice, fit in fits:
        if fit > 0.6 * max(0, *(other for _, other in fits)):
            return copy.to_picture(lattice), fit
    return None


def _convincing(field: Array, lattice: Lattice, hexes: Array) -> bool:
    """Whether, in every direction, far more lines lie on the sides than run between them."""
    if len(hexes) < _FEWEST_HEXES:
        return False
    hexes = some(hexes)
    # Centred on a corner, a hex has the spokes of its neighbours for sides.
    on, *between = (
        (side_profiles(field, lattice, hexes + shift)[..., _ON_SIDE] >= LINE)
        .any(axis=2)
        .mean(axis=0)
        for shift in (0, 1 / 3, -1 / 3)
    )
    return bool((on - np.mean(between, axis=0)).min() > 0.2 + 1 / np.sqrt(len(hexes)))
