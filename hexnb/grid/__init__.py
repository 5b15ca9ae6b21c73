"""H3 cells with labels, directions, a layout and shortest paths."""

from hexnb.grid.cells import Cell, CellSet, chunk_cells, chunk_of, disk, distance
from hexnb.grid.layout import ANCHOR, MAX_SIDE, Axial, Grid, Orientation, Parity, Point
from hexnb.grid.numbering import ColumnAndRow, Numbering, label_order, numbering_of, numberings_for
from hexnb.grid.shortest_paths import shortest_path, within

__all__ = [
    "ANCHOR",
    "MAX_SIDE",
    "Axial",
    "Cell",
    "CellSet",
    "ColumnAndRow",
    "Grid",
    "Numbering",
    "Orientation",
    "Parity",
    "Point",
    "chunk_cells",
    "chunk_of",
    "disk",
    "distance",
    "label_order",
    "numbering_of",
    "numberings_for",
    "shortest_path",
    "within",
]
