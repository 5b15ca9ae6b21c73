"""The SQLite file itself: its schema, its version, and transactions."""

import contextlib
import os
import sqlite3
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from hexnb.errors import StorageError

APPLICATION_ID = int.from_bytes(b"hxnb")
FORMAT_VERSION = 1
_WAIT_SECONDS = 10

SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE campaign (rules TEXT NOT NULL, seed TEXT NOT NULL, revision INTEGER NOT NULL);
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
    """Not thread-safe by itself: the journal locks around it."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        # `mode=rw` keeps SQLite from making an empty file where there is none.
        address = f"{path.as_uri()}?mode=rw" if path else ":memory:"
        with self.explained("open"):
            self._connection = sqlite3.connect(
                address, _WAIT_SECONDS, uri=True, isolation_level=None, check_same_thread=False
            )
            weakref.finalize(self, self._connection.close)
            self._connection.execute("PRAGMA synchronous = EXTRA")
            self._connection.execute("PRAGMA trusted_schema = OFF")

    @classmethod
    def blank(cls) -> Self:
        """An empty campaign in memory."""
        database = cls(None)
        database._connection.executescript(SCHEMA)
        return database

    @classmethod
    def open(cls, path: Path) -> Self:
        if not path.is_file():
            raise StorageError(f"There is no campaign file at {path}.")
        database = cls(path)
        with database.transaction():
            (application,), (version,), (pages,), (page_size,) = (
                database.query(f"PRAGMA {name}")[0]
                for name in ("application_id", "user_version", "page_count", "page_size")
            )
            short = path.stat().st_size < pages * page_size
        if application != APPLICATION_ID:
            raise StorageError(f"Could not open {path.name}. {_ADVICE['SQLITE_NOTADB']}")
        if short or version < 1:
            raise database.damaged()
        if version > FORMAT_VERSION:
            raise StorageError(
                f"{path.name} was saved by a newer hexnb (format {version}; this one reads "
                f"{FORMAT_VERSION}). Upgrade hexnb to open it."
            )
        return database

    @property
    def name(self) -> str:
        return self.path.name if self.path else "the campaign"

    def damaged(self) -> StorageError:
        return StorageError(f"Could not read {self.name}. {_ADVICE['SQLITE_CORRUPT']}")

    @contextmanager
    def explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError as error:
            raise StorageError(f"Could not {verb} {self.name}: {error}") from None
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorname", "")
            advice = _ADVICE.get(code) or _ADVICE.get("_".join(code.split("_")[:2]))
            advice = advice or f"{_ADVICE['SQLITE_CORRUPT']} ({error})"
            raise StorageError(f"Could not {verb} {self.name}. {advice}") from None

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[None]:
        """All or nothing. Inside another transaction, it is part of that one."""
        with self.explained("save" if write else "read"):
            if self._connection.in_transaction:
                yield
                return
            try:
                self._connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield
                self._connection.commit()
            finally:
                self._connection.rollback()

    def query(self, sql: str, *values: object) -> list[Any]:
        with self.explained("read"):
            return self._connection.execute(sql, values).fetchall()

    def run(self, sql: str, *values: object) -> int:
        """Returns the id of the row that it inserted, if any."""
        return self._connection.execute(sql, values).lastrowid or 0

    def run_many(self, sql: str, rows: list[tuple[object, ...]]) -> None:
        self._connection.executemany(sql, rows)

    def copy(self, path: Path | None) -> Self:
        """A whole copy, in memory or in a new file. The file appears complete or not at all."""
        if path is None:
            return self._copied_into(type(self)(None))
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=path.parent, prefix=".hexnb-") as folder:
                draft = Path(folder, path.name)
                draft.touch()
                self._copied_into(type(self)(draft)).close()
                # A link fails if the name is taken. Not every disk has links, so claim it instead.
                with contextlib.suppress(OSError):
                    os.link(draft, path)
                    return type(self)(path)
                path.touch(exist_ok=False)
                draft.replace(path)
        except FileExistsError:
            raise StorageError(f"{path} already exists. Open it, or pick another name.") from None
        except OSError as error:
            raise StorageError(f"Could not write {path}: {error.strerror}.") from None
        return type(self)(path)

    def _copied_into(self, other: Self) -> Self:
        with other.explained("write"):
            self._connection.backup(other._connection)
        return other

    def close(self) -> None:
        self._connection.close()
