"""Which of the generator's tables a world takes with it into play."""

from collections.abc import Callable, Iterable

from hexnb.dice import calls
from hexnb.generate.keys import KEY_TABLES, Row
from hexnb.generate.tables import names_rolled, stock_book
from hexnb.grid import Grid
from hexnb.words import fold
from hexnb.world import stock
from hexnb.world.records import TableRow, WrittenTable
from hexnb.world.rows import Rows


def carried_tables(own: Rows[WrittenTable], region_rows: list[Row]) -> list[Row]:
    """What the regions' encounters call, and the designer's tables that play will roll.

    Those are the ones that rules roll, and the ones that key a bare hex, so that hexes keyed later
    match the rest.
    """
    rolled = [*KEY_TABLES, *(table.key for table in stock.tables())] if own else []
    changed = [
        table.key
        for table in _reached(own, rolled, names_rolled)
        if not (usual := stock_book().get(table.key)) or _rows(table) != _rows(usual)
    ]
    called = [name for row in region_rows for name in calls(row["result"])]
    taken = {fold(row["table"]) for row in region_rows}
    # A world must hold every table that a result calls.
    needed = _reached(own, changed + called, lambda row: calls(row.result))
    return [row for table in needed if table.key not in taken for row in _rows(table)]


def _rows(table: WrittenTable) -> list[Row]:
    grid = Grid()
    return [row.text(grid) for row in table.rows]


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
