"""For the GM: the fastest and the safest way to a hex, and how far off every hex is."""

import itertools
import math
from collections.abc import Iterator
from functools import cached_property
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from hexnb.analysis import search
from hexnb.analysis.chain import TooLargeError
from hexnb.analysis.odds import Odds
from hexnb.analysis.plan import Plan, costs_from
from hexnb.analysis.relevance import THREAT
from hexnb.analysis.route_building import route_through
from hexnb.analysis.solvers import Exact, solve
from hexnb.analysis.times import TripTimes
from hexnb.analysis.trip_options import Places, places
from hexnb.errors import RuleError
from hexnb.grid import Cell
from hexnb.markup import render
from hexnb.rules import State
from hexnb.rules.supplies import is_die
from hexnb.words import count, join, percent
from hexnb.world import Ruleset, World

_SLACK = 1e-6
EXACT_HEXES = 30
"""Past this many hexes times weathers, a route's odds wait until they are asked for."""


class Route:
    """One way to a hex. `days`, `encounters` and `costs` are averages, taken from `odds`.

    If it is `estimated`, its summary has only `fewest_days`, and `odds` waits until it is used.
    """

    def __init__(self, plan: Plan, forecast: bool | None) -> None:
        """With `forecast=None`, the figures come from the odds if those are exact and quick."""
        self.plan, self._forecast = plan, forecast
        self.cells, label = plan.cells, plan.world.grid.label
        self.hexes, self.via = tuple(map(label, self.cells)), tuple(map(label, plan.waypoints))

    @property
    def way_out(self) -> list[str]:
        """The hexes up to the destination, which with `options` give this same trip."""
        plan = self.plan
        back = len(plan.way_back) if plan.arrival or plan.whole.stay else 0
        return list(self.hexes[: len(self.hexes) - back]) or [self._label(plan.state.cell)]

    @property
    def options(self) -> dict[str, Any]:
        """Its `back`, `stay` and `resupply`, as far as it has them."""
        plan, levels = self.plan, self.plan.options.resupply
        back = list(map(self._label, plan.way_back)) if plan.arrival or plan.whole.stay else []
        options = {"back": back, "stay": plan.whole.stay}
        options = {name: value for name, value in options.items() if value}
        if back or levels != {}:
            options["resupply"] = True if levels is None else dict(levels)
        return options

    def _label(self, cell: Cell) -> str:
        return self.plan.world.grid.label(cell)

    @cached_property
    def _quick_odds(self) -> Odds | None:
        try:
            return Odds(Exact(self.plan, quickly=True))
        except TooLargeError:
            return None

    @property
    def estimated(self) -> bool:
        return self._quick_odds is None if self._forecast is None else not self._forecast

    @property
    def exact(self) -> bool:
        return not self.estimated and self.odds.exact

    @property
    def fewest_days(self) -> int:
        """Counting today, in calm weather, with no watch lost, delayed or spent at rest."""
        plan, here = self.plan, self.plan.state.position
        # A first step that is partly made may take next to no time.
        cells = self.cells if here.origin or here.carry else (here.cell, *self.cells)
        watches = sum(plan.costs.watches(*step)[0] for step in itertools.pairwise(cells))
        watches += plan.whole.stay
        if here.origin and cells:
            watches += dict(search.ways_out(plan.world, here))[cells[0]]
        return max(math.ceil((plan.state.watch + watches) / plan.rules.day_watches - _SLACK), 1)

    @property
    def days(self) -> float:
        return self.odds.mean_days

    @property
    def encounters(self) -> float:
        return self.odds.mean_encounters

    @property
    def costs(self) -> dict[str, float]:
        return self.odds.mean_costs

    @cached_property
    def odds(self) -> Odds:
        """The forecast, however long the route."""
        # Quick odds serve if they are there, but a try for them would only be repeated by `solve`.
        return vars(self).get("_quick_odds") or Odds(solve(self.plan))

    def summary(self) -> dict[str, str]:
        lines = {"Hexes": f"{len(self.hexes):,}"}
        if self.estimated:
            return lines | {"Days": f"at least {self.fewest_days:,} in calm weather"}
        about = "about " * (not self.odds.exact_course)
        threat = f"{'about ' * (not self.exact)}{self.odds.mean_threat:,.1f}"
        rules, costs = self.plan.rules, {name: round(n) for name, n in self.costs.items()}
        used = (
            f"{count(n, 'use')} of {name}" if is_die(rules, name) else rules.amount_of(n, name)
            for name, n in costs.items()
            if n
        )
        lines |= {
            "Days": f"{about}{self.days:,.1f} (95% by {self.odds.day_by()})",
            "Encounters": f"{about}{self.encounters:,.1f}",
            **({"Threat": threat} if THREAT in self.plan.book.measured else {}),
            "Supplies": f"{about}{join(used)}".removesuffix("about ") or "none",
        }
        return lines | {lack.capitalize(): percent(p) for lack, p in self.odds.lacks.items()}

    def __iter__(self) -> Iterator[str]:
        """Its hexes, so that it can be given to `forecast` and `simulate`."""
        return iter(self.hexes or [self.plan.state.cell])

    def __repr__(self) -> str:
        return "; ".join(f"{name.lower()} {text}" for name, text in self.summary().items())


def _is_long(plan: Plan) -> bool:
    return len(plan.route) * TripTimes(plan).weathers > EXACT_HEXES


def route_for(plan: Plan, exact: bool | None = None) -> Route:
    return Route(plan, False if exact is None and _is_long(plan) else exact)


class Routes(NamedTuple):
    """The two are one object where the fastest way is also the safest."""

    fastest: Route
    safest: Route

    @property
    def named(self) -> dict[str, Route]:
        if self.fastest is self.safest:
            return {"Fastest and safest": self.fastest}
        return {"Fastest": self.fastest, "Safest": self.safest}

    def __repr__(self) -> str:
        return "\n".join(f"{k}: {v!r}\n  {'-'.join(v.hexes)}" for k, v in self.named.items())

    def _repr_html_(self) -> str:
        summaries = {
            name: route.summary() | {"Way": " ".join(route.hexes)}
            for name, route in self.named.items()
        }
        return render("analysis/routes.html", summaries=summaries, colours=())


def routes(
    rules: Ruleset,
    world: World,
    state: State,
    hex: str | int,
    *,
    via: str | int | Places | None = None,
    exact: bool | None = None,
    **policy: Any,
) -> Routes:
    """The way with the fewest watches to expect, and the way with the fewest encounters."""
    costs, goal = costs_from(rules, world, state, policy), world.cell(hex)
    waypoints = [world.cell(place) for place in places(via)]
    stages = list(zip([None, *waypoints], [*waypoints, goal], strict=True))
    ways = {}
    for price in search.fastest, search.safest:
        way = [cell for start, end in stages for cell in search.way_to(costs, end, price, start)]
        whole = route_through(costs, way or [goal], waypoints, price)
        ways[whole.hexes] = whole
    plans = [Plan(costs, whole) for whole in ways.values()]
    if exact is None and any(map(_is_long, plans)):
        exact = False
    found = [Route(plan, exact) for plan in plans]
    if len(found) > 1 and exact is None and any(route.estimated for route in found):
        found = [Route(plan, forecast=False) for plan in plans]
    if len(found) == 1 or found[0].estimated:
        return Routes(found[0], found[-1])
    # The search knows nothing of havens, weather or nightfall, so the odds have the last word.
    return Routes(
        min(found, key=lambda route: (round(route.days, 9), route.encounters)),
        min(found, key=lambda route: (round(route.encounters, 9), route.days)),
    )


def watches_from_party(
    rules: Ruleset, world: World, state: State, within: float = math.inf, **policy: Any
) -> pd.Series:
    """The fewest travel watches to each hex, in calm weather and never lost, nearest first."""
    if not isinstance(within, Real) or not within >= 0:
        raise RuleError(f"“within” is a number of watches, 0 or more, not {within!r}.")
    step_costs = costs_from(rules, world, state, policy)
    finder = search.WaySearch.priced(step_costs, lambda cost: cost.watches)
    reached = [
        (rows, np.ceil(costs + spent - _SLACK))
        for start, spent in search.ways_out(step_costs.world, state.position)
        for rows, costs in [finder.costs(start, max(within - spent, 0) + _SLACK)]
    ]
    rows, watches = (np.concatenate(part) for part in zip(*reached, strict=True))
    order = np.argsort(watches, kind="stable")
    order = order[~pd.Index(rows[order]).duplicated() & (watches[order] <= within)]
    index = pd.Index(finder.arrays.labels[rows[order]], dtype="str", name="hex")
    return pd.Series(watches[order].astype(np.int64), index, name="watches")
