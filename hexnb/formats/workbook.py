"""Writes Excel workbooks, in which text stays text."""

import io
import re
from collections.abc import Mapping
from datetime import date
from typing import Any

import pandas as pd
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from hexnb.errors import StorageError
from hexnb.formats import workbook_images
from hexnb.formats.longtext import split_long
from hexnb.progress import begin, track
from hexnb.world.fields import as_text

MAX_ROWS = 1_048_576
_TEXT_FORMAT = "@"
# XML has no way to hold these, so Excel writes `_x000B_`, and escapes text that looks like that.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def workbook_bytes(
    frames: Mapping[str, pd.DataFrame], images: Mapping[str, bytes] | None = None
) -> bytes:
    """One tab a frame. A named index becomes the first column. `images` are by name."""
    begin("Writing the workbook")
    tabs = {name: _rows(name, frame) for name, frame in frames.items()}
    book = Workbook(write_only=True)
    for name, (header, *rows) in tabs.items():
        tab = book.create_sheet(re.sub(r"[\\/*?:\[\]]", "-", name)[:31])
        tab.freeze_panes = "A2"
        for n, column in enumerate(zip(header, *rows[:200], strict=True), 1):
            look = tab.column_dimensions[get_column_letter(n)]
            look.width = min(max(len(str(value or "")) for value in column) + 3, 60)
            if all(isinstance(value, str | None) for value in column):
                # So that `0507` or `1-2`, typed into a new row, stays as it is typed.
                look.number_format = _TEXT_FORMAT
        tab.append([_cell(tab, title, bold=True) for title in header])
        for row in track(f"Writing the {name} tab", rows):
            tab.append([_cell(tab, value) if isinstance(value, str) else value for value in row])
    if images:
        tab = book.create_sheet(workbook_images.TAB)
        tab.sheet_state = "hidden"
        for piece in workbook_images.image_rows(images):
            tab.append(piece)
    begin("Compressing the workbook")
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def _rows(name: str, frame: pd.DataFrame) -> list[list[Any]]:
    """The header and the rows, as values that a cell can hold."""
    if len(frame) >= MAX_ROWS:
        raise StorageError(f"“{name}” has more rows than a workbook's {MAX_ROWS:,}. Write CSV.")
    if any(level and level not in frame.columns for level in frame.index.names):
        frame = frame.reset_index()
    cells = frame.astype(object).where(frame.notna(), None)
    columns = split_long({str(header): list(map(_plain, cells[header])) for header in cells})
    return [list(map(_escaped, row)) for row in [columns, *zip(*columns.values(), strict=True)]]


def _plain(value: object) -> object:
    return value if isinstance(value, str | int | float | date | None) else as_text(value)


def _escaped(value: object) -> object:
    if not isinstance(value, str):
        return value
    return _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", value) or None


def _cell(tab: Any, text: str | None, *, bold: bool = False) -> Any:
    if not bold and text and text[0].isalpha():
        return text  # Nothing can mistake it, and a styled cell is several times slower to write.
    cell = WriteOnlyCell(tab, text)
    cell.data_type, cell.number_format = "s", _TEXT_FORMAT
    if bold:
        cell.font = Font(name="Calibri", size=11, bold=True)
    return cell
