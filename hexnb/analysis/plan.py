"""A trip as the party means to make it: its route, and what it does wherever the dice put it."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from hexnb.analysis.decisions import is_day_watch, next_action, open_business
from hexnb.analysis.ground import with_features_felt
from hexnb.analysis.relevance import THREAT, TRIP_VERBS, PartyFacts, trip_rulebook
from hexnb.analysis.route_building import route_through
from hexnb.analysis.step_costs import StepCosts
from hexnb.analysis.trip_options import TRIP_OPTIONS, Places
from hexnb.commands import perform
from hexnb.errors import RuleError
from hexnb.grid import Cell, distance
from hexnb.rules import Position, Prep, State, Turn
from hexnb.rules.engine import Step
from hexnb.rules.route_ahead import RouteAhead
from hexnb.words import count
from hexnb.world import Ruleset, World, under
from hexnb.world.threat import has_threat

if TYPE_CHECKING:
    from hexnb.analysis.trip_progress import TripProgress

REJOIN = 3
"""How many of the hexes ahead can serve a party that has veered as its way back."""


class _NoHistory:
    def facts(self, *_: Any, **__: Any) -> list[Any]:
        return []

    entries = exported = reachable_facts = facts
    shares_map = False


def trial_turn(world: World, state: State) -> Turn:
    """A turn on which to try commands, outside any campaign."""
    return Turn(Prep(world), state, _NoHistory())


def costs_from(rules: Ruleset, world: World, state: State, policy: dict[str, Any]) -> StepCosts:
    """The costs for the party as it sets out: any encounter avoided, any question answered."""
    if rules.procedure is not world.procedure:
        world = under(world, rules.procedure)
    while state.waiting:
        turn = trial_turn(world, state)
        perform(turn, *open_business(state), seed=0)
        state = turn.state
    carried = world.ruleset.carried(state.supplies)
    return StepCosts(world, replace(state, supplies=carried), policy)


class Plan:
    """`leg` counts the hexes of the route that are behind the party. The trip ends at the last.

    `route` has the destination again for each watch of a stay. To play a plan, call `start`.
    """

    def __init__(
        self,
        costs: StepCosts,
        route: Places | RouteAhead,
        measured: frozenset[str] = TRIP_VERBS,
        via: Places | None = None,
        resumes: bool = False,
    ) -> None:
        """`via` are waypoints among the hexes. By default, those where the route doubles back.

        A plan that `resumes` is the rest of a trip that is under way.
        """
        self.costs, self.world, self.state = costs, costs.world, costs.state
        self.rules, self.policy, self.choices = costs.rules, costs.policy, costs.choices
        self.options = self.policy.options
        party, hunting = PartyFacts.of(self.state.out), bool(self.policy.hunt_below)
        measured |= {THREAT} if has_threat(self.world) else set()
        self.book = trip_rulebook(self.rules, party, hunting, measured)
        self.land = with_features_felt(costs.bare_land, self.book)
        if not any(member.kind == "pc" for member in self.state.out):
            raise RuleError("No PC is out, so there is no trip. Start an expedition first.")
        self.whole = route if isinstance(route, RouteAhead) else route_through(costs, route, via)
        self.resumes = resumes
        self.route, self._backing = self.whole.hexes, self.whole.turning_back
        self.arrival = len(self.whole.way_out)
        """The leg at which the party has reached its destination."""
        self._departure = self.arrival + self.whole.stay
        self._behind = (self.whole.behind or self.state.cell, *self.route)
        self._rejoins: dict[int, dict[Cell, int]] = {}
        self._ways_back: dict[tuple[Cell, int], list[Cell]] = {}

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(map(self.world.grid.label, self.route))

    @property
    def waypoints(self) -> list[Cell]:
        return [self.route[-after - 1] for after in self.whole.waypoints]

    @property
    def way_back(self) -> tuple[Cell, ...]:
        return self.route[self._departure :]

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Every hex to enter, there and back."""
        if not self.arrival:
            return tuple(self.way(self.state.position, self._departure))
        return (*self.way(self.state.position, 0), *self.way_back)

    @property
    def course(self) -> str:
        """Where the trip goes, such as `0312 for 2 watches and back to 0807`."""
        whole, label = self.whole, self.world.grid.label
        words = label(whole.goal) + f" for {count(whole.stay, 'watch')}" * bool(whole.stay)
        if 0 < whole.way_back < len(self.route):
            words += f" and back to {label(self.route[-1])}"
        return words

    def may_seek_food(self, watch: int | None) -> bool:
        """Whether what the party does in this watch depends on how much food it has."""
        return bool(self.policy.hunt_below) and is_day_watch(self.rules, watch)

    def stays(self, leg: int) -> bool:
        return self.arrival <= leg < self._departure

    def _end_of_stage(self, leg: int) -> int:
        """The leg that a watch's travel can't go past: the destination, or the trip's end."""
        if leg < self.arrival:
            return self.arrival
        return leg if self.stays(leg) else len(self.route)

    def left_after(self, leg: int) -> RouteAhead | None:
        """The rest of the route, from which another plan goes on just as this one would."""
        left, own = self.whole.skipping(leg), self.rules.choices
        choices = {k: v for k, v in self.choices.items() if k in own or k not in TRIP_OPTIONS}
        if levels := self.options.levels(self.rules, self.state.supplies):
            choices["resupply"] = levels
        return left and replace(
            left, choices=choices, behind=self._behind[leg], turning_back=self.turns_back(leg)
        )

    def _rejoin(self, leg: int) -> dict[Cell, int]:
        """The next few hexes, as long as they lead straight away, each with the leg it ends."""
        if leg not in self._rejoins:
            ahead = enumerate(self.route[leg : min(leg + REJOIN, self._end_of_stage(leg))], 1)
            away = itertools.takewhile(
                lambda at: distance(self._behind[leg], at[1]) == at[0], ahead
            )
            self._rejoins[leg] = {cell: leg + n for n, cell in away}
        return self._rejoins[leg]

    def on_route(self, position: Position, leg: int) -> bool:
        return position.cell in self._behind[leg : leg + 2]

    def leg_after(self, leg: int, entered: Sequence[Cell], position: Position) -> int:
        """The leg after a watch that entered these hexes and ended in this position."""
        for cell in entered[:-1]:
            leg = self._rejoin(leg).get(cell, leg)
        return leg if position.origin else self._rejoin(leg).get(position.cell, leg)

    def turns_back(self, leg: int) -> bool:
        return self._backing and leg == 0

    def way(self, position: Position, leg: int) -> Iterator[Cell]:
        """The hexes up to the destination, or after it to the end, from wherever the party is."""
        cell, end = position.cell, self._end_of_stage(leg)
        if leg == end:
            return
        if position.origin and not self.turns_back(leg):
            yield cell
            leg = self._rejoin(leg).get(cell, leg)
        if cell != self._behind[leg]:
            if (cell, leg) not in self._ways_back:
                self._ways_back[cell, leg] = self._way_back(cell, leg)
            back = self._ways_back[cell, leg]
            yield from back
            leg = self._rejoin(leg)[back[-1]]
        yield from (self.route[n] for n in range(leg, end))

    def _way_back(self, cell: Cell, leg: int) -> list[Cell]:
        """The fastest way to the nearest hex ahead; of two as near, the one further along."""
        goal = min(reversed(self._rejoin(leg)), key=lambda ahead: distance(cell, ahead))
        way = self.costs.short_way(cell, goal)
        if not way:
            raise RuleError(
                f"A party that veers into {self.world.grid.label(cell)} has no way back to its "
                "route. Pick a route that keeps away from there."
            )
        met = next(n for n, step in enumerate(way) if step in self._rejoin(leg))
        return way[: met + 1]

    def start(self) -> "TripProgress":
        """Begin to play the plan."""
        from hexnb.analysis.trip_progress import TripProgress

        return TripProgress(self)

    def next_action(self, state: State, leg: int) -> Step | None:
        """What the party does now, or None once it has arrived. Take `leg` from `leg_after`."""
        if self.whole.stay or self.options.levels(self.rules, self.state.supplies):
            raise RuleError("A leg doesn't tell when to stay or resupply. Use plan.start().")
        return next_action(self.land, state, self.way(state.position, leg), self.policy)
