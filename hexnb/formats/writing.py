"""Writes a world as a folder of CSV files or as a workbook."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pandas as pd

from hexnb.errors import StorageError, WorldError
from hexnb.formats.choices import FileChoices
from hexnb.formats.delimited import csv_bytes
from hexnb.formats.files import write_file, write_folder
from hexnb.formats.headers import RULE_SHEET_SIGNS, sheet_called
from hexnb.formats.parts import parts_of
from hexnb.formats.rule_sheets import rule_sheet_called
from hexnb.formats.sources import MAX_FILE, MAX_UNPACKED, MB, on_disk
from hexnb.paths import StrPath, as_path
from hexnb.progress import begin, showing_progress
from hexnb.words import fold
from hexnb.world import RawSheet, World
from hexnb.world.procedure_sheets import CARRIED, world_sheets
from hexnb.world.settings import ORIGIN

_NOT_FOLDERS = {".csv", ".tsv", ".xls", ".xlsm", ".ods", ".zip", ".txt", ".md", ".wxx", ".hexnb"}


@showing_progress()
def write_world(world: World, path: StrPath, overwrite: bool = False) -> Path:
    """Write a workbook if `path` ends in `.xlsx`, and otherwise a folder of CSV files.

    Reading it back gives an equal world, under the same procedure and with its pictures. Nothing
    is replaced without `overwrite`, and what is replaced is kept as a backup.
    """
    if not isinstance(world, World):
        raise WorldError("write_world takes a world and then a path. A campaign's is game.world.")
    begin("Writing the sheets")
    sheets = {
        name: sheet
        for name, sheet in world_sheets(world).items()
        if sheet or name not in RULE_SHEET_SIGNS
    }
    if world.origin:
        origin = RawSheet({"setting": [ORIGIN], "value": [world.origin]}, "settings")
        sheets["settings"] = sheets["settings"].followed_by(origin)
    return write_sheets("A world", sheets, path, overwrite, world.named_images)


def write_sheets(
    what: str,
    sheets: Mapping[str, RawSheet],
    path: StrPath,
    overwrite: bool,
    images: Mapping[str, bytes] | None = None,
) -> Path:
    target = as_path(path)
    if target.suffix.lower() == ".xlsx":
        from hexnb.formats.workbook import workbook_bytes

        frames = {name: pd.DataFrame(dict(s.columns), dtype=object) for name, s in sheets.items()}
        workbook = workbook_bytes(frames, images)
        unpacked = sum(part.file_size for part in ZipFile(BytesIO(workbook)).infolist())
        if len(workbook) > MAX_FILE or unpacked > MAX_UNPACKED:
            raise StorageError(
                f"{target.name} would be too large to read back: the limit is {MAX_FILE // MB} MB, "
                f"or {MAX_UNPACKED // MB} MB unpacked. Write a folder of CSV files instead."
            )
        return write_file(target, workbook, overwrite, backup=True)
    if target.suffix.lower() in _NOT_FOLDERS:
        raise StorageError(
            f"{what} can't be written as {target.name}. "
            f"Write a folder of CSV files ({target.stem}/) or a workbook ({target.stem}.xlsx)."
        )
    files = {f"{name}.csv": csv_bytes(name, sheet.columns) for name, sheet in sheets.items()}
    found = target.glob("*.[cCtT][sS][vV]")
    old = [file for file in found if fold(file.name) in files or _is_sheet(file)]
    if "hexes" not in sheets and any(sheet_called(file.stem) == "hexes" for file in old):
        raise StorageError(f"{target} holds a world. Give the procedure a folder of its own.")
    # An image's name holds its digest, so one that is there already needs no backup.
    for name, image in (images or {}).items():
        if not (there := target / name).is_file():
            files[name] = image
        elif there.read_bytes() != image:
            files[name], old = image, [*old, there]
    return write_folder(target, files, old, overwrite)


def _is_sheet(file: Path) -> bool:
    """A stale sheet must go, though no new one takes its place. Notes in `rules.csv` must stay."""
    if not file.is_file() or not (rule_sheet_called(file.stem) or fold(file.stem) in CARRIED):
        return bool(sheet_called(file.stem))
    return any(part.called for part in parts_of(on_disk(file), FileChoices(), maps=False))
