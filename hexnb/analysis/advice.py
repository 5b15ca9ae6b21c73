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
from hexnb.analysis.odds import Odds, percent
from hexnb.analysis.plan import Plan, conduct_at, way_to, ways_out
from hexnb.analysis.skies import felt, skies
from hexnb.errors import RuleError
from hexnb.markup import render
from hexnb.rules import State, supplies
from hexnb.words import join
from hexnb.world import Ruleset, World

EXACT_HEXES = 30
"""Past this many hexes times weathers, a route gets estimates, so that a click stays quick."""


class _Averages(NamedTuple):
    days: float
    encounters: float
    costs: dict[str, float]


def _estimate(plan: Plan) -> _Averages:
    state, conduct = plan.state, plan.conduct
    tolls = [conduct.toll(*step) for step in itertools.pairwise((state.cell, *plan.route))]
    watches = state.watch + sum(toll.likely_watches for toll in tolls)
    a_day = len(plan.rules.watches) - 1
    days = max((watches + (a_day - 1) / 2) / a_day, 1)
    demands = supplies.night_demands(plan.rules, plan.world, conduct.company, plan.policy.fire)
    costs = {demand.resource: demand.amount * (days - 1) for demand in demands}
    return _Averages(days, sum(toll.encounters for toll in tolls), costs)


class Route:
    """One way to a hex. `days`, `encounters` and `costs` are averages; estimates unless `exact`."""

    def __init__(self, plan: Plan, exact: bool) -> None:
        self.plan, self.exact = plan, exact
        self.cells, self.hexes = plan.route, plan.labels

    @cached_property
    def _averages(self) -> _Averages:
        if not self.exact:
            return _estimate(self.plan)
        return _Averages(self.odds.mean_days, self.odds.mean_encounters, self.odds.mean_costs)

    @property
    def days(self) -> float:
        return self._averages.days

    @property
    def encounters(self) -> float:
        return self._averages.encounters

    @property
    def costs(self) -> dict[str, float]:
        return dict(self._averages.costs)

    @cached_property
    def odds(self) -> Odds:
        """The exact odds, however long the route."""
        return Odds(self.plan)

    def summary(self) -> dict[str, str]:
        about, places = ("", 1) if self.exact else ("about ", 0)
        used = (supplies.amount_of(round(n), name) for name, n in self.costs.items() if round(n))
        lines = {
            "Hexes": f"{len(self.hexes):,}",
            "Days": f"{about}{self.days:,.{places}f}",
            "Encounters": f"{about}{self.encounters:,.{places}f}",
            "Supplies": f"{about}{join(used)}".removesuffix("about ") or "none",
        }
        if self.exact:
            lines["Days"] += f" (95% by {self.odds.day_by()})"
            lines["Hungry"] = percent(self.odds.p_hungry)
            lines |= {"No fire": percent(self.odds.p_no_fire)} if self.plan.rules.fire else {}
        return lines

    def __iter__(self) -> Iterator[str]:
        """Its hexes, so that it can be given to `forecast` and `simulate`."""
        return iter(self.hexes or [self.plan.state.cell])

    def __repr__(self) -> str:
        return "; ".join(f"{name.lower()} {text}" for name, text in self.summary().items())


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
    exact: bool | None = None,
    **policy: Any,
) -> Routes:
    """The way with the fewest watches to expect, and the way with the fewest encounters."""
    conduct, goal = conduct_at(rules, world, state, policy), world.cell(hex)
    prices = search.fastest, search.safest
    ways = dict.fromkeys(tuple(way_to(conduct, state.position, goal, price)) for price in prices)
    if exact is None:
        weathers = {felt(weather) for weather in skies(world, state)[0]}
        exact = max(map(len, ways)) * len(weathers) <= EXACT_HEXES
    found = [Route(Plan(rules, world, state, way or [goal], **policy), exact) for way in ways]
    if len(found) == 1:
        return Routes(found[0], found[0])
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
    conduct = conduct_at(rules, world, state, policy)
    finder = search.Search(conduct, lambda toll: toll.watches)
    slack = 1e-6
    reached = [
        (rows, np.ceil(costs + spent - slack))
        for start, spent in ways_out(conduct, state.position)
        for rows, costs in [finder.costs(start, max(within - spent, 0) + slack)]
    ]
    rows, watches = (np.concatenate(part) for part in zip(*reached, strict=True))
    order = np.argsort(watches, kind="stable")
    order = order[~pd.Index(rows[order]).duplicated() & (watches[order] <= within)]
    index = pd.Index(finder.survey.labels[rows[order]], dtype="str", name="hex")
    return pd.Series(watches[order].astype(np.int64), index, name="watches")
