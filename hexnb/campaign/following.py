"""Following a route."""

from collections.abc import Collection, Iterable
from itertools import islice
from typing import TYPE_CHECKING, Any

from pandas.api.types import is_list_like

from hexnb.campaign.base import Base
from hexnb.campaign.report import Report
from hexnb.dice import Rolls
from hexnb.errors import RuleError
from hexnb.rules.route_entries import FOLLOW_ACTION

if TYPE_CHECKING:
    from hexnb.analysis import Route, RouteLike


class Following(Base):
    def follow(
        self,
        route: "RouteLike | None" = None,
        *,
        via: str | int | Iterable[str | int] | None = None,
        watches: int | None = None,
        rolls: Rolls | None = None,
        ask: bool | Collection[str] = False,
        **policy: Any,
    ) -> Report:
        """Play watches along a route, nights included, until something needs the GM. One undo.

        `route`, the waypoints `via` and `policy` are as for `forecast`. One of `routes` brings its
        own. With no route, the party goes on with the one that it has. `watches` is the most to
        play. In `rolls`, a list is used up from watch to watch, and a lone number serves them all.
        """
        from hexnb.analysis import Odds
        from hexnb.analysis.best_routes import Route, Routes
        from hexnb.analysis.trip_options import MAX_ROUTE, places

        if isinstance(route, Routes):
            raise RuleError(
                "Those are two routes. Follow either their `fastest` or their `safest`."
            )
        if isinstance(route, Odds):
            raise RuleError(
                "That is a forecast. Follow the destination or the hexes that it is of."
            )
        if route is None and policy.keys() & {"to", "destination", "hex"}:
            raise RuleError('Give the destination first, with no name, as in follow("0507").')
        if isinstance(route, Route):
            via = route.via if via is None else via
            policy, route = route.plan.choices | route.options | policy, route.way_out
        listed = list(islice(route, MAX_ROUTE + 1)) if is_list_like(route) else route  # type: ignore[arg-type]
        via = None if via is None else places(via)
        return self.act(
            FOLLOW_ACTION,
            rolls=rolls,
            ask=ask,
            route=listed,
            via=via,
            choices=policy,
            watches=watches,
        )

    def route_ahead(self, *, exact: bool | None = None, **policy: Any) -> "Route | None":
        """What is left of the route being followed, with its odds, or None if there is none."""
        now = self.journal.now
        if not now.state.route:
            return None
        from hexnb.analysis.best_routes import route_for
        from hexnb.analysis.resuming import resumed_plan

        return route_for(resumed_plan(now.prep.world, now.state, policy), exact)

    def drop_route(self) -> Report:
        """Give up the route being followed. No time passes."""
        return self.act("drop_route")
