"""Finds the files in a folder or a zip, and turns their bytes into text, within limits."""

import io
import math
import os
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any, TypeAlias

from charset_normalizer import from_bytes

from hexnb.errors import StorageError, WorldError
from hexnb.formats.gathered import GatheredWorld, refusal
from hexnb.paths import StrPath, as_path
from hexnb.words import hint

MB = 1_000_000
MAX_FILE = 100 * MB
MAX_PICTURE = 420 * MB
"""Enough for 10,000 × 10,000 pixels that don't compress at all."""
MAX_UNPACKED = 300 * MB
MAX_FILES = 1_000
MAX_PROSE = 2 * MB
"""For Markdown, which takes far longer to read than a sheet of the same size."""

PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".pdf")

FileSource: TypeAlias = StrPath | Iterable[StrPath]
DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
"""What unpacking raises for a cut, garbled or locked archive."""

# Left to choose among every code page, the detector takes short Western files for Urdu or Chinese.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_GARBLED = 0.2


@dataclass(frozen=True)
class File:
    name: str
    load: Callable[[], bytes]
    size: int = 0
    beside: Callable[[str], "File | None"] = lambda _: None
    """Finds a file that this one names, in its folder or below it and nowhere else."""

    @cached_property
    def data(self) -> bytes:
        return self.load()

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()


def text_of(data: bytes, name: str, gathered: GatheredWorld) -> str:
    # With no threshold, a byte order mark is believed however odd the text behind it.
    found = from_bytes(
        data, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if found is None or (found.chaos > _GARBLED and not found.bom and found.encoding != "utf_8"):
        raise refusal(name, "This isn't text that hexnb can read. Save it as UTF-8.")
    if found.encoding == "cp1252":
        gathered.note(name, "Read as Windows-1252. If any letters look wrong, save it as UTF-8.")
    return str(found).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def too_big(name: str, limit: int, when: str = "") -> WorldError:
    return refusal(name, f"This is over the limit of {limit // MB} MB{when}. Split or trim it.")


def _check_size(name: str, size: int) -> None:
    if size > (limit := MAX_PICTURE if name.lower().endswith(PICTURES) else MAX_FILE):
        raise too_big(name, limit)


def _read(path: Path) -> bytes:
    try:
        _check_size(path.name, path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise StorageError(
            f"{path} can't be read: {error.strerror}. Close it in other programs and try again."
        ) from error


def open_zip(file: File) -> zipfile.ZipFile:
    """zipfile never yields more than a member's stated size, so the stated sizes can be trusted."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(file.data))
    except DAMAGED as error:
        raise damaged(file.name) from error
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
        raise too_big(file.name, MAX_UNPACKED, " when unpacked")
    return archive


def damaged(name: str) -> WorldError:
    return refusal(
        name,
        "This file is damaged, has a password, or isn't what its name says. Save it again.",
    )


def _unzip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    _check_size(member.filename, member.file_size)
    try:
        with archive.open(member) as packed:
            return packed.read(member.file_size + 1)
    except DAMAGED as error:
        raise damaged(member.filename) from error


def _is_litter(name: str) -> bool:
    """What operating systems and open spreadsheets leave lying about."""
    return name.startswith((".", "~$", "__MACOSX")) or name.lower() in {"thumbs.db", "desktop.ini"}


def _zipped(file: File, gathered: GatheredWorld) -> list[File]:
    """The files in a zip's top folder. Nothing is written to disk, so no name in it is a path."""
    archive = open_zip(file)
    members = {
        path: member
        for member in archive.infolist()
        if (path := PurePosixPath(member.filename.replace("\\", "/"))).name
        and not member.is_dir()
        and not any(map(_is_litter, path.parts))
    }
    maps = [path for path in members if path.name.lower() == "hexes.csv"]
    depth = min((len(path.parts) for path in maps or members), default=0)
    gathered.note_all(
        file.name,
        "Left out, in other folders: ….",
        (
            str(path)
            for path in members
            if len(path.parts) != depth and path.suffix.lower() not in PICTURES
        ),
    )

    def inside(folder: PurePosixPath, name: str) -> File | None:
        if not (member := members.get(path := folder / name)):
            return None
        load = partial(_unzip, archive, member)
        return File(path.name, load, member.file_size, partial(inside, path.parent))

    top = (inside(path.parent, path.name) for path in sorted(members) if len(path.parts) == depth)
    return list(filter(None, top))


def on_disk(path: Path) -> File:
    size = path.stat().st_size if path.is_file() else 0
    return File(path.name, partial(_read, path), size, partial(_in_folder, path.parent))


def _in_folder(folder: Path, name: str) -> File | None:
    """Neither `..`, nor a whole path, nor a link leads out of the folder."""
    if PureWindowsPath(name).anchor or ".." in PureWindowsPath(name).parts:
        return None
    try:
        path = folder / name
        within = path.resolve().is_relative_to(folder.resolve()) and path.is_file()
    except (OSError, RuntimeError, ValueError):
        return None
    return on_disk(path) if within else None


def one_file(given: StrPath) -> File:
    if not (path := as_path(given)).is_file():
        raise _missing(given)
    return on_disk(path)


def _folder_files(folder: Path, gathered: GatheredWorld) -> list[File]:
    """A picture may reach players, so one that is a link to somewhere else is not read."""
    paths = sorted(p for p in folder.iterdir() if p.is_file() and not _is_litter(p.name))
    links = [p for p in paths if p.suffix.lower() in PICTURES and not _in_folder(folder, p.name)]
    gathered.note_all(folder.name, "Left out, as links to elsewhere: ….", (p.name for p in links))
    return [on_disk(path) for path in paths if path not in links]


def gather(source: FileSource, gathered: GatheredWorld) -> list[tuple[list[File], bool]]:
    """The files in groups, each with whether it was given whole, as a folder or a zip."""
    paths: list[Any] = (
        list(source) if isinstance(source, list | tuple | set | Iterator) else [source]
    )
    if not all(isinstance(path, str | os.PathLike) for path in paths):
        raise WorldError(f"Give a path or a list of paths, not {type(source).__name__}.")
    loose: list[File] = []
    groups = [(loose, False)]
    for given in paths:
        path = as_path(given)
        try:
            if path.is_dir():
                groups.append((_folder_files(path, gathered), True))
            elif not path.is_file():
                raise _missing(given)
            elif path.suffix.lower() == ".zip":
                groups.append((_zipped(on_disk(path), gathered), True))
            else:
                loose.append(on_disk(path))
        except (OSError, RuntimeError) as error:
            raise StorageError(f"{str(path)[:200]} can't be opened. Check the name.") from error
    if sum(len(files) for files, _ in groups) > MAX_FILES:
        raise WorldError(f"That is over the limit of {MAX_FILES:,} files. Pick the world's own.")
    return groups


def _missing(given: StrPath) -> WorldError:
    if "://" in str(given):
        return WorldError("hexnb reads files, not links. Download the file, and give its path.")
    path = Path(given)
    near = [other.name for other in path.parent.glob("*")][:MAX_FILES]
    advice = hint(path.name, near) or " Check the name."
    return WorldError(f"There is no file or folder {path.absolute()}.{advice}")
