"""Takes the original party's decisions again, in a campaign that may have gone another way.

The party keeps to its itinerary rather than to the clock. If it is slower, it takes the watches
and nights that it needs to reach each hex. If it is faster, it leaves out those that it doesn't.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from hexnb.errors import HexnbError, RuleError
from hexnb.experiments.divergence import results
from hexnb.experiments.replay import Decision, Replay
from hexnb.grid import Cell, distance, shortest_path
from hexnb.rules import Encounter, Entry, Position, State, Turn, perform
from hexnb.rules.core import Company, obstacle
from hexnb.rules.events import GotLost
from hexnb.words import join

_STEPS = {"move", "turn_back", "travel"}
_JOURNEYS = {"fast_travel", "resume"}
_ON_THE_OPEN_ENCOUNTER = {"resolve", "dismiss_encounter", "reroll_encounter"}
_DETOUR = 12
"""How many hexes out of its way the party will go, around ground that has become impassable."""
_PATIENCE = 60
"""Watches without getting nearer, after which a hex is given up."""


class Follower:
    def __init__(self, journal: Replay, seed: int, outcome: str, *, in_step: bool) -> None:
        """`seed` is the original's. `outcome` ends the encounters that only this campaign has."""
        self.journal, self.seed, self.outcome, self.in_step = journal, seed, outcome, in_step
        self.departures: list[tuple[int, str, str, str, str, str]] = []
        commands = journal.rules.commands
        self._night: tuple[str, Mapping[str, Any]]
        self._night = "night_camp" if "night_camp" in commands else "camp", {}
        self._same_encounters: dict[int, int] = {}

    @property
    def state(self) -> State:
        return self.journal.now.state

    @property
    def dark(self) -> bool:
        return self.journal.rules.is_night(self.state.watch)

    def _note(self, kind: str, decision: str, why: str, state: State | None = None) -> None:
        state = state or self.state
        place = self.journal.now.prep.world.grid.label(state.cell)
        watch = self.journal.rules.watches[state.watch]
        self.departures.append((state.day, watch, place, kind, decision, why))

    def _add(self, action: str, params: Mapping[str, Any], why: str) -> None:
        before, entries = self.state, self.journal.decide(action, params)
        self.journal.record(entries)
        self.in_step = False
        self._note("added", entries[-1].title, why, before)

    def follow(self, decision: Decision) -> None:
        try:
            if decision.entry.history == "prep":
                self.journal.record(decision.entries)
            elif not self._repeat_in_step(decision):
                self._adapt(decision)
        except HexnbError as refusal:
            self._note("skipped", decision.entry.title, str(refusal))

    def _repeat_in_step(self, decision: Decision) -> bool:
        """Keep the original's facts for as long as the changes have no bearing on them.

        They may have been rolled under an edit since undone, or by an older hexnb, and that is
        not what the experiment is about.
        """
        if not self.in_step:
            return False
        entry, journal = decision.entry, self.journal
        mine = _tried(journal.turn(), entry, journal.seed)
        if mine != decision.entries:
            as_it_was = Turn(journal.rules, decision.prep, decision.before, journal)
            unchanged = _tried(as_it_was, entry, self.seed)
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
        entry = decision.entry
        if decision.before.encounter is None:
            self.settle()
        if entry.action in _ON_THE_OPEN_ENCOUNTER:
            self._end_encounter(decision)
        elif entry.action == "correct_encounter":
            if not (id := self._same_encounters.get(entry.params["encounter"])):
                raise RuleError("That encounter didn't happen.")
            self._repeat(entry, entry.params | {"encounter": id})
        elif not decision.takes_a_watch:
            self._repeat(entry)
        else:
            self._take_watch(decision)

    def _repeat(self, entry: Entry, params: Mapping[str, Any] | None = None) -> None:
        """With the table's own dice, less any that a changed table's die can't show."""
        params, typed = entry.params if params is None else params, entry.rolls
        try:
            entries = self.journal.decide(entry.action, params, typed)
        except RuleError:
            entries = self.journal.decide(entry.action, params)
            kept: dict[str, int | list[int]] = {}
            for name, value in typed.items():
                with suppress(RuleError):
                    entries = self.journal.decide(entry.action, params, kept | {name: value})
                    kept[name] = value
            unfit = join(name for name in typed if name not in kept)
            self._note("altered", entry.title, f"The typed {unfit} roll no longer fits its dice.")
        self.journal.record(entries)

    def settle(self) -> None:
        if met := self.state.encounter:
            self._add("resolve", {"outcome": self.outcome}, f"A new encounter: {met.result}")

    def _end_encounter(self, decision: Decision) -> None:
        entry, was, met = decision.entry, decision.before.encounter, self.state.encounter
        assert was
        if met is None:
            raise RuleError(f"No encounter this time, in place of: {was.result}")
        if _alike(was, met):
            self._same_encounters[was.id] = met.id
            self._repeat(entry)
            return
        if entry.action == "resolve":
            why = f"Another encounter, ended in the same way but with no damage: {met.result}"
            self._note("altered", entry.title, why)
        self._repeat(entry, {k: v for k, v in entry.params.items() if k in {"outcome", "rested"}})

    def _ready(self) -> None:
        """Make the party ready for a watch by day."""
        self.settle()
        if self.dark:
            self._add(*self._night, "Night falls.")
            self.settle()

    def _take_watch(self, decision: Decision) -> None:
        entry = decision.entry
        if entry.action == "resume":
            self.settle()
        elif not self.journal.rules.is_night(decision.before.watch):
            if entry.action in _STEPS and self._at(decision.after.position, decision):
                raise RuleError("The party is already there.")
            self._ready()
        elif entry.action == self._night[0]:
            self._night = entry.action, entry.params
            if not self.dark:
                raise RuleError("It isn't night yet.")
        if entry.action in _STEPS | _JOURNEYS:
            self._go(decision)
        else:
            self._repeat(entry)

    def _at(self, goal: Position, decision: Decision) -> bool:
        """Whether the party has got as far as the original's did by this decision."""
        here, start = self.state.position, decision.before.position
        if _place(here) == _place(start):
            return False
        return here.cell == goal.cell and (not here.origin or here.origin == goal.origin)

    def _go(self, decision: Decision) -> None:
        entry, state = decision.entry, self.state
        goal = decision.after.position
        # The original's party never meant to stop where being lost, or an encounter, left it.
        meant = not (decision.led_to(GotLost) or decision.after.journey)
        try:
            if entry.action in _STEPS and _place(state.position) != _place(
                decision.before.position
            ):
                raise RuleError("The party is elsewhere.")
            self._repeat(entry)
        except RuleError as refusal:
            self._note("skipped", entry.title, str(refusal))
        while meant and self.state.journey and entry.action in _JOURNEYS:
            self.settle()
            self._add("resume", {}, "The journey was broken.")
        if meant:
            self._catch_up(goal, entry)

    def _catch_up(self, goal: Position, entry: Entry) -> None:
        label = self.journal.now.prep.world.grid.label(goal.cell)
        nearest, patience = None, _PATIENCE
        while (here := self.state.position).cell != goal.cell or (here.origin and not goal.origin):
            way = self._way(goal.cell)
            if way is None or not patience:
                self._note("skipped", f"Reach {label}", "The party finds no way there.")
                return
            left = len(way), -here.progress if here.origin else -1000
            patience = _PATIENCE if nearest is None or left < nearest else patience - 1
            nearest = min(nearest or left, left)
            self._ready()
            self._step(way, entry, f"To reach {label}, as the original did.")

    def _way(self, goal: Cell) -> list[Cell] | None:
        world, here, company = self.journal.now.prep.world, self.state.cell, Company.of(self.state)
        furthest = distance(here, goal) + _DETOUR

        def cost(start: Cell, end: Cell) -> int | None:
            barred = obstacle(world, company, start, end) or distance(end, goal) > furthest
            return None if barred else 1

        return shortest_path(world.grid, here, goal, cost)

    def _step(self, way: Sequence[Cell], entry: Entry, why: str) -> None:
        state, grid = self.state, self.journal.now.prep.world.grid
        steps = list(map(grid.heading, (state.cell, *way), way))
        if "travel" in self.journal.rules.commands:
            for most in range(len(steps), 1, -1):
                with suppress(RuleError):
                    return self._add("travel", {"steps": steps[:most]}, why)
            return self._add("travel", {"steps": steps[:1]}, why)
        manner = {k: v for k, v in entry.params.items() if k == "forage"}
        if not state.position.origin:
            paced = {k: v for k, v in entry.params.items() if k == "pace"}
            return self._add("move", manner | paced | {"direction": steps[0]}, why)
        return self._add("turn_back" if state.position.origin in way else "move", manner, why)


def _tried(turn: Turn, entry: Entry, seed: int) -> Sequence[Entry]:
    try:
        return perform(turn, entry.action, entry.params, seed, entry.rolls)
    except HexnbError:
        return []


def _place(position: Position) -> tuple[object, ...]:
    return position.cell, position.origin, position.progress


def _alike(one: Encounter, other: Encounter) -> bool:
    return (one.result, one.number) == (other.result, other.number)
