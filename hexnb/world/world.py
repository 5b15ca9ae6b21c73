"""What the GM prepares, and how it is built from raw sheets."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import pandas as pd

from hexnb.collector import collector_paused
from hexnb.errors import Problem, WorldError
from hexnb.grid import Cell, label_order
from hexnb.words import count, join
from hexnb.world.build_steps import (
    all_sheets,
    check_whole,
    long_names,
    named_procedure,
    origin_of,
    read_settings,
    with_sheet,
    with_unlock_ids,
    without_shown_regions,
)
from hexnb.world.frames import typed_frame
from hexnb.world.hexes import HexColumns, Hexes
from hexnb.world.images import HAS_PICTURE, PICTURE_SHEETS, digest_in
from hexnb.world.lookups import Sheets, WorldLookups
from hexnb.world.map_picture import MapPicture
from hexnb.world.parse import Parser
from hexnb.world.procedure import DEFAULT, Procedure
from hexnb.world.raw import GROUPED_SHEETS, HEX_COLUMNS, SHEETS, RawSheet, known_columns
from hexnb.world.records import RECORDS
from hexnb.world.rows import Rows
from hexnb.world.ruleset_checks import ruleset_faults
from hexnb.world.terrain import UNPAINTED

MAX_HEXES = 999 * 999


def _sheet_frame(name: str) -> Any:
    return property(
        lambda world: typed_frame(name, world.sheet(name)), doc=f"The `{name}` sheet, as a copy."
    )


@dataclass(frozen=True, eq=False, repr=False)
class World(WorldLookups):
    """A validated, immutable world. Make one with `read_world` or `World.from_frames`."""

    notices: tuple[str, ...] = ()
    """What a reader left out or mended."""
    origin: str = ""
    """Names the export that these sheets began as, so that an update knows what has changed."""
    partial: bool = False
    """Whether it was read from keys alone. An update then removes nothing that they leave out."""
    images: dict[str, bytes] = field(default_factory=dict)
    """The images that `picture` columns name, by digest. A world shares them with its edits."""

    @classmethod
    def from_frames(cls, **frames: pd.DataFrame) -> "World":
        """A world from one DataFrame per sheet: `World.from_frames(hexes=…, party=…)`."""
        return build_world({name: RawSheet.of_frame(f, name) for name, f in frames.items()})

    def __repr__(self) -> str:
        sizes = count(len(self.own.hexes), "hex"), count(len(self.own.features), "feature")
        lines = [f"<World “{self.config.name}”: {', '.join(sizes)}>", *self.notices]
        if strange := [name for name in self.unclassed if name != UNPAINTED]:
            lines.append(f"Terrains to class, moderate until then: {join(strange)}.")
        return "\n".join(lines)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, World) and all(
            self._compared(name) == other._compared(name) for name in SHEETS
        )

    def _compared(self, sheet: str) -> object:
        """An export names its procedure and sorts its hexes, and is the same world for all that."""
        if sheet == "settings":
            return [row for row in self.own.settings if row.key != "procedure"]
        return (self.hexes_by_number() if sheet == "hexes" else self.sheet(sheet)).columns

    __hash__ = object.__hash__

    def rows(self, sheet: str) -> Iterator[dict[str, str]]:
        """The rows of any sheet but `hexes`, as text."""
        for record in getattr(self.own, sheet):
            for row in record.rows if sheet in GROUPED_SHEETS else [record]:
                yield row.text(self.grid)

    def sheet(self, name: str) -> RawSheet:
        """A sheet as text, from which the same world can be built again."""
        if name == "hexes":
            columns = self.own.hexes.columns(self.grid)
            known = known_columns(name)
            return RawSheet({k: v for k, v in columns.items() if k in known or any(v)}, name)
        written = RawSheet.of_rows(list(self.rows(name)), name)
        return RawSheet(
            {column: [] for column in known_columns(name)} | dict(written.columns), name
        )

    def hexes_by_number(self) -> RawSheet:
        """The `hexes` sheet in a reader's order, however its rows were first written or added."""
        sheet = self.sheet("hexes")
        order = list(map(label_order, sheet.columns["hex"]))
        rows = sorted(range(len(sheet)), key=order.__getitem__)
        return RawSheet({k: [v[row] for row in rows] for k, v in sheet.columns.items()}, "hexes")

    @property
    def hexes(self) -> pd.DataFrame:
        """Every hex by label, with its H3 index and the region that it is in."""
        return self._hexes_frame.copy()

    @cached_property
    def _hexes_frame(self) -> pd.DataFrame:
        cells = list(self.own.hexes)
        columns = {"h3": cells} | dict(self.sheet("hexes").columns)
        columns["region"] = [
            self._area(cell, own).name if own else around
            for cell, own, around in zip(
                cells, columns["region"], self.regions_around(cells), strict=True
            )
        ]
        return pd.DataFrame(columns, dtype="str").set_index("hex")

    def image(self, name: str) -> bytes | None:
        """The image that a `picture` cell names, if the world has it."""
        return self.images.get(digest_in(name))

    @cached_property
    def image_digests(self) -> set[str]:
        """Of the images that its sheets name."""
        sheets = (getattr(self.own, sheet) for sheet in PICTURE_SHEETS)
        return {digest_in(row.picture) for rows in sheets for row in rows.under(HAS_PICTURE)} - {""}

    @property
    def named_images(self) -> dict[str, bytes]:
        """The images that it has, under the names that its sheets give them."""
        sheets = (getattr(self.own, sheet) for sheet in PICTURE_SHEETS)
        names = sorted({row.picture for rows in sheets for row in rows.under(HAS_PICTURE)})
        return {name: image for name in names if (image := self.image(name))}

    @property
    def picture(self) -> MapPicture | None:
        """The GM's picture of the map, if there is one."""
        return self._map_picture("gm")

    @property
    def players_picture(self) -> MapPicture | None:
        """The picture whose seen hexes players get, if the GM has given them one."""
        return self._map_picture("players")

    def _map_picture(self, audience: str) -> MapPicture | None:
        row = self.own.pictures.get(audience)
        image = self.image(row.picture) if row else None
        if not (row and image):
            return None
        margin = frozenset(row.margin)
        return MapPicture(row.picture, row.lattice, self.grid, image, margin, row.unnumbered)

    features = _sheet_frame("features")
    paths = _sheet_frame("paths")
    regions = _sheet_frame("regions")
    tables = _sheet_frame("tables")
    party = _sheet_frame("party")
    rumors = _sheet_frame("rumors")
    factions = _sheet_frame("factions")
    creatures = _sheet_frame("creatures")
    people = _sheet_frame("people")
    pictures = _sheet_frame("pictures")
    calendar = _sheet_frame("calendar")
    events = _sheet_frame("events")
    terrains = _sheet_frame("terrains")
    barriers = _sheet_frame("barriers")
    supplies = _sheet_frame("supplies")
    choices = _sheet_frame("choices")
    actions = _sheet_frame("actions")
    rules = _sheet_frame("rules")
    settings = _sheet_frame("settings")


@collector_paused()
def build_world(
    sheets: Mapping[str, RawSheet],
    notices: Iterable[str] = (),
    *,
    trusted: bool = False,
    problems: Iterable[Problem] = (),
    procedure: Procedure | None = None,
) -> World:
    """`trusted` skips the checks between records, for a world that has passed them before.

    `problems` are those that a reader has already found, to be listed with the rest.
    """
    raw = all_sheets(sheets)
    if len(raw["hexes"]) > MAX_HEXES:
        raise WorldError(f"{raw['hexes'].source} has too many hexes. The limit is 999 × 999.")

    parser = Parser()
    parser.problems += problems
    # What another sheet takes from one that couldn't be read at all is no further fault.
    parser.spoiled |= {
        f"sheet:{name}" for name in sheets if parser.problems and not raw[name].columns
    }
    for name in () if trusted else SHEETS:
        parser.problems += raw[name].misspelt(known_columns(name))
    parser.problems += () if trusted else long_names(raw["hexes"])
    origin = origin_of(raw["settings"])
    settings, config = read_settings(raw, parser)
    parser.grid = config.grid

    empty: dict[str, Any] = dict.fromkeys(RECORDS, Rows()) | {"settings": settings}
    no_hexes = Hexes(HexColumns([], dict.fromkeys(HEX_COLUMNS, ())))
    world = World(
        Sheets(no_hexes, **empty),
        procedure or named_procedure(config, parser),
        parser.grid,
        tuple(notices),
        origin,
    )
    labelled: dict[str, Cell] = {}
    # Most places are written as the hexes sheet labels them, and are already named.
    parser.locate = lambda place: labelled.get(place) or world.locate(place)
    for name in ("terrains", "hexes", *list(RECORDS)[2:]):
        if name == "hexes":
            found: Any = Hexes(parser.hexes(raw[name], world.terrain_name))
            labelled.update(zip(found.base.columns["hex"], found.base.row_of, strict=True))
        else:
            found = Rows.of(parser.records(name, raw[name]))
        world = with_sheet(world, name, found)

    if not world.own.hexes and not parser.problems:
        message = "There are no hexes. A world needs at least one, with a hex number and a terrain."
        parser.problems.append(Problem(raw["hexes"].source, None, message))
    if "h3" in raw["hexes"].columns:
        world = without_shown_regions(world)
    if not trusted:
        world = with_unlock_ids(world, world.own.features)
        check_whole(world, parser)
        if (
            not (procedure or config.procedure)
            and world.own.rules
            and ruleset_faults(world.ruleset)
        ):
            advice = f"If these rules aren't for {DEFAULT}, name theirs in the setting “procedure”."
            parser.problems.append(Problem(raw["rules"].source, None, advice))
    if parser.problems:
        raise WorldError.listing(parser.problems)
    return world
