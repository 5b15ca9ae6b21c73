"""Roll tables as books and blogs lay them out: a die's column, and results beside it."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from hexnb.dice import is_dice, parse_spans
from hexnb.dice.entry_text import CALL
from hexnb.dice.patterns import IN_TEXT
from hexnb.dice.tables import Span
from hexnb.errors import NotationError
from hexnb.formats.gathered import GatheredWorld, NumberedRow, sheet_of
from hexnb.formats.headers import HOW_MANY, is_roll_header
from hexnb.formats.pages import RawPage
from hexnb.formats.table_rules import USES_NOTICE, reads_as, rule_column
from hexnb.words import fold
from hexnb.world import RawSheet, stock
from hexnb.world.raw import column_among
from hexnb.world.table_events import stock_event_tables

NumberedRows = Sequence[tuple[int, Sequence[str]]]
"""Rows of cells, the header first, each with its number in the file."""

_PLAIN_HEADERS = ("result", "encounter", "outcome", "entry", "event", "effect", "notes")
_ENDS = re.compile(r"(?:min|from|low)(?: roll)?,(?:max|to|high)(?: roll)?")


@dataclass
class RollTable:
    name: str
    dice: str = ""
    rows: list[tuple[int, dict[str, str]]] = field(default_factory=list)


def spans_of(roll: str) -> tuple[Span, ...]:
    try:
        return parse_spans(roll)
    except NotationError:
        return ()


def dice_in(text: str) -> str:
    if is_dice(text) and not IN_TEXT.fullmatch(text.strip("() ")):
        return text.strip()  # Such as 4d6kh3 or 2d6!, which in a sentence are 4d6 and 2d6.
    found = IN_TEXT.search(text[:200])
    return found[0] if found else ""


def without_dice(title: str) -> str:
    """`Forest` from `Forest (d6)` or `d6 Forest`."""
    bare = re.sub(r"\( *\)", "", IN_TEXT.sub("", title[:200])).replace("[", "").replace("]", "")
    return " ".join(bare.split()).strip(" :-–—")


def _all_rolls(cells: Iterable[str]) -> bool:
    rolls = list(filter(None, cells))
    return bool(rolls) and all(map(spans_of, rolls))


def _upright(grid: NumberedRows) -> NumberedRows:
    if len(grid) > 1 and not any(grid[0][1]):
        grid = grid[1:]
    number, header = grid[0]
    if _ENDS.fullmatch(fold(",".join(header[:2]))):
        rows = [(n, ["-".join(dict.fromkeys(filter(None, r[:2]))), *r[2:]]) for n, r in grid[1:]]
        return [(number, ["roll", *header[2:]]), *rows]
    if len(header) > 2 and _all_rolls(header[1:]) and not _all_rolls(r[0] for _, r in grid[1:]):
        return [(number, column) for column in zip(*(cells for _, cells in grid), strict=True)]
    # No die begins as high as 101, but a hex key that has lost its header does.
    if any(low <= 100 for low, _ in spans_of(header[0])) and _all_rolls(r[0] for _, r in grid):
        return [(number, [""] * len(header)), *grid]
    return grid


def tables_in(grid: NumberedRows, title: str, *, alone: bool = True) -> list[RollTable]:
    """A table for each column of results; none if this is some other kind of table.

    `alone` says that the title heads this grid and no other, and so can be its name.
    """
    (_, header), *rows = _upright(grid)
    if not rows or not (
        is_roll_header(header[0]) or (not header[0] and _all_rolls(row[0] for _, row in rows))
    ):
        return []
    # Two tables, or a long one's halves, are often set side by side, each with its own rolls.
    starts = [
        n
        for n, text in enumerate(header)
        if (text == header[0] and (text or not n))
        or (is_roll_header(text) and dice_in(text) and _all_rolls(row[n] for _, row in rows))
    ]
    halves = list(itertools.pairwise([*starts, len(header)]))
    results = [n for a, b in halves for n in range(a + 1, b) if any(row[n] for _, row in rows)]
    rolls = [("", row[0]) for _, row in rows]
    ruled = {
        n: column
        for n in results[1:]
        if (column := rule_column(header[n])) and reads_as(column, [r[n] for _, r in rows], rolls)
    }
    results = [n for n in results if n not in ruled]
    notes = [
        n for n in results if {n - 1} & {*results, *ruled} and column_among(["notes"], header[n])
    ]
    tables: dict[tuple[str, str], RollTable] = {}
    for start, end in halves:
        dice = dice_in(header[start]) or dice_in(title)
        columns = [n for n in results if start < n < end and n not in notes]
        counts = [n for n in columns if len(columns) == 2 and HOW_MANY.fullmatch(fold(header[n]))]
        for n in (n for n in columns if n not in counts[:1]):
            heading = header[n] or (f"{n - start}" if len(results) > 1 else "")
            table = tables.setdefault((heading, dice), RollTable(heading, dice))
            beside = list(
                itertools.takewhile({*notes, *ruled, *counts}.__contains__, range(n + 1, end))
            )
            for number, row in rows:
                more = {ruled.get(m, "notes"): row[m] for m in beside if m not in counts}
                if row[start] or row[n]:
                    result = " ".join(row[m] for m in (*counts[:1], n) if row[m].strip("-–—"))
                    cells = {"roll": row[start], "result": result or row[n] or "—", "notes": ""}
                    table.rows.append((number, cells | more))
    title = without_dice(title)
    for (heading, _), table in tables.items():
        if len(tables) > 1:
            table.name = without_dice(f"{title} {heading}")
        else:
            plain = alone or not heading or column_among(_PLAIN_HEADERS, heading)
            table.name = (title if plain else "") or without_dice(heading)
    return list(tables.values())


def tables_on(page: RawPage) -> list[RollTable]:
    """The tables of a sheet, which may stand one under another, each below its title."""
    columns = [column for column in page.columns if any(column)]
    rows = list(zip(page.numbers, zip(*columns, strict=True), strict=True))
    heads = [n for n, (_, row) in enumerate(rows) if is_roll_header(row[0]) and any(row[1:])]

    heads = heads or [n for n, (_, r) in enumerate(rows) if _ENDS.fullmatch(fold(",".join(r[:2])))]

    def is_title(n: int) -> bool:
        return n >= 0 and not any(rows[n][1][1:]) and not spans_of(rows[n][1][0])

    found = []
    for start, end in itertools.pairwise([*(heads or [0]), len(rows)]) if rows else ():
        body = rows[start : end - (end < len(rows) and is_title(end - 1))]
        title = rows[start - 1][1][0] if len(heads) > 1 and is_title(start - 1) else ""
        found += tables_in(body, title or page.name, alone=bool(title) or len(heads) < 2)
    return found


def _mend(table: RollTable) -> Iterator[str]:
    """Mend the slips that published tables are full of, where there is one way to. Says each."""
    spans = [spans_of(cells["roll"]) for _, cells in table.rows]
    if not spans or not all(spans):
        return
    for (_, cells), (before, *_), (span, *more) in zip(
        table.rows[1:], spans, spans[1:], strict=False
    ):
        if not more and before[0] < before[1] == span[0] < span[1] < 10**9:
            cells["roll"] = f"{span[0] + 1}-{span[1]}"
            yield f"Table “{table.name}” has two entries for {span[0]}. The first keeps it."
    top = max(high for entry in spans for _, high in entry)
    # A ten-sided die shows its 10 as 0.
    if table.dice.lower() in {"d10", "1d10"} and spans[-1] == ((0, 0),) and top == 9:
        table.rows[-1][1]["roll"] = "10"


def name_apart(tables: Iterable[RollTable], gathered: GatheredWorld, fallback: str) -> None:
    """Give each table a name that no other has."""
    sheets = [*gathered.tables, *filter(None, [gathered.sheets.get("tables")])]
    taken = {"terrain", *(fold(name) for s in sheets for name in set(s.columns.get("table", ())))}
    copies: Counter[str] = Counter()
    for table in tables:
        table.name = stem = table.name or fallback
        # A procedure's event tables hold only the results that its rules are on.
        results, events = {fold(cells["result"]) for _, cells in table.rows}, stock_event_tables()
        while fold(table.name) in taken or not results <= events.get(fold(table.name), results):
            copies[stem] += 1
            table.name = f"{stem} {copies[stem] + 1}"
        taken.add(fold(table.name))


def add_tables(tables: Sequence[RollTable], source: str, gathered: GatheredWorld) -> None:
    rows: list[NumberedRow] = []
    for table in tables:
        for message in _mend(table):
            gathered.note(source, message)
        if any(cells.get("uses") for _, cells in table.rows) and not gathered.has_rules:
            gathered.note(source, USES_NOTICE)
        rows += [(n, {"table": table.name, "dice": table.dice, **row}) for n, row in table.rows]
    if rows:
        gathered.tables.append(sheet_of(rows, source))


def with_brackets_as_text(sheet: RawSheet, own: Iterable[str], gathered: GatheredWorld) -> RawSheet:
    """Other formats don't call tables by `[name]`, so brackets that name none are only text."""
    names = {"terrain", *map(fold, own), *(table.key for table in stock.tables())}
    strays: list[str] = []

    def kept(call: re.Match[str]) -> str:
        if fold(call[1]) in names:
            return call[0]
        strays.append(call[0])
        return f"\\{call[0]}"

    results = [CALL.sub(kept, result) for result in sheet.columns["result"]]
    gathered.note_all(sheet.source, "Kept as text, since no table has the name: ….", strays)
    return replace(sheet, columns={**sheet.columns, "result": results})
