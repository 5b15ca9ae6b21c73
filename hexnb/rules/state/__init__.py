"""Where a campaign stands. State holds no history, and names no procedure's watch or supply."""

from hexnb.rules.state.belief import Astray, Belief, Mismatch, SeenLayer, StrayNote
from hexnb.rules.state.campaign import Prep, State, heard_rumors
from hexnb.rules.state.chart import TRAIL_LENGTH, Chart, Position, Sighting
from hexnb.rules.state.encounters import CreatureGroup, Encounter, Ending, Individual, Surprise
from hexnb.rules.state.party import Counts, Member, Outing, XpShare
from hexnb.rules.state.told import Acquaintance, Handout, HeardRumor, RumorStatus
from hexnb.rules.state.under_way import (
    Answer,
    FactionState,
    Journey,
    Question,
    Reminder,
    SiteVisit,
    Today,
    Unfinished,
    Weather,
)
from hexnb.world.procedure_records import Role
from hexnb.world.records import MemberKind, MemberStatus

__all__ = [
    "TRAIL_LENGTH",
    "Acquaintance",
    "Answer",
    "Astray",
    "Belief",
    "Chart",
    "Counts",
    "CreatureGroup",
    "Encounter",
    "Ending",
    "FactionState",
    "Handout",
    "HeardRumor",
    "Individual",
    "Journey",
    "Member",
    "MemberKind",
    "MemberStatus",
    "Mismatch",
    "Outing",
    "Position",
    "Prep",
    "Question",
    "Reminder",
    "Role",
    "RumorStatus",
    "SeenLayer",
    "Sighting",
    "SiteVisit",
    "State",
    "StrayNote",
    "Surprise",
    "Today",
    "Unfinished",
    "Weather",
    "XpShare",
    "heard_rumors",
]
