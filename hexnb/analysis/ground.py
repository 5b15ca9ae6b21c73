"""Sorts hexes, and steps between them, into kinds that a trip's rules can't tell apart."""

from collections.abc import Hashable
from functools import cache
from typing import Generic, TypeVar

from hexnb.analysis.relevance import TripRulebook
from hexnb.formulas import as_word
from hexnb.grid import Cell
from hexnb.rules import State
from hexnb.rules.engine import Scope, Situation, Surroundings
from hexnb.rules.engine.words import getter_for
from hexnb.words import fold
from hexnb.world import Feature, World
from hexnb.world.vocabulary import Word

Item = TypeVar("Item", bound=Hashable)

_BUILT_IN = {"terrain", "going", "region", "dangerous", "sight_by_height"}
_SOURCES = ("terrain", "terrain column", "region")


class Numbering(Generic[Item]):
    """Gives each distinct item a number, which is quicker to compare and hash."""

    def __init__(self) -> None:
        self.items: list[Item] = []
        self._numbers: dict[Item, int] = {}

    def __call__(self, item: Item) -> int:
        number = self._numbers.setdefault(item, len(self.items))
        if number == len(self.items):
            self.items.append(item)
        return number


def trip_surroundings(world: World, state: State, book: TripRulebook) -> Surroundings:
    """The land with only the features that a trip can feel: havens, and what is found first."""

    def features_at(cell: Cell) -> list[Feature]:
        features = world.features_at(cell)
        last = max((nth for nth, feature in enumerate(features) if feature.haven), default=-1)
        known = all(state.chart.knows(feature) for feature in features if feature.haven)
        return [feature for feature in features[: last + 1] if feature.haven or not known]

    land = Surroundings(world, state, book)
    land.features_at = cache(features_at)
    return land


class GroundKinds:
    def __init__(self, land: Surroundings, book: TripRulebook) -> None:
        self._land, self._scope = land, Scope(land, Situation.of(land.state))
        words = [Word("built in", name) for name in book.reads["built in"] & _BUILT_IN]
        words += [Word(source, name) for source in _SOURCES for name in book.reads[source]]
        self.words = frozenset(words) | {Word("here", name) for name in book.reads["here"]}
        """What the rules read of a hex."""
        self._getters = [getter_for(word, book.rules, book.__getitem__) for word in words]
        self._columns, self._paths = tuple(book.reads["here"]), frozenset(book.reads["path"])
        self._terrain_tables = not book.tables_with_effects <= book.rolled or any(
            "[" in row.result for key in book.rolled & book.tables_with_effects
            for row in book.rules.tables[key].rows
        ) or any(effect.table == "terrain" for effect in book.kept)  # fmt: skip
        self._number = Numbering[Hashable]()
        self.of_hex = cache(self._of_hex)
        self.of_step = cache(self._of_step)

    def values(self, cell: Cell) -> tuple[Hashable, ...]:
        """What each word that the rules read comes to in this hex."""
        scope = self._scope
        scope.stepping(cell, cell)
        return *(get(scope) for get in self._getters), *map(scope.own_value, self._columns)

    def region_values(self, cell: Cell) -> Hashable:
        """What the rules can read of the region that this hex is in."""
        area = self._land.area(cell)
        name = fold(area.name)
        named = Word("region", name) in self.words or Word("built in", "region") in self.words
        row = self._land.world.own.regions.get(name)
        extra = row.extra.items() if row else ()
        own = tuple(pair for pair in extra if as_word(pair[0]) in self._columns)
        return area.dangerous, named and name, own

    def _of_hex(self, cell: Cell) -> int:
        land = self._land
        tables = land.area(cell).table, self._terrain_tables and land.ground(cell).terrain.name
        paths = land.path_kinds(cell, cell) & self._paths
        # A hex with a haven is a kind of its own.
        return self._number(
            (self.values(cell), tables, paths, bool(land.features_at(cell)) and cell)
        )

    def _of_step(self, start: Cell, end: Cell) -> int:
        """-1 for a step that the party can't take."""
        return -1 if self._scope.obstacle(start, end) else self.of_crossing(start, end)

    def of_crossing(self, start: Cell, end: Cell) -> int:
        """The kind of a step that is already under way, whatever bars it now."""
        land = self._land
        barrier = land.world.barrier(start, end) if land.world.own.barriers else None
        edge = land.path_kinds(start, end), barrier and (barrier.kind, barrier.cost)
        return self._number((self.of_hex(end), edge))
