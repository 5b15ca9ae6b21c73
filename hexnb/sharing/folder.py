"""The published folder, which holds nothing but what publishing wrote."""

import os
import threading
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from pathlib import Path

from pydantic import BaseModel

from hexnb.errors import StorageError
from hexnb.formats.files import write_file
from hexnb.players.reading import MANIFEST, STATE
from hexnb.words import join

PAGE = "index.html"
LITTER = (
    *(".DS_Store", "._*", "Thumbs.db", "desktop.ini", ".directory"),
    *(".ipynb_checkpoints", ".virtual_documents", "__pycache__", ".vscode", ".idea"),
    *("*~", ".*.sw?", "#*#", ".#*", ".~*", ".hexnb-*"),
)
"""Left be, and never pushed or served. The last is what an interrupted write leaves."""

lock = threading.RLock()


class Manifest(BaseModel):
    """What publishing wrote. It is public."""

    campaign: str = ""
    """Its `public_id`. Format 1 wrote none."""
    files: list[str] = []
    map: bool = True
    """Whether these files have the map. Whether the next ones do is up to the campaign."""
    state_url: str = ""


def repository_around(path: Path) -> Path | None:
    """The outermost git work tree that holds a path.

    One at the home folder, or with no writable place beside it, leaves the GM nowhere else to
    publish, and doesn't count. The players' folder is a repository of its own there too.
    """
    trees = (each for each in reversed(path.parents) if (each / ".git").exists())
    home = Path.home().resolve()
    avoidable = (t for t in trees if not home.is_relative_to(t) and os.access(t.parent, os.W_OK))
    return next(avoidable, None)


def manifest_of(folder: Path) -> Manifest:
    try:
        return Manifest.model_validate_json((folder / MANIFEST).read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return Manifest()
    except (OSError, ValueError):
        raise StorageError(
            f"{folder / MANIFEST} is damaged, so hexnb can't tell which files are its own. "
            "Publish to a new folder; the links stay the same if the remote does."
        ) from None


def _contents(folder: Path, inside: str = "") -> Iterator[str]:
    with os.scandir(folder / inside) as entries:
        for entry in entries:
            name = inside + entry.name
            if any(fnmatchcase(entry.name, pattern) for pattern in LITTER):
                continue
            if entry.is_symlink():
                yield f"{name} (a link)"
            elif not entry.is_dir():
                yield name
            elif name != ".git":
                yield from _contents(folder, f"{name}/")


def check(folder: Path) -> list[str]:
    """Refuse a folder from which a secret could get out. Returns the files in it."""
    if outer := repository_around(folder):
        raise StorageError(
            f"{folder} is inside the git repository {outer}, and players must never be given the "
            f"one with the GM's files. Publish outside it, such as to {outer.parent / folder.name}."
        )
    if not folder.exists():
        return []
    if not folder.is_dir():
        raise StorageError(f"{folder} is a file, not a folder. Pick another name.")
    ours, found, foreign = {MANIFEST, *manifest_of(folder).files}, list[str](), list[str]()
    try:
        for name in _contents(folder):
            (found if name in ours else foreign).append(name)
            if len(foreign) > 5:
                foreign[-1] = "more"
                break
    except OSError as error:
        raise StorageError(f"{folder} can't be read: {error.strerror}. Pick another.") from None
    if foreign:
        raise StorageError(
            f"{folder} holds files that publishing didn't write: {join(foreign)}. All that is in "
            "it becomes public, so move them out, or publish to a new folder."
        )
    return found


def manifest_bytes(manifest: Manifest) -> bytes:
    return f"{manifest.model_dump_json(indent=1)}\n".encode()


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    """Replace each file whole, so that the folder can be read whenever this stops."""
    with lock:
        found = check(folder)
        # First claim the old files and the new, or the next publish would refuse some of them.
        claim = Manifest.model_validate_json(files[MANIFEST])
        claim.files = sorted({*claim.files, *found})
        claim.map |= bool(found) and manifest_of(folder).map
        update(folder / MANIFEST, manifest_bytes(claim))
        for name in sorted(files.keys() - {MANIFEST}, key=lambda name: name in (STATE, PAGE)):
            (update if name in (STATE, PAGE, *found) else _add)(folder / name, files[name])
        for name in set(found) - set(files):
            (folder / name).unlink()
        update(folder / MANIFEST, files[MANIFEST])


def update(file: Path, data: bytes) -> None:
    if not file.is_file() or file.read_bytes() != data:
        write_file(file, data, overwrite=True)


def _add(file: Path, data: bytes) -> None:
    """One of the viewer's hundred files. Nothing reads it yet, so this needn't wait for the disk.

    If it is cut short, the next publish finds that it differs.
    """
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
    except OSError as error:
        raise StorageError(
            f"{file} can't be written: {error.strerror}. Free some space, or pick another folder."
        ) from None
