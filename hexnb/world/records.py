"""One typed record for each kind of row in a world's sheets."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import AfterValidator, BeforeValidator, Field

from hexnb.dice import Table, check_dice, parse_spans
from hexnb.dice.tables import OPEN
from hexnb.grid import Cell, Grid, label_order
from hexnb.words import fold, slug
from hexnb.world.calendar_rows import CalendarRow
from hexnb.world.creatures import Creature, ThreatNumber
from hexnb.world.fields import (
    Decimal,
    DiceText,
    Flag,
    Folded,
    HexCell,
    HexCells,
    Large,
    WordList,
    as_text,
)
from hexnb.world.images import HAS_PICTURE
from hexnb.world.map_picture import PictureRow
from hexnb.world.people import Person
from hexnb.world.procedure_records import ActionRow, Choice, Effects, FormulaText, Rule, Supply
from hexnb.world.record import Record, WithId
from hexnb.world.rows import name_key
from hexnb.world.scheduled_events import ScheduledEvent
from hexnb.world.settings import Amount, Modifier, Small, setting_name

WILDS = "wilds"
REGION_RINGS = 2
"""How far a region reaches from its centre, which makes 19 hexes."""
WEATHER_MODIFIERS = ("travel", "navigation", "sight", "lean")
COUNTED_AS = "counted as"
"""The column in which a reworded table entry has the words that its uses are counted under."""

MemberKind: TypeAlias = Literal["pc", "hireling", "mount"]
MemberStatus: TypeAlias = Literal["out", "home", "dead"]
Height = Annotated[
    float, Field(ge=0, le=100_000), Decimal, Large, AfterValidator(lambda metres: round(metres, 2))
]


class Feature(WithId):
    PLACES = ("hex",)

    hex: HexCell
    name: str
    seen_as: str = ""
    read_aloud: str = ""
    notes: str = ""
    tier: Annotated[Literal["major", "minor"], Folded] = "minor"
    visibility: Annotated[Literal["overt", "hidden", "secret"], Folded] = "hidden"
    unlocked_by: str = ""
    height: Height | None = None
    dark: Flag = False
    haven: Flag = False
    picture: str = ""

    def index_keys(self) -> Iterable[str]:
        yield from (self.hex, name_key(self.name))
        if self.unlocked_by:
            yield f"unlocked by:{self.unlocked_by}"
        if self.picture:
            yield HAS_PICTURE

    def derive_id(self, grid: Grid) -> str:
        return f"{slug(self.name)[:40]}-{slug(grid.label(self.hex))}"


class Path(WithId):
    PLACES = ("hexes",)

    kind: Annotated[str, Folded]
    hexes: Annotated[HexCells, Field(min_length=2)]
    name: str = ""
    seen_as: str = ""

    def index_keys(self) -> Iterable[str]:
        return self.hexes

    def beside(self, cell: Cell) -> list[Cell]:
        """The cells before and after each place where the path passes through this one."""
        found, at = list[Cell](), -1
        for _ in range(self.hexes.count(cell)):
            at = self.hexes.index(cell, at + 1)
            found += self.hexes[max(at - 1, 0) : at] + self.hexes[at + 1 : at + 2]
        return found

    def derive_id(self, grid: Grid) -> str:
        first, last = (slug(grid.label(self.hexes[end])) for end in (0, -1))
        return f"{self.kind}-{first}-{last}"


def _in_order(cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
    return tuple(sorted(cells))


def edge_key(a: Cell, b: Cell) -> str:
    """The key of the barrier between two hexes, in either order."""
    return f"{min(a, b)}-{max(a, b)}"


class Barrier(Record):
    """Something on the edge between two hexes. With no `cost`, it blocks the way."""

    PLACES = ("hexes",)

    kind: Annotated[str, Folded, Field(min_length=1, max_length=40)]
    hexes: Annotated[HexCells, Field(min_length=2, max_length=2), AfterValidator(_in_order)]
    cost: Annotated[float, Decimal, Field(ge=0, le=100)] | None = None
    seen_as: str = ""
    notes: str = ""

    @property
    def key(self) -> str:
        return edge_key(*self.hexes)

    @property
    def effect(self) -> str:
        """`blocks the way`, or `costs 2 more to cross`."""
        if self.cost is None:
            return "blocks the way"
        return f"costs {self.cost:g} more to cross" if self.cost else "costs nothing to cross"

    def index_keys(self) -> Iterable[str]:
        return self.hexes

    def beyond(self, cell: Cell) -> Cell:
        """The hex on its other side."""
        return self.hexes[self.hexes[0] == cell]

    def text(self, grid: Grid) -> dict[str, str]:
        labels = sorted(map(grid.label, self.hexes), key=label_order)
        return super().text(grid) | {"hexes": grid.numbers.join(labels)}


class Region(Record):
    """It has the hexes that name it, and those around its centre that name no other."""

    PLACES = ("centre",)

    name: str
    centre: HexCell | None = None
    dangerous: Flag = False
    table: str = ""

    @property
    def key(self) -> str:
        return fold(self.name)

    def index_keys(self) -> Iterable[str]:
        return filter(None, [self.centre])


class PartyMember(WithId):
    name: str
    kind: Annotated[MemberKind, Folded] = "pc"
    hp: Amount | None = None
    max_hp: Amount | None = None
    player: str = ""
    status: Annotated[MemberStatus, Folded] = "out"
    traits: WordList = ()

    def index_keys(self) -> Iterable[str]:
        return (name_key(self.name),)

    def derive_id(self, grid: Grid) -> str:
        return slug(self.name) or "member"


def truth_word(value: Any) -> str:
    """`true` or `false` however it is spelled; any other words, such as `partly`, stand."""
    text = as_text(value)
    spellings = dict.fromkeys(("yes", "y", "t", "true", "x", "1"), "true")
    spellings |= dict.fromkeys(("no", "n", "f", "false", "0"), "false")
    return spellings.get(fold(text), text)


class Rumor(WithId):
    PLACES = ("hex",)

    wording: str = Field(alias="text")
    truth: Annotated[str, BeforeValidator(truth_word)] = ""
    hex: HexCell | None = None
    heard: Flag = False
    notes: str = ""

    def index_keys(self) -> Iterable[str]:
        return (name_key(self.wording), *filter(None, [self.hex]))

    def derive_id(self, grid: Grid) -> str:
        return f"rumor-{hashlib.sha256(fold(self.wording).encode()).hexdigest()[:8]}"


class Faction(Record):
    PLACES = ("hex", "route")

    name: str
    hex: HexCell | None = None
    route: HexCells = ()
    pace: Annotated[float, Decimal, Field(ge=0.05, le=10_000)] = 1
    goal: str = ""
    clock: Annotated[int, Field(ge=1, le=10**6)] | None = None

    @property
    def key(self) -> str:
        return fold(self.name)


class TerrainRow(Record):
    """A terrain as written: a blank takes its value from the terrain that it is `like`."""

    terrain: Annotated[str, Folded]
    like: Annotated[str, Folded] = ""
    going: Annotated[Literal["clear", "moderate", "hard", "water"], Folded] | None = Field(
        None, alias="class"
    )
    event_modifier: Modifier | None = None
    difficult: Flag | None = None
    height: Height | None = None
    sight: Small | None = None
    supply: Flag | None = None
    colour: Annotated[str, Folded] | None = None
    glyph: Annotated[str, Folded] | None = None
    seen_as: Annotated[str, Folded] | None = None

    @property
    def key(self) -> str:
        return self.terrain


class Setting(Record):
    setting: Annotated[str, AfterValidator(setting_name)]
    value: str = ""

    @property
    def key(self) -> str:
        return self.setting

    def about(self, column: str) -> str:
        """`meaning` declares a setting, and `allowed` limits it. Most sheets have neither."""
        return next((text for name, text in self.extra.items() if fold(name) == column), "")


def _checked_roll(text: str) -> str:
    """One spelling for each roll, so that `01–50` and `1 to 50` are the same table."""
    return ",".join(
        f"<={high}"
        if low == -OPEN
        else f">={low}"
        if high == OPEN
        else str(low)
        if low == high
        else f"{low}-{high}"
        for low, high in parse_spans(text)
    )


def _checked_result(text: str) -> str:
    check_dice(text)
    return text


class TableRow(Record):
    table: str
    roll: Annotated[str, AfterValidator(_checked_roll)]
    result: Annotated[str, Field(max_length=20_000), AfterValidator(_checked_result)]
    dice: DiceText | None = None
    notes: str = ""
    travel: Modifier | None = None
    navigation: Modifier | None = None
    sight: Modifier | None = None
    lean: Modifier | None = None
    when: FormulaText = ""
    then: Effects = ""
    uses: Annotated[int, Field(ge=1, le=1000)] | None = None
    threat: ThreatNumber | None = None

    @property
    def key(self) -> str:
        return fold(self.table)

    @property
    def counted_as(self) -> str:
        return self.extra.get(COUNTED_AS) or self.result


@dataclass(frozen=True)
class WrittenTable:
    """A table, with the rows that it was made from."""

    table: Table
    """Of the rows that have no `when`."""
    rows: tuple[TableRow, ...]
    variants: tuple[tuple[str, Table], ...] = ()
    """Each `when`, with its own rows as a table. The first that holds is rolled instead."""

    @property
    def tables(self) -> list[Table]:
        return [*(table for _, table in self.variants), self.table]

    def rows_when(self, when: str) -> list[TableRow]:
        return [row for row in self.rows if fold(row.when) == fold(when)]

    def chances(self, modifier: int = 0) -> list[float]:
        """Each row's chance, whenever its own variant is the one that is rolled."""
        variants = ("", self.table), *self.variants
        left = {fold(when): iter(table.chances(modifier)) for when, table in variants}
        return [next(left[fold(row.when)]) for row in self.rows]

    @property
    def key(self) -> str:
        return fold(self.table.name)

    def index_keys(self) -> Iterable[str]:
        return ()


RECORDS: dict[str, type[Record]] = {
    "settings": Setting,
    "terrains": TerrainRow,
    "features": Feature,
    "paths": Path,
    "barriers": Barrier,
    "regions": Region,
    "tables": TableRow,
    "party": PartyMember,
    "rumors": Rumor,
    "factions": Faction,
    "creatures": Creature,
    "people": Person,
    "pictures": PictureRow,
    "calendar": CalendarRow,
    "events": ScheduledEvent,
    "supplies": Supply,
    "choices": Choice,
    "actions": ActionRow,
    "rules": Rule,
}
"""Every sheet but `hexes`, which is too long for a record a row, in the order they are read."""
