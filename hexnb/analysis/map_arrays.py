"""The map as arrays, so that a search across all of it is one call into SciPy.

The arrays are kept beside the immutable sheets that they were read from. They say which steps are
alike, and what each kind costs is for `StepCosts` to say.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hexnb.analysis.ground import GroundKinds
from hexnb.analysis.numbering import Ints
from hexnb.formulas import as_word
from hexnb.grid import Cell
from hexnb.world import World
from hexnb.world.hexes import HexColumns, Hexes
from hexnb.world.records import REGION_RINGS, WILDS

_NEAR = range(-REGION_RINGS, REGION_RINGS + 1)
_DISK = np.array([(q, r) for q in _NEAR for r in _NEAR if abs(q + r) <= REGION_RINGS])
"""The axial steps from a region's centre to each hex around it."""


class HexArrays(NamedTuple):
    axial: Ints
    cells: NDArray[Any]
    labels: NDArray[Any]
    terrains: NDArray[Any]
    regions: NDArray[Any]

    @classmethod
    def of(cls, world: World, cells: list[Cell], *texts: Any) -> "HexArrays":
        flat = itertools.chain.from_iterable(map(world.grid.axial, cells))
        axial = np.fromiter(flat, np.intp).reshape(-1, 2)
        return cls(axial, *(np.array(text, dtype=object) for text in (cells, *texts)))


OPEN_COUNTRY: Cell = ""
"""Stands for any hex from which a step has neither a path nor a barrier."""


@dataclass(frozen=True)
class MapArrays:
    """Hexes of one kind are alike in everything that the rules read."""

    corner: Ints
    """The axial position of `rows[0, 0]`."""
    rows: Ints
    """Each spot's place in `cells`, `labels` and `kinds`, or -1 off the map."""
    cells: NDArray[Any]
    labels: NDArray[Any]
    kinds: Ints
    samples: list[tuple[Cell, Cell]]
    """For each kind, a step into a hex of it from open country."""
    edges: Ints
    """The two spots of each step along a path or across a barrier, both ways."""
    edge_kinds: Ints
    edge_samples: list[tuple[Cell, Cell]]

    def spot(self, world: World, cell: Cell) -> Ints:
        return np.asarray(world.grid.axial(cell) - self.corner)


_MOST_KEPT = 3
_READ: WeakKeyDictionary[HexColumns, HexArrays] = WeakKeyDictionary()
_BUILT: WeakKeyDictionary[Hexes, dict[Hashable, MapArrays]] = WeakKeyDictionary()


def map_arrays(world: World, ground: GroundKinds | None = None) -> MapArrays:
    """With no `ground`, hexes are told apart only by what can bar the way."""
    built = _BUILT.setdefault(world.own.hexes, {})
    key = world.ruleset, world.own.paths, ground and ground.words
    if key not in built:
        if len(built) >= _MOST_KEPT:
            del built[next(iter(built))]
        built[key] = _build(world, ground)
    return built[key]


def columns_of(world: World) -> HexArrays:
    base, edits = world.own.hexes.base, world.own.hexes.edits
    if base not in _READ:
        texts = (base.columns[name] for name in ("hex", "terrain", "region"))
        _READ[base] = HexArrays.of(world, list(base.row_of), *texts)
    if not edits:
        return _READ[base]
    kept = np.ones(len(base.row_of), bool)
    kept[[base.row_of[cell] for cell in edits if cell in base.row_of]] = False
    new = sorted(filter(None, edits.values()), key=lambda found: found.label)
    texts = ([getattr(found, name) for found in new] for name in ("label", "terrain", "region"))
    added = HexArrays.of(world, [found.cell for found in new], *texts)
    return HexArrays(
        *(np.concatenate([a[kept], b]) for a, b in zip(_READ[base], added, strict=True))
    )


def region_names(world: World, hexes: HexArrays) -> NDArray[Any]:
    """Each hex's region. It is blank for those that a world with no regions is tiled with."""
    if not world.own.regions:
        return hexes.regions
    return np.where(hexes.regions == "", _regions_around(world, hexes), hexes.regions)


def _regions_around(world: World, hexes: HexArrays) -> NDArray[Any]:
    """`World.regions_around` in NumPy, which is several times quicker on a large map."""
    regions = [region for region in world.own.regions if region.centre]
    centres = np.array([world.grid.axial(r.centre) for r in regions if r.centre], np.intp)
    disks = (centres.reshape(-1, 1, 2) + _DISK).reshape(-1, 2)
    spots, first, covers = np.unique(_spot_numbers(disks), return_index=True, return_counts=True)
    # A hex that is in no disk gets -1, and so the last name.
    found = pd.Index(spots).get_indexer(pd.Index(_spot_numbers(hexes.axial)))
    names = np.array([*(region.name for region in regions), WILDS], object)
    around: NDArray[Any] = names[np.append(first // len(_DISK), -1)[found]]
    for row in np.flatnonzero(np.append(covers, 0)[found] > 1):
        around[row] = world.region_around(hexes.cells[row]).name
    return around


def _spot_numbers(axial: Ints) -> Ints:
    return (axial[:, 0].astype(np.int64) << 32) + axial[:, 1]


def firsts(codes: Ints) -> Ints:
    """Where each code first occurs, for codes numbered in order of appearance."""
    return np.flatnonzero(np.diff(np.maximum.accumulate(codes), prepend=-1))


def _codes(values: NDArray[Any]) -> Ints:
    return pd.factorize(values)[0]


def _combined(first: Ints, second: Ints) -> Ints:
    return _codes(first * (second.max(initial=0) + 1) + second)


def _merged(codes: Ints, items: NDArray[Any], describe: Callable[[str], Hashable]) -> Ints:
    """Give one code to all those whose first items are described alike."""
    numbers: dict[Hashable, int] = {}
    merged = [numbers.setdefault(describe(item), len(numbers)) for item in items[firsts(codes)]]
    return np.array(merged)[codes]


def _hex_kinds(world: World, hexes: HexArrays, ground: GroundKinds | None) -> Ints:
    kinds = _codes(hexes.terrains)
    if ground:
        regions = region_names(world, hexes)
        kinds = _combined(kinds, _merged(_codes(regions), regions, ground.region_values))
        edited = (edit.extra for edit in world.own.hexes.edits.values() if edit)
        headers = itertools.chain(world.own.hexes.base.columns, *edited)
        for header in {header for header in headers if as_word(header) in ground.columns}:
            texts = [world.hex(cell).extra.get(header, "") for cell in hexes.cells]
            kinds = _combined(kinds, _codes(np.array(texts, object)))
    return _merged(
        kinds, hexes.cells, lambda c: (world.terrain_at(c).going, ground and ground.values(c))
    )


def _edges(world: World) -> dict[tuple[Cell, Cell], set[Hashable]]:
    """The kinds of path and barrier on each step that has any."""
    found: dict[tuple[Cell, Cell], set[Hashable]] = defaultdict(set)
    on_edges: list[tuple[Any, Hashable]] = [(path.hexes, path.kind) for path in world.own.paths]
    on_edges += [(barrier.hexes, (barrier.kind, barrier.cost)) for barrier in world.own.barriers]
    for hexes, kind in on_edges:
        for a, b in itertools.pairwise(hexes):
            if a in world and b in world:
                found[a, b].add(kind)
                found[b, a].add(kind)
    return found


def _build(world: World, ground: GroundKinds | None) -> MapArrays:
    hexes = columns_of(world)
    corner = hexes.axial.min(axis=0) - 1
    spots = hexes.axial - corner
    rows = np.full(spots.max(axis=0) + 2, -1)
    rows[*spots.T] = np.arange(len(spots))

    kinds = _hex_kinds(world, hexes, ground)
    samples = [(OPEN_COUNTRY, cell) for cell in hexes.cells[firsts(kinds)]]

    found = _edges(world)
    steps = list(found)
    axial = list(map(cache(world.grid.axial), itertools.chain(*steps)))
    edges = np.array(axial, np.intp).reshape(-1, 2, 2) - corner
    on_edge = _codes(np.array([frozenset(each) for each in found.values()], object))
    edge_kinds = _combined(kinds[rows[edges[:, 1, 0], edges[:, 1, 1]]], on_edge)
    edge_samples = [steps[nth] for nth in firsts(edge_kinds)]
    return MapArrays(
        corner, rows, hexes.cells, hexes.labels, kinds, samples, edges, edge_kinds, edge_samples
    )
