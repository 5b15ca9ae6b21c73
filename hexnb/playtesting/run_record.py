"""What came of one party's campaign, counted as it is played."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from hexnb.dice import Table, calls
from hexnb.grid import Cell
from hexnb.rules import Fact, State, Turn, events
from hexnb.rules.engine.rulebook import NOTHING_LEFT, rulebook
from hexnb.rules.events import Event
from hexnb.words import fold
from hexnb.world import World
from hexnb.world.threat import encounter_threat

_DETAILS = {"number", "distance", "reaction"}
_EVENTFUL = {
    *(events.EncounterOpened, events.HazardMet, events.QuestionAsked, events.FactionMet),
    *(events.FeatureFound, events.FeatureVisited),
}
_COUNTED = {*_EVENTFUL, events.EncounterEnded, events.SupplyLacked, events.RumorHeard}


class EmptyRun(NamedTuple):
    watches: int = 0
    day: int = 1
    start: Cell = ""
    end: Cell = ""


@dataclass
class RunRecord:
    habit: str
    seed: int
    found: dict[str, int] = field(default_factory=dict)
    """The day on which each feature was found."""
    visited: set[str] = field(default_factory=set)
    rumors: set[str] = field(default_factory=set)
    entries: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By the table's name and the entry as written."""
    lacks: dict[str, set[int]] = field(default_factory=dict)
    """The days on which the party went without each supply."""
    seen: list[Cell] = field(default_factory=list)
    entered: set[Cell] = field(default_factory=set)
    hungry: set[Cell] = field(default_factory=set)
    watches: Counter[Cell] = field(default_factory=Counter)
    empty: Counter[Cell] = field(default_factory=Counter)
    encounters: Counter[Cell] = field(default_factory=Counter)
    threat: dict[Cell, float] = field(default_factory=dict)
    longest_empty: EmptyRun = field(default_factory=EmptyRun)
    stuck: str = ""
    """Why the run ended early, if it did."""


def is_content(world: World, table: Table) -> bool:
    """An encounter's details and a procedure's event die are meant to repeat, so don't count."""
    key = fold(table.name)
    return key not in _DETAILS and (
        key in world.own.tables or key not in rulebook(world.ruleset).rolled
    )


def has_own_words(entry: str) -> bool:
    """Not so an entry that calls other tables, since its words differ from roll to roll."""
    return entry != NOTHING_LEFT and not ("[" in entry and calls(entry))


class RunCounter:
    def __init__(self, world: World, record: RunRecord, food: str) -> None:
        self._world, self._record, self._food = world, record, food
        self._eventful, self._empty = False, EmptyRun()

    def count_turn(self, turn: Turn) -> None:
        for fact in turn.facts:
            if type(fact.event) in _COUNTED:
                self.count_fact(fact)
        for roll in turn.table_rolls:
            if is_content(self._world, roll[0][0]):
                self._eventful = True
                self._record.entries.update(
                    (table.name, entry.result)
                    for table, entry in roll
                    if has_own_words(entry.result)
                )

    def count_fact(self, fact: Fact[Event]) -> None:
        record, event = self._record, fact.event
        self._eventful |= type(event) in _EVENTFUL
        match event:
            case events.FeatureFound():
                record.found.setdefault(event.feature, fact.day)
            case events.FeatureVisited():
                record.visited.add(event.feature)
            case events.RumorHeard():
                record.rumors.add(event.rumor.id)
            case events.EncounterEnded(encounter=met):
                record.encounters[met.cell] += 1
                threat = encounter_threat(self._world, met)
                record.threat[met.cell] = record.threat.get(met.cell, 0) + threat
            case events.SupplyLacked():
                record.lacks.setdefault(event.resource, set()).add(fact.day)
                if event.resource == self._food:
                    record.hungry.add(fact.cell)

    def count_watch(self, before: State, after: State, *, in_haven: bool) -> None:
        """A watch belongs to the hex where it ends. None that ends in a haven is empty."""
        record, cell, run = self._record, after.cell, self._empty
        record.watches[cell] += 1
        record.entered.add(cell)
        if self._eventful or in_haven:
            self._eventful, self._empty = False, EmptyRun()
            return
        record.empty[cell] += 1
        day, start = (run.day, run.start) if run.watches else (before.day, before.cell)
        self._empty = EmptyRun(run.watches + 1, day, start, cell)
        if self._empty.watches > record.longest_empty.watches:
            record.longest_empty = self._empty
