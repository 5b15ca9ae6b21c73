"""The campaign at one moment, with the facts that a players' view is made from."""

from typing import NamedTuple

from hexnb.journal import Journal, Now
from hexnb.journal.fact_cache import Facts, facts_until
from hexnb.rules import State, events
from hexnb.rules.route_entries import FOLLOW_ACTION


class Story(NamedTuple):
    """Play's facts by subject. A subject with nothing new keeps the same tuple."""

    bearings: Facts
    moves: Facts
    finds: Facts
    believed_moves: Facts
    believed_finds: Facts
    encounters: Facts
    expeditions: Facts
    rumors: Facts
    supplies: Facts
    loot: Facts
    announcements: Facts


_KINDS: dict[str, tuple[type[events.Event], ...]] = {
    "bearings": (events.WentAstray, events.BearingsFound, events.PartyPlaced, events.HexesHidden),
    "moves": (events.PartyMoved, events.PartyPlaced, events.ExpeditionStarted),
    "finds": (events.FeatureFound, events.FeatureVisited, events.FeatureHidden),
    "believed_moves": (events.MovedAstray, events.ExpeditionStarted),
    "believed_finds": (
        events.FeatureFoundAstray,
        events.FeatureVisitedAstray,
        events.FeatureHidden,
    ),
    "encounters": (events.EncounterEnded, events.EncounterCorrected),
    "expeditions": (events.ExpeditionStarted, events.ExpeditionEnded),
    "rumors": (events.RumorHeard,),
    "supplies": (events.SupplyChanged, events.SupplyLacked),
    "loot": (events.LootChanged, events.XpAwarded),
    "announcements": (events.Announced,),
}


class Snapshot(NamedTuple):
    now: Now
    entry: int
    """The id of play's newest entry."""
    story: Story


def snapshot(journal: Journal) -> Snapshot:
    with journal.reading() as now:
        story = Story(**{name: journal.cached_facts(kinds) for name, kinds in _KINDS.items()})
        return Snapshot(now, journal.newest_entry, story)


def earlier_snapshot(journal: Journal, entry: int, edit: int) -> Snapshot:
    """Up to an entry of play and an edit, less any that have been undone."""
    with journal.reading():
        _, newest, story = snapshot(journal)
        return Snapshot(journal.as_of(entry, edit), min(entry, newest), _until(story, entry))


def _until(story: Story, entry: int) -> Story:
    return Story._make(facts_until(facts, entry) for facts in story)


def _clock(state: State) -> tuple[int, int]:
    return state.day, state.watch


def before_last_watch(journal: Journal) -> Snapshot:
    """The clock sets the boundary, since players see that, and not each of the GM's rulings."""
    now, entry, story = snapshot(journal)
    state, count = now.state, 0
    while _clock(state) == _clock(now.state):
        if not (earlier := journal.state_before(count + 1)):
            break
        state, count = earlier, count + 1
    # An encounter that is ended on a route goes on at once, so its news comes with the next stop's.
    if count and journal.entries("play", last=count)[0].action == FOLLOW_ACTION:
        while (earlier := journal.state_before(count + 1)) and _clock(earlier) == _clock(state):
            state, count = earlier, count + 1
    if count:
        entry = journal.entries("play", last=count)[0].facts[0].entry - 1
    return Snapshot(now._replace(state=state), entry, _until(story, entry))
