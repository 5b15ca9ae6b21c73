"""Sorts hexes, and steps between them, into kinds that a trip's rules can't tell apart."""

from collections.abc import Hashable
from copy import copy
from functools import cache

from hexnb.analysis.numbering import ItemNumbers
from hexnb.analysis.relevance import TripRulebook
from hexnb.formulas import as_word
from hexnb.grid import Cell
from hexnb.rules.engine import Scope, Situation, Surroundings
from hexnb.rules.engine.words import getter_for
from hexnb.words import fold
from hexnb.world import Feature
from hexnb.world.vocabulary import Word

HEX_WORDS = {"terrain", "going", "region", "dangerous", "sight_by_height"}
HEX_SOURCES = ("terrain", "terrain column", "region")


def without_features(land: Surroundings) -> Surroundings:
    bare = copy(land)
    bare.features_at = lambda _: []
    return bare


def with_features_felt(land: Surroundings, book: TripRulebook) -> Surroundings:
    """The land under this book, with only havens and the hidden features that matter."""
    whole = Scope(Surroundings(land.world, land.state), Situation.of(land.state))

    def features_at(cell: Cell) -> list[Feature]:
        if not (features := land.world.features_at(cell)):
            return features
        whole.position = whole.position._replace(cell=cell)
        hidden = whole.hidden()
        # Features are found in order, so those before a hidden haven put off finding it.
        hidden = hidden[: max((n for n, f in enumerate(hidden) if f.haven), default=0)]
        return [feature for feature in features if feature.haven or feature in hidden]

    felt = copy(land)
    felt.book, felt.features_at = book, cache(features_at)
    return felt


class GroundKinds:
    """Each kind is a number."""

    def __init__(self, land: Surroundings, book: TripRulebook) -> None:
        self._land, self._book, self._scope = land, book, Scope(land, Situation.of(land.state))
        words = [Word("built in", name) for name in book.reads["built in"] & HEX_WORDS]
        words += [Word(source, name) for source in HEX_SOURCES for name in book.reads[source]]
        self._getters = [getter_for(word, book.rules, book.__getitem__) for word in words]
        self._paths = frozenset(book.reads["path"])
        self.columns = frozenset(book.reads["here"] | book.reads["has"])
        """The columns of a hex's or a region's own that the rules read."""
        self.words = frozenset(words), self.columns
        self._number = ItemNumbers[Hashable]()
        self.of_hex, self.with_table = cache(self._of_hex), cache(self._with_table)
        self.of_crossing, self.of_step = cache(self._of_crossing), cache(self._of_step)

    def values(self, cell: Cell) -> tuple[Hashable, ...]:
        """What each word that the rules read comes to in this hex."""
        scope = self._scope
        scope.stepping(cell, cell)
        return *[get(scope) for get in self._getters], *map(scope.own_value, self.columns)

    def region_values(self, region: str) -> Hashable:
        """What the rules can read of the region with this name."""
        name, book = fold(region), self._book
        named = name in book.reads["region"] or book.reads_any("region")
        if (row := self._land.world.own.regions.get(name)) is None:
            return named and name, False, ()
        own = tuple(pair for pair in row.extra.items() if as_word(pair[0]) in self.columns)
        return named and name, row.dangerous, own

    def _of_hex(self, cell: Cell) -> int:
        land = self._land
        terrain = self._book.rolls_by_terrain and land.ground(cell).terrain.name
        paths = self._paths and land.path_kinds(cell, cell) & self._paths
        # A hex with a feature that matters is a kind of its own.
        own = cell if land.features_at(cell) else None
        return self._number((self.values(cell), terrain, paths, own))

    def _with_table(self, cell: Cell) -> int:
        """As `of_hex`, but also telling apart the tables that encounters come from."""
        land = self._land
        terrain = self._book.counts_threat and land.world.terrain_table(land.ground(cell).terrain)
        return self._number((self.of_hex(cell), land.area(cell).table, terrain))

    def _of_step(self, start: Cell, end: Cell) -> int:
        """-1 for a step that the party can't take."""
        return -1 if self._scope.obstacle(start, end) else self.of_crossing(start, end)

    def _of_crossing(self, start: Cell, end: Cell) -> int:
        """The kind of a step that is already under way, whatever bars it now."""
        world, paths = self._land.world, self._land.path_kinds(start, end)
        barrier = world.barrier(start, end) if world.own.barriers else None
        edge = (paths, barrier.kind, barrier.cost) if barrier else paths & self._paths
        return self._number((self.of_hex(end), edge))
