"""The threat of each encounter of a trip, as far as the engine has rolled it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from hexnb.analysis.relevance import TripRulebook
from hexnb.dice import Table, TableEntry
from hexnb.dice.outlines import Outline, RolledEntry, outlines
from hexnb.rules.engine import happenings as h
from hexnb.rules.engine.rulebook import NO_EFFECT, NOTHING_LEFT
from hexnb.words import fold
from hexnb.world import World
from hexnb.world.threat import Bestiary, outline_threat
from hexnb.world.threat_odds import Threat

_Alike: TypeAlias = Callable[[Table], dict[TableEntry, TableEntry]]


@dataclass(frozen=True, eq=False)
class EncounterOdds:
    """What one encounter may turn out to be."""

    table: str
    threat: Threat
    by_entry: dict[str, tuple[float, float]]
    """Each entry's chance, and its part of the mean threat."""
    ways: tuple[tuple[Outline, Threat], ...]
    """Every way that its tables can fall."""

    def rolls_on(self, tables: frozenset[str]) -> bool:
        return any(fold(each.table.name) in tables for way, _ in self.ways for each in way.rolled)


class EncounterThreats:
    def __init__(self, world: World, book: TripRulebook) -> None:
        self._bestiary, self._book = Bestiary.of(world), book

    def among(self, happenings: Iterable[h.Happening]) -> tuple[EncounterOdds, ...]:
        if not self._book.counts_threat:
            return ()
        met = (each for each in happenings if isinstance(each, h.Met))
        alike = self._book.alike_entries
        return tuple(_odds(self._bestiary, alike, m.table, m.called, m.drawn) for m in met)


@lru_cache(512)
def _odds(
    bestiary: Bestiary,
    alike: _Alike,
    table: Table,
    called: tuple[tuple[str, Table], ...],
    drawn: tuple[TableEntry, ...],
) -> EncounterOdds:
    ways = [
        (way, threat)
        for way, threat in _ways(bestiary, table, called)
        if way.rolled[0].entry.result != NOTHING_LEFT and _fits(alike, way.rolled, drawn)
    ]
    total = sum(way.chance for way, _ in ways)
    chances, means = defaultdict[str, float](float), defaultdict[str, float](float)
    for way, threat in ways:
        chances[way.rolled[0].entry.result] += way.chance / total
        means[way.rolled[0].entry.result] += way.chance / total * threat.mean
    threat = Threat.one_of((way.chance, threat) for way, threat in ways)
    by_entry = {name: (chance, means[name]) for name, chance in chances.items()}
    return EncounterOdds(table.name, threat, by_entry, tuple(ways))


@lru_cache(256)
def _ways(
    bestiary: Bestiary, table: Table, called: tuple[tuple[str, Table], ...]
) -> list[tuple[Outline, Threat]]:
    tables = dict(called)

    def find(name: str) -> Table:
        return tables[fold(name)]

    return [(way, outline_threat(bestiary, way, find)) for way in outlines(table, find)]


def _fits(alike: _Alike, rolled: Sequence[RolledEntry], drawn: Sequence[TableEntry]) -> bool:
    """Whether a roll is one of those that `drawn` stands for. `NO_EFFECT` hides what it calls."""
    at = 0
    for entry in drawn:
        if at == len(rolled):
            return False
        depth, table, own = rolled[at]
        at += 1
        if entry is NO_EFFECT:
            if alike(table)[own] is not NO_EFFECT:
                return False
            while at < len(rolled) and rolled[at].depth > depth:
                at += 1
        elif (own.result, own.then, own.uses) != (entry.result, entry.then, entry.uses):
            return False
    return True
