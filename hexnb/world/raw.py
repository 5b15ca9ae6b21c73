"""Sheets as plain text, before they are validated: what readers give and writers take."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import pandas as pd

from hexnb.errors import WorldError
from hexnb.words import fold
from hexnb.world.fields import as_text
from hexnb.world.records import RECORDS

HEX_COLUMNS = ("hex", "terrain", "name", "key", "region")
SHEETS = ("hexes", *RECORDS)

_OTHER_NAMES = {
    "description": "notes",
    "center": "centre",
    "color": "colour",
    "hex_number": "hex",
    "hex_no": "hex",
    "hex_id": "hex",
    "going": "class",
}


def known_columns(sheet: str) -> tuple[str, ...]:
    return HEX_COLUMNS if sheet == "hexes" else tuple(RECORDS[sheet].columns())


def required_columns(sheet: str) -> tuple[str, ...]:
    if sheet in {"hexes", "settings"}:
        return known_columns(sheet)[:2]
    fields = RECORDS[sheet].model_fields
    return tuple(c for c, name in RECORDS[sheet].columns().items() if fields[name].is_required())


def column_name(sheet: str, header: str) -> str:
    """The known column that a header means, or else the header as it stands."""
    word = re.sub(r"[\W_]+", "_", fold(header)).strip("_")
    word = _OTHER_NAMES.get(word, word)
    if sheet == "hexes" and word == "notes":
        word = "key"
    return word if word in known_columns(sheet) else header.strip()


@dataclass(frozen=True)
class RawSheet:
    """Columns of stripped text under their headers, with where each row stands in its file."""

    columns: Mapping[str, Sequence[str]]
    source: str
    row_numbers: Sequence[int] | None = None

    @classmethod
    def of_frame(cls, frame: pd.DataFrame, source: str) -> Self:
        if not isinstance(frame, pd.DataFrame):
            raise WorldError(f"{source} must be a DataFrame, not {type(frame).__name__}.")
        if frame.index.name is not None and frame.index.name not in frame.columns:
            frame = frame.reset_index()
        if frame.columns.has_duplicates:
            twice = frame.columns[frame.columns.duplicated()][0]
            raise WorldError(f"{source} has two columns called “{twice}”. Rename one.")
        cells = frame.astype(object).where(frame.notna(), None)
        return cls({str(name): list(map(as_text, cells[name])) for name in cells}, source)

    @classmethod
    def of_rows(cls, rows: Sequence[Mapping[str, object]], source: str) -> Self:
        names = dict.fromkeys(name for row in rows for name in row)
        return cls({name: [as_text(row.get(name)) for row in rows] for name in names}, source)

    def __len__(self) -> int:
        return max(map(len, self.columns.values()), default=0)

    @property
    def numbers(self) -> Sequence[int]:
        """Row numbers as a spreadsheet shows them, under a header in row 1."""
        return self.row_numbers if self.row_numbers is not None else range(2, len(self) + 2)

    def rows(self) -> Iterator[dict[str, str]]:
        for values in zip(*self.columns.values(), strict=True):
            yield dict(zip(self.columns, values, strict=True))

    def named(self, sheet: str) -> Self:
        """With known headers in their usual spelling. One spelled exactly so has first claim."""
        taken = set(self.columns)
        columns = {}
        for header, values in self.columns.items():
            name = column_name(sheet, header)
            columns[header if name in taken else name] = values
            taken.add(name)
        return type(self)(columns, self.source, self.row_numbers)
