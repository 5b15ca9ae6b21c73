"""Takes the original party's decisions again, in a campaign that may have gone another way.

The party keeps to its itinerary rather than to the clock. If it is slower, it takes the watches
and nights that it needs to reach each hex. If it is faster, it leaves out those that it doesn't.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from hexnb.commands import perform
from hexnb.dice import StoredRolls
from hexnb.errors import HexnbError, RuleError
from hexnb.experiments.counterparts import counterpart, fitting_params, sound_answers
from hexnb.experiments.divergence import results
from hexnb.experiments.replay import Decision, RerunJournal, hexes_entered, watches_of
from hexnb.experiments.rerun_party import RerunParty
from hexnb.grid import Cell
from hexnb.rules import Encounter, Entry, Position, Turn
from hexnb.rules.engine.step import MOVING
from hexnb.rules.events import GotLost, RouteChanged
from hexnb.rules.route_ahead import after_moving
from hexnb.rules.route_entries import FOLLOW_ACTION
from hexnb.words import fold, join
from hexnb.world.procedure_records import ActionRow

_JOURNEYS = ("fast travel", "resume")
_ON_THE_OPEN_ENCOUNTER = {"resolve", "dismiss_encounter", "reroll_encounter"}
_OF_ONE_ENCOUNTER = {"damage", "seen_as", "loot", "xp"}
_DURING_AN_ENCOUNTER = {"change_creature_hp", "update_encounter"}


class DecisionReplayer(RerunParty):
    def __init__(self, journal: RerunJournal, seed: int, outcome: str, *, in_step: bool) -> None:
        """`seed` is the original's. `in_step` holds while all has gone as it did there."""
        super().__init__(journal, outcome)
        self.seed, self.in_step = seed, in_step
        self._same_encounters: dict[int, int] = {}
        self._hexes_due: list[Cell] = []
        """Hexes that the original reached by an action that these rules lack. They are gathered,
        since another way of travelling may cover several in a watch."""

    def take_all(self, decisions: Iterable[Decision], advance: Callable[[int], object]) -> None:
        for decision in decisions:
            if decision.entry.action == FOLLOW_ACTION:
                self._take_route(decision)
            else:
                self._take(decision)
            advance(1)
        self._travel_due()

    def _note_choices(self, decision: Decision) -> None:
        given = decision.entry.params
        for name in decision.action.asks if decision.action else ():
            self.choices.pop(name, None)
            self.choices |= {name: given[name]} if name in given else {}

    def _take(self, decision: Decision) -> None:
        entry = decision.entry
        self._note_choices(decision)
        with self._or_skip(entry.title):
            if entry.history == "prep":
                self.journal.repeat_edit(entry, restamp=not self.in_step)
            elif not self._repeat_in_step(decision):
                self._adapt(decision)

    def _take_route(self, decision: Decision) -> None:
        """It stays one entry if nothing in it changes. Otherwise each watch is a decision."""
        watches, journal, entry = list(watches_of(decision)), self.journal, decision.entry
        if self.in_step and all(
            _tried(Turn(journal.prep, watch.before, journal), watch.entry, journal.seed)
            == watch.entries
            for watch in watches
        ):
            for watch in watches:
                self._note_choices(watch)
            journal.record([entry])
            return
        for watch in watches:
            self._take(watch)
        route, turn = decision.after.route, journal.turn()
        if (route := route if self.in_step else after_moving(route, ())) != self.state.route:
            turn.emit(RouteChanged(route))
            at = turn.facts[0]
            kept = replace(entry, day=at.day, watch=at.watch, cell=at.cell, rolls={}, facts=(at,))
            journal.record([kept])

    @contextmanager
    def _or_skip(self, title: str) -> Iterator[None]:
        try:
            yield
        except HexnbError as refusal:
            self.note("skipped", title, str(refusal))

    def _repeat_in_step(self, decision: Decision) -> bool:
        """Keep the original's facts for as long as the changes have no bearing on them.

        They may have been rolled under an edit since undone, or by an older hexnb, and that is
        not what the experiment is about.
        """
        if not self.in_step:
            return False
        entry, journal = decision.entry, self.journal
        mine: Sequence[Entry] = []
        with suppress(HexnbError):
            mine = journal.decide(entry.action, entry.params, entry.rolls)
        if mine != decision.entries:
            unchanged = _tried(Turn(decision.prep, decision.before, journal), entry, self.seed)
            # Only the odds differ, so the new dice are told with the same results.
            same_results = mine != unchanged and results(mine) == results(decision.entries)
            if not same_results and results(mine) != results(unchanged):
                self.in_step = False
                return False
            mine = mine if same_results else decision.entries
        journal.record(mine)
        if (met := decision.before.encounter) is not None:
            self._same_encounters[met.id] = met.id
        return True

    def _adapt(self, decision: Decision) -> None:
        entry, was, before = decision.entry, decision.action, decision.before
        action = was and counterpart(was, self.rules)
        if was and was.kind in (*MOVING, *_JOURNEYS) and not action:
            self._put_off(decision, was)
            return
        if was and was.use == "night" and self._hexes_due:
            raise RuleError("The party camps wherever night finds it.")
        if entry.action not in {*_ON_THE_OPEN_ENCOUNTER, *_DURING_AN_ENCOUNTER, "answer"}:
            self._travel_due()
        self.settle(encounters=before.encounter is None, questions=not before.questions)
        if was and action:
            self._take_action(decision, action)
        elif was:
            raise RuleError(f"The {self.rules.name} rules now have no action like “{was.key}”.")
        elif entry.action in _ON_THE_OPEN_ENCOUNTER:
            self._end_encounter(decision)
        elif entry.action in _DURING_AN_ENCOUNTER:
            met = self.state.encounter
            if not (met and before.encounter and _alike(before.encounter, met)):
                raise RuleError("That encounter didn't happen.")
            self._repeat(entry, entry.params)
        elif entry.action == "answer":
            self._answer(decision)
        elif entry.action == "correct_encounter":
            if not (id := self._same_encounters.get(entry.params["encounter"])):
                raise RuleError("That encounter didn't happen.")
            self._repeat(entry, entry.params | {"encounter": id})
        else:
            self._repeat(entry, entry.params)

    def _repeat(self, entry: Entry, params: Mapping[str, Any], action: str = "") -> None:
        """With the table's own dice, less any that a changed table's die can't show."""
        action, typed = action or entry.action, entry.rolls
        try:
            entries = self.journal.decide(action, params, typed)
        except RuleError:
            entries = self.journal.decide(action, params)
            kept: StoredRolls = {}
            for name, value in typed.items():
                with suppress(RuleError):
                    entries = self.journal.decide(action, params, kept | {name: value})
                    kept[name] = value
            unfit = join(name for name in typed if name not in kept)
            self.note("altered", entry.title, f"The typed {unfit} roll no longer fits its dice.")
        self.journal.record(entries)

    # Encounters and questions

    def _end_encounter(self, decision: Decision) -> None:
        entry, was, met = decision.entry, decision.before.encounter, self.state.encounter
        assert was
        if met is None:
            raise RuleError(f"No encounter this time, in place of: {was.text}")
        kept = {"outcome", *sound_answers(self.scope, entry.params)}
        if _alike(was, met):
            self._same_encounters[was.id] = met.id
            kept |= _OF_ONE_ENCOUNTER
        elif entry.action == "resolve":
            why = f"Another encounter, ended in the same way but with no damage or loot: {met.text}"
            self.note("altered", entry.title, why)
        self._repeat(entry, {name: v for name, v in entry.params.items() if name in kept})

    def _answer(self, decision: Decision) -> None:
        entry, asked = decision.entry, decision.before.questions[0]
        given = fold(entry.params["answer"])
        for ahead, question in enumerate(self.state.questions):
            labels = [fold(label) for label, _ in question.answers]
            if given in labels and (
                question.text == asked.text or question.answers == asked.answers
            ):
                for _ in range(ahead):
                    self.answer_question()
                self._repeat(entry, entry.params)
                return
        raise RuleError(f"This time nothing asks: {asked.text}")

    # The procedure's own actions

    def _take_action(self, decision: Decision, action: ActionRow) -> None:
        if decision.takes_a_watch and action.kind != "resume":
            if not decision.rules.is_night(decision.before.watch):
                if action.kind in MOVING and self._is_past(decision):
                    raise RuleError("The party is already there.")
                self.wait_for_day()
            elif action.use == "night" and not self.rules.is_night(self.state.watch):
                raise RuleError("It isn't night yet.")
        if action.kind in (*MOVING, *_JOURNEYS):
            self._go(decision, action)
        else:
            self._repeat_as(decision, action)

    def _repeat_as(self, decision: Decision, action: ActionRow) -> None:
        entry, was = decision.entry, decision.rules
        before, params = self.state, fitting_params(self.scope, action, entry.params)
        self._repeat(entry, params, action.key)
        if action.key != entry.action:
            self.note("altered", entry.title, f"These rules call it {action.title}.", before)
        usual = {choice.key: next(iter(was.answers(choice)), None) for choice in was.choices}
        meant = {name: v for name, v in entry.params.items() if v and v != usual.get(name)}
        if dropped := [f"{name} “{v}”" for name, v in meant.items() if name not in params]:
            why = f"{action.title} no longer takes {join(dropped, 'or')}."
            self.note("altered", entry.title, why, before)

    def _is_past(self, decision: Decision) -> bool:
        """Whether the party has got as far as the original's did by this decision."""
        here, goal = self.state.position, decision.after.position
        if _place(here) == _place(decision.before.position):
            return False
        return here.cell == goal.cell and (not here.origin or here.origin == goal.origin)

    def _go(self, decision: Decision, action: ActionRow) -> None:
        entry, goal = decision.entry, decision.after.position
        with self._or_skip(entry.title):
            elsewhere = _place(self.state.position) != _place(decision.before.position)
            if action.kind in MOVING and elsewhere:
                raise RuleError("The party is elsewhere.")
            self._repeat_as(decision, action)
        # The original's party never meant to stop where being lost, or an encounter, left it.
        if decision.led_to(GotLost) or decision.after.journey:
            return
        resume = self.rules.action_of_kind("resume") if action.kind in _JOURNEYS else None
        while resume and self.state.journey:
            self.settle()
            self.add(resume.key, {}, "The journey was broken.")
        self.reach([goal.cell], part_way=bool(goal.origin))

    def _put_off(self, decision: Decision, was: ActionRow) -> None:
        entered, end = hexes_entered(decision.entry), decision.after.cell
        if not decision.led_to(GotLost):
            self._hexes_due += entered or [end] * (end != decision.before.cell)
        why = f"These rules have no action like “{was.key}”, so the party travels as they allow."
        self.note("altered", decision.entry.title, why)

    def _travel_due(self) -> None:
        stops, self._hexes_due = self._hexes_due, []
        if stops:
            with self._or_skip(f"Reach {self.world.grid.label(stops[-1])}"):
                self.reach(stops)


def _tried(turn: Turn, entry: Entry, seed: int) -> Sequence[Entry]:
    try:
        return perform(turn, entry.action, entry.params, seed, entry.rolls)
    except HexnbError:
        return []


def _place(position: Position) -> tuple[object, ...]:
    return position.cell, position.origin, position.progress


def _alike(one: Encounter, other: Encounter) -> bool:
    return (one.result, one.number) == (other.result, other.number)
