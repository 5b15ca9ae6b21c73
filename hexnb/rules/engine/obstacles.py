"""Where a party can't go, under any procedure."""

from collections.abc import Iterable
from typing import NamedTuple

from hexnb.grid import Cell
from hexnb.rules.state import Member, State
from hexnb.world import Means, World
from hexnb.world.records import Barrier

RIVER = "river"


class Traveller(NamedTuple):
    means: str = "foot"
    balker: str = ""
    """A mount that can't enter hard terrain."""

    @classmethod
    def of(cls, state: State) -> "Traveller":
        return cls(state.means, balker_among(state.out))


def balker_among(party: Iterable[Member]) -> str:
    return next((member.name for member in party if "no-hard-terrain" in member.traits), "")


def means_of(world: World, name: str) -> Means:
    """A means that an edit has since removed leaves the party on foot."""
    return world.config.travel.get(name) or world.config.travel["foot"]


def _bridged(world: World, start: Cell, end: Cell) -> bool:
    return bool(world.path_kinds(start, end) - {RIVER})


def barrier_met(world: World, means: Means, start: Cell, end: Cell) -> Barrier | None:
    """Flight and a road or trail pass any barrier, and a boat passes a river."""
    barrier = world.barrier(start, end) if world.own.barriers else None
    if not barrier or means.flies or (means.floats and barrier.kind == RIVER):
        return None
    return None if _bridged(world, start, end) else barrier


def obstacle(world: World, traveller: Traveller, start: Cell, end: Cell) -> str | None:
    """Why the party can't take this step, or None if it can."""
    if end not in world:
        return "The map ends there."
    means, terrain = means_of(world, traveller.means), world.terrain_at(end)
    if means.flies:
        return None
    if (barrier := barrier_met(world, means, start, end)) and barrier.cost is None:
        return f"A {barrier.kind} is in the way. Crossing it takes a road, a trail or flight."
    if terrain.going == "water" and not means.floats and not _bridged(world, start, end):
        return f"{world.grid.label(end)} is water. Crossing it takes a road, a boat or flight."
    if terrain.going == "hard" and traveller.balker and not world.road(start, end):
        return f"{traveller.balker} can't enter hard terrain ({terrain.name}) except by road."
    return None
