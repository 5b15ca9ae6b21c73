"""All that a playtest's party knows. It holds no world and no state, so it can hold no secret."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from hexnb.grid import Cell, Grid, distance, shortest_path

ROAD, TRAIL, UNSEEN = "road", "trail", "moderate"
_FIRST_GUESS = {ROAD: 0.35, TRAIL: 0.6, "clear": 0.4, "moderate": 0.8, "hard": 1.3, "water": 0.4}
"""Days for a step of each kind, until the party has timed some."""
_LONGEST_DETOUR = 6
_ABOUT_AS_NEAR = 2


@dataclass
class Average:
    """A running mean. Its first value is a guess, which counts as one observation."""

    mean: float
    count: int = 1

    def add(self, value: float) -> None:
        self.count += 1
        self.mean += (value - self.mean) / self.count


@dataclass
class PartyKnowledge:
    grid: Grid
    """The numbering of hexes, which says nothing of what is in them or where the map ends."""
    daily_food: Average
    cell: Cell = ""
    """Where the party believes that it is."""
    part_way: bool = False
    food: int = 0
    hungry: bool = False
    steps: dict[Cell, dict[Cell, str | None]] = field(default_factory=lambda: defaultdict(dict))
    """The kind of each step between seen hexes, or None if it is barred."""
    seen: dict[Cell, None] = field(default_factory=dict)
    roads: dict[Cell, None] = field(default_factory=dict)
    """Seen hexes with a road or a trail."""
    crossed: set[Cell] = field(default_factory=set)
    searched: set[Cell] = field(default_factory=set)
    """Hexes in which a search has found nothing more."""
    havens: dict[Cell, None] = field(default_factory=dict)
    sights: dict[str, Cell] = field(default_factory=dict)
    """Features that it knows of and has yet to visit."""
    clues: dict[str, Cell] = field(default_factory=dict)
    """Features that it has the clue to and has yet to visit."""
    visited: set[Cell] = field(default_factory=set)
    """Hexes in which it has visited a feature."""
    pins: dict[Cell, None] = field(default_factory=dict)
    """Where the rumors that it has heard point."""
    step_days: dict[str, Average] = field(
        default_factory=lambda: {kind: Average(days) for kind, days in _FIRST_GUESS.items()}
    )

    @property
    def days_of_food(self) -> float:
        return self.food / max(self.daily_food.mean, 0.01)

    def step_kind(self, start: Cell, end: Cell) -> str | None:
        """Unseen land is taken to be moderate going."""
        return self.steps[start].get(end, UNSEEN)

    def days_for(self, way: Sequence[Cell]) -> float:
        """`way` begins with the hex that it starts from."""
        kinds = (self.step_kind(*step) or UNSEEN for step in pairwise(way))
        return sum(self.step_days[kind].mean for kind in kinds)

    def time_steps(self, way: Sequence[Cell], days: float) -> None:
        """Learn from how long some steps took."""
        slowness = days / self.days_for(way)
        for step in pairwise(way):
            average = self.step_days[self.step_kind(*step) or UNSEEN]
            average.add(average.mean * slowness)

    def way(self, start: Cell, goal: Cell) -> list[Cell] | None:
        """What seems the quickest way, beginning with `start`. None if there seems to be none."""
        # The search needs every step to cost at least 1.
        least = min(average.mean for average in self.step_days.values())
        costs: dict[str | None, float] = {k: a.mean / least for k, a in self.step_days.items()}
        furthest, steps, seen = distance(start, goal) + _LONGEST_DETOUR, self.steps, self.seen

        def cost(here: Cell, there: Cell) -> float | None:
            if there not in seen and distance(there, goal) > furthest:
                return None
            return costs.get(steps[here].get(there, UNSEEN))

        found = shortest_path(self.grid, start, goal, cost)
        return None if found is None else [start, *found]

    def way_home(self, start: Cell) -> list[Cell] | None:
        """The quickest way to any of the nearest havens that a way leads to."""
        ways: list[list[Cell]] = []
        for away, haven in sorted((distance(start, haven), haven) for haven in self.havens):
            if ways and away > distance(start, ways[0][-1]) + _ABOUT_AS_NEAR:
                break
            if way := self.way(start, haven):
                ways.append(way)
        return min(ways, key=self.days_for, default=None)
