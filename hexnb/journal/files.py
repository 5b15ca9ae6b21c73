"""Renaming, restoring and moving a campaign's file. Through each, the campaign keeps its id."""

import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from hexnb.errors import StorageError
from hexnb.formats.files import move
from hexnb.journal import identity
from hexnb.journal.backups import backup_name, backups_of, make_backup
from hexnb.journal.database import DRAFT_PREFIX, Database
from hexnb.journal.errors import DamagedError
from hexnb.journal.images import move_images_in
from hexnb.journal.integrity import check_integrity
from hexnb.journal.journal import Journal
from hexnb.journal.migration import format_1_map_choice, to_format_2
from hexnb.journal.schema import new_id


def rename_file(path: Path, new: Path) -> None:
    """Its backups and Share choices go with it, also to another folder of the same disk."""
    with closing(Journal.open(path)) as journal:  # Format 1 has no id to find them by.
        id = journal.id
    if new.exists() and not new.samefile(path):
        raise StorageError(f"{new} already exists. Pick another name.")
    try:
        move(path, new)
        for each in identity.side_files_in(path.parent):
            if each.id == id:
                move(each.path, new.with_name(f"{new.name}.{id}.{each.kind}"))
    except OSError as error:
        raise StorageError(
            f"{path.name} couldn't be renamed to {new}: {error.strerror}. "
            "Close it in other notebooks, or pick another name."
        ) from None


def import_file(source: Path, path: Path) -> None:
    """Take in a campaign from elsewhere, checked, and leave the source as it is."""

    def check(copy: Database) -> None:
        check_integrity(copy)
        if copy.version == 1:
            to_format_2(copy, new_id(), format_1_map_choice(source))
        move_images_in(copy, source.parent)
        # With a blank name, it would take over any format 1 files that share its new one.
        copy.run("UPDATE campaign SET file_name = ? WHERE file_name = ''", path.name)
        Journal(copy)

    with closing(Database.open(source)) as database:
        database.save_as(path, check)


def restore_file(path: Path, backup: Path) -> None:
    """Put a backup in the campaign's place. What was there is kept among the backups."""
    if backup not in backups_of(path):
        raise StorageError(f"{backup} is not one of the backups of {path.name}.")
    folder = identity.as_side_file(backup.parent)

    def check(copy: Database) -> None:
        check_integrity(copy)
        # A blank name has the next opening take over the files that it had in format 1.
        row = (folder.id, path.name) if folder else (new_id(), "")
        copy.run("UPDATE campaign SET id = ?, file_name = ?", *row)

    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=DRAFT_PREFIX) as scratch:
            with closing(Journal.open(backup)) as journal:
                journal.save_as(draft := Path(scratch, path.name), check)
            if path.exists():
                _replace(path, draft, backup.parent)
            else:
                move(draft, path)
    except OSError as error:
        raise StorageError(
            f"{path.name} couldn't be restored: {error.strerror}. Close it in other notebooks, "
            "and try again."
        ) from None


def _replace(path: Path, draft: Path, folder: Path) -> None:
    """A sound file is written over, since other notebooks would not notice a new one."""
    try:
        with closing(Database.open(path)) as old, closing(Database.open(draft)) as new:
            make_backup(old, folder, identity.read_identity(old).id, "before restore")
            new.overwrite(old)
    except DamagedError:
        shutil.copyfile(path, folder / backup_name("damaged"))
        move(draft, path)
