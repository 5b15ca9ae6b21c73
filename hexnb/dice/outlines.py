"""Every text that a roll on a table can give, with its tables rolled and its dice left unrolled."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from hexnb.dice.base import Dice
from hexnb.dice.branching import branches, samples
from hexnb.dice.entry_text import calls, inserts, unescaped
from hexnb.dice.notation import parse_dice
from hexnb.dice.tables import Table, TableEntry
from hexnb.dice.telling import MAX_TABLE_ROLLS

MOST_OUTLINES = 2_000
"""Where a table can give more, a fixed sample of this size stands for them."""


class RolledEntry(NamedTuple):
    depth: int
    """How many calls deep its table is."""
    table: Table
    entry: TableEntry


class Outline(NamedTuple):
    text: str
    rolled: tuple[RolledEntry, ...]
    first_count: tuple[int, int] | None
    """Where in the text its first count is."""
    chance: float = 1.0

    def counted(self) -> Iterator[tuple[float, str, int | None]]:
        """With the first count rolled: each chance, text and number."""
        if not self.first_count:
            yield 1.0, self.text, None
            return
        start, end = self.first_count
        for number, chance in parse_dice(self.text[start:end]).chances.items():
            yield chance, f"{self.text[:start]}{number}{self.text[end:]}", number


def outlines(table: Table, find: Callable[[str], Table]) -> list[Outline]:
    roll = partial(_outline, table, find)
    ways = list(itertools.islice(branches(roll), MOST_OUTLINES + 1))
    if len(ways) > MOST_OUTLINES:
        ways = list(samples(roll, MOST_OUTLINES))
    return [way._replace(chance=chance) for way, chance in ways]


def _outline(table: Table, find: Callable[[str], Table], dice: Dice) -> Outline:
    """Rolls tables in the order that `tell` does."""
    text, rolled, count = "", list[RolledEntry](), None

    def fill(source: Table, depth: int) -> None:
        nonlocal text, count
        entry, done = source.roll(dice, "table", lambda it: it), 0
        rolled.append(RolledEntry(depth, source, entry))
        for start, end, kind, written in inserts(entry.result):
            text, done = text + unescaped(entry.result[done:start]), end
            if kind != "table":
                if kind == "count" and not count:
                    count = len(text), len(text) + len(written)
                text += written
            elif len(rolled) < MAX_TABLE_ROLLS:
                fill(find(written), depth + 1)
        text += unescaped(entry.result[done:])

    fill(table, 0)
    return Outline(text, tuple(rolled), count)


def with_depths(entries: Iterable[tuple[Table, TableEntry]]) -> list[RolledEntry]:
    """For the entries of a `Told`."""
    rolled, waiting = [], [0]
    for table, entry in entries:
        depth = waiting.pop()
        rolled.append(RolledEntry(depth, table, entry))
        waiting += [depth + 1] * len(calls(entry.result))
    return rolled
