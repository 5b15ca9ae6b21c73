"""Where a campaign stands. State holds no history, and names no procedure's watch or supply."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias

from hexnb.grid import Cell, CellSet
from hexnb.persistent import Map, Set
from hexnb.rules.route_ahead import RouteAhead
from hexnb.words import fold
from hexnb.world import Feature, Ruleset, World
from hexnb.world.creatures import Creature
from hexnb.world.roster_columns import Stat
from hexnb.world.texts import once_called

Kind: TypeAlias = Literal["pc", "hireling", "mount"]
Status: TypeAlias = Literal["out", "home", "dead"]
Ending: TypeAlias = Literal["avoided", "parleyed", "fought", "fled", "omen"]
Surprise: TypeAlias = Literal["neither", "party", "creatures", "both"]
RumorStatus: TypeAlias = Literal["pending", "confirmed", "false", "stale"]
Role: TypeAlias = Literal["caller", "mapper", "quartermaster", "chronicler"]

Counts: TypeAlias = tuple[tuple[str, int], ...]
"""Numbers by name, in a form that can be hashed."""
Answer: TypeAlias = bool | int | str | tuple[str, ...]
"""The value of a choice. For a choice of members, their ids."""

TRAIL_LENGTH = 40


class Position(NamedTuple):
    cell: Cell
    origin: Cell | None = None
    """While the party is part-way across `cell`, the hex that it came from."""
    progress: int = 0
    cost: int = 0
    pace: str = ""
    heading: str = ""
    carry: float = 0
    """Distance already made towards the next hex along `heading`, in hexes."""


class Weather(NamedTuple):
    text: str = ""
    travel: int = 0
    navigation: int = 0
    sight: int = 0
    lean: int = 0
    """Added to tomorrow's roll."""


@dataclass(frozen=True, slots=True)
class Member:
    id: str
    name: str
    kind: Kind = "pc"
    hp: int | None = None
    max_hp: int | None = None
    player: str = ""
    status: Status = "out"
    traits: tuple[str, ...] = ()
    conditions: Counts = ()
    """Such as fever. Players see these."""
    stats: tuple[tuple[str, Stat], ...] = ()
    """Roster columns, such as speed or class. A blank one has been cleared."""

    def stats_under(self, rules: Ruleset) -> dict[str, Stat]:
        """With the party sheet's value wherever play has given none, as in a column added later."""
        return rules.sheet_stats.get(self.id, {}) | dict(self.stats)

    def condition(self, name: str) -> int:
        return next((value for held, value in self.conditions if held == name), 0)

    def with_condition(self, name: str, value: int) -> "Member":
        conditions = sorted((dict(self.conditions) | {name: value}).items())
        return replace(self, conditions=tuple(pair for pair in conditions if pair[1]))

    def with_hp_changed(self, by: int) -> "Member":
        """HP stops at 0 and at the maximum."""
        hp = max((self.hp or 0) + by, 0)
        return replace(self, hp=hp if self.max_hp is None else min(hp, self.max_hp))


class XpShare(NamedTuple):
    member: str
    """The member's id."""
    name: str
    amount: int
    total: int


@dataclass(frozen=True, slots=True)
class CreatureGroup:
    """All of one kind of creature in an encounter. Without HP in its stats, `hp` is empty."""

    name: str
    number: int = 0
    hp: tuple[int, ...] = ()
    max_hp: tuple[int, ...] = ()

    @property
    def key(self) -> str:
        return fold(self.name)

    @property
    def down(self) -> int:
        return self.hp.count(0)

    def creature(self, world: World) -> Creature | None:
        """Its row of the bestiary, which may since have been renamed or removed."""
        found: Creature | None = once_called(world.own.creatures, self.key)
        return found


class Individual(NamedTuple):
    """One creature with HP. An encounter's are numbered from 1, through all of its groups."""

    number: int
    name: str
    hp: int
    max_hp: int


@dataclass(frozen=True, slots=True)
class Encounter:
    id: int
    day: int
    watch: str
    cell: Cell
    region: str
    table: str
    result: str
    number: int | None
    distance: str
    reaction: str
    with_dice: str = ""
    """The result as it was rolled, with its dice: `5 (2d4) wolves`."""
    then: tuple[str, ...] = ()
    """Its entries' effects, which are carried out when it ends."""
    uses: tuple[str, ...] = ()
    """Its entries that have limited uses."""
    singular: str = ""
    """The result, reworded where a die came up 1: `1 wolf` for `1 wolves`."""
    surprise: Surprise = "neither"
    creatures: tuple[CreatureGroup, ...] = ()

    @property
    def text(self) -> str:
        """The result as it should be read."""
        return self.singular or self.result

    @property
    def individuals(self) -> list[Individual]:
        each = ((g.name, *hp) for g in self.creatures for hp in zip(g.hp, g.max_hp, strict=True))
        return [Individual(number, *rest) for number, rest in enumerate(each, 1)]

    @property
    def any_hurt(self) -> bool:
        return any(group.hp != group.max_hp for group in self.creatures)


class Question(NamedTuple):
    """What a rule asks the GM. Each answer has a label, and its effects as written."""

    text: str
    answers: tuple[tuple[str, str], ...]
    members: tuple[str, ...] | None = None
    """The ids of those whom it concerns, if not everyone."""


@dataclass(frozen=True, slots=True)
class HeardRumor:
    """`truth` and `cell` are the GM's. `pin` is where the party believes that it points."""

    id: str
    order: int
    text: str
    source: str
    heard: int
    truth: str = ""
    cell: Cell | None = None
    pin: Cell | None = None
    status: RumorStatus = "pending"
    settled: int | None = None


class Acquaintance(NamedTuple):
    """Someone whom the party has met, in the words that it was given. No edit changes them."""

    key: str
    name: str
    known: str
    day: int
    cell: Cell
    astray_since: tuple[int, int] | None = None
    """If the party was astray, the day and watch in which it had veered."""
    session: int | None = None
    expedition: int | None = None


class Handout(NamedTuple):
    """A picture that players were shown, of the record with this sheet and key."""

    sheet: str
    key: str
    source: str
    """The digest of the GM's image."""
    image: str
    """The digest of the players' copy."""
    caption: str
    day: int


class FactionState(NamedTuple):
    name: str
    cell: Cell | None
    days: int = 0
    step: int = 0
    """The place on its route that it last reached, or is making for."""
    progress: int = 0


class Reminder(NamedTuple):
    """An event, or a faction's full clock, that waits for the GM."""

    name: str
    first: int
    last: int
    times: int
    until: int = 0
    """The day to which it is put off."""


class SiteVisit(NamedTuple):
    feature: str
    inside: bool = True
    turns: int = 0
    minutes: int = 0
    light: int = 0
    """The turns that the torch has left."""
    torches: bool = True
    """False if the party has other light."""


class Today(NamedTuple):
    actions: tuple[str, ...] = ()
    fights: tuple[int, ...] = ()


class Unfinished(NamedTuple):
    """A watch whose last rules wait for an encounter to end, or a question to be answered."""

    action: str
    day: int
    watch: int
    moments: tuple[str, ...]
    """What a rule has to be `on` to apply to it."""
    choices: tuple[tuple[str, Answer], ...]
    today: tuple[str, ...]
    fought: bool
    weather: Weather
    start: Cell = ""
    """The hex from which its last step was taken."""
    reason: str = ""
    rolled: tuple[str, ...] = ()
    """The names of the dice rolled in it so far."""
    ended: bool = False
    """Whether its end rules have run, so that only the dawn's can be left."""
    weather_effects: tuple[str, ...] = ()
    """Those of the weather that has since been rolled."""


class Journey(NamedTuple):
    route: tuple[Cell, ...]
    watches: int
    """Watches until it ends, nights included."""
    rolled: int = 0
    """Travel watches still covered by the last encounter roll."""
    action: str = ""
    meetings: tuple[tuple[int, str, Cell], ...] = ()
    """That roll's encounters: the travel watches left when each comes, its table and its hex."""


class Outing(NamedTuple):
    """A game session or an expedition. `number` stays when it ends, to count the next from."""

    number: int = 0
    under_way: bool = False
    name: str = ""

    @property
    def current(self) -> int | None:
        return self.number if self.under_way else None


class Sighting(NamedTuple):
    """A feature as the party last saw it. Later edits don't change this record."""

    cell: Cell
    name: str
    read_aloud: str = ""


@dataclass(frozen=True, slots=True)
class Chart:
    """Where the party is, and what it has learnt of the map."""

    position: Position
    trail: tuple[Cell, ...] = ()
    seen: CellSet = field(default_factory=CellSet)
    crossed: CellSet = field(default_factory=CellSet)
    known: Map[str, Sighting] = field(default_factory=Map)
    visited: Set[str] = field(default_factory=Set)

    def knows(self, feature: Feature) -> bool:
        """Whether the party knows of a feature where it is now, and not only where it once was."""
        sighting = self.known.get(feature.id)
        return sighting is not None and sighting.cell == feature.hex


@dataclass(frozen=True, slots=True)
class Astray:
    """The chart as it was when the party veered."""

    day: int
    watch: int
    chart: Chart


@dataclass(frozen=True, slots=True)
class State:
    chart: Chart = field(default_factory=lambda: Chart(Position("")))
    day: int = 1
    watch: int = 0
    rerolls: int = 0
    weather: Weather = field(default_factory=Weather)
    today: Today = field(default_factory=Today)
    astray: Astray | None = None
    journey: Journey | None = None
    route: RouteAhead | None = None
    site: str | None = None
    """The feature that the party last went to in this hex."""
    visit: SiteVisit | None = None
    minutes: int = 0
    """Spent inside sites, and not yet a whole watch."""
    reminders: dict[str, Reminder] = field(default_factory=dict)

    members: tuple[Member, ...] = ()
    supplies: dict[str, int] = field(default_factory=dict)
    lacks: tuple[str, ...] = ()
    """What the party has gone without since last night began, such as `hungry`."""
    means: str = ""
    encumbered: bool = False
    delay: int = 0
    """Watches of travel that will make no progress."""
    counters: dict[str, int] = field(default_factory=dict)
    used: dict[str, int] = field(default_factory=dict)
    """How often each table entry with limited uses has come up."""
    questions: tuple[Question, ...] = ()
    loot: dict[str, int] = field(default_factory=dict)
    xp: int = 0
    """All that the party has been awarded."""

    encounter: Encounter | None = None
    queued: tuple[Encounter, ...] = ()
    """Encounters of the same watch, which open when this one ends."""
    encounters: int = 0
    unfinished: Unfinished | None = None
    offer: str | None = None
    """A new minor feature that the GM may take for this hex."""

    clues: Set[str] = field(default_factory=Set)
    named: Set[str] = field(default_factory=Set)
    """Features whose true name the GM has given in place of `seen_as`."""
    veiled: Set[str] = field(default_factory=Set)
    """Features that the GM has hidden, which sight alone won't show again."""
    people: dict[str, Acquaintance] = field(default_factory=dict)
    handouts: tuple[Handout, ...] = ()
    rumors: Map[str, HeardRumor] = field(default_factory=Map)
    factions: dict[str, FactionState] = field(default_factory=dict)

    session: Outing = field(default_factory=Outing)
    expedition: Outing = field(default_factory=Outing)
    roles: dict[Role, str] = field(default_factory=dict)
    roles_after: int = 0
    """How many expeditions had ended when the roles were last given out."""

    @property
    def position(self) -> Position:
        return self.chart.position

    @property
    def cell(self) -> Cell:
        return self.chart.position.cell

    @property
    def believed_cell(self) -> Cell:
        """Where players have the party. While it is astray, that is where it last knew itself."""
        return (self.astray.chart if self.astray else self.chart).position.cell

    @property
    def waiting(self) -> bool:
        """Whether the GM has an encounter to end or a question to answer."""
        return bool(self.encounter or self.questions)

    @property
    def out(self) -> tuple[Member, ...]:
        """Only those who are out count."""
        return tuple(member for member in self.members if member.status == "out")


@dataclass(frozen=True, slots=True)
class Prep:
    """The fold of the prep history."""

    world: World
    pins: Map[Cell, str] = field(default_factory=Map)
    """The Mapper's notes, which players see."""
    reports: Map[int, str] = field(default_factory=Map)
    """Expedition reports by expedition, which players see."""
    shown: Set[tuple[str, str, str]] = field(default_factory=Set)
    """Edited words of known features that players have been given: an id, a column, its text."""


def heard_rumors(state: State) -> list[HeardRumor]:
    return sorted(state.rumors.values(), key=lambda rumor: rumor.order)
