"""What must hold between a ruleset's rows. Each fault names its sheet, its row and its column."""

import difflib
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from hexnb.dice import calls, parse_dice
from hexnb.errors import NotationError
from hexnb.formulas import Effect, Formula, every_effect, parse_effects, parse_formula, parse_hit
from hexnb.formulas.effects import parse_text
from hexnb.formulas.value_types import NUMBER, Type, type_of
from hexnb.words import fold, hint, join
from hexnb.world import stock
from hexnb.world.procedure import NONE, stock_procedure
from hexnb.world.procedure_records import ActionRow, Rule
from hexnb.world.records import WILDS, Setting, WrittenTable
from hexnb.world.ruleset import MEMBERS, MOMENTS, STARTING_AMOUNT, Ruleset, ruleset_of
from hexnb.world.setting_values import read_value
from hexnb.world.settings import Settings, is_general
from hexnb.world.vocabulary import lookup, vocabulary

MAX_RULES = 500
MAX_WRITTEN_OUT = 2000
"""The most parts that a formula may have, with the named formulas in it written out."""
MAX_DEPTH = 20
MAX_TOTALS = 100
"""A forecast follows every total of an amount's dice."""
FIND = "find"
"""What a search may ask, besides choices: which feature it finds, and at what chance."""
_BUILT_IN_ASKS: dict[str | None, list[str]] = {"search": [FIND], "visit": ["at"]}
_NOT_CHOICES = ("direction", "steps", "to", "at", "go_to", FIND, "chance", "rolls", "ask", "seen")


class Fault(NamedTuple):
    sheet: str
    key: str
    message: str
    nth: int = 0


@lru_cache(maxsize=32)
def ruleset_faults(rules: Ruleset) -> tuple[Fault, ...]:
    if len(rules.rules) + len(rules.actions) + len(rules.choices) > MAX_RULES:
        return (Fault("rules", "", f"There are too many rules. The limit is {MAX_RULES}."),)
    check = _Checker(rules)
    found = [
        Fault("settings", row.key, why) for row in rules.own.settings for why in check.own(row)
    ]
    found += [
        Fault("settings", name, why) for name in rules.settings for why in check.setting(name)
    ]
    found += [Fault("actions", row.key, why) for row in rules.actions for why in check.action(row)]
    found += [
        Fault("choices", row.key, why) for row in rules.choices for why in check.choice(row.key)
    ]
    found += [Fault("rules", row.key, why) for row in rules.rules for why in check.rule(row)]
    found += [fault for written in rules.tables.values() for fault in check.table(written)]
    if not rules.actions and rules.name != NONE:
        found.append(Fault("actions", "", "A procedure needs at least one action. Add one."))
    return (*found, *(() if found else _loops(rules)))


def _in(column: str, faults: Iterator[str]) -> Iterator[str]:
    return (f"{column}: {fault}" for fault in faults)


class _Checker:
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self._named: dict[str, tuple[Type, int]] = {}
        self.events = {word for rule in rules.rules for word in rule.on}

    # Formulas

    def _measure(self, formula: Formula, within: tuple[str, ...] = ()) -> tuple[Type, int]:
        """Its type, and its size with named formulas written out."""
        size = formula.size

        def word_type(name: str) -> Type:
            nonlocal size
            if (word := lookup(self.rules, name)) is None:
                known = hint(name.removeprefix("here."), vocabulary(self.rules))
                raise NotationError(f"There is no word “{name}”.{known or ' Check its spelling.'}")
            if word.source == "here" and lookup(self.rules, word.name):
                return word_type(word.name)
            keys = [word.name] if word.source == "setting" else []
            if word.source == "choice value":
                group = self.rules.group(fold(self.rules.choices[word.detail].answers))
                keys = [values[word.name] for values in group.values()]
            measured = [self._named_formula(key, within) for key in keys if self._is_formula(key)]
            size += sum(parts for _, parts in measured)
            return next((kind for kind, _ in measured if kind != NUMBER), word.type)

        kind = type_of(formula, word_type)
        if size > MAX_WRITTEN_OUT:
            raise NotationError(
                f"With its named formulas written out, this has over {MAX_WRITTEN_OUT:,} parts, "
                "which is the limit. Simplify it."
            )
        return kind, size

    def _is_formula(self, name: str) -> bool:
        return isinstance(self.rules.settings[name].value, Formula)

    def _named_formula(self, name: str, within: tuple[str, ...]) -> tuple[Type, int]:
        if name in within or len(within) > MAX_DEPTH:
            loop = " → ".join([*within[-6:], name])
            raise NotationError(f"These formulas depend on each other without end: {loop}.")
        if name not in self._named:
            self._named[name] = self._measure(self.rules.settings[name].value, (*within, name))
        return self._named[name]

    def formula(self, formula: Formula | str | None, *kinds: str) -> Iterator[str]:
        """With `kinds`, its value must be of one of them."""
        if not formula:
            return
        parsed = parse_formula(formula) if isinstance(formula, str) else formula
        try:
            kind, _ = self._measure(parsed)
        except NotationError as error:
            yield str(error)
        else:
            if kinds and kind.kind not in kinds:
                yield f"“{parsed.text[:60]}” gives {kind.kind}, not {join(kinds, 'or')}."

    def effects(self, written: str, *, may_refuse: bool = False) -> Iterator[str]:
        for effect in every_effect(parse_effects(written)):
            yield from self.formula(effect.amount, "number", *["dice"] * (effect.verb != "roll"))
            for formula in effect.formulas:
                yield from () if formula is effect.amount else self.formula(formula)
            yield from self._names(effect)
            if effect.table not in {"", "terrain", *self.rules.tables}:
                yield f"There is no table “{effect.table}”.{hint(effect.table, self.rules.tables)}"
            if effect.verb == "refuse" and not may_refuse:
                yield "“refuse” must stand alone, in a rule on an action that rolls no dice."

    def _names(self, effect: Effect) -> Iterator[str]:
        """A new supply or condition needs no declaring, unless it looks like a slip."""
        rules = self.rules
        if effect.verb in {"gain", "spend", "forgo"}:
            known = [name for name in rules.supplies if rules.declares_supply(name)]
            known, fix = [*known, *rules.config.supplies], "add it to the supplies sheet"
        elif effect.verb == "add":
            known, fix = list(rules.config.conditions), "list it in the setting “conditions”"
        else:
            for name in effect.names if effect.verb in {"remove", "clear"} else ():
                if name not in rules.conditions:
                    advice = hint(name, rules.conditions) or " List it in the setting “conditions”."
                    yield f"There is no condition “{name}”.{advice}"
            return
        for name in effect.names:
            near = [] if name in known else difflib.get_close_matches(name, known, 1, 0.78)
            for meant in near:
                yield f"There is no “{name}”. Did you mean “{meant}”? If it is new, {fix}."

    # Rows

    def own(self, row: Setting) -> Iterator[str]:
        """A world may hold settings for any stock procedure, whichever it is played under."""
        if is_general(row.key):
            return
        for rules in self._this_and_stock():
            declared = rules.declaration(row.key)
            if declared or rules.declares_supply(row.key):
                allowed = declared.about("allowed") if declared else STARTING_AMOUNT
                try:
                    read_value(row.key, row.value, allowed) if row.value else None
                except NotationError as error:
                    yield str(error)
                return
        known = [*Settings.model_fields]
        known += [
            name for rules in self._this_and_stock() for name in (*rules.settings, *rules.supplies)
        ]
        advice = hint(row.key, known) or " To declare one of your own, fill in its “meaning”."
        yield f"There is no setting “{row.key}”.{advice}"

    def _this_and_stock(self) -> Iterator[Ruleset]:
        yield self.rules
        yield from (ruleset_of(stock_procedure(name)) for name in stock.PROCEDURES)

    def setting(self, name: str) -> Iterator[str]:
        declared = self.rules.settings[name]
        if isinstance(declared.value, Formula):
            try:
                kind, _ = self._named_formula(name, ())
            except NotationError as error:
                yield f"{name}: {error}"
            else:
                if name in {"step_cost", "sight_range", "veer_left"} and kind != NUMBER:
                    yield f"{name} must give a number."
            if name.startswith(f"{MEMBERS}."):
                yield f"{name}: give it a range under “allowed”, such as 0 to 1000."
        elif fold(declared.allowed) == "dice":
            dice = parse_dice(declared.value)
            if len(dice.chances) > MAX_TOTALS:
                yield (
                    f"The setting {name} is {dice}, which has {len(dice.chances):,} different "
                    f"totals. The limit is {MAX_TOTALS}. Use smaller dice."
                )

    def action(self, row: ActionRow) -> Iterator[str]:
        if not row.kind:
            yield "“kind” is blank. Fill it in."
        if row.kind in {"travel", "fast travel"} and not row.distance:
            yield "distance: say how many hexes this action covers in a watch."
        if row.use == "travel" and row.kind not in {"cross", "travel"}:
            yield "use: only an action of the kind cross or travel can follow a route."
        if row.key in MOMENTS and row.key != "move":
            yield f"action: “{row.key}” is a moment of the day, so no action can have that name."
        if row.kind == "fast travel" and len(self.rules.watches) < 2:
            yield "kind: fast travel needs a day of two or more watches."
        yield from _in("when", self.formula(row.when))
        for piece in parse_text(row.why):
            yield from () if isinstance(piece, str) else _in("why", self.formula(piece))
        yield from _in("distance", self.formula(row.distance, "number"))
        yield from _in("carry", self.formula(row.carry, "number"))
        names = [choice.key for choice in self.rules.choices] + _BUILT_IN_ASKS.get(row.kind, [])
        for name in row.asks:
            if name not in names:
                yield f"asks: there is no choice “{name}”.{hint(name, names)}"

    def choice(self, name: str) -> Iterator[str]:
        row = self.rules.choices[name]
        yield from _in("when", self.formula(row.when))
        if name in _NOT_CHOICES:
            yield f"choice: “{name}” is taken. Pick another name."
        answers, written = self.rules.answers(row), fold(row.answers)
        if len(answers) < 2 and written != MEMBERS and not self.rules.group(written):
            yield "answers: list two or more, like wood; rations. Or name a group of settings."
        elif len({isinstance(answer, str) for answer in answers}) > 1:
            yield "answers: these mix words with numbers, or with yes and no. Keep to one kind."

    def rule(self, row: Rule) -> Iterator[str]:
        moments = [*(action.key for action in self.rules.actions), *MOMENTS]
        for word in row.on:
            if word not in moments and word not in event_words(self.rules):
                yield f"on: “{word}” is no action, moment or table result.{hint(word, moments)}"
        if not row.on:
            yield f"“on” is blank. Choose from {join(moments, 'or')}."
        if not (row.then or row.otherwise):
            yield "“then” is blank. Say what happens."
        if bool(row.dice) != bool(row.hit):
            yield f"“{'hit' if row.dice else 'dice'}” is blank. A roll needs both dice and a hit."
        if row.otherwise and not row.dice:
            yield "otherwise: this is what a roll's miss does, and the rule has no dice."
        yield from _in("when", self.formula(row.when))
        yield from _in("who", self.formula(row.who))
        yield from _in("dice", self.formula(row.dice, "dice"))
        for low, high, _ in parse_hit(row.hit) if row.hit else ():
            yield from _in("hit", self.formula(low, "number"))
            yield from _in("hit", self.formula(high, "number"))
        on_actions = set(row.on) <= set(moments) - {"enter", "dawn", "downtime"}
        alone = on_actions and not row.dice and len(parse_effects(row.then)) == 1
        yield from _in("then", self.effects(row.then, may_refuse=alone))
        yield from _in("otherwise", self.effects(row.otherwise))

    def table(self, written: WrittenTable) -> Iterator[Fault]:
        stock_table = self.rules.procedure.tables.get(written.key)
        results = stock_table.rows if stock_table and stock_table is not written else ()
        of_events = results and all(event_word(row.result) in self.events for row in results)
        for nth, row in enumerate(written.rows):
            faults = [*_in("when", self.formula(row.when))] if row.when else []
            faults += _in("then", self.effects(row.then)) if row.then else ()
            if of_events and not row.then and event_word(row.result) not in self.events:
                advice = hint(
                    row.result, sorted(self.events & event_words(self.rules) - {*MOMENTS})
                )
                faults.append(f"Roll {row.roll}: “{row.result}” is not an event.{advice}")
            yield from (Fault("tables", written.key, fault, nth) for fault in faults)


def event_word(result: str) -> str:
    return "_".join(fold(result).split())


@lru_cache(maxsize=32)
def event_words(rules: Ruleset) -> frozenset[str]:
    """The results of the tables that a `roll` names. A rule can be `on` any of them."""
    rolled = (rules.tables.get(e.table) for e in rules.effects if e.verb == "roll")
    results = {event_word(row.result) for table in filter(None, rolled) for row in table.rows}
    return frozenset(results - {*MOMENTS, *(action.key for action in rules.actions)})


@cache
def stock_event_tables() -> dict[str, frozenset[str]]:
    """Each stock procedure's tables of events, with the results that they may hold."""
    found = {}
    for rules in (ruleset_of(stock_procedure(name)) for name in stock.PROCEDURES):
        events = event_words(rules) & {word for rule in rules.rules for word in rule.on}
        for key, written in rules.tables.items():
            if all(event_word(row.result) in events for row in written.rows):
                found[key] = frozenset(word.replace("_", " ") for word in events)
    return found


def _loops(rules: Ruleset) -> Iterator[Fault]:
    """An effect may not lead, through any tables and rules, back to its own row."""
    met = {WILDS, *(fold(r.table or r.name) for r in rules.names.region_rows)}
    terrains = {row.key for row in (*rules.procedure.terrains, *rules.own.terrains)}

    def tables(name: str) -> set[tuple[str, str]]:
        return {("tables", key) for key in (terrains if name == "terrain" else [name])}

    def rolled_by(*written: str) -> set[tuple[str, str]]:
        hazards = {key for key in rules.tables if key.endswith("hazards")}
        usual = {"encounter": met, "hazard": hazards, "find": {"feature"}}
        return {
            node
            for effect in every_effect(each for text in written for each in parse_effects(text))
            for name in ([effect.table] if effect.table else usual.get(effect.verb, ()))
            for node in tables(name)
        }

    by_effect = {("rules", row.key): rolled_by(row.then, row.otherwise) for row in rules.rules}
    by_effect |= {
        ("tables", key): rolled_by(*thens)
        for key, written in rules.tables.items()
        if (thens := [row.then for row in written.rows if row.then])
    }

    @cache
    def onward(node: tuple[str, str]) -> set[tuple[str, str]]:
        rows = rules.tables[node[1]].rows if node[0] == "tables" and node[1] in rules.tables else ()
        called = {each for row in rows for name in calls(row.result) for each in tables(name)}
        events = {event_word(row.result) for row in rows if not row.then} & event_words(rules)
        ruled = {("rules", rule.key) for rule in rules.rules if events.intersection(rule.on)}
        return by_effect.get(node, set()) | called | ruled

    for node, first in by_effect.items():
        if node[0] == "rules" and event_words(rules).isdisjoint(rules.rules[node[1]].on):
            continue
        reached, waiting = set(first), list(first)
        while waiting and node not in reached:
            waiting += (new := onward(waiting.pop()) - reached)
            reached |= new
        if node in reached:
            message = "then: this can lead back to itself without end. Roll on another table."
            yield Fault(*node, message)
