"""Runs rules: tests each one's `when`, rolls its dice, and carries out its effects."""

from collections.abc import Iterable

from hexnb.dice import Dice, RollNeeded, Table, Told
from hexnb.errors import RuleError
from hexnb.formulas import Effect, Formula
from hexnb.formulas.effects import MEMBER_VERBS
from hexnb.grid import Cell
from hexnb.rules.engine import happenings as h
from hexnb.rules.engine.checks import check_of
from hexnb.rules.engine.encounter_rolls import draw_encounter
from hexnb.rules.engine.member_effects import change_members
from hexnb.rules.engine.recorder import Recorder
from hexnb.rules.engine.scope import Surroundings, limited_among
from hexnb.rules.engine.situation import Situation
from hexnb.rules.engine.supply_use import change_supplies
from hexnb.rules.phrases import stopped
from hexnb.rules.state import Member, Question
from hexnb.world import Area, Feature
from hexnb.world.procedure_records import Rule
from hexnb.world.table_events import event_word

MAX_EFFECTS = 2000
"""In one watch. Loops are refused when rules are read, so this only bounds what fans out."""
MAX_DELAY = 100
ROLL_NAMES = {"gain": "yield", "heal": "heal", "harm": "harm", "hazard": "hazard", "roll": "table"}
"""What an effect's dice are called, unless their rule names them. Any others are `amount`."""


class Runner(Recorder):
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
        self,
        land: Surroundings,
        now: Situation,
        dice: Dice,
        listener: h.HappeningListener | None = None,
    ) -> None:
        super().__init__(land, now, dice, listener)
        self.due: list[tuple[str, Cell]] = []
        """Encounters yet to be rolled: each one's table, if it names one, and its hex."""
        self.open: list[h.Met] = []
        self.questions: list[Question] = []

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
        try:
            if rule.dice:
                self._roll_for(rule, members)
            elif members is None or members:
                self.run_effects(rule.then, members, rule.roll)
        except RollNeeded as needed:
            if not needed.ask.rule:  # Otherwise it is that of a rule which this one set off.
                member = self.member.id if self.member else ""
                needed.ask = needed.ask._replace(rule=rule.id, member=member)
            raise
        return True

    def _roll_for(self, rule: Rule, members: list[Member] | None) -> None:
        was = self.member
        for member in [None] if members is None else members:
            self.member = member or was
            hit = self.dice.roll(*check_of(rule, self, self.listener is not None))
            self.run_effects(rule.then if hit else rule.otherwise, [member] if member else None)
        self.member = was

    def _members(self, who: Formula | str) -> list[Member]:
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
        """`members` are those affected, if not everyone, and an `if` is then tested for each.

        `roll` names any dice.
        """
        for effect in self.book.effects(written):
            self._effects_run += 1
            if self._effects_run > MAX_EFFECTS:
                raise RuleError(
                    f"The rules set off more than {MAX_EFFECTS:,} effects in one watch, the last "
                    f"being “{effect.written[:60]}”. Make them lead to fewer."
                )
            if self.only_counters and effect.verb != "set":
                continue
            name = roll or ROLL_NAMES.get(effect.verb, "amount")
            if effect.when and members and effect.verb in MEMBER_VERBS:
                ids = {member.id for member in members}
                affected = [member for member in self._members(effect.when) if member.id in ids]
                change_members(self, effect, affected, name)
            elif effect.when is None or self.value(effect.when):
                self._carry_out(effect, members, name)

    def new_watch(self) -> None:
        self._effects_run = 0

    def _carry_out(self, effect: Effect, members: list[Member] | None, roll: str) -> None:
        name = effect.names[0] if effect.names else ""
        match effect.verb:
            case "gain" if name in self.land.unrolled and (dice := self.dice_of(effect)):
                self.happen(h.UnrolledGain(name, dice))
            case "gain" | "spend" | "forgo":
                amount = max(self.amount(effect, roll, name), 0)
                change_supplies(self, effect, amount, effect.reason or self.reason)
            case verb if verb in MEMBER_VERBS:
                change_members(self, effect, members, roll)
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
                words = (told.text, told.with_dice) if told and self.listener else ()
                self.happen(h.HazardRolled(*words))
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
                    self.happen(h.CounterAdjusted(name, value))
            case "tell" if self.listener:
                self.happen(h.Said(self.text(effect.text)))
            case "refuse":
                raise RuleError(self.text(effect.text))
            case "ask":
                ids = None if members is None else tuple(member.id for member in members)
                self.questions.append(Question(self.text(effect.text), effect.answers, ids))
                self.happen(h.Asked(self.questions[-1]))

    def dice_of(self, effect: Effect) -> str:
        """Its amount as dice, or nothing if that is a plain number."""
        return value if isinstance(value := self.value(effect.amount or "0"), str) else ""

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

    # Tables

    def _tell(self, told: Told) -> None:
        if not told.entry.plain:
            self.happen(h.Said(stopped(told.text), told.with_dice))
        for note in told.notes:
            self.happen(h.Said(stopped(f"The table's note: {note}")))

    def follow(
        self, told: Told | None, members: list[Member] | None = None, events: bool = False
    ) -> None:
        """Carry out the effects of the entries rolled, or the rules that are on their result."""
        if told:
            self.use_up(limited_among(told.entries))
            for _, entry in told.entries:
                if entry.then:
                    self.run_effects(entry.then, members)
                elif events and (word := event_word(entry.result)) in self.book.events:
                    self.run_moment(word)

    def use_up(self, entries: Iterable[str]) -> None:
        for key in entries:
            self.used[key] = self.used.get(key, 0) + 1
            self.happen(h.UseCounted(key, self.used[key]))

    # Encounters and questions

    def roll_encounter(self, table: Table, area: Area) -> None:
        if met := draw_encounter(self, table, area):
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

    @property
    def waiting(self) -> bool:
        """Whether the GM has an encounter to end or a question to answer."""
        return bool(self.open or self.questions)

    def settle(self) -> None:
        """Meet what is due. With no GM, each question then gets its first answer."""
        self.meet()
        while self.questions and not self.listener:
            self.answer(self.questions.pop(0), 0)
