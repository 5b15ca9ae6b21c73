"""What is left of the route that the party is following. It is the GM's alone."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Self

from hexnb.grid import Cell


@dataclass(frozen=True, slots=True)
class RouteAhead:
    hexes: tuple[Cell, ...]
    """Those still to cross, with the destination again for each watch to be spent there."""
    waypoints: tuple[int, ...] = ()
    """For each, in order, how many of the hexes come after it."""
    choices: dict[str, Any] = field(default_factory=dict)
    behind: Cell | None = None
    """The last hex of the route that was crossed. None once something else has moved the party."""
    turning_back: bool = False
    lacks: tuple[str, ...] = ()
    """The shortfalls that have stopped the party already, and have lasted since."""
    after_goal: int = 0
    """How many of the hexes come after the arrival: the stay, and the way back."""
    way_back: int = 0
    """How many of those are the way back."""
    as_of: tuple[int, int] | None = None
    """During the stay, the day and watch from which the rest of it is counted."""
    passed_haven: bool = False
    """Whether the party has yet to resupply from a haven that it went through."""

    @property
    def way_out(self) -> tuple[Cell, ...]:
        return self.hexes[: len(self.hexes) - self.after_goal]

    @property
    def stay(self) -> int:
        return self.after_goal - self.way_back

    @property
    def goal(self) -> Cell:
        """The destination, or the trip's end once the party is on its way back."""
        return self.hexes[-self.way_back - 1] if self.way_back < len(self.hexes) else self.hexes[-1]

    @property
    def stages(self) -> list[tuple[Cell, ...]]:
        """The hexes up to each waypoint, then up to the destination, and then any after it."""
        marks = dict.fromkeys((*self.waypoints, self.after_goal, 0))
        ends = [len(self.hexes) - after for after in marks if after < len(self.hexes)]
        return [self.hexes[start:end] for start, end in zip([0, *ends], ends, strict=False)]

    def skipping(self, count: int) -> Self | None:
        """Without its first so many hexes. None if that leaves none."""
        if not (left := self.hexes[count:]):
            return None
        return replace(
            self,
            hexes=left,
            waypoints=tuple(n for n in self.waypoints if n < len(left)),
            after_goal=min(self.after_goal, len(left)),
            way_back=min(self.way_back, len(left)),
        )


def after_moving(route: RouteAhead | None, crossed: Iterable[Cell]) -> RouteAhead | None:
    """However the party came to a hex before the next waypoint, it has got that far."""
    for cell in crossed:
        if route and cell in (stage := route.stages[0]):
            route = route.skipping(stage.index(cell) + 1)
    return route and replace(route, behind=None, turning_back=False, as_of=None, passed_haven=False)
