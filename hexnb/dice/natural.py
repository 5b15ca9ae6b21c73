"""Dice without their modifiers, as a player rolls them."""

from typing import NamedTuple

from hexnb.dice.arithmetic import Expression, Operation, chances_of
from hexnb.dice.notation import Notation, parse_dice


class NaturalDice(NamedTuple):
    dice: Notation
    totals: dict[int, int]
    """For each result of those dice, the total with the modifiers."""


def _given(expression: Expression, value: int) -> Expression:
    if isinstance(expression, Operation):
        left, sign, right = expression
        return Operation(_given(left, value), sign, _given(right, value))
    return expression if isinstance(expression, int) else value


def _is_sum(expression: Expression) -> bool:
    """Whether all its dice are simply added."""
    if not isinstance(expression, Operation):
        return True
    left, sign, right = expression
    return _is_sum(left) and (
        _is_sum(right) if sign == "+" else sign == "-" and isinstance(right, int)
    )


def natural_dice(dice: Notation) -> NaturalDice | None:
    """`2d6` for `2d6x10+3`. None if no one number gives the total, as with `d6xd4`."""
    if dice.text in {"d66", "1d66"}:
        return NaturalDice(dice, {value: value for value in dice.chances})
    if len(dice.terms) > 1 and not _is_sum(dice.expression):
        return None
    bare = parse_dice("+".join(map(str, dice.terms)))
    if len(dice.terms) > 1:
        return NaturalDice(bare, dict(zip(bare.chances, dice.chances, strict=True)))
    totals = {value: min(chances_of(_given(dice.expression, value))) for value in bare.chances}
    return NaturalDice(bare, totals)
