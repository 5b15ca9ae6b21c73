"""Whether the party's food will last it home."""

import math
from typing import Any, NamedTuple

from hexnb.analysis import search
from hexnb.analysis.checkpoints import checkpoint
from hexnb.analysis.odds import Odds
from hexnb.analysis.plan import Plan, costs_from
from hexnb.analysis.resupply import at_haven
from hexnb.analysis.route_building import extended, way_out
from hexnb.analysis.solvers import solve
from hexnb.analysis.step_costs import StepCosts
from hexnb.grid import Cell, distance
from hexnb.rules import State
from hexnb.rules.engine import Situation, Surroundings
from hexnb.world import World

RISK = 0.05
"""A greater chance of running short is worth a warning."""
MARGIN_DAYS = 2
"""One more day out, and the day back that it adds."""


class FoodWarning(NamedTuple):
    home: Cell
    name: str
    """The haven's. Blank for the campaign's start."""
    supply: str
    days: float
    """How long the way home takes on average, counting today."""
    chance: float
    """Of running short, for a party that turns home now."""
    chance_later: float
    """Likewise, for one that first spends `MARGIN_DAYS` more days."""

    @property
    def urgent(self) -> bool:
        return self.chance > RISK


def food_warning(
    world: World,
    state: State,
    start: Cell,
    policy: dict[str, Any],
) -> FoodWarning | None:
    """None while there is food to spare, or no way home. `start` is home if no haven is known."""
    if at_haven(Surroundings(world, state), Situation.of(state)):
        return None
    costs = costs_from(world.ruleset, world, state, policy)
    known = filter(None, map(world.own.features.get, state.chart.known))
    havens = {f.hex: f.name for f in known if f.haven and state.chart.knows(f)}
    home = _nearest(costs, list(havens)) or _nearest(costs, [start] * (start in world))
    if not home or not (way := search.way_to(costs, home, search.fastest)):
        return None

    # A party that is part-way across a hex first leaves it one way or the other.
    first = way[:1] if state.position.origin else []
    stay = MARGIN_DAYS * world.ruleset.day_watches
    out = way_out(costs, first or [state.cell], [])
    later = Odds(
        solve(Plan(costs, extended(out, (first or [state.cell])[0], stay, way[len(first) :])))
    )
    food = costs.policy.food
    if (supply := food if food in later.mean_costs else later.main_supply) is None:
        return None
    lack = world.ruleset.lack_of(supply)
    if later.lacks[lack] <= RISK:
        return None
    now = Odds(solve(Plan(costs, way)))
    name = havens.get(home, "")
    return FoodWarning(home, name, supply, now.mean_days, now.lacks[lack], later.lacks[lack])


def _nearest(costs: StepCosts, homes: list[Cell]) -> Cell | None:
    """By the watches to expect. The nearest in a straight line bounds the search."""
    if not homes:
        return None
    finder, here = search.WaySearch.priced(costs, search.fastest), costs.state.cell
    checkpoint()
    found = finder.way(here, min(homes, key=lambda home: distance(here, home)))
    rows, prices = finder.costs(here, found[1] + 1 if found else math.inf)
    price_of = dict(zip(finder.arrays.cells[rows].tolist(), prices.tolist(), strict=True))
    return min(filter(price_of.__contains__, sorted(homes)), key=price_of.__getitem__, default=None)
