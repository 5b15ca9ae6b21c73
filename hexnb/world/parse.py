"""Reads raw sheets into records, gathering every problem instead of stopping at the first."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from typing import Any

from pydantic import ValidationError

from hexnb.dice import Entry, Table, parse_dice, parse_spans
from hexnb.errors import NotationError, PlaceError, Problem
from hexnb.grid import Cell, Grid
from hexnb.words import fold, join
from hexnb.world.fields import explain
from hexnb.world.hexes import HexColumns
from hexnb.world.raw import HEX_COLUMNS, RawSheet, required_columns
from hexnb.world.records import RECORDS, WEATHER_MODIFIERS, Record, TableRow, WrittenTable


class Parser:
    def __init__(self, grid: Grid | None = None) -> None:
        self.grid = grid or Grid()
        self.locate: Callable[[str], Cell] = self.grid.parse
        self.problems: list[Problem] = []
        self.spoiled: set[str] = set()
        """What faulty rows hold, folded, so that a row which names one isn't blamed as well."""
        self._sources: dict[str, str] = {}
        self._rows: dict[tuple[str, str], list[int]] = defaultdict(list)

    def blame(self, sheet: str, key: str, message: str, nth: int = 0) -> None:
        """Note a problem at the nth row that a record came from."""
        rows = self._rows.get((sheet, key))
        source = self._sources.get(sheet, sheet)
        self.problems.append(Problem(source, rows[nth] if rows else None, message))

    def _open(self, sheet: str, raw: RawSheet) -> RawSheet:
        raw = raw.named(sheet)
        self._sources[sheet] = raw.source
        missing = [f"“{name}”" for name in required_columns(sheet) if name not in raw.columns]
        if missing and len(raw):
            found = join(f"“{name}”" for name in list(raw.columns)[:12])
            message = f"No column is headed {join(missing, 'or')}; found {found}. Add or rename it."
            self.problems.append(Problem(raw.source, None, message))
            self.spoiled.add(f"sheet:{sheet}")
        return RawSheet({}, raw.source) if missing else raw

    def records(self, sheet: str, raw: RawSheet, taken: Container[str] = ()) -> list[Any]:
        """The sound records of any sheet but `hexes`. Rows of `tables` come grouped.

        A derived id keeps clear of those in the sheet and those `taken`.
        """
        raw = self._open(sheet, raw)
        found: dict[str, Record] = {}
        tables: dict[str, list[TableRow]] = defaultdict(list)
        parsed = list(self._parse_rows(sheet, raw))
        given = {record.key for _, record in parsed}
        for number, record in parsed:
            if not record.key:
                record = self._with_free_id(record, found, given, taken)  # noqa: PLW2901
            if isinstance(record, TableRow):
                tables[record.key].append(record)
            elif record.key in found:
                first = self._rows[sheet, record.key][0]
                message = f"“{record.key}” is already in row {first}. Rename or remove one."
                self.problems.append(Problem(raw.source, number, message))
                continue
            found[record.key] = record
            self._rows[sheet, record.key].append(number)
        if sheet == "tables":
            return [table for rows in tables.values() if (table := self._table(rows))]
        return list(found.values())

    def _with_free_id(self, record: Record, *used: Container[str]) -> Record:
        record = record.identified(self.grid)
        stem, copy = record.key, 1
        while any(record.key in keys for keys in used):
            copy += 1
            record = record.model_copy(update={"id": f"{stem}-{copy}"})
        return record

    def _parse_rows(self, sheet: str, raw: RawSheet) -> Iterator[tuple[int, Record]]:
        model = RECORDS[sheet]
        known = model.columns()
        for number, row in zip(raw.numbers, raw.rows(), strict=True):
            values: dict[str, Any] = {k: text for k, text in row.items() if text and k in known}
            values["extra"] = {k: text for k, text in row.items() if text and k not in known}
            if len(values) == 1 and not values["extra"]:
                continue
            try:
                yield number, model.model_validate(values, context=self.locate)
            except ValidationError as error:
                self.problems += (Problem(raw.source, number, text) for text in explain(error))
                self.spoiled.update(fold(row.get(k, "")) for k in ("id", "name", "table", "text"))

    def _table(self, rows: list[TableRow]) -> WrittenTable | None:
        name, key = rows[0].table, rows[0].key
        stated = {row.dice: n for n, row in enumerate(rows) if row.dice}
        entries = [
            Entry(
                parse_spans(row.roll),
                row.result,
                {column: value for column in WEATHER_MODIFIERS if (value := getattr(row, column))},
            )
            for row in rows
        ]
        if len({parse_dice(dice).terms for dice in stated}) > 1:
            message = f"Table “{name}” is rolled with both {join(stated)}. Keep one."
            self.blame("tables", key, message, max(stated.values()))
        try:
            table = Table.of(name, entries, next(map(parse_dice, stated), None))
        except NotationError as error:
            self.blame("tables", key, f"Table “{name}” is too long: {error}")
            self.spoiled.add(key)
            return None
        if key not in self.spoiled:
            for nth, message in table.faults():
                self.blame("tables", key, message, nth)
        return WrittenTable(table, tuple(rows))

    def hexes(self, raw: RawSheet, terrain_name: Callable[[str], str]) -> HexColumns:
        """The `hexes` sheet, checked by column."""
        raw = self._open("hexes", raw)
        columns = dict.fromkeys(HEX_COLUMNS, [""] * len(raw)) | dict(raw.columns)
        rows: dict[Cell, int] = {}
        labels = []
        for row, text in enumerate(columns["hex"]):
            try:
                position = self.grid.read(text)
                first = rows.setdefault(self.grid.cell(*position), row)
            except PlaceError as error:
                if any(values[row] for values in columns.values()):
                    message = f"hex: {error}" if text else "“hex” is blank. Fill it in."
                    self.problems.append(Problem(raw.source, raw.numbers[row], message))
                continue
            if first == row:
                labels.append(self.grid.spell(*position))
            else:
                message = f"Hex {text} is already in row {raw.numbers[first]}. Remove one."
                self.problems.append(Problem(raw.source, raw.numbers[row], message))
        numbers = raw.numbers
        if len(rows) < len(raw):
            columns = {name: [col[row] for row in rows.values()] for name, col in columns.items()}
            numbers = [numbers[row] for row in rows.values()]
        names = {word: terrain_name(word) for word in set(columns["terrain"])}
        columns |= {"hex": labels, "terrain": [names[word] for word in columns["terrain"]]}
        for number, label, terrain, region in zip(
            numbers, labels, columns["terrain"], columns["region"], strict=True
        ):
            if not terrain:
                message = f"Hex {label} has no terrain. Fill it in."
                self.problems.append(Problem(raw.source, number, message))
            if region:
                self._rows["hexes", label].append(number)
        kept = {name: col for name, col in columns.items() if name in HEX_COLUMNS or any(col)}
        return HexColumns(list(rows), kept)
