"""Finds which effects can change a trip's odds, and which words those effects read.

An effect matters if a forecast measures it (`encounter`, `spend`, `lost`, ...), or if it writes
something that an effect that matters reads. `add 1 fever` doesn't, until a rule reads `fever`.
"""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from hexnb.analysis.decisions import actions_for
from hexnb.formulas import Effect, Formula, every_effect, parse_effects, parse_formula, parse_hit
from hexnb.formulas.evaluation import Constant
from hexnb.formulas.syntax import OVER_MEMBERS, word_of
from hexnb.rules import Member
from hexnb.rules.engine.rulebook import Rulebook
from hexnb.words import fold
from hexnb.world import Ruleset
from hexnb.world.procedure_records import Rule
from hexnb.world.records import WILDS
from hexnb.world.vocabulary import lookup

_MEASURED = {
    *("gain", "spend", "forgo", "lost", "veer", "delay"),
    *("encounter", "hazard", "roll", "find", "refuse"),
}


class PartyFacts(NamedTuple):
    """What decides whether a change of HP can matter."""

    traits: frozenset[str]
    anyone_down: bool

    @classmethod
    def of(cls, party: Iterable[Member]) -> "PartyFacts":
        mortal = [member for member in party if member.hp is not None]
        traits = frozenset(trait for member in mortal for trait in member.traits)
        return cls(traits, any(member.hp == 0 for member in mortal))


class TripRulebook(Rulebook):
    """The rules that a trip can meet, less the effects that can't change its odds."""

    def __init__(self, rules: Ruleset, party: PartyFacts, hunting: bool) -> None:
        super().__init__(rules)
        self._party = party
        self.reads: dict[str, set[str]] = defaultdict(set)
        """The words that matter, by their source: `reads["path"]` may be `{"road"}`."""
        self.kept: set[Effect] = set()
        self._words_seen: set[tuple[str, bool]] = set()

        uses = ["travel", "back", "night", "wait", *["food"] * hunting]
        actions = [row for use in uses for row in actions_for(rules, use)]
        moments = {"watch", "enter", "night", "dawn", *self.events, *(row.key for row in actions)}
        moments |= set() if "move" in rules.actions else {"move"}
        live = [r for r in rules.rules if moments.intersection(r.on) and not self.never(r)]
        entries = {row.then for table in rules.tables.values() for row in table.rows if row.then}

        self._read("setting.step_cost", "setting.veer_left")
        self._read(*(text for row in actions for text in (row.when, row.distance, row.carry)))
        self._read(*(when for table in rules.tables.values() for when, _ in table.variants))
        known = -1
        while known < (known := len(self.kept) + len(self._words_seen)):
            for rule in live:
                self._keep_rule(rule)
            for written in entries:
                self._keep_effects(written)
        self.supposed = frozenset(
            supply for supply in rules.supplies if rules.lack_of(supply) in self.reads["lack"]
        ).difference(self.held_supplies)

    def _keep_rule(self, rule: Rule) -> None:
        if self._keep_effects(rule.then) | self._keep_effects(rule.otherwise):
            ends = (end for span in parse_hit(rule.hit) for end in span[:2]) if rule.hit else ()
            self._read(rule.when, rule.dice, *ends)
            self._read(rule.who, per_member=True)

    def _keep_effects(self, written: str) -> bool:
        """Keep those of these effects that matter. Returns whether any does."""
        effects = parse_effects(written)
        for effect in effects:
            if self._matters(effect):
                self.kept.add(effect)
                self._read(effect.amount, effect.when)
        return not self.kept.isdisjoint(effects)

    def _matters(self, effect: Effect) -> bool:
        if effect.when and isinstance(when := self[effect.when], Constant) and not when.value:
            return False
        member = self.reads["member"]
        match effect.verb:
            case "add" | "remove" | "clear":
                return effect.names[0] in self.reads["condition"]
            case "set":
                return effect.names[0] in self.reads["counter"]
            case "harm":
                return "hp" in member or "able" in member
            case "heal":
                can_be_down = self._party.anyone_down or self.has("harm")
                return "hp" in member or ("able" in member and can_be_down)
            case "ask":
                return self._keep_effects(effect.answers[0][1])
        return effect.verb in _MEASURED

    def _read(self, *formulas: Formula | str | None, per_member: bool = False) -> None:
        for formula in filter(None, formulas):
            parsed = parse_formula(formula) if isinstance(formula, str) else formula
            for word in _words(parsed.tree, per_member):
                if word not in self._words_seen:
                    self._words_seen.add(word)
                    self._read_word(*word)

    def _read_word(self, name: str, per_member: bool) -> None:
        if (word := lookup(self.rules, name)) is None:
            return
        self.reads[word.source].add(word.name)
        settings = [word.name] if word.source == "setting" else []
        if word.source == "choice value":
            group = self.rules.group(fold(self.rules.choices[word.detail].answers))
            settings = [keys[word.name] for keys in group.values() if word.name in keys]
        elif word.source == "here":
            self._read_word(word.name, per_member)
        elif word.source == "trait" and not per_member and word.name in self._party.traits:
            self.reads["member"].add("able")  # The party loses the trait of a member at 0 HP.
        values = (self.rules.settings[setting].value for setting in settings)
        self._read(*(v for v in values if isinstance(v, Formula)), per_member=per_member)

    # What the engine asks of a rulebook

    def _effects_of(self, written: str) -> tuple[Effect, ...]:
        kept = self._kept_texts
        return tuple(effect for effect in parse_effects(written) if effect.written in kept)

    @cached_property
    def _kept_texts(self) -> set[str]:
        return {effect.written for effect in self.kept}

    def _applies(self, rule: Rule) -> bool:
        return super()._applies(rule) and bool(
            self.effects(rule.then) + self.effects(rule.otherwise)
        )

    def counts_uses(self, table: str) -> bool:
        """A used-up entry shifts the odds of the others: that shows in effects and encounters."""
        rows = self.rules.tables[table].rows
        return table in self._encounter_tables or any(
            self.effects(row.then) or "[" in row.result or table in self.rolled for row in rows
        )

    @cached_property
    def _encounter_tables(self) -> set[str]:
        names = self.rules.names
        regions = (*names.regions, *(row.table or row.name for row in names.region_rows))
        named = {effect.table for effect in self.kept if effect.verb == "encounter"}
        everything = self.rules.tables.keys() if "terrain" in named else ()
        return {WILDS, *map(fold, regions), *named, *everything}

    # What analysis asks of it

    def has(self, verb: str) -> bool:
        return any(effect.verb == verb for effect in self.kept)

    def reads_any(self, *built_in: str) -> bool:
        return not self.reads["built in"].isdisjoint(built_in)

    @cached_property
    def reads_watch(self) -> bool:
        """Whether the rules can tell one watch of daylight from another."""
        return self.reads_any("watch", "watches_left") or bool(self.reads["watch"])

    @cached_property
    def delays_later(self) -> bool:
        """Whether anything but a rule of the start stage can cost the party time."""
        later = [rule for rule in self.rules.rules if self.stage_of(rule) != "start"]
        written = [text for rule in later for text in (rule.then, rule.otherwise)]
        written += [row.then for table in self.rules.tables.values() for row in table.rows]
        effects = (each for text in written for each in every_effect(self.effects(text)))
        early_table = any(self.verbs_of(rule) & {"roll", "ask"} for rule in self._start_rules)
        return early_table or any(e.verb in {"lost", "veer", "delay"} for e in effects)

    @cached_property
    def meets_early(self) -> bool:
        """Whether a rule of the start stage can lead to an encounter."""
        return any(self.verbs_of(r) & {"encounter", "roll", "hazard"} for r in self._start_rules)

    @cached_property
    def _start_rules(self) -> list[Rule]:
        return [rule for rule in self.rules.rules if self.stage_of(rule) == "start"]

    @cached_property
    def spent_supplies(self) -> list[str]:
        """The supplies that a trip can be short of, in the order of their sheet."""
        spent = {effect.names[0] for effect in self.kept if effect.verb in {"spend", "forgo"}}
        return [supply for supply in self.rules.supplies if supply in spent]

    @cached_property
    def held_supplies(self) -> set[str]:
        """Those whose amount the engine has to know: usage dice, and any that a formula reads."""
        held = self.reads["supply"] | {key for key, row in self.rules.supplies.items() if row.die}
        shared = [effect.names for effect in self.kept if effect.verb == "spend"]
        for sources in shared * len(shared):
            held.update(sources if held.intersection(sources) else ())
        return held


@lru_cache(maxsize=32)
def trip_rulebook(rules: Ruleset, party: PartyFacts, hunting: bool) -> TripRulebook:
    return TripRulebook(rules, party, hunting)


def _words(node: ast.AST, per_member: bool) -> Iterator[tuple[str, bool]]:
    """Each word of a formula, and whether it is read for one member at a time."""
    if word := word_of(node):
        yield word, per_member
    elif isinstance(node, ast.Call):
        for argument in node.args:
            yield from _words(argument, per_member or word_of(node.func) in OVER_MEMBERS)
    else:
        for child in ast.iter_child_nodes(node):
            yield from _words(child, per_member)
