"""The dice and movement of four-watch, as pure functions of a situation."""

from typing import Literal, TypeAlias

from hexnb.dice import Dice
from hexnb.errors import RuleError
from hexnb.grid import Cell
from hexnb.rules import core
from hexnb.rules.core import Company, Happening, Outcome, Situation
from hexnb.rules.state import Position
from hexnb.words import hint
from hexnb.world import Pace, World

WATCHES = ("morning", "afternoon", "evening", "night")
NIGHT = WATCHES.index("night")
Forage: TypeAlias = Literal["wood", "rations"]


def going(world: World, company: Company, start: Cell, end: Cell) -> str:
    """A2, M6: the class of a step. A road, a boat or flight makes it clear."""
    terrain = world.terrain_at(end).going
    eased = terrain == "water" or core.means_of(world, company).flies or world.road(start, end)
    return "clear" if eased else terrain


def pace_of(world: World, name: str) -> Pace:
    return world.config.paces.get(name) or Pace()


def entering(world: World, now: Situation, start: Cell, end: Cell, pace: str) -> Position:
    """A2, A8: the party about to enter a hex, with its cost and pace fixed."""
    config = world.config
    cost = getattr(config, f"watches_{going(world, now.company, start, end)}")
    cost += now.company.encumbered * config.watches_encumbered
    cost += pace_of(world, pace).watches + now.weather.travel
    return Position(end, start, 0, max(cost, 1), pace)


def course(world: World, now: Situation, direction: str | None, pace: str) -> Position:
    """A7, M9: the crossing that a Move would work on, or why there can be none."""
    here = now.position
    if pace not in world.config.paces:
        raise RuleError(f"There is no pace “{pace}”.{hint(pace, world.config.paces)}")
    if here.origin:
        onward = world.grid.heading(here.origin, here.cell)
        if direction not in {None, onward}:
            raise RuleError(
                f"The party is part-way across {world.grid.label(here.cell)} and can't turn "
                f"aside. Go on {onward}, or turn back."
            )
        return here
    if direction is None:
        raise RuleError(f"Say which way to move: {', '.join(world.grid.directions)}.")
    end = core.check_step(world, now.company, here.cell, direction)
    return entering(world, now, here.cell, end, pace)


def lost_chance(world: World, now: Situation, crossing: Position) -> int:
    """A4: rolled off-road in moderate or hard terrain. A guide removes it."""
    start = crossing.origin or crossing.cell
    chance: int = getattr(world.config, f"lost_{going(world, now.company, start, crossing.cell)}")
    if now.company.guide or not chance:
        return 0
    return min(
        max(chance + pace_of(world, crossing.pace).navigation + now.weather.navigation, 0), 6
    )


def encounter_chance(world: World, cell: Cell, watch: int, modifier: int = 0) -> int:
    """A5, A18: doubled in a dangerous region, and one higher at night."""
    config = world.config
    chance = config.encounter_chance
    chance *= config.danger_multiplier if world.region_at(cell).dangerous else 1
    return min(max(chance + (watch == NIGHT) * config.night_bonus + modifier, 0), 6)


def encounter(chance: int, dice: Dice) -> Happening:
    return "encounter" if dice.check("encounter", chance, "encounter", "none") else "quiet"


def move(
    world: World,
    now: Situation,
    dice: Dice,
    direction: str | None,
    forage: Forage | None = "wood",
    pace: str = "normal",
) -> Outcome:
    """A3: navigation, then encounter, then forage."""
    here = now.position
    intended = course(world, now, direction, pace)
    pace = intended.pace
    chance = lost_chance(world, now, intended)
    lost = chance > 0 and dice.check("navigation", chance, "lost", "on course")
    crossing = None if lost else intended
    if lost and world.config.lost == "veer" and direction and not here.origin:
        instead = core.veer(world, now.company, here.cell, direction, dice)
        crossing = entering(world, now, here.cell, instead, pace) if instead else None
    position = _one_watch_on(crossing) if crossing else here
    moved = Outcome(position, _entered(here, position), lost, veered=lost and bool(crossing))
    return _on_the_way(world, now, dice, moved, forage, pace)


def turn_back(world: World, now: Situation, dice: Dice, forage: Forage | None = "wood") -> Outcome:
    """A7: a Move watch without navigation, which undoes one watch of progress."""
    here = now.position
    if not here.origin:
        raise RuleError("The party isn't part-way across a hex, so it has nothing to back out of.")
    back = here._replace(progress=here.progress - 1) if here.progress > 1 else Position(here.origin)
    return _on_the_way(world, now, dice, Outcome(back, _entered(here, back)), forage, here.pace)


def _one_watch_on(crossing: Position) -> Position:
    progress = crossing.progress + 1
    return (
        crossing._replace(progress=progress)
        if progress < crossing.cost
        else Position(crossing.cell)
    )


def _entered(before: Position, after: Position) -> tuple[Cell, ...]:
    return () if after.cell == before.cell else (after.cell,)


def _on_the_way(
    world: World, now: Situation, dice: Dice, moved: Outcome, forage: Forage | None, pace: str
) -> Outcome:
    """A5, A6. The region is that of the hex where the watch ends."""
    modifiers = pace_of(world, pace)
    chance = encounter_chance(world, moved.position.cell, now.watch, modifiers.encounter)
    moved = moved._replace(event=encounter(chance, dice))
    if forage is None:
        return moved
    chance = getattr(world.config, f"forage_{forage}") + modifiers.forage
    found = dice.check("forage", chance, forage, "nothing")
    return moved._replace(gain=(forage, world.config.forage_yield) if found else None)


def stay(world: World, now: Situation, dice: Dice) -> Outcome:
    """A10, A18: no navigation, and always an encounter roll."""
    chance = encounter_chance(world, now.position.cell, now.watch)
    return Outcome(now.position, event=encounter(chance, dice))


def hunt(world: World, now: Situation, dice: Dice, favourable: bool = False) -> Outcome:
    """A11."""
    core.check_hunters(now.company)
    gain = core.hunt(world, now.company, favourable, dice)
    return stay(world, now, dice)._replace(gain=gain)
