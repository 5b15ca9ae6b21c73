"""Collects the words that formulas read, through any named formulas that they use."""

import ast
from collections import defaultdict
from collections.abc import Iterator

from hexnb.formulas import Formula, parse_formula
from hexnb.formulas.evaluation import Constant
from hexnb.formulas.syntax import OVER_MEMBERS, word_of
from hexnb.rules.engine.rulebook import Rulebook
from hexnb.words import fold
from hexnb.world.vocabulary import lookup


class WordsRead:
    """Look up a source for its words: `reads["path"]` may be `{"road"}`.

    `traits` are those that the party would lose if a member fell to 0 HP.
    """

    def __init__(self, book: Rulebook, traits: frozenset[str]) -> None:
        self._book, self._traits = book, traits
        self._by_source: dict[str, set[str]] = defaultdict(set)
        self._seen: set[tuple[str, bool]] = set()
        self._added: set[tuple[Formula | str, bool]] = set()

    def __getitem__(self, source: str) -> set[str]:
        return self._by_source[source]

    def __len__(self) -> int:
        return len(self._seen)

    def add(self, *formulas: Formula | str | None, per_member: bool = False) -> None:
        for formula in filter(None, formulas):
            if (formula, per_member) in self._added:
                continue
            self._added.add((formula, per_member))
            parsed = parse_formula(formula) if isinstance(formula, str) else formula
            for word in self._words(parsed.tree, per_member):
                self._add_word(*word)

    def _add_word(self, name: str, per_member: bool) -> None:
        rules = self._book.rules
        if (name, per_member) in self._seen or (word := lookup(rules, name)) is None:
            return
        self._seen.add((name, per_member))
        self[word.source].add(word.name)
        settings = [word.name] if word.source == "setting" else []
        if word.source == "choice value":
            group = rules.group(fold(rules.choices[word.detail].answers))
            settings = [keys[word.name] for keys in group.values() if word.name in keys]
        elif word.source == "here":
            self._add_word(word.name, per_member)
        elif word.source == "trait" and not per_member and word.name in self._traits:
            self["member"].add("able")
        values = (rules.settings[setting].value for setting in settings)
        self.add(*(value for value in values if isinstance(value, Formula)), per_member=per_member)

    def _words(self, node: ast.AST, per_member: bool) -> Iterator[tuple[str, bool]]:
        """Each word, and whether it is read for one member at a time."""
        if word := word_of(node):
            yield word, per_member
        elif isinstance(node, ast.Call):
            for argument in node.args:
                yield from self._words(argument, per_member or word_of(node.func) in OVER_MEMBERS)
        else:
            for child in ast.iter_child_nodes(node):
                yield from self._words(child, per_member)
                if isinstance(node, ast.BoolOp) and self._switched_off(child, node.op):
                    break

    def _switched_off(self, part: ast.AST, join: ast.boolop) -> bool:
        """Whether a setting decides an `and` or an `or`, so that the rest is never read."""
        getter = self._book.word(word_of(part) or "") if word_of(part) else None
        return isinstance(getter, Constant) and bool(getter.value) == isinstance(join, ast.Or)
