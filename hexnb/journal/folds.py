"""State as the fold of a history, cached so that neither opening nor undo replays it all."""

import zlib
from collections import OrderedDict
from dataclasses import replace
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from hexnb.journal.database import Database
from hexnb.journal.entries import Entries
from hexnb.rules import HistoryName, Prep, State
from hexnb.rules.events import WorldEdited
from hexnb.world import Change, replay

T = TypeVar("T", State, Prep)

SNAPSHOT_EVERY = 32
_KEPT_IN_MEMORY = 600
_KEPT_RECENT = 8
_KEPT_SPARSE = 16


class Fold(Generic[T]):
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

    def _standing(self, after: int, upto: int) -> dict[int, Any]:
        where = "history = ? AND status = 'done' AND id > ? AND id <= ?"
        return self._entries.select(where, self.history, after, upto)

    def _rebuild(self, head: int) -> T:
        raise NotImplementedError


class PrepFold(Fold[Prep]):
    history = "prep"

    def _rebuild(self, head: int) -> Prep:
        prep = self._start
        changes: list[Change] = []
        for entry in self._standing(0, head).values():
            for fact in entry.facts:
                if isinstance(fact.event, WorldEdited):
                    changes += fact.event.changes
                else:
                    prep = fact.event.apply(prep)
        return replace(prep, world=replay(prep.world, changes)) if changes else prep


@cache
def _states() -> TypeAdapter[State]:
    return TypeAdapter(State)


class PlayFold(Fold[State]):
    history = "play"

    def _rebuild(self, head: int) -> State:
        base, state = self._snapshot(head)
        for id, entry in self._standing(base, head).items():
            for fact in entry.facts:
                state = fact.event.apply(state)
            self.remember(id, state)
        return state

    def _snapshot(self, head: int) -> tuple[int, State]:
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

    def save_if_due(self, id: int, state: State) -> None:
        """Keep the last few snapshots, and a sparse trail of older ones for deep undo."""
        last = self._database.query("SELECT max(entry) FROM snapshots")[0][0] or 0
        if id // SNAPSHOT_EVERY > last // SNAPSHOT_EVERY:
            saved = zlib.compress(_states().dump_json(state), 1)
            self._database.run("INSERT INTO snapshots VALUES (?, ?)", id, saved)
            self._database.run(
                "DELETE FROM snapshots WHERE entry < ? AND entry / ? % ? != 0",
                id - _KEPT_RECENT * SNAPSHOT_EVERY,
                SNAPSHOT_EVERY,
                _KEPT_SPARSE,
            )
