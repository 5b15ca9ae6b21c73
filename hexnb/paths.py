"""Paths as users give them."""

import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import TypeAlias

from hexnb.errors import StorageError

StrPath: TypeAlias = str | os.PathLike[str]

_LONGEST_NAME = 255


def numbered(stem: str) -> Iterator[str]:
    """`map`, `map-2`, `map-3` and so on, for finding a name that is free."""
    yield stem
    yield from (f"{stem}-{number}" for number in count(2))


def as_path(path: StrPath) -> Path:
    """Every call that takes a path starts here. `~` is home, and `~map.svg` is just a name."""
    text = os.fspath(path) if isinstance(path, str | os.PathLike) else None
    if not isinstance(text, str) or not text.strip():
        raise StorageError(f"Give the name of a file or folder, not {repr(path)[:80]}.")
    try:
        found = Path(os.path.expanduser(text))  # noqa: PTH111 - Path's raises on `~map.svg`
        if any(len(part) > _LONGEST_NAME for part in found.parts):
            raise ValueError(f"a name is at most {_LONGEST_NAME} characters long")
        found.stat()
    except (FileNotFoundError, NotADirectoryError):
        pass
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", error)
        raise StorageError(f"{text[:80]!r} can't be used as a path: {why}.") from None
    # So that nothing takes the name for a home folder later.
    return found.absolute() if str(found).startswith("~") else found
