"""Checks the hexes of a trip, and adds its stay and its way back."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from hexnb.analysis import search
from hexnb.analysis.step_costs import StepCosts
from hexnb.analysis.trip_options import Places, cells_of
from hexnb.errors import RuleError
from hexnb.grid import Cell, distance
from hexnb.rules.route_ahead import RouteAhead


def route_through(
    costs: StepCosts, route: Places, via: Places | None, price: search.Price = search.fastest
) -> RouteAhead:
    """The whole trip whose way out is `route`. `price` picks the way back."""
    options, out = costs.policy.options, way_out(costs, route, via)
    goal = out.hexes[-1] if out.hexes else costs.state.cell
    if isinstance(options.back, tuple):
        back = list(options.back[options.back[:1] == (goal,) :])
        _check_steps(costs, [goal, *back])
    else:
        back = search.way_to(costs, options.back, price, goal, inward=True) if options.back else []
    return extended(out, goal, options.stay, back)


def extended(out: RouteAhead, goal: Cell, stay: int, back: Sequence[Cell]) -> RouteAhead:
    more = (goal,) * stay + tuple(back)
    return replace(
        out,
        hexes=out.hexes + more,
        waypoints=tuple(after + len(more) for after in out.waypoints),
        after_goal=len(more),
        way_back=len(back),
    )


def way_out(costs: StepCosts, route: Places, via: Places | None) -> RouteAhead:
    return setting_out(costs, tuple(_read(costs, route)), via)


def setting_out(costs: StepCosts, cells: tuple[Cell, ...], via: Places | None = ()) -> RouteAhead:
    """As `way_out`, for hexes that are known to be a way."""
    here = costs.state.position
    backing = bool(here.origin) and cells[0] == here.origin
    behind = here.origin if here.origin and not backing else here.cell
    legs = _turning_points(behind, cells) if via is None else _legs_to(costs, via, cells)
    waypoints = dict.fromkeys(len(cells) - leg for leg in legs if 0 < leg < len(cells))
    return RouteAhead(cells, tuple(waypoints), behind=behind, turning_back=backing)


def _turning_points(start: Cell, cells: Sequence[Cell]) -> Iterator[int]:
    for leg, (cell, onward) in enumerate(itertools.pairwise(cells), 1):
        if distance(start, onward) < distance(start, cell):
            start = cell
            yield leg


def _legs_to(costs: StepCosts, via: Places, cells: Sequence[Cell]) -> Iterator[int]:
    leg, passed = 0, (costs.state.cell, *cells)
    for cell in map(costs.world.cell, via):
        if cell not in passed[leg:]:
            raise RuleError(
                f"Those hexes don't lead through the waypoint {costs.world.grid.label(cell)} in "
                "its turn. Give the destination alone, with the waypoints."
            )
        yield (leg := passed.index(cell, leg))


def _read(costs: StepCosts, route: Places) -> list[Cell]:
    here, cells = costs.state.position, cells_of(costs.world, route)
    if not cells:
        raise RuleError("The route is empty. Give a destination, or the hexes to enter.")
    starts = [cell for cell, _ in search.ways_out(costs.world, here)]
    if cells[0] not in starts:
        cells.insert(0, min(starts, key=lambda start: distance(start, cells[0]) != 1))
    _check_steps(costs, cells)
    return cells if here.origin else cells[1:]


def _check_steps(costs: StepCosts, cells: Sequence[Cell]) -> None:
    for start, end in itertools.pairwise(cells):
        a, b = costs.world.grid.label(start), costs.world.grid.label(end)
        if distance(start, end) != 1:
            raise RuleError(
                f"The route goes from {a} to {b}, which don't adjoin. "
                "List every hex to enter, or give the destination alone, with any waypoints "
                "as `via`."
            )
        if why := costs.obstacle(start, end):
            raise RuleError(f"The route can't go from {a} to {b}. {why}")
