"""Gets a file ready to play: in today's format, and with an id that no file beside it has."""

import hashlib
import os
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from hexnb.errors import StorageError
from hexnb.journal import identity
from hexnb.journal.backups import backups_in, is_backup, make_backup
from hexnb.journal.database import Database
from hexnb.journal.errors import READ_ONLY, DamagedError
from hexnb.journal.identity import BACKUPS, Identity, identity_of, original_of, read_identity
from hexnb.journal.images import lacks_images, move_images_in
from hexnb.journal.migration import format_1_map_choice, to_format_2
from hexnb.journal.schema import FORMAT_VERSION, new_id

_FOR_READING = "It was opened with read_only=True. Open it again to play."
_A_BACKUP = "It is a backup, which is never changed. Restore it, or play on a copy."


def prepare(
    database: Database, path: Path, verify: Callable[[], object], *, read_only: bool
) -> Database:
    """`verify` raises if the campaign doesn't read back, and any change is then taken back."""
    if is_backup(path):
        folder = identity.as_side_file(path.parent)
        campaign = path.parent.with_name(folder.name if folder else path.parent.stem)
        id = folder.id if folder else _temporary_id(path)
        return _in_memory(database, campaign, id, _A_BACKUP, path.parent)
    if read_only or not _is_writable(path):
        own = read_identity(database)
        id = own.id if own.id and not original_of(path, own) else _temporary_id(path)
        if id == own.id and not read_only:
            return database
        backups = identity.side_file(path, own.id, BACKUPS)
        return _in_memory(database, path, id, _FOR_READING if read_only else READ_ONLY, backups)
    if database.version < FORMAT_VERSION:
        database.write(lambda: _upgrade(database, path, verify))
    if lacks_images(database):
        backups = identity.side_file(path, read_identity(database).id, BACKUPS)
        database.write(lambda: move_images_in(database, backups))
    if _settled(database, path) != read_identity(database):
        database.write(lambda: _settle(database, path, verify))
    return database


def _is_writable(path: Path) -> bool:
    marked = path.stat().st_mode & 0o222  # An administrator could write it all the same.
    return bool(marked) and os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)


def _temporary_id(path: Path) -> str:
    """For a file that can't be given one. It lasts while the file stays as it is."""
    return hashlib.sha256(repr((str(path), path.stat().st_mtime_ns)).encode()).hexdigest()[:16]


def _in_memory(
    database: Database, campaign: Path, id: str, refusal: str, backups: Path
) -> Database:
    """A copy to read in the file's place."""

    def adjust(copy: Database) -> None:
        if copy.version < FORMAT_VERSION:
            to_format_2(copy, id, format_1_map_choice(campaign))
        move_images_in(copy, backups)
        copy.run("UPDATE campaign SET id = ?", id)
        copy.run("UPDATE campaign SET shares_map = ?", _map_choice(copy, campaign))

    with closing(database):
        copy = database.copy(adjust)
    copy.path, copy.refusal = database.path, refusal
    return copy


def _upgrade(database: Database, path: Path, verify: Callable[[], object]) -> None:
    if database.version == FORMAT_VERSION:
        return  # Another notebook got there first.
    try:
        # SQLite won't copy from a connection that is writing. Its lock keeps the file still.
        with closing(Database.open(path)) as reader:
            make_backup(reader, identity.format_1_side_file(path, BACKUPS), "", "before upgrade")
    except DamagedError:
        raise
    except StorageError as error:
        raise StorageError(
            f"{path.name} is from an earlier hexnb, and is upgraded only after a backup. {error}"
        ) from None
    to_format_2(database, new_id(), format_1_map_choice(path))
    verify()


def _map_choice(database: Database, campaign: Path) -> int | None:
    """Going back to a backup, by any means, doesn't bring back a map kept back since."""
    own = read_identity(database)
    for file in (campaign, *backups_in(identity.side_file(campaign, own.id, BACKUPS))[-1:]):
        other = identity_of(file)
        if not other or other.id != own.id or other.stamp == own.stamp:
            continue
        earlier = "SELECT 1 FROM revisions WHERE stamp = ?"
        if other.shares_map == 0 and not database.query(earlier, other.stamp):
            return 0
        break
    return own.shares_map


def _settled(database: Database, path: Path) -> Identity:
    """What the file should say of itself."""
    own = read_identity(database)
    original = original_of(path, own)
    choice = _map_choice(database, original or path)
    return Identity(new_id() if original else own.id, path.name, choice, own.stamp)


def _settle(database: Database, path: Path, verify: Callable[[], object]) -> None:
    old, new = read_identity(database), _settled(database, path)
    database.run("UPDATE campaign SET id = ?, file_name = ?, shares_map = ?", *new[:3])
    if new.id != old.id:
        database.run("UPDATE campaign SET first_format = ?", FORMAT_VERSION)
    verify()
    if new.id == old.id:
        identity.rename_side_files(path, old)
