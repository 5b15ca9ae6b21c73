"""The map as arrays, so that a search across all of it is one call into SciPy.

The arrays are kept beside the immutable sheets that they were read from. They say which steps are
alike, and what each kind costs is asked of the rules anew each time.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hexnb.analysis.ground import GroundKinds
from hexnb.formulas import as_word
from hexnb.grid import Cell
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


_READ: WeakKeyDictionary[HexColumns, Columns] = WeakKeyDictionary()
_BUILT: WeakKeyDictionary[Sheets, dict[Hashable, MapArrays]] = WeakKeyDictionary()


def map_arrays(world: World, ground: GroundKinds | None = None) -> MapArrays:
    """With no `ground`, hexes are told apart only by what can bar the way."""
    built, key = _BUILT.setdefault(world.own, {}), (world.ruleset, ground and ground.words)
    if key not in built:
        built[key] = _build(world, ground)
    return built[key]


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


def region_codes(world: World, hexes: Columns) -> Ints:
    """A number for each hex, shared by those of one region. Unwritten regions are all alike."""
    own = _codes(hexes.regions)
    if not world.own.regions:
        return own
    return _combined(own, _codes(np.array(world.regions_around(hexes.cells.tolist()), object)))


def firsts(codes: Ints) -> Ints:
    """Where each code first occurs, for codes numbered in order of appearance."""
    return np.flatnonzero(np.diff(np.maximum.accumulate(codes), prepend=-1))


def _codes(values: NDArray[Any]) -> Ints:
    return pd.factorize(values)[0]


def _combined(first: Ints, second: Ints) -> Ints:
    return _codes(first * (second.max(initial=0) + 1) + second)


def _merged(codes: Ints, cells: NDArray[Any], describe: Callable[[Cell], Hashable]) -> Ints:
    """Give one code to all those whose first hexes are described alike."""
    numbers: dict[Hashable, int] = {}
    merged = [numbers.setdefault(describe(cell), len(numbers)) for cell in cells[firsts(codes)]]
    return np.array(merged)[codes]


def _hex_kinds(world: World, hexes: Columns, ground: GroundKinds | None) -> Ints:
    kinds = _codes(hexes.terrains)
    if ground:
        regions = _merged(region_codes(world, hexes), hexes.cells, ground.region_values)
        kinds = _combined(kinds, regions)
        read = {word.name for word in ground.words if word.source == "here"}
        edited = (edit.extra for edit in world.own.hexes.edits.values() if edit)
        headers = itertools.chain(world.own.hexes.base.columns, *edited)
        for header in {header for header in headers if as_word(header) in read}:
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
    axial = [world.grid.axial(cell) for step in steps for cell in step]
    edges = np.array(axial, np.intp).reshape(-1, 2, 2) - corner
    on_edge = _codes(np.array([frozenset(each) for each in found.values()], object))
    edge_kinds = _combined(kinds[rows[edges[:, 1, 0], edges[:, 1, 1]]], on_edge)
    edge_samples = [steps[nth] for nth in firsts(edge_kinds)]
    return MapArrays(
        corner, rows, hexes.cells, hexes.labels, kinds, samples, edges, edge_kinds, edge_samples
    )
