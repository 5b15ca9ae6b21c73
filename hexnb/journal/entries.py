"""Reads and writes entries and their facts."""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any, TypeVar

from pydantic import TypeAdapter

from hexnb.errors import HexnbError, StorageError
from hexnb.grid import Cell
from hexnb.journal.database import Database
from hexnb.rules import Entry, Fact, HistoryName
from hexnb.rules.events import (
    KINDS,
    ClueGranted,
    Event,
    FeatureFound,
    FeatureHidden,
    FeatureNamed,
    Rolled,
)
from hexnb.rules.record import Summary
from hexnb.rules.route_entries import FOLLOW_ACTION, split
from hexnb.world import SHEETS, Change, RawSheet, World, build_world
from hexnb.world.procedure import procedure_from_json

E = TypeVar("E", bound=Event)

PROCEDURE = "procedure"
"""The row of `sheets` that holds the campaign's own copy of its procedure."""
_STAMP = "day, watch, cell, session, expedition"
_FACT = "f.id, f.entry, f.day, f.watch, f.cell, f.session, f.expedition, f.kind, f.event, f.text"
_FAULTS = HexnbError, ValueError, LookupError, TypeError, AttributeError, OverflowError, zlib.error
_ABOUT_FEATURES = FeatureFound, FeatureHidden, FeatureNamed, ClueGranted
_CHANGES = TypeAdapter(list[Change])
_COLUMNS = TypeAdapter(dict[str, list[str]])


@cache
def _adapter(kind: str) -> TypeAdapter[Any]:
    return TypeAdapter(KINDS[kind])


class Entries:
    def __init__(self, database: Database) -> None:
        self._database = database

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """What hexnb wrote always reads back, so any fault in doing that means a damaged file."""
        try:
            yield
        except StorageError:
            raise
        except _FAULTS as error:
            raise self._database.damaged() from error

    def write_world(self, world: World) -> None:
        self._database.run_many(
            "INSERT INTO sheets VALUES (?, ?)",
            [(name, json.dumps(world.sheet(name).columns, ensure_ascii=False)) for name in SHEETS],
        )
        self._database.run("INSERT INTO sheets VALUES (?, ?)", PROCEDURE, world.procedure.to_json())

    def first_world(self) -> World:
        ((procedure_name,),) = self._database.query("SELECT rules FROM campaign")
        texts = dict(self._database.query("SELECT name, columns FROM sheets"))
        if texts.keys() != {*SHEETS, PROCEDURE}:
            raise self._database.damaged()
        procedure = procedure_from_json(procedure_name, texts.pop(PROCEDURE))
        sheets = {name: RawSheet(_COLUMNS.validate_json(t), name) for name, t in texts.items()}
        return build_world(sheets, trusted=True, procedure=procedure)

    def append(self, entry: Entry) -> int:
        """Add an entry, which ends any chance to redo in its history."""
        run = self._database.run
        run(
            "UPDATE entries SET status = 'dropped' WHERE history = ? AND status = 'undone'",
            entry.history,
        )
        id = run(
            f"INSERT INTO entries (history, status, action, params, rolls, title, {_STAMP}) "
            "VALUES (?, 'done', ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            entry.history,
            entry.action,
            json.dumps(entry.params),
            json.dumps(entry.rolls),
            entry.title,
            *_stamp(entry),
        )
        self._database.run_many(
            f"INSERT INTO facts (entry, {_STAMP}, kind, event, text) VALUES (?,?,?,?,?,?,?,?,?)",
            [(id, *_stamp(fact), *_encode(fact.event), fact.text) for fact in entry.facts],
        )
        return id

    def head(self, history: HistoryName) -> int:
        """The newest standing entry, or 0."""
        return self._end("max", history, "done")

    def standing_at(self, id: int, history: HistoryName = "play") -> int:
        """The newest standing entry that is no later than this one, or 0."""
        sql = "SELECT max(id) FROM entries WHERE history = ? AND status = 'done' AND id <= ?"
        return self._database.query(sql, history, id)[0][0] or 0

    def next_redo(self, history: HistoryName) -> int:
        return self._end("min", history, "undone")

    def _end(self, which: str, history: HistoryName, status: str) -> int:
        sql = f"SELECT {which}(id) FROM entries WHERE history = ? AND status = ?"
        return self._database.query(sql, history, status)[0][0] or 0

    def mark(self, id: int, status: str) -> None:
        self._database.run("UPDATE entries SET status = ? WHERE id = ?", status, id)

    def title(self, id: int) -> str | None:
        rows = self._database.query("SELECT title FROM entries WHERE id = ?", id)
        return rows[0][0] if rows else None

    def select(self, where: str, *values: object, last: int | None = None) -> dict[int, Entry]:
        """Entries by id, oldest first."""
        chosen = (
            f"FROM entries WHERE {where} ORDER BY id DESC LIMIT {-1 if last is None else last:d}"
        )
        fact_rows = self._database.query(
            f"SELECT {_FACT} FROM facts f WHERE f.entry IN (SELECT id {chosen}) "
            "ORDER BY f.entry, f.id",
            *values,
        )
        rows = self._database.query(
            f"SELECT id, history, action, params, rolls, title, {_STAMP} {chosen}", *values
        )
        with self.decoding():
            facts = {id: tuple(map(_decode, own)) for id, own in groupby(fact_rows, itemgetter(1))}
            return {
                id: Entry(history, action, json.loads(params), json.loads(rolls), *rest, facts[id])  # type: ignore[call-arg]
                for id, history, action, params, rolls, *rest in reversed(rows)
            }

    def summaries(self) -> list[Summary]:
        """Reads events, which is most of the work, only to give a route's watches a line each."""
        told = self._database.query(
            "SELECT entry, text FROM facts WHERE text != '' AND kind != ? ORDER BY id",
            Rolled.__name__,
        )
        rows = self._database.query(
            "SELECT id, day, watch, cell, action, title, history, session, expedition "
            "FROM entries WHERE status = 'done' ORDER BY id"
        )
        with self.decoding():
            texts = {
                id: " ".join(map(itemgetter(1), own)) for id, own in groupby(told, itemgetter(0))
            }
        lines = {id: [Summary._make((*row, texts.get(id, "")))] for id, *row in rows}
        for id, entry in self.select("status = 'done' AND action = ?", FOLLOW_ACTION).items():
            watches, rest = split(entry)
            lines[id] = [_summary(each) for each in (*watches, rest)]
        return [line for each in lines.values() for line in each]

    def facts(
        self,
        kinds: Iterable[type[E]],
        cell: Cell | None = None,
        expedition: int | None = None,
        last: int | None = None,
        after: int | None = None,
        containing: Sequence[str] = (),
    ) -> list[Fact[E]]:
        """`after` keeps only the facts of entries later than that one, and `containing` those
        whose text has any of these.
        """
        worded = " OR ".join(["instr(f.text, ?)"] * len(containing)) or "1"
        filters = {"f.cell =": cell, "f.expedition =": expedition, "f.entry >": after}
        given = {column: value for column, value in filters.items() if value is not None}
        sql = (
            f"SELECT {_FACT} FROM facts f CROSS JOIN entries e ON e.id = f.entry "
            f"WHERE e.status = 'done' AND f.kind = ? {''.join(f'AND {c} ? ' for c in given)}"
            f"AND ({worded}) ORDER BY f.id DESC LIMIT {-1 if last is None else last:d}"
        )
        # A query for each kind can walk its index backwards and stop early; one for all can't.
        rows = sorted(
            row
            for kind in kinds
            for row in self._database.query(sql, kind.__name__, *given.values(), *containing)
        )
        with self.decoding():
            return list(map(_decode, rows if last is None else rows[-last:]))

    def facts_after(self, id: int, kinds: Sequence[type[E]]) -> list[Fact[E]]:
        """Quick when few entries are later than this one, however long the campaign."""
        rows = self._database.query(
            f"SELECT {_FACT} FROM facts f INDEXED BY facts_by_entry "
            "CROSS JOIN entries e ON e.id = f.entry WHERE f.entry > ? AND e.status = 'done' "
            f"AND f.kind IN ({','.join('?' * len(kinds))}) ORDER BY f.entry, f.id",
            id,
            *(kind.__name__ for kind in kinds),
        )
        with self.decoding():
            return list(map(_decode, rows))

    def feature_ids(self) -> set[str]:
        rows = self._database.query(
            "SELECT DISTINCT json_extract(event, '$.feature') "
            "FROM facts f CROSS JOIN entries e ON e.id = f.entry "
            f"WHERE status != 'dropped' AND kind IN ({','.join('?' * len(_ABOUT_FEATURES))})",
            *(kind.__name__ for kind in _ABOUT_FEATURES),
        )
        return {id for (id,) in rows}

    def write_export(self, origin: str, changes: list[Change]) -> None:
        saved = zlib.compress(_CHANGES.dump_json(changes))
        self._database.run("INSERT OR REPLACE INTO exports VALUES (?, ?)", origin, saved)

    def exported(self, origin: str) -> list[Change] | None:
        rows = self._database.query("SELECT changes FROM exports WHERE origin = ?", origin)
        with self.decoding():
            return _CHANGES.validate_json(zlib.decompress(rows[0][0])) if rows else None


def _summary(entry: Entry) -> Summary:
    told = (fact.text for fact in entry.facts if fact.text and not isinstance(fact.event, Rolled))
    what = entry.action, entry.title, entry.history, entry.session, entry.expedition
    return Summary(entry.day, entry.watch, entry.cell, *what, " ".join(told))


def _decode(row: Sequence[Any]) -> Fact[Any]:
    id, entry, day, watch, cell, session, expedition, kind, event, text = row
    decoded = _adapter(kind).validator.validate_json(event)
    return Fact(day, watch, cell, session, expedition, decoded, text, entry, id)


def _stamp(record: Entry | Fact[Event]) -> tuple[object, ...]:
    return record.day, record.watch, record.cell, record.session, record.expedition


def _encode(event: Event) -> tuple[str, str]:
    kind = type(event).__name__
    return kind, _adapter(kind).dump_json(event).decode()
