"""A handful of like dice, such as `4d6kh3` or `2d6!`: how they fall, and their exact odds."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

MAX_EXPLOSIONS = 9
"""How often one die can explode, so that its totals can be listed."""


class DicePool(NamedTuple):
    dice: int
    sides: int
    keep: int = 0
    """How many of the highest dice count, or if negative, of the lowest. With 0, all do."""
    explodes: bool = False
    """Whether a die on its highest face is rolled again and added to itself."""

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.dice if self.dice > 1 else ''}d{self.sides}{'!' * self.explodes}{keep}"

    @property
    def lowest(self) -> int:
        return abs(self.keep) or self.dice

    @property
    def highest(self) -> int:
        return self.lowest * self.sides * (1 + MAX_EXPLOSIONS * self.explodes)

    def _throw(self, entropy: Iterator[int]) -> list[list[int]]:
        """The faces of each die. One that exploded has several."""
        thrown = []
        for _ in range(self.dice):
            faces = [next(entropy) % self.sides + 1]
            while self.explodes and faces[-1] == self.sides and len(faces) <= MAX_EXPLOSIONS:
                faces.append(next(entropy) % self.sides + 1)
            thrown.append(faces)
        return sorted(thrown, key=sum, reverse=self.keep > 0) if self.keep else thrown

    def total(self, entropy: Iterator[int]) -> int:
        if self.dice == 1 and not self.explodes:
            return next(entropy) % self.sides + 1
        if not (self.keep or self.explodes):
            return sum(number % self.sides + 1 for number in islice(entropy, self.dice))
        return sum(map(sum, self._throw(entropy)[: self.lowest]))

    def faces(self, entropy: Iterator[int]) -> str:
        """What `total` sees in the same entropy, as in `6+2, 5, 3, dropping 1`."""
        shown = ["+".join(map(str, faces)) for faces in self._throw(entropy)]
        kept, dropped = ", ".join(shown[: self.lowest]), ", ".join(shown[self.lowest :])
        return f"{kept}, dropping {dropped}" if dropped else kept

    def chances(self) -> dict[int, float]:
        die = self._one_die()
        if self.keep:
            sums = _sums_of_kept(die, self.dice, self.keep)
        else:
            sums = np.ones(1)
            for _ in range(self.dice):
                sums = np.convolve(sums, die)
        return {total: chance for total, chance in enumerate(sums.tolist()) if chance}

    def _one_die(self) -> NDArray[np.float64]:
        """The chance of each of one die's totals, from 0."""
        rolls = 1 + MAX_EXPLOSIONS * self.explodes
        die = np.repeat(float(self.sides) ** -np.arange(1, rolls + 1), self.sides)
        die[self.sides - 1 : -1 : self.sides] = 0  # Those explode.
        return np.concatenate(([0.0], die))


def _sums_of_kept(die: NDArray[np.float64], dice: int, keep: int) -> NDArray[np.float64]:
    """Goes from the best face on, choosing how many dice show each. `ways[n]` has n dice chosen."""
    faces = np.flatnonzero(die).tolist()
    ways = np.zeros((dice + 1, abs(keep) * faces[-1] + 1))
    ways[0, 0] = 1
    for face in reversed(faces) if keep > 0 else faces:
        before = ways.copy()
        for chosen in range(dice):
            for more in range(1, dice - chosen + 1):
                shifted = np.roll(before[chosen], face * min(more, max(abs(keep) - chosen, 0)))
                ways[chosen + more] += math.comb(dice - chosen, more) * die[face] ** more * shifted
    sums: NDArray[np.float64] = ways[dice]
    return sums
