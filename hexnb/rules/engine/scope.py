"""What formulas are worked out against: a situation, and the land around it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from hexnb.dice import Table, TableEntry
from hexnb.errors import RuleError
from hexnb.formulas import Formula, Value
from hexnb.grid import Cell
from hexnb.rules.engine.cached_world import TerrainWords, cached_world
from hexnb.rules.engine.obstacles import Traveller, balker_among
from hexnb.rules.engine.rulebook import NOTHING_LEFT, Rulebook, rulebook
from hexnb.rules.engine.situation import Situation
from hexnb.rules.state import Member, State
from hexnb.words import fold
from hexnb.world import Area, Feature, World


class Surroundings:
    """What steps read and never change: the world, and what the party knew when they began.

    Its look-ups are those of a `CachedWorld`. Analysis narrows `features_at` in a copy.
    """

    unrolled: frozenset[str] = frozenset()
    """Supplies whose gains are left as dice, for analysis to work out every total at once."""

    def __init__(self, world: World, state: State, book: Rulebook | None = None) -> None:
        self.world, self.state = world, state
        self.book = rulebook(world.ruleset) if book is None else book
        self.area = world.region_at
        cached = cached_world(world)
        self.features_at: Callable[[Cell], list[Feature]] = cached.features_at
        self.ground, self.own_values = cached.terrain_words, cached.own_values
        self.path_kinds, self.obstacle = cached.path_kinds, cached.obstacle
        self.neighbour: Callable[[Cell, str], Cell] = cached.neighbour
        self.heading = cached.heading


class Scope:
    """A situation in the middle of a step. `start` and `cell` are the step that words speak of."""

    action = ""
    member: Member | None = None
    visiting = straight = False
    arriving = True
    left = 0.0
    _traveller: Traveller | None = None

    def __init__(self, land: Surroundings, now: Situation) -> None:
        self.land, self.world, self.book, self.rules = land, land.world, land.book, land.book.rules
        (
            self.position, self.day, self.watch, self.weather,
            self.party, self.means, self.encumbered,
            supplies, self.lacks, counters, used, self.delay,
            self.today, self.fought, self.site, self.journey, self.found,
        ) = now  # fmt: skip
        self.supplies = self.rules.carried(supplies)
        self.counters, self.used = dict(counters), dict(used)
        self.start = self.cell = now.position.cell
        self.choices: dict[str, Any] = land.book.defaults

    @staticmethod
    def of(world: World, state: State) -> "Scope":
        """As things stand between actions."""
        return Scope(Surroundings(world, state), Situation.of(state))

    @property
    def situation(self) -> Situation:
        return Situation(
            self.position,
            self.day,
            self.watch,
            self.weather,
            self.party,
            self.means,
            self.encumbered,
            tuple(self.supplies.items()),
            self.lacks,
            tuple(self.counters.items()),
            tuple(self.used.items()),
            self.delay,
            self.today,
            self.fought,
            self.site,
            self.journey,
            self.found,
        )

    def value(self, formula: Formula | str) -> Value:
        return self.book[formula](self)

    def text(self, pieces: tuple[str | Formula, ...]) -> str:
        shown = (p if isinstance(p, str) else self.value(p) for p in pieces)
        return "".join(f"{p:.12g}" if isinstance(p, int | float) else str(p) for p in shown)

    def stepping(self, start: Cell, end: Cell) -> None:
        self.start, self.cell = start, end

    @property
    def night(self) -> bool:
        return self.watch == len(self.rules.config.watches) - 1

    @property
    def ground(self) -> TerrainWords:
        return self.land.ground(self.cell)

    @property
    def area(self) -> Area:
        return self.land.area(self.cell)

    def obstacle(self, start: Cell, end: Cell) -> str | None:
        # No effect changes the party's means or its traits.
        self._traveller = self._traveller or Traveller(self.means, balker_among(self.party))
        return self.land.obstacle(self._traveller, start, end)

    def own_value(self, column: str) -> Value | None:
        """A number in the hex's own column of this name, or else in its region's."""
        return self.land.own_values(self.cell).get(column)

    # Features

    def knows(self, feature: Feature) -> bool:
        return feature.id in self.found or self.land.state.chart.knows(feature)

    def _knows_or_sees(self, feature: Feature) -> bool:
        return self.knows(feature) or self.land.state.in_plain_sight(feature)

    def hidden(self) -> list[Feature]:
        """What a search of the party's hex can find. That is never a secret."""
        return [
            feature
            for feature in self.land.features_at(self.position.cell)
            if feature.visibility != "secret" and not self._knows_or_sees(feature)
        ]

    def haven(self) -> Feature | None:
        """A known haven in the party's hex. A party part-way across has to go to it first."""
        for feature in self.land.features_at(self.position.cell):
            there = self.position.origin is None or self.site == feature.id
            if feature.haven and there and self._knows_or_sees(feature):
                return feature
        return None

    # Tables

    def table(self, name: str) -> Table:
        """The table as it would be rolled now: the variant that holds, less what is used up."""
        key = fold(name)
        if key == "terrain":
            key = fold(self.world.terrain_table(self.ground.terrain).name)
        if (written := self.rules.tables.get(key)) is None:
            raise RuleError(f"No table is called “{name}”. Add it, or change what rolls on it.")
        table = written.table
        if written.variants:
            table = next((t for when, t in written.variants if self.value(when)), table)
        if not self.used:
            return table
        gone = (
            e
            for e in table.entries
            if e.uses and self.used.get(entry_key(key, e.counted_as), 0) >= e.uses
        )
        return _without(table, tuple(gone))


def entry_key(table: str, words: str) -> str:
    """Uses are counted by an entry's words, so all variants of a table share them."""
    return f"{fold(table)}: {fold(words)}"


def limited_among(entries: Iterable[tuple[Table, TableEntry]]) -> tuple[str, ...]:
    """The keys of those that have limited uses."""
    return tuple(entry_key(table.name, entry.counted_as) for table, entry in entries if entry.uses)


@lru_cache(maxsize=256)
def _without(table: Table, gone: tuple[TableEntry, ...]) -> Table:
    """A roll of an entry that is used up goes on to the next, and from the last to the first."""

    def in_place_of(nth: int) -> TableEntry:
        onward = (e for e in (*table.entries[nth:], *table.entries) if e not in gone)
        return replace(next(onward, TableEntry((), NOTHING_LEFT)), spans=table.entries[nth].spans)

    entries = (in_place_of(n) if e in gone else e for n, e in enumerate(table.entries))
    return replace(table, entries=tuple(entries)) if gone else table
