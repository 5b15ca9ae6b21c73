"""What three-watch offers at any moment, as data."""

import math
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import pairwise
from typing import Any

from hexnb.grid import Cell, distance, shortest_path, within
from hexnb.rules import discovery, watch
from hexnb.rules.core import Situation, obstacle
from hexnb.rules.ruleset import Action, Chosen
from hexnb.rules.state import State
from hexnb.rules.three_watch import core
from hexnb.rules.turn import Turn
from hexnb.words import count
from hexnb.world import World


def rest_note(world: World, state: State) -> str:
    if state.today.forced:
        return "Forced march today"
    return "Rest would clear Fatigue" if any(m.fatigue for m in state.out) else "No Fatigue"


def actions(turn: Turn, chosen: Chosen) -> list[Action]:
    so_far = list(chosen.get("steps", ()))
    tiring = "+1 Fatigue" if turn.night else ""
    here = discovery.reachable_here(turn.world, turn.state)
    any_step = [_travel(turn, [*so_far, way], way) for way in turn.world.grid.directions]
    by_map = Action("travel", "Travel", cost="1 watch", risk=tiring, needs="destination")
    if not so_far and not any(step.available for step in any_step):
        by_map = Action("travel", "Travel", refusal=any_step[0].refusal)
    explore = (
        Action("explore", "Discover a feature"),
        *(Action("explore", f"Go to {f.name}", {"go_to": f.id}) for f in here),
    )
    camp = Action("camp", "Camp"), Action("camp", "Camp, and rest fully", {"rested": True})
    interact = (
        *(Action("interact", f"In {f.name}", {"at": f.id}) for f in here),
        Action("interact", "Where they are"),
        Action("interact", "Rest fully", {"rested": True}),
    )
    tired = any(member.fatigue for member in turn.state.out)
    return [
        *any_step,
        _travel(turn, so_far) if so_far else by_map,
        turn.offer(_menu("Explore", "What do they explore?", explore, tiring)),
        turn.offer(_menu("Supply", "Where do they hunt?", _grounds(turn), tiring)),
        turn.offer(_menu("Camp", "Do they rest fully?", camp if tired else camp[:1])),
        turn.offer(_menu("Interact", "Where do they spend the watch?", interact, tiring)),
        turn.offer(Action("force_march", "Forced march", risk="+1 Fatigue")),
    ]


def _menu(label: str, question: str, choices: tuple[Action, ...], risk: str = "") -> Action:
    several = choices if len(choices) > 1 else ()
    return Action(
        label.lower(), label, cost="1 watch", risk=risk, question=question, choices=several
    )


def _grounds(turn: Turn) -> tuple[Action, ...]:
    possible = turn.world.terrain_at(turn.state.cell).supply
    return watch.hunting_grounds(turn, "supply") if possible else ()


def _travel(turn: Turn, steps: Sequence[str], direction: str | None = None) -> Action:
    def detail() -> dict[str, Any]:
        now = Situation.of(turn.state)
        route, left = core.course(turn.world, now, steps)
        _, lost = core.doubtful_step(turn.world, now, route)
        more = math.floor(left + core.SLACK) if route else 0
        return {
            "cost": (
                f"hex {len(route)} of {len(route) + more}"
                if direction
                else count(len(route), "hex")
            )
            if route
            else "part of a hex",
            "risk": f"lost {lost}-in-6" if lost else "",
            "route": tuple(route),
            "needs": "steps" if direction and more else "nothing",
        }

    label = f"Travel {', '.join(steps)}"
    return turn.offer(Action("travel", label, {"steps": list(steps)}, direction=direction), detail)


def _ways(world: World, now: Situation) -> Iterator[tuple[str, Cell, float]]:
    """Each open first step: its direction, its hex, and the distance that is left after it.

    The first step is a case of its own, since only one heading has the carried fraction.
    """
    start = now.position.cell
    for direction, cell in zip(world.grid.directions, world.grid.neighbours(start), strict=True):
        if (cost := _cost(world, now, start, cell)) is not None:
            yield direction, cell, core.allowance(world, now, direction) - cost + core.SLACK


def _cost(world: World, now: Situation, here: Cell, there: Cell) -> float | None:
    barred = obstacle(world, now.company, here, there)
    return None if barred else core.step_cost(world, now.company, here, there)


def _way_to(world: World, now: Situation, goal: Cell) -> list[str]:
    """The steps of the shortest way that a watch can cover, and of those the surest."""
    start, found = now.position.cell, []

    def weight(here: Cell, there: Cell) -> float | None:
        cost = _cost(world, now, here, there)
        return cost and cost + core.lost_chance(world, now, here, there) / 10_000

    for _, first, left in _ways(world, now):

        def in_range(
            here: Cell, there: Cell, first: Cell = first, left: float = left
        ) -> float | None:
            too_far = distance(first, there) + distance(there, goal) > left
            return None if too_far else weight(here, there)

        if (rest := shortest_path(world.grid, first, goal, in_range)) is not None:
            steps = list(pairwise([start, first, *rest]))
            if not rest or sum(_cost(world, now, *step) or 0 for step in steps[1:]) <= left:
                found.append((sum(weight(*step) or 0 for step in steps), steps))
    _, best = min(found, key=lambda way: round(way[0], 6), default=(0, []))
    return [world.grid.heading(*step) for step in best]


def journey_to(turn: Turn, cell: Cell, chosen: Chosen) -> Action:
    now, label = Situation.of(turn.state), turn.label(cell)
    if cell == turn.state.cell:
        return Action("travel", f"Travel to {label}", refusal=f"The party is already in {label}.")
    if steps := _way_to(turn.world, now, cell):
        return _travel(turn, steps)
    hexes = max(math.floor(core.allowance(turn.world, now, now.position.heading) + core.SLACK), 1)
    why = f"No way leads to {label} within this watch's {count(hexes, 'hex')}."
    return Action("travel", f"Travel to {label}", refusal=why)


def reach(world: World, state: State) -> set[Cell]:
    """Every hex that one Travel watch can make for."""
    now = Situation.of(state)
    cost = cache(partial(_cost, world, now))
    found = within(world.grid, state.cell, core.allowance(world, now, "") + core.SLACK, cost)
    for direction, first, left in _ways(world, now):
        found.add(first)
        if direction == now.position.heading:
            found |= within(world.grid, first, left, cost)
    return found - {state.cell}
