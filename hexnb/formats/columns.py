"""What each of a page's columns is: as its header says, or as the GM does."""

import re
from collections.abc import Sequence
from dataclasses import replace

from hexnb.formats.choices import OWN, SKIP, FileChoices
from hexnb.formats.gathered import refusal, some
from hexnb.formats.headers import (
    KEY_COLUMNS,
    RULE_COLUMNS,
    is_roll_header,
    key_column,
    key_names,
    sheet_called,
    sheet_headed,
    table_column,
)
from hexnb.formats.pages import HEADER_ROWS, NO_HEADER, RawPage
from hexnb.words import fold, hint
from hexnb.world import SHEETS, RawSheet
from hexnb.world.raw import column_among, known_columns

REPEATABLE = {"key", "feature", OWN, SKIP}
"""Meanings that several columns may have."""
_HEX_LIKE = re.compile(r"\d{3,6}(?:\.0)?|\d{2,3}\.\d{2,3}|[A-Z]{1,2}\d{1,3}|\d{1,3}[A-Z]{1,2}")
_NUMERIC = re.compile(r"[\d\W]*\d[\d\W]*")


def meanings(kind: str) -> list[str]:
    """What a column can be in this kind of sheet, the likeliest first."""
    if kind == "tables":
        return ["roll", "weight", "result", "number", "table", "dice", "notes", *RULE_COLUMNS]
    if kind in SHEETS:
        return list(known_columns(kind))
    return list(dict.fromkeys(["hex", "terrain", "feature", "key", *KEY_COLUMNS]))


def taken_for(page: RawPage, kind: str) -> list[str]:
    """Each column's meaning, as that kind of sheet's reader takes it."""
    names = page.names
    if kind == "tables":
        found = _table_meanings(page)
    elif kind in SHEETS:
        found = list(RawSheet(dict.fromkeys(names, ()), "").named(kind).columns)
    else:
        found = [re.sub(r"^(key|feature) \d+$", r"\1", name) for name in key_names(names)]
    known = {*meanings(kind), *(known_columns(kind) if kind in SHEETS else ())}
    return [page.chosen.get(n) or (name if name in known else OWN) for n, name in enumerate(found)]


def _table_meanings(page: RawPage) -> list[str]:
    """Beside a die, each column of text is a table. Otherwise the first is, and the rest notes."""
    found = [page.chosen.get(n) or table_column(name) for n, name in enumerate(page.names)]
    if "weight" in found or page.chosen or sheet_headed(page.headers) == "tables":
        found = [m or column_among(RULE_COLUMNS, h) for m, h in zip(found, page.names, strict=True)]
    several = "weight" not in found and set(page.chosen.values()) <= {OWN, SKIP}
    for n, column in enumerate(page.columns):
        if not found[n] and any(column):
            found[n] = "result" if several or "result" not in found else "notes"
    return [meaning or OWN for meaning in found]


def with_choices(page: RawPage, choices: FileChoices, *, strict: bool) -> RawPage:
    """Unless `strict`, as for remembered choices, one for a column that is gone is passed over."""
    if choices.header is not None:
        page = replace(page, header=_row_index(page, choices.header))
    elif choices.columns:
        page = replace(page, header=_header_for(page, choices))
    chosen = {}
    for column, meaning in choices.columns:
        if (n := _position(page, column)) is not None:
            chosen[n] = _meaning(page, meaning)
        elif strict:
            headers = some(f"“{header[:30]}”" for header in page.written_headers if header)
            has = f"{len(page.columns)} columns{headers and f', headed {headers}'}"
            raise refusal(page.source, f"There is no column “{column}”. The file has {has}.")
    for meaning in sorted(set(chosen.values()) - REPEATABLE):
        if list(chosen.values()).count(meaning) > 1:
            raise refusal(page.source, f"Two columns are said to be “{meaning}”. Change one.")
    page = _with_hex_column(replace(page, chosen=chosen))
    # A column that the GM names takes the place of one whose header says the same.
    single = set(page.chosen.values()) - REPEATABLE
    displaced = {
        n: OWN
        for n, header in enumerate(page.written_headers)
        if key_column(header) in single or column_among(single, header)
    }
    return replace(page, chosen=displaced | dict(page.chosen))


def _row_index(page: RawPage, number: int) -> int:
    if number and number not in page.numbers:
        raise refusal(page.source, f"Row {number} is empty, so it can't be the header.")
    return page.numbers.index(number) if number else NO_HEADER


def _header_for(page: RawPage, choices: FileChoices) -> int | None:
    """The row that has the headers named, or else the one above the first hex number or roll."""
    rows = range(min(len(page.numbers), HEADER_ROWS))
    if named := {fold(column) for column, _ in choices.columns if isinstance(column, str)}:
        return next((n for n in rows if named <= set(map(fold, page.row(n)))), None)
    for column, meaning in choices.columns:
        numeric = meaning in {"hex", "x", "y", "roll", "weight"}
        if numeric and (at := _position(page, column)) is not None:
            first = next((n for n in rows if _NUMERIC.fullmatch(page.columns[at][n])), None)
            if first is not None and not 0 <= page.header_at < first:
                return first - 1
    return None


def _position(page: RawPage, column: int | str) -> int | None:
    if isinstance(column, int):
        return column - 1 if 0 < column <= len(page.columns) else None
    headers = list(map(fold, page.written_headers))
    return headers.index(fold(column)) if fold(column) in headers else None


def _meaning(page: RawPage, word: str) -> str:
    known = [OWN, SKIP, *(name for kind in ("key", *SHEETS) for name in meanings(kind))]
    known += known_columns("tables")
    if found := column_among(known, word) or key_column(word):
        return found
    advice = hint(word, known) or " Say hex, terrain, feature or key, for example."
    raise refusal(page.source, f"A column can't be “{word}”.{advice}")


def hex_columns(page: RawPage) -> list[int]:
    """The positions of the columns that hold hex numbers."""

    def holds_hexes(column: Sequence[str]) -> bool:
        cells = list(filter(None, column[page.header_at + 1 :][:HEADER_ROWS]))
        return sum(bool(_HEX_LIKE.fullmatch(cell)) for cell in cells) > len(cells) * 0.7

    return [n for n, column in enumerate(page.columns) if holds_hexes(column)]


def _with_hex_column(page: RawPage) -> RawPage:
    """`Hex key` may head a key's numbers or its text, so the cells decide."""
    headers = page.headers
    known = sheet_headed(headers) not in {None, "key"} or any(map(is_roll_header, headers[:1]))
    if known or "hex" in map(key_column, headers) or sheet_called(page.name) not in {None, "hexes"}:
        return page
    found = [n for n in hex_columns(page) if "hex" in fold(headers[n]) and n not in page.chosen]
    return replace(page, chosen={**page.chosen, found[0]: "hex"}) if len(found) == 1 else page
