"""Giving up a route. Following one needs a plan, so that is in `analysis.follow`."""

from hexnb.errors import RuleError
from hexnb.rules.events import RouteChanged
from hexnb.rules.turn import Turn


def drop_route(turn: Turn) -> None:
    if not (route := turn.state.route):
        raise RuleError("The party isn't following a route.")
    turn.title = "Route dropped"
    turn.emit(RouteChanged(None), f"The route to {turn.label(route.hexes[-1])} is dropped.")
