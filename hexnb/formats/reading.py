"""Reads a world, or roll tables, from whatever files a GM has."""

import warnings
from collections.abc import Mapping

import pandas as pd

from hexnb.errors import WorldError
from hexnb.formats.choices import Choices, Columns
from hexnb.formats.detect_format import FormatDetector
from hexnb.formats.gathered import GatheredWorld
from hexnb.formats.importing import Import
from hexnb.formats.picture_choices import PictureChoices
from hexnb.formats.procedures import procedure_from
from hexnb.formats.sources import FileSource
from hexnb.formats.table_checks import gather_tables
from hexnb.grid import Point
from hexnb.progress import showing_progress
from hexnb.words import fold, hint
from hexnb.world import Procedure, RawSheet, World
from hexnb.world.frames import typed_frame
from hexnb.world.parse import Parser
from hexnb.world.raw import known_columns


def read_world(
    source: FileSource,
    key: FileSource | None = None,
    *,
    public: bool = False,
    columns: Columns | Mapping[str, Columns] | None = None,
    kind: str | Mapping[str, str] | None = None,
    header: int | Mapping[str, int] | None = None,
    tables: Mapping[str, str] | None = None,
    like: World | None = None,
    rules: FileSource | Procedure | None = None,
    page: int = 1,
    centres: Mapping[str, Point] | None = None,
    across: float | None = None,
) -> World:
    """Read a world from a folder, a zip, one file, or a list of files in any order.

    The files may be CSV, `.xlsx`, Text Mapper, Worldographer, Markdown and Foundry tables. `key`
    is a sheet, or Markdown with a heading for each hex, to join to the map by hex number. Places
    named on a map or in a key come in hidden, unless the file or `public=True` says otherwise.

    The map may be a picture: PNG, JPEG, WebP or a `page` of a PDF. Its grid is found, and numbered
    by the key. Where a notice doubts that, give the `centres` of two or three hexes in pixels:
    `{"0101": (52, 48), "1209": (980, 810)}`. `across` lays so many columns on one with no grid.

    Where hexnb can't tell, say what a file's `columns` are, by header or by position from 1:
    `{4: "hex", "Text": "key"}`. `kind` says what the file is, and `header` which row heads it, or
    0. Among several files, give each by name: `{"key.csv": {4: "hex"}}`. `tables` says what
    tables are for: `{"Owls": "forest"}`. For an update, `like=game.world` reads the files as that
    world's were read, and takes a key or tables without their map.

    `rules` is the procedure to read it under, as for `Campaign.create`. A world needs this if its
    house rules or settings use the words of a procedure that it doesn't name or carry.

    `World.notices` lists what was left out or mended. A `WorldError` lists every fault at once.
    """
    choices = Choices.of_arguments(tables, columns=columns, kind=kind, header=header)
    procedure = None if rules is None else procedure_from(rules)
    picture = PictureChoices(page, centres or {}, across)
    reading = Import(choices, public=public, like=like, procedure=procedure, picture=picture)
    with showing_progress():
        world = reading.read(source, key)
    for name in set(map(fold, choices.tables)) - set(map(fold, reading.tables)):
        raise WorldError(f"No table “{name}” was read.{hint(name, reading.tables)}")
    return world


def read_tables(
    source: FileSource,
    *,
    columns: Columns | Mapping[str, Columns] | None = None,
    header: int | Mapping[str, int] | None = None,
) -> pd.DataFrame:
    """Roll tables from CSV, a workbook, Markdown or Foundry JSON, shaped like the `tables` sheet.

    `columns` and `header` are as for `read_world`. What was left out or mended, such as a faulty
    table among sound ones, is given as a warning, and kept in `frame.attrs["notices"]`.
    """
    gathered, parser = GatheredWorld(), Parser()
    detector = FormatDetector(
        gathered, Choices.of_arguments(None, columns=columns, header=header).files, {}
    )
    with showing_progress():
        detector.place_choices(groups := detector.open(source, "tables"))
        detector.read(groups, "tables")
    gather_tables(gathered, None)
    raw = gathered.sheets.get("tables", RawSheet({}, ""))
    tables = parser.records("tables", raw)
    problems = [*gathered.problems, *raw.misspelt(known_columns("tables")), *parser.problems]
    if not tables:
        problems += (problem for faults in gathered.faulty.values() for problem in faults)
    if problems:
        raise WorldError.listing(problems)
    if not tables:
        wanted = "A table needs a column headed by its die, such as d6, and one of results."
        raise WorldError("\n".join([f"There is no roll table here. {wanted}", *gathered.notices]))
    blank = dict.fromkeys(known_columns("tables"), "")
    rows = [blank | row.text(parser.grid) for table in tables for row in table.rows]
    frame = typed_frame("tables", RawSheet.of_rows(rows, "tables"))
    frame.attrs["notices"] = tuple(gathered.notices)
    if gathered.notices:
        warnings.warn("\n".join(gathered.notices), stacklevel=2)
    return frame
