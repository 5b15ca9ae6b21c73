"""Draws the threat of many encounters at once."""

from collections.abc import Iterable

import numpy as np

from hexnb.analysis.numbering import Floats, Ints, ItemNumbers
from hexnb.analysis.tallies import Tally
from hexnb.world.threat_odds import Threat

_BELOW_ONE = 1 - 1e-9


class ThreatSampler:
    """A `group` is a number for the encounters of some stretch of time. 0 is for none."""

    def __init__(self, seed: int | None) -> None:
        # With dice of its own, a change of threat leaves the rest of each trip as it was.
        self._random = np.random.default_rng(None if seed is None else [seed, 1])
        self._threats, self._groups = ItemNumbers[Threat](), ItemNumbers[tuple[int, ...]]()
        self._groups(())
        self._of_tally: dict[Tally, int] = {}
        self._ready = 0

    def group_of(self, tally: Tally) -> int:
        if not tally.met:
            return 0
        if tally not in self._of_tally:
            self._of_tally[tally] = self._group(self._members_of(tally))
        return self._of_tally[tally]

    def _members_of(self, tally: Tally) -> Iterable[int]:
        return (self._threats(each.threat) for each in tally.met if each.threat.mean)

    def _group(self, members: Iterable[int]) -> int:
        return self._groups(tuple(sorted(members)))

    def joined(self, early: Ints, late: Ints) -> Ints:
        """The group of each pair's encounters together."""
        groups, known = self._groups.items, len(self._groups.items)
        pairs, place = np.unique(early * known + late, return_inverse=True)
        both = (groups[pair // known] + groups[pair % known] for pair in pairs.tolist())
        return np.array(list(map(self._group, both)))[place]

    def _prepare(self) -> None:
        groups, threats = self._groups.items, self._threats.items
        self._ready, self._sizes = len(groups), np.array(list(map(len, groups)))
        self._members = np.zeros((self._sizes.max(), len(groups)))
        for number, group in enumerate(groups):
            self._members[: len(group), number] = group
        self._values = _flat([value for value, _ in each.chances] for each in threats)
        reached = (np.cumsum([chance for _, chance in each.chances]) for each in threats)
        self._edges = _flat(number + each / each[-1] for number, each in enumerate(reached))

    def add(self, totals: Floats, trips: Ints, groups: Ints) -> None:
        """Add each trip's threat to its place in `totals`."""
        if self._ready != len(self._groups.items):
            self._prepare()
        for nth, members in enumerate(self._members):
            (more,) = (self._sizes.take(groups) > nth).nonzero()
            trips, groups = trips.take(more), groups.take(more)
            spots = members.take(groups) + self._random.random(len(more)) * _BELOW_ONE
            totals[trips] += self._values.take(self._edges.searchsorted(spots, "right"))

    def copy(self, totals: Floats, trips: Ints, copies: Ints) -> None:
        """Have new trips begin with all that these have met so far."""
        totals[copies] = totals[trips]

    def finish(self, totals: Floats) -> None:
        """Call it when the trips given to `add` have ended. Here, nothing has waited for that."""


def _flat(parts: Iterable[Iterable[float]]) -> Floats:
    return np.array([number for part in parts for number in part], float)
