"""The campaigns and worlds in the GM's folder."""

import itertools
from pathlib import Path

from hexnb.words import slug

_WORLD_FILES = {".xlsx", ".csv", ".txt", ".wxx", ".md", ".zip"}


def campaigns(folder: Path) -> list[Path]:
    """The most recently played first."""
    files = (file for file in folder.glob("*.hexnb") if file.is_file())
    return sorted(files, key=lambda file: file.stat().st_mtime_ns, reverse=True)


def worlds(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.iterdir()
        if path.suffix.lower() in _WORLD_FILES or (path.is_dir() and any(path.glob("*.csv")))
    )


def free_name(folder: Path, title: str) -> Path:
    """A file name that is safe on any system, and not yet taken."""
    stem = slug(title)[:60] or "campaign"
    names = itertools.chain([stem], (f"{stem}-{copy}" for copy in itertools.count(2)))
    return next(path for name in names if not (path := folder / f"{name}.hexnb").exists())
