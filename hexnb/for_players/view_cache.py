"""What one players' view leaves for the next, so that the next reads only what is new."""

from collections.abc import Sequence
from typing import NamedTuple

from hexnb.for_players.belief import STORY
from hexnb.for_players.seen_land import LandReader
from hexnb.journal import Commit, Journal, Now
from hexnb.rules import Fact, events
from hexnb.rules.events import Event

_KINDS = (
    *(*STORY, events.RumorHeard, events.SupplyChanged, events.SupplyLacked),
    *(events.LootChanged, events.XpAwarded, events.Announced),
)


class Past(NamedTuple):
    """The campaign at one revision, with the facts that a view is made from."""

    now: Now
    facts: Sequence[Fact[Event]]


class ViewCache:
    """A listener of one journal, which adds each new entry's facts to those that it has."""

    def __init__(self) -> None:
        self._past: Past | None = None
        self.land = LandReader()

    @classmethod
    def of(cls, journal: Journal) -> "ViewCache":
        if not isinstance(cache := journal.listener(cls), cls):
            journal.listen(cls, cache := cls())
        return cache

    def __call__(self, commit: Commit) -> None:
        past = self._past
        if past and past.now is commit.before and commit.added:
            new = (f for entry in commit.added for f in entry.facts if type(f.event) in _KINDS)
            self._past = Past(commit.after, [*past.facts, *new])

    def past(self, journal: Journal) -> Past:
        """After an undo, or a change in another notebook, the facts are all read again."""
        with journal.reading() as now:
            if not (past := self._past) or past.now is not now:
                past = self._past = Past(now, journal.facts(*_KINDS))
            return past
