"""The allowlist. These records, `mapper_work`'s and `expedition`'s are all that players get.

They are `state.json`. Hexes go by their labels. There is no field for an id of the GM's, a clock
time or the map's bounds. Published files outlive this version: give a new field a default, and
raise `FORMAT` for any other change.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from typing import Annotated, Final, Literal

from pydantic import AliasChoices, BeforeValidator, Field

from hexnb.grid import Orientation, Parity
from hexnb.players.expedition import Expedition
from hexnb.players.field_types import Base64, Legs, Number, Watches
from hexnb.players.label import Label
from hexnb.players.mapper_work import Drawing, Note, OwnMap
from hexnb.players.public_record import PublicRecord
from hexnb.usage_dice import amount_text
from hexnb.words import mid_sentence

FORMAT: Final = 2
"""Format 1 had no barriers or usage dice, only roads and rivers, and one condition, `fatigue`."""

_BLANK_MAP = OwnMap()


@dataclass(frozen=True, slots=True)
class Look(PublicRecord):
    """How a terrain is drawn."""

    colour: Annotated[str, Field(pattern="^#[0-9a-f]{6}$")]
    glyph: str


@dataclass(frozen=True, slots=True)
class Land(PublicRecord):
    hex: Label
    terrain: str
    name: str = ""
    crossed: bool = False
    painter: str = ""
    """On the Mapper's own map."""


@dataclass(frozen=True, slots=True, order=True)
class Link(PublicRecord):
    """A path that joins two seen hexes, or a barrier on the edge between them."""

    kind: Literal["road", "trail", "river", "path", "cliff", "wall", "barrier"]
    hexes: tuple[Label, Label]
    name: str = ""
    barrier: bool = False


@dataclass(frozen=True, slots=True, order=True)
class Difference(PublicRecord):
    """Something in a hex that is not as the map had it."""

    hex: Label
    was: str
    now: str

    @property
    def text(self) -> str:
        return f"The map had {self.was}. Now seen: {self.now}."


@dataclass(frozen=True, slots=True)
class PicturePiece(PublicRecord):
    """A square of the map's picture, redrawn to fit the grid. It is clear outside seen hexes."""

    column: Annotated[int, Field(ge=-1000, le=1000)]
    row: Annotated[int, Field(ge=-1000, le=1000)]
    """They count squares, and not hexes."""
    webp: Base64


@dataclass(frozen=True, slots=True)
class KnownPicture(PublicRecord):
    pieces: Annotated[tuple[PicturePiece, ...], Field(min_length=1)]
    beyond: tuple[Label, ...] = ()
    """The seen hexes that it doesn't show."""


@dataclass(frozen=True, slots=True)
class KnownMap(PublicRecord):
    orientation: Orientation
    parity: Parity
    party: Label
    """Where the party believes that it is. With `Known.astray`, where it last knew that."""
    origin: Label | None = None
    """While the party is part-way across its hex, the one that it came from."""
    progress: Watches = 0
    cost: Watches = 0
    trail: Legs = ()
    hex_miles: Annotated[float, Field(ge=0.1, le=10_000)] = 6
    looks: tuple[tuple[str, Look], ...] = ()
    land: tuple[Land, ...] = ()
    links: tuple[Link, ...] = ()
    notes: tuple[Note, ...] = ()
    numbering: str = ""
    """As `Grid.numbering`."""
    picture: KnownPicture | None = None
    differences: tuple[Difference, ...] = ()
    drawings: tuple[Drawing, ...] = ()


@dataclass(frozen=True, slots=True)
class Place(PublicRecord):
    """A feature, by the name that the party has for it."""

    name: str
    hex: Label | None = None
    visited: bool = False
    read_aloud: str = ""


def _as_conditions(value: object) -> object:
    """Earlier files give a member one number, `fatigue`, in place of `conditions`."""
    return [("fatigue", value)] if isinstance(value, int) else value


@dataclass(frozen=True, slots=True)
class Companion(PublicRecord):
    name: str
    kind: str
    status: str
    hp: Number | None = None
    max_hp: Number | None = None
    conditions: Annotated[
        tuple[tuple[str, Number], ...],
        BeforeValidator(_as_conditions),
        Field(validation_alias=AliasChoices("conditions", "fatigue")),
    ] = ()
    player: str = ""


def rumor_key(text: str) -> str:
    """Tells a rumor from others. It derives from the words that players have."""
    return sha256(text.encode()).hexdigest()[:20]


@dataclass(frozen=True, slots=True)
class KnownRumor(PublicRecord):
    text: str
    status: str
    heard: Number
    source: str = ""
    settled: Number | None = None
    pin: Label | None = None
    session: Number | None = None
    expedition: Number | None = None
    marked_by: str = ""
    """The player who gave it its status, if the GM didn't."""

    @property
    def key(self) -> str:
        return rumor_key(self.text)

    @property
    def from_whom(self) -> str:
        """`from a pedlar`, or nothing."""
        return self.source and f"from {mid_sentence(self.source)}"


@dataclass(frozen=True, slots=True)
class Meeting(PublicRecord):
    """An ended encounter, as the party saw it."""

    day: Number
    watch: str
    outcome: str
    hex: Label | None = None
    seen_as: str = ""
    session: Number | None = None
    expedition: Number | None = None


@dataclass(frozen=True, slots=True)
class LedgerRow(PublicRecord):
    day: Number
    watch: str
    resource: str
    change: Number
    balance: Number
    reason: str
    shortfall: Number = 0
    session: Number | None = None
    expedition: Number | None = None


@dataclass(frozen=True, slots=True)
class LootRow(PublicRecord):
    """An item gained or spent, or an award, whose item is `XP`."""

    day: Number
    watch: str
    item: str
    change: Number
    balance: Number
    reason: str
    shares: tuple[tuple[str, Number], ...] = ()
    """Of an award: each member's name, and what they got."""
    session: Number | None = None
    expedition: Number | None = None


@dataclass(frozen=True, slots=True)
class KnownPerson(PublicRecord):
    """Someone whom the party has met, by the name that it has for them."""

    name: str
    day: Number
    known: str = ""
    hex: Label | None = None
    """Where they met."""
    session: Number | None = None
    expedition: Number | None = None


@lru_cache(500)
def _name_of(picture: str) -> str:
    return sha256(picture.encode()).hexdigest()[:20]


@dataclass(frozen=True, slots=True)
class KnownHandout(PublicRecord):
    day: Number
    webp: Base64
    caption: str = ""

    @property
    def name(self) -> str:
        """Tells it from other pictures. It derives from the players' copy alone."""
        return _name_of(self.webp)


@dataclass(frozen=True, slots=True)
class Announcement(PublicRecord):
    day: Number
    text: str


@dataclass(frozen=True, slots=True)
class Known(PublicRecord):
    format: Literal[1, 2]
    name: str
    day: Number
    watch: str
    season: str = ""
    weather: str = ""
    astray: bool = False
    supplies: tuple[tuple[str, Number], ...] = ()
    lacks: tuple[str, ...] = ()
    party: tuple[Companion, ...] = ()
    roles: tuple[tuple[str, str], ...] = ()
    map: KnownMap | None = None
    """None for a Mapper who draws by hand. Then no record has a hex."""
    places: tuple[Place, ...] = ()
    rumors: tuple[KnownRumor, ...] = ()
    encounters: tuple[Meeting, ...] = ()
    ledger: tuple[LedgerRow, ...] = ()
    expeditions: tuple[Expedition, ...] = ()
    usage_dice: tuple[str, ...] = ()
    """The supplies whose amount is the size of a die, and not a count."""
    loot: tuple[LootRow, ...] = ()
    date: str = ""
    announcements: tuple[Announcement, ...] = ()
    people: tuple[KnownPerson, ...] = ()
    handouts: tuple[KnownHandout, ...] = ()
    """Oldest first."""
    own_map: OwnMap = _BLANK_MAP

    @property
    def shown_map(self) -> KnownMap | OwnMap:
        """The Mapper's own takes the place of a map that isn't shared."""
        return self.map or self.own_map

    @property
    def loot_totals(self) -> dict[str, int]:
        """What the party has of each item, and all its XP."""
        balances = {row.item: row.balance for row in self.loot}
        return {item: balance for item, balance in balances.items() if balance}

    def amount(self, supply: str, number: int) -> str:
        """`12`, or for a usage die, `d8`."""
        return amount_text(number, supply in self.usage_dice)

    def labels(self) -> Iterator[str]:
        """Each hex that something is known of, perhaps more than once."""
        if chart := self.map:
            yield from filter(None, (chart.party, chart.origin))
            for records in (chart.land, chart.notes, self.places, self.encounters, self.people):
                yield from filter(None, (record.hex for record in records))
            yield from (each.hex for each in chart.differences)
            yield from (hex for each in chart.drawings for hex in each.hexes)
            yield from filter(None, (rumor.pin for rumor in self.rumors))
