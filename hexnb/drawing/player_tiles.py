"""The tiles of the players' map, made a chunk at a time and only when they are looked at."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain, compress
from operator import is_not

import numpy as np
from numpy.typing import NDArray

from hexnb.drawing.geometry import Box
from hexnb.drawing.places import is_place, notability
from hexnb.drawing.scene import Edge, Ground, Mark, Stretch, Tile
from hexnb.drawing.whole_map import LazyTiles, TerrainArray, Way
from hexnb.grid import Cell, CellSet, Grid, chunk_of
from hexnb.persistent import Map
from hexnb.players import PlayerView
from hexnb.players.chunks import KnownChunk
from hexnb.players.known import Place

_UNSEEN = Ground("unseen", "#e9e4d6")
"""Under a place that is known of, in land that isn't."""
_NO_LAND = KnownChunk({}, ())

parse_label = lru_cache(50_000)(Grid.parse)


def prominence(place: Place) -> int:
    """Sorts first the name that best labels a hex: `Ashby`, then `The Mill`, then `A well`."""
    return {"the": 1, "a": 2, "an": 2}.get(place.name.partition(" ")[0].lower(), 0)


class ChunkTiles:
    def __init__(
        self, grid: Grid, grounds: Mapping[str, Ground], known: KnownChunk, places: Sequence[Place]
    ) -> None:
        self._grid, self._grounds, self.known, self.places = grid, grounds, known, places
        self.crossed = CellSet().adding(c for c, land in known.land.items() if land.crossed).masks

    @cached_property
    def tiles(self) -> dict[Cell, Tile]:
        marks: dict[Cell, tuple[Mark, ...]] = defaultdict(tuple)
        for place in sorted(self.places, key=prominence):
            # A feature's tier is the GM's, so what stands out is where the party has been.
            mark = Mark(place.name, "major" if place.visited else "minor")
            marks[parse_label(self._grid, place.hex or "")] += (mark,)
        tiles = {cell: Tile(_UNSEEN, marks=here) for cell, here in marks.items()}
        for cell, land in self.known.land.items():
            tiles[cell] = Tile(self._grounds[land.terrain], land.name, marks.get(cell, ()))
        for kind, ends, barrier in self.ways:
            for here, there in (ends, ends[::-1]):
                if tile := tiles.get(here):
                    tiles[here] = _linked(tile, kind, there, barrier)
        return dict(sorted(tiles.items()))

    @cached_property
    def ways(self) -> list[Way]:
        return [
            Way(link.kind, tuple(parse_label(self._grid, hex) for hex in link.hexes), link.barrier)
            for link in self.known.links
        ]

    @cached_property
    def landmarks(self) -> list[tuple[tuple[bool, bool, bool, int], Cell]]:
        return [(notability(c, tile), c) for c, tile in self.tiles.items() if is_place(tile)]

    @cached_property
    def _terrains(self) -> dict[str, str | None]:
        """By label. None is unseen."""
        unseen = dict.fromkeys(place.hex or "" for place in self.places)
        return unseen | {land.hex: land.terrain for land in self.known.land.values()}

    @cached_property
    def positions(self) -> NDArray[np.int64]:
        return np.array(list(map(self._grid.read, self._terrains)), np.int64)

    @cached_property
    def bounds(self) -> Box:
        """In columns and rows."""
        return Box.around(map(self._grid.read, self._terrains))

    def terrains(self) -> Iterator[str | None]:
        """In the order of `positions`."""
        return iter(self._terrains.values())


def _linked(tile: Tile, kind: str, to: Cell, barrier: bool) -> Tile:
    if barrier:
        return tile._replace(barriers=(*tile.barriers, Edge(kind, to)))
    if kind == "road":
        return tile._replace(roads=tuple(dict.fromkeys((*tile.roads, to))))
    if kind == "river":
        return tile._replace(rivers=tuple(dict.fromkeys((*tile.rivers, to))))
    return tile._replace(paths=(*tile.paths, Stretch(kind, to)))


def _differing(old: Mapping[Cell, object], new: Mapping[Cell, object]) -> set[Cell]:
    """The keys whose values aren't the same object. No loop in Python runs over all of them."""
    if old is new:
        return set()
    return {*compress(new, map(is_not, map(old.get, new), new.values())), *old.keys() - new.keys()}


class PlayerTiles(LazyTiles):
    """Only the chunks that differ from those of the `earlier` tiles are made again."""

    def __init__(self, view: PlayerView, earlier: "PlayerTiles | None" = None) -> None:
        self.grid = grid = view.grid
        self.grounds = {name: Ground(name, look.colour, look.glyph) for name, look in view.looks}
        if earlier and (earlier.grid != grid or earlier.grounds.items() - self.grounds.items()):
            earlier = None
        self._land, self._places = view.chunks, view.known.places
        same = earlier and earlier._places == self._places
        self._filed: dict[Cell, list[Place]] = earlier._filed if earlier and same else self._file()
        self.chunks: dict[Cell, ChunkTiles] = dict(earlier.chunks) if earlier else {}
        self.reshaped = not earlier
        """Whether a chunk has come, gone or changed its bounds."""
        masks: Map[Cell, int] = earlier.crossed.masks if earlier else Map()
        changed = _differing(earlier._land if earlier else {}, self._land)
        for name in changed | _differing(earlier._filed if earlier else {}, self._filed):
            old, known = self.chunks.pop(name, None), self._land.get(name, _NO_LAND)
            places = self._filed.get(name, ())
            if old and (old.known, old.places) == (known, places):
                self.chunks[name] = old
                continue
            if known.land or places:
                self.chunks[name] = ChunkTiles(grid, self.grounds, known, places)
            new = self.chunks.get(name)
            masks = (
                masks.insert(name, new.crossed[name])
                if new and new.crossed
                else masks.discard(name)
            )
            self.reshaped = self.reshaped or not (old and new and old.bounds == new.bounds)
        self.crossed: CellSet = CellSet(masks)

    def _file(self) -> dict[Cell, list[Place]]:
        filed = defaultdict(list)
        for place in self._places:
            if place.hex:
                filed[chunk_of(parse_label(self.grid, place.hex))].append(place)
        return filed

    def _in_order(self) -> list[ChunkTiles]:
        return [self.chunks[name] for name in sorted(self.chunks)]

    def __getitem__(self, cell: Cell) -> Tile:
        return self.chunks[chunk_of(cell)].tiles[cell]

    def __iter__(self) -> Iterator[Cell]:
        return chain.from_iterable(chunk.tiles for chunk in self._in_order())

    def __len__(self) -> int:
        return sum(len(chunk.tiles) for chunk in self.chunks.values())

    def __bool__(self) -> bool:
        return bool(self.chunks)

    def terrain_array(self) -> TerrainArray:
        if not (chunks := self._in_order()):
            return TerrainArray.blank()
        terrains = list(chain.from_iterable(chunk.terrains() for chunk in chunks))
        codes = {name: code for code, name in enumerate(dict.fromkeys(terrains))}
        return TerrainArray(
            np.concatenate([chunk.positions for chunk in chunks]),
            np.fromiter(map(codes.__getitem__, terrains), np.int64),
            [_UNSEEN if name is None else self.grounds[name] for name in codes],
        )

    def landmarks(self) -> Sequence[Cell]:
        return [cell for _, cell in sorted(chain(*(c.landmarks for c in self.chunks.values())))]

    def ways(self) -> Sequence[Way]:
        return list(dict.fromkeys(chain(*(chunk.ways for chunk in self._in_order()))))
