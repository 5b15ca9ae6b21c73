"""People and pictures, as the GM has shown them to players."""

from dataclasses import replace

from hexnb.rules.events.base import PlayEvent
from hexnb.rules.state import Acquaintance, Handout, State


class PersonShown(PlayEvent):
    """All that the party now knows of someone."""

    person: Acquaintance

    def apply(self, state: State) -> State:
        return replace(state, people=state.people | {self.person.key: self.person})


class PersonHidden(PlayEvent):
    key: str

    def apply(self, state: State) -> State:
        return replace(state, people={k: met for k, met in state.people.items() if k != self.key})


def _others(state: State, sheet: str, key: str) -> tuple[Handout, ...]:
    return tuple(each for each in state.handouts if (each.sheet, each.key) != (sheet, key))


class HandoutShown(PlayEvent):
    """It takes the place of any earlier picture of the same record."""

    handout: Handout

    def apply(self, state: State) -> State:
        shown = self.handout
        return replace(state, handouts=(*_others(state, shown.sheet, shown.key), shown))


class HandoutHidden(PlayEvent):
    sheet: str
    key: str

    def apply(self, state: State) -> State:
        return replace(state, handouts=_others(state, self.sheet, self.key))
