"""Threat: a number for how dangerous a creature, a table's entry or an encounter is."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from hexnb.dice import Table, TableEntry, number_in, parse_dice
from hexnb.dice.outlines import Outline, RolledEntry, outlines
from hexnb.errors import NotationError
from hexnb.words import fold
from hexnb.world.creature_mentions import SEVERAL, Mention, implied_number, mentions
from hexnb.world.creature_stats import hit_dice, number_appearing
from hexnb.world.creatures import Creature
from hexnb.world.records import TableRow, WrittenTable
from hexnb.world.rows import Rows
from hexnb.world.threat_odds import NO_THREAT, Threat
from hexnb.world.world import World


class Bestiary(NamedTuple):
    """All that threat takes from a world, besides its tables."""

    creatures: Rows[Creature]
    hit_die: int

    @classmethod
    def of(cls, world: World) -> "Bestiary":
        return cls(world.own.creatures, world.config.hit_die)

    def threat(self, creature: Creature) -> float:
        if creature.threat is not None:
            return creature.threat
        # A creature with twice the hit dice both lasts longer and hits harder.
        dice = hit_dice(creature, self.hit_die)
        return max(round(dice * (dice + 1)), 1) / 2 if dice else 0.0


class _Group(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def number(self) -> int: ...
    def creature(self, world: World) -> Creature | None: ...


class _EncounterLike(Protocol):
    @property
    def creatures(self) -> Sequence[_Group]: ...
    @property
    def entry_threat(self) -> float: ...
    @property
    def rated(self) -> Sequence[str]: ...


def has_threat(world: World) -> bool:
    """Whether anything that can be met may have some."""
    return bool(world.own.creatures) or any(
        map(_any_rated, (world.own.tables, world.procedure.tables))
    )


@lru_cache(8)
def _any_rated(tables: Rows[WrittenTable]) -> bool:
    return any(row.threat for table in tables for row in table.rows)


def creature_threat(world: World, creature: Creature) -> float:
    """For one of them: its own number, or else HD × (HD + 1) / 2, to the nearest half."""
    return Bestiary.of(world).threat(creature)


def encounter_threat(world: World, encounter: _EncounterLike) -> float:
    """A played encounter's: its entries' own numbers, and the creatures that those don't cover."""
    groups = (group for group in encounter.creatures if fold(group.name) not in encounter.rated)
    counted = ((group.number, group.creature(world)) for group in groups)
    return encounter.entry_threat + sum(n * creature_threat(world, c) for n, c in counted if c)


def entry_threat(world: World, entry: TableEntry | TableRow, terrain: str | None = None) -> Threat:
    """Its own number, or else that of the creatures and the entries that it comes to.

    Called tables are rolled without their variants. `[terrain]` is that of `terrain`, if given.
    """
    return table_threat(world, Table.of_text(entry.result, entry.threat), terrain)


def table_threat(world: World, table: Table | str, terrain: str | None = None) -> Threat:
    """That of one roll on a table, as `entry_threat` counts it."""

    def find(name: str) -> Table:
        if fold(name) == "terrain":
            return world.terrain_table(world.terrain(terrain or "plains"))
        return world.table(name)

    bestiary, rolled = Bestiary.of(world), find(table) if isinstance(table, str) else table
    ways = outlines(rolled, find)
    return Threat.one_of((way.chance, outline_threat(bestiary, way, find)) for way in ways)


def own_numbers(
    creatures: Rows[Creature], text: str, rolled: Sequence[RolledEntry]
) -> tuple[float, tuple[str, ...]]:
    """The sum of the entries' own numbers, and the keys of the creatures that those stand for."""
    total, texts, covered_below = 0.0, [], None
    for depth, _, entry in rolled:
        if covered_below is not None and depth > covered_below:
            texts.append(entry.result)
        elif entry.threat is None:
            covered_below = None
        else:
            total, covered_below = total + entry.threat, depth
            texts.append(entry.result if depth else text)
    named = (each.creature.key for written in texts for each in mentions(creatures, written))
    return total, tuple(dict.fromkeys(named))


def outline_threat(bestiary: Bestiary, way: Outline, find: Callable[[str], Table]) -> Threat:
    """As play would count it, over every fall of the dice in the text."""
    own, rated = own_numbers(bestiary.creatures, way.text, way.rolled)
    named = mentions(bestiary.creatures, way.text)
    if not named or named[0].number:
        return Threat.of(own) + _of_creatures(bestiary, way.text, named, None, rated)
    # The first creature has no number beside it, so it may take the encounter's.
    return Threat.of(own) + Threat.one_of(
        (chance, _of_creatures(bestiary, text, mentions(bestiary.creatures, text), number, rated))
        for chance, text, number in _numbers(way, find)
    )


def _numbers(way: Outline, find: Callable[[str], Table]) -> Iterator[tuple[float, str, int | None]]:
    """Each number that the encounter can have, with its chance and the text that it makes."""
    if way.first_count or (stated := number_in(way.text)) is not None:
        for chance, text, number in way.counted():
            yield chance, text, stated if number is None else max(number, 0)
        return
    for other in outlines(find("number"), find):
        for chance, text, _ in other.counted():
            yield other.chance * chance, way.text, number_in(text)


def _of_creatures(
    bestiary: Bestiary,
    text: str,
    named: Sequence[Mention],
    number: int | None,
    rated: Sequence[str],
) -> Threat:
    total, seen = NO_THREAT, set[str]()
    for mention in named:
        creature, many = mention.creature, [(max(n, 0), p) for n, p in _chances(mention.number)]
        if not many and creature.key not in seen:
            implied = implied_number(text, mention, number, first=not seen)
            many = list(_usual_number(creature)) if implied is None else [(implied, 1.0)]
        seen.add(creature.key)
        if many and creature.key not in rated and (each := bestiary.threat(creature)):
            total += Threat.from_chances((n * each, chance) for n, chance in many)
    return total


def _usual_number(creature: Creature) -> Iterator[tuple[int, float]]:
    for number, chance in _chances(number_appearing(creature)) or [(0, 1.0)]:
        for n, share in [(number, 1.0)] if number else _chances(SEVERAL):
            yield max(n, 1), chance * share


def _chances(dice: str) -> Iterable[tuple[int, float]]:
    try:
        return parse_dice(dice).chances.items() if dice else ()
    except NotationError:
        return ()
