"""What a step from hex to hex takes in calm weather, by the procedure's own formula and rules."""

import math
from collections.abc import Callable, Hashable
from copy import copy
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple, TypeAlias
from weakref import WeakKeyDictionary

from hexnb.analysis.decisions import actions_for, travel_action
from hexnb.analysis.ground import GroundKinds, without_features
from hexnb.analysis.policy import Policy
from hexnb.analysis.relevance import TRAVEL_VERBS, PartyFacts, TripRulebook, trip_rulebook
from hexnb.dice import Dice
from hexnb.dice.branching import expected
from hexnb.grid import Cell, distance, shortest_path
from hexnb.rules import Position, State, Weather
from hexnb.rules.engine import Scope, Situation, Surroundings, movement
from hexnb.rules.engine import happenings as h
from hexnb.rules.engine.cached_world import CachedWorld, cached_world
from hexnb.rules.engine.clock import start_watch
from hexnb.rules.engine.runner import Runner
from hexnb.rules.engine.step import moments_of
from hexnb.rules.preview import Uneventful
from hexnb.world import World
from hexnb.world.procedure_records import ActionRow

# A way on which the party is always lost is still a way, but the last to be taken.
_LEAST_HEADWAY = 1e-3
_DETOUR = 8
"""How far from its goal a short way is looked for."""


class StepCost(NamedTuple):
    watches: float
    """If the party is never lost or delayed."""
    likely_watches: float
    encounters: float


KnownSteps: TypeAlias = dict[tuple[Cell, Cell], StepCost | None]
"""None for a step that is barred."""
_KNOWN_STEPS: WeakKeyDictionary[CachedWorld, tuple[object, KnownSteps]] = WeakKeyDictionary()


class StepCosts:
    """The costs for one party with one policy. Each kind of step is worked out once."""

    def __init__(self, world: World, state: State, choices: dict[str, Any]) -> None:
        self.world, self.state, self.rules = world, state, world.ruleset
        self.choices, self.policy = choices, Policy.of(world, state, choices)
        self.action = travel_action(self.rules)
        # A haven shelters only a party that stops there, so a step is priced without it.
        self.bare_land = without_features(Surroundings(world, state))
        self._calm = Situation.of(state)._replace(
            weather=Weather(), delay=0, today=(), site=None, lacks=()
        )
        self.obstacle = Scope(self.bare_land, self._calm).obstacle
        self._night = len(self.rules.watches) - 1
        self._watches: dict[Hashable, tuple[float, float]] = {}
        self._costs: dict[Hashable, StepCost] = {}
        self._nights: dict[Hashable, float] = {}
        self._short_ways: dict[tuple[Cell, Cell], list[Cell] | None] = {}

    # These wait until a step is priced, which a trip by a given route may never need.

    @cached_property
    def book(self) -> TripRulebook:
        return trip_rulebook(self.rules, PartyFacts.of(self.state.out), False, TRAVEL_VERBS)

    @cached_property
    def land(self) -> Surroundings:
        land = copy(self.bare_land)
        land.book = self.book
        return land

    @cached_property
    def ground(self) -> GroundKinds:
        return GroundKinds(self.land, self.book)

    def _begin(self, action: ActionRow, watch: int, start: Cell, end: Cell, dice: Dice) -> Runner:
        now = Situation(Position(end), self._calm.day, watch, *self._calm[3:])
        run = Runner(self.land, now, dice)
        run.action, run.today = action.key, (action.key,)
        run.choices = run.choices | self.policy.params(action)
        start_watch(run, *moments_of(run, action))
        run.stepping(start, end)
        return run

    def unit(self, start: Cell, end: Cell) -> float:
        """The watches that one point of `step_cost` takes."""
        if self.action.kind == "cross":
            return 1
        run = self._begin(self.action, 0, start, end, Uneventful())
        hexes = run.value(self.action.distance)
        return 1 / hexes if hexes > 0 else math.inf

    def watches(self, start: Cell, end: Cell) -> tuple[float, float]:
        """The watches that a step takes at best, and on average."""
        if (kind := self.ground.of_crossing(start, end)) not in self._watches:
            run = self._begin(self.action, 0, start, end, Uneventful())
            cost = movement.watches_to_cross if self.action.kind == "cross" else movement.step_cost
            best = cost(run, start, end) * self.unit(start, end)
            likely = self._likely(best, start, end, part_way=False)
            if self.action.kind == "cross" and self.book.reads_any("part_way"):
                likely = likely / best + self._likely(best - 1, start, end, part_way=True)
            self._watches[kind] = best, likely
        return self._watches[kind]

    def _likely(self, watches: float, start: Cell, end: Cell, part_way: bool) -> float:
        """The watches to expect, with those lost or delayed, for so many of progress."""
        lost, delay = self._by_day(partial(self._setbacks, start, end, part_way))
        return watches / max(1 - lost, _LEAST_HEADWAY) * (1 + delay)

    def __call__(self, start: Cell, end: Cell) -> StepCost:
        if (kind := self.ground.of_crossing(start, end)) not in self._costs:
            best, likely = self.watches(start, end)
            each_watch, on_entering = self._by_day(partial(self._dangers, self.action, start, end))
            each_watch += self._nightly(end) / self.rules.day_watches
            met = likely * each_watch + on_entering if likely < math.inf else math.inf
            self._costs[kind] = StepCost(best, likely, met)
        return self._costs[kind]

    def short_way(self, cell: Cell, goal: Cell) -> list[Cell] | None:
        """The fastest way to a hex nearby, for a party that has veered. None if there is none."""
        if (cell, goal) not in self._short_ways:
            unit, furthest = self.unit(cell, cell), max(distance(cell, goal), _DETOUR)

            def cost(start: Cell, end: Cell) -> float | None:
                if distance(end, goal) > furthest or self.obstacle(start, end):
                    return None
                return self.watches(start, end)[1] / unit

            self._short_ways[cell, goal] = shortest_path(self.world.grid, cell, goal, cost)
        return self._short_ways[cell, goal]

    def known_steps(self) -> KnownSteps:
        """A cache that searches share, until the world, the party or its choices change."""
        asked = self._calm._replace(position=Position(""), watch=0), self.policy.answers
        world = cached_world(self.world)
        last, known = _KNOWN_STEPS.get(world, (None, {}))
        if last != asked:
            known = {}
            _KNOWN_STEPS[world] = asked, known
        return known

    def _nightly(self, cell: Cell) -> float:
        if (kind := self.ground.of_hex(cell)) not in self._nights:
            camps = actions_for(self.rules, "night")[:1]
            trials = (partial(self._dangers, camp, cell, cell, self._night) for camp in camps)
            self._nights[kind] = sum(_mean(trial)[0] for trial in trials)
        return self._nights[kind]

    def _by_day(self, trial: Callable[[int, Dice], tuple[float, float]]) -> tuple[float, float]:
        watches = range(self.rules.day_watches if self.book.reads_watch else 1)
        firsts, seconds = zip(*(_mean(partial(trial, w)) for w in watches), strict=True)
        return sum(firsts) / len(firsts), sum(seconds) / len(seconds)

    def _setbacks(
        self, start: Cell, end: Cell, part_way: bool, watch: int, dice: Dice
    ) -> tuple[float, float]:
        """Whether a watch of travel loses the way, and the watches of delay that it brings."""
        run = self._begin(self.action, watch, start, end, dice)
        run.position, run.moving = Position(end, start if part_way else None), True
        run.run_stage("start")
        run.moving = False
        if self.book.delays_later:
            _finish(run)
        return bool(run.strayed), run.delay

    def _dangers(
        self, action: ActionRow, start: Cell, end: Cell, watch: int, dice: Dice
    ) -> tuple[float, float]:
        """The encounters of one watch, and those that come once, on entering the hex."""
        run = self._begin(action, watch, start, end, dice)
        if action is self.action:
            run.run_moment("enter")
        on_entering = len(run.due)
        if self.book.meets_early:
            run.run_stage("start")
        _finish(run)
        if run.night:
            run.run_moment("dawn")
            run.meet()
        return sum(isinstance(each, h.Met) for each in run.happenings) - on_entering, on_entering


def _finish(run: Runner) -> None:
    for stage in ("main", "end"):
        run.run_stage(stage)
        run.meet()
    run.settle()


def _mean(trial: Callable[[Dice], tuple[float, float]]) -> tuple[float, float]:
    first, second = map(_plain_fraction, expected(trial))
    return first, second


@lru_cache(maxsize=256)
def _plain_fraction(number: float) -> float:
    """The nearest one, so that rounding errors don't decide between equal ways."""
    return float(Fraction(number).limit_denominator())
