"""The land between a key's hexes, where there is no map to give it."""

import itertools
from collections.abc import Collection, Iterator

import h3

from hexnb.grid import Cell, ColumnAndRow, Grid

MAX_FILLED = 10_000


def _pieces(positions: Collection[ColumnAndRow], grid: Grid) -> Iterator[Cell]:
    """One cell from each stretch of adjoining hexes."""
    cells = list(itertools.starmap(grid.cell, sorted(positions)))
    unseen = set(cells)
    for first in cells:
        if first in unseen:
            yield first
            reached = {first}
            while reached:
                unseen -= reached
                reached = {near for cell in reached for near in h3.grid_ring(cell, 1)} & unseen


def in_one_piece(positions: Collection[ColumnAndRow], grid: Grid) -> bool:
    return len(list(_pieces(positions, grid))) == 1


def gaps_between(positions: Collection[ColumnAndRow], grid: Grid) -> set[ColumnAndRow]:
    """The rest of their rectangle, or if that is too large, lines that join them."""
    columns, rows = (range(min(ns), max(ns) + 1) for ns in zip(*positions, strict=True))
    if len(columns) * len(rows) <= MAX_FILLED:
        return set(itertools.product(columns, rows)) - set(positions)
    land: set[ColumnAndRow] = set()
    # Down a column and then along a row, where each step is to a neighbour on any grid.
    for (x, y), (to_x, to_y) in itertools.pairwise(map(grid.position, _pieces(positions, grid))):
        land |= {(x, row) for row in range(min(y, to_y), max(y, to_y) + 1)}
        land |= {(column, to_y) for column in range(x, to_x + 1)}
    return land - set(positions)
