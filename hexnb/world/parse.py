"""Reads raw sheets into records, gathering every problem instead of stopping at the first."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from typing import Any

from pydantic import ValidationError

from hexnb.dice import Table, TableEntry, parse_dice, parse_spans
from hexnb.errors import NotationError, Problem
from hexnb.grid import Cell, Grid
from hexnb.words import fold, join
from hexnb.world.calendar_building import calendar_faults, calendar_of
from hexnb.world.calendar_rows import CALENDAR
from hexnb.world.calendars import Calendar
from hexnb.world.fields import explain
from hexnb.world.hexes import HexColumns
from hexnb.world.label_styles import with_zeros_restored
from hexnb.world.labels import name_cells
from hexnb.world.raw import HEX_COLUMNS, RawSheet, required_columns
from hexnb.world.record import Record
from hexnb.world.records import RECORDS, WEATHER_MODIFIERS, TableRow, WrittenTable

_NAMING_COLUMNS = ("id", "name", "table", "text", "action", "choice")
_HEX_LISTS = ("hexes", "route", "margin")


class Parser:
    def __init__(self, grid: Grid | None = None) -> None:
        self.grid = grid or Grid()
        self.locate: Callable[[str], Cell] = self.grid.parse
        self.problems: list[Problem] = []
        self.spoiled: set[str] = set()
        """What faulty rows hold, folded, so that a row which names one isn't blamed as well."""
        self._sources: dict[str, str] = {}
        self._rows: dict[tuple[str, str], list[tuple[str, int]]] = defaultdict(list)

    def blame(self, sheet: str, key: str, message: str, nth: int = 0) -> None:
        """Note a problem at the nth row that a record came from."""
        rows = self._rows.get((sheet, key))
        source, number = rows[nth] if rows else (self._sources.get(sheet, sheet), None)
        self.problems.append(Problem(source, number, message))

    def has_row(self, sheet: str, key: str) -> bool:
        return bool(self._rows.get((sheet, key)))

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
        if sheet == CALENDAR:
            return self._calendar(raw)
        found: dict[str, Record] = {}
        tables: dict[str, list[TableRow]] = defaultdict(list)
        parsed = list(self._parse_rows(sheet, raw))
        keys = [record.key for _, record in parsed]
        given = set(keys)
        copies: Counter[str] = Counter()
        for (row, written), given_key in zip(parsed, keys, strict=True):
            record = written if given_key else self._with_id(written, copies, found, given, taken)
            key = given_key or record.key
            if isinstance(record, TableRow):
                tables[key].append(record)
            elif key in found:
                source, number = self._rows[sheet, key][0]
                first = f"row {number}" if source == raw.place(row)[0] else source
                message = f"“{key}” is already in {first}. Rename or remove one."
                self.problems.append(raw.problem(row, message))
                continue
            found[key] = record
            self._rows[sheet, key].append(raw.place(row))
        if sheet == "tables":
            return [table for rows in tables.values() if (table := self._table(rows))]
        return list(found.values())

    def _calendar(self, raw: RawSheet) -> list[Calendar]:
        known = len(self.problems)
        parsed: dict[int, Any] = dict(self._parse_rows(CALENDAR, raw))
        self._rows[CALENDAR, CALENDAR] = list(map(raw.place, parsed))
        rows = list(parsed.values())
        for nth, message in calendar_faults(rows) if rows and len(self.problems) == known else ():
            self.blame(CALENDAR, CALENDAR, message, nth)
        if len(self.problems) > known:
            self.spoiled.add(f"sheet:{CALENDAR}")
            return []
        return [calendar_of(rows)] if rows else []

    def _with_id(self, record: Record, copies: Counter[str], *used: Container[str]) -> Record:
        record = record.identified(self.grid)
        stem = record.key
        while any(record.key in keys for keys in used):
            copies[stem] += 1
            record = record.model_copy(update={"id": f"{stem}-{copies[stem] + 1}"})
        return record

    def _parse_rows(self, sheet: str, raw: RawSheet) -> Iterator[tuple[int, Record]]:
        model = RECORDS[sheet]
        known = model.columns()
        own = [name for name in raw.columns if name not in known]
        numbers, lists = self.grid.numbers, [name for name in model.PLACES if name in _HEX_LISTS]
        columns = (
            with_zeros_restored(cells, numbers) if name in model.PLACES else cells
            for name, cells in raw.columns.items()
        )
        for row, cells in enumerate(zip(*columns, strict=True)):
            values: dict[str, Any] = dict(itertools.compress(zip(raw.columns, cells), cells))  # noqa: B905
            if not values:
                continue
            values["extra"] = {name: values.pop(name) for name in own if name in values}
            values |= {name: numbers.split(values[name]) for name in lists if name in values}
            try:
                yield row, model.model_validate(values, context=self.locate)
            except ValidationError as error:
                self.problems += (raw.problem(row, text) for text in explain(error))
                names = (values.get(column, "") for column in _NAMING_COLUMNS)
                self.spoiled.update(map(fold, names))

    def _table(self, rows: list[TableRow]) -> WrittenTable | None:
        """Rows that share a `when` are one variant of their table, complete in itself."""
        groups: dict[str, list[int]] = defaultdict(list)
        for nth, row in enumerate(rows):
            groups[fold(row.when)].append(nth)
        tables = {when: self._variant(rows, group) for when, group in groups.items()}
        variants = [(rows[groups[when][0]].when, t) for when, t in tables.items() if when and t]
        if "" not in tables and rows[0].key not in self.spoiled:
            message = (
                f"when: every row of “{rows[0].table}” has one. Add rows with none, to be rolled "
                "the rest of the time."
            )
            self.blame("tables", rows[0].key, message)
        if not (usual := tables.get("")):
            self.spoiled.add(rows[0].key)
            return None
        return WrittenTable(usual, tuple(rows), tuple(variants))

    def _variant(self, rows: list[TableRow], group: list[int]) -> Table | None:
        name, key = rows[0].table, rows[0].key
        stated = {dice: n for n in group if (dice := rows[n].dice)}
        entries = [_entry(rows[n]) for n in group]
        if len({parse_dice(dice).terms for dice in stated}) > 1:
            message = f"Table “{name}” is rolled with both {join(stated)}. Keep one."
            self.blame("tables", key, message, max(stated.values()))
        try:
            table = Table.of(name, entries, next(map(parse_dice, stated), None))
        except NotationError as error:
            self.blame("tables", key, f"Table “{name}” is too long: {error}")
            return None
        if key not in self.spoiled:
            for nth, message in table.faults():
                self.blame("tables", key, message, group[nth])
        return table

    def hexes(self, raw: RawSheet, terrain_name: Callable[[str], str]) -> HexColumns:
        """The `hexes` sheet, checked by column."""
        raw = self._open("hexes", raw)
        columns = dict.fromkeys(HEX_COLUMNS, [""] * len(raw)) | dict(raw.columns)
        # `world.hexes` shows each H3 index, which follows from the label and isn't stored.
        columns.pop("h3", None)
        written = with_zeros_restored(columns["hex"], self.grid.numbers)
        labels, cells, faults = name_cells(self.grid, written)
        names = {word: terrain_name(word) for word in set(columns["terrain"])}
        columns |= {"hex": labels, "terrain": list(map(names.__getitem__, columns["terrain"]))}
        kept: Sequence[int] = range(len(raw))
        if faults or len(set(cells)) < len(cells):
            kept = self._sound_rows(raw, cells, faults)
            columns = {name: [values[row] for row in kept] for name, values in columns.items()}
            cells = [cells[row] for row in kept]
        if "" in columns["terrain"]:
            self.problems += (
                raw.problem(row, f"Hex {labels[row]} has no terrain. Fill it in.")
                for row, terrain in zip(kept, columns["terrain"], strict=True)
                if not terrain
            )
        for row in itertools.compress(kept, columns["region"]):
            self._rows["hexes", labels[row]].append(raw.place(row))
        return HexColumns(cells, {k: v for k, v in columns.items() if k in HEX_COLUMNS or any(v)})

    def _sound_rows(self, raw: RawSheet, cells: list[Cell], faults: dict[int, str]) -> list[int]:
        rows: dict[Cell, int] = {}
        for row, (cell, text) in enumerate(zip(cells, raw.columns["hex"], strict=True)):
            if row in faults:
                if any(values[row] for values in raw.columns.values()):
                    message = f"hex: {faults[row]}" if text else "“hex” is blank. Fill it in."
                    self.problems.append(raw.problem(row, message))
            elif (first := rows.setdefault(cell, row)) != row:
                message = f"Hex {text} is already in row {raw.numbers[first]}. Remove one."
                if self.grid.numbers.decimal and text[-2:-1] == self.grid.numbers.separator:
                    message += f" Or if it is {text}0, whose zero a spreadsheet drops, write that."
                self.problems.append(raw.problem(row, message))
        return list(rows.values())


def _entry(row: TableRow) -> TableEntry:
    modifiers = {column: value for column in WEATHER_MODIFIERS if (value := getattr(row, column))}
    return TableEntry(
        *(parse_spans(row.roll), row.result, modifiers, row.notes, row.then),
        *(row.uses, row.threat, row.counted_as),
    )
