"""What the grid can show: each table, and the terrains, regions and settings."""

from collections.abc import Sequence

from hexnb.campaign.tunable_rows import KEYS, changes_for, row_key, rows_in_force, table_rows
from hexnb.dice import parse_dice, parse_spans
from hexnb.dice.tables import OPEN
from hexnb.errors import HexnbError, Problem, WorldError
from hexnb.experiments.draft_history import SheetText
from hexnb.widgets.designer.grid import Column, Row
from hexnb.words import fold, join
from hexnb.world import Change, World
from hexnb.world.checks import GLYPHS
from hexnb.world.table_events import stock_event_tables

_YES_NO = "yes or no"
_COLUMNS = {
    "settings": (
        Column("setting", 150, "Add a row for a new pace, such as paces.fast.watches"),
        Column("value", 90, "Blank restores the default"),
        Column("default", 55, fixed=True),
        Column("about", fixed=True),
    ),
    "terrains": (
        Column("terrain"),
        Column("like", 44, "A stock terrain to start from"),
        Column("class", 74, "four-watch: clear, moderate, hard or water"),
        Column("event_modifier", 54, "three-watch: added to the event roll"),
        Column("difficult", 52, f"three-watch: can the party get lost here? {_YES_NO}"),
        Column("height", 46, "three-watch: metres, for sight"),
        Column("sight", 38, "four-watch: hexes seen from here"),
        Column("supply", 46, f"three-watch: is there food to find? {_YES_NO}"),
        Column("colour", 70, "Such as #8dba78 or olive"),
        Column("glyph", 70, ", ".join(GLYPHS)),
    ),
    "regions": (
        Column("name"),
        Column("centre", 70, "A hex. The region is the 19 around it."),
        Column("dangerous", 80, _YES_NO),
        Column("table", 0, "Its encounter table"),
    ),
}
_MODIFIERS = {
    "travel": "Slows travel: watches a hex, or shares of a watch's distance",
    "navigation": "Added to the chance in 6 of getting lost",
    "sight": "Added to the hexes seen",
    "lean": "Added to tomorrow's weather roll",
}


class RowSheet:
    """Settings, terrains or regions: a row for each name."""

    def __init__(self, key: str) -> None:
        self.key = self.title = key

    def exists(self, world: World) -> bool:
        return True

    def columns(self, world: World) -> Sequence[Column]:
        return _COLUMNS[self.key]

    def text(self, world: World) -> SheetText:
        return SheetText(list(rows_in_force(world, self.key).values()))

    def identity(self, row: Row) -> object:
        return row.get(KEYS[self.key])

    def named_in(self, problem: Problem, row: Row) -> bool:
        return f"“{fold(row.get(KEYS[self.key], ''))}”" in fold(problem.source)

    def changes(self, world: World, text: SheetText) -> list[Change]:
        """What makes this the whole sheet. A row that is gone goes back to its stock values."""
        rows = text.rows
        changes = changes_for(world, None, **{self.key: rows})
        standing = rows_in_force(world, self.key)
        kept = {row_key(world, self.key, row[KEYS[self.key]].strip()): row for row in rows}
        for key in kept.keys() - standing.keys() if self.key == "settings" else ():
            if not kept[key].get("value"):
                raise WorldError(f"Give {key} a value.")
        return changes + [Change(self.key, key) for key in standing if key not in kept]


class TableSheet:
    def __init__(self, name: str) -> None:
        self.name, self.key = name, f"table:{fold(name)}"
        self.title = f"table “{name}”"

    def exists(self, world: World) -> bool:
        return bool(world.written_table(self.name))

    def columns(self, world: World) -> Sequence[Column]:
        rows, name = table_rows(world, self.name), fold(self.name)
        weather = name.startswith(("weather", fold(world.config.weather_table)))
        weather |= any(row[column] for row in rows for column in _MODIFIERS)
        result = "Text, which may hold dice (2d4 wolves) and call tables ([bandits], [terrain])"
        if events := stock_event_tables().get(name):
            result = join(sorted(events), "or")
        return [
            Column("roll", 58, "Such as 3, 2-5, <=1 or >=7"),
            Column("result", 0, result),
            *(
                Column(n, 66 if len(n) > 6 else 44, hint)
                for n, hint in _MODIFIERS.items()
                if weather
            ),
            Column("notes", 50 if weather else 130, "For the GM alone"),
        ]

    def text(self, world: World) -> SheetText:
        rows = table_rows(world, self.name) or [{"roll": "1"}]
        return SheetText(rows, next((row["dice"] for row in rows if row.get("dice")), ""))

    def identity(self, row: Row) -> object:
        return row.get("result")

    def named_in(self, problem: Problem, row: Row) -> bool:
        return False

    def changes(self, world: World, text: SheetText) -> list[Change]:
        rows = text.rows
        try:
            if text.dice:
                parse_dice(text.dice)
        except HexnbError as error:  # Left to the rows, it would be told for each of them.
            raise WorldError.listing([Problem("Dice", None, str(error))]) from None
        if {row.get("dice", "") for row in rows} - {""} != {text.dice} - {""}:
            rows = [row | {"dice": text.dice} for row in rows]
        return changes_for(world, {self.name: rows})


Sheet = RowSheet | TableSheet


def sheet_for(key: str, world: World) -> Sheet:
    if key in KEYS:
        return RowSheet(key)
    name = key.removeprefix("table:")
    return TableSheet(world.table(name).name if world.written_table(name) else name)


def key_of(sheet: str, key: str) -> str | None:
    """The grid's sheet that shows a record of the world, if any does."""
    return TableSheet(key).key if sheet == "tables" else sheet if sheet in KEYS else None


def changed_cells(
    sheet: Sheet, columns: Sequence[Column], old: SheetText, new: SheetText
) -> list[list[str]]:
    """For each new row, the columns in which it differs from the old one."""
    was = {sheet.identity(row): row for row in old.rows}
    changed = []
    for place, row in enumerate(new.rows):
        before = old.rows[place] if place < len(old.rows) else {}
        if sheet.identity(before) != sheet.identity(row):
            before = was.get(sheet.identity(row), before)
        changed.append([c.name for c in columns if row.get(c.name, "") != before.get(c.name, "")])
    return changed


def menu(world: World) -> list[tuple[str, str]]:
    """The world's own tables come before the stock ones."""
    tables = [
        (f"{'Table' if fold(name) in world.own.tables else 'Stock'}: {name}", TableSheet(name).key)
        for name in world.table_names
    ]
    return [*((key.capitalize(), key) for key in KEYS), *tables]


def next_roll(rows: Sequence[Row]) -> str:
    """The roll that follows all of these, if one does."""
    try:
        last = max(high for row in rows for _, high in parse_spans(row.get("roll", "")))
    except (HexnbError, ValueError):
        return ""
    return str(last + 1) if last < OPEN else ""
