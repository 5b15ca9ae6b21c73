"""The party's members, and the group that plays them."""

from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from hexnb.world import Ruleset
from hexnb.world.records import MemberKind, MemberStatus
from hexnb.world.roster_columns import Stat

Counts: TypeAlias = tuple[tuple[str, int], ...]
"""Numbers by name, in a form that can be hashed."""


@dataclass(frozen=True, slots=True)
class Member:
    id: str
    name: str
    kind: MemberKind = "pc"
    hp: int | None = None
    max_hp: int | None = None
    player: str = ""
    status: MemberStatus = "out"
    traits: tuple[str, ...] = ()
    conditions: Counts = ()
    """Such as fever. Players see these."""
    stats: tuple[tuple[str, Stat], ...] = ()
    """Roster columns, such as speed or class. A blank one has been cleared."""

    def stats_under(self, rules: Ruleset) -> dict[str, Stat]:
        """With the party sheet's value wherever play has given none, as in a column added later."""
        return rules.sheet_stats.get(self.id, {}) | dict(self.stats)

    def condition(self, name: str) -> int:
        return dict(self.conditions).get(name, 0)

    def with_condition(self, name: str, value: int) -> "Member":
        conditions = sorted((dict(self.conditions) | {name: value}).items())
        return replace(self, conditions=tuple(pair for pair in conditions if pair[1]))

    def with_hp_changed(self, by: int) -> "Member":
        """HP stops at 0 and at the maximum."""
        hp = max((self.hp or 0) + by, 0)
        return replace(self, hp=hp if self.max_hp is None else min(hp, self.max_hp))


class XpShare(NamedTuple):
    member: str
    """The member's id."""
    name: str
    amount: int
    total: int


class Outing(NamedTuple):
    """A game session or an expedition. `number` stays when it ends, to count the next from."""

    number: int = 0
    under_way: bool = False
    name: str = ""

    @property
    def current(self) -> int | None:
        return self.number if self.under_way else None
