"""A playtest's party, which decides each watch from its knowledge and nothing else."""

from collections import Counter
from itertools import pairwise
from random import Random
from typing import NamedTuple, TypeAlias

from hexnb.grid import Cell, distance
from hexnb.playtesting.habits import Habit
from hexnb.playtesting.knowledge import PartyKnowledge

FURTHEST_GOAL = 20
"""In hexes. The party ignores a rumor or a clue that points further off."""
_SPARE_DAYS = 1
_HUNT_BELOW_DAYS = 2
_MOST_HUNTS_IN_A_ROW = 2
_MOST_TRIES = 2
_STEPS_A_WATCH = 12


class Travel(NamedTuple):
    directions: tuple[str, ...]
    """The party goes as far along these as a watch takes it. Part-way across a hex, it goes on."""
    hunt_first: bool = False


class Search(NamedTuple):
    go_to: str | None = None
    """A feature to visit, in place of looking for one."""


Intent: TypeAlias = Travel | Search | None
"""None is to wait."""


class PlaytestParty:
    def __init__(self, known: PartyKnowledge, habit: Habit, seed: int, hunt_below: int) -> None:
        """With no `hunt_below`, it hunts when it has food for under two days."""
        self._known, self._habit, self._hunt_below = known, habit, hunt_below
        self._random = Random(seed)
        self._way: list[Cell] = []
        """From the hex where it was last seen to be, to its goal."""
        self._guessed: set[Cell] = set()
        """The hexes of the way that were unseen when it was chosen."""
        self._homeward = False
        self._put_off: Cell | None = None
        """The goal that it is going home to stock up for."""
        self._days_back = 0.0
        """From its goal to a haven."""
        self._failures: Counter[Cell] = Counter()
        self._hunts = 0

    def decide(self) -> Intent:
        known = self._known
        if known.part_way:
            return Travel((), self._hunts_now())
        if intent := self._business_here():
            return intent
        self._keep_to_the_way()
        if len(self._way) < 2:
            self._choose_way()
        if len(self._way) < 2:
            return None
        grid, steps = known.grid, pairwise(self._way[: _STEPS_A_WATCH + 1])
        directions = (grid.directions[grid.neighbours(a).index(b)] for a, b in steps)
        return Travel(tuple(directions), self._hunts_now())

    def _business_here(self) -> Search | None:
        """Visit all that it knows of in this hex, and then search it."""
        known, here = self._known, self._known.cell
        at_goal = self._way[-1:] == [here] and not self._homeward
        if known.hungry and not at_goal:
            return None
        for features in known.clues, known.sights:
            for feature, cell in features.items():
                if cell == here:
                    return Search(feature)
        wanted = here in known.visited or (at_goal and self._habit.searches(known))
        return Search() if wanted and here not in known.searched else None

    def _keep_to_the_way(self) -> None:
        """Drop the hexes behind it, and find another way if it has learnt of a reason to."""
        known, way = self._known, self._way
        if not way:
            return
        goal = way[-1]
        if known.hungry and not self._homeward and goal != known.cell:
            self._failures[goal] += 1
            self._way = []
        elif known.cell in way and self._still_holds(ahead := way[way.index(known.cell) :]):
            self._way = ahead
        else:
            self._take(known.way(known.cell, goal) or [])

    def _still_holds(self, way: list[Cell]) -> bool:
        return len(way) < 2 or bool(way[1] not in self._guessed and self._known.step_kind(*way[:2]))

    def _take(self, way: list[Cell]) -> None:
        self._way, self._guessed = way, {cell for cell in way if cell not in self._known.seen}

    def _choose_way(self) -> None:
        """Go home first unless the food will last. From a haven, set out whether it will or not."""
        known = self._known
        way, self._homeward = self._way_to_a_goal(), False
        self._days_back = known.days_for(known.way_home(way[-1]) or ()) if way else 0
        needed = known.days_for(way) + self._days_back + _SPARE_DAYS
        short = not way or known.hungry or known.days_of_food < needed
        if short and known.cell not in known.havens and (home := known.way_home(known.cell)):
            self._put_off = way[-1] if way else None
            way, self._homeward, self._days_back = home, True, 0
        self._take(way)

    def _way_to_a_goal(self) -> list[Cell]:
        known, here = self._known, self._known.cell
        put_off, self._put_off = self._put_off, None
        for goals in self._habit.goals(known):
            ranked = sorted(
                (0 if cell == put_off else away * weight * self._whim(), cell)
                for cell, weight in goals.items()
                if self._failures[cell] < _MOST_TRIES
                and 0 < (away := distance(here, cell)) <= FURTHEST_GOAL
            )
            for _, cell in ranked:
                if way := self._can_be_entered(cell) and known.way(here, cell):
                    return way
                self._failures[cell] = _MOST_TRIES
        return []

    def _whim(self) -> float:
        """In a haven, a goal half as far is twice as likely. Elsewhere the nearest mostly wins."""
        random = self._random
        return (
            random.expovariate(1) if self._known.cell in self._known.havens else 1 + random.random()
        )

    def _can_be_entered(self, cell: Cell) -> bool:
        """Seen water could otherwise be planned for from its unseen side, time after time."""
        known = self._known
        return cell not in known.seen or any(known.step_kind(n, cell) for n in known.steps[cell])

    def _hunts_now(self) -> bool:
        known = self._known
        if self._hunt_below:
            short = known.food < self._hunt_below
        else:
            short = known.days_of_food < _HUNT_BELOW_DAYS and known.days_of_food < int(
                known.days_for(self._way) + self._days_back + 0.5
            )
        self._hunts = self._hunts + 1 if short and self._hunts < _MOST_HUNTS_IN_A_ROW else 0
        return bool(self._hunts)
