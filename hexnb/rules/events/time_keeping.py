"""What falls due with the days, and the turns spent inside a site."""

from typing import Literal

from hexnb.rules.events.base import PlayEvent
from hexnb.rules.state import Reminder, SiteVisit, State
from hexnb.rules.state.replacing import replace


class RemindersDue(PlayEvent):
    names: dict[str, str]
    """By key: `event:market day` or `faction:the cult`."""

    def apply(self, state: State) -> State:
        reminders = dict(state.reminders)
        for key, name in self.names.items():
            first, times = (old.first, old.times) if (old := reminders.get(key)) else (state.day, 0)
            reminders[key] = Reminder(name, first, state.day, times + 1)
        return replace(state, reminders=reminders)


class ReminderPutOff(PlayEvent):
    key: str
    name: str
    until: int

    def apply(self, state: State) -> State:
        later = state.reminders[self.key]._replace(until=self.until)
        return replace(state, reminders=state.reminders | {self.key: later})


class ReminderClosed(PlayEvent):
    key: str
    name: str
    how: Literal["done", "told", "withdrawn"]

    def apply(self, state: State) -> State:
        return replace(state, reminders={k: v for k, v in state.reminders.items() if k != self.key})


class Announced(PlayEvent):
    text: str
    """Players see this."""


class SiteVisitChanged(PlayEvent):
    visit: SiteVisit

    def apply(self, state: State) -> State:
        return replace(state, visit=self.visit)


class SiteTurnPassed(PlayEvent):
    name: str
    visit: SiteVisit
    minutes: int
    """Into the watch, once the turn is over."""
    light: Literal["", "burning", "lit", "none"]
    """Blank where no torch is needed."""

    def apply(self, state: State) -> State:
        return replace(state, visit=self.visit, minutes=self.minutes)
