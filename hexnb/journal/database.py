"""The SQLite file itself: its schema, its version, and transactions."""

import contextlib
import errno
import os
import sqlite3
import tempfile
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar

from hexnb.errors import StorageError

APPLICATION_ID = int.from_bytes(b"hxnb")
FORMAT_VERSION = 2
DRAFT_PREFIX = ".hexnb-"
_WAIT_SECONDS = 10
_GENTLE_PAGES = 128
_PAUSE_SECONDS = 0.002
_LAYOUT = "SELECT type, name FROM sqlite_master WHERE name NOT GLOB 'sqlite_*' ORDER BY name"

T = TypeVar("T")

CAMPAIGN_TABLE = """CREATE TABLE campaign (
    rules TEXT NOT NULL, seed TEXT NOT NULL, revision INTEGER NOT NULL, frame TEXT NOT NULL,
    id TEXT NOT NULL, shares_map INTEGER  -- NULL until the GM says
)"""
EXPORTS_TABLE = (
    "CREATE TABLE exports (origin TEXT PRIMARY KEY, changes BLOB NOT NULL) WITHOUT ROWID"
)
SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
{CAMPAIGN_TABLE};
{EXPORTS_TABLE};
CREATE TABLE sheets (name TEXT PRIMARY KEY, columns TEXT NOT NULL);
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    history TEXT NOT NULL,  -- play, prep
    status TEXT NOT NULL,   -- done, undone (can be redone), dropped
    action TEXT NOT NULL, params TEXT NOT NULL, rolls TEXT NOT NULL, title TEXT NOT NULL,
    day INTEGER NOT NULL, watch TEXT NOT NULL, cell TEXT NOT NULL,
    session INTEGER, expedition INTEGER
);
CREATE INDEX entries_by_status ON entries (history, status, id);
CREATE TABLE facts (
    id INTEGER PRIMARY KEY,
    entry INTEGER NOT NULL REFERENCES entries,
    day INTEGER NOT NULL, watch TEXT NOT NULL, cell TEXT NOT NULL,
    session INTEGER, expedition INTEGER,
    kind TEXT NOT NULL, event TEXT NOT NULL, text TEXT NOT NULL
);
CREATE INDEX facts_by_entry ON facts (entry);
CREATE INDEX facts_by_kind ON facts (kind);
CREATE INDEX facts_by_cell ON facts (cell, kind);
CREATE TABLE snapshots (entry INTEGER PRIMARY KEY REFERENCES entries, state BLOB NOT NULL);
"""

_ADVICE = {
    "SQLITE_FULL": "The disk is full. Free some space and try again.",
    "SQLITE_READONLY": "The file or its folder is read-only. Make it writable, or play on a copy.",
    "SQLITE_READONLY_DBMOVED": "The file was moved, replaced or deleted. Open it again.",
    "SQLITE_CANTOPEN": "Check that the file and its folder are there, and can be written.",
    "SQLITE_BUSY": "Another program is holding the file. Try again in a moment.",
    "SQLITE_IOERR": "The disk refused, and may be full. Check it and try again.",
    "SQLITE_NOTADB": "It is not a hexnb campaign.",
    "SQLITE_CORRUPT": "It is damaged or cut short. Restore one of its backups.",
}


class Database:
    """A connection, and the lock that lets threads share it.

    An interrupted cell can stop Python between any two calls, and a `contextmanager` stopped there
    never cleans up. So every write runs inside only `locked` and the connection's own `with`,
    which can't be cut short.
    """

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._lock = threading.RLock()
        self._reader: object = None
        # `mode=rw` keeps SQLite from making an empty file where there is none.
        address = f"{path.as_uri()}?mode=rw" if path else ":memory:"
        try:
            self._connection = sqlite3.connect(
                address,
                timeout=_WAIT_SECONDS,
                uri=True,
                isolation_level=None,
                check_same_thread=False,
            )
            weakref.finalize(self, self._connection.close)
            self._connection.execute("PRAGMA synchronous = EXTRA")
            self._connection.execute("PRAGMA trusted_schema = OFF")
        except (sqlite3.Error, UnicodeDecodeError) as error:  # Its message can quote damaged bytes.
            raise self._explained("open", error) from None

    @classmethod
    def blank(cls) -> Self:
        """An empty campaign in memory."""
        database = cls(None)
        database._connection.executescript(SCHEMA)
        return database

    @classmethod
    def open(cls, path: Path) -> Self:
        if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on a name that is too long
            raise StorageError(f"There is no campaign file at {path}.")
        database = cls(path)
        database.read(lambda: database._check(path))
        return database

    def _check(self, path: Path) -> None:
        (application,), (version,), (pages,), (page_size,) = (
            self.query(f"PRAGMA {name}")[0]
            for name in ("application_id", "user_version", "page_count", "page_size")
        )
        if application != APPLICATION_ID:
            raise StorageError(f"Could not open {path.name}. {_ADVICE['SQLITE_NOTADB']}")
        if version > FORMAT_VERSION:
            raise StorageError(
                f"{path.name} was saved by a newer hexnb (format {version}; this one reads "
                f"{FORMAT_VERSION}). Upgrade hexnb to open it."
            )
        # A stranger's trigger or view would run inside our own statements.
        ours = self.blank().query(_LAYOUT)
        foreign = self.query(_LAYOUT) != [x for x in ours if version > 1 or x[1] != "exports"]
        if version < 1 or foreign or path.stat().st_size < pages * page_size:
            raise self.damaged()

    @property
    def version(self) -> int:
        return int(self.query("PRAGMA user_version")[0][0])

    @property
    def name(self) -> str:
        return self.path.name if self.path else "the campaign"

    def damaged(self) -> StorageError:
        return StorageError(f"Could not read {self.name}. {_ADVICE['SQLITE_CORRUPT']}")

    def _explained(self, verb: str, error: Exception) -> StorageError:
        code = getattr(error, "sqlite_errorname", "")
        advice = _ADVICE.get(code) or _ADVICE.get("_".join(code.split("_")[:2]))
        if isinstance(error, sqlite3.ProgrammingError):
            advice = "It has been closed. Open it again." if "closed" in str(error) else str(error)
        advice = advice or f"{_ADVICE['SQLITE_CORRUPT']} ({str(error)[:80]})"
        return StorageError(f"Could not {verb} {self.name}. {advice}")

    def locked(self, work: Callable[[], T], verb: str = "read") -> T:
        """Run `work` with the connection to itself.

        On Python 3.14 an interrupt can land after `with lock` has taken the lock and before it is
        sure to give it back. So here it is taken, and that is noted, in one call.
        """
        taken: list[bool] = []
        try:
            taken.extend(map(self._lock.acquire, [True]))
            return work()
        except sqlite3.Error as error:
            raise self._explained(verb, error) from None
        finally:
            if taken:
                self._lock.release()

    def read(self, work: Callable[[], T]) -> T:
        """Run `work` while the file holds still."""

        def reading() -> T:
            if self._connection.in_transaction:
                return work()
            with self._connection:
                self._connection.execute("BEGIN")
                return work()

        return self.locked(reading)

    def write(self, work: Callable[[], T]) -> T:
        """Run `work`, and save all that it wrote or none. It never joins a reader's transaction."""

        def writing() -> T:
            with self._connection:
                self._reader = None
                self._connection.rollback()
                self._connection.execute("BEGIN IMMEDIATE")
                return work()

        return self.locked(writing, "save")

    @contextmanager
    def held(self) -> Iterator[None]:
        """`read`, as a block. If an interrupt leaves it open, it can't harm a later write."""
        reader = object()
        with self._lock:
            try:
                if not self._connection.in_transaction:
                    self._reader = reader
                    self._connection.execute("BEGIN")
                yield
            except sqlite3.Error as error:
                raise self._explained("read", error) from None
            finally:
                if self._reader is reader:
                    self._connection.rollback()

    def query(self, sql: str, *values: object) -> list[Any]:
        def fetching() -> list[Any]:
            # An unfinished statement would hold the file, so it is closed whatever happens.
            cursor = self._connection.cursor()
            try:
                return cursor.execute(sql, values).fetchall()
            finally:
                cursor.close()

        return self.locked(fetching)

    def run(self, sql: str, *values: object) -> int:
        """Inside `write`. Returns the id of the row that it inserted, if any."""
        return self._connection.execute(sql, values).lastrowid or 0

    def run_many(self, sql: str, rows: list[tuple[object, ...]]) -> None:
        self._connection.executemany(sql, rows)

    def copy(self, path: Path | None, *, gently: bool = False) -> Self:
        """A whole copy, in memory or in a new file. The file appears complete or not at all.

        `gently` copies a little at a time, so that another thread can go on playing.
        """
        if path is None:
            return self._copied_into(type(self)(None), self.name)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=path.parent, prefix=DRAFT_PREFIX) as folder:
                draft = Path(folder, "draft")
                draft.touch()
                with contextlib.closing(type(self)(draft)) as other:
                    self._copied_into(other, path.name, _GENTLE_PAGES if gently else -1)
                with draft.open("r+b") as written:
                    os.fsync(written.fileno())
                _claim(draft, path)
        except OSError as error:
            why = "a file stands where its folder should" if error.errno == errno.EEXIST else ""
            raise StorageError(f"Could not write {path}: {why or error.strerror}.") from None
        return type(self)(path)

    def _copied_into(self, other: Self, name: str, pages: int = -1) -> Self:
        try:
            # SQLite would hold this connection while it synced the copy, so `copy` does that.
            other._connection.execute("PRAGMA synchronous = OFF")
            # Between steps, SQLite carries this connection's writes into the copy by itself.
            self._connection.backup(
                other._connection, pages=pages, progress=self._give_way, sleep=_PAUSE_SECONDS
            )
        except sqlite3.Error as error:
            raise self._explained(f"write {name} as a copy of", error) from None
        return other

    def _give_way(self, status: int, remaining: int, total: int) -> None:
        self.locked(lambda: None)
        time.sleep(_PAUSE_SECONDS if remaining else 0)

    def close(self) -> None:
        self.locked(self._connection.close)


def _claim(draft: Path, path: Path) -> None:
    """Give a file a name that nothing has. Not every disk has links, which do that in one step."""
    with contextlib.suppress(OSError):
        return os.link(draft, path)
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise StorageError(f"{path} already exists. Open it, or pick another name.") from None
    draft.replace(path)
    return None
