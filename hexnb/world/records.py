"""One typed record for each kind of row in a world's sheets."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from hexnb.dice import Table, check_dice, parse_spans
from hexnb.dice.tables import OPEN
from hexnb.grid import Cell, Grid
from hexnb.words import fold, slug
from hexnb.world.fields import Decimal, DiceText, Flag, Folded, Large, Place, Places, Words, as_text
from hexnb.world.settings import ORIGIN, Amount, Modifier, Small, setting_name

WILDS = "wilds"
WEATHER_MODIFIERS = ("travel", "navigation", "sight", "lean")

Height = Annotated[
    float, Field(ge=0, le=100_000), Decimal, Large, AfterValidator(lambda metres: round(metres, 2))
]


class Record(BaseModel):
    """A row. Columns that hexnb doesn't know are kept in `extra`, for the GM alone."""

    model_config = ConfigDict(frozen=True, extra="forbid", validate_by_name=True)

    PLACES: ClassVar[tuple[str, ...]] = ()
    """The fields that hold cells, which a sheet writes as labels."""

    extra: dict[str, str] = {}

    @property
    def key(self) -> str:
        raise NotImplementedError

    def lookups(self) -> Iterable[str]:
        """The cells and folded names under which this record can be found."""
        return ()

    def identified(self, grid: Grid) -> "Record":
        """This record with an id, derived from its content if the sheet gave none."""
        return self

    @classmethod
    def columns(cls) -> dict[str, str]:
        """Each known column's name, with the field that holds it."""
        return _columns(cls)

    def text(self, grid: Grid) -> dict[str, str]:
        """The row as a sheet writes it."""
        row = {}
        for column, name in self.columns().items():
            value = getattr(self, name)
            if name in self.PLACES and value:
                value = "-".join(map(grid.label, [value] if isinstance(value, str) else value))
            row[column] = as_text(value)
        return row | self.extra


@cache
def _columns(model: type[Record]) -> dict[str, str]:
    fields = sorted(model.model_fields.items(), key=lambda item: item[0] == "id")
    return {field.alias or name: name for name, field in fields if name != "extra"}


class _WithId(Record):
    id: str = ""

    @property
    def key(self) -> str:
        return self.id

    def derive_id(self, grid: Grid) -> str:
        raise NotImplementedError

    def identified(self, grid: Grid) -> Record:
        return self if self.id else self.model_copy(update={"id": self.derive_id(grid)})


class Feature(_WithId):
    PLACES = ("hex",)

    hex: Place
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

    def lookups(self) -> Iterable[str]:
        yield from (self.hex, f"name:{fold(self.name)}")
        if self.unlocked_by:
            yield f"unlocked by:{self.unlocked_by}"

    def derive_id(self, grid: Grid) -> str:
        return f"{slug(self.name)[:40]}-{grid.label(self.hex)}"


class Path(_WithId):
    PLACES = ("hexes",)

    kind: Annotated[Literal["road", "river"], Folded]
    hexes: Annotated[Places, Field(min_length=2)]
    name: str = ""
    seen_as: str = ""

    def lookups(self) -> Iterable[str]:
        return self.hexes

    def beside(self, cell: Cell) -> list[Cell]:
        """The cells before and after each place where the path passes through this one."""
        found, at = list[Cell](), -1
        for _ in range(self.hexes.count(cell)):
            at = self.hexes.index(cell, at + 1)
            found += self.hexes[max(at - 1, 0) : at] + self.hexes[at + 1 : at + 2]
        return found

    def derive_id(self, grid: Grid) -> str:
        return f"{self.kind}-{grid.label(self.hexes[0])}-{grid.label(self.hexes[-1])}"


class Region(Record):
    PLACES = ("centre",)

    name: str
    centre: Place
    dangerous: Flag = False
    table: str = ""

    @property
    def key(self) -> str:
        return fold(self.name)

    def lookups(self) -> Iterable[str]:
        return (self.centre,)


class PartyMember(_WithId):
    name: str
    kind: Annotated[Literal["pc", "hireling", "mount"], Folded] = "pc"
    hp: Amount | None = None
    max_hp: Amount | None = None
    player: str = ""
    status: Annotated[Literal["out", "home", "dead"], Folded] = "out"
    traits: Words = ()

    def lookups(self) -> Iterable[str]:
        return (f"name:{fold(self.name)}",)

    def derive_id(self, grid: Grid) -> str:
        return slug(self.name) or "member"


def truth_word(value: Any) -> str:
    """`true` or `false` however it is spelled; any other words, such as `partly`, stand."""
    text = as_text(value)
    spellings = dict.fromkeys(("yes", "y", "t", "true", "x", "1"), "true")
    spellings |= dict.fromkeys(("no", "n", "f", "false", "0"), "false")
    return spellings.get(fold(text), text)


class Rumor(_WithId):
    PLACES = ("hex",)

    wording: str = Field(alias="text")
    truth: Annotated[str, BeforeValidator(truth_word)] = ""
    hex: Place | None = None
    heard: Flag = False
    notes: str = ""

    def lookups(self) -> Iterable[str]:
        return (f"name:{fold(self.wording)}", *filter(None, [self.hex]))

    def derive_id(self, grid: Grid) -> str:
        return f"rumor-{hashlib.sha256(fold(self.wording).encode()).hexdigest()[:8]}"


class Faction(Record):
    PLACES = ("hex", "route")

    name: str
    hex: Place | None = None
    route: Places = ()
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
    setting: Annotated[str, AfterValidator(lambda s: s if s == ORIGIN else setting_name(s))]
    value: str = ""

    @property
    def key(self) -> str:
        return self.setting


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

    @property
    def key(self) -> str:
        return fold(self.table)


@dataclass(frozen=True)
class WrittenTable:
    """A table, with the rows that it was made from."""

    table: Table
    rows: tuple[TableRow, ...]

    @property
    def key(self) -> str:
        return fold(self.table.name)

    def lookups(self) -> Iterable[str]:
        return ()


RECORDS: dict[str, type[Record]] = {
    "settings": Setting,
    "terrains": TerrainRow,
    "features": Feature,
    "paths": Path,
    "regions": Region,
    "tables": TableRow,
    "party": PartyMember,
    "rumors": Rumor,
    "factions": Faction,
}
"""Every sheet but `hexes`, which is too long for a record a row, in the order they are read."""
