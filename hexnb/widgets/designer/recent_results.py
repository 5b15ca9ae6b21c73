"""The last few results, so that an undo or a look at another view costs no new work."""

from collections.abc import Callable
from typing import Generic, TypeVar

from hexnb.experiments.procedures import same_procedure
from hexnb.world import SHEETS, World
from hexnb.world.comparing import changes_between

T = TypeVar("T")

_KEPT = 4
_HEXES_LAST = sorted(SHEETS, key="hexes".__eq__)
"""Two maps that were read separately are slow to compare."""


def same_world(a: World, b: World) -> bool:
    """A draft's worlds are made anew whenever the GM plays, so identity would not do."""
    return a is b or (
        a.grid == b.grid
        and same_procedure(a.procedure, b.procedure)
        and not any(changes_between(a, b, [sheet]) for sheet in _HEXES_LAST)
    )


class RecentResults(Generic[T]):
    """A result belongs to a world, and to a `key` that holds all else that it depends on."""

    def __init__(self) -> None:
        self._kept: tuple[tuple[World, object, T], ...] = ()

    def get(self, world: World, key: object) -> T | None:
        found = (result for w, k, result in self._kept if k == key and same_world(w, world))
        return next(found, None)

    def get_or_make(self, world: World, key: object, make: Callable[[], T]) -> T:
        result = self.get(world, key)
        if result is None:
            result = make()
        others = (kept for kept in self._kept if kept[2] is not result)
        self._kept = ((world, key, result), *others)[:_KEPT]
        return result
