"""A travel procedure: a few sheets that hold no code. A campaign stores its own copy."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from hexnb.errors import RuleError, WorldError
from hexnb.grid import Grid
from hexnb.words import fold, hint
from hexnb.world import stock
from hexnb.world.parse import Parser
from hexnb.world.procedure_records import ActionRow, Choice, Rule, Supply
from hexnb.world.raw import RawSheet
from hexnb.world.records import Setting, TerrainRow, WrittenTable
from hexnb.world.rows import Rows

RULE_SHEETS = ("supplies", "choices", "actions", "rules")
PROCEDURE_SHEETS = ("settings", "terrains", "tables", *RULE_SHEETS)
DEFAULT = stock.PROCEDURES[0]
NONE = "none"
"""What every procedure starts from: terrains, tables and means of travel, but no action."""


@dataclass(frozen=True, eq=False, repr=False)
class Procedure:
    name: str
    settings: Rows[Setting]
    terrains: Rows[TerrainRow]
    tables: Rows[WrittenTable]
    supplies: Rows[Supply]
    choices: Rows[Choice]
    actions: Rows[ActionRow]
    rules: Rows[Rule]

    def __repr__(self) -> str:
        return f"<Procedure “{self.name}”>"

    def rows(self, sheet: str) -> Iterator[dict[str, str]]:
        """A sheet's rows as text, without their blanks."""
        grid = Grid()
        for record in getattr(self, sheet):
            for row in record.rows if sheet == "tables" else [record]:
                yield {column: text for column, text in row.text(grid).items() if text}

    def to_json(self) -> str:
        return _to_json(self)

    def changed(self, name: str, sheets: Mapping[str, Rows[Any]]) -> "Procedure":
        """This procedure with rows added, replaced or removed."""
        merged = {s: overlaid(getattr(self, s), sheets.get(s, Rows())) for s in PROCEDURE_SHEETS}
        return Procedure(name, **merged)


def overlaid(base: Rows[Any], changes: Rows[Any]) -> Rows[Any]:
    """A row replaces its namesake. Settings, terrains and supplies keep what it leaves blank."""
    for row in changes:
        old, new = base.get(row.key), row
        if old and isinstance(row, Setting | TerrainRow | Supply):
            given = {k: v for k, v in row if v not in (None, "")} | {"extra": old.extra | row.extra}
            new = old.model_copy(update=given)
        base = base.replacing(row.key, None if getattr(row, "removes", False) else new)
    return base


def _parsed(sheets: Mapping[str, RawSheet]) -> dict[str, Rows[Any]]:
    parser = Parser()
    rows = {name: Rows.of(parser.records(name, sheet)) for name, sheet in sheets.items()}
    if parser.problems:
        raise WorldError.listing(parser.problems)
    return rows


def stock_procedure(name: str) -> Procedure:
    spelled = fold(str(name)).replace("_", "-").replace(" ", "-")
    if spelled not in (*stock.PROCEDURES, NONE):
        raise RuleError(f"There is no procedure “{name}”.{hint(str(name), stock.PROCEDURES)}")
    return _stock_procedure(spelled)


@cache
def _stock_procedure(name: str) -> Procedure:
    if name != NONE:
        return _stock_procedure(NONE).changed(name, _parsed(stock.procedure_sheets(name)))
    terrains = Rows.of(row.model_copy(update={"extra": {}}) for row in stock.terrains())
    empty: dict[str, Any] = dict.fromkeys(RULE_SHEETS, Rows())
    return Procedure(name, stock.settings(), terrains, stock.tables(), **empty)


@lru_cache(maxsize=16)
def _to_json(procedure: Procedure) -> str:
    sheets = {sheet: list(procedure.rows(sheet)) for sheet in PROCEDURE_SHEETS}
    return json.dumps(sheets, ensure_ascii=False)


@lru_cache(maxsize=16)
def procedure_from_json(name: str, text: str) -> Procedure:
    if name in stock.PROCEDURES and stock_procedure(name).to_json() == text:
        return stock_procedure(name)
    written = json.loads(text)
    sheets = {sheet: RawSheet.of_rows(written[sheet], sheet) for sheet in PROCEDURE_SHEETS}
    return Procedure(name, **_parsed(sheets))
