"""The pure core that both rulesets share.

A core takes a small hashable `Situation` and dice, and returns an `Outcome`. It never reads
supplies, HP, fog or text, so branching dice can turn it into exact odds.
"""

from typing import Literal, NamedTuple

from hexnb.dice import Dice, parse_dice
from hexnb.errors import RuleError
from hexnb.grid import Cell
from hexnb.rules.state import Position, State, Weather
from hexnb.world import Means, World


class Company(NamedTuple):
    """What the rules need to know of those who are out."""

    hunters: int = 0
    """PCs who can hunt."""
    eaters: int = 0
    skilled_hunter: bool = False
    guide: bool = False
    has_map: bool = False
    balker: str = ""
    """A mount that can't enter hard terrain."""
    encumbered: bool = False
    means: str = "foot"

    @classmethod
    def of(cls, state: State) -> "Company":
        out = state.out
        pcs = [member for member in out if member.kind == "pc" and member.able]
        return cls(
            hunters=len(pcs),
            eaters=sum("grazes" not in member.traits for member in out),
            skilled_hunter=any("hunter" in pc.traits for pc in pcs),
            guide=any("guide" in member.traits for member in out if member.able),
            has_map=any("map" in member.traits for member in out),
            balker=next((m.name for m in out if "no-hard-terrain" in m.traits), ""),
            encumbered=state.encumbered,
            means=state.means,
        )


class Situation(NamedTuple):
    position: Position
    watch: int
    weather: Weather
    company: Company

    @classmethod
    def of(cls, state: State) -> "Situation":
        return cls(state.position, state.watch, state.weather._replace(text=""), Company.of(state))


Happening = Literal["encounter", "hazard", "location", "quiet"]


class Outcome(NamedTuple):
    position: Position
    entered: tuple[Cell, ...] = ()
    lost: bool = False
    veered: bool = False
    event: Happening = "quiet"
    gain: tuple[str, int] | None = None


def means_of(world: World, company: Company) -> Means:
    """A means that an edit has since removed leaves the party on foot."""
    return world.config.travel.get(company.means) or world.config.travel["foot"]


def obstacle(world: World, company: Company, start: Cell, end: Cell) -> str | None:
    """M6, M9, M10: why the party can't take this step, or None if it can."""
    if end not in world:
        return "The map ends there."
    means, terrain = means_of(world, company), world.terrain_at(end)
    wet = terrain.going == "water" and not means.floats
    balks = terrain.going == "hard" and company.balker
    if not (wet or balks) or means.flies or world.road(start, end):
        return None
    if wet:
        return f"{world.grid.label(end)} is water. Crossing it takes a road, a boat or flight."
    return f"{company.balker} can't enter hard terrain ({terrain.name}) except by road."


def check_step(world: World, company: Company, start: Cell, direction: str) -> Cell:
    end = world.grid.step(start, direction)
    if why := obstacle(world, company, start, end):
        raise RuleError(f"The party can't go {direction} from {world.grid.label(start)}. {why}")
    return end


def veer(world: World, company: Company, start: Cell, direction: str, dice: Dice) -> Cell | None:
    """A4, B4: the hex to the left or right of the one intended, or None if that is blocked."""
    left = dice.check("veer", world.config.veer_left, "left", "right")
    end = world.grid.step(start, world.grid.turn(direction, -1 if left else 1))
    return None if obstacle(world, company, start, end) else end


def hunt_chance(world: World, company: Company, favourable: bool) -> int:
    """A11."""
    config = world.config
    chance = company.hunters * config.hunt_per_pc
    chance += company.skilled_hunter * config.hunt_hunter + favourable * config.hunt_favourable
    return min(chance, config.hunt_max) if company.hunters else 0


def check_hunters(company: Company) -> None:
    if not company.hunters:
        raise RuleError("No PC who is out has any HP left, so no one can hunt.")


def hunt(world: World, company: Company, favourable: bool, dice: Dice) -> tuple[str, int] | None:
    """A11, B7."""
    if not dice.check("hunt", hunt_chance(world, company, favourable), "game", "nothing"):
        return None
    return "rations", max(dice.total("yield", parse_dice(world.config.hunt_yield), "rations"), 0)
