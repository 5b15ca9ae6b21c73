"""Reads a campaign's two histories, and keeps up with its file."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from hexnb.errors import StorageError
from hexnb.grid import Cell
from hexnb.journal.backups import Backups
from hexnb.journal.database import Database
from hexnb.journal.entries import Entries
from hexnb.journal.fact_cache import FactCache, Facts, Kinds
from hexnb.journal.identity import read_identity
from hexnb.journal.images import load_images
from hexnb.journal.schema import AT_NEWEST_REVISION, FORMAT_VERSION
from hexnb.journal.state_cache import PlayCache, PrepCache
from hexnb.journal.submissions import SubmissionCache
from hexnb.players.submissions import Submission, Submitted
from hexnb.rules import Entry, Fact, HistoryName, Prep, State, Turn
from hexnb.rules.events import Event
from hexnb.rules.record import Summary
from hexnb.world import Change, Ruleset, World
from hexnb.world.comparing import changes_between

E = TypeVar("E", bound=Event)
T = TypeVar("T")

_NAMES_AN_EDIT = re.compile(r"export-\w+-(?P<edit>\d{1,15})-(?P<digest>\w+)")


class Now(NamedTuple):
    """The campaign at one revision. Every change, undo and redo makes a new one."""

    revision: int
    prep: Prep
    state: State


class Version(NamedTuple):
    """Which revision of which copy of the file."""

    revision: int
    stamp: int
    shares_map: int | None


class Loaded(NamedTuple):
    now: Now
    version: Version


class JournalReader:
    def __init__(self, database: Database, world: World | None = None) -> None:
        """`world` saves rebuilding the one in the file, for a caller that has it."""
        self._database, self._entries = database, Entries(database)
        self._map_kept_back = False
        """Whether it was, before an older copy took the file's place."""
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
        self._seen = Loaded(self._load(version.revision), version)

    def _forget(self) -> None:
        self._play = PlayCache(self._database, State())
        self._prep = PrepCache(self._database, Prep(self.first_world))
        self._facts, self._submissions = FactCache(self._entries), SubmissionCache(self._database)

    @property
    def path(self) -> Path | None:
        return self._database.path

    @property
    def folder(self) -> Path:
        """Where files go that belong beside the campaign, even if it is in memory."""
        return self.path.parent if self.path else Path.cwd()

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

    def _version(self) -> Version:
        try:
            rows = self._database.query(
                f"SELECT id, revision, stamp, shares_map FROM {AT_NEWEST_REVISION}"
            )
        except StorageError:
            if self._database.version == FORMAT_VERSION:
                raise
            raise self._database.replaced() from None
        match rows:
            case [(self.id, int(revision), int(stamp), shares_map)]:
                return Version(revision, stamp, shares_map)
            case [(str(), int(), int(), _)]:
                raise self._database.replaced()
        raise self._database.damaged()

    def _load(self, revision: int) -> Now:
        return self._at(revision, self._entries.head("play"), self._entries.head("prep"))

    def _at(self, revision: int, entry: int, edit: int) -> Now:
        with self._entries.decoding():
            now = Now(revision, self._prep.at(edit), self._play.at(entry))
        load_images(self._database, now.prep.world, now.state.handouts)
        return now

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
            self._seen = Loaded(self._load(now.revision + steps), new)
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
        self, *kinds: type[E], cell: Cell | None = None, last: int | None = None
    ) -> Sequence[Fact[E]]:
        return self._read(lambda: self._entries.facts(kinds, cell=cell, last=last))

    def cached_facts(self, kinds: Kinds) -> Facts:
        """Of kinds from one history, kept in memory. The tuple stays the same while they do."""
        return self._read(lambda: self._facts.facts(kinds))

    @property
    def newest_entry(self) -> int:
        """Of play. One that is undone doesn't count, since a redo comes after this moment."""
        return self._read(lambda: self._entries.head("play"))

    @property
    def newest_edit(self) -> int:
        return self._read(lambda: self._entries.head("prep"))

    def as_of(self, entry: int, edit: int) -> Now:
        """The campaign after what still stands up to that entry of play and that edit."""
        standing = self._entries.standing_at
        with self.reading() as now:
            return self._at(now.revision, standing(entry), standing(edit, "prep"))

    def stands(self, entry: int) -> bool:
        """Whether an entry of play has not been undone."""
        return self._read(lambda: self._entries.standing_at(entry) == entry)

    def submissions(self) -> tuple[Submitted[Submission], ...]:
        """All that players have sent, oldest first. It is the same tuple until there is more."""
        return self._read(lambda: self._submissions.all())  # noqa: PLW0108 - catching up may renew it

    def entries(
        self,
        history: HistoryName | None = None,
        *,
        last: int | None = None,
        rolls: bool = False,
        without: str = "",
    ) -> Sequence[Entry]:
        """With no `history`, those of play and prep, and with `rolls` the free rolls among them.

        `without` is an action to leave out.
        """
        both = "status = 'done'" if rolls else "status = 'done' AND history != 'rolls'"
        where, *values = ("status = 'done' AND history = ?", history) if history else (both,)
        chosen = f"{where} AND action != ?", *values, without
        return self._read(lambda: list(self._entries.select(*chosen, last=last).values()))

    def state_before(self, count: int) -> State | None:
        """The state before the last `count` entries of play. None before the campaign began."""
        sql = (
            "SELECT id FROM entries WHERE history = 'play' AND status = 'done' "
            "ORDER BY id DESC LIMIT 1 OFFSET ?"
        )

        def read() -> State | None:
            with self._entries.decoding():
                rows = self._database.query(sql, count)
                return self._play.at(rows[0][0]) if rows else None

        return self._read(read)

    def state_after(self, entry: int) -> State:
        """The state after all standing play up to the entry with this id."""

        def read() -> State:
            with self._entries.decoding():
                return self._play.at(self._entries.standing_at(entry))

        return self._read(read)

    def summaries(self) -> Sequence[Summary]:
        return self._read(self._entries.summaries)

    def reachable_facts(self, kinds: Kinds) -> Sequence[Fact[Any]]:
        def read() -> Facts:
            undone = self._entries.facts(kinds, after=self._entries.head("play"), undone=True)
            return *self._facts.facts(kinds), *undone

        return self._read(read)

    def exported(self, origin: str) -> Sequence[Change] | None:
        """How the world that was exported under this name differed from the first."""
        saved = self._read(lambda: self._entries.exported(origin))
        if saved is None and (named := _NAMES_AN_EDIT.fullmatch(origin)):
            changes, digest = self._edits_up_to(int(named["edit"]))
            return changes if digest == named["digest"] else None
        return saved

    def _edits_up_to(self, edit: int) -> tuple[list[Change], str]:
        """What they changed, and a digest that tells it from any other campaign's or history's."""
        changes = changes_between(self.first_world, self.as_of(1, edit).prep.world)
        records = sorted(json.dumps(astuple(change), sort_keys=True) for change in changes)
        return changes, hashlib.sha256(repr((self.seed, records)).encode()).hexdigest()[:16]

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
