"""A party that doesn't know that it has veered keeps to its route's directions, not its hexes."""

from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile

from hexnb.grid import Cell
from hexnb.grid.offset import Offset
from hexnb.rules.route_ahead import RouteAhead
from hexnb.world import World


def _moved(route: RouteAhead, move: Callable[[Cell], Cell]) -> RouteAhead:
    return replace(route, hexes=tuple(map(move, route.hexes)), behind=None, turning_back=False)


def misled(
    route: RouteAhead | None, end: Cell | None, old: Offset, new: Offset
) -> tuple[RouteAhead | None, Cell | None]:
    """The hexes that the same directions lead through after a veer, and the end that was meant."""
    if not route:
        return None, None
    return _moved(route, lambda cell: new.true_of(old.believed_of(cell))), end or route.hexes[-1]


def as_meant(route: RouteAhead | None, end: Cell | None) -> RouteAhead | None:
    return _moved(route, Offset(route.hexes[-1], end).believed_of) if route and end else route


def split_at_edge(route: RouteAhead, world: World) -> tuple[RouteAhead | None, RouteAhead | None]:
    """A route that a veer has made end off the map: as far as the map goes, and the rest."""
    if route.goal in world and route.hexes[-1] in world:
        return route, None
    hexes = tuple(takewhile(world.__contains__, route.hexes))
    cut = len(route.hexes) - len(hexes)
    first = replace(
        route,
        hexes=hexes,
        waypoints=tuple(n - cut for n in route.waypoints if n > cut),
        after_goal=max(route.after_goal - cut, 0),
        way_back=max(route.way_back - cut, 0),
    )
    return first if hexes else None, route.skipping(len(hexes))


def rejoined(first: RouteAhead | None, rest: RouteAhead | None) -> RouteAhead | None:
    """The reverse of `split_at_edge`."""
    if not (first and rest):
        return first or rest
    return replace(
        first,
        hexes=first.hexes + rest.hexes,
        waypoints=(*(n + len(rest.hexes) for n in first.waypoints), *rest.waypoints),
        after_goal=first.after_goal + rest.after_goal,
        way_back=first.way_back + rest.way_back,
    )
