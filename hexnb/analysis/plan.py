"""A trip as the party means to make it: its route, and what it does wherever the dice put it."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from hexnb.analysis.decisions import next_action, open_business
from hexnb.analysis.ground import with_features_felt
from hexnb.analysis.relevance import TRIP_VERBS, PartyFacts, trip_rulebook
from hexnb.analysis.search import ways_out
from hexnb.analysis.step_costs import StepCosts
from hexnb.commands import perform
from hexnb.errors import RuleError
from hexnb.grid import Cell, distance, shortest_path
from hexnb.rules import Position, Prep, State, Turn
from hexnb.rules.engine import Step
from hexnb.rules.route_ahead import RouteAhead
from hexnb.world import Ruleset, World, under

Places: TypeAlias = Iterable[str | int]

MAX_ROUTE = 5_000
_REJOIN = 3
"""How many of the hexes ahead can serve a party that has veered as its way back."""
_DETOUR = 8
"""How far from its route that way is looked for."""


def places(given: str | int | Places | None) -> list[str | int]:
    """One place, several or none."""
    if given is None:
        return []
    return [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)


class _NoHistory:
    def facts(self, *_: Any, **__: Any) -> list[Any]:
        return []

    entries = exported = facts
    shares_map = False

    def feature_ids(self) -> set[str]:
        return set()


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
    return StepCosts(world, state, policy)


def _turning_points(start: Cell, cells: Sequence[Cell]) -> Iterator[int]:
    for leg, (cell, onward) in enumerate(itertools.pairwise(cells), 1):
        if distance(start, onward) < distance(start, cell):
            start = cell
            yield leg


class Plan:
    """`leg` counts the hexes of the route that are behind the party. It has arrived at the last.

    To play a plan: act on `next_action(state, leg)`, then take the new leg from `leg_after`.
    """

    def __init__(
        self,
        costs: StepCosts,
        route: Places | RouteAhead,
        measured: frozenset[str] = TRIP_VERBS,
        via: Places | None = None,
    ) -> None:
        """`via` are waypoints among the hexes. By default, those where the route doubles back."""
        self.costs, self.world, self.state = costs, costs.world, costs.state
        self.rules, self.policy, self.choices = costs.rules, costs.policy, costs.choices
        party, hunting = PartyFacts.of(self.state.out), bool(self.policy.hunt_below)
        self.book = trip_rulebook(self.rules, party, hunting, measured)
        self.land = with_features_felt(costs.bare_land, self.book)
        if not any(member.kind == "pc" for member in self.state.out):
            raise RuleError("No PC is out, so there is no trip. Start an expedition first.")
        self.resumes = route if isinstance(route, RouteAhead) else None
        self._whole = route if isinstance(route, RouteAhead) else self._set_out(route, via)
        self.route, self._backing = self._whole.hexes, self._whole.turning_back
        self._behind = (self._whole.behind or self.state.cell, *self.route)
        self._rejoins: dict[int, dict[Cell, int]] = {}
        self._ways_back: dict[tuple[Cell, int], list[Cell]] = {}

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(map(self.world.grid.label, self.route))

    @property
    def waypoints(self) -> list[Cell]:
        return [stage[-1] for stage in self._whole.stages[:-1]]

    def left_after(self, leg: int) -> RouteAhead | None:
        """The rest of the route, from which another plan goes on just as this one would."""
        left = self._whole.skipping(leg)
        return left and replace(
            left, choices=self.choices, behind=self._behind[leg], turning_back=self.turns_back(leg)
        )

    def _set_out(self, route: Places, via: Places | None) -> RouteAhead:
        cells, here = tuple(self._read(route)), self.state.position
        backing = bool(here.origin) and cells[0] == here.origin
        behind = here.origin if here.origin and not backing else here.cell
        legs = _turning_points(behind, cells) if via is None else self._legs_to(via, cells)
        waypoints = dict.fromkeys(len(cells) - leg for leg in legs if 0 < leg < len(cells))
        return RouteAhead(cells, tuple(waypoints), behind=behind, turning_back=backing)

    def _legs_to(self, via: Places, cells: Sequence[Cell]) -> Iterator[int]:
        leg, passed = 0, (self.state.cell, *cells)
        for cell in map(self.world.cell, via):
            if cell not in passed[leg:]:
                raise RuleError(
                    f"Those hexes don't lead through the waypoint {self.world.grid.label(cell)} in "
                    "its turn. Give the destination alone, with the waypoints."
                )
            yield (leg := passed.index(cell, leg))

    def _read(self, route: Places) -> list[Cell]:
        world, here = self.world, self.state.position
        listed = list(itertools.islice(route, MAX_ROUTE + 1))
        if len(listed) > MAX_ROUTE:
            raise RuleError(f"That route is too long. The limit is {MAX_ROUTE:,} hexes.")
        cells = [world.cell(place) for place in listed]
        if not cells:
            raise RuleError("The route is empty. Give a destination, or the hexes to enter.")
        starts = [cell for cell, _ in ways_out(world, here)]
        if cells[0] not in starts:
            cells.insert(0, min(starts, key=lambda start: distance(start, cells[0]) != 1))
        for start, end in itertools.pairwise(cells):
            a, b = world.grid.label(start), world.grid.label(end)
            if distance(start, end) != 1:
                raise RuleError(
                    f"The route goes from {a} to {b}, which don't adjoin. "
                    "List every hex to enter, or give the destination alone, with any waypoints "
                    "as `via`."
                )
            if why := self.costs.obstacle(start, end):
                raise RuleError(f"The route can't go from {a} to {b}. {why}")
        return cells if here.origin else cells[1:]

    def _rejoin(self, leg: int) -> dict[Cell, int]:
        """The next few hexes, as long as they lead straight away, each with the leg it ends."""
        if leg not in self._rejoins:
            ahead = enumerate(self.route[leg : leg + _REJOIN], 1)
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
        """The hexes still to enter, from wherever the dice have put the party."""
        cell = position.cell
        if leg == len(self.route):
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
        yield from (self.route[n] for n in range(leg, len(self.route)))

    def _way_back(self, cell: Cell, leg: int) -> list[Cell]:
        """The fastest way to the nearest hex ahead; of two as near, the one further along."""
        goal = min(reversed(self._rejoin(leg)), key=lambda ahead: distance(cell, ahead))
        costs, unit = self.costs, self.costs.unit(cell, cell)
        furthest = max(distance(cell, goal), _DETOUR)

        def cost(start: Cell, end: Cell) -> float | None:
            if distance(end, goal) > furthest or costs.obstacle(start, end):
                return None
            return costs.watches(start, end)[1] / unit

        way = shortest_path(self.world.grid, cell, goal, cost)
        if not way:
            raise RuleError(
                f"A party that veers into {self.world.grid.label(cell)} has no way back to its "
                "route. Pick a route that keeps away from there."
            )
        met = next(n for n, step in enumerate(way) if step in self._rejoin(leg))
        return way[: met + 1]

    def next_action(self, state: State, leg: int) -> Step | None:
        """What the party does now, or None once it has arrived."""
        return next_action(self.land, state, self.way(state.position, leg), self.policy)
