"""The map as arrays, so that a search across all of it is one call into SciPy.

Only the lie of the land is kept between calls, and only beside the immutable sheets that it was
read from. What a step costs is asked of the rules anew each time.
"""

import itertools
from dataclasses import dataclass
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hexnb.grid import Cell, disk
from hexnb.world import World
from hexnb.world.hexes import HexColumns
from hexnb.world.world import Sheets

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]


class Columns(NamedTuple):
    axial: Ints
    cells: NDArray[Any]
    labels: NDArray[Any]
    terrains: NDArray[Any]
    regions: NDArray[Any]

    @classmethod
    def of(cls, world: World, cells: list[Cell], *texts: Any) -> "Columns":
        flat = itertools.chain.from_iterable(map(world.grid.axial, cells))
        axial = np.fromiter(flat, np.intp).reshape(-1, 2)
        return cls(axial, *(np.array(text, dtype=object) for text in (cells, *texts)))


@dataclass(frozen=True)
class Survey:
    """Hexes of one kind share a terrain and whether their region is dangerous."""

    corner: Ints
    """The axial position of `rows[0, 0]`."""
    rows: Ints
    """Each spot's place in `cells`, `labels` and `kinds`, or -1 off the map."""
    cells: NDArray[Any]
    labels: NDArray[Any]
    kinds: Ints
    samples: list[tuple[Cell, Cell]]
    """For each kind, an off-road step into a hex of it."""
    roads: Ints
    """The two spots of each step along a road, both ways."""
    road_kinds: Ints
    road_samples: list[tuple[Cell, Cell]]

    def spot(self, world: World, cell: Cell) -> Ints:
        return np.asarray(world.grid.axial(cell) - self.corner)


_READ: WeakKeyDictionary[HexColumns, Columns] = WeakKeyDictionary()
_SURVEYED: WeakKeyDictionary[Sheets, Survey] = WeakKeyDictionary()


def survey_of(world: World) -> Survey:
    if world.own not in _SURVEYED:
        _SURVEYED[world.own] = _survey(world)
    return _SURVEYED[world.own]


def columns_of(world: World) -> Columns:
    base, edits = world.own.hexes.base, world.own.hexes.edits
    if base not in _READ:
        texts = (base.columns[name] for name in ("hex", "terrain", "region"))
        _READ[base] = Columns.of(world, list(base.row_of), *texts)
    if not edits:
        return _READ[base]
    kept = np.ones(len(base.row_of), bool)
    kept[[base.row_of[cell] for cell in edits if cell in base.row_of]] = False
    new = sorted(filter(None, edits.values()), key=lambda found: found.label)
    texts = ([getattr(found, name) for found in new] for name in ("label", "terrain", "region"))
    added = Columns.of(world, [found.cell for found in new], *texts)
    return Columns(*(np.concatenate([a[kept], b]) for a, b in zip(_READ[base], added, strict=True)))


def _survey(world: World) -> Survey:
    hexes = columns_of(world)
    corner = hexes.axial.min(axis=0) - 1
    spots = hexes.axial - corner
    rows = np.full(spots.max(axis=0) + 2, -1)
    rows[*spots.T] = np.arange(len(spots))

    kinds, _ = pd.factorize(pd.factorize(hexes.terrains)[0] * 2 + _dangerous(world, hexes))
    samples = [_off_road_into(world, cell) for cell in hexes.cells[_firsts(kinds)]]

    roads = [path.hexes for path in world.own.paths if path.kind == "road"]
    along = [np.array([world.grid.axial(cell) for cell in road]) - corner for road in roads]
    steps = np.concatenate(
        [np.empty((0, 2, 2), np.intp), *(np.stack([at[:-1], at[1:]], axis=1) for at in along)]
    )
    steps = np.concatenate([steps, steps[:, ::-1]])
    ends = rows[steps[..., 0], steps[..., 1]]
    road_kinds, _ = pd.factorize(kinds[ends[:, 1]])
    road_samples = [(a, b) for a, b in hexes.cells[ends[_firsts(road_kinds)]]]
    return Survey(
        corner, rows, hexes.cells, hexes.labels, kinds, samples, steps, road_kinds, road_samples
    )


def _firsts(codes: Ints) -> Ints:
    """Where each code first occurs, for codes numbered in order of appearance."""
    return np.flatnonzero(np.diff(np.maximum.accumulate(codes), prepend=-1))


def _dangerous(world: World, hexes: Columns) -> NDArray[np.bool_]:
    centres = [region.centre for region in world.own.regions if region.dangerous]
    if not centres:
        return np.zeros(len(hexes.cells), bool)
    axial, number = world.grid.axial, np.array([1 << 20, 1])
    shape = np.array([axial(cell) for cell in disk(centres[0], 2)]) - axial(centres[0])
    covered = np.array([axial(centre) for centre in centres])[:, None] + shape
    codes, _ = pd.factorize(
        pd.factorize(hexes.regions)[0] * 2 + np.isin(hexes.axial @ number, covered @ number)
    )
    asked = [world.region_at(cell).dangerous for cell in hexes.cells[_firsts(codes)]]
    dangerous: NDArray[np.bool_] = np.array(asked)[codes]
    return dangerous


def _off_road_into(world: World, end: Cell) -> tuple[Cell, Cell]:
    around = world.grid.neighbours(end)
    return next((c for c in around if c in world and not world.road(c, end)), end), end
