"""The Share panel's choices, kept in a file beside the campaign and found by its id."""

import threading
from contextlib import suppress
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from pydantic import BaseModel, Field

from hexnb.errors import StorageError
from hexnb.formats.files import write_file
from hexnb.journal import Journal
from hexnb.journal.identity import CHOICES, side_file
from hexnb.paths import as_path, numbered
from hexnb.sharing.access import PORT, new_token
from hexnb.sharing.folder import repository_around
from hexnb.sharing.ownership import may_write
from hexnb.sharing.serving_process import ServingProcess

_PORTS = 200
saving = threading.RLock()
_in_memory: WeakKeyDictionary[Journal, "ShareChoices"] = WeakKeyDictionary()


class ShareChoices(BaseModel):
    """The remote is kept by the players' folder, and whether the map is shared by the campaign."""

    folder: str = ""
    written: list[str] = []
    """Every folder published to, for taking the map out of them."""
    follow: bool | None = None
    """Until the GM says, the table follows play, and the folder does only while it is served."""
    lan: bool = False
    real_dice: bool = False
    """The console's tick. It is kept here since phones are asked for rolls only while it is on."""
    port: int = PORT
    served_by: ServingProcess | None = None
    """From when the server starts until it is stopped."""
    token: str = Field(default_factory=new_token, min_length=16, repr=False)
    """Of the link that only watches."""
    player_tokens: dict[str, str] = Field({}, repr=False)
    """Blank for a link that is revoked."""

    @property
    def follows(self) -> bool:
        return self.follow is not False


def _file(journal: Journal) -> Path | None:
    path = None if journal.in_memory else journal.path
    return path and side_file(path, journal.id, CHOICES)


def load_choices(journal: Journal) -> ShareChoices:
    if file := _file(journal):
        with suppress(OSError, ValueError):
            return ShareChoices.model_validate_json(file.read_bytes())
    # A port of its own, so that a page left open doesn't turn into another campaign's.
    return _in_memory.setdefault(journal, ShareChoices(port=PORT + int(journal.id, 16) % _PORTS))


def save_choices(journal: Journal, **changes: Any) -> ShareChoices:
    with saving:
        choices = _in_memory[journal] = load_choices(journal).model_copy(update=changes)
        if file := _file(journal):
            write_file(file, choices.model_dump_json(indent=1).encode(), overwrite=True)
            with suppress(OSError):  # Some disks have no permissions.
                file.chmod(0o600)
        return choices


def folder_at(journal: Journal, name: str) -> Path:
    return (journal.folder / as_path(name)).resolve()


def _name_of(journal: Journal, folder: Path) -> str:
    """Relative where it can be, so that the GM's whole folder can be moved or copied."""
    inside = journal.path and folder.is_relative_to(journal.folder)
    return str(folder.relative_to(journal.folder) if inside else folder)


def default_folder(journal: Journal) -> str:
    """Named for the file, outside the GM's repository, and not another campaign's."""
    campaign = journal.path or Path("campaign").resolve()
    beside = repository_around(campaign) or campaign
    folders = map(beside.with_name, numbered(f"{campaign.stem}-players"))

    def is_free(folder: Path) -> bool:
        try:
            return may_write(journal, folder)
        except StorageError:
            return not folder.is_dir()

    return _name_of(journal, next(filter(is_free, folders)))


def remember_folder(journal: Journal, folder: Path) -> None:
    """The first that a campaign is published to becomes the panel's."""
    with saving, suppress(StorageError):  # A campaign on a read-only disk can still be published.
        choices, name = load_choices(journal), _name_of(journal, folder)
        if name not in choices.written:
            save_choices(journal, folder=choices.folder or name, written=[*choices.written, name])
