"""A picture's hexes with their columns and rows."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple, TypeAlias

import numpy as np

from hexnb.errors import PlaceError
from hexnb.grid import MAX_SIDE, ColumnAndRow, Grid, Orientation, Parity
from hexnb.pictures.finding import FoundGrid
from hexnb.pictures.geometry import Array, hexes_within, lattice_of
from hexnb.pictures.lattice import Lattice

Layout: TypeAlias = tuple[Grid, bool]
"""A grid, and whether pairs are (row, column)."""

PARITIES: tuple[Parity, ...] = ("even", "odd")


class Placement(NamedTuple):
    """`lattice` starts at `grid`'s axial (0, 0), and `positions` are the hexes on the map.

    `swapped` says that the key's or the clicks' pairs were (row, column). `positions` never are.
    """

    grid: Grid
    lattice: Lattice
    positions: frozenset[ColumnAndRow]
    sure: bool
    swapped: bool = False

    def grid_like(self, read_with: Grid) -> Grid:
        """`grid`, printing labels like those of the key or clicks that this other grid read."""
        pattern = read_with.numbers.pattern
        if self.swapped:
            pattern = pattern.translate(str.maketrans("CR", "RC"))
        return replace(self.grid, numbering=pattern)


def layouts_for(orientations: Iterable[Orientation], fixed: Grid | None) -> list[Layout]:
    """The ways in which a map may be numbered, which is one if its grid is `fixed`."""
    if fixed:
        return [(fixed, False)]
    grids = [Grid(orientation, parity) for orientation in orientations for parity in PARITIES]
    return [(grid, swapped) for swapped in (False, True) for grid in grids]


def number_from_corner(found: FoundGrid, first: int = 1) -> Placement:
    """With `first` as the leftmost column and the top row. It is as `sure` as the grid is."""
    hexes = np.array(sorted(found.hexes))
    orientation = found.lattice.orientation
    line = int(orientation == "pointy")
    options = []
    for parity in PARITIES:
        grid, shift = Grid(orientation, parity), np.zeros(2, int)
        shift[line] = first - hexes[:, line].min()
        across = to_positions(grid, hexes + shift)[:, 1 - line]
        shift[1 - line] = first - across.min()
        # With the right parity the first row is full. With the other it has every second hex.
        options.append(((np.ptp(across), -(across == across.min()).sum()), grid, shift))
    _, grid, shift = min(options, key=lambda option: option[0])
    return placed(found, grid, shift, found.sure)


def lay_grid(
    size: tuple[int, int], orientation: Orientation, across: float, parity: Parity = "even"
) -> Placement:
    """Regular hexes over a picture, so many `across`, with column 1, row 1 at the top left."""
    if not 1 <= across <= MAX_SIDE:
        raise PlaceError(f"A map can be 1 to {MAX_SIDE} hexes across, not {across:g}.")
    flat, root3 = orientation == "flat", math.sqrt(3)
    spacing = size[0] / ((1.5 * across + 0.5) / root3 if flat else across + 0.5)
    grid, steps = Grid(orientation, parity), regular_lattice(orientation, spacing)
    short, long = spacing * (0.5 if parity == "even" else 1), spacing / root3
    x, y = (long, short) if flat else (short, long)
    lattice = Lattice(x, y, *steps[2:]).starting_at(*-to_axial(grid, np.array([(1, 1)]))[0])
    if not y < size[1] - 0.05 * spacing < MAX_SIDE * spacing * (1 if flat else root3 / 2):
        raise PlaceError(
            f"With {across:g} hexes across, this picture wouldn't have 1 to {MAX_SIDE} rows. "
            "Choose another number."
        )
    positions = to_positions(grid, hexes_within(lattice, size, 0.05))
    return Placement(grid, lattice, as_pairs(positions), sure=True)


def regular_lattice(orientation: Orientation, spacing: float) -> Lattice:
    q = spacing * np.exp(1j * math.pi / 6 * (orientation == "flat"))
    return lattice_of(0, q, q * np.exp(1j * math.pi / 3))


def placed(found: FoundGrid, grid: Grid, shift: Array, sure: bool) -> Placement:
    """`shift` takes (q, r) on the found lattice to (q, r) on the grid."""
    positions = to_positions(grid, as_array(found.hexes) + shift)
    return Placement(grid, found.lattice.starting_at(*-shift), as_pairs(positions), sure)


def to_axial(grid: Grid, positions: Array) -> Array:
    """As `grid.axial(grid.cell(...))` for many at once, which H3 would make slow."""
    return np.asarray(positions - _slant(grid, positions))


def to_positions(grid: Grid, axial: Array) -> Array:
    return np.asarray(axial + _slant(grid, axial))


def _slant(grid: Grid, pairs: Array) -> Array:
    halves = (pairs[:, ::-1] + (grid.parity == "even")) // 2
    return np.asarray(halves * ((0, 1) if grid.orientation == "flat" else (1, 0)))


def as_array(pairs: Iterable[tuple[int, int]]) -> Array:
    return np.array(list(pairs), int).reshape(-1, 2)


def as_pairs(array: Array) -> frozenset[tuple[int, int]]:
    return frozenset(map(tuple, array.tolist()))
