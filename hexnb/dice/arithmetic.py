"""Sums, products and quotients of dice."""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from hexnb.dice.pools import DicePool

_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class Operation(NamedTuple):
    left: "Expression"
    sign: str
    right: "Expression"


Expression: TypeAlias = int | DicePool | Operation


class Size(NamedTuple):
    """Bounds on an expression, found without listing its totals."""

    lowest: int
    highest: int
    totals: int
    work: int
    """How many pairs of totals `chances_of` goes through."""


def pools_of(expression: Expression) -> tuple[DicePool, ...]:
    """In the order in which they are rolled."""
    if isinstance(expression, Operation):
        return pools_of(expression.left) + pools_of(expression.right)
    return (expression,) if isinstance(expression, DicePool) else ()


def total_of(expression: Expression, entropy: Iterator[int]) -> int:
    if isinstance(expression, DicePool):
        return expression.total(entropy)
    if isinstance(expression, int):
        return expression
    left, sign, right = expression
    return _OPERATORS[sign](total_of(left, entropy), total_of(right, entropy))


def chances_of(expression: Expression) -> Mapping[int, float]:
    if not isinstance(expression, Operation):
        return expression.chances() if isinstance(expression, DicePool) else {expression: 1.0}
    combine, right = _OPERATORS[expression.sign], chances_of(expression.right).items()
    chances: dict[int, float] = defaultdict(float)
    for a, chance in chances_of(expression.left).items():
        for b, share in right:
            chances[combine(a, b)] += chance * share
    return chances


def size_of(expression: Expression) -> Size:
    if isinstance(expression, int):
        return Size(expression, expression, 1, 0)
    if isinstance(expression, DicePool):
        low, high = expression.lowest, expression.highest
        return Size(low, high, high - low + 1, 0)
    left, sign, right = size_of(expression.left), expression.sign, size_of(expression.right)
    # A quotient is furthest from zero where the divisor is nearest to it.
    nearest = (n for n in (-1, 1) if right.lowest < n < right.highest)
    others = [n for n in (right.lowest, right.highest, *nearest) if n or sign != "/"]
    ends = [_OPERATORS[sign](a, b) for a in (left.lowest, left.highest) for b in others] or [0]
    pairs = left.totals * right.totals
    totals = min(pairs, max(ends) - min(ends) + 1)
    return Size(min(ends), max(ends), totals, left.work + right.work + pairs)


def divisors_of(expression: Expression) -> Iterator[Expression]:
    """Inner ones first."""
    if isinstance(expression, Operation):
        yield from divisors_of(expression.left)
        yield from divisors_of(expression.right)
        if expression.sign == "/":
            yield expression.right
