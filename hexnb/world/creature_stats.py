"""Reads the numbers in a stat block, as bestiaries write them."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

from hexnb.dice import parse_dice
from hexnb.dice.patterns import IN_TEXT
from hexnb.errors import NotationError
from hexnb.world.creatures import Creature
from hexnb.world.rows import Rows

_WHOLE = re.compile(
    r"(?P<exponent>[0-9](?:\.[0-9]{1,9})?[eE]\+?0?[0-8])(?![0-9])"
    r"|[0-9]{1,3}(?:[,.'’ ][0-9]{3}){1,2}(?![0-9])|[0-9]{1,9}"
)
_HIT_DICE = re.compile(r"([0-9]{1,3})[\s*]*(?:([+-]) ?([0-9]{1,3}))?")
_HALF = re.compile(r"½|¼|1/[248]|0?[.,]5|< ?1|0(?![0-9])")
_RANGE = re.compile(r"([0-9]{1,4}) ?(?:-|to) ?([0-9]{1,4})")
_SHORT = 24


def _whole(text: str) -> str:
    """The digits of the first number, however a spreadsheet has formatted it."""
    found = _WHOLE.search(unicodedata.normalize("NFKC", text))
    if found and found["exponent"]:
        return str(round(float(found[0])))
    return re.sub(r"\D", "", found[0]) if found else ""


@lru_cache(1024)
def _amount(text: str) -> str:
    """The dice in a cell such as `9 (2d8)`, or else its range as dice, or else its number."""
    text = re.sub(r"(?<=[0-9]) ?([+-]) ?(?=[0-9])", r"\1", re.sub("[−–]", "-", text))
    if dice := IN_TEXT.search(text):
        return dice[0]
    if (span := _RANGE.match(text)) and (low := int(span[1])) < (high := int(span[2])):
        return f"d{high - low + 1}{low - 1:+}"
    return _whole(text)


def hp_dice(creature: Creature, hit_die: int) -> str:
    """What to roll for one individual: its `hp`, or else its hit dice. Blank if it has neither."""
    if amount := _amount(creature.hp or creature.stat("hitprotection", "health")):
        return amount
    written = re.sub("[−–]", "-", creature.stat("hd", "hitdice", "hitdie"))
    if re.match(rf"{IN_TEXT.pattern}|[0-9]+ ?hp", written, re.IGNORECASE):
        return _amount(written)
    if _HALF.match(written):
        return f"d{max(hit_die // 2, 1)}"
    found = _HIT_DICE.match(written)
    if not found:
        return ""
    # `3-7` is a range of hit dice, and `1-1` is one die less a point.
    is_range = found[2] == "-" and int(found[3]) > int(found[1])
    return f"{found[1]}d{hit_die}" + ("" if is_range or not found[2] else found[2] + found[3])


def hit_dice(creature: Creature, hit_die: int) -> float:
    """As written, or else as many as would give its mean HP. 0 if it has neither."""
    written = creature.stat("hd", "hitdice", "hitdie")
    if _HALF.match(written):
        return 0.5
    if (found := _HIT_DICE.match(written)) and not re.match(r"[0-9]+ ?(?:d|hp)", written.lower()):
        return int(found[1])
    try:
        chances = parse_dice(hp_dice(creature, hit_die) or "0").chances
    except NotationError:
        return 0
    return max(sum(hp * chance for hp, chance in chances.items()), 0) / ((hit_die + 1) / 2)


def xp_of(creature: Creature) -> int:
    return int(_whole(creature.xp) or 0)


def number_appearing(creature: Creature) -> str:
    """Dice or a number. In `1d6 (2d6)`, the second is the one for the wilderness."""
    headers = "na", "noappearing", "numberappearing", "noapp", "appearing", "noenc", "number"
    first, _, second = creature.stat(*headers).partition("(")
    return next((n for n in (_amount(second), _amount(first)) if n.strip("0")), "")


@lru_cache(4)
def stat_columns(rows: Rows[Any]) -> dict[str, bool]:
    """The GM's own columns in the sheet's order, each with whether it holds any long text."""
    columns: dict[str, bool] = {}
    for header, text in (cell for row in rows for cell in row.extra.items()):
        columns[header] = columns.get(header) or len(text) > _SHORT or "\n" in text
    return columns
