"""Rotating backups, made without being asked, in a folder beside the campaign."""

import re
import shutil
import threading
import time
import warnings
from datetime import datetime
from pathlib import Path

from hexnb.errors import StorageError
from hexnb.journal.database import DRAFT_PREFIX, Database

EVERY_SECONDS = 15 * 60
EVERY_CHANGES = 250
KEEP_NEWEST = 5
KEEP_DAYS = 10
COPIED_AT_ONCE = 2_000_000
"""A file of more bytes than this is copied in the background, so that no click waits for it."""

_NAME = re.compile(r"(\d{4}-\d\d-\d\d) \d{6}\.\d{6}\.hexnb")
_ABANDONED_SECONDS = 60 * 60


def backups_of(path: Path) -> list[Path]:
    """Oldest first. Files that hexnb didn't name are not backups, and are never removed."""
    return sorted(file for file in _folder(path).glob("*.hexnb") if _NAME.fullmatch(file.name))


def _folder(path: Path) -> Path:
    return path.with_name(f"{path.name}.backups")


class Backups:
    """Backs up at a sitting's first change, and then as time and changes mount up."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._last: tuple[float, int] | None = None
        self._copying: threading.Thread | None = None

    def before_change(self, revision: int) -> None:
        path = self._database.path
        recent = self._last and (
            time.time() - self._last[0] < EVERY_SECONDS and revision - self._last[1] < EVERY_CHANGES
        )
        if path is None or recent or (self._copying and self._copying.is_alive()):
            return
        self._last = time.time(), revision
        ((size,),) = self._database.query(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )
        if size <= COPIED_AT_ONCE:
            self._make(path, gently=False)
        else:
            self._copying = threading.Thread(target=self._make, args=(path, True))
            self._copying.start()

    def wait(self) -> None:
        """Until any backup under way is whole. The caller must not hold the database's lock."""
        if self._copying and self._copying.is_alive():
            self._copying.join()

    def _make(self, path: Path, gently: bool) -> None:
        name = f"{datetime.now():%Y-%m-%d %H%M%S.%f}.hexnb"
        try:
            self._database.copy(_folder(path) / name, gently=gently).close()
            _rotate(path, name)
        except (StorageError, OSError) as error:
            # The game can go on without this backup, and the next one is tried as usual.
            warnings.warn(f"No backup was made. {error}", stacklevel=6)


def _rotate(path: Path, newest: str) -> None:
    """Keep the newest few, and the first of each recent day of play."""
    backups = backups_of(path)
    first_of_day = {file.name[:10]: file for file in reversed(backups)}
    kept = {*backups[-KEEP_NEWEST:], *list(first_of_day.values())[:KEEP_DAYS]}
    for file in set(backups) - kept:
        # After the clock is put back, the one just made doesn't sort last.
        if file.name != newest:
            file.unlink(missing_ok=True)
    for draft in _folder(path).glob(f"{DRAFT_PREFIX}*"):
        if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
            shutil.rmtree(draft, ignore_errors=True)
