"""The standing facts of some kinds, kept so that a watch or an undo reads only what is new."""

from bisect import bisect_right
from operator import attrgetter
from typing import Any, TypeAlias

from hexnb.journal.entries import Entries
from hexnb.rules import Fact, HistoryName
from hexnb.rules.events import Event, PrepEvent

Kinds: TypeAlias = tuple[type[Event], ...]
Facts: TypeAlias = tuple[Fact[Any], ...]


def facts_until(facts: Facts, entry: int) -> Facts:
    """The same tuple, if none of its facts is later than that entry."""
    return facts[: bisect_right(facts, entry, key=attrgetter("entry"))]


class FactCache:
    def __init__(self, entries: Entries) -> None:
        self._entries = entries
        self._read: dict[Kinds, tuple[int, Facts]] = {}
        """Each list, with its history's newest entry when it was read."""

    def facts(self, kinds: Kinds) -> Facts:
        """Call it inside a read. While none of these changes, it returns the same tuple."""
        was, facts = self._read.get(kinds, (0, ()))
        history: HistoryName = "prep" if issubclass(kinds[0], PrepEvent) else "play"
        if (head := self._entries.head(history)) != was:
            # Undo takes entries off the end, so all up to the last that still stands are sound.
            sound = self._entries.standing_at(was, history)
            facts = facts_until(facts, sound) + tuple(self._entries.facts(kinds, after=sound))
            self._read[kinds] = head, facts
        return facts
