"""A record's other names, which include those that it had before a rename."""

from typing import Any

from hexnb.words import fold
from hexnb.world.rows import Rows

ALIASES = "aliases"
"""The column for other names that a link may use, parted by semicolons."""


def aliases_column(record: Any) -> str:
    """The header as the record's sheet spells it."""
    return next((header for header in record.extra if fold(header) == ALIASES), ALIASES)


def aliases_of(record: Any) -> list[str]:
    if not record.extra:
        return []
    names = record.extra.get(aliases_column(record), "").split(";")
    return [name.strip() for name in names if name.strip()]


def keys_of(rows: Rows[Any], record: Any) -> list[str]:
    """Its key, and then those that it had before a rename. Play may know it by any of them."""
    return [record.key, *(key for key in map(fold, aliases_of(record)) if key not in rows)]


def once_called(rows: Rows[Any], key: str) -> Any:
    """The record that has this key, or had it before a rename. None if it has been removed."""
    renamed = (row for row in rows if row.extra and key in keys_of(rows, row))
    return rows.get(key) or next(renamed, None)
