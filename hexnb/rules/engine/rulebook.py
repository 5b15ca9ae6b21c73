"""A compiled ruleset: its formulas as functions, and its rules sorted by when they apply."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property, lru_cache
from threading import RLock
from typing import Any

from hexnb.dice import Table, TableEntry, calls
from hexnb.formulas import (
    Effect,
    Formula,
    Getter,
    Value,
    compile_formula,
    every_effect,
    parse_effects,
    parse_formula,
)
from hexnb.formulas.evaluation import Constant
from hexnb.rules.engine.words import getter_for
from hexnb.words import fold
from hexnb.world import Ruleset
from hexnb.world.procedure_records import Rule
from hexnb.world.ruleset import MOMENTS
from hexnb.world.table_events import event_word, event_words
from hexnb.world.vocabulary import lookup

NOTHING_LEFT = "Nothing: every entry is used up"
NO_EFFECT = TableEntry((), "")
"""Stands for any entry that only gives words, where no one is listening."""

_STAGES = ("start", "main", "end")
_BEFORE_MOVING = {"lost", "veer", "delay"}
_COMPILING = RLock()


class Rulebook(dict[Formula | str, Getter]):
    """Maps a formula, or its text, to the function that works it out."""

    supposed: frozenset[str] = frozenset()
    """Supplies that a forecast tracks outside the engine, which tries both enough and too few."""

    counts_threat = False
    """Whether an encounter must say what it could have been, for a forecast to weigh it."""

    def __init__(self, rules: Ruleset) -> None:
        super().__init__()
        self.rules = rules
        self.defaults = {c.key: next(iter(rules.answers(c)), ()) for c in rules.choices}
        """Each choice's first answer."""
        self._matching: dict[tuple[tuple[str, ...], str], list[Rule]] = {}
        self._unfinished: set[Formula | str] = set()
        self.effects = cache(self._effects_of)
        """The effects to carry out, given their text."""
        self.alike_entries = lru_cache(maxsize=256)(self._alike_entries)

    def _effects_of(self, written: str) -> tuple[Effect, ...]:
        return parse_effects(written)

    def __missing__(self, formula: Formula | str) -> Getter:
        # The bench forecasts on other threads, which must not see a formula half compiled.
        with _COMPILING:
            if formula in self._unfinished:
                return Constant(0)  # A stored formula that names itself then still ends.
            parsed = parse_formula(formula) if isinstance(formula, str) else formula
            self._unfinished.add(formula)
            try:
                self[formula] = getter = compile_formula(parsed, self)
            finally:
                self._unfinished.discard(formula)
            return getter

    def word(self, name: str) -> Getter:
        """A word that has since gone from the world, such as a region's name, is false."""
        word = lookup(self.rules, name)
        return getter_for(word, self.rules, self.__getitem__) if word else Constant(0)

    def over_members(self, inner: Getter, combine: Callable[[Iterable[Value]], Value]) -> Getter:
        def combined(scope: Any) -> Value:
            was, values = scope.member, []
            for member in scope.party:
                scope.member = member
                values.append(inner(scope))
            scope.member = was
            return combine(values)

        return combined

    def matching(self, moments: tuple[str, ...], stage: str) -> list[Rule]:
        """The rules that are `on` any of these, in order, less those that can never apply."""
        key = moments, stage
        if key not in self._matching:
            self._matching[key] = [
                rule
                for rule in self.rules.rules
                if not set(moments).isdisjoint(rule.on)
                and self.stage_of(rule) in (_STAGES if stage == "any" else [stage])
                and self._applies(rule)
            ]
        return self._matching[key]

    def _applies(self, rule: Rule) -> bool:
        return not self.never(rule)

    def never(self, rule: Rule) -> bool:
        """Whether the settings alone rule it out."""
        return bool(rule.when) and isinstance(when := self[rule.when], Constant) and not when.value

    def stage_of(self, rule: Rule) -> str:
        """A refusal is checked first of all. What stops the party comes before it moves."""
        verbs = {each.verb for text in (rule.then, rule.otherwise) for each in parse_effects(text)}
        if "refuse" in verbs:
            return "check"
        return rule.stage or ("start" if verbs & _BEFORE_MOVING else "main")

    @cached_property
    def events(self) -> frozenset[str]:
        """The table results that some rule is `on`."""
        named = {word for rule in self.rules.rules for word in rule.on} - {*MOMENTS}
        return event_words(self.rules) & named

    @cached_property
    def rolled(self) -> frozenset[str]:
        """The tables that a `roll` names."""
        return frozenset(effect.table for effect in self.rules.effects if effect.verb == "roll")

    def counts_uses(self, table: str) -> bool:
        return True

    def _has_effect(self, table: str, entry: TableEntry) -> bool:
        """Whether rolling this entry does more than give words, leaving aside what it calls."""
        if (entry.then and self.effects(entry.then)) or (entry.uses and self.counts_uses(table)):
            return True
        word = event_word(entry.result) if table in self.rolled else ""
        return word in self.events and bool(self.matching((word,), "any"))

    def _alike_entries(self, table: Table) -> dict[TableEntry, TableEntry]:
        """For each entry, the first that does the same. Those that do nothing share `NO_EFFECT`."""
        key, with_effects = fold(table.name), self.tables_with_effects
        firsts: dict[tuple[object, ...], TableEntry] = {}
        alike = {}
        for entry in table.entries:
            called = set(calls(entry.result))
            leads_on = called & with_effects or (
                "terrain" in called and self.rules.terrain_names & with_effects
            )
            if leads_on or self._has_effect(key, entry) or entry.result == NOTHING_LEFT:
                alike[entry] = firsts.setdefault((entry.result, entry.then, entry.uses), entry)
            else:
                alike[entry] = NO_EFFECT
        return alike

    @cached_property
    def tables_with_effects(self) -> frozenset[str]:
        """The tables with an entry that does more than give words, and those that call one."""
        tables = self.rules.tables
        found = {
            key
            for key, written in tables.items()
            for table in written.tables
            if any(self._has_effect(key, entry) for entry in table.entries)
        }
        terrains = self.rules.terrain_names
        called = {
            key: {name for row in written.rows if "[" in row.result for name in calls(row.result)}
            for key, written in tables.items()
        }
        while more := {
            key
            for key, names in called.items()
            if key not in found and (names & found or ("terrain" in names and terrains & found))
        }:
            found |= more
        return frozenset(found)

    def verbs_of(self, rule: Rule) -> set[str]:
        effects = (*parse_effects(rule.then), *parse_effects(rule.otherwise))
        return {effect.verb for effect in every_effect(effects)}


@lru_cache(maxsize=32)
def rulebook(rules: Ruleset) -> Rulebook:
    return Rulebook(rules)
