"""Plays a trip's plan for real, one ordinary action after another, until the GM is needed."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from hexnb.analysis.plan import Plan
from hexnb.analysis.queries import plan_trip
from hexnb.analysis.resuming import misled_parts, resumed_plan
from hexnb.analysis.trip_progress import RESUPPLY_ACTION
from hexnb.commands import perform
from hexnb.commands.arguments import Where
from hexnb.dice import RollNeeded, Rolls, StoredRolls, parse_dice
from hexnb.errors import RuleError
from hexnb.rules import Entry, Turn, straying
from hexnb.rules.engine import Step
from hexnb.rules.events import OffsetChanged, Rolled, RouteChanged, RouteFollowed
from hexnb.rules.events.route import PlayedWatch
from hexnb.rules.misled_route import rejoined
from hexnb.rules.phrases import stopped
from hexnb.rules.readiness import check_ready
from hexnb.rules.route_ahead import RouteAhead
from hexnb.rules.route_digest import summary
from hexnb.rules.route_entries import FOLLOW_ACTION, RollNeededOnRoute
from hexnb.rules.route_stops import StopCheck
from hexnb.words import count
from hexnb.world.fields import explain

DAYS_WITHOUT_PROGRESS = 30
"""Days without reaching another hex of the route, after which the GM is asked to look."""


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid")

    route: Where | list[Where] | None = None
    via: list[Where] | None = None
    choices: dict[str, bool | int | str | list[Where] | dict[str, int] | None] = {}
    watches: Annotated[int, Field(ge=1)] | None = None


def follow_route(
    turn: Turn,
    params: Mapping[str, Any],
    seed: int,
    rolls: Rolls | None = None,
    asking: Collection[str] = (),
) -> list[Entry]:
    """As `perform`. The one entry holds each watch's facts, and then the digest and the route."""
    try:
        request = _Request.model_validate(params)
    except ValidationError as error:
        raise RuleError(" ".join(explain(error)[:3])) from None
    check_ready(before := turn.state)
    plan = _plan(turn, request)
    trip = _FollowedTrip(turn, plan, seed, rolls, asking, resumed=request.route is None)
    stops = trip.play(request.watches)
    watches, last = trip.watches, trip.watches[-1]

    played = (
        PlayedWatch(w.action, w.params, w.rolls, w.title, w.cell, len(w.facts)) for w in watches
    )
    turn.dated = last.day, turn.rules.watches.index(last.watch)
    ahead = trip.route_left(turn)
    turn.emit(RouteFollowed(tuple(played), tuple(stops)), summary(turn, before, watches))
    turn.emit(
        RouteChanged(ahead and replace(ahead, lacks=tuple(sorted(trip.check.lacks)))),
        stopped(f"Stopped: {'; '.join(stops.values())}"),
    )
    whole = replace(
        watches[0],
        action=FOLLOW_ACTION,
        params=request.model_dump(exclude_defaults=True),
        rolls=_typed_in(watches),
        title=f"Follow the route to {plan.course}",
        cell=last.cell,
        facts=(*(fact for watch in watches for fact in watch.facts), *turn.facts),
    )
    return [whole]


def _plan(turn: Turn, request: _Request) -> Plan:
    world, state = turn.world, turn.state
    if request.route is not None:
        plan = plan_trip(
            turn.rules, world, state, request.route, via=request.via, **request.choices
        )
    elif request.via:
        raise RuleError("Waypoints need a destination too.")
    else:
        plan = resumed_plan(world, state, request.choices)
    if not plan.route:
        raise RuleError(f"The party is already in {turn.label(state.cell)}.")
    return plan


class _FollowedTrip:
    def __init__(
        self,
        turn: Turn,
        plan: Plan,
        seed: int,
        rolls: Rolls | None,
        asking: Collection[str],
        *,
        resumed: bool,
    ) -> None:
        self._turn, self._seed, self._rolls, self._asking = turn, seed, rolls, asking
        self.plan, self.progress, self.watches = plan, plan.start(), list[Entry]()
        self._planned_at, self._planned_after, self._resumed = turn.state, 0, resumed
        """The state when the plan was made, and how many watches had been played."""
        self._off_the_map = misled_parts(turn.world, turn.state)[1] if resumed else None
        self.check = StopCheck(
            turn.world, turn.state, turn.state.route.lacks if turn.state.route else ()
        )

    def play(self, most: int | None) -> dict[str, str]:
        """Returns why it stopped. A first watch that can't be played is refused instead."""
        turn, idle, played = self._turn, 0, 0
        self._resupply()
        while True:
            plan, progress, leg = self.plan, self.progress, self.progress.leg
            try:
                watch = self._play_watch()
            except RuleError as refusal:
                if not played or isinstance(refusal, RollNeeded) or self._dice_are_wrong():
                    raise
                return {"refusal": f"the party can't go on. {refusal}"}
            stops = self.check.after(watch.facts, turn.state)
            self._resupply()
            idle, played = 0 if progress.leg > leg else idle + 1, played + 1
            ended, reached = progress.ended, leg < plan.arrival == progress.leg
            if any(isinstance(fact.event, OffsetChanged) for fact in watch.facts):
                # A halt would tell players of a veer that the party hasn't noticed.
                stops.pop("lost", None)
                try:
                    ahead = self._keep_directions()
                except RuleError as refusal:
                    return stops or {"refusal": f"the party can't go on. {refusal}"}
                ended, reached = not ahead, bool(ahead and leg < plan.arrival and not ahead.way_out)
            if ended and self._off_the_map:
                stops = {"refusal": "the party can't go on. The map ends there"} | stops
            elif ended:
                stops = {"arrival": f"{self._party} has arrived"} | stops
            elif reached:
                stops = {"destination": f"{self._party} has reached its destination"} | stops
            elif idle >= DAYS_WITHOUT_PROGRESS * len(turn.rules.watches):
                stops["stalled"] = f"the party has got no further in {DAYS_WITHOUT_PROGRESS} days"
            elif played == most and not stops:
                stops["watches"] = f"as you asked, after {count(played, 'watch')}"
            if stops:
                return stops

    def route_left(self, turn: Turn) -> RouteAhead | None:
        since = self.watches[self._planned_after :]
        ahead = rejoined(self.progress.route_ahead(turn.state), self._off_the_map)
        return straying.route_left(turn, self._planned_at, since, ahead, resumed=self._resumed)

    def _keep_directions(self) -> RouteAhead | None:
        """Plan the rest of the route afresh, from where the party has veered to."""
        turn = self._turn
        scratch = Turn(turn.prep, turn.state, turn.history)
        if ahead := self.route_left(scratch):
            state = replace(scratch.state, route=ahead)
            self.plan = resumed_plan(turn.world, state, {})
            self._off_the_map = misled_parts(turn.world, state)[1]
            turn.state, self.progress = state, self.plan.start()
            self._planned_at, self._planned_after, self._resumed = state, len(self.watches), True
        return ahead

    @property
    def _party(self) -> str:
        state = self._turn.state
        misled = state.belief and state.believed_cell != state.cell
        return "the party believes that it" if misled else "the party"

    def _resupply(self) -> None:
        if step := self.progress.resupply(self._turn.state):
            own = Turn(self._turn.prep, self._turn.state, self._turn.history)
            self.watches += perform(own, *step, self._seed)
            self._turn.state = own.state

    def _next_action(self) -> Step:
        step = self.progress.next_action(self._turn.state)
        assert step
        return step

    def _dice_are_wrong(self) -> bool:
        """Whether the next watch is refused only for a real die that it can't use."""
        turn = self._turn
        try:
            perform(Turn(turn.prep, turn.state, turn.history), *self._next_action(), self._seed)
        except RuleError:
            return False
        return bool(self._rolls)

    def _play_watch(self) -> Entry:
        """On a turn of its own, so that its dice and facts are those of a watch played by hand."""
        turn = self._turn
        own = Turn(turn.prep, turn.state, turn.history)
        try:
            (entry,) = perform(own, *self._next_action(), self._seed, self._rolls, self._asking)
        except RollNeeded as needed:
            now = f"Day {turn.state.day}, {turn.rules.watches[turn.state.watch]}"
            doing = f"{now}, in {turn.label(turn.state.cell)}: {own.title}"
            given = {name: v for name, v in (self._rolls or {}).items() if v != []}
            played = sum(watch.action != RESUPPLY_ACTION for watch in self.watches)
            raise RollNeededOnRoute(needed.ask, played, doing, given) from None
        used, self._rolls = _divided(entry)
        self.watches.append(replace(entry, rolls=used))
        turn.state = own.state
        self.progress.record(entry.facts, own.state)
        return entry


def _divided(watch: Entry) -> tuple[StoredRolls, StoredRolls]:
    """The real dice that a watch used, and those left. A lone number serves every watch."""
    rolled = (fact.event for fact in watch.facts if isinstance(fact.event, Rolled))
    times = Counter[str]()
    for roll in rolled:
        listed = watch.rolls.get(roll.name)
        left_to_hexnb = isinstance(listed, list) and listed[times[roll.name] :][:1] == [None]
        # No one is asked for a foregone roll.
        if roll.typed or (left_to_hexnb and len(parse_dice(roll.dice).chances) > 1):
            times[roll.name] += 1
    given = watch.rolls.items()
    used = {n: v if isinstance(v, int) else v[: times[n]] for n, v in given if times[n]}
    return used, {n: v if isinstance(v, int) else v[times[n] :] for n, v in given}


def _typed_in(watches: list[Entry]) -> StoredRolls:
    typed: dict[str, Any] = {}
    for name, value in (pair for watch in watches for pair in watch.rolls.items()):
        typed[name] = value if isinstance(value, int) else [*typed.get(name, ()), *value]
    return typed
