"""Works out a map's numbering from a few hexes whose printed numbers are known."""

from collections.abc import Mapping

from hexnb.grid.cells import Cell
from hexnb.grid.layout import Grid
from hexnb.grid.numbering import numberings_for


def fitting_grids(printed: Mapping[Cell, str], rough: Grid) -> list[Grid]:
    """The grids on which these labels lie as their cells do on `rough`, the most usual first.

    `rough` is any grid of the right orientation, wherever it starts. Two hexes settle the order
    and the parity if they are an odd number of columns apart (of rows, with pointy tops) and far
    from one diagonal. Labels such as 10.12 leave the padding open.
    """
    grids = (
        Grid(rough.orientation, parity, anchor=rough.anchor, numbering=pattern)
        for pattern in numberings_for(printed.values())
        for parity in ("even", "odd")
    )
    return [grid for grid in grids if len(_shifts(printed, rough, grid)) == 1]


def _shifts(printed: Mapping[Cell, str], rough: Grid, grid: Grid) -> set[tuple[int, int]]:
    pairs = ((rough.axial(cell), grid.axial(grid.parse(label))) for cell, label in printed.items())
    return {(q - rough_q, r - rough_r) for (rough_q, rough_r), (q, r) in pairs}
