"""The roster's further columns, such as level, XP or class, and what formulas make of them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from hexnb.dice import is_dice
from hexnb.formulas import Value, as_word
from hexnb.words import fold
from hexnb.world.records import PartyMember

if TYPE_CHECKING:
    from hexnb.world.ruleset import Ruleset

Stat: TypeAlias = int | str
"""A member's value: a whole number, or anything else as it was written."""

XP = "xp"
SETTING = "member_columns"
"""Lists the columns that were added in play: `Level; Class (text)`."""
TEXT_MARK = " (text)"

_XP_HEADERS = {"exp", "experience", "experience_points", "current_xp", "total_xp", "xp_total"}
_TAKEN = {*PartyMember.columns(), "member", "columns", "rolls", "ask", "seen", "reveal"}
"""A member's other details, and the other arguments of `update_member`."""
_BLANKS = {"", "-", "–", "—", "?", "n/a"}
_FLAGS = {"yes": 1, "true": 1, "no": 0, "false": 0}
_GROUPED = r"[1-9][0-9]{0,2}(?:[, ][0-9]{3}){1,2}"
_WHOLE = re.compile(rf"[+-]?(?:{_GROUPED}|[0-9]{{1,9}}(?:\.0+)?)")
_DECIMAL = r"[+-]?[0-9]{1,9}(?:[.,][0-9]{1,20})?(?:e[+-]?0?[0-9])?"
_LEADING = re.compile(rf"({_WHOLE.pattern}|{_DECIMAL})(?![.,]?[0-9]|e[+-]?[0-9])")
_DOTTED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3}){1,2}")


class RosterColumn(NamedTuple):
    label: str
    default: Value = 0
    is_text: bool = False


def _plain(text: str) -> str:
    return fold(unicodedata.normalize("NFKC", text)).replace("−", "-")


@lru_cache(maxsize=4096)
def stat_from(text: str, word: str = "") -> Stat:
    """`1,250` and `+2` are whole numbers. So is `1.250` as XP, which has no fractions."""
    plain = _plain(text)
    if word == XP and _DOTTED_THOUSANDS.fullmatch(plain):
        return int(plain.replace(".", ""))
    if _WHOLE.fullmatch(plain):
        return int(re.sub(r"\.0+$|[, ]", "", plain))
    return "" if plain in _BLANKS else text.strip()


@lru_cache(maxsize=4096)
def number_of_stat(stat: Stat) -> float | None:
    """Also of `1.5`, `yes`, `30 ft` and `1200/2000`."""
    if isinstance(stat, int):
        return stat
    plain = _plain(stat)
    if is_dice(plain) or not (found := _LEADING.match(plain)):
        return _FLAGS.get(plain)
    whole = stat_from(found[1])
    return whole if isinstance(whole, int) else float(whole.replace(",", "."))


def column_word(rules: "Ruleset", header: str) -> str:
    """What formulas and Python call a column."""
    word = as_word(header)
    if word in rules.member_stats:
        return word
    if word in _TAKEN or word in map(as_word, rules.conditions):
        return f"own_{word}"
    return XP if word in _XP_HEADERS else word


def stats_of_row(rules: "Ruleset", row: PartyMember) -> dict[str, Stat]:
    cells = ((column_word(rules, header), text) for header, text in row.extra.items())
    return {word: stat for word, text in cells if word and (stat := stat_from(text, word)) != ""}


def label_of(word: str) -> str:
    return word.upper() if word == XP else word.replace("_", " ").capitalize()


def holds_text(stats: Iterable[Stat]) -> bool:
    return any(stat != "" and number_of_stat(stat) is None for stat in stats)


def roster_columns(rules: "Ruleset") -> dict[str, RosterColumn]:
    """By their words: those that the rules declare, the party sheet's, and those added in play."""
    found = {word: RosterColumn(label_of(word), n) for word, n in rules.member_stats.items()}
    for header in dict.fromkeys(header for row in rules.names.party for header in row.extra):
        word = column_word(rules, header)
        is_text = holds_text(stats.get(word, "") for stats in rules.sheet_stats.values())
        found.setdefault(word, _own(word, header, is_text))
    for entry in map(str.strip, rules.config.member_columns.split(";")):
        header = entry.removesuffix(TEXT_MARK)
        word = column_word(rules, header)
        found.setdefault(word, _own(word, header, header != entry))
    found.pop("", None)
    return found


def _own(word: str, header: str, is_text: bool) -> RosterColumn:
    label = label_of(word) if header == word else header
    return RosterColumn(label, "", is_text=True) if is_text and word != XP else RosterColumn(label)


def formula_value(column: RosterColumn, stat: Stat) -> Value:
    if column.is_text:
        return fold(str(stat))
    number = number_of_stat(stat)
    return column.default if number is None else number
