"""The SQLite file itself: opening it, transactions, and whole copies."""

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
from functools import cache
from pathlib import Path, PurePath
from typing import Any, Self, TypeVar
from urllib.parse import quote

from hexnb.errors import StorageError
from hexnb.formats.files import move
from hexnb.journal.errors import DAMAGED, NOT_A_CAMPAIGN, DamagedError, ReadOnlyError, explained
from hexnb.journal.schema import (
    APPLICATION_ID,
    FORMAT_VERSION,
    NEW_IN_FORMAT_2,
    ONLY_IN_FORMAT_1,
    SCHEMA,
)

DRAFT_PREFIX = ".hexnb-"
_WAIT_SECONDS = 10
_GENTLE_PAGES = 128
_SPARE_PAGES = 16
_PAUSE_SECONDS = 0.002
_LAYOUT = "SELECT type, name, tbl_name FROM sqlite_master WHERE name NOT GLOB 'sqlite_*'"

T = TypeVar("T")


def sqlite_uri(path: PurePath) -> str:
    """SQLite refuses a host, so a Windows network path has its own in the path: `file:////nas/`.

    `mode=rw` keeps SQLite from making an empty file where there is none.
    """
    text = path.as_posix()
    return f"file://{'' if text.startswith('/') else '/'}{quote(os.fsencode(text), '/:')}?mode=rw"


@cache
def _layout(version: int) -> set[Any]:
    rows = set(Database.blank().query(_LAYOUT))
    if version == 1:
        return {row for row in rows if row[2] not in NEW_IN_FORMAT_2}.union(ONLY_IN_FORMAT_1)
    return rows


class Database:
    """A connection, and the lock that lets threads share it.

    An interrupted cell can stop Python between any two calls, and a `contextmanager` stopped there
    never cleans up. So every write runs inside only `locked` and the connection's own `with`,
    which can't be cut short.
    """

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.name = path.name if path else "the campaign"
        self.refusal = ""
        """Why nothing may be written, for a copy in memory that stands in for a file."""
        self._lock = threading.RLock()
        self._reader: object = None
        try:
            self._connection = sqlite3.connect(
                sqlite_uri(path) if path else ":memory:",
                timeout=_WAIT_SECONDS,
                uri=True,
                isolation_level=None,
                check_same_thread=False,
            )
            weakref.finalize(self, self._connection.close)
            self._connection.execute("PRAGMA synchronous = EXTRA")
            # Without this, macOS only hands a write to the drive.
            self._connection.execute("PRAGMA fullfsync = ON")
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
        try:
            database.read(lambda: database._check(path))
        except StorageError:
            database.close()  # Windows can't restore over a file that is open.
            raise
        return database

    def _check(self, path: Path) -> None:
        (application,), (version,), (pages,), (page_size,) = (
            self.query(f"PRAGMA {name}")[0]
            for name in ("application_id", "user_version", "page_count", "page_size")
        )
        if application != APPLICATION_ID:
            raise DamagedError(f"Could not open {path.name}. {NOT_A_CAMPAIGN}")
        if version > FORMAT_VERSION:
            raise StorageError(
                f"{path.name} was saved by a newer hexnb (format {version}; this one reads "
                f"{FORMAT_VERSION}). Upgrade hexnb to open it."
            )
        # A stranger's trigger or view would run inside our own statements.
        foreign = set(self.query(_LAYOUT)) != _layout(version)
        if version < 1 or foreign or path.stat().st_size < pages * page_size:
            raise self.damaged()

    @property
    def version(self) -> int:
        return int(self.query("PRAGMA user_version")[0][0])

    def damaged(self) -> StorageError:
        return DamagedError(f"Could not read {self.name}. {DAMAGED}")

    def replaced(self) -> StorageError:
        return StorageError(f"{self.name} has been replaced by another campaign. Open it again.")

    def _explained(self, verb: str, error: Exception) -> StorageError:
        return explained(verb, self.name, error)

    def _drop_cache(self) -> None:
        """SQLite keeps its cached pages while the file's count of writes is unchanged.

        A copy that was played apart and then put in the file's place can have the same count.
        """
        if not self._connection.in_transaction:
            self._connection.execute("PRAGMA shrink_memory")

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
            self._drop_cache()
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
                self._drop_cache()
                self._connection.execute("BEGIN IMMEDIATE")
                return work()

        if self.refusal:
            raise ReadOnlyError(f"Could not save {self.name}. {self.refusal}")
        return self.locked(writing, "save")

    @contextmanager
    def held(self) -> Iterator[None]:
        """`read`, as a block. If an interrupt leaves it open, it can't harm a later write."""
        reader = object()
        with self._lock:
            try:
                if not self._connection.in_transaction:
                    self._drop_cache()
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
            self._drop_cache()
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

    def copy(self, finish: Callable[[Self], object]) -> Self:
        """A whole copy in memory, which `finish` checks or changes."""
        return self._copied_into(type(self)(None), self.name, finish)

    def save_as(
        self, path: Path, finish: Callable[[Self], object], *, gently: bool = False
    ) -> None:
        """A whole copy in a new file, which appears only after `finish` has checked or changed it.

        `gently` copies a little at a time, so that another thread can go on playing.
        """
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=path.parent, prefix=DRAFT_PREFIX) as folder:
                draft = Path(folder, "draft")
                draft.touch()
                with contextlib.closing(type(self)(draft)) as other:
                    self._copied_into(other, path.name, finish, _GENTLE_PAGES if gently else -1)
                    other._shrink()
                with draft.open("r+b") as written:
                    os.fsync(written.fileno())
                _claim(draft, path)
        except OSError as error:
            why = "a file stands where its folder should" if error.errno == errno.EEXIST else ""
            raise StorageError(f"Could not write {path}: {why or error.strerror}.") from None

    def _copied_into(
        self, other: Self, name: str, finish: Callable[[Self], object], pages: int = -1
    ) -> Self:
        self.locked(self._drop_cache)
        try:
            # SQLite would hold this connection while it synced the copy, so `save_as` does that.
            other._connection.execute("PRAGMA synchronous = OFF")
            # Between steps, SQLite carries this connection's writes into the copy by itself.
            self._connection.backup(
                other._connection, pages=pages, progress=self._give_way, sleep=_PAUSE_SECONDS
            )
        except sqlite3.Error as error:
            raise self._explained(f"write {name} as a copy of", error) from None
        other.name = self.name
        other.write(lambda: finish(other))
        return other

    def overwrite(self, other: Self) -> None:
        """Give `other` this content, in one transaction. Whoever has its file open then sees it."""

        def give_up(status: int, remaining: int, total: int) -> None:
            if status == sqlite3.SQLITE_BUSY:  # Python would try again for ever.
                raise StorageError(f"Could not save {other.name}. Another notebook is holding it.")

        other.locked(lambda: self._connection.backup(other._connection, progress=give_up), "save")

    def _shrink(self) -> None:
        """Give back the room that a backup's images took."""
        if self.query("PRAGMA freelist_count")[0][0] > _SPARE_PAGES:
            self.locked(lambda: self._connection.execute("VACUUM"), "save")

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
    move(draft, path)
    return None
