"""Writes a world as a folder of CSV files or as a workbook."""

from pathlib import Path

import pandas as pd

from hexnb.errors import StorageError, WorldError
from hexnb.formats.delimited import csv_bytes
from hexnb.formats.files import write_file, write_folder
from hexnb.formats.headers import sheet_called
from hexnb.paths import StrPath, as_path
from hexnb.world import SHEETS, RawSheet, World
from hexnb.world.settings import ORIGIN

_NOT_FOLDERS = {".csv", ".tsv", ".xls", ".xlsm", ".ods", ".zip", ".txt", ".md", ".wxx", ".hexnb"}


def write_world(world: World, path: StrPath, overwrite: bool = False) -> Path:
    """Write a workbook if `path` ends in `.xlsx`, and otherwise a folder of CSV files.

    Reading it back gives an equal world. Nothing is replaced without `overwrite`, and what is
    replaced is kept as a backup.
    """
    if not isinstance(world, World):
        raise WorldError("write_world takes a world and then a path. A campaign's is game.world.")
    target = as_path(path)
    sheets = {name: world.sheet(name).columns for name in SHEETS}
    if world.origin:
        origin = RawSheet({"setting": [ORIGIN], "value": [world.origin]}, "settings")
        sheets["settings"] = world.sheet("settings").followed_by(origin).columns
    if target.suffix.lower() == ".xlsx":
        from hexnb.formats.workbook import workbook_bytes

        frames = {name: pd.DataFrame(dict(sheet), dtype=object) for name, sheet in sheets.items()}
        return write_file(target, workbook_bytes(frames), overwrite, backup=True)
    if target.suffix.lower() in _NOT_FOLDERS:
        raise StorageError(
            f"A world can't be written as {target.name}. "
            f"Write a folder of CSV files ({target.stem}/) or a workbook ({target.stem}.xlsx)."
        )
    files = {f"{name}.csv": csv_bytes(name, sheet) for name, sheet in sheets.items()}
    old = [file for file in target.glob("*.[cCtT][sS][vV]") if sheet_called(file.stem)]
    return write_folder(target, files, old, overwrite)
