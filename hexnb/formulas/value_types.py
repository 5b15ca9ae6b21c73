"""Works out whether a formula gives a number or text, so that mixing them is refused early."""

import ast
from collections.abc import Callable
from functools import cache
from typing import Literal, NamedTuple

from hexnb.dice import is_dice
from hexnb.errors import NotationError
from hexnb.formulas.syntax import Formula, word_of
from hexnb.words import hint


class Type(NamedTuple):
    """Yes and no are numbers."""

    kind: Literal["number", "dice", "dice or number", "text"]
    values: tuple[str, ...] = ()
    """All that text can be, if that is known."""


NUMBER, DICE, TEXT = Type("number"), Type("dice"), Type("text")
_DICE_ADVICE = " Write it all as dice, like 2d6+1, or put the bonus in the hit, like >= 15 - bonus."


def type_of(formula: Formula, word_type: Callable[[str], Type]) -> Type:
    """Raises `NotationError` where text or dice stand in for a number."""

    def numbers(*nodes: ast.expr) -> Type:
        for node in nodes:
            if (found := of(node)) != NUMBER:
                advice = _DICE_ADVICE if "dice" in found.kind else ""
                raise NotationError(f"{ast.unparse(node)} is {found.kind}, not a number.{advice}")
        return NUMBER

    def compared(left: ast.expr, right: ast.expr) -> None:
        for word, other in ((left, right), (right, left)):
            found = of(word)
            if (found == NUMBER) != (of(other) == NUMBER):
                raise NotationError(
                    f"{ast.unparse(left)} and {ast.unparse(right)} can't be compared, since only "
                    "one is a number. Put text in quotation marks."
                )
            if isinstance(other, ast.Constant) and found.values and other.value not in found.values:
                advice = hint(str(other.value), found.values)
                raise NotationError(f"{ast.unparse(word)} is never “{other.value!s}”.{advice}")

    @cache
    def of(node: ast.expr) -> Type:
        match node:
            case ast.Constant(str(text)):
                return DICE if is_dice(text) else TEXT
            case ast.Constant():
                return NUMBER
            case ast.BoolOp(_, values):
                return any_of(*map(of, values))
            case ast.IfExp(test, body, orelse):
                of(test)
                return any_of(of(body), of(orelse))
            case ast.UnaryOp(ast.Not(), operand):
                of(operand)
                return NUMBER
            case ast.UnaryOp(_, operand):
                return numbers(operand)
            case ast.BinOp(left, _, right):
                return numbers(left, right)
            case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
                compared(left, right)
                return NUMBER
            case ast.Compare(left, _, others):
                return numbers(left, *others)
            case ast.Call(_, arguments):
                return numbers(*arguments)
        return word_type(word_of(node) or "")

    return of(formula.tree)


def any_of(*types: Type) -> Type:
    """The type of a value that may be of any of these."""
    kinds = {each.kind for each in types}
    if "text" in kinds:
        return types[0] if len(set(types)) == 1 else TEXT
    return Type(kinds.pop() if len(kinds) == 1 else "dice or number")
