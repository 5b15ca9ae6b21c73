"""The look-ups that steps make of a world, cached for as long as that world is in use."""

from functools import lru_cache, partial
from typing import NamedTuple
from weakref import WeakKeyDictionary, proxy, ref

from hexnb.formulas import Value, as_word
from hexnb.grid import Cell, CellSet, disk
from hexnb.rules.engine.obstacles import obstacle
from hexnb.words import fold
from hexnb.world import Feature, Terrain, World
from hexnb.world.lookups import Sheets
from hexnb.world.records import Region
from hexnb.world.rows import Rows
from hexnb.world.vocabulary import TERRAIN_COLUMNS, cell_value

_MOST_CACHED = 10_000
_MOST_DISKS = 1000


class TerrainWords(NamedTuple):
    """A terrain, as formulas read it."""

    terrain: Terrain
    names: frozenset[str]
    columns: dict[str, Value]


@lru_cache(maxsize=512)
def words_of_terrain(terrain: Terrain) -> TerrainWords:
    columns = {name: getattr(terrain, name) for name in TERRAIN_COLUMNS}
    columns |= {name: cell_value(text) for name, text in terrain.columns}
    return TerrainWords(terrain, frozenset({terrain.name, terrain.like, terrain.going}), columns)


@lru_cache(maxsize=8)
def _have_columns(regions: Rows[Region]) -> bool:
    """Finding a hex's region is slow, and most have no columns of their own."""
    return any(row.extra for row in regions)


def _own_values(world: World, cell: Cell) -> dict[str, Value]:
    """The numbers in a hex's own columns, laid over those in its region's."""
    regions = world.own.regions
    region = regions.get(fold(world.region_at(cell).name)) if _have_columns(regions) else None
    rows = world.hex(cell), region
    found: dict[str, Value] = {}
    for header, text in (pair for row in rows if row for pair in row.extra.items()):
        if not isinstance(value := cell_value(text), str):
            found.setdefault(as_word(header), value)
    return found


class Disk(NamedTuple):
    """What lies within some distance of a hex."""

    cells: list[Cell]
    on_map: CellSet
    overt: list[Feature]


def _disk(world: World, centre: Cell, radius: int) -> Disk:
    cells = disk(centre, radius)
    overt = [f for cell in cells for f in world.features_at(cell) if f.visibility == "overt"]
    return Disk(cells, CellSet().adding(cell for cell in cells if cell in world), overt)


class CachedWorld:
    def __init__(self, world: World) -> None:
        self.world = ref(world)
        world = proxy(world)  # Or the cache would keep its own key alive.
        cached = lru_cache(_MOST_CACHED)
        self.terrain_words = cached(lambda cell: words_of_terrain(world.terrain_at(cell)))
        self.own_values = cached(partial(_own_values, world))
        self.features_at = cached(partial(World.features_at, world))
        self.disk = lru_cache(_MOST_DISKS)(partial(_disk, world))
        self.path_kinds = cached(partial(World.path_kinds, world))
        self.obstacle = cached(partial(obstacle, world))
        self.neighbour = cached(world.grid.step)
        self.heading = cached(world.grid.heading)


_CACHED: WeakKeyDictionary[Sheets, CachedWorld] = WeakKeyDictionary()
"""By the world's sheets, since a world as a key would be compared hex by hex."""


def cached_world(world: World) -> CachedWorld:
    cached = _CACHED.get(world.own)
    if cached is None or cached.world() is not world:
        cached = _CACHED[world.own] = CachedWorld(world)
    return cached
