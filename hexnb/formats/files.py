"""Writing files: whole or not at all, and never over another unasked."""

import itertools
import os
import shutil
import tempfile
import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from hexnb.errors import StorageError
from hexnb.paths import StrPath, as_path

_RETRIES = 8


def move(source: Path, target: Path) -> None:
    """Windows refuses while a reader or a virus scanner holds either, so try for two seconds."""
    for attempt in range(_RETRIES):
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(0.01 * 2**attempt)
        else:
            return
    source.replace(target)


@contextmanager
def _staging(folder: Path, target: Path) -> Iterator[Path]:
    """A scratch folder on the target's own disk, so that moving out of it is atomic."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".hexnb-", dir=folder) as scratch:
            yield Path(scratch)
    except OSError as error:
        raise StorageError(
            f"{target} can't be written: {error.strerror or error}. "
            "Close it in other programs, free some space, or pick another place."
        ) from error


def _save(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _free(folder: Path, before: str, after: str = "") -> Path:
    names = (folder / f"{before}backup-{number}{after}" for number in itertools.count(1))
    return next(name for name in names if not name.exists())


def _taken(path: Path) -> StorageError:
    return StorageError(
        f"{path} is already there. Pick another name, or replace it with overwrite=True "
        "(--overwrite on the command line)."
    )


def write_file(
    path: StrPath, data: bytes, overwrite: bool = False, *, backup: bool = False
) -> Path:
    """With `backup`, a replaced `vale.xlsx` is kept as `vale.backup-1.xlsx`."""
    target = as_path(path)
    with _staging(target.parent, target) as scratch:
        if target.is_dir():
            raise StorageError(f"{target} is a folder. Give the name of a file.")
        _save(scratch / "new", data)
        if target.exists():
            if not overwrite:
                raise _taken(target)
            shutil.copymode(target, scratch / "new")
            if backup:
                shutil.copy2(target, scratch / "old")
                move(scratch / "old", _free(target.parent, f"{target.stem}.", target.suffix))
        move(scratch / "new", target)
    return target


def write_folder(
    path: StrPath, files: Mapping[str, bytes], replaced: Collection[Path], overwrite: bool = False
) -> Path:
    """Write `files` in place of those `replaced`, which move to `backup-1/`. Others are left be.

    The first file, without which the rest mean nothing, is the first to go and the last to arrive.
    So not even a power cut leaves a mix of old and new that could pass for a whole.
    """
    target = as_path(path)
    if target.is_file():
        raise StorageError(f"{target} is a file, not a folder. Pick another name.")
    if replaced and not overwrite:
        raise _taken(min(replaced))
    with _staging(target if target.exists() else target.parent, target) as scratch:
        (new := scratch / "new").mkdir()
        for name, data in files.items():
            _save(new / name, data)
        if not target.exists():
            move(new, target)
            return target
        kept, first = _free(target, ""), next(iter(files))
        if replaced:
            kept.mkdir()
        leaving = sorted(replaced, key=lambda old: old.name.lower() != first)
        _move_all(
            [(old, kept / old.name) for old in leaving]
            + [(new / name, target / name) for name in reversed(list(files))]
        )
    return target


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    done = []
    try:
        for source, destination in moves:
            move(source, destination)
            done.append((source, destination))
    except BaseException:
        for source, destination in reversed(done):
            move(destination, source)
        raise
