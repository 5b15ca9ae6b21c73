"""The campaigns and worlds in the GM's folder."""

import itertools
from pathlib import Path

from hexnb.campaign import Campaign
from hexnb.errors import StorageError
from hexnb.generate import sample_world
from hexnb.words import slug

_WORLD_FILES = {".xlsx", ".csv", ".txt", ".wxx", ".md", ".zip"}


def campaigns(folder: Path) -> list[Path]:
    """The most recently played first."""
    files = (file for file in folder.glob("*.hexnb") if file.is_file())
    return sorted(files, key=lambda file: file.stat().st_mtime_ns, reverse=True)


def latest_copy(folder: Path) -> tuple[Campaign, Path | None]:
    """A scratch copy of the last campaign played, with its file; or else an unsaved sample."""
    for path in campaigns(folder):
        try:
            with Campaign.open(path) as latest:
                return latest.copy(), path
        except StorageError:
            continue
    return Campaign.create(None, sample_world(), seed=0), None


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
