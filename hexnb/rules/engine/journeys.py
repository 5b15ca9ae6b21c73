"""Fast travel: whole days along roads that the party has already crossed."""

import math

from hexnb.dice import Ask, parse_dice
from hexnb.errors import RuleError
from hexnb.grid import Cell, shortest_path
from hexnb.rules.engine import clock
from hexnb.rules.engine import happenings as h
from hexnb.rules.engine.movement import move_to
from hexnb.rules.engine.runner import Runner
from hexnb.rules.engine.scope import Scope
from hexnb.rules.state import Journey, Position
from hexnb.words import join
from hexnb.world.procedure_records import ActionRow

WHEN = "when"
"""The roll for the watch in which a day's encounter comes."""


def _roads_on(scope: Scope, cell: Cell) -> list[Cell]:
    crossed = scope.land.state.chart.crossed
    return [other for other in scope.world.links(cell, "road") if other in crossed]


def reach(scope: Scope) -> set[Cell]:
    start = scope.position.cell
    found, frontier = {start}, [] if scope.position.origin else [start]
    while frontier:
        onward = set(_roads_on(scope, frontier.pop())) - found
        found |= onward
        frontier += onward
    return found - {start}


def check_start(scope: Scope) -> None:
    if scope.position.origin:
        raise RuleError("Fast travel can't begin part-way across a hex.")
    if not _roads_on(scope, scope.position.cell):
        raise RuleError("Fast travel needs a road from here through hexes already crossed.")


def _stride(scope: Scope, action: ActionRow) -> int:
    return max(int(scope.value(action.distance)), 1)


def plan(scope: Scope, action: ActionRow, goal: Cell) -> Journey:
    """The shortest such road, rounded up to whole days."""
    grid, start, watches = scope.world.grid, scope.position.cell, len(scope.rules.watches)
    if goal == start:
        raise RuleError(f"The party is already in {grid.label(goal)}.")
    route = shortest_path(grid, start, goal, lambda a, b: 1 if b in _roads_on(scope, a) else None)
    if route is None:
        label = grid.label(goal)
        raise RuleError(f"No road leads to {label} through hexes that the party has crossed.")
    whole_days = math.ceil(len(route) / ((watches - 1) * _stride(scope, action)))
    return Journey(tuple(route), whole_days * watches, action=action.key)


def check_road(scope: Scope, journey: Journey) -> None:
    steps = zip((scope.position.cell, *journey.route), journey.route, strict=False)
    if not all(scope.world.road(here, there) for here, there in steps):
        raise RuleError("The journey's road is no longer on the map. Set out afresh.")


def follow(run: Runner, action: ActionRow, journey: Journey) -> None:
    """Play a journey's watches until it ends, or something needs the GM.

    The action's own rules run once for each day of it. Those on `watch` and `night` run as ever.
    """
    route, watches, rolled, _, meetings = journey
    a_day, stride = len(run.rules.watches) - 1, _stride(run, action)
    held_up = 0
    # A day without progress breaks it too, since a rule may delay the party for ever.
    while watches and not run.waiting and held_up < a_day:
        watches -= 1
        clock.start_watch(run)
        run.stepping(run.position.cell, run.position.cell)
        if not run.night and run.delay:
            run.add_delay(-1)
            held_up += 1
        elif not run.night:
            held_up = 0
            if not rolled:
                rolled, meetings = a_day, _roll_day(run, action, route[: a_day * stride])
            way, route, rolled = route[:stride], route[stride:], rolled - 1
            if way:
                move_to(run, Position(way[-1]), way)
            run.due += [(table, cell or run.cell) for at, table, cell in meetings if at == rolled]
        run.run_stage("start")
        clock.finish_watch(run, dawn=True)
        watches = watches or int(bool(route))  # A delay may have used up the last of them.
    if watches:
        run.journey = Journey(route, watches, rolled, action.key, meetings)
        run.happen(h.JourneyBroken(run.journey))


def _roll_day(
    run: Runner, action: ActionRow, way: tuple[Cell, ...]
) -> tuple[tuple[int, str, Cell], ...]:
    """The day's encounters: the travel watches left when each comes, its table, and its hex.

    The rules see the first dangerous hex of the day's way, whose region's table is then used.
    """
    danger = next((cell for cell in way if run.land.area(cell).dangerous), "")
    here, watches = run.position.cell, run.rules.watches[:-1]
    run.stepping(*[danger or (here, *way)[-1]] * 2)
    run.run_moment(action.key)
    run.stepping(here, here)
    due, run.due = run.due, []
    names = (watches[(run.watch + n) % len(watches)] for n in range(len(watches)))
    choices = join((f"{name} ({face})" for face, name in enumerate(names, 1)), "or")
    ask = Ask(WHEN, parse_dice(f"d{len(watches)}"), f"an encounter on the road, in the {choices}")
    return tuple((len(watches) - run.dice.roll(ask, int), table, danger) for table, _ in due)
