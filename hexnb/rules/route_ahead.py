"""What is left of the route that the party is following. It is the GM's alone."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Self

from hexnb.grid import Cell


@dataclass(frozen=True, slots=True)
class RouteAhead:
    hexes: tuple[Cell, ...]
    """Those still to cross. The last is the destination."""
    waypoints: tuple[int, ...] = ()
    """For each, in order, how many of the hexes come after it."""
    choices: dict[str, Any] = field(default_factory=dict)
    behind: Cell | None = None
    """The last hex of the route that was crossed. None once something else has moved the party."""
    turning_back: bool = False
    lacks: tuple[str, ...] = ()
    """The shortfalls that have stopped the party already, and have lasted since."""

    @property
    def stages(self) -> list[tuple[Cell, ...]]:
        """The hexes up to each waypoint, and then up to the destination."""
        ends = [len(self.hexes) - after for after in (*self.waypoints, 0)]
        return [self.hexes[start:end] for start, end in zip([0, *ends], ends, strict=False)]

    def skipping(self, count: int) -> Self | None:
        """Without its first so many hexes. None if that leaves none."""
        if not (left := self.hexes[count:]):
            return None
        return replace(
            self, hexes=left, waypoints=tuple(n for n in self.waypoints if n < len(left))
        )


def after_moving(route: RouteAhead | None, crossed: Iterable[Cell]) -> RouteAhead | None:
    """However the party came to a hex before the next waypoint, it has got that far."""
    for cell in crossed:
        if route and cell in (stage := route.stages[0]):
            route = route.skipping(stage.index(cell) + 1)
    return route and replace(route, behind=None, turning_back=False)
