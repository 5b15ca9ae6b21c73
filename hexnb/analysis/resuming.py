"""Plans the rest of a route, whatever has become of the party, the map or the rules since."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any

from hexnb.analysis import search
from hexnb.analysis.decisions import is_day_watch
from hexnb.analysis.plan import Plan, costs_from
from hexnb.analysis.policy import Policy
from hexnb.analysis.resupply import at_haven, shortfalls
from hexnb.analysis.route_building import extended, way_out
from hexnb.analysis.step_costs import StepCosts
from hexnb.errors import RuleError
from hexnb.grid import Cell, distance
from hexnb.rules import State
from hexnb.rules.engine import Situation, Surroundings
from hexnb.rules.misled_route import split_at_edge
from hexnb.rules.route_ahead import RouteAhead
from hexnb.world import Ruleset, World

_NEAR = 2
"""A party that was moved this few hexes from its route goes back to it."""


def resumed_plan(world: World, state: State, choices: Mapping[str, Any]) -> Plan:
    """`choices` replace those with which the party set out."""
    if not state.route:
        raise RuleError("The party isn't following a route. Give a destination.")
    if not (route := misled_parts(world, state)[0]):
        raise RuleError(
            "The map ends here, and the party's directions lead on. Give it its bearings, or "
            "another route."
        )
    if given := sorted(choices.keys() & {"back", "stay"} - {c.key for c in world.ruleset.choices}):
        raise RuleError(f"“{given[0]}” needs a destination too.")
    route = _less_time_stayed(world.ruleset, state, route)
    kept = {name: v for name, v in route.choices.items() if _is_offered(world, state, name, v)}
    costs = costs_from(world.ruleset, world, state, kept | dict(choices))
    if levels := costs.policy.options.resupply:
        now = Situation.of(costs.state)
        if route.passed_haven or at_haven(Surroundings(world, costs.state), now):
            full = {name: levels[name] for name in shortfalls(costs.state.supplies, levels)}
            topped_up = replace(costs.state, supplies=costs.state.supplies | full)
            costs = StepCosts(world, topped_up, costs.choices)
    if route.behind and _is_open(costs, [route.behind, *route.hexes]):
        plan = Plan(costs, route, resumes=True)
        with suppress(RuleError):  # An edit may have cut off a party that had veered.
            _ = plan.cells
            return plan
    return Plan(
        costs, replace(_mended(costs, route), passed_haven=route.passed_haven), resumes=True
    )


def misled_parts(world: World, state: State) -> tuple[RouteAhead | None, RouteAhead | None]:
    """The route to walk, and any rest of it that a veer has put beyond the map's edge."""
    if state.route and state.belief and state.belief.route_end:
        return split_at_edge(state.route, world)
    return state.route, None


def _less_time_stayed(rules: Ruleset, state: State, route: RouteAhead) -> RouteAhead:
    """Watches that the GM has played at the destination are part of the stay."""
    if not route.as_of:
        return route
    a_day = len(rules.watches)
    first, now = route.as_of[0] * a_day + route.as_of[1], state.day * a_day + state.watch
    played = range(first, min(now, first + 2 * route.stay + 1))
    stayed = min(sum(is_day_watch(rules, n % a_day) for n in played), route.stay)
    return route.skipping(min(stayed, len(route.hexes) - 1)) or route


def _mended(costs: StepCosts, route: RouteAhead) -> RouteAhead:
    """The route from where the party is now, by ways that are open now."""
    world, here, goal = costs.world, costs.state.position, route.goal
    for end in {goal, route.hexes[-1]}:
        if end not in world:
            label = world.grid.label(end)
            raise RuleError(f"The route's end, {label}, is no longer on the map. Pick another.")
    back = route.hexes[len(route.hexes) - route.way_back :]
    if route.way_out:
        stages = [s for s in route.stages[: len(route.waypoints) + 1] if s[-1] in world]
    elif route.stay and here.cell == goal:
        stages = [(goal,)]
    else:
        # The party has left its destination, which ends any stay.
        return way_out(costs, _joining(costs, back or (goal,)) or [here.cell], [])
    way = _joining(costs, stages[0])
    for before, stage in pairwise(stages):
        way += _onward(costs, before[-1], stage)
    out = way_out(costs, way or [here.cell], [stage[-1] for stage in stages[:-1]])
    return extended(out, goal, route.stay, back and _onward(costs, goal, back))


def _onward(costs: StepCosts, start: Cell, stage: Sequence[Cell]) -> Sequence[Cell]:
    intact = _is_open(costs, [start, *stage])
    return stage if intact else search.way_to(costs, stage[-1], search.fastest, start)


def _is_offered(world: World, state: State, choice: str, answer: Any) -> bool:
    try:
        Policy.of(world, state, {choice: answer})
    except RuleError:
        return False
    return True


def _is_open(costs: StepCosts, cells: Sequence[Cell]) -> bool:
    return all(cell in costs.world for cell in cells) and all(
        start == end or (distance(start, end) == 1 and not costs.obstacle(start, end))
        for start, end in pairwise(cells)
    )


def _joining(costs: StepCosts, stage: Sequence[Cell]) -> list[Cell]:
    """Back to the nearest hex of the stage and on along it, or else the fastest way to its end."""
    here = costs.state.cell
    nearest = min(reversed(range(len(stage))), key=lambda n: distance(here, stage[n]))
    if distance(here, stage[nearest]) <= _NEAR and _is_open(costs, stage[nearest:]):
        with suppress(RuleError):
            return [*search.way_to(costs, stage[nearest], search.fastest), *stage[nearest + 1 :]]
    return search.way_to(costs, stage[-1], search.fastest)
