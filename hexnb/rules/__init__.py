"""Events, state, the two rulesets and what they share. Nothing here touches a file or a widget."""

from hexnb.rules.dispatch import RULESETS, perform, roll_names, ruleset_named
from hexnb.rules.record import Entry, Fact, History, HistoryName
from hexnb.rules.ruleset import Action, Option, Ruleset
from hexnb.rules.state import Encounter, HeardRumor, Member, Position, Prep, State, Weather
from hexnb.rules.turn import Turn

__all__ = [
    "RULESETS",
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
    "Ruleset",
    "State",
    "Turn",
    "Weather",
    "perform",
    "roll_names",
    "ruleset_named",
]
