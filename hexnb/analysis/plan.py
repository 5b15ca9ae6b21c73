"""A trip as the party means to make it: its route, and what it does wherever the dice put it."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TypeAlias

from hexnb.analysis import search
from hexnb.analysis.conduct import Conduct, Policy, Step, conduct_of
from hexnb.analysis.shortcuts import remembering
from hexnb.dice import odds
from hexnb.errors import RuleError
from hexnb.grid import Cell, distance, shortest_path
from hexnb.rules import Position, Prep, State, Turn, core, perform
from hexnb.rules.core import Company, Outcome, Situation
from hexnb.world import Ruleset, World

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


def trial_turn(rules: Ruleset, world: World, state: State) -> Turn:
    return Turn(rules, Prep(world), state, _NoHistory())


def setting_out(rules: Ruleset, world: World, state: State) -> State:
    """The state with any open encounter avoided, and the watch that it held up finished."""
    if not state.encounter:
        return state
    turn = trial_turn(rules, world, state)
    perform(turn, "resolve", {"outcome": "avoided"}, seed=0)
    return turn.state


def conduct_at(rules: Ruleset, world: World, state: State, choices: dict[str, Any]) -> Conduct:
    return conduct_of(rules, remembering(world), Company.of(state), Policy.of(choices))


def ways_out(conduct: Conduct, position: Position) -> list[tuple[Cell, int]]:
    """The hexes from which the party can next pick a direction, and the watches until then."""
    if not position.origin:
        return [(position.cell, 0)]
    back = [(position.origin, position.progress)] if position.origin in conduct.world else []
    return [(position.cell, position.cost - position.progress), *back]


def way_to(conduct: Conduct, position: Position, goal: Cell, price: search.Price) -> list[Cell]:
    """The cheapest hexes to enter. A party part-way across one goes on, or turns back."""
    finder, label = search.Search(conduct, price), conduct.world.grid.label
    ways = []
    for start, watches in ways_out(conduct, position):
        if found := finder.way(start, goal):
            stay = conduct.toll(position.cell, position.cell)
            first = stay._replace(
                likely_watches=watches, encounters=stay.encounters / stay.likely_watches * watches
            )
            ways.append((found[1] + price(first), [start] * bool(watches) + found[0]))
    if not ways:
        around = (cell for cell in conduct.world.grid.neighbours(goal) if cell in conduct.world)
        why = [core.obstacle(conduct.world, conduct.company, cell, goal) for cell in around]
        reason = why[0] if why and all(why) else "Water, the map's edge or a mount bars every one."
        raise RuleError(f"No way leads from {label(position.cell)} to {label(goal)}. {reason}")
    return min(ways)[1]


def worth_hunting(outcomes: Iterable[Outcome]) -> bool:
    """The party doesn't stop to hunt where it could never get anything."""
    return any(outcome.gain and outcome.gain[1] for outcome in outcomes)


class Plan:
    """`leg` counts the hexes of the route that are behind the party. It has arrived at the last.

    To play a plan: act on `next_action(state, leg)`, then take the new leg from `leg_after`.
    """

    def __init__(
        self, rules: Ruleset, world: World, state: State, route: Places, **choices: Any
    ) -> None:
        self.rules, self.state = rules, setting_out(rules, world, state)
        if not any(member.kind == "pc" for member in self.state.out):
            raise RuleError("No PC is out, so there is no trip. Start an expedition first.")
        self.conduct = conduct_at(rules, world, self.state, choices)
        self.world, self.policy = self.conduct.world, self.conduct.policy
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
        starts = [cell for cell, _ in ways_out(self.conduct, here)]
        if cells[0] not in starts:
            cells.insert(0, min(starts, key=lambda start: distance(start, cells[0]) != 1))
        for start, end in itertools.pairwise(cells):
            a, b = world.grid.label(start), world.grid.label(end)
            if distance(start, end) != 1:
                raise RuleError(
                    f"The route goes from {a} to {b}, which don't adjoin. "
                    "List every hex to enter, or give the destination alone."
                )
            if why := core.obstacle(world, self.conduct.company, start, end):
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

    def _way(self, cell: Cell, leg: int) -> Iterator[Cell]:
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
        conduct, unit = self.conduct, self.conduct.least_watches()
        furthest = max(distance(cell, goal), _DETOUR)

        def cost(start: Cell, end: Cell) -> float | None:
            if distance(end, goal) > furthest or core.obstacle(
                self.world, conduct.company, start, end
            ):
                return None
            return conduct.watches(start, end)[1] / unit

        way = shortest_path(self.world.grid, cell, goal, cost)
        if not way:
            raise RuleError(
                f"A party that veers into {self.world.grid.label(cell)} has no way back to its "
                "route. Pick a route that keeps away from there."
            )
        met = next(n for n, step in enumerate(way) if step in self._rejoin(leg))
        return way[: met + 1]

    def onward(self, now: Situation, leg: int) -> Step:
        if self._backing and leg == 0:
            return Step("turn_back", {"forage": self.policy.forage})
        return self.conduct.onward(now, self._way(now.position.cell, leg))

    def next_action(self, state: State, leg: int) -> Step | None:
        """What the party does now, or None once it has arrived."""
        now = Situation.of(state)
        if state.encounter:
            return Step("resolve", {"outcome": "avoided"})
        if leg == len(self.route):
            return None
        if self.rules.is_night(state.watch):
            return self.conduct.night()
        if now.company.hunters and state.supplies.get("rations", 0) < self.policy.hunt_below:
            hunt = self.conduct.hunt()
            if worth_hunting(odds(partial(self.conduct.run, hunt, now))):
                return hunt
        return self.onward(now, leg)
