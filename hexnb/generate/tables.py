"""The tables that worlds are rolled from: the stock ones, and a designer's own."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from functools import cache
from importlib.resources import files
from typing import TypeAlias

import pandas as pd
from pydantic import ValidationError

from hexnb.dice import calls, check_dice, endless_tables
from hexnb.errors import NotationError, WorldError
from hexnb.grid import Grid
from hexnb.words import fold, hint
from hexnb.world import Feature, RawSheet, stock
from hexnb.world.fields import as_text, explain
from hexnb.world.parse import Parser
from hexnb.world.records import TableRow, WrittenTable
from hexnb.world.rows import Rows

TextRow: TypeAlias = dict[str, str]

FEATURE_COLUMNS = ("seen_as", "read_aloud", "notes", "height", "dark", "haven")
"""The columns that a rolled row hands on to its feature."""

SLOT = re.compile(r"\{([^{}\n]{1,60})\}")
"""`{person}`: a fact about the place, or a table that is rolled once for the whole row.

`{ruin.door}` is a column of the row that `{ruin}` rolled.
"""


@cache
def _stock_sheet() -> RawSheet:
    rows: list[dict[str, str]] = []
    for file in sorted((files(__package__) / "stock").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".csv"):
            rows += csv.DictReader(io.StringIO(file.read_text(encoding="utf-8")))
    return RawSheet.of_rows(rows, "stock tables")


def stock_tables() -> pd.DataFrame:
    """The generator's tables, as a copy to edit and pass to `generate_world(tables=…)`."""
    return pd.DataFrame(dict(_stock_sheet().columns), dtype="str")


@cache
def stock_book() -> Rows[WrittenTable]:
    return Rows.of(Parser().records("tables", _stock_sheet()))


def texts(row: TableRow) -> dict[str, str]:
    """A row's words by column."""
    threat = {} if row.threat is None else {"threat": as_text(row.threat)}
    return {"result": row.result, "notes": row.notes, **threat} | {
        fold(column).replace(" ", "_"): text for column, text in row.extra.items()
    }


def same_rows(one: WrittenTable, other: WrittenTable) -> bool:
    grid = Grid()
    return [row.text(grid) for row in one.rows] == [row.text(grid) for row in other.rows]


def names_rolled(row: TableRow) -> list[str]:
    """Every table, or fact, that any column of a row asks for."""
    text = "\n".join(texts(row).values())
    return [*calls(text), *(fold(slot).partition(".")[0] for slot in SLOT.findall(text))]


def own_book(frame: pd.DataFrame | None) -> Rows[WrittenTable]:
    """A designer's tables, with every fault listed by row."""
    if frame is None:
        return Rows()
    parser = Parser()
    own: Rows[WrittenTable] = Rows.of(parser.records("tables", RawSheet.of_frame(frame, "tables")))
    known = {written.key: written.table for written in (*stock.tables(), *stock_book(), *own)}
    names = {*known, *parser.spoiled, "terrain"}
    for written in own:
        for nth, row in enumerate(written.rows):
            for message in _faults(row, names):
                parser.blame("tables", written.key, message, nth)
    for key, message in endless_tables(known, {}):
        if key in own:
            parser.blame("tables", key, message)
    if parser.problems:
        raise WorldError.listing(parser.problems)
    return own


def _faults(row: TableRow, names: Collection[str]) -> Iterator[str]:
    """What would otherwise go wrong only if this row happened to be rolled."""
    words = texts(row)
    for text in words.values():
        for name in calls(text):
            if name not in names:
                yield f"There is no table “{name}”.{hint(name, sorted(names)) or ' Add it.'}"
        try:
            check_dice(text)
        except NotationError as error:
            yield str(error)
    if given := {column: words[column] for column in FEATURE_COLUMNS if words.get(column)}:
        try:
            Feature.model_validate({"hex": "0101", "name": "any", **given}, context=Grid().parse)
        except ValidationError as error:
            yield from explain(error)


def unused_tables(own: Rows[WrittenTable]) -> Iterator[str]:
    """A notice for each of a designer's tables that nothing rolls, which is most often a slip."""
    used = {written.key for written in (*stock.tables(), *stock_book())}
    used.update(
        fold(row.result)
        for written in own
        if written.key.endswith("stocking")
        for row in written.rows
    )
    used.update(name for written in own for row in written.rows for name in names_rolled(row))
    for written in own:
        if written.key not in used and written.key.partition(" ")[2] not in used:
            slip = hint(written.key, sorted(used))
            yield f"Nothing rolls the table “{written.table.name}”.{slip}"
