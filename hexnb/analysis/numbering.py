"""Array types, and two ways of numbering things that much of the analysis shares."""

from collections.abc import Hashable
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
T = TypeVar("T", bound=Hashable)


class ItemNumbers(Generic[T]):
    """Gives each distinct item a number, which is quicker to compare and hash."""

    def __init__(self) -> None:
        self.items: list[T] = []
        self._numbers: dict[T, int] = {}

    def __call__(self, item: T) -> int:
        number = self._numbers.setdefault(item, len(self.items))
        if number == len(self.items):
            self.items.append(item)
        return number


def ranges(firsts: Ints, sizes: Ints) -> tuple[Ints, Ints]:
    """Several ranges end to end. Returns which range each number is from, and the numbers.

    Firsts of 10 and 20, with sizes 2 and 3, give `[0, 0, 1, 1, 1]` and `[10, 11, 20, 21, 22]`.
    """
    which = np.repeat(np.arange(len(sizes)), sizes)
    return which, np.arange(len(which)) - np.repeat(sizes.cumsum() - sizes - firsts, sizes)
