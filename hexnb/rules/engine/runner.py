"""Runs rules: tests each one's `when`, rolls its dice, and carries out its effects."""

import math
from collections.abc import Iterable
from dataclasses import replace

from hexnb.dice import Dice, Table, Told, number_in, parse_dice, tell
from hexnb.errors import RuleError
from hexnb.formulas import Effect
from hexnb.formulas.evaluation import SLACK
from hexnb.grid import Cell
from hexnb.rules.engine import happenings as h
from hexnb.rules.engine import supply_use
from hexnb.rules.engine.checks import check_of
from hexnb.rules.engine.scope import NOTHING_LEFT, Scope, Surroundings, entry_key
from hexnb.rules.engine.situation import Outcome, Situation
from hexnb.rules.phrases import stopped
from hexnb.rules.state import Member, Question
from hexnb.words import fold
from hexnb.world import Area, Feature
from hexnb.world.procedure_records import Rule
from hexnb.world.ruleset_checks import event_word
from hexnb.world.settings import MAX_AMOUNT

MAX_EFFECTS = 2000
"""In one watch. Loops are refused when rules are read, so this only bounds what fans out."""
MAX_DELAY = 100
ROLL_NAMES = {"gain": "yield", "heal": "heal", "harm": "harm", "hazard": "hazard", "roll": "table"}
"""What an effect's dice are called, unless their rule names them. Any others are `amount`."""


class Runner(Scope):
    """With a `listener`, a GM is at the table to end encounters and answer questions."""

    moments: tuple[str, ...] = ()
    reason = ""
    """What the ledger says, unless an effect says otherwise."""
    moving = False
    """Whether the party is about to move, so that getting lost stops it now."""
    strayed = ""
    only_counters = False
    """In time that passes for free, no effect but `set` is carried out."""
    _effects_run = 0

    def __init__(
        self, land: Surroundings, now: Situation, dice: Dice, listener: h.Listener | None = None
    ) -> None:
        super().__init__(land, now)
        self.dice, self.listener = dice, listener
        self.happenings: list[h.Happening] = []
        self.due: list[tuple[str, Cell]] = []
        """Encounters yet to be rolled: each one's table, if it names one, and its hex."""
        self.open: list[h.Met] = []
        self.questions: list[Question] = []

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.situation, tuple(self.happenings))

    def happen(self, happening: h.Happening) -> None:
        self.happenings.append(happening)
        if self.listener:
            self.listener(happening)

    # Rules

    def run_stage(self, stage: str) -> None:
        for rule in self.book.matching(self.moments, stage):
            self.run_rule(rule)

    def run_moment(self, moment: str) -> None:
        for rule in self.book.matching((moment,), "any"):
            self.run_rule(rule)

    def run_rule(self, rule: Rule) -> bool:
        """Whether it applied. With `who` and dice, it is rolled for each of those members."""
        if rule.when and not self.book[rule.when](self):
            return False
        if self.only_counters and "set" not in self.book.verbs_of(rule):
            return False
        members = self._members(rule.who) if rule.who else None
        if not rule.dice:
            if members is None or members:
                self.run_effects(rule.then, members, rule.roll)
            return True
        was = self.member
        for member in [None] if members is None else members:
            self.member = member or was
            hit = self.dice.roll(*check_of(rule, self))
            self.run_effects(rule.then if hit else rule.otherwise, [member] if member else None)
        self.member = was
        return True

    def _members(self, who: str) -> list[Member]:
        was, chosen = self.member, []
        for member in self.party:
            self.member = member
            if self.value(who):
                chosen.append(member)
        self.member = was
        return chosen

    # Effects

    def run_effects(
        self, written: str, members: list[Member] | None = None, roll: str = ""
    ) -> None:
        """`members` are those affected, if not everyone. `roll` names any dice."""
        for effect in self.book.effects(written):
            self._effects_run += 1
            if self._effects_run > MAX_EFFECTS:
                raise RuleError(
                    f"The rules set off more than {MAX_EFFECTS:,} effects in one watch, the last "
                    f"being “{effect.written[:60]}”. Make them lead to fewer."
                )
            if self.only_counters and effect.verb != "set":
                continue
            if effect.when is None or self.value(effect.when):
                self._carry_out(effect, members, roll or ROLL_NAMES.get(effect.verb, "amount"))

    def new_watch(self) -> None:
        self._effects_run = 0

    def amount(self, effect: Effect, roll: str, need: str = "") -> int:
        """A cost is rounded up, and anything else down."""
        value = self.value(effect.amount or "0")
        if isinstance(value, str):
            value = self.dice.total(roll, parse_dice(value), need)
        whole = math.ceil(value - SLACK) if effect.verb == "spend" else math.floor(value + SLACK)
        return int(min(max(whole, -MAX_AMOUNT), MAX_AMOUNT))

    def _carry_out(self, effect: Effect, members: list[Member] | None, roll: str) -> None:
        name = effect.names[0] if effect.names else ""
        match effect.verb:
            case "gain" | "spend" | "forgo":
                amount = max(self.amount(effect, roll, name), 0)
                self._change_supplies(effect, amount, effect.reason or self.reason)
            case "add" | "remove" | "clear" | "harm" | "heal":
                self._change_members(effect, members, roll)
            case "lost" | "veer" if self.moving:
                self.strayed = max(self.strayed, effect.verb)
            case "lost" | "veer":
                self.site = None
                self.happen(h.Lost(veered=False))
                self.add_delay(1)
            case "delay":
                self.add_delay(max(self.amount(effect, roll, "watches of delay"), 0))
            case "encounter":
                self.due.append((effect.table, self.cell))
            case "hazard":
                usual = self.world.terrain_table(self.ground.terrain, "hazards").name
                told = self.draw(self.table(effect.table or usual), roll)
                self.happen(h.HazardMet(told.text if told and self.listener else ""))
                self.follow(told, members)
            case "roll":
                shift = self.amount(effect, roll)
                told = self.draw(self.table(effect.table), roll, modifier=shift, retold=False)
                if told and self.listener:
                    self._tell(told)
                self.follow(told, members, events=True)
            case "find":
                self._discover(next(iter(self.hidden()), None))
            case "set":
                if (value := self.amount(effect, roll, name)) != self.counters.get(name, 0):
                    self.counters[name] = value
                    self.happen(h.CounterSet(name, value))
            case "tell" if self.listener:
                self.happen(h.Said(self.text(effect.text)))
            case "refuse":
                raise RuleError(self.text(effect.text))
            case "ask":
                ids = None if members is None else tuple(member.id for member in members)
                self.questions.append(Question(self.text(effect.text), effect.answers, ids))
                self.happen(h.Asked(self.questions[-1]))

    def add_delay(self, by: int) -> None:
        if by := min(by, MAX_DELAY - self.delay):
            self.delay += by
            self.happen(h.Delayed(by, self.delay))

    def find(self, feature: Feature | None) -> None:
        """End a search. If a rule on its action has a `find`, that rule decides instead."""
        rules = self.book.matching((self.action,), "any")
        if not any("find" in self.book.verbs_of(rule) for rule in rules):
            self._discover(feature)

    def _discover(self, feature: Feature | None) -> None:
        id = feature.id if feature else None
        self.found |= {id} if id else set()
        self.happen(h.Found(id, offer=not id and bool(self.value("setting.offer_features"))))

    def _change_supplies(self, effect: Effect, amount: int, reason: str) -> None:
        supply = effect.names[0]
        if not amount:
            return
        if effect.verb == "gain":
            had, row = self.supplies.get(supply, 0), self.rules.supplies.get(supply)
            self.supplies[supply] = (
                supply_use.larger_die(had, amount) if row and row.die else had + amount
            )
            self.happen(h.Gained(supply, self.supplies[supply] - had, reason))
            return
        sources, short, used = effect.names if effect.verb == "spend" else (), amount, []
        supposed_short = (
            sources
            and supply in self.book.supposed
            and self.dice.suppose((*self.happenings, h.Spent(supply, amount, sources, "", (), 0)))
        )
        for source in () if supposed_short else sources:
            had, row = self.supplies.get(source, 0), self.rules.supplies.get(source)
            if row and row.die:
                left, short = supply_use.use_die(had, short, source, self.dice)
            else:
                left, short = supply_use.take(had, short)
            used.append(had - left)
            if had != left:
                self.supplies[source] = left
        if short and (lack := self.rules.lack_of(supply)) not in self.lacks:
            self.lacks += (lack,)
        self.happen(h.Spent(supply, amount, sources, reason, tuple(used), short))

    def _change_members(self, effect: Effect, members: list[Member] | None, roll: str) -> None:
        """An amount is worked out, and any dice rolled, for each member."""
        verb, was, changed = effect.verb, self.member, dict[str, Member]()
        ids = members and {member.id for member in members}
        by_amount: dict[int | None, list[tuple[str, int]]] = {}
        for member in self.party:
            if ids is not None and member.id not in ids:
                continue
            self.member = member
            if verb in {"harm", "heal"}:
                if member.hp is not None:
                    by = max(self.amount(effect, roll, f"HP for {member.name}"), 0)
                    new = member.with_hp_changed(by if verb == "heal" else -by)
                    if new != member:
                        changed[member.id] = new
                        self.happen(h.HpChanged(member.id, (new.hp or 0) - member.hp))
                continue
            (name,), had = effect.names, member.condition(effect.names[0])
            by = 0 if verb == "clear" else self.amount(effect, roll, f"{name} for {member.name}")
            value = {"add": had + by, "remove": had - by, "clear": 0}[verb]
            if (value := min(max(value, 0), MAX_AMOUNT)) != had:
                changed[member.id] = member.with_condition(name, value)
                by_amount.setdefault(None if verb == "clear" else value - had, []).append(
                    (member.id, value)
                )
        self.member = was and changed.get(was.id, was)
        if changed:
            self.party = tuple(changed.get(member.id, member) for member in self.party)
        for change, values in by_amount.items():
            self.happen(h.ConditionChanged(effect.names[0], change, tuple(values)))

    # Tables

    def draw(
        self,
        table: Table,
        roll: str,
        *,
        modifier: int = 0,
        retold: bool = True,
        first: str = "amount",
    ) -> Told | None:
        """Roll on a table. Where no one is listening, only one with effects is rolled."""
        if not self.listener and fold(table.name) not in self.book.tables_with_effects:
            return None
        return tell(
            self.dice, roll, table, self.table, modifier=modifier, first_dice=first, retold=retold
        )

    def _tell(self, told: Told) -> None:
        if not told.entry.plain:
            self.happen(h.Said(stopped(told.text)))
        for note in told.notes:
            self.happen(h.Said(stopped(f"The table's note: {note}")))

    def follow(
        self, told: Told | None, members: list[Member] | None = None, events: bool = False
    ) -> None:
        """Carry out the effects of the entries rolled, or the rules that are on their result."""
        if told:
            self.use_up(entry_key(table, entry) for table, entry in told.entries if entry.uses)
            for _, entry in told.entries:
                if entry.then:
                    self.run_effects(entry.then, members)
                elif events and (word := event_word(entry.result)) in self.book.events:
                    self.run_moment(word)

    def use_up(self, entries: Iterable[str]) -> None:
        for key in entries:
            self.used[key] = self.used.get(key, 0) + 1
            self.happen(h.EntryUsed(key, self.used[key]))

    # Encounters and questions

    def roll_encounter(self, table: Table, area: Area) -> None:
        """Roll the table, then the number where the entry doesn't say it, distance and reaction."""
        told = self.draw(table, "table", first="number")
        if told and told.entry.result == NOTHING_LEFT:
            self.happen(h.Said(f"No encounter: every entry of “{table.name}” is used up."))
            return
        number = told and (number_in(told.text) if told.number is None else max(told.number, 0))
        counted = self.draw(self.table("number"), "number") if told and number is None else None
        far, mood = (self.draw(self.table(n), n, retold=False) for n in ("distance", "reaction"))
        entries = [pair for each in (told, counted, far, mood) if each for pair in each.entries]
        met = h.Met(
            *(table, self.position.cell, area, told and told.entry.result),
            then=tuple(entry.then for _, entry in entries if entry.then),
            uses=tuple(entry_key(source, entry) for source, entry in entries if entry.uses),
        )
        if self.listener and told and far and mood:
            number = number_in(counted.text) if counted else number
            met = replace(met, details=h.Details(told, number, far.text, mood.text))
        self.open.append(met)
        self.happen(met)

    def meet(self) -> None:
        """Roll the encounters that are due. With no GM, each then ends as avoided."""
        while self.due or (self.open and not self.listener):
            was, step = dict(self.used), (self.start, self.cell)
            while self.due:
                name, self.cell = self.due.pop(0)
                self.start = self.start if self.cell == step[1] else self.cell
                # Two encounters in a watch can't both be the last dragon.
                for key in (key for met in self.open for key in met.uses):
                    self.used[key] = self.used.get(key, 0) + 1
                self.roll_encounter(self.table(name or self.area.table), self.area)
                self.used = dict(was)
                self.stepping(*step)
            if self.open and not self.listener:
                met = self.open.pop(0)
                self.end_encounter(met.then, met.uses)

    def end_encounter(self, then: Iterable[str], uses: Iterable[str]) -> None:
        self.use_up(uses)
        for written in then:
            self.run_effects(written)

    def answer(self, question: Question, nth: int) -> None:
        ids = question.members
        members = None if ids is None else [member for member in self.party if member.id in ids]
        self.run_effects(question.answers[nth][1], members)
        self.meet()

    def answer_unasked(self) -> None:
        """With no GM, a question gets its first answer."""
        while self.questions and not self.listener:
            self.answer(self.questions.pop(0), 0)
