"""Checks a formula against a ruleset: its words, its type, and its size in full."""

import ast
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hexnb.errors import NotationError
from hexnb.formulas import Formula, parse_formula
from hexnb.formulas.syntax import OVER_MEMBERS, word_of
from hexnb.formulas.value_types import NUMBER, Type, any_of, type_of
from hexnb.words import fold, hint, join
from hexnb.world.calendar_words import DATE_WORDS
from hexnb.world.ruleset import Ruleset
from hexnb.world.settings import is_general
from hexnb.world.vocabulary import lookup, setting_type, vocabulary

MAX_WRITTEN_OUT = 2000
"""The most parts that a formula may have, with the named formulas in it written out."""
MAX_NAMED_DEPTH = 20
"""The longest chain of named formulas, each of which uses the next."""
MAX_DEPTH = 150
"""Keeps working out a formula well within Python's limit on recursion."""
MAX_MEMBER_DEPTH = 2
"""Each `count(…)` inside another multiplies the work by the size of the party."""


class Measure(NamedTuple):
    """A formula with its named formulas written out."""

    type: Type = NUMBER
    size: int = 0
    depth: int = 0
    named_depth: int = 0
    member_depth: int = 0


class _UnknownWordError(NotationError):
    pass


class FormulaChecker:
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self._settings: dict[str, Measure] = {}
        self.meanings: dict[str, str] = {}
        """Each word that has been read, with the kind of thing that it names."""

    def faults(self, formula: Formula | str | None, *kinds: str) -> Iterator[str]:
        """With `kinds`, its value must be of one of them."""
        if not formula:
            return
        parsed = parse_formula(formula) if isinstance(formula, str) else formula
        try:
            kind = self._formula(parsed, ()).type.kind
        except NotationError as error:
            yield str(error)
        else:
            if kinds and not set(kind.split(" or ")) <= set(kinds):
                yield f"“{parsed.text[:60]}” gives {kind}, not {join(kinds, 'or')}."

    def condition_faults(self, formula: Formula | str | None) -> Iterator[str]:
        """Dice aren't rolled in a condition, so there they would always hold."""
        faults = list(self.faults(formula))
        if not faults and any(self.faults(formula, "number", "text")):
            faults = ["Dice can't be a condition. Put them in a rule's “dice”, with a “hit”."]
        return iter(faults)

    def setting(self, name: str, within: tuple[str, ...] = ()) -> Measure:
        """Raises `NotationError` if it is a faulty formula."""
        declared = self.rules.settings[name]
        if not isinstance(declared.value, Formula):
            return Measure(setting_type(declared.value, declared.allowed))
        if name in within:
            loop = " → ".join([*within[within.index(name) :], name])
            raise NotationError(f"These formulas depend on each other without end: {loop}.")
        if name not in self._settings:
            _check_limits(Measure(named_depth=len(within)))
            found = self._formula(declared.value, (*within, name))
            self._settings[name] = found._replace(named_depth=found.named_depth + 1)
        return self._settings[name]

    def _formula(self, formula: Formula, within: tuple[str, ...]) -> Measure:
        return _measure(formula, *[self._word(name, within) for name in formula.words])

    def _word(self, name: str, within: tuple[str, ...]) -> Measure:
        rules = self.rules
        if (word := lookup(rules, name)) is None:
            prefix, dot, column = name.partition(".")
            wrong = column if dot and prefix in {"here", "has"} else name
            advice = hint(wrong, vocabulary(rules)) or " Check its spelling."
            if name in DATE_WORDS:
                advice = " It needs a calendar that has one."
            elif name in rules.own.settings and not (is_general(name) or rules.declaration(name)):
                advice = " To declare that setting, fill in its “meaning”."
            raise _UnknownWordError(f"There is no word “{name}”.{advice}")
        self.meanings[name] = word.source
        if word.source == "here" and lookup(rules, word.name):
            return self._word(word.name, within)
        if word.source == "setting":
            try:
                return self.setting(word.name, within)
            except _UnknownWordError as error:
                raise NotationError(f"{error} It is in “{word.name}”.") from None
        if word.source == "choice value":
            group = rules.group(fold(rules.choices[word.detail].answers))
            return _together([self.setting(keys[word.name], within) for keys in group.values()])
        return Measure(word.type)


@lru_cache(maxsize=1024)
def _measure(formula: Formula, *of_words: Measure) -> Measure:
    """Cached, since an edit leaves most formulas and their words as they were."""
    words = dict(zip(formula.words, of_words, strict=True))

    def measure(node: ast.AST) -> Measure:
        if name := word_of(node):
            return words[name]._replace(size=words[name].size + 1)
        children = node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
        parts = [measure(child) for child in children if isinstance(child, ast.expr)]
        whole = _together(parts)
        chained = len(parts) - 1 if isinstance(node, ast.BoolOp | ast.Compare) else 1
        over_members = isinstance(node, ast.Call) and word_of(node.func) in OVER_MEMBERS
        return whole._replace(
            size=whole.size + 1,
            depth=whole.depth + chained,
            member_depth=whole.member_depth + over_members,
        )

    _check_limits(found := measure(formula.tree))
    return found._replace(type=type_of(formula, lambda name: words[name].type))


def _together(parts: list[Measure]) -> Measure:
    if not parts:
        return Measure()
    types, sizes, *depths = zip(*parts, strict=True)
    return Measure(any_of(*types), sum(sizes), *map(max, depths))


def _check_limits(found: Measure) -> None:
    limits = (
        (found.size, MAX_WRITTEN_OUT, "parts"),
        (found.depth, MAX_DEPTH, "levels"),
        (found.named_depth, MAX_NAMED_DEPTH, "named formulas, one inside another"),
        (found.member_depth, MAX_MEMBER_DEPTH, f"of {join(OVER_MEMBERS)}, one inside another"),
    )
    for reached, limit, what in limits:
        if reached > limit:
            raise NotationError(
                f"With its named formulas written out, this has over {limit:,} {what}, "
                "which is the limit. Simplify it."
            )
