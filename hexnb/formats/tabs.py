"""Reads the tabs of an Excel workbook."""

import io
import re
import warnings
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from openpyxl import load_workbook

from hexnb.errors import HexnbError
from hexnb.formats import workbook_images
from hexnb.formats.gathered import GatheredWorld
from hexnb.formats.pages import MAX_CELLS, RawPage, check_size
from hexnb.formats.sources import File, damaged, open_zip
from hexnb.progress import track
from hexnb.world.fields import as_text

_PADDED = re.compile(r"(0{0,2})0\.(0{2,3})")
_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f]|005[Ff]|FFF[EF])_")


def workbook_pages(file: File) -> tuple[list[tuple[RawPage, GatheredWorld]], dict[str, bytes]]:
    """Each tab, with its own problems and notices; and the workbook's images by name."""
    open_zip(file)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl tells of each decoration that it skips.
            images: dict[str, bytes] = {}
            return list(_pages(file, images)), images
    except HexnbError:
        raise
    except Exception as error:  # openpyxl lets through whatever a garbled part happens to raise.
        raise damaged(file.name) from error


def _pages(file: File, images: dict[str, bytes]) -> Iterator[tuple[RawPage, GatheredWorld]]:
    def book(*, data_only: bool) -> Any:
        stream = io.BytesIO(file.data)
        return load_workbook(stream, read_only=True, data_only=data_only, keep_links=False)

    for tab in book(data_only=False).worksheets:
        if tab.title == workbook_images.TAB:
            tab.reset_dimensions()
            images |= workbook_images.images_in(tab.iter_rows(max_col=2, values_only=True))
            continue
        source, gathered = f"{file.name}, tab {tab.title}", GatheredWorld()
        rows, odd = _rows(tab, source)
        if formulas := odd.pop("f", None):
            # openpyxl gives either the formulas or their saved results, never both.
            typed, (rows, odd) = rows, _rows(book(data_only=True)[tab.title], source)
            for row, column in formulas - odd.get("str", set()):
                if column < len(rows[row]) and rows[row][column]:
                    continue
                message = (
                    f"The formula “{typed[row][column][:60]}” has no saved result. Open the "
                    "workbook in a spreadsheet and save it, or format the cell as text."
                )
                gathered.fault(source, row + 1, message)
        errors = (f"{rows[row][n]} in row {row + 1}" for row, n in sorted(odd.get("e", ())))
        gathered.note_all(source, "A formula has failed: ….", errors)
        yield RawPage.of(tab.title, source, rows), gathered


def _rows(tab: Any, source: str) -> tuple[list[list[str]], dict[str, set[tuple[int, int]]]]:
    """The cells as text, and where the formulas, errors and empty results are."""
    stated = tab.max_row or 0
    tab.reset_dimensions()  # Some programs state a size that cuts rows off.
    rows: list[list[str]] = []
    odd: dict[str, set[tuple[int, int]]] = {}
    gap = seen = 0
    for number, cells in enumerate(track(f"Reading {source}", tab.iter_rows(), stated)):
        row = [_padded(cell) or _text(cell.value) for cell in cells]
        for column, cell in enumerate(cells):
            if cell.data_type in {"f", "e", "str"}:
                odd.setdefault(cell.data_type, set()).add((number, column))
        while row and not row[-1]:
            row.pop()
        gap = 0 if row else gap + 1
        seen += len(cells)
        # A formatted cell far to the right costs as much to read as a full row.
        width = len(row) if seen < MAX_CELLS else seen
        check_size(source, number - gap if number < 2**20 else number, width)
        rows.append(row)
    # Formatting alone can run to the last of a million rows. A formula's row must stay.
    last = max((row for places in odd.values() for row, _ in places), default=-1)
    return rows[: max(len(rows) - gap, last + 1)], odd


def _padded(cell: Any) -> str:
    """A number as its format shows it, where that keeps the zeros of a hex such as 01.10."""
    if cell.data_type != "n" or cell.value is None:
        return ""
    if not (found := _PADDED.fullmatch(cell.number_format or "")):
        return ""
    text = f"{cell.value:0{len(found[0])}.{len(found[2])}f}"
    # With no leading zeros, a whole number is only an amount.
    return text if float(text) == cell.value and (found[1] or cell.value % 1) else ""


def _text(value: object) -> str:
    if isinstance(value, str) and "_x" in value:
        value = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), value)
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return as_text(value)
