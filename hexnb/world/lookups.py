"""What can be looked up in a world: its hexes, what lies on them, its terrains and its tables."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

import h3

from hexnb.dice import Table
from hexnb.errors import PlaceError, RuleError
from hexnb.grid import Cell, Grid, label_order
from hexnb.words import fold, hint, join
from hexnb.world import stock
from hexnb.world.calendars import Calendar
from hexnb.world.creatures import Creature
from hexnb.world.fields import as_text
from hexnb.world.hexes import Hex, Hexes
from hexnb.world.map_picture import PictureRow
from hexnb.world.people import Person
from hexnb.world.procedure import PROCEDURE_SHEETS, Procedure
from hexnb.world.procedure_records import ActionRow, Choice, Rule, Supply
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
    edge_key,
)
from hexnb.world.rows import Rows
from hexnb.world.ruleset import Names, Ruleset, ruleset_of
from hexnb.world.scheduled_events import ScheduledEvent
from hexnb.world.settings import Settings
from hexnb.world.terrain import Terrain, resolve_terrain

Named = TypeVar("Named", Creature, Person, Faction, ScheduledEvent)


def row_named(noun: str, rows: Rows[Named], name: str) -> Named:
    if found := rows.get(fold(name)):
        return found
    raise RuleError(f"No {noun} is called “{name}”.{hint(name, [row.name for row in rows][:2000])}")


@lru_cache(maxsize=1024)
def _terrain(name: str, own: Rows[TerrainRow] | None, usual: Rows[TerrainRow]) -> Terrain:
    return resolve_terrain(name, own[name] if own else None, usual)


class Area(NamedTuple):
    """The region that a hex is in, whether written, tiled or the wilds."""

    name: str = WILDS
    dangerous: bool = False
    table: str = WILDS
    centre: Cell | None = None


@dataclass(frozen=True, eq=False)
class Sheets:
    """A world's own records. Its procedure's rows and the stock party are not among them."""

    hexes: Hexes
    settings: Rows[Setting]
    terrains: Rows[TerrainRow]
    features: Rows[Feature]
    paths: Rows[Path]
    regions: Rows[Region]
    tables: Rows[WrittenTable]
    party: Rows[PartyMember]
    rumors: Rows[Rumor]
    factions: Rows[Faction]
    creatures: Rows[Creature]
    people: Rows[Person]
    pictures: Rows[PictureRow]
    calendar: Rows[Calendar]
    events: Rows[ScheduledEvent]
    barriers: Rows[Barrier]
    supplies: Rows[Supply]
    choices: Rows[Choice]
    actions: Rows[ActionRow]
    rules: Rows[Rule]


@dataclass(frozen=True, eq=False, repr=False)
class WorldLookups:
    """The part of a `World` that checks and rules read."""

    own: Sheets
    procedure: Procedure
    grid: Grid

    @cached_property
    def ruleset(self) -> Ruleset:
        """The rules in force: the procedure, with this world's own rows laid over it."""
        own, base = self.own, self.own.hexes.base
        names = Names(
            base.terrains, base.regions, own.barriers, own.regions, own.party, own.calendar
        )
        return ruleset_of(self.procedure, names, *(getattr(own, s) for s in PROCEDURE_SHEETS))

    @cached_property
    def config(self) -> Settings:
        """The general settings in force."""
        return self.ruleset.config

    def record(self, sheet: str, key: str) -> Any:
        """What a sheet has under a key, or None. A hex's key is its label."""
        return getattr(self.own, sheet).get(self.grid.parse(key) if sheet == "hexes" else key)

    # Hexes and what lies on them

    def __contains__(self, cell: Cell) -> bool:
        return cell in self.own.hexes

    def hex(self, cell: Cell) -> Hex:
        if (found := self.own.hexes.get(cell)) is None:
            raise PlaceError(f"Hex {self.grid.label(cell)} is not on the map.")
        return found

    def locate(self, place: str | int) -> Cell:
        """The cell that a label, an H3 index or a unique place name means, on the map or off."""
        text = as_text(place)
        try:
            cell = self.grid.parse(text)
        except PlaceError as error:
            if named := self._named(text):
                return named
            if not any(letter.isdigit() for letter in text):
                raise PlaceError(f"No place is called “{text[:60]}”. {error}") from None
            raise
        # On a lettered map, a name such as "K2" can read as a hex off its edge.
        if self.grid.numbers.letters and cell not in self:
            return self._named(text) or cell
        return cell

    def _named(self, name: str) -> Cell | None:
        features = self.own.features.named(name)
        cells = {*self.own.hexes.named(name), *(each.hex for each in features)} if name else ()
        if len(cells) > 1:
            labels = join(sorted(map(self.grid.label, cells), key=label_order)[:8], "or")
            raise PlaceError(f"“{name}” could be {labels}. Give the hex number.") from None
        return next(iter(cells), None)

    def cell(self, place: str | int) -> Cell:
        """As `locate`, for a hex that must be on the map."""
        if isinstance(place, str) and place in self:
            return place
        return self.hex(self.locate(place)).cell

    def features_at(self, cell: Cell) -> list[Feature]:
        return self.own.features.under(cell)

    def feature(self, name: str, near: Cell | None = None) -> Feature:
        """By id or name. Among namesakes, the one in the hex `near` is meant."""
        if by_id := self.own.features.get(name):
            return by_id
        named = self.own.features.named(name)
        named = [feature for feature in named if feature.hex == near] or named
        if not named:
            names = [feature.name for feature in self.own.features][:2000]
            raise RuleError(f"No feature is called “{name}”.{hint(name, names)}")
        if len(named) > 1:
            ids = join([feature.id for feature in named[:8]], "or")
            raise RuleError(f"Several features are called “{name}”. Give its id: {ids}.")
        return named[0]

    def creature(self, name: str) -> Creature:
        return row_named("creature", self.own.creatures, name)

    def person(self, name: str) -> Person:
        return row_named("person", self.own.people, name)

    def links(self, cell: Cell, kind: str) -> list[Cell]:
        """The adjoining cells that a path of this kind joins to this one."""
        paths = (path for path in self.own.paths.under(cell) if path.kind == kind)
        return list(dict.fromkeys(other for path in paths for other in path.beside(cell)))

    def road(self, a: Cell, b: Cell) -> bool:
        """Whether a road joins these two hexes."""
        return b in self.links(a, "road")

    def path_kinds(self, a: Cell, b: Cell) -> frozenset[str]:
        """The kinds of path that join two hexes, or that pass through one that is given twice."""
        paths = self.own.paths.under(a)
        return frozenset(path.kind for path in paths if a == b or b in path.beside(a))

    def barrier(self, a: Cell, b: Cell) -> Barrier | None:
        """What stands on the edge between two hexes."""
        return self.own.barriers.get(edge_key(a, b))

    @cached_property
    def _areas(self) -> dict[Cell, Area]:
        return {}

    def region_at(self, cell: Cell) -> Area:
        """The region that a hex names, or else the one around it."""
        if cell not in self._areas:
            found = self.own.hexes.get(cell)
            self._areas[cell] = self._area(cell, found.region if found else "")
        return self._areas[cell]

    def region_around(self, cell: Cell) -> Area:
        """The region that a hex is in unless it names one: that of the nearest centre in reach."""
        return self._area(cell, "")

    def region_hexes(self, name: str) -> list[Cell]:
        """Every hex of a region that the sheets name."""
        region, hexes = self.own.regions.get(fold(name)), self.own.hexes
        near = h3.grid_disk(region.centre, REGION_RINGS) if region and region.centre else ()
        unnamed = (found.cell for found in map(hexes.get, near) if found and not found.region)
        around = [cell for cell in unnamed if fold(self.region_around(cell).name) == fold(name)]
        return around + hexes.naming_region(name)

    def _area(self, cell: Cell, own_name: str) -> Area:
        regions = self.own.regions
        if own_name:
            region = regions.get(fold(own_name))
        elif not regions:
            centre = self.grid.tile_centre(cell)
            return Area(f"Region {self.grid.label(centre)}", centre=centre)
        else:
            # H3 lists a disk ring by ring, so the first centre found is the nearest.
            near = h3.grid_disk(cell, REGION_RINGS)
            region = next((found for other in near for found in regions.under(other)), None)
        name = region.name if region else own_name or WILDS
        table = (region and region.table) or (name if fold(name) in self.own.tables else WILDS)
        return (
            Area(name, region.dangerous, table, region.centre)
            if region
            else Area(name, False, table)
        )

    def regions_around(self, cells: Sequence[Cell]) -> list[str]:
        """For many hexes at once, the name of the region that each is in unless it names one."""
        disks = [
            (r.name, h3.grid_disk(r.centre, REGION_RINGS)) for r in self.own.regions if r.centre
        ]
        around = {cell: name for name, disk in disks for cell in disk}
        if len(around) < sum(len(disk) for _, disk in disks):
            cover = Counter(cell for _, disk in disks for cell in disk)
            around |= {cell: self.region_around(cell).name for cell in cells if cover[cell] > 1}
        for cell in () if self.own.regions else cells:
            if cell not in around:
                tile = self.region_around(cell)
                around |= dict.fromkeys(h3.grid_disk(tile.centre, REGION_RINGS), tile.name)
        return [around.get(cell, WILDS) for cell in cells]

    # Terrains and tables

    def terrain(self, name: str) -> Terrain:
        own = self.own.terrains
        return _terrain(name, own if name in own else None, self.procedure.terrains)

    def terrain_at(self, cell: Cell) -> Terrain:
        return self.terrain(self.hex(cell).terrain)

    def terrain_name(self, word: str) -> str:
        """The world's own terrain of that name, or the stock one it means, or else the word."""
        name = fold(word)
        listed = name in self.own.terrains or name in self.procedure.terrains
        return name if listed else stock.terrain_called(name) or name

    @cached_property
    def terrain_names(self) -> tuple[str, ...]:
        """Every terrain that the map uses."""
        hexes = self.own.hexes
        used = set(hexes.columns(self.grid)["terrain"]) if hexes.edits else hexes.base.terrains
        return tuple(sorted(used))

    @property
    def unclassed(self) -> tuple[str, ...]:
        """Terrain words on the map that hexnb doesn't know and the GM hasn't classed."""
        return tuple(name for name in self.terrain_names if not self.terrain(name).classed)

    def written_table(self, name: str) -> WrittenTable | None:
        return self.own.tables.get(fold(name)) or self.procedure.tables.get(fold(name))

    def table(self, name: str) -> Table:
        """The world's own table of that name, or else the stock one."""
        if written := self.written_table(name):
            return written.table
        raise RuleError(f"No table is called “{name}”.{hint(name, self.table_names)}")

    @property
    def table_names(self) -> list[str]:
        unchanged = (table for table in self.procedure.tables if table.key not in self.own.tables)
        return [written.table.name for written in (*self.own.tables, *unchanged)]

    def terrain_table(self, terrain: Terrain, kind: str = "") -> Table:
        """A terrain's encounters, or with `kind="hazards"` its hazards.

        The world's own tables come before stock ones, and a terrain borrows from what it is like.
        """
        names = [f"{name} {kind}".strip() for name in (terrain.name, terrain.like) if name]
        for tables in (self.own.tables, self.procedure.tables):
            for name in (*names, *filter(None, [kind])):
                if written := tables.get(name):
                    return written.table
        return self.procedure.tables["plains"].table
