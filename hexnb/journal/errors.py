"""SQLite's errors, as what went wrong and what to do about it."""

import sqlite3

from hexnb.errors import StorageError

DAMAGED = "It is damaged or cut short. Restore one of its backups."
NOT_A_CAMPAIGN = "It is not a hexnb campaign."
READ_ONLY = "The file or its folder is read-only. Make it writable, or play on a copy."

_ADVICE = {
    "SQLITE_FULL": "The disk is full. Free some space and try again.",
    "SQLITE_READONLY": READ_ONLY,
    "SQLITE_READONLY_DBMOVED": "The file was moved, replaced or deleted. Open it again.",
    "SQLITE_CANTOPEN": "Check that the file and its folder are there, and can be written.",
    "SQLITE_BUSY": "Another program is holding the file. Try again in a moment.",
    "SQLITE_IOERR": "The disk refused, and may be full. Check it and try again.",
    "SQLITE_NOTADB": NOT_A_CAMPAIGN,
    "SQLITE_CORRUPT": DAMAGED,
}


class DamagedError(StorageError):
    """The file's own bytes are at fault, and not the disk, a lock or the call."""


class ReadOnlyError(StorageError):
    """The file can be read, but not written."""


_KINDS = {DAMAGED: DamagedError, NOT_A_CAMPAIGN: DamagedError, READ_ONLY: ReadOnlyError}


def explained(verb: str, name: str, error: Exception) -> StorageError:
    code = getattr(error, "sqlite_errorname", "")
    advice = _ADVICE.get(code) or _ADVICE.get("_".join(code.split("_")[:2]))
    if isinstance(error, sqlite3.ProgrammingError) and "closed" in str(error):
        advice = "It has been closed. Open it again."
    elif isinstance(error, UnicodeDecodeError) or str(error).startswith("Could not decode"):
        advice = DAMAGED
    kind = _KINDS.get(advice or "", StorageError)
    return kind(f"Could not {verb} {name}. {advice or f'SQLite said: {str(error)[:200]}.'}")
