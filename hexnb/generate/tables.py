"""The tables that worlds are rolled from: the stock ones, and a designer's own."""

import csv
import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

import pandas as pd

from hexnb.dice import calls, endless_tables
from hexnb.errors import WorldError
from hexnb.words import fold, hint
from hexnb.world import RawSheet, stock
from hexnb.world.parse import Parser
from hexnb.world.records import TableRow, WrittenTable
from hexnb.world.rows import Rows

SLOT = re.compile(r"\{([^{}\n]{1,60})\}")
"""`{person}`: a fact about the place, or a table that is rolled once for the whole row."""


@cache
def _stock_sheet() -> RawSheet:
    rows: list[dict[str, str]] = []
    for file in sorted((files(__package__) / "stock").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".csv"):
            rows += csv.DictReader(file.read_text(encoding="utf-8").splitlines())
    return RawSheet.of_rows(rows, "stock tables")


def stock_tables() -> pd.DataFrame:
    """The generator's tables, as a copy to edit and pass to `generate_world(tables=…)`."""
    return pd.DataFrame(dict(_stock_sheet().columns), dtype="str")


@cache
def stock_book() -> Rows[WrittenTable]:
    return Rows.of(Parser().records("tables", _stock_sheet()))


def texts(row: TableRow) -> dict[str, str]:
    """A row's words by column."""
    return {"result": row.result, "notes": row.notes} | {
        fold(column).replace(" ", "_"): text for column, text in row.extra.items()
    }


def own_book(frame: pd.DataFrame | None) -> Rows[WrittenTable]:
    """A designer's tables, with every fault listed by row."""
    if frame is None:
        return Rows()
    parser = Parser()
    own: Rows[WrittenTable] = Rows.of(parser.records("tables", RawSheet.of_frame(frame, "tables")))
    known = {written.key: written.table for written in (*stock.tables(), *stock_book(), *own)}
    for written in own:
        for nth, row in enumerate(written.rows):
            for name in _called(row):
                if name not in known and name not in parser.spoiled and name != "terrain":
                    message = f"There is no table “{name}”.{hint(name, known) or ' Add it.'}"
                    parser.blame("tables", written.key, message, nth)
    for key, message in endless_tables(known, {}):
        if key in own:
            parser.blame("tables", key, message)
    if parser.problems:
        raise WorldError.listing(parser.problems)
    return own


def _called(row: TableRow) -> Iterator[str]:
    for text in texts(row).values():
        yield from calls(text)
