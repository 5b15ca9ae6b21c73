"""Members and supplies."""

from typing import Any

from hexnb.rules.events.base import PlayEvent
from hexnb.rules.state import Member, State
from hexnb.rules.state.replacing import replace


def _with_member(state: State, id: str, **changes: Any) -> State:
    members = (replace(m, **changes) if m.id == id else m for m in state.members)
    return replace(state, members=tuple(members))


class MemberChanged(PlayEvent):
    """A member's whole record. A new id joins the roster."""

    member: Member

    def apply(self, state: State) -> State:
        members = {member.id: member for member in (*state.members, self.member)}
        return replace(state, members=tuple(members.values()))


class MemberRemoved(PlayEvent):
    member: str

    def apply(self, state: State) -> State:
        return replace(state, members=tuple(m for m in state.members if m.id != self.member))


class HpChanged(PlayEvent):
    member: str
    hp: int

    def apply(self, state: State) -> State:
        return _with_member(state, self.member, hp=self.hp)


class ConditionChanged(PlayEvent):
    member: str
    condition: str
    value: int

    def apply(self, state: State) -> State:
        member = next(member for member in state.members if member.id == self.member)
        conditions = member.with_condition(self.condition, self.value).conditions
        return _with_member(state, self.member, conditions=conditions)


class CounterSet(PlayEvent):
    counter: str
    value: int

    def apply(self, state: State) -> State:
        return replace(state, counters=state.counters | {self.counter: self.value})


class DelayChanged(PlayEvent):
    watches: int

    def apply(self, state: State) -> State:
        return replace(state, delay=self.watches)


class SupplyChanged(PlayEvent):
    resource: str
    change: int
    balance: int
    reason: str
    """Players see this: it is a fixed word of the rules, or the Quartermaster's own."""

    def apply(self, state: State) -> State:
        return replace(state, supplies=state.supplies | {self.resource: self.balance})


class SupplyLacked(PlayEvent):
    """What was needed and not there. It is no debt."""

    resource: str
    shortfall: int
    balance: int
    reason: str


class LacksChanged(PlayEvent):
    lacks: tuple[str, ...]

    def apply(self, state: State) -> State:
        return replace(state, lacks=self.lacks)


class TravelChanged(PlayEvent):
    means: str
    encumbered: bool

    def apply(self, state: State) -> State:
        return replace(state, means=self.means, encumbered=self.encumbered)
