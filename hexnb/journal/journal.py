"""A campaign's two histories, and the one path by which either changes."""

import logging
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from numbers import Integral
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeAlias, TypeVar

from hexnb.commands import perform
from hexnb.dice import Rolls
from hexnb.errors import ConflictError, RuleError, StorageError, WouldRevealError
from hexnb.grid import Cell
from hexnb.journal.backups import Backups
from hexnb.journal.database import Database
from hexnb.journal.entries import Entries
from hexnb.journal.identity import read_identity
from hexnb.journal.integrity import check_integrity
from hexnb.journal.opening import prepare
from hexnb.journal.schema import FORMAT_VERSION, STAMP_REVISION, new_id
from hexnb.journal.state_cache import PlayCache, PrepCache
from hexnb.rules import Entry, Fact, HistoryName, Prep, State, Turn
from hexnb.rules.events import Event, ExpeditionStarted
from hexnb.rules.knowledge import changes_in, lines_shown, newly_shown
from hexnb.rules.orphans import homeless, orphans
from hexnb.rules.record import Summary, folded
from hexnb.world import Change, Ruleset, World
from hexnb.world.comparing import changes_between

E = TypeVar("E", bound=Event)
T = TypeVar("T")

logger = logging.getLogger("hexnb")


class Now(NamedTuple):
    """The campaign at one revision. Every change, undo and redo makes a new one."""

    revision: int
    prep: Prep
    state: State


class Commit(NamedTuple):
    """What listeners are told."""

    before: Now
    after: Now
    added: Sequence[Entry] = ()
    """The new entries. Empty for any other change: an undo, a redo, or another notebook's."""


Listener: TypeAlias = Callable[[Commit], object]


class _Version(NamedTuple):
    """Which revision of which copy of the file."""

    revision: int
    stamp: int
    shares_map: int | None


class _Seen(NamedTuple):
    now: Now
    version: _Version


class _Decided(NamedTuple):
    entries: list[Entry]
    ids: Mapping[HistoryName, int]
    """Of the entries that are new."""
    prep: Prep
    state: State


class Journal:
    def __init__(self, database: Database, world: World | None = None) -> None:
        """`world` saves rebuilding the one in the file, for a caller that has it."""
        self._database, self._entries = database, Entries(database)
        self._map_kept_back = False
        """Whether it was, before an older copy took the file's place."""
        self._listeners: dict[object, Listener] = {}
        database.read(lambda: self._open(world))
        self._backups = Backups(database, self.id)

    def _open(self, world: World | None) -> None:
        self.id = read_identity(self._database).id
        ((seed, frame, self.first_format),) = self._database.query(
            "SELECT seed, frame, first_format FROM campaign"
        )
        with self._entries.decoding():
            self.seed = int(seed)
            self.first_world = world or self._entries.first_world()
        if frame != self.first_world.grid.frame:
            raise StorageError(
                f"Could not open {self._database.name}. This version of h3 lays the map out "
                "differently from the one that saved it. Install the h3 that hexnb had then."
            )
        self._forget()
        version = self._version()
        self._seen = _Seen(self._load(version.revision), version)

    def _forget(self) -> None:
        self._play = PlayCache(self._database, State())
        self._prep = PrepCache(self._database, Prep(self.first_world))

    @classmethod
    def create(
        cls,
        path: Path | None,
        world: World,
        seed: int,
        params: Mapping[str, Any],
        rolls: Rolls | None,
    ) -> Self:
        """Begun in memory, so that a refusal leaves no file and a file is never half made."""
        if not isinstance(seed, Integral):
            raise RuleError(f"The seed must be a whole number, not {seed!r}.")
        database, world = Database.blank(), replace(world, origin="", partial=False)

        def found() -> None:
            row = world.procedure.name, str(int(seed)), world.grid.frame, new_id(), FORMAT_VERSION
            database.run("INSERT INTO campaign VALUES (?, ?, 0, ?, ?, NULL, ?, '')", *row)
            database.run(STAMP_REVISION)
            Entries(database).write_world(world)

        database.write(found)
        draft = cls(database, world)
        draft.commit("begin", params, rolls)
        return draft.copy(path) if path else draft

    @classmethod
    def open(cls, path: Path, *, read_only: bool = False) -> Self:
        database = Database.open(path)
        try:
            database = prepare(database, path, lambda: cls._verified(database), read_only=read_only)
            return cls._verified(database)
        except StorageError:
            database.close()
            raise

    @classmethod
    def _verified(cls, database: Database) -> Self:
        journal = cls(database)
        _, prep, state = journal._seen.now
        if state.cell not in prep.world or state.watch not in range(len(journal.rules.watches)):
            raise database.damaged()
        return journal

    def copy(self, path: Path | None) -> Self:
        """A separate campaign, with an id of its own."""

        def separate(copy: Database) -> None:
            row = new_id(), FORMAT_VERSION, path.name if path else ""
            copy.run("UPDATE campaign SET id = ?, first_format = ?, file_name = ?", *row)

        if path:
            self.save_as(path, separate)
        copied = Database(path) if path else self._read(lambda: self._database.copy(separate))
        return type(self)(copied, self.first_world)

    def save_as(self, path: Path, finish: Callable[[Database], object] = check_integrity) -> None:
        """Write this same campaign, id and all, to a new file."""
        self._read(lambda: self._database.save_as(path, finish))

    def check_integrity(self) -> None:
        """Read the whole file, and raise if any of it is damaged."""
        self._read(lambda: check_integrity(self._database))
        self._read(lambda: self._entries.select("status != 'dropped'"))

    @property
    def path(self) -> Path | None:
        return self._database.path

    @property
    def rules(self) -> Ruleset:
        """The rules in force, as last read."""
        return self._seen.now.prep.world.ruleset

    @property
    def in_memory(self) -> bool:
        """True also of a backup or a read-only file that had to be copied to be read."""
        return not self.path or bool(self._database.refusal)

    def close(self) -> None:
        self._backups.close()
        self._database.close()

    # Reading

    def _version(self) -> _Version:
        try:
            rows = self._database.query(
                "SELECT id, revision, stamp, shares_map "
                "FROM campaign JOIN revisions USING (revision)"
            )
        except StorageError:
            if self._database.version == FORMAT_VERSION:
                raise
            raise self._database.replaced() from None
        match rows:
            case [(self.id, int(revision), int(stamp), shares_map)]:
                return _Version(revision, stamp, shares_map)
            case [(str(), int(), int(), _)]:
                raise self._database.replaced()
        raise self._database.damaged()

    def _load(self, revision: int) -> Now:
        head = self._entries.head
        with self._entries.decoding():
            return Now(revision, self._prep.at(head("prep")), self._play.at(head("play")))

    def _catch_up(self) -> Now:
        (now, old), new = self._seen, self._version()
        if new != old:
            steps = new.revision - old.revision
            sql = "SELECT 1 FROM revisions WHERE revision = ? AND stamp = ?"
            if not self._database.query(sql, old.revision, old.stamp):
                # A backup or a diverged copy took the file's place, so entries' ids mean other
                # things. Our own count skips on: no view may take it for the same or the next.
                self._forget()
                self._backups.make_due()
                steps = 2
                self._map_kept_back |= old.shares_map == 0
            self._seen = _Seen(self._load(now.revision + steps), new)
        return self._seen.now

    @property
    def now(self) -> Now:
        seen = self._seen
        return seen.now if self._version() == seen.version else self._database.read(self._catch_up)

    @contextmanager
    def reading(self) -> Iterator[Now]:
        """Catch up with the file, and hold it still so that several reads agree."""
        with self._database.held():
            yield self.now

    def _read(self, work: Callable[[], T]) -> T:
        def caught_up() -> T:
            self._catch_up()
            return work()

        return self._database.read(caught_up)

    def turn(self) -> Turn:
        """A turn to try things on. Nothing that happens to it is saved."""
        now = self.now
        return Turn(now.prep, now.state, self)

    def facts(
        self,
        *kinds: type[E],
        cell: Cell | None = None,
        expedition: int | None = None,
        last: int | None = None,
    ) -> Sequence[Fact[E]]:
        return self._read(lambda: self._entries.facts(kinds, cell, expedition, last))

    def entries(
        self, history: HistoryName | None = None, *, last: int | None = None
    ) -> Sequence[Entry]:
        where = ("status = 'done' AND history = ?", history) if history else ("status = 'done'",)
        return self._read(lambda: list(self._entries.select(*where, last=last).values()))

    def summaries(self) -> Sequence[Summary]:
        return self._read(self._entries.summaries)

    def feature_ids(self) -> set[str]:
        return self._read(self._entries.feature_ids)

    def exported(self, origin: str) -> Sequence[Change] | None:
        return self._read(lambda: self._entries.exported(origin))

    @property
    def map_choice(self) -> bool | None:
        """What the GM has said about sharing the map, or None if nothing yet."""
        choice = self._read(lambda: self._seen.version.shares_map)
        return False if self._map_kept_back else None if choice is None else bool(choice)

    @property
    def shares_map(self) -> bool:
        return self.map_choice is not False

    def undoable(self, history: HistoryName) -> str | None:
        """The title of what undo would take back."""
        return self._read(lambda: self._entries.title(self._undo_target(history)))

    def redoable(self, history: HistoryName) -> str | None:
        return self._read(lambda: self._entries.title(self._entries.next_redo(history)))

    def _undo_target(self, history: HistoryName) -> int:
        # Entry 1 begins the campaign, and can't be taken back.
        head = self._entries.head(history)
        return head if head > 1 else 0

    # Changing

    def listen(self, key: object, listener: Listener | None) -> None:
        """Call `listener` after each change. It replaces any under the same key; None removes."""
        self._listeners.pop(key, None)
        if listener:
            self._listeners[key] = listener

    def listener(self, key: object) -> Listener | None:
        return self._listeners.get(key)

    def _change(self, seen: int | None, decide: Callable[[Now], _Decided]) -> list[Entry]:
        """The one way to change: lock, check the revision, decide, append, fold, notify.

        Memory follows only what the file has accepted, and any read catches up with the file, so
        a failure or an interrupt at any point leaves the two in agreement.
        """
        if seen is not None and not isinstance(seen, Integral):
            raise RuleError(f"`seen` must be one of the campaign's revisions, not {seen!r}.")
        expected = self._seen.now.revision if seen is None else seen

        def save() -> tuple[_Decided, _Version]:
            if (now := self._catch_up()).revision != expected:
                raise ConflictError(
                    "The campaign has changed since you last looked, perhaps in another "
                    "notebook, so nothing was done. Look again, then repeat the action."
                )
            decided = decide(now)
            if decided.entries:
                if self._map_kept_back:
                    self._database.run("UPDATE campaign SET shares_map = 0")
                self._next_revision()
            return decided, self._version()

        def change() -> tuple[list[Entry], Commit | None]:
            self._backups.before_change(self._seen.now.revision)
            (entries, ids, prep, state), version = self._database.write(save)
            if not entries:
                return entries, None
            # Not before now: a rolled-back id is used again.
            if "play" in ids:
                self._play.remember(ids["play"], state)
            if "prep" in ids:
                self._prep.remember(ids["prep"], prep)
            before, after = self._seen.now, Now(int(expected) + 1, prep, state)
            self._seen = _Seen(after, version)
            return entries, Commit(before, after, entries if ids else ())

        entries, commit = self._database.locked(change)
        if commit:
            self.notify(commit)
        return entries

    def _next_revision(self) -> None:
        self._database.run("UPDATE campaign SET revision = revision + 1")
        self._database.run(STAMP_REVISION)
        self._backups.after_change()

    def _write(self, work: Callable[[], object]) -> None:
        """Save something that is in neither history."""
        self._database.write(lambda: self._read(work))
        self._database.read(self._catch_up)

    def notify(self, commit: Commit | None = None) -> None:
        """Call the listeners. Whoever notices another notebook's change calls this."""
        commit = commit or Commit(self._seen.now, self._seen.now)
        for listener in list(self._listeners.values()):
            try:
                listener(commit)
            except Exception:
                # The action is saved. Raising would invite the GM to do it a second time.
                logger.exception(
                    "The action was saved, but a view of the campaign failed to follow."
                )

    def share_map(self, shared: bool) -> None:
        """It is in neither history, so that no undo can bring back a map that was kept back."""

        def save() -> None:
            self._database.run("UPDATE campaign SET shares_map = ?", shared)
            self._next_revision()

        if self.map_choice is not shared:
            if shared:  # Or the newest backup could be another copy's, which kept the map back.
                self._backups.before_change(self._seen.now.revision)
            self._write(save)
            self._map_kept_back = False
            self.notify()

    def remember_export(self, origin: str, world: World) -> None:
        """Keep an exported world, as the base for merging that file when it comes back."""
        changes = changes_between(self.first_world, world)
        self._write(lambda: self._entries.write_export(origin, changes))

    def commit(
        self,
        action: str,
        params: Mapping[str, Any],
        rolls: Rolls | None = None,
        asking: Collection[str] = (),
        seen: int | None = None,
        reveal: bool = True,
    ) -> list[Entry]:
        """Decide a command and save it. `seen` is the revision that it was decided on."""

        def decide(now: Now) -> _Decided:
            turn = Turn(now.prep, now.state, self)
            entries = perform(turn, action, params, self.seed, rolls, asking)
            if not reveal and (lines := lines_shown(turn.facts)):
                raise WouldRevealError(lines)
            return self._append(entries, turn.prep, turn.state)

        return self._change(seen, decide)

    def record(self, entries: Sequence[Entry]) -> None:
        """Save one command's entries that were decided elsewhere, as a re-run does."""
        self._change(None, lambda now: self._append(entries, *folded(now.prep, now.state, entries)))

    def _append(self, entries: Sequence[Entry], prep: Prep, state: State) -> _Decided:
        for why in homeless(prep.world, state):
            raise RuleError(f"That can't be done: {why}. Move the party first.")
        ids = {entry.history: self._entries.append(entry) for entry in entries}
        if "play" in ids:
            self._play.save_if_due(ids["play"], state, entries[-1].facts)
        return _Decided(list(entries), ids, prep, state)

    def step(
        self, history: HistoryName, *, redo: bool, seen: int | None = None, reveal: bool = True
    ) -> tuple[Entry, list[str]]:
        """Undo or redo one entry. Returns it, and what any edit in it newly shows players."""
        verb, shown = "redo" if redo else "undo", list[str]()

        def decide(now: Now) -> _Decided:
            id = self._entries.next_redo(history) if redo else self._undo_target(history)
            if not id:
                raise RuleError(
                    f"There is {'no edit' if history == 'prep' else 'nothing'} to {verb}."
                )
            entry = self._entries.select("id = ?", id)[id]
            self._entries.mark(id, "done" if redo else "undone")
            then = self._load(now.revision)
            begun = {f.event.number for f in self._entries.facts([ExpeditionStarted], after=id)}
            for why in orphans(now.prep, then.prep, then.state, entry.facts, begun):
                other = "play" if history == "prep" else "edit"
                raise RuleError(
                    f"Can't {verb} “{entry.title}”: {why}. Take back that {other} first."
                )
            changes = changes_in(entry.facts)
            shown[:] = newly_shown(now.prep, then.prep, then.state, changes, self.shares_map)
            if shown and not reveal:
                raise WouldRevealError(shown)
            return _Decided([entry], {}, then.prep, then.state)

        return self._change(seen, decide)[0], shown
