"""Plans the rest of a route, whatever has become of the party, the map or the rules since."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from hexnb.analysis import search
from hexnb.analysis.plan import Plan, costs_from
from hexnb.analysis.policy import Policy
from hexnb.analysis.step_costs import StepCosts
from hexnb.errors import RuleError
from hexnb.grid import Cell, distance
from hexnb.rules import State
from hexnb.world import World

_NEAR = 2
"""A party that was moved this few hexes from its route goes back to it."""


def resumed_plan(world: World, state: State, choices: Mapping[str, Any]) -> Plan:
    """`choices` replace those with which the party set out."""
    if not (route := state.route):
        raise RuleError("The party isn't following a route. Give a destination.")
    kept = {name: v for name, v in route.choices.items() if _is_offered(world, state, name, v)}
    costs = costs_from(world.ruleset, world, state, kept | dict(choices))
    if route.behind and _is_open(costs, [route.behind, *route.hexes]):
        plan = Plan(costs, route)
        with suppress(RuleError):  # An edit may have cut off a party that had veered.
            list(plan.way(costs.state.position, 0))
            return plan
    if route.hexes[-1] not in world:
        goal = world.grid.label(route.hexes[-1])
        raise RuleError(f"The route's end, {goal}, is no longer on the map. Pick another.")
    stages = [stage for stage in route.stages if stage[-1] in world]
    way = _joining(costs, stages[0])
    for before, stage in pairwise(stages):
        intact = _is_open(costs, [before[-1], *stage])
        way += stage if intact else search.way_to(costs, stage[-1], search.fastest, before[-1])
    return Plan(costs, way or [state.cell], via=[stage[-1] for stage in stages[:-1]])


def _is_offered(world: World, state: State, choice: str, answer: Any) -> bool:
    try:
        Policy.of(world, state, {choice: answer})
    except RuleError:
        return False
    return True


def _is_open(costs: StepCosts, cells: Sequence[Cell]) -> bool:
    return all(cell in costs.world for cell in cells) and all(
        distance(start, end) == 1 and not costs.obstacle(start, end)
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
