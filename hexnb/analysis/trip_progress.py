"""Plays a plan as ordinary actions, keeping track of how far the party has got."""

from collections.abc import Iterable
from dataclasses import replace

from hexnb.analysis.decisions import is_day_watch, next_action, open_business
from hexnb.analysis.plan import Plan
from hexnb.analysis.resupply import at_haven, passes_haven, shortfalls
from hexnb.rules import Fact, State
from hexnb.rules.engine import Situation, Step, Surroundings
from hexnb.rules.events import Event, PartyMoved, TimePassed
from hexnb.rules.route_ahead import RouteAhead

RESUPPLY_ACTION = "change_supplies"


class TripProgress:
    """Act on `next_action`, and give what came of it to `record`, until there is no next action."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.leg = plan, 0
        self._levels = plan.options.levels(plan.rules, plan.state.supplies)
        self._under_way = plan.resumes
        self._passed_haven = plan.whole.passed_haven

    @property
    def ended(self) -> bool:
        return self.leg == len(self.plan.route)

    def next_action(self, state: State) -> Step | None:
        """What the party does now, or None once the trip is over."""
        plan = self.plan
        if state.waiting:
            return open_business(state)
        way, staying = plan.way(state.position, self.leg), plan.stays(self.leg)
        return self.resupply(state) or next_action(plan.land, state, way, plan.policy, staying)

    def resupply(self, state: State) -> Step | None:
        """The action that tops up the supplies, if that is due and they need it."""
        lacking = shortfalls(self.plan.rules.carried(state.supplies), self._levels)
        if state.waiting or self.ended or not (lacking and self._under_way):
            return None
        if self._passed_haven or at_haven(self._land(state), Situation.of(state)):
            return Step(RESUPPLY_ACTION, {"changes": lacking, "reason": "resupply"})
        return None

    def _land(self, state: State) -> Surroundings:
        return Surroundings(self.plan.world, state)

    def record(self, facts: Iterable[Fact[Event]], state: State) -> None:
        """Take in an action's facts, and the state after it."""
        plan, happened = self.plan, [fact.event for fact in facts]
        if not any(isinstance(each, TimePassed) for each in happened):
            return
        moves = (each for each in happened if isinstance(each, PartyMoved))
        entered = [cell for move in moves for cell in move.entered]
        by_day = is_day_watch(plan.rules, (state.watch - 1) % len(plan.rules.watches))
        if plan.stays(self.leg):
            self.leg += by_day
        else:
            self.leg = plan.leg_after(self.leg, entered, state.position)
        self._under_way = True
        self._passed_haven = bool(self._levels and state.watch) and passes_haven(
            self._land(state), Situation.of(state), entered
        )

    def route_ahead(self, state: State) -> RouteAhead | None:
        """The rest of the route, from which another plan goes on just as this one would."""
        if not (left := self.plan.left_after(self.leg)):
            return None
        return replace(
            left,
            passed_haven=self._passed_haven and bool(state.waiting),
            as_of=(state.day, state.watch) if self.plan.stays(self.leg) else None,
        )
