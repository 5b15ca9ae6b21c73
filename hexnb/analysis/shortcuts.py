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
    twin = _with_memory(world, "terrain_at", "region_at", "road", "table", "features_at")
    vars(twin)["grid"] = _with_memory(world.grid, "step", "heading", "neighbours", "turn", "axial")
    return twin


class MattersError(Exception):
    pass


class Anything:
    """Stands for every value at once. Any use raises, and then each has to be run by itself."""

    def _matters(self, *_: object) -> NoReturn:
        raise MattersError

    def __eq__(self, other: object) -> bool:
        self._matters()

    __hash__ = __bool__ = __str__ = __getattr__ = _matters


class AnyDayWatch(Anything):
    """Stands for every watch of the day, for as long as a rule asks only if it is night."""

    def __init__(self, night: int) -> None:
        self._night = night

    def __eq__(self, other: object) -> bool:
        return False if other == self._night else self._matters()

    __hash__ = Anything._matters
