"""The state after each entry, cached so that neither opening nor undo replays it all."""

import zlib
from abc import ABC, abstractmethod
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import fields
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, TypeAdapter, create_model

from hexnb.collector import collector_paused
from hexnb.journal.database import Database
from hexnb.journal.entries import DECODING_FAULTS, Entries
from hexnb.journal.saved_edits import SavedEdits, edits_since, with_edits
from hexnb.rules import Fact, HistoryName, Prep, State
from hexnb.rules.events import Event, WorldEdited

T = TypeVar("T", State, Prep)

SNAPSHOT_EVERY = 32
_KEPT_IN_MEMORY = 600
_KEPT_RECENT = 3
_LEAST_GAP = 256
_STANDING = "history = ? AND status = 'done' AND id > ? AND id <= ?"
_SNAPSHOTS = "snapshots CROSS JOIN entries ON id = entry WHERE history = ? AND status = 'done'"


class StateCache(ABC, Generic[T]):
    """An entry's ancestors never change, so the value after an entry can be cached for good.

    Recent values are kept in memory, and now and then one is saved in the file as a snapshot.
    """

    history: HistoryName
    heavy: int
    """An entry with more facts, cells or changes than this is slow to replay."""
    bytes_per_entry: int
    """The most that old snapshots may add to the file."""

    def __init__(self, database: Database, start: T) -> None:
        self._database, self._entries = database, Entries(database)
        self._start: T = start
        self._after: OrderedDict[int, T] = OrderedDict()

    @abstractmethod
    def _to_json(self, value: T) -> bytes: ...

    @abstractmethod
    def _from_json(self, saved: bytes) -> T: ...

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
        self.remember(base, value)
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
        """The newest snapshot that `head` builds on, and the entry that it follows."""
        sql = f"SELECT entry, state FROM {_SNAPSHOTS} AND entry <= ? ORDER BY entry DESC LIMIT 1"
        for id, saved in self._database.query(sql, self.history, head):
            try:
                with collector_paused():
                    return id, self._from_json(zlib.decompress(saved))
            except DECODING_FAULTS:
                break  # Snapshots are only a cache.
        return 0, self._start

    def _save(self, id: int, value: T) -> None:
        saved = zlib.compress(self._to_json(value), 1)
        self._database.run("INSERT INTO snapshots VALUES (?, ?)", id, saved)

    def save_newest(self) -> None:
        if head := self._entries.head(self.history):
            self._save(head, self.at(head))

    def save_if_due(self, id: int, value: T, facts: Sequence[Fact[Event]]) -> None:
        """An entry that is slow to replay, such as a year of downtime, gets a snapshot at once."""
        ((since,),) = self._database.query(
            "SELECT count(*) FROM entries WHERE history = ? AND status = 'done' AND id > "
            f"coalesce((SELECT entry FROM {_SNAPSHOTS} ORDER BY entry DESC LIMIT 1), 0)",
            self.history,
            self.history,
        )
        if since >= SNAPSHOT_EVERY or sum(_weight(fact.event) for fact in facts) > self.heavy:
            self._save(id, value)
            self._thin_out()

    def _thin_out(self) -> None:
        """Keep the last few snapshots, and a trail of older ones for deep undo.

        The larger they are the further apart they lie, so the file's growth doesn't rise with them.
        """
        sql = f"SELECT entry, length(state) FROM {_SNAPSHOTS} ORDER BY entry"
        kept, unwanted = 0, list[tuple[object, ...]]()
        for id, size in self._database.query(sql, self.history)[:-_KEPT_RECENT]:
            if id - kept >= max(_LEAST_GAP, size / self.bytes_per_entry):
                kept = id
            else:
                unwanted.append((id,))
        self._database.run_many("DELETE FROM snapshots WHERE entry = ?", unwanted)
        self._database.run(
            "DELETE FROM snapshots WHERE (SELECT status FROM entries WHERE id = entry) = 'dropped'"
        )


def _weight(event: Event) -> int:
    parts = event.changes if isinstance(event, WorldEdited) else getattr(event, "cells", ())
    return len(parts) or 1


@cache
def _saved_state() -> TypeAdapter[State]:
    return TypeAdapter(State)


class PlayCache(StateCache[State]):
    history, heavy, bytes_per_entry = "play", 1000, 32

    def _to_json(self, value: State) -> bytes:
        return _saved_state().dump_json(value)

    def _from_json(self, saved: bytes) -> State:
        return _saved_state().validate_json(saved)


@cache
def saved_prep_model() -> type[BaseModel]:
    """`Prep`, with its world's edits in place of its world."""
    types: dict[str, Any] = {field.name: field.type for field in fields(Prep)}
    types["world"] = SavedEdits
    return create_model("SavedPrep", **types)


class PrepCache(StateCache[Prep]):
    history, heavy, bytes_per_entry = "prep", 100, 256

    def _to_json(self, value: Prep) -> bytes:
        parts = {field.name: getattr(value, field.name) for field in fields(Prep)}
        parts["world"] = edits_since(self._start.world, value.world)
        return saved_prep_model().model_construct(**parts).model_dump_json().encode()

    def _from_json(self, saved: bytes) -> Prep:
        parts = dict(saved_prep_model().model_validate_json(saved))
        return Prep(world=with_edits(self._start.world, parts.pop("world")), **parts)
