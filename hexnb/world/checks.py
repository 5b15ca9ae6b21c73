"""What must hold between a world's records. Each check yields plain sentences."""

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, singledispatch

from PIL import ImageColor

from hexnb.dice import calls, endless_tables
from hexnb.errors import NotationError, PlaceError
from hexnb.formulas import as_word
from hexnb.grid import Cell, disk, distance
from hexnb.words import fold, hint, join
from hexnb.world import stock
from hexnb.world.formula_checks import FormulaChecker
from hexnb.world.hexes import Hex
from hexnb.world.lookups import WorldLookups
from hexnb.world.own_columns import local_columns, local_fault, terrain_faults
from hexnb.world.people import Person
from hexnb.world.records import (
    REGION_RINGS,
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
from hexnb.world.rows import Rows
from hexnb.world.scheduled_events import ScheduledEvent, falls_on
from hexnb.world.terrain import Terrain

GLYPHS = (*(row.terrain for row in stock.terrains()), Terrain("").glyph, "none")


class Checker:
    """`spoiled` holds the names in faulty rows, which are not reported again as missing.

    `whole` says that every record will be checked, so that none need speak for another.
    """

    def __init__(
        self, world: WorldLookups, spoiled: Iterable[str] = (), *, whole: bool = False
    ) -> None:
        self.world = world
        self.spoiled = set(spoiled)
        self.whole = whole

    def on_map(self, cells: Iterable[Cell | None]) -> Iterator[str]:
        off = [self.world.grid.label(cell) for cell in cells if cell and cell not in self.world]
        if off and "sheet:hexes" not in self.spoiled:
            yield f"Hex {join(off[:8])} is not on the map. Add it to the hexes, or pick another."

    def adjoining(self, cells: Iterable[Cell]) -> Iterator[str]:
        for a, b in itertools.pairwise(cells):
            if distance(a, b) != 1:
                labels = join(map(self.world.grid.label, (a, b)))
                yield f"{labels} don't adjoin. List every hex on the way, once."

    def local_values(self, cells: Mapping[str, str]) -> Iterator[str]:
        return filter(None, (local_fault(self.world.ruleset, *cell) for cell in cells.items()))

    def excused(self, name: str, *sheets: str) -> bool:
        return not self.spoiled.isdisjoint([fold(name), *(f"sheet:{sheet}" for sheet in sheets)])

    def table(self, name: str) -> Iterator[str]:
        if not self.world.written_table(name) and not self.excused(name, "tables"):
            yield f"There is no table “{name}”.{hint(name, self.world.table_names) or ' Add it.'}"


def hexes_to_check(world: WorldLookups) -> set[Cell]:
    """The hexes that may be faulty. The rest are passed a column at a time, which is quicker."""
    hexes, regions = world.own.hexes, world.own.regions
    cells = set(hexes.edits.keys())
    for header, values in hexes.base.columns.items():
        if header == "region":
            faulty = {name for name in hexes.base.regions if fold(name) not in regions}
        elif as_word(header) in local_columns(world.ruleset):
            faulty = {text for text in set(values) if local_fault(world.ruleset, header, text)}
        else:
            continue
        if faulty:
            cells.update(itertools.compress(hexes.base.row_of, map(faulty.__contains__, values)))
    return cells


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
    yield from (f"Hex {record.label}: {fault}" for fault in check.local_values(record.extra))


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


def unlockers(world: WorldLookups, key: str) -> list[str]:
    """The ids of the features and rumors that `unlocked_by` could mean."""
    sheets = world.own.features, world.own.rumors
    by_id = [key for rows in sheets if key in rows]
    return by_id or [found.id for rows in sheets for found in rows.named(key)]


@faults.register
def _barrier(record: Barrier, check: Checker) -> Iterator[str]:
    yield from check.on_map(record.hexes)
    if distance(*record.hexes) != 1:
        labels = join(sorted(map(check.world.grid.label, record.hexes)))
        yield f"{labels} don't adjoin. A barrier lies on the edge between two hexes."


@faults.register
def _path(record: Path, check: Checker) -> Iterator[str]:
    if record.kind not in (kinds := check.world.config.paths):
        yield f"kind can't be “{record.kind[:60]}”.{hint(record.kind, kinds)}"
    yield from check.on_map(record.hexes)
    yield from check.adjoining(record.hexes)


@faults.register
def _region(record: Region, check: Checker) -> Iterator[str]:
    centre, world = record.centre, check.world
    if record.table:
        yield from check.table(record.table)
    yield from check.local_values(record.extra)
    if not centre:
        return
    if centre not in world and not any(cell in world for cell in disk(centre, REGION_RINGS)):
        yield from check.on_map([centre])
    first, *others = world.own.regions.under(centre)
    if record in others and not any(world.own.hexes.naming_region(r.key) for r in (first, record)):
        yield f"“{record.name}” has the same centre as “{first.name}”. Move one, or list its hexes."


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
    if len(check.world.own.party.named(record.name)) > 1:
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
def _person(record: Person, check: Checker) -> Iterator[str]:
    return check.on_map([record.hex])


@faults.register
def _event(record: ScheduledEvent, check: Checker) -> Iterator[str]:
    if "sheet:calendar" in check.spoiled:
        return
    rules = check.world.ruleset
    try:
        falls_on(rules.calendar, record)
    except NotationError as error:
        yield f"{record.name}: {error}"
    for fault in FormulaChecker(rules).condition_faults(record.when):
        yield f"{record.name}, when: {fault}"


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
    yield from terrain_faults(check.world.ruleset, record.extra)


def settings_naming_records(world: WorldLookups) -> Iterator[Setting]:
    """Those that an edit of another row can make faulty."""
    return filter(None, map(world.own.settings.get, ("start", "means", "paths", "weather_table")))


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
    if record.setting == "paths" and not check.whole:
        for kind in sorted({path.kind for path in world.own.paths}.difference(config.paths)):
            yield f"paths: the map still has a {kind}. Erase it first, or keep it in the list."
    if record.setting == "weather_table":
        for season in world.ruleset.seasons:
            if not world.written_table(f"{config.weather_table} {season}"):
                yield from check.table(config.weather_table)


def loops(world: WorldLookups) -> Iterator[tuple[str, str]]:
    """The world's own tables that can never end, in whichever terrain they are rolled."""
    names = {*(row.terrain for row in stock.terrains()), *(row.key for row in world.own.terrains)}
    callers = {
        key
        for name in names | world.own.hexes.base.terrains
        if (key := fold(world.terrain_table(world.terrain(name)).name)) in world.own.tables
        and any(calls(entry.result) for entry in world.own.tables[key].table.entries)
    }
    for terrain in callers or [""]:
        yield from _endless(world.procedure.tables, world.own.tables, terrain)


@lru_cache(maxsize=64)
def _endless(
    stock_tables: Rows[WrittenTable], own: Rows[WrittenTable], terrain: str
) -> list[tuple[str, str]]:
    tables = {written.key: written.table for written in (*stock_tables, *own)}
    # A variant is never called by name, but the tables that it calls must end too.
    tables |= {f"{each.key}\n{when}": table for each in own for when, table in each.variants}
    found = endless_tables(tables, {"terrain": terrain})
    return [(name, why) for key, why in found if (name := key.partition("\n")[0]) in own]
