"""A party that doesn't know that it has veered keeps to its route's directions, not its hexes."""

from collections.abc import Callable
from dataclasses import replace

from hexnb.grid import Cell
from hexnb.grid.offset import Offset
from hexnb.rules.route_ahead import RouteAhead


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
