"""The questions that can be asked about a trip. `policy` always has the fields of `Policy`."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import pandas as pd

from hexnb.analysis.advice import Route, routes
from hexnb.analysis.odds import Odds
from hexnb.analysis.plan import Places, Plan
from hexnb.analysis.sampling import sample
from hexnb.rules import State
from hexnb.world import Ruleset, World

RouteLike: TypeAlias = str | int | Places
"""A destination, which means the fastest way there, or else the adjoining hexes to enter."""


def _route(rules: Ruleset, world: World, state: State, route: RouteLike, **policy: Any) -> Route:
    if isinstance(route, str) or not isinstance(route, Iterable):
        return routes(rules, world, state, route, **policy).fastest
    return Route(Plan(rules, world, state, route, **policy), exact=True)


def plan_trip(rules: Ruleset, world: World, state: State, route: RouteLike, **policy: Any) -> Plan:
    """What the party does, watch by watch, as ordinary actions."""
    return _route(rules, world, state, route, **policy).plan


def forecast(rules: Ruleset, world: World, state: State, route: RouteLike, **policy: Any) -> Odds:
    """The exact odds of a trip from this state."""
    return _route(rules, world, state, route, **policy).odds


def simulate(
    rules: Ruleset,
    world: World,
    state: State,
    route: RouteLike,
    n: int = 10_000,
    seed: int | None = None,
    **policy: Any,
) -> pd.DataFrame:
    """A row for each of `n` trips from this state."""
    return sample(plan_trip(rules, world, state, route, **policy), n, seed)
