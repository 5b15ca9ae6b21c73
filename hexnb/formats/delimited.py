"""CSV, with any of the usual separators."""

import csv
import io
import re
from collections.abc import Mapping, Sequence

from hexnb.errors import StorageError

# A spreadsheet runs a cell that begins with one of these. An apostrophe in front stops it.
_FORMULA = re.compile(r"'*[=+\-@]")
_NEGATIVE = re.compile(r"-[1-9][0-9]{0,9}")


def _guard(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) and not _NEGATIVE.fullmatch(text) else text


def csv_bytes(name: str, columns: Mapping[str, Sequence[str]]) -> bytes:
    """UTF-8 with the mark that Excel needs to know it."""
    if name == "tables":
        # Excel would read `1-2` as a date.
        rolls = [re.sub(r"(?<=\d)-", " to ", roll).replace(",", ", ") for roll in columns["roll"]]
        columns = {**columns, "roll": rolls}
    guarded = [list(map(_guard, [header, *values])) for header, values in columns.items()]
    if any(max(map(len, column)) > csv.field_size_limit() for column in guarded):
        raise StorageError(
            f"A cell of {name} has over {csv.field_size_limit():,} characters. Shorten it."
        )
    csv.writer(text := io.StringIO()).writerows(zip(*guarded, strict=True))
    return text.getvalue().encode("utf-8-sig", "replace")
