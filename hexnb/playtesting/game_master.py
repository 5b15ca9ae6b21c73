"""What a GM does for a playtest's party: turns its wishes into commands, and runs the havens."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import accumulate, pairwise, takewhile
from typing import Any

from hexnb.analysis import Policy
from hexnb.analysis.decisions import actions_for, aim, choose_action, open_business
from hexnb.errors import RuleError
from hexnb.experiments.memory_journal import MemoryJournal
from hexnb.grid import Cell
from hexnb.playtesting.briefing import Briefing
from hexnb.playtesting.party import Intent, Search, Travel
from hexnb.rules import Turn
from hexnb.rules.engine import Scope, Situation, Surroundings
from hexnb.rules.state import heard_rumors
from hexnb.world import Ruleset
from hexnb.world.procedure_records import ActionRow

MOST_DAYS_ASTRAY = 3
_MOST_IN_A_WATCH = 200
"""Encounters and questions. An entry's effect can bring on another without end."""


def supply_eaten(rules: Ruleset, policy: Policy) -> str:
    """The supply that the party hunts for, or else the first."""
    return policy.food or next(iter(rules.starting_supplies), "")


def _open_way(scope: Scope, intent: Travel) -> Iterator[Cell]:
    """The hexes that its directions really lead through, up to the first obstacle."""
    cells = accumulate(intent.directions, scope.land.neighbour, initial=scope.position.cell)
    return (end for _, end in takewhile(lambda s: not scope.obstacle(*s), pairwise(cells)))


class GameMaster:
    def __init__(
        self, journal: MemoryJournal, policy: Policy, played: Callable[[Turn], None], *, aloud: bool
    ) -> None:
        """`played` is told of each command. Unless `aloud`, its facts have no words."""
        self._journal, self._policy, self._played, self._aloud = journal, policy, played, aloud
        self._world, state = journal.prep.world, journal.state
        self._rules = self._world.ruleset
        self.briefing = Briefing(self._world, state, supply_eaten(self._rules, policy))
        self.briefing.tell((fact for e in journal.entries() for fact in e.facts), state)
        self._start, self._members = state.cell, {m.id: m.hp for m in state.out}
        self._camps = actions_for(self._rules, "night")
        self._searches = [row for row in self._rules.actions if row.kind == "search"]
        self._last_rumor: tuple[int, Cell] | None = None
        for rumor in heard_rumors(state):
            self._pin(rumor.id)

    def act(self, name: str, params: dict[str, Any]) -> None:
        journal = self._journal
        turn = Turn(journal.prep, journal.state, journal, aloud=self._aloud)
        journal.record(journal.decide(name, params, turn=turn))
        self.briefing.tell(turn.facts, turn.state)
        self._played(turn)

    def play_watch(self, decide: Callable[[], Intent]) -> None:
        """Raises a `RuleError` if the rules leave the party nothing that it can do."""
        if self.in_haven:
            self._run_haven()
        state = self._journal.state
        if state.astray and state.day - state.astray.day >= MOST_DAYS_ASTRAY:
            self.act("give_bearings", {})
        if not (self._rules.is_night(state.watch) and self._try(self._camps)):
            while not self._carry_out(decide()):
                pass
        for _ in range(_MOST_IN_A_WATCH):
            if not self._journal.state.waiting:
                return
            self.act(*open_business(self._journal.state))
        raise RuleError("Each encounter or question leads to another, without end.")

    def _try(self, actions: Iterable[ActionRow], **params: Any) -> bool:
        """Take the first of these that the rules allow."""
        for action in actions:
            with suppress(RuleError):
                self.act(action.key, self._policy.params(action) | params)
                return True
        return False

    def _carry_out(self, intent: Intent) -> bool:
        """False if no time has passed, but the party has learnt something and must think again."""
        if isinstance(intent, Travel):
            return self._travel(intent)
        if self._journal.state.astray:
            # It thinks that it has arrived, and sees that it hasn't.
            self.act("give_bearings", {})
            return False
        if not (intent and self._search(intent)):
            visits = [row for row in self._rules.actions if row.kind == "visit"]
            if not self._try([*actions_for(self._rules, "wait"), *self._camps, *visits]):
                where = self._world.grid.label(self._journal.state.cell)
                raise RuleError(f"The rules don't let the party wait in {where}.")
        return True

    def _search(self, intent: Search) -> bool:
        if intent.go_to:
            visits = (row for row in self._rules.actions if row.kind == "visit")
            return self._try(self._searches, go_to=intent.go_to) or self._try(
                visits, at=intent.go_to
            )
        known = len(self._journal.state.chart.known)
        searched = self._try(self._searches)
        if len(self._journal.state.chart.known) == known:
            self.briefing.tell_nothing_here()
        return searched

    def _travel(self, intent: Travel) -> bool:
        state = self._journal.state
        land, now = Surroundings(self._world, state), Situation.of(state)
        way = [state.cell] if now.position.origin else [*_open_way(Scope(land, now), intent)]
        if not way:
            if state.astray:
                self.act("give_bearings", {})
            else:
                self.briefing.tell_barred(land.neighbour(state.cell, intent.directions[0]))
            return False
        action = choose_action(land, now, self._policy, intent.hunt_first, back=False)
        self.act(*aim(land, now, self._policy, action, iter(way)))
        return True

    # Havens

    @property
    def in_haven(self) -> bool:
        """The hex where the party began serves as one, so that it always has a home."""
        state = self._journal.state
        if state.astray or state.position.origin:
            return False
        features = self._world.features_at(state.cell)
        return state.cell == self._start or any(f.haven and state.chart.knows(f) for f in features)

    def _run_haven(self) -> None:
        """Sell supplies up to the starting amounts, heal, and deal one rumor a day."""
        state = self._journal.state
        self.briefing.tell_haven()
        usual = self._rules.starting_supplies.items()
        if sold := {name: by for name, n in usual if (by := n - state.supplies.get(name, 0)) > 0}:
            self.act("change_supplies", {"changes": sold, "reason": "bought"})
        for member in state.out:
            if (lost := (self._members.get(member.id) or 0) - (member.hp or 0)) > 0:
                self.act("change_hp", {"member": member.name, "by": lost})
        unheard = len(state.rumors) < len(self._world.own.rumors)
        if unheard and self._last_rumor != (state.day, state.cell):
            self._last_rumor = state.day, state.cell
            self.act("deal_rumor", {})
            self._pin(heard_rumors(self._journal.state)[-1].id)

    def _pin(self, rumor: str) -> None:
        """Whoever tells a rumor, true or false, gives directions to its hex."""
        if cell := self._journal.state.rumors[rumor].cell:
            self.act("pin_rumor", {"rumor": rumor, "hex": self._world.grid.label(cell)})
