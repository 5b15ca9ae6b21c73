"""Dice as people write them: `d6`, `2d6+1`, `4d6x10`, `d66`, `d%`, `4d6kh3`, `d6!`, `(d6+1)/2`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from hexnb.dice.arithmetic import Expression, chances_of, divisors_of, pools_of, size_of, total_of
from hexnb.dice.parser import DiceParser
from hexnb.dice.pools import DicePool
from hexnb.errors import NotationError

MAX_DICE = 100
MAX_TOTALS = 10_000
MAX_SIZE = 10**16


@dataclass(frozen=True)
class Notation:
    text: str
    expression: Expression

    def __str__(self) -> str:
        return self.text

    def __hash__(self) -> int:
        return hash(self.text)

    @cached_property
    def terms(self) -> tuple[DicePool, ...]:
        """Each handful of dice. A plain number has none."""
        return pools_of(self.expression)

    def total(self, entropy: Iterator[int]) -> int:
        """The result, given one large random number for each die."""
        return total_of(self.expression, entropy)

    def faces(self, entropy: Iterator[int]) -> str:
        """What `total` sees in the same entropy: `4, 3`, or `2d6: 4, 3; d4: 1`."""
        named = len(self.terms) > 1
        return "; ".join(f"{pool}: " * named + pool.faces(entropy) for pool in self.terms)

    @cached_property
    def chances(self) -> Mapping[int, float]:
        """Each possible result, in order, with its probability."""
        return dict(sorted(chances_of(self.expression).items()))


@lru_cache(maxsize=4096)
def parse_dice(text: str) -> Notation:
    compact = re.sub(r"\s|,(?=[0-9]{3})", "", text).lower().replace("−", "-")
    parser, quoted = DiceParser(text, compact), f"“{text[:60]}”"
    if re.search(r"[0-9]\s+[0-9]", text):
        parser.refuse()
    dice = Notation(compact, parser.parse())
    if sum(pool.dice for pool in dice.terms) > MAX_DICE:
        raise NotationError(f"{quoted} is too many dice. The limit is {MAX_DICE}.")
    size = size_of(dice.expression)
    widest = max((size_of(pool).totals for pool in dice.terms), default=1)
    if max(size.totals, widest) > MAX_TOTALS or size.work > 25 * MAX_TOTALS:
        raise NotationError(
            f"{quoted} can fall too many ways. The limit is {MAX_TOTALS:,} different totals."
        )
    if max(-size.lowest, size.highest) > MAX_SIZE:
        raise NotationError(f"{quoted} is too large. The limit is {MAX_SIZE:,}.")
    if any(0 in chances_of(divisor) for divisor in divisors_of(dice.expression)):
        raise NotationError(f"{quoted} could divide by zero. Divide by something that is never 0.")
    return dice


def is_dice(text: str) -> bool:
    try:
        return bool(parse_dice(text).terms)
    except NotationError:
        return False


D6 = parse_dice("d6")
