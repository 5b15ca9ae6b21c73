"""Finds which effects can change a trip's odds, and which words those effects read.

An effect matters if a forecast measures it (`encounter`, `spend`, `lost`, ...), or if it writes
something that an effect that matters reads. `add 1 fever` doesn't, until a rule reads `fever`.
"""

import math
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from hexnb.analysis.decisions import actions_for
from hexnb.analysis.policy import food_of
from hexnb.analysis.top_ups import as_top_up
from hexnb.analysis.words_read import WordsRead
from hexnb.formulas import Effect, Formula, Getter, every_effect, parse_effects, parse_hit
from hexnb.formulas.evaluation import Constant
from hexnb.rules import Member
from hexnb.rules.engine.rulebook import Rulebook, rulebook
from hexnb.rules.engine.scope import entry_key
from hexnb.words import fold
from hexnb.world import Ruleset
from hexnb.world.procedure_records import Rule
from hexnb.world.records import WILDS

TRAVEL_VERBS = frozenset({"lost", "veer", "delay", "encounter", "hazard", "roll", "refuse"})
"""What the cost of a step is measured by."""
TRIP_VERBS = TRAVEL_VERBS | {"gain", "spend", "forgo", "find"}
"""What a whole trip is measured by."""
THREAT = "threat"
"""Is among what is measured, in a world that has any."""
MOST_USE_STATES = 8
"""The most ways to have used up limited entries for which a trip's states hold them all."""
_OF_EVERY_ENCOUNTER = ("number", "distance", "reaction")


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

    def __init__(
        self, rules: Ruleset, party: PartyFacts, hunting: bool, measured: frozenset[str]
    ) -> None:
        super().__init__(rules)
        self._party, self.measured = party, measured
        self.reads = WordsRead(self, party.traits)
        self.closing_reads = WordsRead(self, party.traits)
        """Those of them that are read once the party has moved."""
        self.kept: set[Effect] = set()

        uses = ["travel", "back", "night", "wait", *["food"] * hunting]
        actions = [row for use in uses for row in actions_for(rules, use)]
        moments = {"watch", "enter", "night", "dawn", *self.events, *(row.key for row in actions)}
        moments |= set() if "move" in rules.actions else {"move"}
        live = [r for r in rules.rules if moments.intersection(r.on) and not self.never(r)]
        entries = {row.then for table in rules.tables.values() for row in table.rows if row.then}

        self._read(*(when for table in rules.tables.values() for when, _ in table.variants))
        self.reads.add("setting.step_cost", "setting.veer_left")
        self.reads.add(*(text for row in actions for text in (row.when, row.distance, row.carry)))
        known = -1
        while known < (known := len(self.kept) + len(self.reads)):
            for rule in live:
                self._keep_rule(rule)
            for written in entries:
                self._keep_effects(written, closing=True)
        self.supposed = frozenset(
            supply for supply in self.spent_supplies if rules.lack_of(supply) in self.reads["lack"]
        ).difference(self.held_supplies)
        self.drawn_apart = self._tables_to_draw_apart()
        """The tables whose uses stay out of a trip's states. `LimitedSampler` counts them."""
        self.counts_threat = THREAT in measured or bool(self.drawn_apart)

    def _read(
        self, *formulas: Formula | str | None, closing: bool = True, per_member: bool = False
    ) -> None:
        for reads in (self.reads, self.closing_reads) if closing else (self.reads,):
            reads.add(*formulas, per_member=per_member)

    def _keep_rule(self, rule: Rule) -> None:
        any_time = not {"dawn", *self.events}.isdisjoint(rule.on)
        closing = any_time or self.stage_of(rule) in {"main", "end"}
        if self._keep_effects(rule.then, closing) | self._keep_effects(rule.otherwise, closing):
            ends = (end for span in parse_hit(rule.hit) for end in span[:2]) if rule.hit else ()
            self._read(rule.when, rule.dice, *ends, closing=closing)
            self._read(rule.who, closing=closing, per_member=True)

    def _keep_effects(self, written: str, closing: bool) -> bool:
        """Keep those of these effects that matter. Returns whether any does."""
        effects = parse_effects(written)
        for effect in filter(self._matters, effects):
            self.kept.add(effect)
            amount = (as_top_up(effect, self.rules) or effect).amount
            self._read(amount, effect.when, closing=closing)
        return not self.kept.isdisjoint(effects)

    def _matters(self, effect: Effect) -> bool:
        if effect.when and isinstance(when := self[effect.when], Constant) and not when.value:
            return False
        member = self.reads["member"]
        match effect.verb:
            case "add" | "remove" | "clear":
                return effect.names[0] in self.reads["condition"] or effect.verb in self.measured
            case "set":
                return effect.names[0] in self.reads["counter"]
            case "harm":
                return "hp" in member or "able" in member
            case "heal":
                can_be_down = self._party.anyone_down or self.has("harm")
                return "hp" in member or ("able" in member and can_be_down)
            case "ask":
                return self._keep_effects(effect.answers[0][1], closing=True)
        return effect.verb in self.measured

    # What the engine asks of a rulebook

    def __missing__(self, formula: Formula | str) -> Getter:
        self[formula] = getter = rulebook(self.rules)[formula]
        return getter

    def _effects_of(self, written: str) -> tuple[Effect, ...]:
        kept = self._kept_by_text
        return tuple(kept[each.written] for each in parse_effects(written) if each.written in kept)

    @cached_property
    def _kept_by_text(self) -> dict[str, Effect]:
        top_ups = (each for each in self._top_ups if each.names[0] not in self.held_supplies)
        return {effect.written: effect for effect in (*self.kept, *top_ups)}

    @cached_property
    def _top_ups(self) -> list[Effect]:
        return [top_up for effect in self.kept if (top_up := as_top_up(effect, self.rules))]

    def _applies(self, rule: Rule) -> bool:
        return super()._applies(rule) and bool(
            self.effects(rule.then) + self.effects(rule.otherwise)
        )

    def counts_uses(self, table: str) -> bool:
        """A used-up entry shifts the odds of the others: that shows in effects and encounters."""
        if table in self.drawn_apart:
            return False
        rows = self.rules.tables[table].rows
        return table in self._measured_tables or any(
            self.effects(row.then) or "[" in row.result or table in self.rolled for row in rows
        )

    def _tables_to_draw_apart(self) -> frozenset[str]:
        """Where uses are too many to follow, the tables in which they only decide what is met."""
        tables = self.rules.tables
        limits = {
            (name, entry_key(name, entry.counted_as)): entry.uses
            for name in self._measured_tables & tables.keys()
            for table in tables[name].tables
            for entry in table.entries
            if entry.uses
        }
        if math.prod(uses + 1 for uses in limits.values()) <= MOST_USE_STATES:
            return frozenset()
        seasons = map(self.rules.season, [1, *self.rules.a_day_in_each_season])
        weathers = map(self.rules.weather_table, seasons)
        hazards = (name for name in tables if name.endswith("hazards"))
        others = self._called_from([*self.rolled, *weathers, *hazards, *_OF_EVERY_ENCOUNTER])
        numbers = self._called_from(["number"])
        if any(self._acts(name) or self._is_limited(name) for name in numbers):
            return frozenset()  # The engine then rolls every word of an encounter.
        apart = set()
        for name in {name for name, _ in limits} - others:
            # With no effect and an entry that lasts, whatever is rolled is just one encounter.
            lasts = all(
                all(table.chances()) and not all(entry.uses for entry in table.entries)
                for table in tables[name].tables
            )
            if lasts and not any(map(self._acts, self._called_from([name]))):
                apart.add(name)
        # A table that calls one whose uses are followed has to be rolled by the engine too.
        followed = {name for name in tables if self._is_limited(name)} - apart
        return frozenset(name for name in apart if not self._called_from([name]) & followed)

    def _acts(self, table: str) -> bool:
        return any(self.effects(row.then) for row in self.rules.tables[table].rows)

    def _is_limited(self, table: str) -> bool:
        return any(row.uses for row in self.rules.tables[table].rows)

    @cached_property
    def _measured_tables(self) -> set[str]:
        """Those whose entries show in a forecast."""
        return self._called_in_encounters if THREAT in self.measured else self._encounter_tables

    @cached_property
    def _encounter_tables(self) -> set[str]:
        names = self.rules.names
        regions = (*names.regions, *(row.table or row.name for row in names.region_rows))
        named = {effect.table for effect in self.kept if effect.verb == "encounter"}
        found = {WILDS, *map(fold, regions), *named}
        return found | (self.rules.terrain_names if "terrain" in found else set())

    @cached_property
    def counts_uses_for_threat(self) -> bool:
        """Whether some limited entry is followed only because an encounter's table calls it."""
        called = self._measured_tables - self._encounter_tables - self.drawn_apart
        return any(map(self._is_limited, called))

    @cached_property
    def _called_in_encounters(self) -> set[str]:
        return self._called_from(self._encounter_tables)

    def _called_from(self, names: Iterable[str]) -> set[str]:
        """These tables, and all that they can call."""
        found, tables = list(names), self.rules.tables
        for name in found:
            called = set(self.rules.terrain_names) if name == "terrain" else set()
            for table in tables[name].tables if name in tables else ():
                called.update(table.called)
            found += called.difference(found)
        return tables.keys() & found

    # What analysis asks of it

    def has(self, verb: str) -> bool:
        """Whether any effect that matters has this verb."""
        return any(effect.verb == verb for effect in self.kept)

    def reads_any(self, *built_in: str) -> bool:
        return not self.reads["built in"].isdisjoint(built_in)

    @cached_property
    def rolls_by_terrain(self) -> bool:
        """Whether it can matter which terrain's table of encounters or hazards is rolled."""
        names = {key.removesuffix("hazards").strip() for key in self.tables_with_effects}
        by_name = self.rolled | self._encounter_tables
        return "terrain" in self._encounter_tables or bool(
            names - by_name or names & self.rules.terrain_names
        )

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
    def topped_up(self) -> set[str]:
        """The supplies that some rule tops up to a level."""
        return {effect.names[0] for effect in self._top_ups}

    @cached_property
    def held_supplies(self) -> set[str]:
        """Those whose amount the engine has to know: usage dice, and any that a formula reads."""
        held = self.reads["supply"] | {key for key, row in self.rules.supplies.items() if row.die}
        shared = [effect.names for effect in self.kept if effect.verb == "spend"]
        # Hunts, pooled stocks and the search for the least of the main supply allow no top-ups.
        pooled = (name for sources in shared if len(sources) > 1 for name in sources)
        held |= self.topped_up & {food_of(self.rules), *self.spent_supplies[:1], *pooled}
        for sources in shared * len(shared):
            held.update(sources if held.intersection(sources) else ())
        return held


@lru_cache(maxsize=32)
def trip_rulebook(
    rules: Ruleset, party: PartyFacts, hunting: bool, measured: frozenset[str]
) -> TripRulebook:
    return TripRulebook(rules, party, hunting, measured)
