"""Dice as people write them: `d6`, `2d6+1`, `4d6x10`, `d8+d12`, `d66`, `d%`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from hexnb.errors import NotationError

MAX_DICE = 100
MAX_TOTALS = 10_000

_TERM = re.compile(r"([+-])(?:([0-9]{0,9})d([0-9]{1,9}|%)|([0-9]{1,9}))(?:[x×*]([0-9]{1,6}))?")
_DIE = r"[0-9]*[dD](?:[0-9]+|%)(?: ?[x×*] ?[0-9]+(?:,[0-9]{3})*)?"
DICE = rf"{_DIE}(?:(?:[+−-]| \+ )(?:{_DIE}|[0-9]+(?!\w)))*(?![0-9])"
IN_TEXT = re.compile(rf"(?<![\w#\\]){DICE}")
"""Finds dice inside a sentence, but not in a colour such as `#483D8B` or after a backslash."""


class _Term(NamedTuple):
    dice: int
    sides: int
    times: int


@dataclass(frozen=True)
class Notation:
    text: str
    terms: tuple[_Term, ...]
    plus: int

    def __str__(self) -> str:
        return self.text

    def total(self, entropy: Iterator[int]) -> int:
        """The result, given one large random number for each die."""
        return self.plus + sum(
            term.times * (next(entropy) % term.sides + 1)
            for term in self.terms
            for _ in range(term.dice)
        )

    @cached_property
    def chances(self) -> Mapping[int, float]:
        """Each possible result, in order, with its probability."""
        totals: Mapping[int, float] = {self.plus: 1.0}
        for term in self.terms:
            spread = np.ones(1)
            for _ in range(term.dice):
                spread = np.convolve(spread, np.full(term.sides, 1 / term.sides))
            summed: dict[int, float] = defaultdict(float)
            for so_far, chance in totals.items():
                for pips, share in enumerate(spread.tolist(), term.dice):
                    summed[so_far + pips * term.times] += chance * share
            totals = summed
        return dict(sorted(totals.items()))


@lru_cache(maxsize=4096)
def parse_dice(text: str) -> Notation:
    compact = re.sub(r"\s|,(?=[0-9]{3})", "", text).lower().replace("−", "-")
    signed = compact if compact.startswith(("+", "-")) else f"+{compact}"
    if _TERM.sub("", signed) or re.search(r"[0-9]\s+[0-9]", text):
        raise NotationError(
            f"“{text[:60]}” is not dice. Write them as d6, 2d6+1, 4d6x10, d66 or d%."
        )
    terms: list[_Term] = []
    plus = 0
    for sign, dice, sides, number, multiplier in _TERM.findall(signed):
        times = int(sign + (multiplier or "1"))
        if number:
            plus += times * int(number)
        elif sides == "66" and dice in {"", "1"}:
            terms += [_Term(1, 6, times * 10), _Term(1, 6, times)]
        else:
            terms.append(_Term(int(dice or 1), 100 if sides == "%" else int(sides), times))
    if any(term.dice < 1 or term.sides < 1 for term in terms):
        raise NotationError(f"“{text[:60]}” rolls nothing. Use at least one die with one side.")
    if sum(term.dice for term in terms) > MAX_DICE:
        raise NotationError(f"“{text[:60]}” is too many dice. The limit is {MAX_DICE}.")
    if not _countable(terms):
        raise NotationError(
            f"“{text[:60]}” can fall too many ways. The limit is {MAX_TOTALS:,} different totals."
        )
    return Notation(compact, tuple(terms), plus)


def _countable(terms: list[_Term]) -> bool:
    """Whether `chances` can list the totals, and quickly. Alike dice share most of theirs."""
    totals, span, sums = 1, 0, 0
    for term in terms:
        spread = term.dice * (term.sides - 1)
        span += spread * abs(term.times)
        sums += totals * (spread + 1)
        totals = min(totals * (spread + 1), span + 1)
    return totals <= MAX_TOTALS and sums <= 20 * MAX_TOTALS


D6 = parse_dice("d6")
