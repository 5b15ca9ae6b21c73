"""Rotating backups, made without being asked, in a folder beside the campaign."""

import atexit
import re
import shutil
import threading
import time
import warnings
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from hexnb.errors import StorageError
from hexnb.journal import identity
from hexnb.journal.database import DRAFT_PREFIX, Database
from hexnb.journal.errors import DamagedError
from hexnb.journal.identity import BACKUPS, holds, identity_of
from hexnb.journal.images import move_images_out
from hexnb.journal.integrity import check_integrity
from hexnb.paths import as_path

EVERY_SECONDS = 15 * 60
EVERY_CHANGES = 250
KEEP_NEWEST = 5
KEEP_DAYS = 10
COPIED_AT_ONCE = 2_000_000
"""A file of more bytes than this is copied in the background, so that no click waits for it."""

_NAME = re.compile(r"\d{4}-\d\d-\d\d \d{6}\.\d{6}(?P<reason> before (upgrade|restore))?\.hexnb")
_ABANDONED_SECONDS = 60 * 60

_changed: dict[Path, str] = {}
"""The id of each campaign that this process has changed since its last backup."""


def backups_of(path: Path) -> list[Path]:
    """The backups of the campaign in a file, oldest first. It changes nothing.

    If the file is gone or can't be read, they are those of the last campaign that had its name.
    """
    path = as_path(path).resolve()
    old_folder = identity.format_1_side_file(path, BACKUPS)
    if not (own := identity_of(path)):
        folders = [
            each.path
            for each in identity.side_files_in(path.parent)
            if (each.name, each.kind) == (path.name, BACKUPS)
            and not any(holds(other, each.id) for other in path.parent.glob("*.hexnb"))
        ]
        listed = map(backups_in, [old_folder, *folders])
        return max(listed, key=lambda files: files[-1].name if files else "")
    if own.id and identity.original_of(path, own):
        return []
    found = backups_in(identity.side_file(path, own.id, BACKUPS)) if own.id else []
    return found or ([] if own.file_name else backups_in(old_folder))


def backups_in(folder: Path) -> list[Path]:
    """Files that hexnb didn't name are not backups, and are never removed."""
    return sorted(file for file in folder.glob("*.hexnb") if _NAME.fullmatch(file.name))


def is_backup(path: Path) -> bool:
    return path.parent.suffix == f".{BACKUPS}" and bool(_NAME.fullmatch(path.name))


def backup_name(reason: str = "") -> str:
    return f"{datetime.now():%Y-%m-%d %H%M%S.%f} {reason}".strip() + ".hexnb"


def make_backup(
    database: Database, folder: Path, id: str, reason: str = "", *, gently: bool = False
) -> None:
    """It gets a backup's name only once it is checked. One with a `reason` is kept for good."""

    def check(copy: Database) -> None:
        if identity.read_identity(copy).id != id:
            raise database.replaced()
        check_integrity(copy)
        if copy.version > 1:
            move_images_out(copy, folder)

    file = folder / backup_name(reason)
    database.save_as(file, check, gently=gently)
    if not reason:
        _rotate(file)


def _rotate(newest: Path) -> None:
    """Keep the newest few, and the first of each recent day of play."""
    older = [f for f in backups_in(newest.parent) if f != newest and " before " not in f.name]
    # Only the later of two alike removes the other, or two notebooks could remove both.
    if older and older[-1] < newest and identity_of(older[-1]) == identity_of(newest):
        older.pop().unlink(missing_ok=True)
    backups = [*older, newest]  # Not by name: the clock may have been put back.
    first_of_day = {file.name[:10]: file for file in reversed(backups)}
    kept = {*backups[-KEEP_NEWEST:], *list(first_of_day.values())[:KEEP_DAYS]}
    for file in set(backups) - kept:
        file.unlink(missing_ok=True)
    for draft in newest.parent.glob(f"{DRAFT_PREFIX}*"):
        with suppress(OSError):  # Another notebook may just have finished with it.
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(draft)


class Backups:
    """Backs up before the first change, as time and changes mount up, and on closing."""

    def __init__(self, database: Database, id: str) -> None:
        self._database, self._id = database, id
        self._path = None if database.refusal else database.path
        self._last: tuple[float, int] | None = None
        self._copying: threading.Thread | None = None
        self._damaged = False

    def before_change(self, revision: int) -> None:
        """Raises once a backup has found damage, since no later play could be backed up."""
        if not self._path:
            return
        recent = self._last and (
            time.time() - self._last[0] < EVERY_SECONDS and revision - self._last[1] < EVERY_CHANGES
        )
        if not (recent or self._damaged or (self._copying and self._copying.is_alive())):
            self._last = time.time(), revision
            ((size,),) = self._database.query(
                "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            )
            if size <= COPIED_AT_ONCE:
                self._make(self._path)
            else:
                self._copying = threading.Thread(target=self._make, args=(self._path, True))
                self._copying.start()
        if self._damaged:
            raise self._database.damaged()

    def make_due(self) -> None:
        self._last = None

    def after_change(self) -> None:
        if self._path:
            _changed[self._path] = self._id

    def close(self) -> None:
        """The caller must not hold the database's lock."""
        if self._copying and self._copying.is_alive():
            self._copying.join()
        path, self._path = self._path, None
        if path and _changed.get(path) == self._id and path.parent.is_dir():
            _changed.pop(path, None)
            self._make(path)
            if self._damaged:
                warnings.warn(f"No backup was made. {self._database.damaged()}", stacklevel=4)

    def _make(self, path: Path, gently: bool = False) -> None:
        try:
            folder = identity.side_file(path, self._id, BACKUPS)
            make_backup(self._database, folder, self._id, gently=gently)
        except DamagedError:
            self._damaged = True
        except (StorageError, OSError) as error:
            # The game can go on without this backup, and the next one is tried as usual.
            if not path.exists() or holds(path, self._id):
                warnings.warn(f"No backup was made. {error}", stacklevel=6)


@atexit.register
def _back_up_on_exit() -> None:
    """A notebook's campaign is seldom closed: its kernel is shut down."""
    for path, id in list(_changed.items()):
        if holds(path, id):
            with closing(Database.open(path)) as database:
                Backups(database, id).close()
