"""What lives between watches: rumors, factions, sessions, expeditions and roles."""

from typing import Any

from hexnb.grid import Cell
from hexnb.rules.events.base import PlayEvent
from hexnb.rules.state import FactionState, HeardRumor, Outing, Role, RumorStatus, State
from hexnb.rules.state.replacing import replace


def _with_rumor(state: State, id: str, **changes: Any) -> State:
    return replace(state, rumors=state.rumors.insert(id, replace(state.rumors[id], **changes)))


class RumorHeard(PlayEvent):
    rumor: HeardRumor

    def apply(self, state: State) -> State:
        return replace(state, rumors=state.rumors.insert(self.rumor.id, self.rumor))


class RumorMarked(PlayEvent):
    rumor: str
    status: RumorStatus
    settled: int | None

    def apply(self, state: State) -> State:
        return _with_rumor(state, self.rumor, status=self.status, settled=self.settled)


class RumorPinned(PlayEvent):
    rumor: str
    pin: Cell | None

    def apply(self, state: State) -> State:
        return _with_rumor(state, self.rumor, pin=self.pin)


class FactionsMoved(PlayEvent):
    factions: dict[str, FactionState]

    def apply(self, state: State) -> State:
        return replace(state, factions=state.factions | self.factions)


class FactionMet(PlayEvent):
    name: str


class FactionClockFilled(PlayEvent):
    name: str


class SessionStarted(PlayEvent):
    number: int

    def apply(self, state: State) -> State:
        return replace(state, session=Outing(self.number, under_way=True))


class SessionEnded(PlayEvent):
    def apply(self, state: State) -> State:
        return replace(state, session=state.session._replace(under_way=False))


class ExpeditionStarted(PlayEvent):
    number: int
    name: str
    members: tuple[str, ...]
    """The names of those who set out."""

    def apply(self, state: State) -> State:
        return replace(state, expedition=Outing(self.number, under_way=True, name=self.name))


class ExpeditionEnded(PlayEvent):
    def apply(self, state: State) -> State:
        return replace(state, expedition=state.expedition._replace(under_way=False), route=None)


class RolesAssigned(PlayEvent):
    roles: dict[Role, str]

    def apply(self, state: State) -> State:
        ended = state.expedition.number - state.expedition.under_way
        return replace(state, roles=self.roles, roles_after=ended)
