"""Tells a bestiary from a roll table or a key that is also called Monsters."""

import re

from hexnb.formats.headers import STAT_HEADERS, is_roll_header, sheet_headed, table_column
from hexnb.formats.pages import Page
from hexnb.words import fold

_ROW_NUMBERS = {"#", "no", "no."}
_WEIGHT = re.compile(r"[0-9.,]+ ?%?")


def is_bestiary(page: Page) -> bool:
    """Given that its name and headers fit one."""
    if page.chosen or sheet_headed(page.headers) in {"key", "features", "tables"}:
        return False
    return not is_rolled_on(page, len(STAT_HEADERS.intersection(map(fold, page.headers))) >= 2)


def is_rolled_on(page: Page, has_details: bool) -> bool:
    """With details, mere row numbers or a column called Weight don't make it a table."""
    headers = list(map(fold, page.headers))
    if is_roll_header(headers[0]) or not headers[0]:
        rolls = page.columns[0][page.header_at + 1 :]
        if any(cell[:1].isdigit() for cell in rolls):
            return not (has_details and headers[0] in {"", *_ROW_NUMBERS})
    for header, cells in zip(headers, page.columns, strict=True):
        filled = list(filter(None, cells[page.header_at + 1 :]))
        if table_column(header) == "weight" and filled and all(map(_WEIGHT.fullmatch, filled)):
            return not (has_details and header == "weight")
    return False
