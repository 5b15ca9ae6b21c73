"""The keys by which play knows the world's records, now or after any undo or redo."""

from collections.abc import Iterable

from hexnb.rules import events
from hexnb.rules.record import EditHistory
from hexnb.rules.reminders import EVENT, FACTION

_ENCOUNTERS = events.EncounterOpened, events.EncounterQueued, events.EncounterUpdated
_KINDS: dict[str, tuple[type[events.Event], ...]] = {
    "features": (
        events.FeatureFound,
        events.FeatureHidden,
        events.FeatureNamed,
        events.ClueGranted,
    ),
    "people": (events.PersonShown, events.HandoutShown),
    "creatures": (*_ENCOUNTERS, events.HandoutShown),
    "tables": (*_ENCOUNTERS, events.EntryUsed),
    "events": (events.RemindersDue,),
    "factions": (events.RemindersDue, events.FactionsMoved),
}
_REMINDER_PREFIXES = {"events": EVENT, "factions": FACTION}


def keys_in_play(history: EditHistory, sheet: str) -> set[str]:
    """For `tables`, they are those of the entries that have limited uses."""
    facts = history.reachable_facts(_KINDS[sheet]) if sheet in _KINDS else ()
    if sheet == "features":
        return {fact.event.feature for fact in facts}
    return {key for fact in facts for key in _keys(fact.event, sheet)}


def _keys(event: events.Event, sheet: str) -> Iterable[str]:
    match event:
        case events.PersonShown(person):
            return [person.key]
        case events.HandoutShown(handout) if handout.sheet == sheet:
            return [handout.key]
        case (
            events.EncounterOpened(met) | events.EncounterQueued(met) | events.EncounterUpdated(met)
        ):
            return met.uses if sheet == "tables" else [group.key for group in met.creatures]
        case events.EntryUsed(entry):
            return [entry]
        case events.FactionsMoved(factions):
            return factions
        case events.RemindersDue(names):
            prefix = _REMINDER_PREFIXES[sheet]
            return [key.removeprefix(prefix) for key in names if key.startswith(prefix)]
    return ()
