"""The facts that a players' view is made from. After one more action, only that one is read."""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from hexnb.journal import Journal
from hexnb.players.belief import STORY
from hexnb.rules import Fact, Prep, State, events
from hexnb.rules.events import Event

_KINDS = (*STORY, events.RumorHeard, events.SupplyChanged, events.SupplyLacked)


class Past(NamedTuple):
    revision: int
    prep: Prep
    state: State
    facts: Sequence[Fact[Event]]
    undone: bool
    """Whether any play is waiting to be redone."""


_last: WeakKeyDictionary[Journal, Past] = WeakKeyDictionary()


def past_of(journal: Journal) -> Past:
    """The GM's next action waits for this, so it does nothing but read."""
    with journal.reading() as now:
        keep_up(journal)
        if journal not in _last:
            undone = journal.redoable("play") is not None
            _last[journal] = Past(*now, journal.facts(*_KINDS), undone)
        return _last[journal]


def keep_up(journal: Journal) -> None:
    """Cheap enough to call after every change. What it can't follow, it forgets."""
    with journal.reading() as now:
        old = _last.pop(journal, None)
        if old and old.revision == now.revision and old.state is now.state:
            _last[journal] = old
        elif (
            old
            and old.revision + 1 == now.revision
            and not old.undone
            and journal.redoable("play") is None
            and old.state != now.state
        ):
            # One change to play, which was neither an undo nor a redo, is one new entry.
            (entry,) = journal.entries("play", last=1)
            new = (fact for fact in entry.facts if type(fact.event) in _KINDS)
            _last[journal] = Past(*now, [*old.facts, *new], undone=False)
