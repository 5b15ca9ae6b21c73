"""What must hold between a world's records. Each check yields plain sentences."""

import itertools
import re
from collections.abc import Iterable, Iterator
from functools import singledispatch

import h3
import numpy as np
from PIL import ImageColor

from hexnb.dice import calls, endless_tables
from hexnb.errors import PlaceError
from hexnb.grid import Cell, distance
from hexnb.words import fold, hint, join
from hexnb.world import stock
from hexnb.world.hexes import Hex
from hexnb.world.records import (
    WILDS,
    Barrier,
    Faction,
    Feature,
    PartyMember,
    Path,
    Region,
    Rumor,
    Setting,
    TerrainRow,
    WrittenTable,
)
from hexnb.world.terrain import Terrain
from hexnb.world.world import World

GLYPHS = (*(row.terrain for row in stock.terrains()), Terrain("").glyph, "none")
_OVERLAP = 4
"""Regions overlap if their centres are this near."""


def _apart(world: World) -> bool:
    """Whether no two regions overlap."""
    centres = [world.grid.axial(region.centre) for region in world.own.regions]
    steps = np.array([world.grid.axial(cell) for cell in h3.grid_disk(world.grid.anchor, _OVERLAP)])
    as_one = np.array([1 << 12, 1])
    places = np.array(centres, dtype=int).reshape(-1, 2) @ as_one
    around = np.add.outer(places, steps[steps.any(axis=1)] @ as_one)
    return len(set(centres)) == len(centres) and not np.isin(around, places, kind="table").any()


class Checker:
    """`spoiled` holds the names in faulty rows, which are not reported again as missing.

    `whole` says that every record will be checked, so that it pays to look at all at once.
    """

    def __init__(self, world: World, spoiled: Iterable[str] = (), *, whole: bool = False) -> None:
        self.world = world
        self.spoiled = set(spoiled)
        self.regions_apart = whole and _apart(world)

    def on_map(self, cells: Iterable[Cell | None]) -> Iterator[str]:
        off = [self.world.grid.label(cell) for cell in cells if cell and cell not in self.world]
        if off and "sheet:hexes" not in self.spoiled:
            yield f"Hex {join(off[:8])} is not on the map. Add it to the hexes, or pick another."

    def adjoining(self, cells: Iterable[Cell]) -> Iterator[str]:
        for a, b in itertools.pairwise(cells):
            if distance(a, b) != 1:
                labels = join(map(self.world.grid.label, (a, b)))
                yield f"{labels} don't adjoin. List every hex on the way, once."

    def excused(self, name: str, *sheets: str) -> bool:
        return not self.spoiled.isdisjoint([fold(name), *(f"sheet:{sheet}" for sheet in sheets)])

    def table(self, name: str) -> Iterator[str]:
        if not self.world.written_table(name) and not self.excused(name, "tables"):
            yield f"There is no table “{name}”.{hint(name, self.world.table_names) or ' Add it.'}"


@singledispatch
def faults(record: object, check: Checker) -> Iterator[str]:
    """What is wrong with one record, given the rest of its world."""
    return iter(())  # A procedure's rows are checked together, by `ruleset_faults`.


@faults.register
def _hex(record: Hex, check: Checker) -> Iterator[str]:
    regions = check.world.own.regions
    name = fold(record.region)
    if regions and name not in {"", WILDS} and name not in regions and not check.excused(name):
        names = [region.name for region in regions]
        yield f"There is no region “{record.region}”.{hint(name, names) or ' Add it.'}"


@faults.register
def _feature(record: Feature, check: Checker) -> Iterator[str]:
    yield from check.on_map([record.hex])
    if (key := record.unlocked_by) and not check.excused(key, "rumors"):
        found = unlockers(check.world, key)
        if not found:
            yield f"Unlocked by: no feature or rumor has the id or name “{key}”. Check it."
        elif len(found) > 1:
            yield f"Unlocked by: “{key}” could be {join(found[:8], 'or')}. Give an id of its own."
        elif found == [record.id]:
            yield "Unlocked by: a feature can't unlock itself. Name another, or a rumor."


def unlockers(world: World, key: str) -> list[str]:
    """The ids of the features and rumors that `unlocked_by` could mean."""
    sheets = world.own.features, world.own.rumors
    by_id = [key for rows in sheets if key in rows]
    return by_id or [found.id for rows in sheets for found in rows.under(f"name:{fold(key)}")]


@faults.register
def _barrier(record: Barrier, check: Checker) -> Iterator[str]:
    yield from check.on_map(record.hexes)
    yield from check.adjoining(record.hexes)


@faults.register
def _path(record: Path, check: Checker) -> Iterator[str]:
    if record.kind not in (kinds := check.world.config.paths):
        yield f"kind can't be “{record.kind[:60]}”.{hint(record.kind, kinds)}"
    yield from check.on_map(record.hexes)
    yield from check.adjoining(record.hexes)


@faults.register
def _region(record: Region, check: Checker) -> Iterator[str]:
    centre, world = record.centre, check.world
    if centre not in world and not any(cell in world for cell in h3.grid_disk(centre, 2)):
        yield from check.on_map([record.centre])
    if record.table:
        yield from check.table(record.table)
    around = () if check.regions_apart else h3.grid_disk(centre, _OVERLAP)
    near = [other for cell in around for other in world.own.regions.under(cell)]
    rivals = [other for other in near if other.key != record.key]
    if others := sorted(f"“{r.name}”" for r in rivals if not _overlap_settled(world, record, r)):
        yield (
            f"“{record.name}” overlaps {join(others)}. Set their centres at least 5 hexes apart, "
            "or give the hexes that they share a region."
        )


def _overlap_settled(world: World, one: Region, other: Region) -> bool:
    """Whether the hexes that two regions share say which they are in.

    One such hex is enough, so that adding hexes to the map can't make a world faulty.
    """
    cells = set(h3.grid_disk(one.centre, 2)).intersection(h3.grid_disk(other.centre, 2))
    shared = list(filter(None, map(world.own.hexes.get, cells)))
    return not shared or any(found.region for found in shared)


@faults.register
def _table(record: WrittenTable, check: Checker) -> Iterator[str]:
    if record.key == "terrain":
        yield "No table may be called “terrain”: [terrain] means the hex's own. Rename it."
    for row in record.rows:
        for name in calls(row.result):
            if name != "terrain":
                for why in check.table(name):
                    yield f"Roll {row.roll} calls [{name}]. {why} For plain text, write \\[{name}]."


@faults.register
def _member(record: PartyMember, check: Checker) -> Iterator[str]:
    if len(check.world.own.party.under(f"name:{fold(record.name)}")) > 1:
        yield f"Two members are called “{record.name}”. Rename one."
    if record.hp is not None and record.max_hp is not None and record.hp > record.max_hp:
        yield f"{record.name} has {record.hp} HP, over the maximum of {record.max_hp}. Change one."


@faults.register
def _rumor(record: Rumor, check: Checker) -> Iterator[str]:
    return check.on_map([record.hex])


@faults.register
def _faction(record: Faction, check: Checker) -> Iterator[str]:
    yield from check.on_map([record.hex, *record.route])
    yield from check.adjoining(record.route)
    if record.hex and record.route and record.hex not in record.route:
        yield f"“{record.name}” starts off its route. Pick a hex on the route, or leave hex blank."


@faults.register
def _terrain(record: TerrainRow, check: Checker) -> Iterator[str]:
    if record.like and not stock.terrain_called(record.like):
        names = [row.terrain for row in stock.terrains()]
        yield f"like: “{record.like}” is not a stock terrain.{hint(record.like, names)}"
    if record.glyph and record.glyph not in GLYPHS:
        yield f"glyph: there is no glyph “{record.glyph}”.{hint(record.glyph, GLYPHS)}"
    colour = record.colour
    if (
        colour
        and colour not in ImageColor.colormap
        and not re.fullmatch(r"#([\da-f]{3}){1,2}", colour)
    ):
        yield f"colour: “{colour[:60]}” is not a colour. Write it like #8dba78 or olive."


@faults.register
def _setting(record: Setting, check: Checker) -> Iterator[str]:
    world, config = check.world, check.world.config
    if record.setting == "start" and record.value:
        try:
            yield from check.on_map([world.locate(record.value)])
        except PlaceError as error:
            if not check.excused(record.value, "hexes", "features"):
                yield f"start: {error}"
    if record.setting == "means" and config.means not in config.travel:
        yield f"“{config.means}” is not a means of travel.{hint(config.means, config.travel)}"
    if record.setting == "weather_table":
        for season in config.seasons:
            if not world.written_table(f"{config.weather_table} {season}"):
                yield from check.table(config.weather_table)


def loops(world: World) -> Iterator[tuple[str, str]]:
    """The world's own tables that can never end, in whichever terrain they are rolled."""
    tables = {key: written.table for key, written in world.ruleset.tables.items()}
    # A variant is never called by name, but the tables that it calls must end too.
    tables |= {
        f"{written.key}\n{when}": table
        for written in world.own.tables
        for when, table in written.variants
    }
    names = {*(row.terrain for row in stock.terrains()), *(row.key for row in world.own.terrains)}
    callers = {
        key
        for name in names | world.own.hexes.base.terrains
        if (key := fold(world.terrain_table(world.terrain(name)).name)) in world.own.tables
        and any(calls(entry.result) for entry in tables[key].entries)
    }
    for terrain in callers or [""]:
        for key, message in endless_tables(tables, {"terrain": terrain}):
            if (name := key.partition("\n")[0]) in world.own.tables:
                yield name, message
