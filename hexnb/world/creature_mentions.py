"""Finds the creatures that a text names, and how many of each it says there are."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hexnb.dice.patterns import IN_TEXT
from hexnb.dice.wording import opening_number
from hexnb.markup import WIKI_LINK
from hexnb.world.creatures import Creature, called
from hexnb.world.rows import Rows

SEVERAL = "d4+1"
"""How many a plural stands for, where nothing else says."""
_LETTERS = r"(?:[^\W_]|[\u0300-\u036f])+"
_TOKEN = re.compile(rf"{WIKI_LINK.pattern}|{_LETTERS}(?:['’-]{{1,2}}{_LETTERS})*")
_LONGEST_NAME = 8
_CONTEXT = 80
_PHRASE_START = re.compile(
    r"[;:!?(\n]|[,.](?!\d)|\b(?:and|or|plus|with|in|on|by|from|for|at|to|riding|leading)\b",
    re.IGNORECASE,
)
_NUMBER_AFTER = re.compile(rf"[*_]* ?[(:×x] ?({IN_TEXT.pattern}|[0-9]{{1,6}})(?= ?(?:[),;.]|$))")
_SEVERAL = {"pair": "2", "couple": "2", "brace": "2", "trio": "3", "dozen": "12"}


class Mention(NamedTuple):
    creature: Creature
    start: int
    end: int
    plural: bool
    linked: bool
    number: str = ""
    """As it is written beside the name: digits, or dice."""


def creature_called(creatures: Rows[Creature], words: str) -> Creature | None:
    """By its name or its plural. One creature's name outranks another's plural."""
    found = creatures.under(key := called(words))
    return min(found, key=lambda each: called(each.name) != key) if found else None


@lru_cache(maxsize=2048)
def mentions(creatures: Rows[Creature], text: str) -> tuple[Mention, ...]:
    """In order. The cost depends on the text, and not on how many creatures there are."""
    named = list(_names(creatures, text)) if creatures else []
    found: list[Mention] = []
    for each, following in zip(named, [*named[1:], None], strict=False):
        # In `giant rats`, a giant is no creature of its own.
        if each.plural or not following or text[each.end : following.start] != " ":
            start = max(found[-1].end if found else 0, each.start - _CONTEXT)
            found.append(each._replace(number=_number(text, start, each)))
    return tuple(found)


def implied_number(text: str, mention: Mention, number: int | None, *, first: bool) -> int | None:
    """For a name with no number of its own, in an encounter of `number`. None means several."""
    counted_before = re.search(r"\d", text[: mention.start])
    if first and not counted_before and number is not None and number != 1:
        return number
    if not mention.plural:
        return 1
    if first and number == 1 and not re.match(r"(?i)\W*(?:an?|the|one) ", text):
        return 1
    return None


def _names(creatures: Rows[Creature], text: str) -> Iterator[Mention]:
    tokens, done = list(_TOKEN.finditer(text)), 0
    for at, first in enumerate(tokens):
        if first.start() < done:
            continue
        for last in [first] if first["target"] else reversed(tokens[at : at + _LONGEST_NAME]):
            words = first["target"] or text[first.start() : last.end()]
            if creature := creature_called(creatures, words):
                shown = called(first["words"] or words)
                plural = shown != called(creature.one) and shown.endswith(("s", "en", "i", "ae"))
                plural |= shown == called(creature.many) != called(creature.one)
                done = last.end()
                yield Mention(creature, first.start(), done, plural, bool(first["target"]))
                break


def _number(text: str, start: int, mention: Mention) -> str:
    """The last number in the name's own phrase, or one that follows as in `Wolves (5)`."""
    phrase = _PHRASE_START.split(text[start : mention.start])[-1]
    for word in (each.strip("*_[]×") for each in reversed(phrase.lower().split())):
        if re.fullmatch(r"[0-9][0-9,]{0,10}x?", word):
            return re.sub(r"\D", "", word)
        if IN_TEXT.fullmatch(word) or word in _SEVERAL:
            return _SEVERAL.get(word, word)
        if word.isalpha() and word != "the" and (number := opening_number(word)):
            # The `a` of `a pack of wolves` counts the pack.
            return "" if number == 1 and mention.plural else str(number)
    after = _NUMBER_AFTER.match(text, mention.end)
    return after[1] if after else ""
