"""Turns a parsed formula into a function. Nothing is ever passed to `eval`."""

import ast
import math
import operator
from collections.abc import Callable, Iterable
from typing import Any, Protocol, TypeAlias

from hexnb.errors import RuleError
from hexnb.formulas.syntax import OVER_MEMBERS, Formula, word_of

Value: TypeAlias = Any
"""A number, a truth, or text."""
Getter: TypeAlias = Callable[[Any], Value]
"""Takes whatever its words are read from."""

SLACK = 1e-9
"""Lets thirds add up to a whole when rounding."""
LARGEST = 10**18
"""A product or a quotient stops here, so that no formula can overflow."""


class WordSource(Protocol):
    def word(self, name: str) -> Getter: ...

    def over_members(self, inner: Getter, combine: Callable[[Iterable[Value]], Value]) -> Getter:
        """Work out `inner` for each member who is out, and combine the results."""


class Constant:
    """A getter whose value is known beforehand, so that what depends only on it is too."""

    __slots__ = ("value",)

    def __init__(self, value: Value) -> None:
        self.value = value

    def __call__(self, _: object) -> Value:
        return self.value


def _bounded(number: Value) -> Value:
    return number if -LARGEST <= number <= LARGEST else math.copysign(LARGEST, number)


def _times(a: Value, b: Value) -> Value:
    return _bounded(a * b)


_OPERATIONS: dict[object, Callable[..., Value]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: _times,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Not: operator.not_,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    "min": min,
    "max": max,
    "abs": abs,
    "floor": lambda number: math.floor(number + SLACK),
    "ceil": lambda number: math.ceil(number - SLACK),
    "count": lambda values: sum(map(bool, values)),
    "highest": lambda values: max(values, default=0),
    "lowest": lambda values: min(values, default=0),
    "total": sum,
}


def compile_formula(formula: Formula, words: WordSource) -> Getter:
    def divided(divide: Callable[..., Value]) -> Callable[..., Value]:
        def checked(a: Value, b: Value) -> Value:
            if not b:
                raise RuleError(f"The formula “{formula.text[:80]}” divides by zero. Change it.")
            return _bounded(divide(a, b))

        return checked

    def build(node: ast.AST) -> Getter:
        match node:
            case ast.Constant(value):
                return Constant(value)
            case ast.BoolOp(kind, values):
                first, *rest = map(build, values)
                for later in rest:
                    first = (
                        _both(first, later) if isinstance(kind, ast.And) else _either(first, later)
                    )
                return first
            case ast.IfExp(condition, body, orelse):
                return _choice(build(condition), build(body), build(orelse))
            case ast.UnaryOp(kind, operand):
                return _applied(_OPERATIONS[type(kind)], build(operand))
            case ast.BinOp(left, ast.Div() | ast.FloorDiv() | ast.Mod() as kind, right):
                return _applied(divided(_OPERATIONS[type(kind)]), build(left), build(right))
            case ast.BinOp(left, kind, right):
                return _applied(_OPERATIONS[type(kind)], build(left), build(right))
            case ast.Compare(left, kinds, others):
                sides = list(map(build, (left, *others)))
                holds: Getter = Constant(True)
                for test, a, b in zip(kinds, sides, sides[1:], strict=False):
                    holds = _both(holds, _applied(_OPERATIONS[type(test)], a, b))
                return holds
            case ast.Call(ast.Name(name), [inner]) if name in OVER_MEMBERS:
                return words.over_members(build(inner), _OPERATIONS[name])
            case ast.Call(ast.Name(name), arguments):
                return _applied(_OPERATIONS[name], *map(build, arguments))
        return words.word(word_of(node) or "")

    return build(formula.tree)


def _applied(operation: Callable[..., Value], *parts: Getter) -> Getter:
    match parts:
        case _ if all(isinstance(part, Constant) for part in parts):
            try:
                return Constant(operation(*(part(None) for part in parts)))
            except RuleError:
                pass  # It may be in a branch that is never taken.
        case [a]:
            return lambda scope: operation(a(scope))
        case [a, Constant(value=b)]:
            return lambda scope: operation(a(scope), b)
        case [Constant(value=a), b]:
            return lambda scope: operation(a, b(scope))
        case [a, b]:
            return lambda scope: operation(a(scope), b(scope))
    return lambda scope: operation(*[part(scope) for part in parts])


def _both(a: Getter, b: Getter) -> Getter:
    if isinstance(a, Constant):
        return b if a.value else a
    return lambda scope: a(scope) and b(scope)


def _either(a: Getter, b: Getter) -> Getter:
    if isinstance(a, Constant):
        return a if a.value else b
    return lambda scope: a(scope) or b(scope)


def _choice(test: Getter, yes: Getter, no: Getter) -> Getter:
    if isinstance(test, Constant):
        return yes if test.value else no
    if isinstance(yes, Constant) and isinstance(no, Constant):
        return lambda scope: yes.value if test(scope) else no.value
    return lambda scope: yes(scope) if test(scope) else no(scope)
