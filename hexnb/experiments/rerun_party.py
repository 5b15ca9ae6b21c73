"""What a re-run's party does unprompted: it ends new encounters, camps, and catches up.

Every such action is chosen by `hexnb.analysis`, as for a forecast.
"""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from hexnb.analysis import Policy, Step, next_action
from hexnb.analysis.decisions import actions_for, choose_action
from hexnb.experiments.counterparts import sound_answers
from hexnb.experiments.replay import RerunJournal, hexes_entered
from hexnb.grid import Cell, distance, shortest_path
from hexnb.rules import Entry, State
from hexnb.rules.engine import Scope
from hexnb.world import Ruleset, World

_LONGEST_DETOUR = 12
"""How many hexes out of its way the party will go, around ground that has become impassable."""
_MOST_WASTED_WATCHES = 80
"""Watches without getting nearer, after which a hex is given up."""
_LOOK_AHEAD = 50


class Departure(NamedTuple):
    day: int
    watch: str
    hex: str
    kind: str
    decision: str
    why: str


class RerunParty:
    def __init__(self, journal: RerunJournal, outcome: str) -> None:
        """`outcome` ends the encounters that only this campaign has."""
        self.journal, self.outcome = journal, outcome
        self.departures: list[Departure] = []
        self.choices: dict[str, Any] = {}
        """How the original's party last answered each choice, such as the pace."""

    @property
    def state(self) -> State:
        return self.journal.state

    @property
    def world(self) -> World:
        return self.journal.prep.world

    @property
    def rules(self) -> Ruleset:
        return self.world.ruleset

    @property
    def scope(self) -> Scope:
        return Scope.of(self.world, self.state)

    def note(self, kind: str, decision: str, why: str, state: State | None = None) -> None:
        state = state or self.state
        watch, place = self.rules.watches[state.watch], self.world.grid.label(state.cell)
        self.departures.append(Departure(state.day, watch, place, kind, decision, why))

    def add(self, action: str, params: Mapping[str, Any], why: str) -> Entry:
        before, entries = self.state, self.journal.decide(action, params)
        self.journal.record(entries)
        self.note("added", entries[-1].title, why, before)
        return entries[-1]

    def settle(self, *, encounters: bool = True, questions: bool = True) -> None:
        """End each open encounter, and give each open question its first answer."""
        while True:
            if encounters and (met := self.state.encounter):
                self.add("resolve", {"outcome": self.outcome}, f"A new encounter: {met.text}")
            elif questions and self.state.questions:
                self.answer_question()
            else:
                return

    def answer_question(self) -> None:
        question = self.state.questions[0]
        self.add("answer", {"answer": question.answers[0][0]}, f"A new question: {question.text}")

    def wait_for_day(self) -> None:
        self.settle()
        if self.rules.is_night(self.state.watch) and actions_for(self.rules, "night"):
            scope = self.scope
            policy, now = Policy(sound_answers(scope, self.choices)), scope.situation
            action = choose_action(scope.land, now, policy, needs_food=False, back=False)
            if action.use == "night":
                self.add(action.key, policy.params(action), "Night falls.")
                self.settle()

    def reach(self, stops: Sequence[Cell], *, part_way: bool = False) -> None:
        """Cross each of these hexes in turn. With `part_way`, entering the last is enough."""
        reached = 0
        while reached < len(stops):
            ahead = stops[reached : reached + _LOOK_AHEAD]
            reached += self._reach_first(ahead, part_way and reached == len(stops) - 1)

    def _reach_first(self, stops: Sequence[Cell], part_way: bool) -> int:
        """Returns how many stops are dealt with, since one watch may pass several."""
        label, nearest, wasted = self.world.grid.label(stops[0]), None, 0
        while (here := self.state.position).cell != stops[0] or (here.origin and not part_way):
            self.settle()
            way = self._way_through(stops)
            if not way or wasted == _MOST_WASTED_WATCHES:
                self.note("skipped", f"Reach {label}", "The party finds no way there.")
                break
            left = len(way), here.cost - here.progress if here.origin else float("inf")
            wasted = 0 if nearest is None or left < nearest else wasted + 1
            nearest = min(nearest or left, left)
            step = self._next_action(way)
            camps = self.rules.actions[step.name].use == "night"
            why = "Night falls." if camps else f"To reach {label}, as the original did."
            passed = 0
            for cell in hexes_entered(self.add(*step, why)):
                passed += cell in stops[passed : passed + 1]
            if passed > (self.state.cell == stops[0]):
                return passed
        return 1

    def _next_action(self, way: Sequence[Cell]) -> Step:
        scope = self.scope
        step = next_action(scope.land, self.state, way, Policy(sound_answers(scope, self.choices)))
        assert step
        return step

    def _way_through(self, stops: Sequence[Cell]) -> list[Cell]:
        """The way to the first stop, and on through as many others as follow directly."""
        here, scope, goal = self.state.position, self.scope, stops[0]
        furthest = distance(here.cell, goal) + _LONGEST_DETOUR

        def cost(start: Cell, end: Cell) -> int | None:
            return None if scope.obstacle(start, end) or distance(end, goal) > furthest else 1

        if (way := shortest_path(self.world.grid, here.cell, goal, cost)) is None:
            return []
        if here.origin and not (way[:1] == [here.origin] and actions_for(self.rules, "back")):
            way = [here.cell, *way]
        for start, end in itertools.pairwise(stops):
            if distance(start, end) != 1 or scope.obstacle(start, end):
                break
            way.append(end)
        return way
