"""What H3 knows about cells without a layout: distance, disks, chunks and sets."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Self, TypeAlias

import h3

from hexnb.persistent import Map

Cell: TypeAlias = str
"""An H3 index, such as `89486689e4bffff`."""

RESOLUTION = 9
_CHUNK_RESOLUTION = RESOLUTION - 2
CACHED_CELLS = 4096
"""Each watch asks H3 about the same few cells around the party, so its answers are kept."""


def distance(a: Cell, b: Cell) -> int:
    return int(h3.grid_distance(a, b))


def disk(centre: Cell, radius: int) -> list[Cell]:
    """Every cell within `radius` steps. Sorted, since H3 promises no order."""
    return (
        list(_small_disk(centre, radius)) if radius <= 3 else sorted(h3.grid_disk(centre, radius))
    )


@lru_cache(CACHED_CELLS)
def _small_disk(centre: Cell, radius: int) -> tuple[Cell, ...]:
    return tuple(sorted(h3.grid_disk(centre, radius)))


def chunk_of(cell: Cell) -> Cell:
    """The H3 grandparent, which stands for a patch of 49 hexes."""
    return str(h3.cell_to_parent(cell, _CHUNK_RESOLUTION))


def chunk_cells(chunk: Cell) -> list[Cell]:
    return [h3.child_pos_to_cell(chunk, RESOLUTION, place) for place in range(49)]


@lru_cache(CACHED_CELLS)
def _chunk_and_bit(cell: Cell) -> tuple[Cell, int]:
    return chunk_of(cell), 1 << int(h3.cell_to_child_pos(cell, _CHUNK_RESOLUTION))


@dataclass(frozen=True, slots=True)
class CellSet:
    """A persistent set of cells, held as one bit mask per chunk so that it saves small."""

    masks: Map[Cell, int] = field(default_factory=Map)

    def __contains__(self, cell: object) -> bool:
        if not isinstance(cell, str):
            return False
        chunk, bit = _chunk_and_bit(cell)
        return bool(self.masks.get(chunk, 0) & bit)

    def covers(self, other: Self) -> bool:
        return not any(mask & ~self.masks.get(chunk, 0) for chunk, mask in other.masks.items())

    def __iter__(self) -> Iterator[Cell]:
        for chunk, mask in sorted(self.masks.items()):
            yield from (cell for i, cell in enumerate(chunk_cells(chunk)) if mask >> i & 1)

    def __len__(self) -> int:
        return sum(mask.bit_count() for mask in self.masks.values())

    def adding(self, cells: Iterable[Cell]) -> Self:
        masks = self.masks
        for chunk, bit in map(_chunk_and_bit, cells):
            masks = masks.insert(chunk, masks.get(chunk, 0) | bit)
        return type(self)(masks)

    def removing(self, cells: Iterable[Cell]) -> Self:
        masks = self.masks
        for chunk, bit in map(_chunk_and_bit, cells):
            mask = masks.get(chunk, 0) & ~bit
            masks = masks.insert(chunk, mask) if mask else masks.discard(chunk)
        return type(self)(masks)
