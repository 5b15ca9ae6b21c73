"""What tells a roll table from a plain list of names, such as of creatures or people."""

import re

from hexnb.formats.headers import is_roll_header, table_column
from hexnb.formats.pages import RawPage
from hexnb.words import fold

_ROW_NUMBERS = {"", "#", "no", "no."}
_RANGE = re.compile(r"[0-9]+ ?(?:[-–—]|to) ?[0-9]")
_WEIGHT = re.compile(r"[0-9.,]+ ?%?")


def has_row_numbers(page: RawPage) -> bool:
    """A first column such as `#`, in which no row has a range as a roll table's may."""
    cells = page.columns[0][page.header_at + 1 :]
    return fold(page.headers[0]) in _ROW_NUMBERS and not any(map(_RANGE.match, cells))


def is_rolled_on(page: RawPage, has_details: bool) -> bool:
    """With details, mere row numbers or a column called Weight don't make it a table."""
    headers = list(map(fold, page.headers))
    if is_roll_header(headers[0]) or not headers[0]:
        rolls = page.columns[0][page.header_at + 1 :]
        if any(cell[:1].isdigit() for cell in rolls):
            return not (has_details and headers[0] in _ROW_NUMBERS)
    for header, cells in zip(headers, page.columns, strict=True):
        filled = list(filter(None, cells[page.header_at + 1 :]))
        if table_column(header) == "weight" and filled and all(map(_WEIGHT.fullmatch, filled)):
            return not (has_details and header == "weight")
    return False
