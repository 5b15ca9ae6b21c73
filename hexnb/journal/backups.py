"""Rotating backups, made without being asked, in a folder beside the campaign."""

import re
import time
import warnings
from datetime import datetime
from pathlib import Path

from hexnb.errors import StorageError
from hexnb.journal.database import Database

EVERY_SECONDS = 15 * 60
EVERY_CHANGES = 250
KEEP_NEWEST = 5
KEEP_DAYS = 10

_NAME = re.compile(r"(\d{4}-\d\d-\d\d) \d{6}\.\d{6}\.hexnb")


def backups_of(path: Path) -> list[Path]:
    """Oldest first. Files that hexnb didn't name are not backups, and are never removed."""
    return sorted(file for file in _folder(path).glob("*.hexnb") if _NAME.fullmatch(file.name))


def _folder(path: Path) -> Path:
    return path.with_name(f"{path.name}.backups")


class Backups:
    """Backs up before a sitting's first change, and then as time and changes mount up."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._last: tuple[float, int] | None = None

    def before_change(self, revision: int) -> None:
        path = self._database.path
        recent = self._last and (
            time.time() - self._last[0] < EVERY_SECONDS and revision - self._last[1] < EVERY_CHANGES
        )
        if path is None or recent:
            return
        self._last = time.time(), revision
        try:
            self._database.copy(
                _folder(path) / f"{datetime.now():%Y-%m-%d %H%M%S.%f}.hexnb"
            ).close()
            _rotate(backups_of(path))
        except (StorageError, OSError) as error:
            # The game can go on without this backup, and the next one is tried as usual.
            warnings.warn(f"No backup was made. {error}", stacklevel=5)


def _rotate(backups: list[Path]) -> None:
    """Keep the newest few, and the first of each recent day of play."""
    first_of_day = {file.name[:10]: file for file in reversed(backups)}
    kept = {*backups[-KEEP_NEWEST:], *list(first_of_day.values())[:KEEP_DAYS]}
    for file in set(backups) - kept:
        file.unlink(missing_ok=True)
