"""`hexnb convert`."""

import re
from pathlib import Path

from hexnb.cli.options import Pairs, Switch, picture_options, split_pairs
from hexnb.errors import WorldError
from hexnb.formats.choices import ANY_FILE
from hexnb.formats.reading import read_world
from hexnb.formats.writing import write_world


def convert(
    *paths: Path,
    key: Path | None = None,
    page: int = 1,
    centre: Pairs = None,
    across: float | None = None,
    column: Pairs = None,
    kind: Pairs = None,
    table: Pairs = None,
    public: Switch = False,
    overwrite: Switch = False,
) -> None:
    """Turn any world that hexnb reads into a CSV folder or a workbook.

    Parameters
    ----------
    paths
        The files or folder to read, and last the folder or .xlsx file to write.
    key
        A hex key to join to the map: a sheet, or Markdown with a heading for each hex.
    page
        The page of a PDF that has the map.
    centre
        A hex's centre on the map's picture, in pixels: 0101=52,48. Give two or three.
    across
        Lay so many columns of hexes on a picture that has no grid.
    column
        What a column is, by header or position from 1: 4=hex. Among several files: key.csv:4=hex.
    kind
        What a file is: key, or among several files, notes.txt=text.
    table
        What a table is for: Owls=forest.
    public
        Make the named places overt, so that players learn of them on sight.
    overwrite
        Replace a world that is already there, and keep it as a backup.
    """
    if len(paths) < 2:
        raise WorldError("Say what to read and where to write: hexnb convert map.txt vale.xlsx")
    columns: dict[str, dict[int | str, str]] = {}
    for name, meaning in split_pairs(column, "--column 4=hex").items():
        found = re.fullmatch(r"(?:(.+\.\w+(?:, tab [^:]+)?):)?(.*)", name, re.DOTALL)
        file, which = found.groups(ANY_FILE) if found else (ANY_FILE, name)
        columns.setdefault(file, {})[int(which) if which.isdecimal() else which] = meaning
    kinds = dict(each.rpartition("=")[::2] for each in kind or ())
    tables = split_pairs(table, "--table Owls=forest")
    picture = picture_options(page, centre, across)
    world = read_world(
        paths[:-1], key, public=public, columns=columns, kind=kinds, tables=tables, **picture
    )
    written = write_world(world, paths[-1], overwrite)
    print(f"{world!r}\nWritten to {written}.")
