"""The settings that every world has, whatever its procedure, each with its default."""

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Annotated, Any, Literal, TypeAlias

import h3
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from hexnb.errors import PlaceError
from hexnb.grid import ANCHOR, MAX_SIDE, Grid, Orientation, Parity, numbering_of
from hexnb.words import fold
from hexnb.world.fields import Decimal, Flag, Folded, Large, WordList, as_text, explain

MAX_AMOUNT = 10**9
MAX_NAME = 200
SIGHT_TABLE_MILES = 6
ORIGIN = "exported_from"
"""No setting, but the row of an exported `settings` sheet that holds `World.origin`."""
GRID_SETTINGS = ("orientation", "parity", "digits", "anchor", "numbering")

Modifier: TypeAlias = Annotated[int, Decimal, Field(ge=-100, le=100)]
InSix: TypeAlias = Annotated[int, Field(ge=0, le=6)]
Small: TypeAlias = Annotated[int, Field(ge=0, le=100)]
Amount: TypeAlias = Annotated[int, Field(ge=0, le=MAX_AMOUNT), Large]
Miles: TypeAlias = Annotated[float, Decimal, Field(ge=0.1, le=10_000)]


@lru_cache(maxsize=1024)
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


def _numbering(pattern: str) -> str:
    try:
        return pattern and numbering_of(pattern).pattern
    except PlaceError as error:
        raise ValueError(str(error)) from None


def _distinct(names: tuple[str, ...]) -> tuple[str, ...]:
    if len(set(names)) < len(names):
        raise ValueError("Each needs a name of its own, in one word.")
    return names


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Means(_Strict):
    """A way to travel: its miles a day, and whether it floats or flies."""

    miles: Miles = 24
    floats: Flag = False
    flies: Flag = False


def _about(default: Any, description: str) -> Any:
    return Field(default, description=description)


class Settings(_Strict):
    name: str = _about("Unnamed world", "The campaign's title; players see it")
    license: str = _about("", "The licence and credit of an imported map")
    public_places: Flag = _about(False, "Whether an update reads places as with `public=True`")
    start: str = _about("", "Where the party starts; blank picks a haven or the middle")
    supplies: dict[str, Amount] = _about({}, "Another consumable at the start")
    means: Annotated[str, Folded] = _about("foot", "The means of travel at the start")
    encumbered: Flag = _about(False, "Whether the party starts encumbered")
    member_columns: str = _about("", "Columns added to the roster, such as Level; Class (text)")

    hex_miles: Miles = _about(6, "Miles across a hex")
    orientation: Annotated[Orientation, Folded] = _about("flat", "Hexes' tops")
    parity: Annotated[Parity, Folded] = _about(
        "even", "Which columns sit lower, or which rows sit to the right"
    )
    digits: Annotated[int, Field(ge=2, le=3)] = _about(2, "Digits in each half of a hex number")
    numbering: Annotated[str, AfterValidator(_numbering)] = _about(
        "", "How hexes are numbered, if not as 0507: RRCC is 0705, CC.RR is 05.07, AR is E7"
    )
    anchor: Annotated[str, Folded, AfterValidator(_anchor)] = _about(
        ANCHOR, "The H3 cell at column 0, row 0"
    )

    weather_table: str = _about("weather", "The table rolled each dawn")
    seasons: Annotated[WordList, Field(min_length=1)] = _about(
        ("spring", "summer", "autumn", "winter"), "The seasons, in order"
    )
    season_days: Annotated[int, Field(ge=1, le=10_000)] = _about(90, "Days in a season")
    start_day: Annotated[int, Field(ge=1, le=10**6)] = _about(1, "Day 1's day of the year")
    stale_days: Amount = _about(30, "Days until a pending rumor is offered as stale")
    sight: dict[Amount, Small] = _about({}, "Six-mile hexes seen from this many metres up")
    travel: dict[str, Means] = _about({}, "A means of travel: miles a day, floats, flies")
    lost_map: Annotated[Literal["believed", "held"], Folded] = _about(
        "believed", "Players' map after a veer: believed goes on unawares, held stops and says so"
    )
    party_surprised: InSix = _about(2, "Chance in 6 that an encounter surprises the party")
    creatures_surprised: InSix = _about(2, "Chance in 6 that the party surprises what it meets")
    hit_die: Annotated[int, Field(ge=2, le=100)] = _about(8, "Sides of the die for a creature's HD")
    site_turn_minutes: Annotated[int, Field(ge=1, le=60)] = _about(10, "Minutes in a site's turn")
    site_torch_turns: Small = _about(6, "Turns that a torch burns for; 0 burns none")
    site_light: Annotated[str, Folded] = _about("torches", "The supply that lights a dark site")
    site_check_turns: Small = _about(2, "Turns between wandering checks; 0 rolls none")
    site_check_chance: InSix = _about(1, "Chance in 6 that a wandering check brings an encounter")

    procedure: Annotated[str, Folded] = _about("", "The stock procedure to begin a campaign with")
    watches: Annotated[WordList, Field(min_length=1, max_length=24), AfterValidator(_distinct)] = (
        _about(("day", "night"), "The watches of a day. The last is the night")
    )
    traits: WordList = _about((), "Traits that rules may name, besides those that members have")
    conditions: WordList = _about((), "Conditions to track, besides those that rules give")
    paths: WordList = _about((), "The kinds of path")

    @model_validator(mode="before")
    @classmethod
    def _from_dotted_names(cls, flat: Mapping[str, Any]) -> dict[str, Any]:
        """Nest `travel.horse.miles`."""
        nested: dict[str, Any] = {}
        for name, value in flat.items():
            *path, last = name.split(".")
            group = nested
            for part in path:
                group = group.setdefault(part, {})
            group[last] = value
        return nested

    @property
    def grid(self) -> Grid:
        return Grid(self.orientation, self.parity, self.digits, self.anchor, self.numbering)

    def sight_from(self, height: float) -> int:
        """The hexes seen from a height. Between two rows of `sight`, the lower holds."""
        rows = [row for row in self.sight.items() if row[0] <= height]
        miles = max(rows, default=(0, 0))[1] * SIGHT_TABLE_MILES
        return math.floor(miles / self.hex_miles + 1e-9)

    def listed(self) -> Iterator[tuple[str, str, str]]:
        """Every setting in force: its name, its value as text, and what it means."""
        for name, value in _flatten(self.model_dump()):
            yield name, as_text(value), _DESCRIPTIONS[name.split(".")[0]]


_DESCRIPTIONS = {name: field.description or "" for name, field in Settings.model_fields.items()}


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
}


def sound_settings(given: Mapping[str, str]) -> tuple[Settings, dict[str, str]]:
    """The settings, and what is wrong with each faulty one, whose default is used instead."""
    try:
        return Settings.model_validate(given), {}
    except ValidationError:
        faults = {}
        for name, value in given.items():
            try:
                Settings.model_validate({name: value})
            except ValidationError as error:
                faults[name] = " ".join(explain(error))
        sound = {name: value for name, value in given.items() if name not in faults}
        return Settings.model_validate(sound), faults


def is_general(name: str) -> bool:
    return name.partition(".")[0] in _DESCRIPTIONS


@lru_cache(maxsize=1024)
def setting_name(text: str) -> str:
    """A setting's name as hexnb spells it."""
    first, *rest = (part.strip() for part in fold(text).split("."))
    first = first.replace(" ", "_").replace("-", "_")
    first = {"means_of_travel": "means", "licence": "license"}.get(first, first)
    example, parts = _GROUPS.get(first, (first, 1))
    if not (first and all(rest)) or (is_general(first) and len(rest) + 1 != parts):
        raise ValueError(f"There is no setting “{text}”. Write it like {example or 'name'}.")
    return ".".join([first, *rest])
