"""Reads a whole column of hex numbers at once."""

import re
from collections.abc import Sequence

from hexnb.errors import PlaceError
from hexnb.grid import Cell, Grid

_NUMBER = re.compile(r"([0-9]{1,6})(?:\.0)?")


def digits_of(labels: Sequence[str]) -> int:
    """How many digits a side these labels have, though they may have lost their leading zeros."""
    sample = labels[:: len(labels) // 500 + 1]
    numbers = [found[1] for label in sample if (found := _NUMBER.fullmatch(label))]
    # One long number among short ones is a slip, to be reported, not a bigger map.
    if sum(len(number) > 4 for number in numbers) > len(numbers) / 2:
        return 3
    # With two digits a side, 1001, 2001 and 3001 would be columns with nine missing in between.
    stripes = all(len(number) > 3 and number[0] != "0" == number[-3] for number in numbers)
    return 3 if stripes and {"1", "2"} <= {number[:-3] for number in numbers} else 2


def name_cells(grid: Grid, texts: Sequence[str]) -> tuple[list[str], list[Cell], dict[int, str]]:
    """Each text's label and cell, and by row what is wrong with those that have neither."""
    labels, cells, faults = list(texts), [""] * len(texts), {}
    width, side, cell = 2 * grid.digits, 10**grid.digits, grid.cell
    for row, text in enumerate(texts):
        if len(text) == width and text.isascii() and text.isdigit():
            cells[row] = cell(*divmod(int(text), side))
            continue
        try:
            position = grid.read(text)
            labels[row], cells[row] = grid.spell(*position), cell(*position)
        except PlaceError as error:
            long = grid.digits == 2 and _NUMBER.fullmatch(text)
            faults[row] = f"{error}{' For six-digit numbers, set digits to 3.' if long else ''}"
    return labels, cells, faults
