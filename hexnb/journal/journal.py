"""A campaign's two histories, and the one path by which either changes."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from pathlib import Path
from typing import Any, NamedTuple, Self

from hexnb.commands import perform
from hexnb.dice import Rolls
from hexnb.errors import ConflictError, RuleError, StorageError, WouldRevealError
from hexnb.journal.database import Database
from hexnb.journal.entries import Entries
from hexnb.journal.images import load_images, save_images
from hexnb.journal.integrity import check_integrity
from hexnb.journal.listeners import Commit, Listener, call_each
from hexnb.journal.opening import prepare
from hexnb.journal.reader import JournalReader, Loaded, Now, Version
from hexnb.journal.schema import ADD_REVISION, FORMAT_VERSION, new_id
from hexnb.journal.submissions import save_submissions
from hexnb.journal.undo_checks import check_undo_or_redo
from hexnb.players.submissions import Submission
from hexnb.rules import Entry, HistoryName, Prep, State, Turn
from hexnb.rules.events import HandoutShown
from hexnb.rules.knowledge import changes_in, lines_shown, newly_shown
from hexnb.rules.orphans import check_party_on_map
from hexnb.world import World
from hexnb.world.comparing import changes_between, new_origin


class _Decided(NamedTuple):
    entries: list[Entry]
    ids: Mapping[HistoryName, int]
    """Of the entries that are new."""
    prep: Prep
    state: State


class Journal(JournalReader):
    def __init__(self, database: Database, world: World | None = None) -> None:
        super().__init__(database, world)
        self._listeners: dict[object, Listener] = {}
        self.submission_listeners: dict[object, Callable[[], object]] = {}
        """Each is called after `submit`, on the caller's thread."""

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
        database = Database.blank()
        world = replace(world, origin="", partial=False, images=dict(world.images))

        def write_start() -> None:
            row = world.procedure.name, str(int(seed)), world.grid.frame, new_id(), FORMAT_VERSION
            database.run("INSERT INTO campaign VALUES (?, ?, ?, ?, NULL, ?, '')", *row)
            database.run(ADD_REVISION, 0)
            Entries(database).write_world(world)
            save_images(database, world)

        database.write(write_start)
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
        placed = state.cell in prep.world and state.watch in range(len(journal.rules.watches))
        if not placed or "foot" not in prep.world.config.travel:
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

    # Changing

    def listen(self, key: object, listener: Listener | None) -> None:
        """Call `listener` after each change. It replaces any under the same key; None removes."""
        self._listeners.pop(key, None)
        if listener:
            self._listeners[key] = listener

    def _change(self, seen: int | None, decide: Callable[[Now], _Decided]) -> list[Entry]:
        """The one way to change: lock, check the revision, decide, append, fold, notify.

        Memory follows only what the file has accepted, and any read catches up with the file, so
        a failure or an interrupt at any point leaves the two in agreement.
        """
        if seen is not None and not isinstance(seen, Integral):
            raise RuleError(f"`seen` must be one of the campaign's revisions, not {seen!r}.")
        expected = self._seen.now.revision if seen is None else seen

        def save() -> tuple[_Decided, Version]:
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

        def change() -> _Decided:
            self._backups.before_change(self._seen.now.revision)
            decided, version = self._database.write(save)
            entries, ids, prep, state = decided
            # Not before now: a rolled-back id is used again.
            if "play" in ids:
                self._play.remember(ids["play"], state)
            if "prep" in ids:
                self._prep.remember(ids["prep"], prep)
            if entries:
                self._seen = Loaded(Now(int(expected) + 1, prep, state), version)
            return decided

        decided = self._database.locked(change)
        if decided.entries:
            call_each(self._listeners, Commit(decided.entries if decided.ids else ()))
        return decided.entries

    def _next_revision(self) -> None:
        self._database.run(ADD_REVISION, self._seen.version.revision + 1)
        self._backups.after_change()

    def _write(self, work: Callable[[], object]) -> None:
        """Save something that is in neither history."""
        self._database.write(lambda: self._read(work))
        self._database.read(self._catch_up)

    def notify(self) -> None:
        """Tell the listeners of another notebook's change. Whoever notices one calls this."""
        call_each(self._listeners, Commit(by_another_notebook=True))

    def submit(self, author: str, sent: Sequence[Submission], seen: Now, after: int) -> None:
        """Keep what a player sent on seeing `seen`, whose newest entry was `after`.

        It makes no revision, so it outdates no click, and no undo takes it back.
        """
        day, watch = seen.state.day, seen.prep.world.ruleset.watches[seen.state.watch]
        self._write(lambda: save_submissions(self._database, author, day, watch, after, sent))
        self._backups.after_change()
        call_each(self.submission_listeners)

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
            call_each(self._listeners, Commit())

    def remember_export(self, origin: str, world: World) -> None:
        """Keep an exported world, as the base for merging that file when it comes back."""
        changes = changes_between(self.first_world, world)
        self._write(lambda: self._entries.write_export(origin, changes))

    def name_export(self, base: World) -> str:
        """A new origin, under which `exported` finds `base`.

        A campaign that can't be written keeps nothing, so the origin names its newest edit.
        """
        origin = new_origin()
        try:
            self.remember_export(origin, base)
        except StorageError:
            edit = self.newest_edit
            return f"{origin}-{edit}-{self._edits_up_to(edit)[1]}"
        return origin

    def offer_images(self, images: Mapping[str, bytes]) -> None:
        """Have images at hand, by digest. Each is saved with the first edit that names it."""
        self.first_world.images.update(images)

    def commit(
        self,
        action: str,
        params: Mapping[str, Any],
        rolls: Rolls | None = None,
        asking: Collection[str] = (),
        seen: int | None = None,
        reveal: bool = True,
        performer: Callable[..., list[Entry]] = perform,
    ) -> list[Entry]:
        """Decide a command and save it. `seen` is the revision that it was decided on."""

        def decide(now: Now) -> _Decided:
            turn = Turn(now.prep, now.state, self)
            entries = performer(turn, action, params, self.seed, rolls, asking)
            if not reveal and (lines := lines_shown(turn.facts)):
                raise WouldRevealError(lines)
            return self._append(entries, turn.prep, turn.state)

        return self._change(seen, decide)

    def record(self, commands: Sequence[tuple[Sequence[Entry], Prep, State]]) -> None:
        """Save, as one change, commands that were decided elsewhere and how each left things."""

        def append(_: Now) -> _Decided:
            each = [self._append(*command) for command in commands]
            return each[-1]._replace(
                entries=[entry for one in each for entry in one.entries],
                ids={history: id for one in each for history, id in one.ids.items()},
            )

        if commands:
            self._change(None, append)

    def record_roll(self, roll: Callable[[Turn, int], Entry]) -> Entry:
        """Save a free roll. `roll` makes it, given how many there have been.

        It is in neither history and makes no revision. So it is never undone, ends no chance to
        redo, and outdates nothing that the GM or another notebook is about to do.
        """

        def save() -> Entry:
            now = self._catch_up()
            sql = "SELECT count(*) FROM entries WHERE history = 'rolls'"
            entry = roll(Turn(now.prep, now.state, self), self._database.query(sql)[0][0])
            self._entries.append(entry)
            self._backups.after_change()
            return entry

        return self._database.write(save)

    def _append(self, entries: Sequence[Entry], prep: Prep, state: State) -> _Decided:
        check_party_on_map(prep.world, state)
        ids = {entry.history: self._entries.append(entry) for entry in entries}
        if "prep" in ids or any(
            isinstance(f.event, HandoutShown) for e in entries for f in e.facts
        ):
            load_images(self._database, prep.world)
            save_images(self._database, prep.world, state.handouts)
        if "prep" in ids:
            self._prep.save_if_due(ids["prep"], prep, entries[0].facts)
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
            check_undo_or_redo(self._entries, id, entry, now, then, verb)
            if changes := changes_in(entry.facts):
                shown[:] = newly_shown(now.prep, then.prep, then.state, changes, self.shares_map)
            if shown and not reveal:
                raise WouldRevealError(shown)
            return _Decided([entry], {}, then.prep, then.state)

        return self._change(seen, decide)[0], shown
