"""A sheet's rows in words, and where two versions of a table or a calendar differ."""

from collections.abc import Iterator

from hexnb.world.comparing import Row, Written
from hexnb.world.raw import GROUPED_SHEETS

_PLACE_COLUMNS = {"tables": ("table", "roll", "when"), "calendar": ("kind", "name")}
"""Those that tell one row of a table or a calendar from the next."""


def in_words(sheet: str, rows: Written) -> str:
    """A line for each row."""
    if sheet not in GROUPED_SHEETS:
        return "".join(_cells(sheet, row) for row in rows)
    placed = _by_place(sheet, rows).items()
    return "\n".join(f"{place}: {_cells(sheet, row)}".removesuffix(": ") for place, row in placed)


def differences(sheet: str, one: Written, other: Written) -> Iterator[tuple[str, str, str]]:
    """Each place where they differ, with what each has there. A row that one lacks is blank."""
    old, new = _by_place(sheet, one), _by_place(sheet, other)
    for place in new | old:
        if place not in old:
            yield place, "", _cells(sheet, new[place]) or place
        elif place not in new:
            yield place, _cells(sheet, old[place]) or place, ""
        else:
            for column in old[place] | new[place]:
                was, now = old[place].get(column, ""), new[place].get(column, "")
                if was != now:
                    yield place if column == "result" else f"{place}, {column}", was, now
    order = [[place for place in side if place in old and place in new] for side in (old, new)]
    if order[0] != order[1]:
        yield "order", ", ".join(order[0]), ", ".join(order[1])


def _cells(sheet: str, row: Row) -> str:
    """`2d6 orcs; threat: 3`, without the cells that only name the row."""
    naming = {"id", "setting", "hex" if sheet == "hexes" else "", *_PLACE_COLUMNS.get(sheet, ())}
    return "; ".join(
        text if column in {"result", "value"} else f"{column}: {text}"
        for column, text in row.items()
        if column not in naming and text and (text != "no" or column == "value")
    )


def _by_place(sheet: str, rows: Written) -> dict[str, Row]:
    """Under names such as `roll 3 (when night)` and `month Thaw`."""

    def place(row: Row) -> str:
        if sheet == "calendar":
            return f"{row['kind']} {row['name']}"
        return f"roll {row['roll']}" + (f" (when {row['when']})" if row.get("when") else "")

    return {place(row): row for row in rows}
