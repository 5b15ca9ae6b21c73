"""Everything that a step can bring about. Play turns each into events, and analysis counts them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias, dataclass_transform

from hexnb.dice import Table, TableEntry, Told
from hexnb.grid import Cell
from hexnb.rules.state import Journey, Position, Question, Unfinished, Weather
from hexnb.world import Area


@dataclass_transform(frozen_default=True)
class Happening:
    """Every subclass is a dataclass. As an `Event` is, it is frozen for mypy alone."""

    def __init_subclass__(cls) -> None:
        dataclass(unsafe_hash=True)(cls)


HappeningListener: TypeAlias = Callable[[Happening], None]


class Begun(Happening):
    action: str
    title: str
    takes_time: bool


class Said(Happening):
    text: str
    with_dice: str = ""


# Movement


class Moved(Happening):
    position: Position
    entered: tuple[Cell, ...]


class Lost(Happening):
    veered: bool
    made_way: bool = False
    """Whether the party had entered a hex this watch before it lost its way."""
    meant: Cell = ""
    instead: Cell = ""
    """On a veer, the hex that it made for and the one that it is about to enter."""


class Delayed(Happening):
    """`left` watches of travel will now make no progress. `by` is -1 as one of them passes."""

    by: int
    left: int


class SetOut(Happening):
    journey: Journey


class JourneyBroken(Happening):
    journey: Journey


# Places and tables


class Visited(Happening):
    feature: str


class Found(Happening):
    """None if the search found nothing. With `offer`, the GM may then add a new feature."""

    feature: str | None
    offer: bool = False


class Details(NamedTuple):
    """An encounter in words."""

    told: Told
    number: int | None
    distance: str
    reaction: str


class Met(Happening):
    """An encounter. Its entries' effects, and their uses, count when it ends."""

    table: Table
    cell: Cell
    area: Area
    result: str | None
    """The entry as written. With no listener, None for an entry that has no effect."""
    then: tuple[str, ...] = ()
    uses: tuple[str, ...] = ()
    details: Details | None = None
    """Only in play."""
    drawn: tuple[TableEntry, ...] = ()
    """For a rulebook that counts threat: the entries rolled, as far as they have effects."""
    called: tuple[tuple[str, Table], ...] = ()
    """Likewise: each table that the encounter could have come to, by name, as it then stood."""


class HazardRolled(Happening):
    text: str = ""
    with_dice: str = ""


class TableRolled(Happening):
    """Only in play. `entries` has the entry that came up, and those of any tables that it calls."""

    entries: tuple[tuple[Table, TableEntry], ...]


class UseCounted(Happening):
    entry: str
    times: int


class Asked(Happening):
    question: Question


# The party


class Gained(Happening):
    supply: str
    amount: int
    reason: str


class UnrolledGain(Happening):
    """A gain of one of `Surroundings.unrolled`. It never happens in play."""

    supply: str
    dice: str


class Spent(Happening):
    """`amount` was wanted from `sources`, in order. Going without is recorded under `supply`."""

    supply: str
    amount: int
    sources: tuple[str, ...]
    reason: str
    used: tuple[int, ...]
    """What each source gave. For a usage die, how many sides it lost."""
    short: int


class LacksCleared(Happening):
    """A night begins, so what the party went without before no longer counts."""


class HpAdjusted(Happening):
    member: str
    by: int


class ConditionAdjusted(Happening):
    """`by` is None if it was cleared. `members` has each one's id and new amount."""

    condition: str
    by: int | None
    members: tuple[tuple[str, int], ...]


class CounterAdjusted(Happening):
    counter: str
    value: int


# The clock


class WatchEnding(Happening):
    """The action and the main rules are done."""


class Held(Happening):
    """The watch's last rules wait for the GM."""

    watch: Unfinished


class ClockAdvanced(Happening):
    day: int
    watch: int


class WeatherChanged(Happening):
    weather: Weather


class DawnRules(Happening):
    """Told before and after them, so that their dice aren't those of the day's first watch."""

    running: bool
