"""The state after each entry, cached so that neither opening nor undo replays it all."""

import zlib
from collections import OrderedDict
from collections.abc import Sequence
from functools import cache
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from hexnb.journal.database import Database
from hexnb.journal.entries import Entries
from hexnb.rules import Fact, HistoryName, Prep, State
from hexnb.rules.events import Event

T = TypeVar("T", State, Prep)

SNAPSHOT_EVERY = 32
_KEPT_IN_MEMORY = 600
_KEPT_RECENT = 8
_KEPT_SPARSE = 8
_HEAVY = 1000
_STANDING = "history = ? AND status = 'done' AND id > ? AND id <= ?"


class StateCache(Generic[T]):
    """An entry's ancestors never change, so the value after an entry can be cached for good."""

    history: HistoryName

    def __init__(self, database: Database, start: T) -> None:
        self._database, self._entries = database, Entries(database)
        self._start: T = start
        self._after: OrderedDict[int, T] = OrderedDict()

    def remember(self, id: int, value: T) -> None:
        self._after[id] = value
        self._after.move_to_end(id)
        if len(self._after) > _KEPT_IN_MEMORY:
            self._after.popitem(last=False)

    def at(self, head: int) -> T:
        """The value after a standing entry."""
        if head not in self._after:
            self.remember(head, self._rebuild(head))
        return self._after[head]

    def _rebuild(self, head: int) -> T:
        base, value = self._remembered(head) or self._saved(head)
        for id, entry in self._entries.select(_STANDING, self.history, base, head).items():
            for fact in entry.facts:
                value = fact.event.apply(value)  # type: ignore[attr-defined]
            self.remember(id, value)
        return value

    def _remembered(self, head: int) -> tuple[int, T] | None:
        """A redo, or another notebook's change, is only a few entries on from what is in memory."""
        sql = f"SELECT id FROM entries WHERE {_STANDING} ORDER BY id DESC LIMIT {SNAPSHOT_EVERY}"
        recent = self._database.query(sql, self.history, 0, head)
        return next(((id, self._after[id]) for (id,) in recent if id in self._after), None)

    def _saved(self, head: int) -> tuple[int, T]:
        """The newest value on disk that `head` builds on, and the entry that it follows."""
        return 0, self._start


class PrepCache(StateCache[Prep]):
    history = "prep"


@cache
def _states() -> TypeAdapter[State]:
    return TypeAdapter(State)


class PlayCache(StateCache[State]):
    history = "play"

    def _saved(self, head: int) -> tuple[int, State]:
        for id, saved in self._database.query(
            "SELECT entry, state FROM snapshots CROSS JOIN entries ON id = entry "
            "WHERE entry <= ? AND status = 'done' ORDER BY entry DESC LIMIT 1",
            head,
        ):
            try:
                return id, _states().validate_json(zlib.decompress(saved))
            except (ValueError, TypeError, zlib.error):
                break  # Snapshots are only a cache.
        return 0, self._start

    def save(self, id: int, state: State) -> None:
        saved = zlib.compress(_states().dump_json(state), 1)
        self._database.run("INSERT INTO snapshots VALUES (?, ?)", id, saved)

    def save_if_due(self, id: int, state: State, facts: Sequence[Fact[Event]]) -> None:
        """Keep the last few snapshots, and a sparse trail of older ones for deep undo.

        An entry that is slow to replay, such as a year of downtime, gets one at once.
        """
        weight = sum(len(getattr(fact.event, "cells", ())) or 1 for fact in facts)
        last = self._database.query("SELECT max(entry) FROM snapshots")[0][0] or 0
        if weight > _HEAVY or id // SNAPSHOT_EVERY > last // SNAPSHOT_EVERY:
            self.save(id, state)
            self._database.run(
                "DELETE FROM snapshots WHERE entry < ? AND entry / ? % ? != 0",
                id - _KEPT_RECENT * SNAPSHOT_EVERY,
                SNAPSHOT_EVERY,
                _KEPT_SPARSE,
            )
