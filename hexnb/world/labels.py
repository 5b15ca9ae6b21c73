"""Reads a whole column of hex numbers at once."""

import itertools
import re
from collections.abc import Sequence

import h3
import numpy as np
from numpy.typing import NDArray

from hexnb.errors import PlaceError
from hexnb.grid import Cell, Grid

UNITS = (
    "[cegps]p|gold|silver|copper|coins?|crowns?|xp|hp|ft|feet|foot|yards?|m|metres?|meters?"
    "|km|miles?|lbs?|pounds?|kg|years?|days?"
)
"""A pattern for the words that make the number before them an amount, and no hex."""
_NUMBER = re.compile(r"([0-9]{1,6})(?:\.0)?")
_FEW = 30
"""Up to so many labels, as in an edit, arrays cost more than they save."""


def digits_of(labels: Sequence[str]) -> int:
    """How many digits a side these labels have, though they may have lost their leading zeros."""
    sample = labels[:: len(labels) // 500 + 1]
    numbers = [found[1] for label in sample if (found := _NUMBER.fullmatch(label))]
    # One long number among short ones is a slip, to be reported, not a bigger map.
    long = sum(len(number) > 4 for number in numbers)
    if long > len(numbers) / 2 or (long > 2 and min(map(int, numbers)) >= 1000):
        return 3
    # With two digits a side, 1001, 2001 and 3001 would be columns with nine missing in between.
    stripes = all(len(number) > 3 and number[0] != "0" == number[-3] for number in numbers)
    return 3 if stripes and {"1", "2"} <= {number[:-3] for number in numbers} else 2


def name_cells(grid: Grid, texts: Sequence[str]) -> tuple[list[str], list[Cell], dict[int, str]]:
    """Each text's label and cell, and by row what is wrong with those that have neither."""
    width = 2 * grid.digits
    whole = "".join(texts)
    plain = whole.isascii() and whole.isdigit() and set(map(len, texts)) <= {*range(1, width + 1)}
    if plain and not grid.numbering and len(texts) > _FEW:
        numbers = np.fromiter(map(int, texts), np.int64, len(texts))
        labels = [text.zfill(width) for text in texts]
        return labels, _cells(grid, *np.divmod(numbers, 10**grid.digits)), {}
    labels, cells, faults = list(texts), [""] * len(texts), {}
    for row, text in enumerate(texts):
        try:
            position = grid.read(text)
            labels[row], cells[row] = grid.spell(*position), grid.cell(*position)
        except PlaceError as error:
            long = grid.numbers.pattern == "CCRR" and _NUMBER.fullmatch(text)
            faults[row] = f"{error}{' For six-digit numbers, set digits to 3.' if long else ''}"
    return labels, cells, faults


def _cells(grid: Grid, columns: NDArray[np.int64], rows: NDArray[np.int64]) -> list[Cell]:
    """`grid.cell` for many at once. In H3's frame the layout repeats every two columns and rows."""
    corners = [[grid.cell(column, row) for row in range(3)] for column in range(3)]
    ij = np.array([[h3.cell_to_local_ij(grid.anchor, cell) for cell in line] for line in corners])
    across, down = ij[2, 0] - ij[0, 0], ij[0, 2] - ij[0, 0]
    found = ij[columns % 2, rows % 2] + np.outer(columns // 2, across) + np.outer(rows // 2, down)
    return list(map(h3.local_ij_to_cell, itertools.repeat(grid.anchor), *found.T.tolist()))
