"""A campaign's two histories, and the one path by which either changes."""

import threading
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

from hexnb.dice import Rolls
from hexnb.errors import ConflictError, RuleError
from hexnb.grid import Cell
from hexnb.journal.backups import Backups
from hexnb.journal.database import Database
from hexnb.journal.entries import Entries
from hexnb.journal.folds import PlayFold, PrepFold
from hexnb.rules import Entry, Fact, HistoryName, Prep, Ruleset, State, Turn, perform, ruleset_named
from hexnb.rules.events import Event
from hexnb.rules.orphans import homeless, orphans
from hexnb.world import World, build_world

E = TypeVar("E", bound=Event)


class Now(NamedTuple):
    """The campaign at one revision. Every change, undo and redo makes a new one."""

    revision: int
    prep: Prep
    state: State


class Journal:
    def __init__(self, database: Database, world: World | None = None) -> None:
        """`world` saves rebuilding the one in the file, for a caller that has it."""
        self._database, self._entries = database, Entries(database)
        self._lock = threading.RLock()
        self._backups = Backups(database)
        self._listeners: dict[object, Callable[[], None]] = {}
        with database.transaction():
            rows = database.query("SELECT rules, seed FROM campaign")
            if len(rows) != 1:
                raise database.damaged()
            self.rules, self.seed = ruleset_named(rows[0][0]), int(rows[0][1])
            self.first_world = world or build_world(self._entries.sheets(), trusted=True)
            self._play = PlayFold(database, State())
            self._prep = PrepFold(database, Prep(self.first_world))
            self._now = self._load()

    @classmethod
    def create(
        cls,
        path: Path | None,
        world: World,
        rules: Ruleset,
        seed: int,
        params: Mapping[str, Any],
        rolls: Rolls | None,
    ) -> Self:
        """Begun in memory, so that a refusal leaves no file and a file is never half made."""
        database = Database.blank()
        with database.transaction(write=True):
            database.run("INSERT INTO campaign VALUES (?, ?, 0)", rules.name, str(seed))
            Entries(database).write_world(world)
        draft = cls(database, world)
        draft.commit("begin", params, rolls)
        return draft.copy(path) if path else draft

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls(Database.open(path))

    def copy(self, path: Path | None) -> Self:
        with self._lock:
            return type(self)(self._database.copy(path), self.first_world)

    @property
    def path(self) -> Path | None:
        return self._database.path

    def close(self) -> None:
        with self._lock:
            self._database.close()

    # Reading

    def _revision(self) -> int:
        return int(self._database.query("SELECT revision FROM campaign")[0][0])

    def _load(self) -> Now:
        head = self._entries.head
        return Now(self._revision(), self._prep.at(head("prep")), self._play.at(head("play")))

    @contextmanager
    def reading(self) -> Iterator[Now]:
        """Catch up with the file, and hold it still so that several reads agree."""
        with self._lock, self._database.transaction():
            if self._revision() != self._now.revision:
                self._now = self._load()
            yield self._now

    @property
    def now(self) -> Now:
        with self.reading() as now:
            return now

    def turn(self) -> Turn:
        """A turn to try things on. Nothing that happens to it is saved."""
        now = self.now
        return Turn(self.rules, now.prep, now.state, self)

    def facts(
        self,
        *kinds: type[E],
        cell: Cell | None = None,
        expedition: int | None = None,
        last: int | None = None,
    ) -> Sequence[Fact[E]]:
        with self.reading():
            return self._entries.facts(kinds, cell, expedition, last)

    def entries(
        self, history: HistoryName | None = None, *, last: int | None = None
    ) -> Sequence[Entry]:
        where = ("status = 'done' AND history = ?", history) if history else ("status = 'done'",)
        with self.reading():
            return list(self._entries.select(*where, last=last).values())

    def undoable(self, history: HistoryName) -> str | None:
        """The title of what undo would take back."""
        with self.reading():
            id = self._undo_target(history)
            return self._entries.title(id) if id else None

    def redoable(self, history: HistoryName) -> str | None:
        with self.reading():
            id = self._entries.next_redo(history)
            return self._entries.title(id) if id else None

    def _undo_target(self, history: HistoryName) -> int:
        # Entry 1 begins the campaign, and can't be taken back.
        head = self._entries.head(history)
        return head if head > 1 else 0

    # Changing

    def listen(self, key: object, listener: Callable[[], None] | None) -> None:
        """Call `listener` after each change. It replaces any under the same key; None removes."""
        self._listeners.pop(key, None)
        if listener:
            self._listeners[key] = listener

    @contextmanager
    def _changing(self, seen: int | None) -> Iterator[Now]:
        """Lock, check the revision, and let the caller write in one transaction.

        Memory follows only what the file has accepted, and any read catches up with the file, so
        a failure or an interrupt at any point leaves the two in agreement.
        """
        expected = self._now.revision if seen is None else seen
        with self._lock:
            self._backups.before_change(expected)
            with self._database.transaction(write=True), self.reading() as now:
                if now.revision != expected:
                    raise ConflictError(
                        "The campaign has changed since you last looked, perhaps in another "
                        "notebook, so nothing was done. Look again, then repeat the action."
                    )
                yield now
                self._database.run("UPDATE campaign SET revision = revision + 1")

    def _changed(self) -> None:
        self.now  # noqa: B018 - catches up with the change just made
        for listener in list(self._listeners.values()):
            listener()

    def commit(
        self,
        action: str,
        params: Mapping[str, Any],
        rolls: Rolls | None = None,
        asking: Collection[str] = (),
        seen: int | None = None,
    ) -> list[Entry]:
        """Decide a command and save it. `seen` is the revision that it was decided on."""
        seen = self._now.revision if seen is None else seen
        with self._lock:
            with self._changing(seen) as now:
                turn = Turn(self.rules, now.prep, now.state, self)
                entries = perform(turn, action, params, self.seed, rolls, asking)
                for why in homeless(turn.world, turn.state):
                    raise RuleError(f"That can't be done: {why}. Move the party first.")
                ids = {entry.history: self._entries.append(entry) for entry in entries}
                if "play" in ids:
                    self._play.save_if_due(ids["play"], turn.state)
            # Not before now: a rolled-back id is used again.
            if "play" in ids:
                self._play.remember(ids["play"], turn.state)
            if "prep" in ids:
                self._prep.remember(ids["prep"], turn.prep)
        self._changed()
        return entries

    def step(self, history: HistoryName, *, redo: bool, seen: int | None = None) -> Entry:
        """Undo or redo one entry."""
        verb = "redo" if redo else "undo"
        with self._changing(seen) as now:
            id = self._entries.next_redo(history) if redo else self._undo_target(history)
            if not id:
                raise RuleError(
                    f"There is {'no edit' if history == 'prep' else 'nothing'} to {verb}."
                )
            entry = self._entries.select("id = ?", id)[id]
            self._entries.mark(id, "done" if redo else "undone")
            then = self._load()
            for why in orphans(now.prep, then.prep, then.state, entry.facts):
                other = "play" if history == "prep" else "edit"
                raise RuleError(
                    f"Can't {verb} “{entry.title}”: {why}. Take back that {other} first."
                )
        self._changed()
        return entry
