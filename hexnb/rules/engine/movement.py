"""The kinds of action that move the party: crossing a hex, turning back, and travelling."""

import math
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from hexnb.errors import PlaceError, RuleError
from hexnb.formulas.evaluation import SLACK
from hexnb.grid import Cell
from hexnb.rules.engine import happenings as h
from hexnb.rules.engine.runner import Runner
from hexnb.rules.engine.scope import Scope
from hexnb.rules.state import Position
from hexnb.words import count
from hexnb.world import World
from hexnb.world.procedure_records import ActionRow

NEARLY = 1e-6
"""Thirds of a hex must add up to a whole one."""
LEAST_COST = 0.05
MAX_WATCHES = 1000
PACE = "pace"
"""The choice that stays fixed while the party is part-way across a hex."""


def step_cost(scope: Scope, start: Cell, end: Cell) -> float:
    """In watches for an action that crosses, and in hexes of distance for one that travels."""
    scope.stepping(start, end)
    return float(max(scope.value("setting.step_cost"), LEAST_COST))


def watches_to_cross(scope: Scope, start: Cell, end: Cell) -> int:
    return min(math.ceil(step_cost(scope, start, end) - SLACK), MAX_WATCHES)


def check_step(scope: Scope, start: Cell, direction: str) -> Cell:
    end = scope.land.neighbour(start, direction)
    if why := scope.obstacle(start, end):
        label = scope.world.grid.label(start)
        raise RuleError(f"The party can't go {direction} from {label}. {why}")
    return end


def _veer(run: Runner, start: Cell, direction: str) -> Cell | None:
    """The hex to the left or right of the one intended, or None if that is blocked."""
    left = run.dice.check("veer", int(run.value("setting.veer_left")), "left", "right")
    end = run.land.neighbour(start, run.world.grid.turn(direction, -1 if left else 1))
    return None if run.obstacle(start, end) else end


def _held_up(run: Runner) -> bool:
    """A delay takes this watch."""
    if delayed := run.delay > 0:
        run.add_delay(-1)
    return delayed


def _lose_way(
    run: Runner, meant: Cell = "", instead: Cell | None = None, *, made_way: bool = False
) -> None:
    run.site = None
    run.happen(h.Lost(True, made_way, meant, instead) if instead else h.Lost(False, made_way))


def move_to(run: Runner, position: Position, entered: Sequence[Cell]) -> None:
    """Move the party, and run the rules on entering each hex."""
    before = run.position
    if position != before or entered:
        run.position, run.site = position, None
        run.happen(h.Moved(position, tuple(entered)))
    run.stepping(before.origin or before.cell, position.cell)
    for start, end in pairwise((before.cell, *entered)):
        run.stepping(start, end)
        run.run_moment("enter")


def _stay_put(run: Runner) -> None:
    run.stepping(run.position.origin or run.position.cell, run.position.cell)


def _before_moving(run: Runner) -> None:
    run.moving = True
    run.run_stage("start")
    run.moving = False


# Crossing a hex by watches


def keep_pace(scope: Scope) -> None:
    if scope.position.origin and PACE in scope.choices:
        scope.choices = scope.choices | {PACE: scope.position.pace}


def _entering(scope: Scope, start: Cell, end: Cell) -> Position:
    """The party about to enter a hex, with its cost and pace fixed."""
    pace = scope.choices.get(PACE, "")
    return Position(end, start, 0, watches_to_cross(scope, start, end), str(pace))


def crossing(scope: Scope, direction: str | None) -> Position:
    """The crossing that a watch would work on, or why there can be none."""
    here, grid = scope.position, scope.world.grid
    if here.origin:
        if direction is not None and direction != (onward := grid.heading(here.origin, here.cell)):
            raise RuleError(
                f"The party is part-way across {grid.label(here.cell)} and can't turn "
                f"aside. Go on {onward}, or turn back."
            )
        return here
    if direction is None:
        raise RuleError(f"Say which way to move: {', '.join(grid.directions)}.")
    return _entering(scope, here.cell, check_step(scope, here.cell, direction))


def cross(run: Runner, direction: str | None) -> None:
    here = run.position
    working_on: Position | None = crossing(run, direction)
    assert working_on
    run.stepping(working_on.origin or here.cell, working_on.cell)
    if not run.delay:
        _before_moving(run)
    if run.strayed:
        veers = run.strayed == "veer" and direction and not here.origin and not run.delay
        instead = _veer(run, here.cell, direction) if veers and direction else None
        meant = working_on.cell
        working_on = _entering(run, here.cell, instead) if instead else None
        _lose_way(run, meant, instead)
    if not working_on or _held_up(run):
        return _stay_put(run)
    position = working_on._replace(progress=working_on.progress + 1)
    position = position if position.progress < position.cost else Position(position.cell)
    return move_to(run, position, [position.cell] * (position.cell != here.cell))


def turn_back(run: Runner) -> None:
    """Undo one watch of progress."""
    here = run.position
    if not here.origin:
        raise RuleError("The party isn't part-way across a hex, so it has nothing to back out of.")
    _stay_put(run)
    if not run.delay:
        _before_moving(run)
    if run.strayed:
        _lose_way(run)
    elif not _held_up(run):
        back = (
            here._replace(progress=here.progress - 1)
            if here.progress > 1
            else Position(here.origin)
        )
        move_to(run, back, [back.cell] * (back.cell != here.cell))


# Travelling a distance


class Course(NamedTuple):
    route: list[Cell]
    left: float
    """The distance that the route doesn't use."""


def direction_to(world: World, here: Cell, step: str | int) -> str:
    """`step` is a direction, or a hex that adjoins `here`."""
    grid = world.grid
    try:
        return str(step if step in grid.directions else grid.direction(str(step)))
    except PlaceError:
        if len(str(step)) <= 2:
            raise
        return grid.heading(here, world.cell(step))


def directions_of(scope: Scope, steps: Sequence[str | int]) -> list[str]:
    """Each step is a direction, or a hex that adjoins the one before."""
    here, found = scope.position.cell, []
    for step in steps:
        found.append(direction := direction_to(scope.world, here, step))
        if (here := scope.land.neighbour(here, direction)) not in scope.world:
            break  # The course will be refused at this step.
    return found


def allowance(scope: Scope, action: ActionRow, direction: str) -> float:
    """The hexes that this watch can cover, setting off in a direction."""
    scope.stepping(scope.position.cell, scope.position.cell)
    scope.straight = bool(direction) and direction == scope.position.heading
    return float(max(scope.value(action.distance), 0))


def furthest(scope: Scope, action: ActionRow, steps: Iterable[str]) -> Course:
    """As many of the steps as one watch can take, or why one of those can't be taken."""
    later = iter(steps)
    if (first := next(later, None)) is None:
        raise RuleError(f"Say which way to travel: {', '.join(scope.world.grid.directions)}.")
    route, left, here = list[Cell](), allowance(scope, action, first), scope.position.cell
    for direction in chain([first], later):
        there = check_step(scope, here, direction)
        if (cost := step_cost(scope, here, there)) > left + NEARLY:
            break
        route.append(there)
        left, here = left - cost, there
    return Course(route, left)


def course(scope: Scope, action: ActionRow, steps: Sequence[str]) -> Course:
    """A single step may be longer than a watch. It enters nothing, and its distance is carried."""
    found = furthest(scope, action, steps)
    if len(found.route) < len(steps) > 1:
        raise RuleError(
            f"That is too far for one watch: the party can cover "
            f"{count(len(found.route), 'hex')} of those {len(steps)}."
        )
    return found


def travel(run: Runner, action: ActionRow, steps: Sequence[str]) -> None:
    """Each rule of the start stage is tried once, at the first step where its `when` holds."""
    start = run.position.cell
    route, left = course(run, action, steps)
    if _held_up(run):
        return _stay_put(run)
    untried = run.book.matching(run.moments, "start")
    run.moving, run.arriving = True, bool(route)
    taken = 0
    for here, there in pairwise([start, *(route or [run.land.neighbour(start, steps[0])])]):
        run.stepping(here, there)
        untried = [rule for rule in untried if not run.run_rule(rule)]
        if run.strayed or run.delay:
            break
        taken += 1
    run.moving, run.arriving = False, True
    if not (run.strayed or run.delay):
        return move_to(run, _carrying(run, action, Course(route, left), steps[-1]), route)
    last = (start, *route)[taken]
    veers = run.strayed == "veer" and not run.delay
    instead = _veer(run, last, steps[taken]) if veers else None
    if taken:
        move_to(run, Position(last), route[:taken])
    if run.strayed:
        _lose_way(run, run.land.neighbour(last, steps[taken]), instead, made_way=taken > 0)
        if instead or not taken:
            move_to(run, Position(instead or last), [instead] if instead else [])
    elif _held_up(run) and not taken:
        _stay_put(run)
    return None


def _carrying(scope: Scope, action: ActionRow, taken: Course, heading: str) -> Position:
    """Where a course ends, with the distance that the action's `carry` keeps for next time."""
    start, (route, carry) = scope.position.cell, taken
    if route:
        scope.stepping(*(start, *route)[-2:])
        scope.left = carry + NEARLY
        carry = scope.value(action.carry) - NEARLY if action.carry else 0
    carry = max(round(carry, 7), 0) + 0.0
    return Position((start, *route)[-1], heading=heading if carry else "", carry=carry)
