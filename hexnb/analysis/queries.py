"""The questions that can be asked about a trip. `policy` has the keywords of `Policy.names`."""

from collections.abc import Iterable
from contextlib import suppress
from numbers import Integral
from typing import Any, TypeAlias

import pandas as pd

from hexnb.analysis.best_routes import Route, routes
from hexnb.analysis.chain import Chain, TooLargeError
from hexnb.analysis.chain_sampling import sample_chain
from hexnb.analysis.engine_sampling import EngineSampler
from hexnb.analysis.odds import Odds
from hexnb.analysis.plan import Plan, costs_from
from hexnb.analysis.stepper import Stepper
from hexnb.analysis.trip_options import Places, places
from hexnb.errors import RuleError
from hexnb.rules import State
from hexnb.world import Ruleset, World

MAX_TRIPS = 10_000_000

RouteLike: TypeAlias = str | int | Places
"""A destination, which means the fastest way there, or else the adjoining hexes to enter."""


def _route(rules: Ruleset, world: World, state: State, route: RouteLike, **policy: Any) -> Route:
    if isinstance(route, str) or not isinstance(route, Iterable):
        return routes(rules, world, state, route, **policy).fastest
    if isinstance(route, Route):
        policy, route = route.options | policy, route.way_out
    via = policy.pop("via", None)
    costs = costs_from(rules, world, state, policy)
    return Route(Plan(costs, route, via=None if via is None else places(via)), forecast=True)


def plan_trip(rules: Ruleset, world: World, state: State, route: RouteLike, **policy: Any) -> Plan:
    """What the party does, watch by watch, as ordinary actions."""
    return _route(rules, world, state, route, **policy).plan


def forecast(rules: Ruleset, world: World, state: State, route: RouteLike, **policy: Any) -> Odds:
    """The odds of a trip from this state: exact, unless the result says otherwise."""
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
    if isinstance(n, bool) or not isinstance(n, Integral) or not 1 <= n <= MAX_TRIPS:
        raise RuleError(f"The number of trips is a whole number, 1 to {MAX_TRIPS:,}, not {n!r}.")
    if seed is not None and not (isinstance(seed, Integral) and seed >= 0):
        raise RuleError(f"The seed must be a whole number, 0 or more, not {seed!r}.")
    plan = plan_trip(rules, world, state, route, **policy)
    stepper, supplies = Stepper(plan), plan.state.supplies
    # Where a rule reads a lack, each trip's stocks pick its outcomes, which a look-up can't do.
    if not plan.book.supposed:
        with suppress(TooLargeError):
            return sample_chain(Chain(stepper, supplies), n, seed).frame()
    return EngineSampler(stepper, seed).sample(n, supplies).frame()
