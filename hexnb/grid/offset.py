"""The difference between where a party is and where it believes that it is."""

from functools import lru_cache
from typing import NamedTuple

import h3

from hexnb.grid.cells import Cell


class Offset(NamedTuple):
    """One hex, and the hex that is taken for it. Every other hex is mistaken by the same steps."""

    true: Cell
    believed: Cell

    def believed_of(self, cell: Cell) -> Cell:
        return _translated(cell, self.true, self.believed)

    def true_of(self, cell: Cell) -> Cell:
        return _translated(cell, self.believed, self.true)


@lru_cache(1024)
def _steps(start: Cell, end: Cell) -> tuple[int, int]:
    (i, j), (end_i, end_j) = (h3.cell_to_local_ij(start, each) for each in (start, end))
    return end_i - i, end_j - j


def _translated(cell: Cell, start: Cell, end: Cell) -> Cell:
    if start == end:
        return cell
    (i, j), (di, dj) = h3.cell_to_local_ij(start, cell), _steps(start, end)
    return str(h3.local_ij_to_cell(start, i + di, j + dj))
