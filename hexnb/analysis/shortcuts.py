"""Ways to run the rules fewer times, or faster, that can't change what they answer."""

import copy
from functools import cache
from typing import NoReturn, TypeVar

from hexnb.world import World

_Frozen = TypeVar("_Frozen")


def _with_memory(original: _Frozen, *methods: str) -> _Frozen:
    twin = copy.copy(original)
    vars(twin).update({name: cache(getattr(original, name)) for name in methods})
    return twin


def remembering(world: World) -> World:
    """The same world, answering each question about the map only once. It lasts for one call."""
    twin = _with_memory(world, "terrain_at", "region_at", "road", "table")
    vars(twin)["grid"] = _with_memory(world.grid, "step", "heading", "neighbours", "turn")
    return twin


class WatchMattersError(Exception):
    pass


class AnyDayWatch:
    """Stands for every watch of the day at once, for as long as a rule asks only if it is night.

    Any other use raises, and then each watch has to be run by itself.
    """

    def __init__(self, night: int) -> None:
        self._night = night

    def __eq__(self, other: object) -> bool:
        return False if other == self._night else self._matters()

    def _matters(self, *_: object) -> NoReturn:
        raise WatchMattersError

    __hash__ = __bool__ = __str__ = __getattr__ = _matters
