"""What the grid can show: each table, the terrains, regions and settings, and the rule sheets."""

from collections.abc import Iterator, Sequence

from hexnb.campaign.tunable_rows import KEYS, changes_for, row_key, rows_in_force, table_rows
from hexnb.dice import parse_dice, parse_spans
from hexnb.dice.tables import OPEN
from hexnb.errors import HexnbError, Problem, WorldError
from hexnb.experiments.draft_history import SheetText
from hexnb.widgets.designer.columns import COLUMNS, EFFECTS, FORMULA, WEATHER_COLUMNS
from hexnb.widgets.designer.grid import SheetColumn
from hexnb.widgets.designer.rule_sheet import RuleSheet
from hexnb.words import fold, join
from hexnb.world import Change, World, amend
from hexnb.world.comparing import Row
from hexnb.world.creature_mentions import mentions
from hexnb.world.procedure import RULE_SHEETS
from hexnb.world.raw import known_columns
from hexnb.world.rule_sentences import effects_phrase
from hexnb.world.table_events import stock_event_tables
from hexnb.world.threat import creature_threat

_NAMED_SHEETS = (*KEYS, "rules", "actions", "supplies", "choices")
_WHEN = f"Rows that share this are a whole table, which is rolled while it holds. {FORMULA}"
_THREAT = "How dangerous the entry is. Blank takes that of the creatures that it names"


class RowSheet:
    """Settings, terrains or regions: a row for each name."""

    def __init__(self, key: str) -> None:
        self.key = self.title = key

    def exists(self, world: World) -> bool:
        return True

    def columns(self, world: World, text: SheetText) -> Sequence[SheetColumn]:
        """Columns that the procedure or the world has added come after the third."""
        listed = COLUMNS[self.key]
        known = {*known_columns(self.key), *(column.name for column in listed)}
        added = dict.fromkeys(name for row in text.rows for name in row if name not in known)
        return [*listed[:3], *(SheetColumn(name, 64) for name in added), *listed[3:]]

    def captions(self, world: World, text: SheetText) -> list[str]:
        return []

    def text(self, world: World) -> SheetText:
        """Settings with a range of values come first, since those are the ones to balance."""
        rows = rows_in_force(world, self.key)
        declared = world.ruleset.settings if self.key == "settings" else {}
        first = {name: rows[name] for name, setting in declared.items() if setting.allowed}
        return SheetText(list((first | rows).values()))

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
        for key, row in kept.items() if self.key == "settings" else ():
            about, old = row.get("about", "").strip(), standing.get(key, {})
            if about and row.get("value") and about != old.get("about") and not old.get("default"):
                meant = {"setting": key, "value": row["value"], "meaning": about}
                changes = [change for change in changes if change.key != key]
                changes.append(amend(world, self.key, key, meant))
        return changes + [Change(self.key, key) for key in standing if key not in kept]


def _threat_source(world: World, result: str) -> str:
    named = {each.creature.key: each.creature for each in mentions(world.own.creatures, result)}
    threats = [f"{each.name} {creature_threat(world, each):g} each" for each in named.values()]
    return f"Threat: {join(threats)}." if threats else ""


class TableSheet:
    def __init__(self, name: str) -> None:
        self.name, self.key = name, f"table:{fold(name)}"
        self.title = f"table “{name}”"

    def exists(self, world: World) -> bool:
        return bool(world.written_table(self.name))

    def columns(self, world: World, text: SheetText) -> Sequence[SheetColumn]:
        rows, name = table_rows(world, self.name), fold(self.name)
        weather = name.startswith(("weather", fold(world.config.weather_table)))
        weather |= any(row[column.name] for row in rows for column in WEATHER_COLUMNS)
        result = "Text, which may hold dice (2d4 wolves) and call tables ([bandits], [terrain])"
        if events := stock_event_tables().get(name):
            result = join(sorted(events), "or")
        used = {column for row in rows for column, cell in row.items() if cell}
        return [
            SheetColumn("roll", 50, "Such as 3, 2-5, <=1 or >=7"),
            SheetColumn("result", 120 if weather else 250, result, grows=True),
            *(WEATHER_COLUMNS if weather else ()),
            SheetColumn("when", 80 if "when" in used else 44, _WHEN, wraps=True),
            *(
                [SheetColumn("dice", 40, "The dice of this row's variant")]
                if "when" in used
                else ()
            ),
            SheetColumn("then", 110 if "then" in used else 44, EFFECTS),
            *(() if weather or events else [SheetColumn("threat", 42, _THREAT)]),
            SheetColumn("uses", 36, "How often it can come up. Blank is without limit"),
            SheetColumn("notes", 260 if "notes" in used else 50, "For the GM alone"),
        ]

    def text(self, world: World) -> SheetText:
        rows = table_rows(world, self.name) or [{"roll": "1"}]
        return SheetText(rows, next((row["dice"] for row in _usual(rows) if row.get("dice")), ""))

    def captions(self, world: World, text: SheetText) -> list[str]:
        """What each entry in force does, and where its threat comes from, in words."""
        in_force = {row["then"] for row in table_rows(world, self.name)} - {""}
        rated = any(column.name == "threat" for column in self.columns(world, text))

        def sentences(row: Row) -> Iterator[str]:
            if row.get("then") in in_force:
                yield f"Then: {effects_phrase(row['then'], world.ruleset)}."
            if rated and row.get("result") and not row.get("threat"):
                yield _threat_source(world, row["result"])

        return [" ".join(sentences(row)).strip() for row in text.rows]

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
        if {row.get("dice", "") for row in _usual(rows)} - {""} != {text.dice} - {""}:
            rows = [row if row.get("when") else row | {"dice": text.dice} for row in rows]
        return changes_for(world, {self.name: rows})


def _usual(rows: Sequence[Row]) -> list[Row]:
    """The rows that are rolled when no variant holds."""
    return [row for row in rows if not row.get("when")]


Sheet = RowSheet | RuleSheet | TableSheet


def sheet_for(key: str, world: World) -> Sheet:
    if key in KEYS:
        return RowSheet(key)
    if key in RULE_SHEETS:
        return RuleSheet(key)
    name = key.removeprefix("table:")
    return TableSheet(world.table(name).name if world.written_table(name) else name)


def key_of(sheet: str, key: str) -> str | None:
    """The grid's sheet that shows a record of the world, if any does."""
    return TableSheet(key).key if sheet == "tables" else sheet if sheet in _NAMED_SHEETS else None


def changed_cells(
    sheet: Sheet, columns: Sequence[SheetColumn], old: SheetText, new: SheetText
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
    return [*((key.capitalize(), key) for key in _NAMED_SHEETS), *tables]


def next_roll(rows: Sequence[Row]) -> str:
    """The roll that follows all the usual rows, if one does."""
    try:
        last = max(high for row in _usual(rows) for _, high in parse_spans(row.get("roll", "")))
    except (HexnbError, ValueError):
        return ""
    return str(last + 1) if last < OPEN else ""
