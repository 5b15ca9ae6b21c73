"""Writes to the GM's folder without losing what is there."""

import itertools
from pathlib import Path

from jupyter_server.services.contents.fileio import atomic_writing


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_writing(str(path)) as file:
        file.write(text)


def set_aside(path: Path) -> Path:
    """Move a file to a free name beside it, such as `gm-old.ipynb`."""
    tags = itertools.chain(["old"], (f"old-{number}" for number in itertools.count(2)))
    names = (path.with_stem(f"{path.stem}-{tag}") for tag in tags)
    return path.rename(next(name for name in names if not name.exists()))
