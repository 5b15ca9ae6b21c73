"""One reader or writer per file format."""

from pathlib import Path

import pandas as pd

from hexnb.formats.writing import write_world
from hexnb.world import SHEETS, RawSheet, World, build_world

__all__ = ["read_world", "write_world"]


def read_world(folder: str | Path) -> World:
    """Read a world from a folder of CSV files."""
    files = {name: Path(folder) / f"{name}.csv" for name in SHEETS}
    return build_world(
        {
            name: RawSheet.of_frame(pd.read_csv(file, dtype=str, keep_default_na=False), file.name)
            for name, file in files.items()
            if file.exists()
        }
    )
