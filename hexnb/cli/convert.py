"""`hexnb convert`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from hexnb.errors import WorldError
from hexnb.formats import read_world, write_world

Switch = Annotated[bool, Parameter(negative=())]


def convert(
    *paths: Path, key: Path | None = None, public: Switch = False, overwrite: Switch = False
) -> None:
    """Turn any world that hexnb reads into a CSV folder or a workbook.

    Parameters
    ----------
    paths
        The files or folder to read, and last the folder or .xlsx file to write.
    key
        A hex key to join to the map: a sheet, or Markdown with a heading for each hex.
    public
        Make the named places overt, so that players learn of them on sight.
    overwrite
        Replace a world that is already there, and keep it as a backup.
    """
    if len(paths) < 2:
        raise WorldError("Say what to read and where to write: hexnb convert map.txt vale.xlsx")
    world = read_world(paths[:-1], key, public=public)
    written = write_world(world, paths[-1], overwrite)
    print(f"{world!r}\nWritten to {written}.")
