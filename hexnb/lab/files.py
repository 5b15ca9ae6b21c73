"""Writes to the GM's folder without losing what is there."""

from pathlib import Path

from jupyter_server.services.contents.fileio import atomic_writing

from hexnb.paths import numbered


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_writing(str(path)) as file:
        file.write(text)


def set_aside(path: Path) -> Path:
    """Move a file to a free name beside it, such as `gm-old.ipynb`."""
    names = map(path.with_stem, numbered(f"{path.stem}-old"))
    return path.rename(next(name for name in names if not name.exists()))
