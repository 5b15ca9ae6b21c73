"""Which of the generator's tables a world takes with it into play."""

from collections.abc import Callable, Iterable

from hexnb.dice import calls
from hexnb.generate.decks import in_tone, listed
from hexnb.generate.keys import KEY_TABLES
from hexnb.generate.tables import TextRow, names_rolled, same_rows, stock_book
from hexnb.grid import Grid
from hexnb.words import fold
from hexnb.world import stock
from hexnb.world.records import TableRow, WrittenTable
from hexnb.world.rows import Rows


def carried_tables(
    own: Rows[WrittenTable], region_rows: list[TextRow], creatures: list[TextRow], tone: str
) -> list[TextRow]:
    """`treasure`, what entries and creatures call, and the designer's tables that play will roll.

    Those are the ones that rules roll, and the ones that key a bare hex, so that hexes keyed later
    match the rest.
    """
    rolled = [*KEY_TABLES, *(table.key for table in stock.tables())] if own else []
    changed = [
        table.key
        for table in _reached(own, rolled, names_rolled)
        if not (usual := stock_book().get(table.key)) or not same_rows(table, usual)
    ]
    texts = [row["result"] for row in region_rows] + [row["treasure"] for row in creatures]
    called = ["treasure", *(name for text in texts for name in calls(text))]
    taken = {fold(row["table"]) for row in region_rows}
    # A world must hold every table that a result calls.
    needed = _reached(own, changed + called, lambda row: calls(row.result))
    return [row for table in needed if table.key not in taken for row in _rows(table, tone)]


def _rows(table: WrittenTable, tone: str) -> list[TextRow]:
    """Play knows nothing of tones, so rows of other tones are left out and the rest renumbered."""
    grid = Grid()
    if not any(listed(row, "tone") for row in table.rows):
        return [row.text(grid) for row in table.rows]
    rows, last = [], 0
    for row, faces in in_tone(table, tone):
        roll = f"{last + 1} to {last + faces}" if faces > 1 else str(last + 1)
        kept = {
            name: text
            for name, text in row.text(grid).items()
            if fold(name) not in ("tone", "dice")
        }
        rows.append(kept | {"roll": roll})
        last += faces
    return rows


def _reached(
    own: Rows[WrittenTable], names: list[str], onward: Callable[[TableRow], Iterable[str]]
) -> list[WrittenTable]:
    """These tables and all that they lead to.

    A world's plain `spot` would hide the stock `forest spot`, so such kin always go together.
    """
    found: dict[str, WrittenTable] = {}
    waiting, seen = list(names), set[str]()
    for name in waiting:
        if name not in seen:
            seen.add(name)
            for table in (*own, *(() if name in own else stock_book())):
                if table.key == name or table.key.endswith(f" {name}"):
                    kept = found.setdefault(table.key, table)
                    waiting += (other for row in kept.rows for other in onward(row))
    return list(found.values())
