"""Tries every combination of some settings on one trip."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import pandas as pd
from pandas.api.types import is_list_like

from hexnb.analysis import Policy, RouteLike, forecast, simulate
from hexnb.analysis.executors import in_batches
from hexnb.campaign import Campaign
from hexnb.campaign.tunable_rows import changes_for, row_key
from hexnb.commands.edits.tuning import checked
from hexnb.commands.edits.updating import only_at_the_start
from hexnb.errors import HexnbError, RuleError
from hexnb.experiments.odds_comparison import mean_conditions
from hexnb.experiments.procedures import ProcedureLike
from hexnb.experiments.trip_start import TripStart, as_campaign, repeatable_route
from hexnb.progress import Progress, reporting
from hexnb.world import World, stock_procedure
from hexnb.world.procedure import DEFAULT
from hexnb.world.ruleset import ruleset_of

MAX_POINTS = 100_000


class _SweepRequest(NamedTuple):
    trip_start: TripStart
    route: RouteLike
    start: str | int | None
    new_party: bool
    policy: Mapping[str, Any]
    n: int | None
    seed: int
    conditions: bool

    def is_choice(self, name: str, value: object) -> bool:
        """Where a setting has the same name, the value tells which is meant."""
        # A trip takes the default procedure's choices under any other.
        for rules in (self.trip_start.world.ruleset, ruleset_of(stock_procedure(DEFAULT))):
            if name in rules.settings:
                return name in rules.choices and value in [*rules.answers(rules.choices[name])]
            if name in Policy.names(rules):
                return True
        return False

    def variant(self, point: Mapping[str, Any]) -> tuple[TripStart, dict[str, Any]]:
        choices = {name: value for name, value in point.items() if self.is_choice(name, value)}
        settings = {name: value for name, value in point.items() if name not in choices}
        world, _ = checked(
            self.trip_start.world, changes_for(self.trip_start.world, settings=settings)
        )
        policy, trip_start = {**self.policy, **choices}, self.trip_start._replace(world=world)
        trip_start.check_policy(policy)
        return trip_start, policy


_Result: TypeAlias = pd.DataFrame | str
"""A combination's rows, or why its trip can't be made."""


def _result(request: _SweepRequest, point: Mapping[str, Any]) -> _Result:
    try:
        trip_start, policy = request.variant(point)
        outset = trip_start.rules_world_state(request.start, new_party=request.new_party)
        if request.n is None:
            odds = forecast(*outset, request.route, **policy)
            conditions = mean_conditions(odds) if request.conditions else {}
            return pd.DataFrame([odds.measures() | conditions])
        return simulate(*outset, request.route, request.n, request.seed, **policy)
    except HexnbError as error:
        return str(error)


def _run(request: _SweepRequest, points: Sequence[Mapping[str, Any]]) -> list[_Result]:
    return [_result(request, point) for point in points]


def _joined(points: Sequence[Mapping[str, Any]], results: Sequence[_Result]) -> pd.DataFrame:
    """Each combination beside its rows. An impossible one has one row, with its `error`."""
    sound = next((result for result in results if not isinstance(result, str)), None)
    if sound is None:
        where = ", ".join(f"{name} = {value}" for name, value in points[0].items())
        raise RuleError(f"With {where}: {results[0]}")
    frames = [pd.DataFrame({"error": [r]}) if isinstance(r, str) else r for r in results]
    rows = pd.concat(frames, ignore_index=True)
    if "error" in rows:
        flags = dict.fromkeys(sound.select_dtypes("bool").columns, "boolean")
        rows = rows[[*sound.columns, "error"]].astype(flags)
    labels = pd.DataFrame(points)
    labels = labels.loc[labels.index.repeat(list(map(len, frames)))].reset_index(drop=True)
    # What is left of a supply is a result, and its starting amount a setting, by the same name.
    return labels.join(rows.rename(columns={name: f"{name}_result" for name in labels}))


def _axes(request: _SweepRequest, grid: Mapping[str, Iterable[Any]]) -> dict[str, list[Any]]:
    """Check each value by itself, so that a mistake is refused before any work is done."""
    if not isinstance(grid, Mapping) or not grid:
        raise RuleError('Give the values to try by name, as in {"hex_miles": [3, 6, 12]}.')
    axes = {
        name: list(itertools.islice(values, MAX_POINTS + 1)) if is_list_like(values) else [values]
        for name, values in grid.items()
    }
    if not 0 < math.prod(map(len, axes.values())) <= MAX_POINTS:
        raise RuleError(f"A sweep takes 1 to {MAX_POINTS:,} combinations. Change its lists.")
    world = request.trip_start.world
    for name, values in axes.items():
        for value in values:
            request.variant({name: value})
        if request.new_party or request.trip_start.beginning or request.is_choice(name, values[0]):
            continue
        if only_at_the_start(world, "settings", row_key(world, "settings", name)):
            raise RuleError(f"“{name}” counts only when a campaign begins. Sweep a new party.")
    return axes


def sweep(
    source: Campaign | World,
    route: RouteLike,
    grid: Mapping[str, Iterable[Any]],
    *,
    executor: Executor | None = None,
    progress: Progress = True,
    n: int | None = None,
    seed: int = 0,
    conditions: bool = False,
    rules: ProcedureLike | None = None,
    start: str | int | None = None,
    new_party: bool = False,
    **policy: Any,
) -> pd.DataFrame:
    """The odds of a trip for each combination of the settings, or choices, in `grid`.

    With `new_party`, the trip is made by the party that a new campaign would begin with.
    With `conditions`, it also has the mean of each condition, which takes about twice as long.
    With `n`, each has that many simulated trips instead, a row a trip, all from the same `seed`.
    The frame is the same on any executor, with any number of workers. A combination whose trip
    can't be made has one blank row, with the reason in a column `error`. `progress` may be a
    function, which is told how many are done and how many there are. What it raises ends the sweep.
    """
    request = _SweepRequest(
        TripStart.of(as_campaign(source, rules)),
        repeatable_route(route),
        start,
        new_party,
        policy,
        n,
        seed,
        conditions,
    )
    axes = _axes(request, grid)
    points = [dict(zip(axes, each, strict=True)) for each in itertools.product(*axes.values())]
    results: list[_Result] = []
    with reporting(progress, len(points), "variant") as advance:
        if executor is None:
            for point in points:
                results.append(_result(request, point))
                advance(1)
        else:
            # A map's picture can be tens of megabytes, and no trip depends on it.
            world = replace(request.trip_start.world, images={})
            work = partial(
                _run, request._replace(trip_start=request.trip_start._replace(world=world))
            )
            results = in_batches(work, points, executor, advance)
    return _joined(points, results)
