"""Which campaign a file holds, and which files beside it belong to that campaign.

Those are named for both, as in `vale.hexnb.5f0c2a9be1d47a36.backups`. The id decides whose they
are. The name is for people, and for when the campaign is too damaged to tell its id.
"""

import re
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from hexnb.errors import StorageError
from hexnb.formats.files import move
from hexnb.journal.database import Database
from hexnb.journal.schema import AT_NEWEST_REVISION

BACKUPS, CHOICES = "backups", "sharing.json"
ID = re.compile(r"[0-9a-f]{16}")
_SIDE_FILE = re.compile(rf"(?P<name>.+)\.(?P<id>{ID.pattern})\.(?P<kind>backups|sharing\.json)")


class Identity(NamedTuple):
    """A file in format 1 has none of these."""

    id: str = ""
    file_name: str = ""
    shares_map: int | None = None
    stamp: int | None = None


class SideFile(NamedTuple):
    path: Path
    name: str
    """Of the campaign's file."""
    id: str
    kind: str


def read_identity(database: Database) -> Identity:
    if database.version == 1:
        return Identity()
    match database.query(f"SELECT id, file_name, shares_map, stamp FROM {AT_NEWEST_REVISION}"):
        case [(str(id), str(name), shares_map, stamp)] if ID.fullmatch(id):
            return Identity(id, Path(name).name, shares_map, stamp)
    raise database.damaged()


def identity_of(path: Path) -> Identity | None:
    """None for a file that doesn't open. It changes nothing."""
    try:
        with closing(Database.open(path)) as database:
            return read_identity(database)
    except StorageError:
        return None


def holds(path: Path, id: str) -> bool:
    return (identity_of(path) or Identity()).id == id


def as_side_file(path: Path) -> SideFile | None:
    found = _SIDE_FILE.fullmatch(path.name)
    return SideFile(path, *found.groups()) if found else None


def side_files_in(folder: Path) -> list[SideFile]:
    return sorted(filter(None, map(as_side_file, folder.glob("*.*.*"))))


def side_file(path: Path, id: str, kind: str) -> Path:
    """Where a campaign's backups or Share choices are, or else will be."""
    own = (each.path for each in side_files_in(path.parent) if (each.id, each.kind) == (id, kind))
    return next(own, path.with_name(f"{path.name}.{id}.{kind}"))


def format_1_side_file(path: Path, kind: str) -> Path:
    return path.with_name(f"{path.name if kind == BACKUPS else path.stem}.{kind}")


def original_of(path: Path, identity: Identity) -> Path | None:
    """The file beside this one that it is a plain copy of. A renamed file has none."""
    names = [each.name for each in side_files_in(path.parent) if each.id == identity.id]
    original = path.with_name(next(iter(names), identity.file_name or path.name))
    copied = original != path and holds(original, identity.id) and not original.samefile(path)
    return original if copied else None


def rename_side_files(path: Path, identity: Identity) -> None:
    """Name them for the campaign's file, and take over those that it had in format 1."""
    for kind in (BACKUPS, CHOICES):
        new = path.with_name(f"{path.name}.{identity.id}.{kind}")
        if identity.file_name:
            with suppress(OSError):  # They are still found by the id.
                move(side_file(path, identity.id, kind), new)
        elif (old := format_1_side_file(path, kind)).exists() and not new.exists():
            try:
                move(old, new)
            except OSError as error:
                raise StorageError(
                    f"{old} couldn't be renamed: {error.strerror}. Close it in other programs, "
                    "and open the campaign again."
                ) from None
