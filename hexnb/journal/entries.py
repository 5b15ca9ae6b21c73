"""Reads and writes entries and their facts."""

import json
import zlib
from collections.abc import Iterator, Sequence, Sized
from contextlib import contextmanager
from functools import partial
from itertools import groupby, islice
from operator import itemgetter
from typing import TypeVar

from pydantic import TypeAdapter

from hexnb.errors import HexnbError, StorageError
from hexnb.grid import Cell
from hexnb.journal import batches
from hexnb.journal.database import Database
from hexnb.rules import Entry, Fact, HistoryName
from hexnb.rules.events import (
    Event,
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
DECODING_FAULTS = (
    HexnbError,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    OverflowError,
    zlib.error,
)
_CHANGES = TypeAdapter(list[Change])
_COLUMNS = TypeAdapter(dict[str, list[str]])


def _marks(values: Sized) -> str:
    return ",".join("?" * len(values))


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
        except DECODING_FAULTS as error:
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
            *(entry.day, entry.watch, entry.cell, entry.session, entry.expedition),
        )
        self.append_facts(id, list(map(batches.encode, entry.facts)))
        return id

    def append_facts(self, entry: int, lines: Sequence[batches.Line]) -> None:
        for start in range(0, len(lines), batches.BATCH_SIZE):
            batch = lines[start : start + batches.BATCH_SIZE]
            sql = "INSERT INTO batches (entry, facts) VALUES (?, ?)"
            id = self._database.run(sql, entry, batches.compress(batch))
            tags = sorted({tag for line in batch for tag in (line.kind, line.cell)})
            sql = "INSERT OR IGNORE INTO tags (name) VALUES (?)"
            self._database.run_many(sql, [(tag,) for tag in tags])
            sql = f"INSERT INTO batch_tags SELECT id, ? FROM tags WHERE name IN ({_marks(tags)})"
            self._database.run(sql, id, *tags)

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
        stored = self._database.query(
            f"SELECT id, entry, facts FROM batches WHERE entry IN (SELECT id {chosen}) "
            "ORDER BY entry, id",
            *values,
        )
        rows = self._database.query(
            f"SELECT id, history, action, params, rolls, title, {_STAMP} {chosen}", *values
        )
        with self.decoding():
            facts = {
                id: tuple(fact for row in own for fact in batches.decode(*row))
                for id, own in groupby(stored, itemgetter(1))
            }
            return {
                id: Entry(history, action, json.loads(params), json.loads(rolls), *rest, facts[id])  # type: ignore[call-arg]
                for id, history, action, params, rolls, *rest in reversed(rows)
            }

    def summaries(self) -> list[Summary]:
        """Reads events, which is most of the work, only to give a route's watches a line each."""
        stored = self._database.query("SELECT entry, facts FROM batches ORDER BY id")
        rows = self._database.query(
            "SELECT id, day, watch, cell, action, title, history, session, expedition "
            "FROM entries WHERE status = 'done' ORDER BY id"
        )
        with self.decoding():
            rolls = batches.prefixes([Rolled])
            texts = {
                id: " ".join(text for _, batch in own for text in batches.texts(batch, rolls))
                for id, own in groupby(stored, itemgetter(0))
            }
        lines = {id: [Summary._make((*row, texts.get(id, "")))] for id, *row in rows}
        for id, entry in self.select("status = 'done' AND action = ?", FOLLOW_ACTION).items():
            watches, rest = split(entry)
            lines[id] = [_summary(each) for each in (*watches, rest)]
        return [line for each in lines.values() for line in each]

    def facts(
        self,
        kinds: Sequence[type[E]],
        *,
        cell: Cell | None = None,
        last: int | None = None,
        after: int = 0,
        undone: bool = False,
    ) -> list[Fact[E]]:
        """Oldest first. `after` keeps only those of later entries than that one.

        `undone` includes the entries that can be redone.
        """
        names = [kind.__name__ for kind in kinds]
        find = partial(self._tagged, after=after, undone=undone)
        if cell:
            rows = find([cell], also=names)
        elif last is None:
            rows = find(names)
        else:
            # A query for each kind can walk its index backwards and stop early; one for all can't.
            rows = [row for name in names for row in find([name], limit=last)]
        wanted = batches.prefixes(kinds)
        newest_first = (
            fact
            for row in sorted(set(rows), reverse=True)
            for fact in reversed(list(batches.decode(*row, wanted)))
            if not cell or fact.cell == cell
        )
        with self.decoding():
            return list(islice(newest_first, last))[::-1]

    def _tagged(
        self,
        tags: Sequence[str],
        *,
        after: int,
        undone: bool,
        also: Sequence[str] = (),
        limit: int = -1,
    ) -> list[tuple[int, int, bytes]]:
        """The newest batches that have one of `tags`, and one of `also` if any are given."""
        has_other = (
            "AND EXISTS (SELECT 1 FROM tags o CROSS JOIN batch_tags ON tag = o.id "
            f"WHERE batch = b.id AND o.name IN ({_marks(also)}))"
        )
        return self._database.query(
            "SELECT b.id, entry, facts FROM tags t CROSS JOIN batch_tags ON tag = t.id "
            "CROSS JOIN batches b ON b.id = batch CROSS JOIN entries e ON e.id = entry "
            f"WHERE t.name IN ({_marks(tags)}) AND status IN ('done', ?) "
            "AND batch >= (SELECT id FROM batches WHERE entry > ? ORDER BY entry, id LIMIT 1) "
            f"{has_other if also else ''} ORDER BY batch DESC LIMIT ?",
            *(*tags, "undone" if undone else "done", after, *also, limit),
        )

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
