"""CSV, with any of the usual separators."""

import csv
import io
import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from hexnb.formats.gathered import GatheredWorld, refusal
from hexnb.formats.headers import headedness
from hexnb.formats.longtext import split_long
from hexnb.formats.pages import HEADER_ROWS, RawPage
from hexnb.world.procedure import RULE_SHEETS

# A spreadsheet runs a cell that begins with one of these. An apostrophe in front stops it.
_FORMULA = re.compile(r"'*[=+\-@]")
_NEGATIVE = re.compile(r"-[1-9][0-9]{0,9}")
# It would also save `1/2` as a date, `007` as 7 and `5+` as 5, which matters where they are prose.
_NUMERAL = re.compile(r"'*(?:0[0-9]+|[0-9]+(?:[-/:][0-9]+){1,2}|[0-9]+[%+])")
# And the hexes 01.10 and 1,10 as 1.1, and 1-1 as a date.
_TWO_PART_HEX = re.compile(r"'*[0-9]{1,3}[.,-][0-9]{1,3}")
_PLACES = {"hex", "centre", "route", "margin"}
_PROSE = {"name", "key", "notes", "result", "text", "read_aloud", "seen_as"}
_RISKY_STARTS = frozenset("'=+-@0123456789")
_GUARDED = re.compile(r"'[=+\-@0-9]")

# The csv module has one limit for the whole process, which is less than a key may hold.
csv.field_size_limit(max(csv.field_size_limit(), 1_000_000))


def _is_prose(sheet: str, header: str, text: str) -> bool:
    """A formula's `1/2` and a hit's `5-6` are no dates either."""
    return header in _PROSE or sheet in RULE_SHEETS or (header == "value" and not text.isdecimal())


def _guard(text: str, *, prose: bool, place: bool) -> str:
    if ((prose or text.startswith("'")) and _NUMERAL.fullmatch(text)) or (
        (place or text.startswith("'")) and _TWO_PART_HEX.fullmatch(text)
    ):
        return f"'{text}"
    return f"'{text}" if _FORMULA.match(text) and not _NEGATIVE.fullmatch(text) else text


def _unguard(text: str) -> str:
    guarded = text.startswith("'") and (
        _FORMULA.match(text) or _NUMERAL.fullmatch(text) or _TWO_PART_HEX.fullmatch(text)
    )
    return text[1:] if guarded else text


def csv_bytes(name: str, columns: Mapping[str, Sequence[str]]) -> bytes:
    """UTF-8 with the mark that Excel needs to know it."""
    if name.endswith("tables"):
        # Excel would read `1-2` as a date.
        rolls = [re.sub(r"(?<=\d)-", " to ", roll).replace(",", ", ") for roll in columns["roll"]]
        columns = {**columns, "roll": rolls}
    starts = {n for n, setting in enumerate(columns.get("setting", ()), 1) if setting == "start"}
    guarded = [
        [
            _guard(
                text, prose=_is_prose(name, header, text), place=header in _PLACES or n in starts
            )
            if text[:1] in _RISKY_STARTS
            else text
            for n, text in enumerate((header, *values))
        ]
        for header, values in split_long(columns).items()
    ]
    csv.writer(text := io.StringIO()).writerows(zip(*guarded, strict=True))
    return text.getvalue().encode("utf-8-sig", "replace")


def _separator(text: str) -> str:
    """The first to lay bare a row of headers, or failing that the most numbers, or cells."""
    lines = [line for line in text[:50_000].split("\n") if line.strip(" ,;\t")][:HEADER_ROWS]

    def fit(separator: str) -> tuple[int, int, int, int]:
        rows = [line.replace('"', "").split(separator) for line in lines]
        numbered = sum(len(row) > 1 and row[0].strip()[-1:].isdigit() for row in rows)
        headers = list(map(headedness, rows))
        first = next((n for n, found in enumerate(headers) if found > 1), HEADER_ROWS)
        return -first, max(headers, default=0), numbered, min(map(len, rows), default=0)

    return max(",;\t|", key=fit)


def csv_page(name: str, source: str, text: str, gathered: GatheredWorld) -> RawPage:
    widths: list[int] = []
    separator = _separator(text)

    def rows() -> Iterator[list[str]]:
        lines = io.StringIO(text)
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            widths.append(len(row))
            yield row

    try:
        page = RawPage.of(name, source, rows())
    except csv.Error as error:
        message = (
            "A quotation mark (\") opens a cell but doesn't end it, or the cell has over "
            f"{csv.field_size_limit():,} characters. Put the whole cell in quotation marks, "
            "and double those inside it."
        )
        raise refusal(source, message, len(widths) + 1) from error
    if _GUARDED.search(text):
        page = replace(page, columns=[list(map(_unguard, column)) for column in page.columns])
    if page.numbers:
        width = widths[page.numbers[page.header_at] - 1]
        _check_widths(page, width, gathered)
        if not text.endswith("\n") and len(widths) > 2 and widths[-1] < width == widths[-2]:
            gathered.note(source, f"Row {len(widths)}, the last, stops short. Is the file cut off?")
    return page


def _check_widths(page: RawPage, width: int, gathered: GatheredWorld) -> None:
    """A separator inside unquoted text pushes the rest of its row into the wrong columns."""
    for column in page.columns[width:] if headedness(page.headers) else ():
        for number in itertools.compress(page.numbers, column):
            if number > page.numbers[page.header_at]:
                message = (
                    "This row has more cells than the header. "
                    "Put text that holds a comma in quotation marks, or add a header."
                )
                gathered.fault(page.source, number, message)
