"""`State` is what the events of play add up to, and `Prep` is the same for edits."""

from dataclasses import dataclass, field

from hexnb.grid import Cell
from hexnb.persistent import Map, Set
from hexnb.rules.route_ahead import RouteAhead
from hexnb.rules.state.belief import Astray, Belief, Repaint, StrayNote
from hexnb.rules.state.chart import Chart, Position
from hexnb.rules.state.encounters import Encounter
from hexnb.rules.state.party import Member, Outing
from hexnb.rules.state.told import Acquaintance, Handout, HeardRumor
from hexnb.rules.state.under_way import (
    FactionState,
    Journey,
    Question,
    Reminder,
    SiteVisit,
    Today,
    Unfinished,
    Weather,
)
from hexnb.world import Feature, World
from hexnb.world.procedure_records import Role


@dataclass(frozen=True)
class State:
    # It has no slots, so that `replacing.replace` can copy it quickly.
    chart: Chart = field(default_factory=lambda: Chart(Position("")))
    day: int = 1
    watch: int = 0
    rerolls: int = 0
    weather: Weather = field(default_factory=Weather)
    today: Today = field(default_factory=Today)
    astray: Astray | None = None
    corrected: Set[str] = field(default_factory=Set)
    """The ids of the believed map's layers, from each spell astray that has ended."""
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
    def belief(self) -> Belief | None:
        """The party's own map, while it is astray and hasn't been told so."""
        return self.astray.belief if self.astray else None

    @property
    def believed_cell(self) -> Cell:
        """Where the party believes that it is, or if it knows itself lost, where it last was."""
        return (self.belief or self.astray or self).chart.position.cell

    @property
    def waiting(self) -> bool:
        """Whether the GM has an encounter to end or a question to answer."""
        return bool(self.encounter or self.questions)

    @property
    def moment(self) -> object:
        """What real dice are asked for. Edits, and rulings on HP or supplies, leave it as it is."""
        waiting = self.encounter, self.questions
        return self.day, self.watch, self.position, waiting, self.today.actions

    @property
    def out(self) -> tuple[Member, ...]:
        """Only those who are out count."""
        return tuple([member for member in self.members if member.status == "out"])

    def in_plain_sight(self, feature: Feature) -> bool:
        """Whether it shows without a search. The GM can hide even an overt one."""
        return feature.visibility == "overt" and feature.id not in self.veiled


@dataclass(frozen=True, slots=True)
class Prep:
    """The world with its edits, and the notes and reports that were written beside play."""

    world: World
    pins: Map[Cell, str] = field(default_factory=Map)
    """The Mapper's notes, which players see. Read them with `mapper_notes`."""
    stray_notes: tuple[StrayNote, ...] = ()
    repaints: tuple[Repaint, ...] = ()
    """The latest, which players' maps mark as they do land that an astray party mistakes."""
    reports: Map[int, str] = field(default_factory=Map)
    """Expedition reports by expedition, which players see."""
    shown: Set[tuple[str, str, str]] = field(default_factory=Set)
    """Edited words of known features that players have been given: an id, a column, its text."""


def heard_rumors(state: State) -> list[HeardRumor]:
    return sorted(state.rumors.values(), key=lambda rumor: rumor.order)


def rumors_about(state: State, cell: Cell) -> list[HeardRumor]:
    """The pending rumors that point to a hex, or are pinned on it, in the order heard."""
    about = [r for r in state.rumors.values() if cell in (r.cell, r.pin) and r.status == "pending"]
    return sorted(about, key=lambda rumor: rumor.order)
