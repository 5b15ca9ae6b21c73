"""Every number and option in the rules, each written once, with its default."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias

import h3
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from hexnb.grid import ANCHOR, MAX_SIDE, Grid
from hexnb.words import fold, hint
from hexnb.world.fields import Decimal, DiceText, Flag, Folded, Large, Words, as_text

MAX_AMOUNT = 10**9
MAX_NAME = 200
ORIGIN = "exported_from"
"""No setting, but the row of an exported `settings` sheet that holds `World.origin`."""
GRID_SETTINGS = ("orientation", "parity", "digits", "anchor")

Chance: TypeAlias = Annotated[int, Field(ge=0, le=6)]
Modifier: TypeAlias = Annotated[int, Decimal, Field(ge=-100, le=100)]
Small: TypeAlias = Annotated[int, Field(ge=0, le=100)]
Watches: TypeAlias = Annotated[int, Field(ge=1, le=100)]
Amount: TypeAlias = Annotated[int, Field(ge=0, le=MAX_AMOUNT), Large]
Miles: TypeAlias = Annotated[float, Decimal, Field(ge=0.1, le=10_000)]
Share: TypeAlias = Annotated[float, Decimal, Field(ge=0.01, le=1)]


def _anchor(cell: str) -> str:
    """Refuse an anchor whose patch would be bent by one of H3's pentagons."""
    grid = Grid(anchor=cell)
    corners = [(x, y) for x in (-MAX_SIDE, 0, MAX_SIDE) for y in (-MAX_SIDE, 0, MAX_SIDE)]
    try:
        if h3.get_resolution(cell) == h3.get_resolution(ANCHOR) and all(
            grid.position(grid.cell(*corner)) == corner for corner in corners
        ):
            return cell
    except (ValueError, OverflowError, h3.H3BaseException):
        pass
    raise ValueError(f"“{cell[:60]}” can't anchor a map. Remove this setting to use {ANCHOR}.")


class Date(NamedTuple):
    year: int
    season: str
    day_of_season: int


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Pace(_Strict):
    """Modifiers that a pace adds to a four-watch Move."""

    watches: Modifier = 0
    navigation: Modifier = 0
    encounter: Modifier = 0
    forage: Modifier = 0


class Means(_Strict):
    """A way to travel: its miles a day, and whether it floats or flies."""

    miles: Miles = 24
    floats: Flag = False
    flies: Flag = False


_STOCK: dict[str, dict[str, Any]] = {
    "paces": {"normal": {}},
    "travel": {
        "foot": {"miles": 24},
        "horse": {"miles": 48},
        "cart": {"miles": 18},
        "boat": {"miles": 36, "floats": True},
        "flying": {"miles": 72, "flies": True},
    },
    "sight": {"15": 1, "30": 2, "100": 3, "300": 5, "500": 7, "1000": 10},
}


def _about(default: Any, description: str) -> Any:
    return Field(default, description=description)


class Settings(_Strict):
    name: str = _about("Unnamed world", "The campaign's title; players see it")
    license: str = _about("", "The licence and credit of an imported map")
    public_places: Flag = _about(False, "Whether an update reads places as with `public=True`")
    start: str = _about("", "Where the party starts; blank picks a haven or the middle")
    rations: Amount = _about(28, "Rations at the start")
    wood: Amount = _about(9, "Firewood at the start")
    torches: Amount = _about(6, "Torches at the start")
    supplies: dict[str, Amount] = _about({}, "Another consumable at the start (M10)")
    means: Annotated[str, Folded] = _about("foot", "The means of travel at the start (B2)")
    encumbered: Flag = _about(False, "Whether the party starts encumbered (A8, B2)")

    hex_miles: Miles = _about(6, "Miles across a hex (M1)")
    orientation: Annotated[Literal["flat", "pointy"], Folded] = _about("flat", "Hexes' tops")
    parity: Annotated[Literal["even", "odd"], Folded] = _about(
        "even", "Which columns sit lower, or which rows sit to the right"
    )
    digits: Annotated[int, Field(ge=2, le=3)] = _about(2, "Digits in each half of a hex number")
    anchor: Annotated[str, Folded, AfterValidator(_anchor)] = _about(
        ANCHOR, "The H3 cell at column 0, row 0"
    )

    weather_table: str = _about("weather", "The table rolled each dawn (M11)")
    seasons: Annotated[Words, Field(min_length=1)] = _about(
        ("spring", "summer", "autumn", "winter"), "The seasons, in order"
    )
    season_days: Annotated[int, Field(ge=1, le=10_000)] = _about(90, "Days in a season")
    start_day: Annotated[int, Field(ge=1, le=10**6)] = _about(1, "Day 1's day of the year")
    stale_days: Amount = _about(30, "Days until a pending rumor is offered as stale (M14)")
    night_rations: Small = _about(1, "Rations that each eater needs a night (A17, B8)")
    veer_left: Chance = _about(3, "Chance in 6 that a veer is to the left (A4, B4)")
    hunt_per_pc: Chance = _about(1, "Hunt chance that each PC adds (A11)")
    hunt_hunter: Chance = _about(1, "Hunt chance added if a PC is a hunter (A11)")
    hunt_favourable: Chance = _about(1, "Hunt chance added on favourable ground (A11)")
    hunt_max: Chance = _about(5, "The best hunt chance (A11)")
    hunt_yield: DiceText = _about("d6", "Rations from a good hunt (A11)")
    heal: DiceText = _about("d3", "HP regained by a day's rest (A19, M17)")
    sight: dict[Amount, Small] = _about({}, "Six-mile hexes seen from this many metres up (B9)")
    travel: dict[str, Means] = _about({}, "A means of travel: miles a day, floats, flies (B2)")

    watches_clear: Watches = _about(1, "Watches to cross a clear hex, or any by road (A2)")
    watches_moderate: Watches = _about(2, "Watches to cross a moderate hex (A2)")
    watches_hard: Watches = _about(3, "Watches to cross a hard hex (A2)")
    watches_encumbered: Small = _about(1, "Extra watches a hex when encumbered (A8)")
    lost_clear: Chance = _about(0, "Chance in 6 to be lost in clear terrain (A4)")
    lost_moderate: Chance = _about(1, "Chance in 6 to be lost in moderate terrain (A4)")
    lost_hard: Chance = _about(2, "Chance in 6 to be lost in hard terrain (A4)")
    lost: Annotated[Literal["stay", "veer"], Folded] = _about(
        "stay", "What a lost party does: stay or veer (A4)"
    )
    encounter_chance: Chance = _about(1, "Chance in 6 of an encounter each watch (A5)")
    danger_multiplier: Chance = _about(2, "What a dangerous region multiplies it by (A5)")
    night_bonus: Chance = _about(1, "What the night adds to it (A18)")
    forage_wood: Chance = _about(3, "Chance in 6 to forage wood (A6)")
    forage_rations: Chance = _about(1, "Chance in 6 to forage a ration (A6)")
    forage_yield: Small = _about(1, "How much a good forage finds (A6)")
    paces: dict[str, Pace] = _about({}, "A pace's modifier to a Move (A8)")
    dark_torches: Small = _about(1, "Torches used by a watch in a dark site (A13)")
    fast_hexes: Watches = _about(1, "Hexes a watch in fast travel (A14)")
    fast_chance: Chance = _about(2, "Chance in 6 of an encounter each day of it (A15)")
    fast_danger_chance: Chance = _about(3, "The same, through a dangerous region (A15)")
    fire: Small = _about(3, "Wood or torches for a night's fire (A17)")
    rest_watches: Annotated[int, Field(ge=1, le=4)] = _about(
        4, "Watches in camp, the night included, that make a day's rest (A19)"
    )

    watch_share: Share = _about(0.5, "The share of a day's distance in one Travel watch (B2)")
    encumbered_share: Share = _about(0.75, "The share of it made when encumbered (B2)")
    weather_share: Share = _about(0.25, "The share lost to each point of weather's travel (M11)")
    difficult_cost: Annotated[float, Decimal, Field(ge=1, le=10)] = _about(
        1, "Hexes of distance that an off-road step into difficult terrain uses (B2)"
    )
    lost_difficult: Chance = _about(2, "Chance in 6 to lose the way (B4)")
    lost_with_map: Chance = _about(1, "The same, with a map (B4)")
    flight_modifier: Modifier = _about(-1, "The event modifier in flight (B5)")
    quiet_relief: Annotated[Literal["any", "camp"], Folded] = _about(
        "any", "When a quiet watch clears Fatigue: any or camp (B6)"
    )
    night_fatigue: Small = _about(1, "Fatigue from a night without camp (B8)")

    @model_validator(mode="before")
    @classmethod
    def _from_dotted_names(cls, flat: Mapping[str, Any]) -> dict[str, Any]:
        """Nest `paces.fast.watches`, on top of the stock paces, means and sight."""
        nested: dict[str, Any] = {}
        for name, value in [*_flatten(_STOCK), *flat.items()]:
            *path, last = name.split(".")
            group = nested
            for part in path:
                group = group.setdefault(part, {})
            group[last] = value
        return nested

    @property
    def grid(self) -> Grid:
        return Grid(self.orientation, self.parity, self.digits, self.anchor)

    def date(self, day: int) -> Date:
        seasons, day_of_season = divmod(day + self.start_day - 2, self.season_days)
        year, season = divmod(seasons, len(self.seasons))
        return Date(year + 1, self.seasons[season], day_of_season + 1)

    def listed(self) -> Iterator[tuple[str, str, str]]:
        """Every setting in force: its name, its value as text, and what it means."""
        for name, value in _flatten(self.model_dump()):
            yield name, as_text(value), Settings.model_fields[name.split(".")[0]].description or ""


def _flatten(nested: Mapping[Any, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in nested.items():
        if isinstance(value, dict) and (value or not prefix):
            yield from _flatten(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", {} if isinstance(value, dict) else value


_GROUPS = {
    "supplies": ("supplies.rope", 2),
    "sight": ("sight.15", 2),
    "travel": ("travel.horse.miles", 3),
    "paces": ("paces.fast.watches", 3),
}


def setting_name(text: str) -> str:
    """A setting's name as the model spells it. Unknown names are refused, as likely slips."""
    first, *rest = (part.strip() for part in fold(text).split("."))
    first = first.replace(" ", "_").replace("-", "_")
    first = {"means_of_travel": "means", "licence": "license"}.get(first, first)
    if first not in Settings.model_fields:
        raise ValueError(f"There is no setting “{text}”.{hint(first, Settings.model_fields)}")
    example, parts = _GROUPS.get(first, (first, 1))
    if len(rest) + 1 != parts or not all(rest):
        raise ValueError(f"There is no setting “{text}”. Write it like {example}.")
    return ".".join([first, *rest])
