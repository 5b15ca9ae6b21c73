"""What H3 knows about cells without a layout: distance, disks, chunks and sets."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Self, TypeAlias

import h3

from hexnb.persistent import Map

Cell: TypeAlias = str
"""An H3 index, such as `89486689e4bffff`."""

RESOLUTION = 9
_CHUNK_RESOLUTION = RESOLUTION - 2


def distance(a: Cell, b: Cell) -> int:
    return int(h3.grid_distance(a, b))


def disk(centre: Cell, radius: int) -> list[Cell]:
    """Every cell within `radius` steps. Sorted, since H3 promises no order."""
    return sorted(h3.grid_disk(centre, radius))


def chunk_of(cell: Cell) -> Cell:
    """The H3 grandparent, which stands for a patch of 49 hexes."""
    return str(h3.cell_to_parent(cell, _CHUNK_RESOLUTION))


def chunk_cells(chunk: Cell) -> list[Cell]:
    return [h3.child_pos_to_cell(chunk, RESOLUTION, place) for place in range(49)]


def _bit(cell: Cell) -> int:
    return 1 << int(h3.cell_to_child_pos(cell, _CHUNK_RESOLUTION))


@dataclass(frozen=True, slots=True)
class CellSet:
    """A persistent set of cells, held as one bit mask per chunk so that it saves small."""

    masks: Map[Cell, int] = field(default_factory=Map)

    def __contains__(self, cell: object) -> bool:
        return isinstance(cell, str) and bool(self.masks.get(chunk_of(cell), 0) & _bit(cell))

    def __iter__(self) -> Iterator[Cell]:
        for chunk, mask in sorted(self.masks.items()):
            yield from (cell for i, cell in enumerate(chunk_cells(chunk)) if mask >> i & 1)

    def __len__(self) -> int:
        return sum(mask.bit_count() for mask in self.masks.values())

    def adding(self, cells: Iterable[Cell]) -> Self:
        masks = self.masks
        for cell in cells:
            chunk = chunk_of(cell)
            masks = masks.insert(chunk, masks.get(chunk, 0) | _bit(cell))
        return type(self)(masks)

    def removing(self, cells: Iterable[Cell]) -> Self:
        masks = self.masks
        for cell in cells:
            chunk = chunk_of(cell)
            mask = masks.get(chunk, 0) & ~_bit(cell)
            masks = masks.insert(chunk, mask) if mask else masks.discard(chunk)
        return type(self)(masks)
