"""Events, state and the engine. Nothing here touches a file or a widget."""

from hexnb.rules.action import Action, Option
from hexnb.rules.record import Entry, Fact, History, HistoryName
from hexnb.rules.state import Encounter, HeardRumor, Member, Position, Prep, State, Weather
from hexnb.rules.turn import Turn

__all__ = [
    "Action",
    "Encounter",
    "Entry",
    "Fact",
    "HeardRumor",
    "History",
    "HistoryName",
    "Member",
    "Option",
    "Position",
    "Prep",
    "State",
    "Turn",
    "Weather",
]
