"""What must hold between a ruleset's rows. Each fault names its sheet, its row and its column."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from hexnb.dice import parse_dice
from hexnb.errors import NotationError
from hexnb.formulas import Formula, parse_effects, parse_hit
from hexnb.formulas.effects import parse_text
from hexnb.formulas.value_types import NUMBER
from hexnb.words import fold, hint, join
from hexnb.world import stock
from hexnb.world.effect_checks import effect_faults
from hexnb.world.formula_checks import FormulaChecker
from hexnb.world.procedure import NONE, stock_procedure
from hexnb.world.procedure_records import ActionRow, Rule
from hexnb.world.records import Setting, WrittenTable
from hexnb.world.rule_loops import looping_rows
from hexnb.world.ruleset import MEMBERS, MOMENTS, STARTING_AMOUNT, Ruleset, ruleset_of
from hexnb.world.setting_values import read_value
from hexnb.world.settings import Settings, is_general
from hexnb.world.table_events import event_word, event_words
from hexnb.world.vocabulary import lookup

MAX_RULES = 500
MAX_TOTALS = 200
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
def _checker(rules: Ruleset) -> "_RulesetChecker":
    return _RulesetChecker(rules)


def changed_meanings(before: Ruleset, after: Ruleset) -> Iterator[str]:
    """A new name may hide one that a formula already reads, as `add 1 sun` hides the weather's."""
    if before is after or ruleset_faults(after):
        return
    for word, now in _checker(after).formulas.meanings.items():
        was = lookup(before, word)
        if was and was.source != now and _reads(before, word):
            yield (
                f"A formula reads “{word}” as the {was.source}, and this would make it the {now}. "
                "Pick another name, or change that formula first."
            )


def _reads(rules: Ruleset, word: str) -> bool:
    return not ruleset_faults(rules) and word in _checker(rules).formulas.meanings


def is_plain_value(rules: Ruleset, name: str) -> bool:
    """Whether the procedure declares a setting as a number, word or dice, and not a formula."""
    row, own = rules.procedure.settings.get(name), rules.own.settings.get(name)
    plain = bool(row and row.about("allowed")) or name in rules.procedure.supplies
    return plain and not (own and own.extra)


def value_faults(rules: Ruleset, names: Iterable[str]) -> Iterator[Fault]:
    """A plain value can break no formula, so a change to one needs only this check."""
    check = _checker(rules)
    for name in names:
        faults = [*check.own(row)] if (row := rules.own.settings.get(name)) else []
        faults += check.setting(name) if name in rules.settings else ()
        yield from (Fault("settings", name, why) for why in faults)


@lru_cache(maxsize=32)
def ruleset_faults(rules: Ruleset) -> tuple[Fault, ...]:
    if len(rules.rules) + len(rules.actions) + len(rules.choices) > MAX_RULES:
        return (Fault("rules", "", f"There are too many rules. The limit is {MAX_RULES}."),)
    check = _checker(rules)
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
    found += _idle_removals(rules)
    if not rules.actions and rules.name != NONE:
        found.append(Fault("actions", "", "A procedure needs at least one action. Add one."))
    return tuple(found) or loop_faults(rules)


def loop_faults(rules: Ruleset) -> tuple[Fault, ...]:
    endless = "then: this can lead back to itself without end. Roll on another table."
    return tuple(Fault(sheet, key, endless) for sheet, key in looping_rows(rules))


def _idle_removals(rules: Ruleset) -> Iterator[Fault]:
    for sheet in ("choices", "actions", "rules"):
        names = [row.key for row in getattr(rules.procedure, sheet)]
        for row in getattr(rules.own, sheet):
            if row.removes and row.key not in names:
                advice = hint(row.key, names) or " Fill in the row, or delete it."
                message = f"A row with only a name removes one, but there is no “{row.key}”."
                yield Fault(sheet, row.key, message + advice)


def _in(column: str, faults: Iterator[str]) -> Iterator[str]:
    return (f"{column}: {fault}" for fault in faults)


class _RulesetChecker:
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.formulas = FormulaChecker(rules)
        self.events = {word for rule in rules.rules for word in rule.on}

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
        try:
            kind = self.formulas.setting(name).type
        except NotationError as error:
            yield f"{name}: {error}"
            return
        if name in {"step_cost", "sight_range", "veer_left"} and kind != NUMBER:
            yield f"{name} must give a number."
        if name.startswith(f"{MEMBERS}."):
            if isinstance(declared.value, Formula | str):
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
        yield from _in("when", self.formulas.condition_faults(row.when))
        for piece in parse_text(row.why):
            yield from () if isinstance(piece, str) else _in("why", self.formulas.faults(piece))
        yield from _in("distance", self.formulas.faults(row.distance, "number"))
        yield from _in("carry", self.formulas.faults(row.carry, "number"))
        names = [choice.key for choice in self.rules.choices] + _BUILT_IN_ASKS.get(row.kind, [])
        for name in row.asks:
            if name not in names:
                yield f"asks: there is no choice “{name}”.{hint(name, names)}"

    def choice(self, name: str) -> Iterator[str]:
        row = self.rules.choices[name]
        yield from _in("when", self.formulas.condition_faults(row.when))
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
                advice = self._advice_on(word, row.on, moments)
                yield f"on: “{word}” is no action, moment or table result.{advice}"
        if not row.on:
            yield f"“on” is blank. Choose from {join(moments, 'or')}."
        if not (row.then or row.otherwise):
            yield "“then” is blank. Say what happens."
        if bool(row.dice) != bool(row.hit):
            yield f"“{'hit' if row.dice else 'dice'}” is blank. A roll needs both dice and a hit."
        if row.otherwise and not row.dice:
            yield "otherwise: this is what a roll's miss does, and the rule has no dice."
        yield from _in("when", self.formulas.condition_faults(row.when))
        yield from _in("who", self.formulas.condition_faults(row.who))
        yield from _in("dice", self.formulas.faults(row.dice, "dice"))
        for low, high, _ in parse_hit(row.hit) if row.hit else ():
            yield from _in("hit", self.formulas.faults(low, "number"))
            yield from _in("hit", self.formulas.faults(high, "number"))
        results = event_words(self.rules) - set(moments)
        on_actions = set(row.on).isdisjoint({"enter", "dawn", "downtime", *results})
        alone = on_actions and not row.dice and len(parse_effects(row.then)) == 1
        yield from _in("then", effect_faults(row.then, self.formulas, may_refuse=alone))
        yield from _in("otherwise", effect_faults(row.otherwise, self.formulas))

    def _advice_on(self, word: str, written: tuple[str, ...], moments: list[str]) -> str:
        if word in self.rules.watches:
            return f" For that watch, write “watch” here, and “{word}” under “when”."
        results = sorted(event_words(self.rules))
        for result in results:
            if word in (parts := result.split("_")) and set(parts) <= set(written):
                return f" Did you mean “{result}”?"
        return hint(word, [*moments, *results]) or hint(word, moments)

    def table(self, written: WrittenTable) -> Iterator[Fault]:
        stock_table = self.rules.procedure.tables.get(written.key)
        results = stock_table.rows if stock_table and stock_table is not written else ()
        of_events = results and all(event_word(row.result) in self.events for row in results)
        for nth, row in enumerate(written.rows):
            faults = [*_in("when", self.formulas.condition_faults(row.when))] if row.when else []
            faults += _in("then", effect_faults(row.then, self.formulas)) if row.then else ()
            if of_events and not row.then and event_word(row.result) not in self.events:
                advice = hint(
                    row.result, sorted(self.events & event_words(self.rules) - {*MOMENTS})
                )
                faults.append(f"Roll {row.roll}: “{row.result}” is not an event.{advice}")
            yield from (Fault("tables", written.key, fault, nth) for fault in faults)
