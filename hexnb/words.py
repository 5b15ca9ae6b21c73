"""Comparing names and wording messages."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """The form in which names are compared: case and spacing don't count."""
    return unicodedata.normalize("NFC", " ".join(name.split()).casefold())


def slug(name: str) -> str:
    return re.sub(r"\W+", "-", fold(name)).strip("-")


def mid_sentence(name: str) -> str:
    """`A sea cave` becomes `a sea cave`. A proper name, like `The Dry Light`, stays."""
    article, _, rest = name.partition(" ")
    common = article in {"A", "An", "The"} and rest[:1].islower()
    return f"{article.lower()} {rest}" if common else name


def count(number: float, one: str, many: str = "") -> str:
    """`1 watch`, `2 watches`."""
    plural = many or one + ("es" if one.endswith(("ch", "x")) else "s")
    return f"{number:,.10g} {one if number == 1 else plural}"


def percent(chance: float) -> str:
    """`17%`. Rounding never makes a possible thing look impossible, or certain."""
    if 1e-9 < chance <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


def join(items: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    *head, tail = list(items) or [""]
    return f"{', '.join(head)} {last} {tail}" if head else tail


def hint(wrong: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choice, or all of a short list; else nothing."""
    by_fold = {fold(choice): choice for choice in choices}
    if close := difflib.get_close_matches(fold(wrong)[:200], by_fold, n=1, cutoff=0.7):
        return f" Did you mean “{by_fold[close[0]]}”?"
    return f" Choose from {join(by_fold.values(), 'or')}." if 0 < len(by_fold) <= 20 else ""


def brief(text: str, most: int = 80) -> str:
    text = " ".join(text.split())
    return "(blank)" if not text else text if len(text) <= most else f"{text[: most - 1]}…"


def differing_words(one: str, other: str) -> tuple[str, str]:
    """Each text cut down to where the two differ, with a few words on either side."""
    sides = one.split(), other.split()
    groups = list(difflib.SequenceMatcher(None, *sides).get_grouped_opcodes(4))

    def excerpt(words: list[str], spans: list[tuple[int, int]]) -> str:
        if not (words and spans):
            return brief(" ".join(words))
        parts = [brief(" ".join(words[start:end]), 300) for start, end in spans[:10]]
        before, after = spans[0][0] > 0, spans[:10][-1][1] < len(words)
        return " … ".join([*[""] * before, *parts, *[""] * after]).strip()

    return (
        excerpt(sides[0], [(group[0][1], group[-1][2]) for group in groups]),
        excerpt(sides[1], [(group[0][3], group[-1][4]) for group in groups]),
    )
