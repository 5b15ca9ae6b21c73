"""Reads an entry's text: which dice in it are rolled, and which tables it calls.

Only a count of things is rolled. docs/tables.md gives the rule in full.
"""

import re
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from hexnb.dice import wording
from hexnb.dice.notation import is_dice, parse_dice
from hexnb.dice.patterns import ANY_DICE, DICE, IN_ENTRY, IN_TEXT
from hexnb.words import fold

# The brackets of `AC 5 [14]`, `THAC0 15 [+4]` and `[2d6]` name no table.
_NO_NAME = rf"(?:(?<=[0-9C]\[)|(?<=[0-9C] \[))[0-9]{{1,2}}\]|[+−–-][0-9]{{1,2}}\]|{ANY_DICE}\]"
CALL = re.compile(rf"(?<![\[\\])\[(?!{_NO_NAME})([^\[\]\n]{{1,200}})\](?![\](])")
r"""`[bandits]`, but not a `[[0402]]` link, a `[Markdown](link)` or an escaped `\[sic]`."""

_LINK = r"\[\[[^\[\]]{1,200}\]\]"
_TOKEN = re.compile(
    rf"{CALL.pattern}|{_LINK}|https?://\S+|\\\[?{IN_ENTRY}"
    rf"|\[(?P<forced>{ANY_DICE})\]|(?P<dice>(?<![\w#\\]){IN_ENTRY})"
)
_ESCAPE = re.compile(rf"\\(?=\[|{IN_ENTRY})")
_PARENTHESES = re.compile(r"\((?:[^()]|\([^()]*\))*\)")
_CLAUSE_END = re.compile(r"[,;.:(]| and | or ")
_CONTEXT = 80

InsertKind: TypeAlias = Literal["table", "count", "amount"]


class Insert(NamedTuple):
    """A stretch of an entry that a roll replaces. Only a `count` can be an encounter's number."""

    start: int
    end: int
    kind: InsertKind
    text: str
    """The dice, or the table's name."""


def calls(result: str) -> list[str]:
    """The folded names of the tables that a result calls."""
    return [fold(name) for name in CALL.findall(result)]


def unescaped(text: str) -> str:
    return _ESCAPE.sub("", text)


def check_dice(text: str) -> None:
    """Raise `NotationError` for dice that the text would roll, and that can't be rolled."""
    for insert in inserts(text):
        if insert.kind != "table":
            parse_dice(insert.text)


@lru_cache(4096)
def inserts(text: str) -> tuple[Insert, ...]:
    """What is rolled in a text, in order."""
    tokens = list(_TOKEN.finditer(text))
    if not tokens:
        return ()
    statistic = wording.STATISTIC.search(text)
    stats_from = statistic.start() if statistic else len(text)
    blocks = [m.span() for m in _PARENTHESES.finditer(text) if wording.STATISTIC.search(m[0])]
    numbered = _stated_number(text[:stats_from]) is not None
    found = []
    for token in tokens:
        start, end = token.span()
        if token[1]:
            found.append(Insert(start, end, "table", token[1]))
        elif dice := token["forced"] or _to_roll(token["dice"]):
            before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
            if appearing := wording.APPEARING_BEFORE.search(before):
                indoors = not appearing["indoors"] and re.match(rf" \({DICE}\)", after)
                kind: InsertKind | None = None if numbered or indoors else "count"
            elif any(low + 1 < start < high for low, high in blocks):
                kind = None
            else:
                kind = _kind(before, after, among_stats=start > stats_from)
            if kind or token["forced"]:
                found.append(Insert(start, end, kind or "amount", dice))
            numbered |= kind == "count"
    return tuple(found)


def _to_roll(dice: str | None) -> str | None:
    """Arithmetic beyond the limits stays as written, since a format 1 campaign may hold it."""
    return dice if dice and (IN_TEXT.fullmatch(dice) or is_dice(dice)) else None


def _kind(before: str, after: str, *, among_stats: bool) -> InsertKind | None:
    """What dice between these words are, or None if they stay as written."""
    if wording.STAT_BEFORE.search(before) or wording.STAT_AFTER.match(after):
        return None
    if wording.MEASURE_AFTER.match(after) or before.endswith((" worth ", "$", "£", "€")):
        return "amount"
    if re.match("[A-Za-z]", after):
        return None  # Part of a longer word.
    if not re.search(r"\w", before) or before.endswith(" of ") or wording.THING_AFTER.match(after):
        return "count"
    return "count" if not among_stats and _names_a_creature(before) else None


def _names_a_creature(before: str) -> bool:
    """Whether dice after these words say how many, as in `Wolves (2d4)` but not `bite (d8)`."""
    *earlier, name = _CLAUSE_END.split(before.rstrip(" ([,:×x*–—-"))
    name = re.sub(_LINK, "", name).strip()
    if wording.ATTACK_BEFORE.search(before) or re.search(r"\d|\b(?:with|wielding|for)\b", name):
        return False
    if wording.ends_in_plural(name):
        return True
    return wording.opening_number(name) is None and (not earlier or name[:1].isupper())


def _stated_number(text: str) -> int | None:
    """The number that a text opens with, or that follows a label such as `Lair:`."""
    text = re.sub(_LINK, "", text)
    label, _, rest = text.partition(":")
    number = wording.opening_number(label)
    if number is None and not wording.ends_in_plural(label):
        return wording.opening_number(rest)
    return number


@lru_cache(4096)
def number_in(text: str) -> int | None:
    """How many creatures a text speaks of in words, if it says.

    A name in the singular with statistics after it, as in `Ogre (AC 5)`, is one creature.
    """
    stats = [m.start() for p in (wording.STATISTIC, IN_TEXT) if (m := p.search(text))]
    subject = text[: min(stats, default=len(text))]
    if (number := _stated_number(subject)) is not None or not stats:
        return number
    name = re.split(r"[,;.(]| with | in | on ", subject)[0].rstrip(" 0123456789")
    return 1 if name and not wording.ends_in_plural(name) else None
