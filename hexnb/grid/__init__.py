"""H3 cells with labels, directions, a layout and shortest paths."""

from hexnb.grid.cells import Cell, CellSet, chunk_cells, chunk_of, disk, distance
from hexnb.grid.layout import ANCHOR, MAX_SIDE, Grid, Point
from hexnb.grid.paths import shortest_path, within

__all__ = [
    "ANCHOR",
    "MAX_SIDE",
    "Cell",
    "CellSet",
    "Grid",
    "Point",
    "chunk_cells",
    "chunk_of",
    "disk",
    "distance",
    "shortest_path",
    "within",
]
