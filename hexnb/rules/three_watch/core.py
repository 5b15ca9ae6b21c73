"""The dice and movement of three-watch, as pure functions of a situation."""

from collections.abc import Sequence
from typing import cast

from hexnb.dice import Dice
from hexnb.errors import RuleError
from hexnb.grid import Cell
from hexnb.rules import core
from hexnb.rules.core import Company, Happening, Outcome, Situation
from hexnb.rules.state import Position
from hexnb.words import count, fold
from hexnb.world import World

WATCHES = ("early", "late", "night")
SLACK = 1e-6
"""Thirds of a hex must add up to a whole one."""


def allowance(world: World, now: Situation, direction: str) -> float:
    """B2: the hexes that this watch can cover. A carried fraction is lost on turning."""
    config, here = world.config, now.position
    miles = core.means_of(world, now.company).miles * config.watch_share
    miles *= config.encumbered_share if now.company.encumbered else 1
    miles *= max(1 - now.weather.travel * config.weather_share, config.weather_share)
    return miles / config.hex_miles + (here.carry if direction == here.heading else 0)


def is_difficult(world: World, company: Company, start: Cell, end: Cell) -> bool:
    flies = core.means_of(world, company).flies
    return world.terrain_at(end).difficult and not flies and not world.road(start, end)


def step_cost(world: World, company: Company, start: Cell, end: Cell) -> float:
    """B2: the distance that a step uses, in hexes. A party with a boat walks on land."""
    means = core.means_of(world, company)
    cost = world.config.difficult_cost if is_difficult(world, company, start, end) else 1
    ashore = means.floats and not means.flies and world.terrain_at(end).going != "water"
    return cost * (max(means.miles / world.config.travel["foot"].miles, 1) if ashore else 1)


def course(world: World, now: Situation, steps: Sequence[str]) -> tuple[list[Cell], float]:
    """B2, M9: the hexes that the steps enter, and the distance left, or why they can't be taken.

    A single step that is longer than a watch is allowed. It enters nothing, and all of the
    watch's distance is left over to carry.
    """
    if not steps:
        raise RuleError(f"Say which way to travel: {', '.join(world.grid.directions)}.")
    left, here = allowance(world, now, steps[0]), now.position.cell
    route: list[Cell] = []
    for direction in steps:
        there = core.check_step(world, now.company, here, direction)
        cost = step_cost(world, now.company, here, there)
        if cost > left + SLACK:
            if len(steps) == 1:
                return [], left
            raise RuleError(
                f"That is too far for one watch: the party can cover {count(len(route), 'hex')} "
                f"of those {len(steps)}."
            )
        route.append(there)
        left, here = left - cost, there
    return route, left


def lost_chance(world: World, now: Situation, start: Cell, end: Cell) -> int:
    """B4: off-road, where the going is difficult or the view poor. A guide removes it."""
    company, config = now.company, world.config
    poor_view = now.weather.sight < 0 and not world.road(start, end)
    if company.guide or not (poor_view or is_difficult(world, company, start, end)):
        return 0
    chance = config.lost_with_map if company.has_map else config.lost_difficult
    return min(max(chance + now.weather.navigation, 0), 6)


def doubtful_step(world: World, now: Situation, route: Sequence[Cell]) -> tuple[int, int]:
    """B4: which step of a route gets the watch's one roll, and its chance (0 if none does)."""
    steps = zip((now.position.cell, *route), route, strict=False)
    chances = enumerate(lost_chance(world, now, *step) for step in steps)
    return next(((nth, chance) for nth, chance in chances if chance), (0, 0))


def event(world: World, company: Company, cell: Cell, action: str, dice: Dice) -> Happening:
    """B5: d6 plus the terrain's modifier, on the action's events table."""
    flies = core.means_of(world, company).flies
    modifier = world.config.flight_modifier if flies else world.terrain_at(cell).event_modifier
    table = world.table(f"{action} events")
    return cast(Happening, table.roll(dice, "event", lambda e: fold(e.result), modifier=modifier))


def travel(world: World, now: Situation, dice: Dice, steps: Sequence[str]) -> Outcome:
    """B2, B4, B5."""
    start = now.position.cell
    route, left = course(world, now, steps)
    nth, chance = doubtful_step(world, now, route)
    if chance and dice.check("navigation", chance, "lost", "on course"):
        route = route[:nth]
        instead = core.veer(world, now.company, (start, *route)[-1], steps[nth], dice)
        route += [instead] if instead else []
        moved = Outcome(Position((start, *route)[-1]), tuple(route), True, veered=bool(instead))
    else:
        carry = round((left + SLACK) % 1 - SLACK if route else left, 7) + 0.0
        heading = steps[-1] if carry > 0 else ""
        position = Position((start, *route)[-1], heading=heading, carry=max(carry, 0))
        moved = Outcome(position, tuple(route))
    return moved._replace(event=event(world, now.company, moved.position.cell, "travel", dice))


def stay(world: World, now: Situation, dice: Dice, action: str) -> Outcome:
    """B5: the event of an Explore, Supply or Camp watch."""
    return Outcome(now.position, event=event(world, now.company, now.position.cell, action, dice))


def supply(world: World, now: Situation, dice: Dice, favourable: bool = False) -> Outcome:
    """B7: A11's dice, where the terrain allows."""
    possible = world.terrain_at(now.position.cell).supply
    gain = core.hunt(world, now.company, favourable, dice) if possible else None
    return stay(world, now, dice, "supply")._replace(gain=gain)
