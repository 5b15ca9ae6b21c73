"""A trip as the party means to make it: its route, and what it does wherever the dice put it."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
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
from hexnb.world import Ruleset, World, under

Places: TypeAlias = Iterable[str | int]

MAX_ROUTE = 5_000
_REJOIN = 3
"""How many of the hexes ahead can serve a party that has veered as its way back."""
_DETOUR = 8
"""How far from its route that way is looked for."""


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


class Plan:
    """`leg` counts the hexes of the route that are behind the party. It has arrived at the last.

    To play a plan: act on `next_action(state, leg)`, then take the new leg from `leg_after`.
    """

    def __init__(
        self, costs: StepCosts, route: Places, measured: frozenset[str] = TRIP_VERBS
    ) -> None:
        self.costs, self.world, self.state = costs, costs.world, costs.state
        self.rules, self.policy = costs.rules, costs.policy
        party, hunting = PartyFacts.of(self.state.out), bool(self.policy.hunt_below)
        self.book = trip_rulebook(self.rules, party, hunting, measured)
        self.land = with_features_felt(costs.bare_land, self.book)
        if not any(member.kind == "pc" for member in self.state.out):
            raise RuleError("No PC is out, so there is no trip. Start an expedition first.")
        self.route = tuple(self._read(route))
        here = self.state.position
        self._backing = bool(here.origin) and self.route[0] == here.origin
        self._behind = (
            here.origin if here.origin and not self._backing else here.cell,
            *self.route,
        )
        self._rejoins: dict[int, dict[Cell, int]] = {}
        self._ways_back: dict[tuple[Cell, int], list[Cell]] = {}

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(map(self.world.grid.label, self.route))

    def _read(self, route: Places) -> list[Cell]:
        world, here = self.world, self.state.position
        places = list(itertools.islice(route, MAX_ROUTE + 1))
        if len(places) > MAX_ROUTE:
            raise RuleError(f"That route is too long. The limit is {MAX_ROUTE:,} hexes.")
        cells = [world.cell(place) for place in places]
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
                    "List every hex to enter, or give the destination alone."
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
