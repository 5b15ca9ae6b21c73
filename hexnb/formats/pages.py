"""A grid of cells from a CSV file, a workbook's tab or Markdown, and the sheet that is in it."""

import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from hexnb.formats.choices import OWN, SKIP
from hexnb.formats.gathered import GatheredWorld, refusal
from hexnb.formats.headers import headedness
from hexnb.formats.longtext import join_long
from hexnb.world import MAX_HEXES, RawSheet
from hexnb.world.raw import column_among, known_columns

MAX_ROWS = MAX_HEXES + 1_000
MAX_COLUMNS = 200
MAX_CELLS = 20_000_000
HEADER_ROWS = 50
"""How far down the header may stand, not counting empty rows."""
NO_HEADER = -1
_NUMBER = re.compile(r"[0-9]+(?:[.,-][0-9]+)?")
_LETTERED = re.compile(r"[A-Z]{1,2}[0-9]{1,3}|[0-9]{1,3}[A-Z]{1,2}")


def check_size(source: str, rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise refusal(source, "This has too many rows. The limit is 999 × 999 hexes.")
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        limits = f"{MAX_COLUMNS} columns and {MAX_CELLS:,} cells"
        raise refusal(source, f"This is too wide. The limits are {limits}: remove some columns.")


@dataclass(frozen=True)
class RawPage:
    name: str
    """The tab's name, or the file's without its ending."""
    source: str
    columns: Sequence[Sequence[str]]
    """Stripped text, every column as long as `numbers`, without the rows that are empty."""
    numbers: Sequence[int]
    header: int | None = None
    """The header's index, if the GM has said."""
    chosen: Mapping[int, str] = field(default_factory=dict)
    """What some columns are, by index, whatever their headers say."""

    @classmethod
    def of(cls, name: str, source: str, rows: Iterable[Sequence[str]], first: int = 1) -> "RawPage":
        columns: list[list[str]] = []
        size, unread = 0, iter(rows)
        # A few rows at a time: holding a list for every row keeps the garbage collector busy.
        while batch := list(itertools.islice(unread, 250)):
            width = max(len(columns), *map(len, batch))
            check_size(source, size + len(batch), width)
            columns += ([""] * size for _ in range(width - len(columns)))
            turned = itertools.zip_longest(*batch, fillvalue="")
            for column, cells in itertools.zip_longest(columns, turned):
                column.extend(map(str.strip, cells or [""] * len(batch)))
            size += len(batch)
        numbers: Sequence[int] = range(first, first + size)
        if not columns or "" in columns[0]:
            filled = list(map(any, zip(*columns, strict=True)))
            columns = [list(itertools.compress(column, filled)) for column in columns]
            numbers = list(itertools.compress(numbers, filled))
        return cls(name, source, columns, numbers)

    def row(self, index: int) -> list[str]:
        return [column[index] for column in self.columns]

    @cached_property
    def header_at(self) -> int:
        if self.header is not None:
            return self.header
        rows = range(min(len(self.numbers), HEADER_ROWS))

        def fit(index: int) -> tuple[int, bool]:
            # A form above the sheet, such as `Name:,Bob,Player:,Al`, has header words too.
            row = self.row(index)
            return headedness(row), not any(cell.endswith(":") for cell in row)

        best = max(rows, key=fit, default=NO_HEADER)
        row = self.row(best) if self.numbers else []
        # D6 can head a column, but not one of hexes such as D7.
        pairs = (column[best : best + 2] for column in self.columns)
        lettered = any(len(pair) == 2 and all(map(_LETTERED.fullmatch, pair)) for pair in pairs)
        numbered = lettered or any(map(_NUMBER.fullmatch, row))
        return NO_HEADER if headedness(row) < 2 and numbered else best

    @property
    def written_headers(self) -> list[str]:
        return [""] * len(self.columns) if self.header_at == NO_HEADER else self.row(self.header_at)

    @property
    def headers(self) -> list[str]:
        """With the GM's choices. A column that is to have no effect loses its header's meaning."""
        headers = self.written_headers
        for n, meaning in self.chosen.items():
            headers[n] = {SKIP: "", OWN: headers[n] and f"own {headers[n]}"}.get(meaning, meaning)
        return headers

    @property
    def names(self) -> list[str]:
        """A different name for every column."""
        names: list[str] = []
        for n, header in enumerate(self.headers, 1):
            names.append(f"{header or 'column'} {n}" if header in {"", *names} else header)
        return names

    def sheet(self, gathered: GatheredWorld, kind: str) -> RawSheet:
        """The rows under the header. `kind` is the sheet whose columns may not come twice."""
        at, headers = self.header_at, self.headers
        if at > 0:
            title = " ".join(filter(None, self.row(0)))[:60]
            gathered.note(self.source, f"Left out what is above the header: “{title}”.")
        columns: dict[str, Sequence[str]] = {}
        for n, (header, name) in enumerate(zip(headers, self.names, strict=True)):
            values = self.columns[n][at + 1 :]
            if self.chosen.get(n) == SKIP or (name != header and not any(values)):
                continue
            twice = name != header and header not in self.chosen.values()
            if twice and column_among(known_columns(kind), header):
                message = f"Two columns are headed “{header}”. Rename or remove one."
                gathered.fault(self.source, self.numbers[at], message)
            columns[name] = values
        sheet = RawSheet(join_long(columns), self.source, self.numbers[at + 1 :])
        return self._without_repeated_header(sheet, gathered)

    def _without_repeated_header(self, sheet: RawSheet, gathered: GatheredWorld) -> RawSheet:
        """Long sheets repeat their header for each printed page."""
        written = dict(zip(self.names, self.written_headers, strict=True))
        headed = [(written[name], cells) for name, cells in sheet.columns.items() if written[name]]
        if len(headed) < 2 or not all(header in cells for header, cells in headed):
            return sheet
        headers, cells = zip(*headed, strict=True)
        keep = [row != headers for row in zip(*cells, strict=True)]
        repeats = (str(n) for n, kept in zip(sheet.numbers, keep, strict=True) if not kept)
        gathered.note_all(self.source, "Left out the header's repeat in row ….", repeats)
        columns = {k: list(itertools.compress(cells, keep)) for k, cells in sheet.columns.items()}
        return RawSheet(columns, self.source, list(itertools.compress(sheet.numbers, keep)))
