"""What three-watch offers at any moment, as data."""

import math
from collections.abc import Sequence
from typing import Any

from hexnb.errors import RuleError
from hexnb.grid import Cell, disk, distance, shortest_path
from hexnb.rules import discovery
from hexnb.rules.core import Situation, hunt_chance, obstacle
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
        turn.offer(Action("force_march", "Forced march", risk="+1 Fatigue tonight")),
    ]


def _menu(label: str, question: str, choices: tuple[Action, ...], risk: str = "") -> Action:
    several = choices if len(choices) > 1 else ()
    return Action(
        label.lower(), label, cost="1 watch", risk=risk, question=question, choices=several
    )


def _grounds(turn: Turn) -> tuple[Action, ...]:
    company = Situation.of(turn.state).company
    return tuple(
        Action(
            "supply",
            f"{'Favourable' if favourable else 'Ordinary'} ground",
            {"favourable": favourable},
            cost=f"game {hunt_chance(turn.world, company, favourable)}-in-6",
        )
        for favourable in (False, True)
        if turn.world.terrain_at(turn.state.cell).supply
    )


def _travel(turn: Turn, steps: Sequence[str], direction: str | None = None) -> Action:
    def detail() -> dict[str, Any]:
        now = Situation.of(turn.state)
        route, left = core.course(turn.world, now, steps)
        _, lost = core.doubtful_step(turn.world, now, route)
        more = math.floor(left + 1e-6) if route else 0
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


def _range(world: World, now: Situation) -> int:
    return max(math.floor(core.allowance(world, now, now.position.heading) + 1e-6), 1)


def _way_to(world: World, now: Situation, goal: Cell) -> list[str]:
    """The steps of the shortest way within a watch's range, and of those the surest."""
    start, limit = now.position.cell, _range(world, now)

    def cost(here: Cell, there: Cell) -> float | None:
        if distance(start, there) > limit or obstacle(world, now.company, here, there):
            return None
        doubt = core.lost_chance(world, now, here, there) / 1000
        return core.step_cost(world, now.company, here, there) + doubt

    route = shortest_path(world.grid, start, goal, cost) or []
    return [world.grid.heading(a, b) for a, b in zip((start, *route), route, strict=False)]


def journey_to(turn: Turn, cell: Cell, chosen: Chosen) -> Action:
    now, label = Situation.of(turn.state), turn.label(cell)
    if steps := _way_to(turn.world, now, cell):
        return _travel(turn, steps)
    why = f"No way leads to {label} within this watch's {count(_range(turn.world, now), 'hex')}."
    why = f"The party is already in {label}." if cell == turn.state.cell else why
    return Action("travel", f"Travel to {label}", refusal=why)


def reach(world: World, state: State) -> set[Cell]:
    """Every hex that one Travel watch can end in."""
    now, found = Situation.of(state), set()
    for cell in disk(state.cell, _range(world, now)):
        try:
            core.course(world, now, _way_to(world, now, cell) if cell in world else [])
            found.add(cell)
        except RuleError:
            continue
    return found
