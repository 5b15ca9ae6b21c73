"""A formula in plain English, as a condition or as an amount."""

import ast
import re

from hexnb.formulas import Formula, parse_formula
from hexnb.formulas.syntax import word_of
from hexnb.words import fold, join
from hexnb.world.ruleset import Ruleset
from hexnb.world.vocabulary import BUILT_IN, Word, lookup

# What a word says when it holds, and when it doesn't. `{}` is its name.
_BY_SOURCE = {
    "watch": ("it is the {} watch", "it isn't the {} watch"),
    "season": ("it is {}", "it isn't {}"),
    "month": ("the month is {}", "the month isn't {}"),
    "weekday": ("it is {}", "it isn't {}"),
    "moon": ("there is a {}", "there is no {}"),
    "action": ("the action is {}", "the action isn't {}"),
    "today": ("today's actions include {}", "today's actions don't include {}"),
    "terrain": ("the terrain is {}", "the terrain isn't {}"),
    "region": ("the region is {}", "the region isn't {}"),
    "path": ("the party is on a {}", "the party isn't on a {}"),
    "barrier": ("a {} is in the way", "no {} is in the way"),
    "means": ("the party goes by {}", "the party doesn't go by {}"),
    "weather": ("the weather is {}", "the weather isn't {}"),
    "trait": ("the party has a {}", "the party has no {}"),
    "condition": ("someone has {}", "no one has {}"),
    "supply": ("the party has {}", "the party has no {}"),
    "lack": ("the party is marked “{}”", "the party isn't marked “{}”"),
    "choice": ("“{}” is chosen", "“{}” isn't chosen"),
    "chosen member": ("someone is chosen for “{}”", "no one is chosen for “{}”"),
    "terrain column": ("the terrain has “{}”", "the terrain lacks “{}”"),
    "has": ("the place has its own {}", "the place has no {} of its own"),
    "member": ("someone is a {}", "no one is a {}"),
}
_OF_A_MEMBER = {
    "trait": ("has the trait {}", "lacks the trait {}"),
    "condition": ("has {}", "has no {}"),
    "chosen member": ("is chosen for “{}”", "isn't chosen for “{}”"),
    "member": ("is a {}", "isn't a {}"),
}
ABOUT_A_MEMBER = ("is", "has", "lacks")
"""How a clause begins whose subject is the member."""
_BY_NAME = {
    "night": ("it is night", "it isn't night"),
    "feast": ("it is a feast day", "it isn't a feast day"),
    "dark": ("the place is dark", "the place isn't dark"),
    "sheltered": ("the party is at a haven", "the party isn't at a haven"),
    "visiting": ("the party goes to a feature", "the party goes to no feature"),
    "arriving": ("the party can reach the next hex", "the party can't reach the next hex"),
    "straight": ("the party keeps its heading", "the party changes its heading"),
    "fought": ("the party has fought today", "the party hasn't fought today"),
    "barrier": ("a barrier is in the way", "no barrier is in the way"),
    "flies": ("the party flies", "the party doesn't fly"),
    "floats": ("the party has a boat", "the party has no boat"),
    "hungry": ("the party is hungry", "the party isn't hungry"),
    "thirsty": ("the party is thirsty", "the party isn't thirsty"),
    "difficult": ("the terrain is difficult", "the terrain isn't difficult"),
    "supply": ("the terrain has food", "the terrain has no food"),
}
_NOUNS = {"hp": "HP", "max_hp": "greatest HP", "day_number": "the day's number"}
_NOUNS |= {"day_of_month": "the day of the month", "day_of_year": "the day of the year"}
_COMPARISONS = {
    ast.Eq: ("is", "isn't"),
    ast.NotEq: ("isn't", "is"),
    ast.Lt: ("is under", "is at least"),
    ast.LtE: ("is at most", "is over"),
    ast.Gt: ("is over", "is at most"),
    ast.GtE: ("is at least", "is under"),
}
_SUMS = (ast.Add, ast.Sub)
_SIGNS = {ast.Add: "plus", ast.Sub: "minus", ast.Mult: "times", ast.Div: "divided by"}


class _NotPlainError(Exception):
    """The formula is clearer as it is written."""


def spaced(name: str) -> str:
    return name.replace("_", " ")


def member_who(clause: str) -> str:
    """`member who is hurt`, or `member for whom it is night`."""
    link = "who" if clause.lstrip("(").startswith(ABOUT_A_MEMBER) else "for whom"
    return f"member {link} {clause}"


class Wording:
    """With `who`, a member's words speak of one member and not of anyone in the party."""

    def __init__(self, rules: Ruleset, *, who: bool = False) -> None:
        self.rules, self.who = rules, who

    def word(self, node: ast.expr) -> Word | None:
        word = lookup(self.rules, word_of(node) or "")
        return (word and word.source == "here" and lookup(self.rules, word.name)) or word

    def condition(self, formula: Formula | str) -> str:
        """`it is night and the party has no guide`."""
        formula = parse_formula(formula) if isinstance(formula, str) else formula
        return self.clause(formula.tree)

    def amount(self, formula: Formula | str) -> str:
        """`3`, `2d6` or `the lost chance plus 1`. A setting that is a number is given as one."""
        formula = parse_formula(formula) if isinstance(formula, str) else formula
        try:
            return self._noun(self.simplified(formula.tree))
        except _NotPlainError:
            return f"“{formula.text}”"

    def simplified(self, node: ast.expr) -> ast.expr:
        """With settings' values filled in, and without any `+ 0` or `* 1` that this leaves."""
        word = self.word(node)
        if word and word.source == "setting":
            value = self.rules.settings[word.name].value
            value = value.tree if isinstance(value, Formula) else ast.Constant(value)
            return value if isinstance(value, ast.Constant) else node
        if not isinstance(node, ast.BinOp):
            return node
        left, right = self.simplified(node.left), self.simplified(node.right)
        match left, node.op, right:
            case (kept, ast.Mult(), ast.Constant(1)) | (ast.Constant(1), ast.Mult(), kept):
                return kept
            case kept, ast.Add() | ast.Sub(), ast.Constant(0):
                return kept
            case ast.Constant(int(a)), ast.Add(), ast.Constant(int(b)):
                return ast.Constant(a + b)
        return ast.BinOp(left, node.op, right)

    def clause(self, node: ast.expr, *, denied: bool = False, within: str = "") -> str:
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                return self.clause(operand, denied=not denied, within=within)
            case ast.BoolOp(kind, values):
                link = "and" if isinstance(kind, ast.And) != denied else "or"
                parts = (self.clause(each, denied=denied, within=link) for each in values)
                text = f" {link} ".join(parts)
                return f"({text})" if within not in {"", link} else text
        try:
            return self._simple_clause(node, denied)
        except _NotPlainError:
            return f"“{_written(node)}” {'fails' if denied else 'holds'}"

    def _simple_clause(self, node: ast.expr, denied: bool) -> str:
        if self.who and _written(node) == "hp < max_hp":
            return "is unhurt" if denied else "is hurt"
        if isinstance(node, ast.Compare) and len(node.ops) == 1:
            left, right = self._noun(node.left), self._noun(self.simplified(node.comparators[0]))
            subject = self.word(node.left)
            own = "has" if self.who and subject and subject.source in _PERSONAL else ""
            verb = _COMPARISONS[type(node.ops[0])][denied]
            if own and verb != "isn't":
                left = left.removeprefix("their ")
                return " ".join(filter(None, [own, left, verb.removeprefix("is").strip(), right]))
            return f"{left} {verb} {right}"
        if isinstance(node, ast.Call) and word_of(node.func) == "count":
            clause = Wording(self.rules, who=True).clause(node.args[0])
            return f"there is {'no' if denied else 'a'} {member_who(clause)}"
        if (word := self.word(node)) is None:
            raise _NotPlainError
        name = "PC" if word.name == "pc" else spaced(word.name)
        name = name.title() if word.source in {"month", "weekday"} else name
        if word.name == "able" and word.source == "member":
            return f"{'' if self.who else 'someone '}{'has no' if denied else 'has'} HP left"
        if word.source == "condition" and name.endswith("ed"):
            return f"{'' if self.who else 'someone '}is {name}" if not denied else self._not(name)
        if self.who and word.source in _OF_A_MEMBER and word.name not in _NOUNS:
            return _OF_A_MEMBER[word.source][denied].format(name)
        if word.name in _BY_NAME and word.source in _NAMED_SOURCES:
            return _BY_NAME[word.name][denied]
        if word.source == "lack" and name.startswith("no "):
            return f"the party {'has had' if denied else 'has had no'} {name[3:]}"
        if word.source in _BY_SOURCE and word.name not in _NOUNS:
            return _BY_SOURCE[word.source][denied].format(name)
        return self._by_meaning(word, node, denied)

    def _not(self, condition: str) -> str:
        return f"isn't {condition}" if self.who else f"no one is {condition}"

    def _by_meaning(self, word: Word, node: ast.expr, denied: bool) -> str:
        """A meaning that begins with `Whether` is itself the clause."""
        meaning = ""
        if word.source in {"setting", "built in"}:
            declared = self.rules.settings.get(word.name)
            meaning = declared.meaning if declared else BUILT_IN[word.name][1]
        elif word.source == "choice value" and self._is_yes_or_no(word):
            verb = "isn't" if denied else "is"
            return f"the {spaced(word.detail)} {verb} marked “{spaced(word.name)}”"
        if not meaning.startswith("Whether "):
            noun = self._noun(node)
            if noun == f"the {spaced(word.name)}" and noun.endswith("s"):
                return f"there are {'no ' * denied}{spaced(word.name)}"
            return f"{noun} {'is 0' if denied else 'is over 0'}"
        said = meaning.removeprefix("Whether ").rstrip(".")
        if denied:
            turned = re.sub(r" (is|could|would) ", r" \1n't ", said, count=1)
            return turned if turned != said else f"it isn't so that {said}"
        return said

    def _is_yes_or_no(self, word: Word) -> bool:
        """Of a value that each of a choice's answers has, such as `pace.tiring`."""
        group = self.rules.group(fold(self.rules.choices[word.detail].answers))
        first = next(iter(group.values()))
        return isinstance(self.rules.settings[first[word.name]].value, bool)

    def _noun(self, node: ast.expr, depth: int = 0) -> str:
        match node:
            case ast.Constant(bool(value)):
                return "yes" if value else "no"
            case ast.Constant(value):
                return f"{value:g}" if isinstance(value, float) else str(value)
            case ast.UnaryOp(ast.USub(), ast.Constant(value)):
                return f"-{value!s}"
            case ast.BinOp(left, ast.Mult(), ast.Name("able")) if self.who and not depth:
                return f"{self._noun(left, 1)} (none at 0 HP)"
            case ast.BinOp(
                left, ast.Add() | ast.Sub() as kind, ast.IfExp(test, extra, ast.Constant(0))
            ) if not depth:
                base, change = (self._noun(self.simplified(each), 1) for each in (left, extra))
                return f"{base} ({_SIGNS[type(kind)]} {change} if {self.clause(test)})"
            case ast.Call(ast.Name("min" | "max" as function), [*numbers]) if not depth:
                # One inside another would have two “and”s, so it is left as written.
                each = [self._noun(self.simplified(a), isinstance(a, ast.Call)) for a in numbers]
                return f"the {'least' if function == 'min' else 'greatest'} of {join(each)}"
            case ast.BinOp(left, kind, right) if type(kind) in _SIGNS and not depth:
                # Read from left to right, a sum is right whatever its first part is.
                first = self._noun(left, not (isinstance(left, ast.BinOp) and type(kind) in _SUMS))
                return f"{first} {_SIGNS[type(kind)]} {self._noun(right, 1)}"
            case ast.IfExp(test, body, orelse) if not depth:
                sides = map(self.simplified, (body, orelse))
                yes, no = (self._noun(side, not isinstance(side, ast.Call)) for side in sides)
                return f"{no} ({yes} if {self.clause(test)})"
        if (word := self.word(node)) is None:
            raise _NotPlainError
        name = _NOUNS.get(word.name) or re.sub(r"\bdc\b", "DC", spaced(word.name))
        if self.who and word.source in _PERSONAL:
            return f"their {name}"
        owner = {
            "choice value": f"the {spaced(word.detail)}'s ",
            "weather modifier": "the weather's ",
            "terrain column": "the terrain's ",
            "here": "the place's own ",
            "moon phase": "the phase of the " if name == "moon" else "the phase of ",
            "supply": "the stock of ",
            "today": "today's count of ",
            "choice": "the choice of ",
            **dict.fromkeys(_PERSONAL, "the highest "),
        }.get(word.source, "" if name.startswith("the ") else "the ")
        if word.source == "setting" and not isinstance(
            self.rules.settings[word.name].value, Formula
        ):
            return f"the setting “{word.name}”"
        return owner + name


_PERSONAL = ("member", "condition", "stat")
_NAMED_SOURCES = ("built in", "means value", "lack", "terrain column", "date")


def _written(node: ast.expr) -> str:
    return ast.unparse(node).replace("'", '"')
