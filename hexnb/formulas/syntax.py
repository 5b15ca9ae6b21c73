"""Reads a formula, such as `swamp and night and not road`, against a list of what is allowed."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from hexnb.dice import parse_dice
from hexnb.dice.patterns import DIE, IN_FORMULA
from hexnb.errors import NotationError
from hexnb.words import fold, hint

MAX_LENGTH = 500
MAX_PARTS = 150
MAX_NUMBER = 10**9

FUNCTIONS = {"min": (2, 20), "max": (2, 20), "floor": (1, 1), "ceil": (1, 1), "abs": (1, 1)}
"""Each function, with the fewest and the most numbers that it takes."""
OVER_MEMBERS = ("count", "highest", "lowest", "total")
"""These work out their one formula for each member who is out."""

_OPERATORS = (
    *(ast.And, ast.Or, ast.Not, ast.USub, ast.UAdd),
    *(ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod),
    *(ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
)
_SPELLINGS = str.maketrans(
    {"“": '"', "”": '"', "−": "-", "–": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="}
)
_BACKWARDS = {"=>": ">=", "=<": "<="}
_QUOTED = re.compile(r"""("[^"]*"|'[^']*')""")
_RESERVED = re.compile(r"\b(?:class|def|from)\b")
"""Python's keywords that are also likely names for a column."""
_ESCAPE = "_ESCAPED"
_CONSTANTS = {"yes": True, "true": True, "no": False, "false": False}


@dataclass(frozen=True, eq=False)
class Formula:
    text: str
    tree: ast.expr
    words: tuple[str, ...]
    """Every word that it reads, such as `night` or `weather.travel`."""
    size: int

    def __str__(self) -> str:
        return self.text

    @property
    def terms(self) -> list[ast.expr]:
        """The parts that `and` joins, or else the whole."""
        match self.tree:
            case ast.BoolOp(ast.And(), values):
                return list(values)
        return [self.tree]


@lru_cache(maxsize=4096)
def as_word(name: str) -> str:
    """How a formula writes a name: `no fire` is `no_fire`."""
    return re.sub(r"\W+", "_", fold(name)).strip("_")


def word_of(node: ast.AST) -> str | None:
    match node:
        case ast.Name(name):
            return name
        case ast.Attribute(ast.Name(group), name):
            return f"{group}.{name}"
    return None


@lru_cache(maxsize=4096)
def parse_formula(text: str) -> Formula:
    if len(text) > MAX_LENGTH:
        raise NotationError(
            f"This formula has {len(text):,} characters, and the limit is {MAX_LENGTH}. "
            "Give parts of it names in the settings."
        )
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(_as_python(text), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        if isinstance(error, NotationError):
            raise
        raise NotationError(
            f"“{text[:60]}” is not a formula. Write it like: swamp and not road, or: 2 if night "
            "else 1. Join the words of a name with _, as in no_fire."
        ) from None
    size = sum(isinstance(node, ast.expr) for node in ast.walk(tree))
    if size > MAX_PARTS:
        raise NotationError(
            f"This formula has {size} parts, and the limit is {MAX_PARTS}. "
            "Give parts of it names in the settings."
        )
    tree = _Constants().visit(tree)
    return Formula(text, tree, tuple(dict.fromkeys(_checked_words(tree, text))), size)


def _as_python(text: str) -> str:
    """Letter case doesn't count, `=` compares, and dice are text."""
    pieces = _QUOTED.split(" ".join(text.translate(_SPELLINGS).split()))
    for n, piece in enumerate(pieces):
        if n % 2 == 0:
            if "#" in piece or "\\" in piece:
                raise SyntaxError
            for wrong, right in _BACKWARDS.items():
                if wrong in piece:
                    raise NotationError(f"Write {right} for {wrong} in “{text[:60]}”.")
            piece = re.sub(r"(?<![<>!=])=(?!=)", "==", piece.casefold())  # noqa: PLW2901
            pieces[n] = IN_FORMULA.sub(_quoted_dice, _RESERVED.sub(rf"\g<0>{_ESCAPE}", piece))
    return "".join(pieces)


def _quoted_dice(found: re.Match[str]) -> str:
    return f'"{parse_dice(found[0])}"' if DIE.search(found[0]) else found[0]


class _Constants(ast.NodeTransformer):
    def visit_Name(self, node: ast.Name) -> ast.expr:
        node.id = node.id.removesuffix(_ESCAPE)
        return ast.Constant(_CONSTANTS[node.id]) if node.id in _CONSTANTS else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        node.attr = node.attr.removesuffix(_ESCAPE)
        return self.generic_visit(node)


def _checked_words(node: ast.AST, text: str) -> Iterator[str]:
    if word := word_of(node):
        yield word
        return
    children: list[ast.AST] = list(ast.iter_child_nodes(node))
    match node:
        case ast.Constant(int(number) | float(number)):
            if not abs(number) <= MAX_NUMBER:
                raise NotationError(f"A number in a formula is at most {MAX_NUMBER:,}.")
        case ast.Call(ast.Name(name), arguments, []):
            _check_call(name, len(arguments))
            children = list(arguments)
        case ast.Constant(str()) | ast.BoolOp() | ast.BinOp() | ast.UnaryOp():
            pass
        case ast.Compare() | ast.IfExp():
            pass
        case _ if not isinstance(node, _OPERATORS):
            raise NotationError(
                f"“{text[:60]}” uses something that a formula can't. It may have numbers, words, "
                "+ - * / // %, comparisons, and, or, not, and x if c else y."
            )
    for child in children:
        yield from _checked_words(child, text)


def _check_call(name: str, given: int) -> None:
    if name not in FUNCTIONS and name not in OVER_MEMBERS:
        advice = hint(name, [*FUNCTIONS, *OVER_MEMBERS])
        raise NotationError(f"There is no function “{name}”.{advice}")
    fewest, most = FUNCTIONS.get(name, (1, 1))
    if not fewest <= given <= most:
        wanted = "one value" if most == 1 else f"{fewest} to {most} values"
        raise NotationError(f"{name}(…) takes {wanted}, not {given}.")
