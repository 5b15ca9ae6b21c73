"""Draws a roll for each of many trips at once, where each may be rolling different dice."""

import itertools
from array import array
from bisect import bisect_right
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexnb.analysis.numbering import Ints

_SLOT_BITS = 8
_SLOTS = 1 << _SLOT_BITS
_SPLIT = -1
_BELOW_ONE = 1 - 1e-9


class RollSampler:
    """A roll is the chance of each of its ways, and has a slot for each value of a random byte.

    The few slots that straddle two ways are settled by a second draw, so no chance is rounded.
    """

    def __init__(self, random: np.random.Generator) -> None:
        self._random = random
        self._numbers: dict[tuple[float, ...], int] = {}
        self._slots = array("i")
        self._edges, self._firsts = array("d"), array("q")
        """Where each way ends among all the slots, and each roll's first way among those."""
        self.number((1.0,))

    def number(self, chances: tuple[float, ...]) -> int:
        """Roll 0 has only one way."""
        if chances not in self._numbers:
            roll = self._numbers[chances] = len(self._numbers)
            edges = np.array([*itertools.accumulate(chances[:-1]), 1]).clip(0, 1) * _SLOTS
            ways = edges.searchsorted(np.arange(_SLOTS), "right")
            ways[edges[ways] < np.arange(_SLOTS) + 1] = _SPLIT
            self._slots.extend(ways.tolist())
            self._firsts.append(len(self._edges))
            self._edges.extend(edges + roll * _SLOTS)
        return self._numbers[chances]

    def draw_one(self, roll: int) -> int:
        spot = (roll + self._random.random() * _BELOW_ONE) * _SLOTS
        return bisect_right(self._edges, spot) - self._firsts[roll]

    def draw(self, rolls: Ints) -> NDArray[Any]:
        """Which way each roll goes."""
        random_bytes = self._random.bit_generator.random_raw(len(rolls) // 8 + 1).view(np.uint8)
        slots = rolls << _SLOT_BITS
        slots += random_bytes[: len(rolls)]
        ways = np.frombuffer(self._slots, np.intc).take(slots)
        if len(split := (ways == _SPLIT).nonzero()[0]):
            spots = slots[split] + self._random.random(len(split)) * _BELOW_ONE
            firsts = np.frombuffer(self._firsts, np.int64)[rolls[split]]
            ways[split] = np.frombuffer(self._edges).searchsorted(spots, "right") - firsts
        return ways
