"""What one players' view leaves for the next, so that the next works out only what is new."""

import operator
import threading
from collections.abc import Callable, Sequence
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from hexnb.for_players.seen_land import LandReader
from hexnb.journal import Journal

T = TypeVar("T")
R = TypeVar("R")

_caches: WeakKeyDictionary[Journal, "ViewCache"] = WeakKeyDictionary()


class ViewCache:
    """Hold `lock` while building a view, since the console and the server both do."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.land = LandReader()
        self._parts: dict[object, tuple[Sequence[Any], Any]] = {}

    @staticmethod
    def of(journal: Journal) -> "ViewCache":
        return _caches.get(journal) or _caches.setdefault(journal, ViewCache())

    def reuse(self, name: object, inputs: Sequence[object], make: Callable[[], R]) -> R:
        """What `make` gave last time, if the inputs are the very same objects."""
        old, made = self._parts.get(name, (None, None))
        if old is None or not all(map(operator.is_, old, inputs)):
            made = make()
            self._parts[name] = inputs, made
        return made  # type: ignore[return-value]

    def rows(self, name: object, facts: Sequence[T], row: Callable[[T], R]) -> tuple[R, ...]:
        """A row for each fact. Facts change only at the end, so the earlier rows are kept."""
        old, rows = self._parts.get(name, ((), ()))
        same = min(len(old), len(facts))
        while same and old[same - 1] is not facts[same - 1]:
            same -= 1
        made = tuple(rows[:same]) + tuple(map(row, facts[same:]))
        self._parts[name] = facts, made
        return made
