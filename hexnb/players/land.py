"""The land that the party has seen. Only the chunks that have changed are read again."""

from collections import defaultdict
from collections.abc import Hashable
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple
from weakref import WeakKeyDictionary

from hexnb.grid import Cell, CellSet, chunk_of
from hexnb.persistent import Map
from hexnb.players.known import Land, Link
from hexnb.rules.state import Chart
from hexnb.world import World
from hexnb.world.hexes import HexColumns


class _Chunk(NamedTuple):
    land: dict[Cell, Land]
    leaving: list[tuple[Cell, Link]]
    """Each step of a path from a seen hex here, with its other end, which may be unseen."""


class Seen(NamedTuple):
    cells: dict[Cell, Land]
    land: tuple[Land, ...]
    links: tuple[Link, ...]
    """Step by step, since where a path begins, and which way it is written, are unseen."""


_last: WeakKeyDictionary[HexColumns, tuple[object, dict[Hashable, _Chunk]]] = WeakKeyDictionary()


def seen_land(world: World, chart: Chart) -> Seen:
    hexes, paths = world.own.hexes, world.own.paths
    edited = defaultdict(set)
    for cell, edit in hexes.edits.items():
        edited[chunk_of(cell)].add((cell, edit and (edit.terrain, edit.name)))
    old_paths, old = _last.get(hexes.base, (None, {}))
    chunks: dict[Hashable, _Chunk] = {}
    for chunk, mask in chart.seen.masks.items():
        key = chunk, mask, chart.crossed.masks.get(chunk), frozenset(edited.get(chunk, ()))
        kept = old_paths is paths and old.get(key)
        chunks[key] = kept or _read(world, CellSet(Map({chunk: mask})), chart.crossed)
    _last[hexes.base] = paths, chunks

    cells: dict[Cell, Land] = {}
    for each in chunks.values():
        cells |= each.land
    links = {
        (link.kind, *link.hexes, link.name): link
        for each in chunks.values()
        for end, link in each.leaving
        if end in cells
    }
    land = sorted(cells.values(), key=attrgetter("hex"))
    return Seen(cells, tuple(land), tuple(map(links.__getitem__, sorted(links))))


def _read(world: World, cells: CellSet, crossed: CellSet) -> _Chunk:
    land = {
        cell: Land(found.label, found.terrain, found.name, cell in crossed)
        for cell in cells
        if (found := world.own.hexes.get(cell))
    }
    leaving = []
    for path in {path.id: path for cell in land for path in world.own.paths.under(cell)}.values():
        for start, end in pairwise(path.hexes):
            if start in land:
                a, b = sorted((land[start].hex, world.grid.label(end)))
                leaving.append((end, Link(path.kind, (a, b), path.name)))
    return _Chunk(land, leaving)
