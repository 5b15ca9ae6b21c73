"""Where one action that travels a distance can take the party, and by which steps."""

from functools import cache, partial
from itertools import pairwise

from hexnb.grid import Cell, shortest_path, within
from hexnb.rules.engine import Scope
from hexnb.rules.engine.movement import NEARLY, allowance, step_cost
from hexnb.rules.engine.rulebook import Rulebook
from hexnb.world.procedure_records import ActionRow

_UNIT = 100
"""Path searches take every step to cost at least 1, so costs are scaled up for them."""


def _cost(scope: Scope, here: Cell, there: Cell) -> float | None:
    return None if scope.obstacle(here, there) else step_cost(scope, here, there)


def _first_steps(scope: Scope, action: ActionRow) -> list[tuple[str, Cell, float]]:
    """Each open first step: its direction, its hex, and the distance that is left after it.

    The first step is a case of its own, since the distance carried over may depend on it.
    """
    grid, start = scope.world.grid, scope.position.cell
    return [
        (direction, cell, allowance(scope, action, direction) - cost + NEARLY)
        for direction, cell in zip(grid.directions, grid.neighbours(start), strict=True)
        if (cost := _cost(scope, start, cell)) is not None
    ]


def reach(scope: Scope, action: ActionRow) -> set[Cell]:
    grid, start = scope.world.grid, scope.position.cell

    @cache
    def cost(here: Cell, there: Cell) -> float | None:
        return (each := _cost(scope, here, there)) and each * _UNIT

    found = within(grid, start, (allowance(scope, action, "") + NEARLY) * _UNIT, cost)
    for direction, first, left in _first_steps(scope, action):
        found.add(first)
        if direction == scope.position.heading:
            found |= within(grid, first, left * _UNIT, cost)
    return found - {start}


def _risky(scope: Scope, book: Rulebook, here: Cell, there: Cell) -> bool:
    scope.stepping(here, there)
    rules = book.matching((scope.action, "move"), "start")
    return any(not rule.when or scope.value(rule.when) for rule in rules)


def steps_to(scope: Scope, action: ActionRow, goal: Cell) -> list[str]:
    """The steps of the shortest way that a watch can cover, and of those the surest."""
    grid, start, found = scope.world.grid, scope.position.cell, []
    cost = cache(partial(_cost, scope))
    reachable = reach(scope, action) | {start}

    @cache
    def weight(here: Cell, there: Cell) -> float | None:
        each = cost(here, there) if there in reachable else None
        return each and each * _UNIT + _risky(scope, scope.book, here, there) / 100

    for _, first, left in _first_steps(scope, action) if goal in reachable else ():
        if (rest := shortest_path(grid, first, goal, weight)) is not None:
            steps = list(pairwise([start, first, *rest]))
            if not rest or sum(cost(*step) or 0 for step in steps[1:]) <= left:
                found.append((sum(weight(*step) or 0 for step in steps), steps))
    _, best = min(found, key=lambda way: round(way[0], 6), default=(0, []))
    return [grid.heading(*step) for step in best]
