"""Dice as people write them: `d6`, `2d6+1`, `4d6x10`, `d8+d12`, `d66`, `d%`, `2d20kh1`."""

import math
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
MAX_POOL = 10
MAX_POOL_SIDES = 100
"""The most dice, and the most sides, where only some of the dice are kept."""

_TERM = re.compile(
    r"([+-])(?:([0-9]{0,9})d([0-9]{1,9}|%)(?:k([hl])([0-9]{0,9}))?|([0-9]{1,9}))"
    r"(?:[x×*]([0-9]{1,6}))?"
)


def _dice_pattern(keep: str = "") -> str:
    die = rf"[0-9]*[dD](?:[0-9]+|%){keep}(?: ?[x×*] ?[0-9]+(?:,[0-9]{{3}})*)?"
    return rf"{die}(?:(?:[+−-]| \+ )(?:{die}|[0-9]+(?!\w)))*(?![0-9])"


DICE = _dice_pattern()
IN_TEXT = re.compile(rf"(?<![\w#\\]){DICE}")
"""Finds dice inside a sentence, but not in a colour such as `#483D8B` or after a backslash."""
IN_FORMULA = re.compile(rf"(?<![\w.]){_dice_pattern('(?:k[hl][0-9]*)?')}(?!\w)")
"""A formula may also keep the highest or lowest dice. In a sentence, those stay as written."""


class _Term(NamedTuple):
    dice: int
    sides: int
    times: int
    keep: int = 0
    """How many of the highest dice count, or if negative, of the lowest. With 0, all do."""

    @property
    def counted(self) -> int:
        return abs(self.keep) or self.dice

    def total(self, entropy: Iterator[int]) -> int:
        faces = [next(entropy) % self.sides + 1 for _ in range(self.dice)]
        kept = sorted(faces, reverse=self.keep > 0)[: abs(self.keep)] if self.keep else faces
        return self.times * sum(kept)

    def spread(self) -> list[float]:
        """The probability of each sum of the dice that count, from the lowest."""
        if self.keep:
            highest = _sums_of_highest(self.dice, self.sides, abs(self.keep))
            return highest if self.keep > 0 else highest[::-1]
        spread = np.ones(1)
        for _ in range(self.dice):
            spread = np.convolve(spread, np.full(self.sides, 1 / self.sides))
        return list(spread.tolist())


def _sums_of_highest(dice: int, sides: int, keep: int) -> list[float]:
    """Goes down the faces, choosing how many dice show each. `ways[n]` has n dice chosen."""
    ways = np.zeros((dice + 1, keep * sides + 1))
    ways[0, 0] = 1
    for face in range(sides, 0, -1):
        before = ways.copy()
        for chosen in range(dice):
            for more in range(1, dice - chosen + 1):
                pips = face * min(more, max(keep - chosen, 0))
                shifted = np.roll(before[chosen], pips)
                ways[chosen + more] += math.comb(dice - chosen, more) * shifted
    return list((ways[dice, keep:] / float(sides**dice)).tolist())


@dataclass(frozen=True)
class Notation:
    text: str
    terms: tuple[_Term, ...]
    plus: int

    def __str__(self) -> str:
        return self.text

    def total(self, entropy: Iterator[int]) -> int:
        """The result, given one large random number for each die."""
        return self.plus + sum(term.total(entropy) for term in self.terms)

    @cached_property
    def chances(self) -> Mapping[int, float]:
        """Each possible result, in order, with its probability."""
        totals: Mapping[int, float] = {self.plus: 1.0}
        for term in self.terms:
            spread = term.spread()
            summed: dict[int, float] = defaultdict(float)
            for so_far, chance in totals.items():
                for pips, share in enumerate(spread, term.counted):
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
    for sign, dice, sides, end, kept, number, multiplier in _TERM.findall(signed):
        times = int(sign + (multiplier or "1"))
        if number:
            plus += times * int(number)
        elif sides == "66" and dice in {"", "1"} and not end:
            terms += [_Term(1, 6, times * 10), _Term(1, 6, times)]
        else:
            term = _Term(int(dice or 1), 100 if sides == "%" else int(sides), times)
            terms.append(_keeping(term, end, int(kept or 1), text) if end else term)
    if any(term.dice < 1 or term.sides < 1 for term in terms):
        raise NotationError(f"“{text[:60]}” rolls nothing. Use at least one die with one side.")
    if sum(term.dice for term in terms) > MAX_DICE:
        raise NotationError(f"“{text[:60]}” is too many dice. The limit is {MAX_DICE}.")
    if not _countable(terms):
        raise NotationError(
            f"“{text[:60]}” can fall too many ways. The limit is {MAX_TOTALS:,} different totals."
        )
    return Notation(compact, tuple(terms), plus)


def _keeping(term: _Term, end: str, kept: int, text: str) -> _Term:
    if not 1 <= kept <= term.dice:
        raise NotationError(
            f"“{text[:60]}” can't keep {kept} of {term.dice}. Write it like 2d20kh1, for the "
            "higher of two dice, or 2d20kl1 for the lower."
        )
    if term.dice > MAX_POOL or term.sides > MAX_POOL_SIDES:
        raise NotationError(
            f"“{text[:60]}” is too many dice to keep some of. The limit is "
            f"{MAX_POOL}d{MAX_POOL_SIDES}."
        )
    return term._replace(keep=kept if end == "h" else -kept)


def _countable(terms: list[_Term]) -> bool:
    """Whether `chances` can list the totals, and quickly. Alike dice share most of theirs."""
    totals, span, sums = 1, 0, 0
    for term in terms:
        spread = term.counted * (term.sides - 1)
        span += spread * abs(term.times)
        sums += totals * (spread + 1)
        totals = min(totals * (spread + 1), span + 1)
    return totals <= MAX_TOTALS and sums <= 20 * MAX_TOTALS


D6 = parse_dice("d6")
