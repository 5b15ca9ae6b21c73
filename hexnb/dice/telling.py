"""Turns a table's entry into words, rolling the dice and tables written inside it."""

import re
import textwrap
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from hexnb.dice.base import Dice
from hexnb.dice.entry_text import calls, inserts, unescaped
from hexnb.dice.notation import parse_dice
from hexnb.dice.patterns import IN_TEXT
from hexnb.dice.tables import Table, TableEntry

MAX_TABLE_ROLLS = 50
"""The most table rolls that one result may take, which also bounds their depth."""

_PHRASE_END = re.compile(rf"[,;:.!?()\[]|{IN_TEXT.pattern}")


class Told(NamedTuple):
    text: str
    with_dice: str
    """The text with the dice beside each rolled number, as in `5 (2d4) wolves`."""
    entry: TableEntry
    number: int | None
    """What the first count in the text came to."""
    notes: tuple[str, ...]
    """The GM's notes on each entry that was rolled."""
    entries: tuple[tuple[Table, TableEntry], ...]
    """Each entry that was rolled, with its table."""


@lru_cache(1024)
def _what_is_counted(after_dice: str) -> str:
    return textwrap.shorten(_PHRASE_END.split(after_dice)[0], 32, placeholder="…")


def tell(
    dice: Dice,
    name: str,
    table: Table,
    find: Callable[[str], Table],
    *,
    modifier: int = 0,
    first_dice: str = "amount",
    retold: bool = False,
) -> Told:
    """Roll on a table. Inner tables share the roll's name, and inner dice are `amount`.

    The first count of things is rolled under the name `first_dice`.

    A table that calls itself can run long by bad luck. Past the limit its calls are left in the
    text for the GM, since a refusal would meet the same seeded dice on every try.
    """
    entry = table.roll(dice, name, lambda it: it, modifier=modifier, retold=retold)
    if plain := entry.plain:
        return Told(
            plain, plain, entry, None, (entry.notes,) * bool(entry.notes), ((table, entry),)
        )

    number: int | None = None
    entries: list[tuple[Table, TableEntry]] = []
    pieces: list[tuple[str, str]] = []
    rolls_left = MAX_TABLE_ROLLS - 1

    def keep(text: str) -> None:
        pieces.append((unescaped(text),) * 2)

    def fill(source: Table, entry: TableEntry) -> None:
        nonlocal number, rolls_left
        entries.append((source, entry))
        text, done = entry.result, 0
        for start, end, kind, written in inserts(text):
            keep(text[done:start])
            done = end
            if kind != "table":
                is_number = kind == "count" and number is None
                need = _what_is_counted(text[end : end + 80])
                roll = first_dice if is_number else "amount"
                total = dice.total_for_text(roll, parse_dice(written), need)
                number = total if is_number else number
                enclosed = text[start - 1 : start] == "("
                shown = f"{written} = {total}" if enclosed else f"{total} ({written})"
                pieces.append((str(total), shown))
            elif rolls_left:
                rolls_left -= 1
                inner = find(written)
                fill(inner, inner.roll(dice, name, lambda it: it, nested=True, retold=retold))
            else:
                keep(text[start:end])
        keep(text[done:])

    fill(table, entry)
    text, with_dice = map("".join, zip(*pieces, strict=True))
    notes = tuple(dict.fromkeys(entry.notes for _, entry in entries if entry.notes))
    return Told(text, with_dice, entry, number, notes, tuple(entries))


def endless_tables(
    tables: Mapping[str, Table], aliases: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    """The folded name of each table with an entry that can't end within the limit, and why.

    A call to a table that isn't there counts as one roll; that fault is reported elsewhere.
    """
    called = {
        key: [
            [aliases.get(call, call) for call in calls(entry.result)]
            for entry, chance in zip(table.entries, table.chances(), strict=True)
            if chance
        ]
        for key, table in tables.items()
        if any("[" in entry.result for entry in table.entries)
    }
    over = MAX_TABLE_ROLLS + 1
    fewest = dict.fromkeys(called, over)

    def rolls(entry: list[str]) -> int:
        return min(1 + sum(fewest.get(call, 1) for call in entry), over)

    while fewer := {
        key: least
        for key, entries in called.items()
        if (least := min(map(rolls, entries))) < fewest[key]
    }:
        fewest.update(fewer)
    for key, entries in called.items():
        if any(rolls(entry) == over for entry in entries):
            message = (
                f"Table “{tables[key].name}” can never end: it leads into a loop of tables with no "
                f"way out, or needs more than {MAX_TABLE_ROLLS} table rolls for one result. "
                "Give the tables that it calls an entry that calls no table."
            )
            yield key, message
