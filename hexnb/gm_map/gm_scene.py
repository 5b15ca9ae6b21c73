"""The GM's map: all of the world, with what the party knows of it marked."""

import zlib
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache

import numpy as np
import pandas as pd

from hexnb.drawing.scene import Edge, Ground, Mark, Party, Pin, Scene, Stretch, Tile
from hexnb.drawing.whole_map import LazyTiles, TerrainArray, Way
from hexnb.gm_map.regions import Regions
from hexnb.gm_map.whole_picture import backdrop_of
from hexnb.grid import Cell, Grid
from hexnb.rules import Prep, State
from hexnb.rules.believed_hexes import players_cell
from hexnb.rules.discovery import sight
from hexnb.rules.factions import whereabouts
from hexnb.rules.mapper_notes import mapper_notes
from hexnb.rules.state import Chart
from hexnb.world import World
from hexnb.world.hexes import HexColumns

_REMEMBERED_HEXES = 30_000


def gm_scene(prep: Prep, state: State) -> Scene:
    """Takes no longer on a large world: hexes are looked up only when they are drawn."""
    world, chart, at = prep.world, state.chart, state.position
    party = Party(
        *(at.cell, at.origin, at.progress, at.cost, at.heading, at.carry, chart.trail),
        sight=max(sight(world, state, at.cell), 1) if at.cell in world else 0,
        believed=players_cell(world, state) if state.astray else None,
    )
    return Scene(
        world.grid,
        _KnownLand(_tile_cache(world), chart),
        seen=chart.seen,
        crossed=chart.crossed,
        party=party,
        pins=sorted(_pins(prep, state)),
        title=world.config.name,
        hex_miles=world.config.hex_miles,
        picture=backdrop_of(world.picture),
    )


def _pins(prep: Prep, state: State) -> Iterator[Pin]:
    yield from (Pin(cell, "note", text) for cell, text in mapper_notes(prep, state).items())
    for rumor in state.rumors.values():
        if rumor.status == "pending":
            if rumor.pin:
                yield Pin(rumor.pin, "rumor", rumor.text)
            if rumor.cell and rumor.cell != rumor.pin:
                yield Pin(rumor.cell, "truth", rumor.text)
    for faction, now in whereabouts(prep.world, state):
        if now.cell:
            yield Pin(now.cell, "faction", faction.name)


class _TileCache:
    """One world's tiles, as they are before the party knows of any feature."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.tile = lru_cache(_REMEMBERED_HEXES)(self._tile)
        self.features_at = lru_cache(_REMEMBERED_HEXES)(world.features_at)
        self._ground = cache(self._make_ground)
        self.with_known = lru_cache(_REMEMBERED_HEXES)(self._with_known)
        self.regions = Regions(world, _REMEMBERED_HEXES)

    def _make_ground(self, name: str) -> Ground:
        terrain = self.world.terrain(name)
        return Ground(terrain.name, terrain.colour, terrain.glyph)

    def _tile(self, cell: Cell) -> Tile | None:
        world = self.world
        if (hex := world.own.hexes.get(cell)) is None:
            return None
        features = world.features_at(cell)
        tile = Tile(
            self._ground(hex.terrain),
            hex.name,
            tuple(Mark(f.name, f.tier, f.visibility, f.haven, known=False) for f in features),
            zone=self.regions.zone(cell),
            names_zone=self.regions.is_named_in(cell),
        )
        paths, barriers = world.own.paths.under(cell), world.own.barriers.under(cell)
        if not (paths or barriers):
            return tile
        links = dict.fromkeys(Stretch(path.kind, to) for path in paths for to in path.beside(cell))
        return tile._replace(
            roads=tuple(to for kind, to in links if kind == "road"),
            rivers=tuple(to for kind, to in links if kind == "river"),
            paths=tuple(link for link in links if link.kind not in {"road", "river"}),
            barriers=tuple(Edge(b.kind, b.beyond(cell), b.cost is not None) for b in barriers),
        )

    def _with_known(self, cell: Cell, known: tuple[bool, ...]) -> Tile | None:
        """`known` says, for each of the hex's features, whether the party knows of it."""
        if (tile := self.tile(cell)) is None:
            return None
        marks = (mark._replace(known=k) for mark, k in zip(tile.marks, known, strict=True))
        return tile._replace(marks=tuple(marks))

    @cached_property
    def terrain_array(self) -> TerrainArray:
        hexes, grid = self.world.own.hexes, self.world.grid
        positions, codes, names = _base_terrain_array(hexes.base, grid)
        # Two terrain names are never the same ground, so each keeps its code.
        return TerrainArray(positions, codes, [self._ground(name) for name in names]).adding(
            (grid.position(cell), self._ground(hex.terrain) if hex else None)
            for cell, hex in hexes.edits.items()
        )

    @cached_property
    def landmarks(self) -> list[Cell]:
        notable = [f for f in self.world.own.features if f.haven or f.tier == "major"]
        notable.sort(key=lambda f: (not f.haven, f.tier != "major", zlib.crc32(f.hex.encode())))
        return list(dict.fromkeys(feature.hex for feature in notable))

    @cached_property
    def ways(self) -> list[Way]:
        own = self.world.own
        barriers = (Way(each.kind, each.hexes, barrier=True) for each in own.barriers)
        return [*(Way(path.kind, path.hexes) for path in own.paths), *barriers]


_tile_cache = lru_cache(2)(_TileCache)


@lru_cache(1)
def _base_terrain_array(base: HexColumns, grid: Grid) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """The hexes as they were read. Edits share them, so painting doesn't repeat this."""
    positions = np.array([grid.read(label) for label in base.columns["hex"]], np.int64)
    codes, names = pd.factorize(np.array(base.columns["terrain"], object))
    return positions.reshape(-1, 2), codes, list(names)


class _KnownLand(LazyTiles):
    def __init__(self, tile_cache: _TileCache, chart: Chart) -> None:
        self._tile_cache, self._chart = tile_cache, chart

    def get(self, cell: Cell, default: None = None) -> Tile | None:  # type: ignore[override]
        tile = self._tile_cache.tile(cell)
        if tile and tile.marks:
            known = map(self._chart.knows, self._tile_cache.features_at(cell))
            return self._tile_cache.with_known(cell, tuple(known))
        return tile or default

    def __getitem__(self, cell: Cell) -> Tile:
        if tile := self.get(cell):
            return tile
        raise KeyError(cell)

    def __iter__(self) -> Iterator[Cell]:
        self._tile_cache.regions.look_up_all()
        return iter(self._tile_cache.world.own.hexes)

    def __len__(self) -> int:
        return len(self._tile_cache.world.own.hexes)

    def terrain_array(self) -> TerrainArray:
        return self._tile_cache.terrain_array

    def landmarks(self) -> Sequence[Cell]:
        return self._tile_cache.landmarks

    def ways(self) -> Sequence[Way]:
        return self._tile_cache.ways
