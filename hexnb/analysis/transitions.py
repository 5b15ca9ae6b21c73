"""A table of a chain's transitions: from each node, every outcome of a stretch of time."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hexnb.analysis.numbering import Floats, Ints, ranges
from hexnb.analysis.tallies import COUNTED

TALLIES = ("nights", *COUNTED)


@dataclass(frozen=True, eq=False)
class Transitions:
    """A row for each outcome, in order of `start`. Tables are told apart by identity."""

    start: Ints
    end: Ints
    chance: Floats
    counts: Ints
    """A column for each of `TALLIES`, then one for each of the chain's supply changes."""
    tallies: Ints | None = None
    """The number of each row's `Tally`, in a table of a single step."""
    met: Ints | None = None
    """For sampling threat, the number of each row's group of encounters."""

    @cached_property
    def most(self) -> Ints:
        return np.asarray(self.counts.max(axis=0))

    @cached_property
    def changes(self) -> list[int]:
        """The supply changes that some row makes."""
        return np.flatnonzero(self.most[len(TALLIES) :]).tolist()

    @cached_property
    def _rows_from(self) -> Ints:
        return np.bincount(self.start)

    def _key_shape(self, later: "Transitions") -> tuple[int, ...]:
        return len(self._rows_from), len(later._rows_from), *(self.most + later.most + 1).tolist()

    def joined_size(self, later: "Transitions") -> float:
        """The rows that `then` has to merge. Infinite if a row won't fit in one number."""
        fits = math.prod(self._key_shape(later)) < 2**62
        return int(later._rows_from[self.end].sum()) if fits else math.inf

    def then(
        self, later: "Transitions", join_met: Callable[[Ints, Ints], Ints] | None = None
    ) -> "Transitions":
        """Both stretches as one, with outcomes that come to the same thing merged."""
        many = later._rows_from
        a, b = ranges((many.cumsum() - many)[self.end], many[self.end])
        shape = self._key_shape(later)
        weights = np.array([math.prod(shape[n + 1 :]) for n in range(len(shape))])
        early = self.start * weights[0] + self.counts @ weights[2:]
        late = later.end * weights[1] + later.counts @ weights[2:]
        keys, merged = np.unique(early[a] + late[b], return_inverse=True)
        met = None
        if join_met and self.met is not None and later.met is not None:
            groups = join_met(self.met[a], later.met[b])
            pairs, merged = np.unique(
                merged * (many_groups := groups.max() + 1) + groups, return_inverse=True
            )
            keys, met = keys[pairs // many_groups], pairs % many_groups
        start, end, *counts = np.unravel_index(keys, shape)
        chance = np.bincount(merged, self.chance[a] * later.chance[b]).astype(float)
        return Transitions(start, end, chance, np.stack(counts, axis=1), met=met)
