"""Turns a table's entry into words, rolling the dice and tables written inside it."""

import re
import textwrap
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from hexnb.dice.base import Dice
from hexnb.dice.notation import IN_TEXT, parse_dice
from hexnb.dice.tables import CALL, Entry, Table, calls

MAX_TABLE_ROLLS = 50
"""The most table rolls that one result may take, which also bounds their depth."""

_INNER = re.compile(f"{CALL.pattern}|({IN_TEXT.pattern})")
_PHRASE_END = re.compile(rf"[,;:.!?()\[]|{IN_TEXT.pattern}")


class Told(NamedTuple):
    text: str
    entry: Entry
    number: int | None
    """What the first dice in the text came to."""
    notes: tuple[str, ...]
    """The GM's notes on each entry that was rolled."""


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

    A table that calls itself can run long by bad luck. Past the limit its calls are left in the
    text for the GM, since a refusal would meet the same seeded dice on every try.
    """
    numbers: list[int] = []
    notes: list[str] = []
    rolls_left = MAX_TABLE_ROLLS - 1

    def fill(inner: re.Match[str]) -> str:
        nonlocal rolls_left
        if notation := inner[2]:
            phrase = _PHRASE_END.split(inner.string[inner.end() :][:80])[0]
            sentence = textwrap.shorten(phrase, 32, placeholder="…")
            roll = "amount" if numbers else first_dice
            numbers.append(dice.total(roll, parse_dice(notation), sentence))
            return str(numbers[-1])
        if rolls_left == 0:
            return inner[0]
        rolls_left -= 1
        called = find(inner[1]).roll(dice, name, lambda entry: entry, nested=True, retold=retold)
        notes.append(called.notes)
        return _INNER.sub(fill, called.result)

    entry = table.roll(dice, name, lambda entry: entry, modifier=modifier, retold=retold)
    text = _INNER.sub(fill, entry.result).replace("\\[", "[")
    noted = tuple(dict.fromkeys(filter(None, (entry.notes, *notes))))
    return Told(text, entry, numbers[0] if numbers else None, noted)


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
