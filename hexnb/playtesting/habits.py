"""Where each kind of party wants to go, and where it searches."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from hexnb.grid import Cell
from hexnb.playtesting.knowledge import PartyKnowledge

Goals = dict[Cell, float]
"""Hexes, each with what its distance is multiplied by. The lower, the more it is wanted."""
_SOON, _IN_PASSING, _ANY = 0.25, 0.6, 1.0


class Habit(NamedTuple):
    goals: Callable[[PartyKnowledge], Iterator[Goals]]
    """The party turns to each set of goals only if it can reach none of those before."""
    searches: Callable[[PartyKnowledge], bool]
    """Whether it searches the hex that it is in, when that is its goal."""


def _leads(known: PartyKnowledge, clues: float) -> Goals:
    return dict.fromkeys(known.sights.values(), _IN_PASSING) | dict.fromkeys(
        known.clues.values(), clues
    )


def _unsearched(known: PartyKnowledge, cells: Iterable[Cell], weight: float) -> Goals:
    return {cell: weight for cell in cells if cell not in known.searched}


def _explore(known: PartyKnowledge) -> Iterator[Goals]:
    leads = _leads(known, _IN_PASSING)
    adjoining = (cell for cell, kind in known.steps[known.cell].items() if kind)
    if near := _unsearched(known, adjoining, _ANY):
        yield near | leads
    yield _unsearched(known, known.seen, _ANY) | leads


def _follow_rumors(known: PartyKnowledge) -> Iterator[Goals]:
    # Clues come by themselves, since a dozen rumors would together outweigh any one of them.
    yield dict.fromkeys(known.clues.values(), _ANY)
    yield dict.fromkeys(known.sights.values(), _IN_PASSING) | _unsearched(known, known.pins, _SOON)
    yield from _explore(known)


def _keep_to_roads(known: PartyKnowledge) -> Iterator[Goals]:
    roads = known.roads
    leads = _leads(known, _SOON).items()
    beside = {cell: w for cell, w in leads if any(c in roads for c in (cell, *known.steps[cell]))}
    yield {cell: _IN_PASSING for cell in roads if cell not in known.crossed} | beside
    yield _unsearched(known, roads, _ANY)
    # With every road searched, it goes to and fro between the places along them.
    yield {cell: _ANY for cell in roads if cell in known.visited}
    yield from _explore(known)


def _off_the_roads_or_done_with_them(known: PartyKnowledge) -> bool:
    return known.cell not in known.roads or known.crossed.issuperset(known.roads)


HABIT_RULES = {
    "rumors": Habit(_follow_rumors, lambda known: True),
    "explore": Habit(_explore, lambda known: True),
    "roads": Habit(_keep_to_roads, _off_the_roads_or_done_with_them),
}
HABITS = tuple(HABIT_RULES)
