"""What the party gains and spends: loot and XP."""

from dataclasses import replace

from hexnb.rules.events.base import PlayEvent
from hexnb.rules.state import Member, State, XpShare


class LootChanged(PlayEvent):
    item: str
    change: int
    balance: int
    reason: str
    """Players see this. It is blank for an encounter's, which goes by what they saw."""
    encounter: int | None
    source: str
    """The encounter's entry, for the GM."""

    def apply(self, state: State) -> State:
        held = state.loot | {self.item: self.balance}
        return replace(state, loot={item: number for item, number in held.items() if number})


class XpAwarded(LootChanged):
    shares: tuple[XpShare, ...]

    def apply(self, state: State) -> State:
        totals = {share.member: share.total for share in self.shares}

        def awarded(member: Member) -> Member:
            stats = dict(member.stats) | {"xp": totals[member.id]}
            return replace(member, stats=tuple(sorted(stats.items())))

        members = tuple(awarded(m) if m.id in totals else m for m in state.members)
        return replace(state, xp=self.balance, members=members)
