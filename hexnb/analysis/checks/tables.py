"""Table entries that almost never come up, and tables that keep giving the same ones."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from hexnb.analysis.checks.finding import Finding
from hexnb.dice import calls
from hexnb.rules.engine.rulebook import rulebook
from hexnb.words import count, fold
from hexnb.world import World
from hexnb.world.table_events import stock_event_tables

_RARE, _RARE_SHARE = 1 / 200, 1 / 5
"""A rare entry's chance is under the first, and under the second times an even share."""
_REPEATS, _SMALLEST_AREA = 0.25, 19
_DEEPEST = 4


def rare_entries(world: World) -> Iterator[Finding]:
    """A table that is rolled with a modifier is left out, since that can reach any entry."""
    rules = world.ruleset
    modified = {*rulebook(rules).rolled, *stock_event_tables()}
    modified |= set(rules.weather_tables)
    for table in (t for w in world.own.tables if w.key not in modified for t in w.tables):
        chances: dict[str, float] = defaultdict(float)
        for entry, chance in zip(table.entries, table.chances(), strict=True):
            chances[entry.result] += chance
        for result, chance in chances.items():
            if chance < min(_RARE, _RARE_SHARE / len(chances)):
                how = f"comes up once in {1 / chance:,.0f} rolls" if chance else "can't come up"
                message = f"On {table.dice} it {how}. Widen its range, or change the dice."
                yield Finding("rare entry", f"{table.name}: {result[:60]}", None, message)


def repeating_tables(world: World, areas: Mapping[str, Counter[str]]) -> Iterator[Finding]:
    """`areas` has each table that a region rolls on, with its hexes counted by terrain."""
    known: dict[tuple[str, str, int], Counter[str]] = {}

    def chances(name: str, terrain: str, depth: int) -> Counter[str]:
        """Of each entry with fixed words, through the tables that this one calls."""
        key = fold(world.terrain_table(world.terrain(terrain)).name if name == "terrain" else name)
        if (key, terrain, depth) not in known:
            found = known[key, terrain, depth] = Counter()
            table = world.table(key)
            for entry, chance in zip(table.entries, table.chances(), strict=True):
                called = [] if entry.uses else list(calls(entry.result))
                if not (called or entry.uses):
                    found.update({entry.result: chance})
                elif len(called) == 1 and depth:
                    inner = chances(called[0], terrain, depth - 1)
                    found.update({result: chance * p for result, p in inner.items()})
        return known[key, terrain, depth]

    for name, terrains in areas.items():
        if (size := terrains.total()) >= _SMALLEST_AREA and world.written_table(name):
            met = chances(name, terrains.most_common(1)[0][0], _DEEPEST)
            if (again := sum(p * p for p in met.values())) >= _REPEATS - 1e-9:
                message = (
                    f"It serves {count(size, 'hex')}, where {again:.0%} of encounters repeat the "
                    f"one before. The commonest is “{met.most_common(1)[0][0][:60]}”. Add entries."
                )
                yield Finding("repeating table", world.table(name).name, None, message)
