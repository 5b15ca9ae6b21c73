"""What a forecast measures of the happenings of a step."""

from collections.abc import Sequence
from operator import add
from typing import NamedTuple

from hexnb.analysis.encounter_threats import EncounterOdds
from hexnb.analysis.relevance import TripRulebook
from hexnb.analysis.supply_changes import Changes, changes_in
from hexnb.dice import Table
from hexnb.rules.engine import happenings as h

COUNTED = ("encounters", "hazards", "lost")
"""The names of `Tally.counts`."""


class Tally(NamedTuple):
    camps: int = 0
    encounters: tuple[Table, ...] = ()
    """The table of each, as it stood when it was rolled."""
    hazards: int = 0
    lost: int = 0
    costs: tuple[tuple[str, int], ...] = ()
    changes: Changes = ()
    conditions: tuple[tuple[str, int], ...] = ()
    """What was added to each, over all members."""
    met: tuple[EncounterOdds, ...] = ()
    """For each encounter, in a world that has any threat."""

    @classmethod
    def of(cls, happenings: Sequence[h.Happening], book: TripRulebook, camps: int = 0) -> "Tally":
        tables, costs, conditions, hazards, lost = [], [], [], 0, 0
        for each in happenings:
            if isinstance(each, h.Met):
                tables.append(each.table)
            elif isinstance(each, h.Spent):
                costs.append((each.supply, each.amount))
            elif isinstance(each, h.Lost):
                lost += 1
            elif isinstance(each, h.HazardRolled):
                hazards += 1
            elif isinstance(each, h.ConditionAdjusted) and each.by and each.by > 0:
                conditions.append((each.condition, each.by * len(each.members)))
        changes = tuple(changes_in(happenings, book))
        return cls(camps, tuple(tables), hazards, lost, tuple(costs), changes, tuple(conditions))

    @property
    def counts(self) -> tuple[int, int, int]:
        return len(self.encounters), self.hazards, self.lost

    @property
    def threat_moments(self) -> tuple[float, float]:
        """The mean and the variance of its encounters' total threat."""
        threats = [each.threat for each in self.met]
        return sum(each.mean for each in threats), sum(each.variance for each in threats)

    def then(self, later: "Tally") -> "Tally":
        return Tally(*map(add, self, later))
