"""`hexnb new`."""

import warnings
from pathlib import Path

import pandas as pd

from hexnb import generate
from hexnb.cli.options import Pairs, Switch, picture_options
from hexnb.errors import StorageError
from hexnb.formats.delimited import csv_bytes
from hexnb.formats.files import write_file
from hexnb.formats.picture_files import title_from
from hexnb.formats.procedures import write_procedure
from hexnb.formats.reading import read_tables, read_world
from hexnb.formats.writing import write_world
from hexnb.paths import as_path
from hexnb.world import SHEETS, RawSheet, edit
from hexnb.world.edits import setting_change


def new(
    path: Path,
    /,
    *,
    picture: Path | None = None,
    key: Path | None = None,
    page: int = 1,
    centre: Pairs = None,
    across: float | None = None,
    width: int = 24,
    height: int = 18,
    seed: int | None = None,
    name: str | None = None,
    climate: str | None = None,
    coast: str | None = None,
    keyed: float = 0.5,
    tone: str = "plain",
    orientation: str = "flat",
    parity: str = "even",
    numbering: str = "",
    tables: Path | None = None,
    stock_tables: Switch = False,
    procedure: str | None = None,
) -> None:
    """Generate a world that is ready to play, or make one from a picture.

    Parameters
    ----------
    path
        The folder of CSV files, or the .xlsx workbook, to write. Nothing is ever replaced.
    picture
        Generate nothing, but make the world from a picture of its map: PNG, JPEG, WebP or PDF.
    key
        The picture's hex key: a sheet, or Markdown with a heading for each hex.
    page
        The page of a PDF that has the map.
    centre
        A hex's centre on the map's picture, in pixels: 0101=52,48. Give two or three.
    across
        Lay so many columns of hexes on a picture that has no grid.
    width
        Columns of hexes, up to 999.
    height
        Rows of hexes, up to 999.
    seed
        The same seed gives the same world. One is picked and shown if none is given.
    name
        The world's name, in place of a rolled one or the picture's.
    climate
        temperate, northern, arid or tropical. The seed picks one if none is given.
    coast
        shore, bay, peninsula, island or inland. The seed picks one if none is given.
    keyed
        The share of the land that has a key, from 0 to 1.
    tone
        plain, grim or whimsical.
    orientation
        The hexes' tops: flat or pointy.
    parity
        Which columns sit lower, or which rows sit to the right: even or odd.
    numbering
        How hexes are numbered, if not as 0507: RRCC is 0705, CC.RR is 05.07, AR is E7.
    tables
        A file of roll tables that replace the stock ones of the same names.
    stock_tables
        Write no world, but the stock tables as a .csv file, to edit and give to --tables.
    procedure
        Write no world, but this stock procedure's sheets, as a start for one of your own.
    """
    path = as_path(path)
    # Checked first, since a large world takes a while to make.
    sheets = (path / f"{sheet}.csv" for sheet in SHEETS)
    if taken := next((file for file in (path, *sheets) if file.is_file()), None):
        raise StorageError(f"{taken} is already there. Pick another name.")
    if procedure is not None:
        print(f"The procedure {procedure} is written to {write_procedure(procedure, path)}.")
        return
    if stock_tables:
        if path.suffix.lower() != ".csv":
            raise StorageError(f"The stock tables are written as CSV. Name it {path.stem}.csv.")
        sheet = RawSheet.of_frame(generate.stock_tables(), "tables")
        write_file(path, csv_bytes("tables", sheet.columns))
        print(f"The stock tables are written to {path}.")
        return
    if picture:
        files = [picture, tables] if tables else [picture]
        world = read_world(files, key, **picture_options(page, centre, across))
        if "name" not in world.own.settings:
            name = name or title_from(picture.name)
        if name:
            world = edit(world, [setting_change(world, "name", name)])[0]
        print(f"{world!r}\nWritten to {write_world(world, path)}.")
        return
    if key:
        raise StorageError("--key goes with --picture. For a key alone, use hexnb convert.")
    world = generate.generate_world(
        width,
        height,
        seed,
        tables=_read(tables) if tables else None,
        climate=climate,
        coast=coast,
        name=name,
        orientation=orientation,
        parity=parity,
        numbering=numbering,
        keyed=keyed,
        tone=tone,
    )
    print(f"{world!r}\nWritten to {write_world(world, path)}.")


def _read(file: Path) -> pd.DataFrame:
    """The reader's notices are printed, not given as a warning."""
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        tables = read_tables(file)
    for notice in tables.attrs["notices"]:
        print(notice)
    return tables
