"""A stretch of time as a table: from each node, every way that it can fall."""

from dataclasses import dataclass

import numpy as np

from hexnb.analysis.survey import Floats, Ints

TALLIES = ("nights", "camps", "encounters", "hazards", "lost")
"""A camp is a night that has to be paid for."""


@dataclass(frozen=True, eq=False)
class Falls:
    """A row for each way, in order of `start`. Tables are told apart by identity."""

    start: Ints
    end: Ints
    chance: Floats
    counts: Ints
    """A column for each of `TALLIES`, then one for each resource gained."""

    def joins(self, later: "Falls") -> tuple[Ints, Ints]:
        """For each row, the first of the later table's rows that follow it, and how many do."""
        first = np.searchsorted(later.start, self.end)
        return first, np.searchsorted(later.start, self.end, "right") - first

    def then(self, later: "Falls") -> "Falls":
        """Both stretches as one, with ways that come to the same thing merged."""
        first, many = self.joins(later)
        a = np.repeat(np.arange(len(many)), many)
        b = np.arange(len(a)) - np.repeat(np.cumsum(many) - many - first, many)
        sizes = self.counts.max(axis=0) + later.counts.max(axis=0) + 1
        nodes, ways = int(later.end.max()) + 1, int(sizes.prod())
        early = self.start * nodes * ways + np.ravel_multi_index(tuple(self.counts.T), sizes)
        late = later.end * ways + np.ravel_multi_index(tuple(later.counts.T), sizes)
        keys, merged = np.unique(early[a] + late[b], return_inverse=True)
        start, end, *counts = np.unravel_index(keys, (int(self.start[-1]) + 1, nodes, *sizes))
        chance = np.bincount(merged, self.chance[a] * later.chance[b]).astype(float)
        return Falls(start, end, chance, np.stack(counts, axis=1))
