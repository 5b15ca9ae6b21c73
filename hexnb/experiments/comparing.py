"""Compares two campaigns, or two variants of one."""

from collections.abc import Sequence
from typing import Any

from hexnb.analysis import RouteLike
from hexnb.campaign import Campaign
from hexnb.errors import RuleError
from hexnb.experiments.odds_comparison import OddsComparison
from hexnb.experiments.play_comparison import PlayComparison
from hexnb.experiments.procedures import ProcedureLike
from hexnb.experiments.trip_start import TripStart, as_campaign, repeatable_route
from hexnb.world import World
from hexnb.world.procedure_sheets import is_stock


def compare(
    before: Campaign | World,
    after: Campaign | World,
    route: RouteLike | None = None,
    *,
    names: Sequence[str] = ("before", "after"),
    rules: ProcedureLike | None = None,
    **trip: Any,
) -> PlayComparison | OddsComparison:
    """Compare what has happened in two campaigns or, given a route, the odds of that trip in each.

    A trip takes `start`, `new_party` and the policy of `forecast`. A world is tried under `rules`,
    or else under a procedure of its own, or else under that of the campaign beside it.
    """
    if isinstance(names, str) or len(names) != 2 or names[0] == names[1]:
        raise RuleError('Give two different names, as in names=("before", "after").')
    sides = dict(zip(names, (before, after), strict=True))
    games = {name: side for name, side in sides.items() if isinstance(side, Campaign)}
    if route is None:
        if len(games) < 2 or trip:
            raise RuleError("Give a route to compare a trip, or two campaigns to compare play.")
        return PlayComparison(games)
    route = repeatable_route(route)
    beside = next((game.world.procedure for game in games.values()), None)
    starts = {}
    for name, side in sides.items():
        borrows = isinstance(side, World) and is_stock(side.procedure)
        starts[name] = TripStart.of(as_campaign(side, rules or (beside if borrows else None)))
    return OddsComparison.of_trip(starts, {"route": route, **trip})
