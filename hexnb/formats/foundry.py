"""Foundry VTT's RollTable JSON."""

import json
import re
from collections.abc import Mapping

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from hexnb.dice import Table, TableEntry, is_dice, parse_dice
from hexnb.errors import NotationError
from hexnb.formats.foundry_ranges import DrawnRange, close_gaps, split_overlaps
from hexnb.formats.gathered import GatheredWorld, refusal
from hexnb.formats.html_text import plain
from hexnb.formats.rolltables import RollTable, add_tables, name_apart
from hexnb.world.fields import explain

_INLINE_ROLL = re.compile(
    r"\[\[(?:/[a-z]+ )?([^\[\]#]{1,200})(?:#[^\]]{0,200})?\]\](?:\{([^{}]*)\})?"
)
_LINK = re.compile(r"[@&](\w{1,40})\[([^\[\]]{0,200})\](?:\{([^{}]*)\})?")
_ID = re.compile(r"[A-Za-z0-9]{16}")
_DOCUMENTS = {
    "Actor": "a creature",
    "Item": "an item",
    "JournalEntry": "a journal entry",
    "JournalEntryPage": "a journal page",
    "RollTable": "a table",
    "Scene": "a scene",
}
_MOST_DRAWN = 100


class _FoundryResult(BaseModel):
    range: tuple[int, int] | None = None
    weight: int | None = Field(None, ge=0)
    text: str | None = None
    name: str | None = None
    description: str | None = None
    collection: str | None = Field(None, alias="documentCollection")
    uuid: str | None = Field(None, alias="documentUuid")


class _FoundryTable(BaseModel):
    id: str | None = Field(None, alias="_id")
    name: str | None = None
    formula: str | None = None
    results: list[_FoundryResult]


def _link(found: re.Match[str], table_names: Mapping[str, str]) -> str:
    """Foundry labels a bare link by looking up its target, which an export doesn't hold."""
    kind, target, label = found.groups()
    if not label and kind not in {"UUID", "Compendium", *_DOCUMENTS}:
        return target
    path = f"{kind}.{target}".partition("#")[0].split(".")
    last = path.pop()
    label = label or table_names.get(last) or ("" if _ID.fullmatch(last) else last)
    if not label:
        return f"({_DOCUMENTS.get(path[-1], 'a document')} in Foundry)"
    return f"[{label}]" if "RollTable" in path else label


def _words(result: _FoundryResult, table_names: Mapping[str, str]) -> str:
    parts = (plain(text) for text in (result.name, result.text or result.description) if text)
    first, *rest = list(dict.fromkeys(filter(None, parts))) or ["—"]
    if "RollTable" in f"{result.collection}{result.uuid}":
        first = f"[{first}]"
    text = _INLINE_ROLL.sub(lambda roll: roll[2] or roll[1].strip(), ": ".join([first, *rest]))
    return _LINK.sub(lambda link: _link(link, table_names), text)


def _name(table: _FoundryTable) -> str:
    return plain(table.name or "").replace("[", "(").replace("]", ")")


def _ranges(table: _FoundryTable, source: str) -> list[DrawnRange]:
    spans, top = [], 0
    for result in table.results:
        low, top = sorted(result.range or (top + 1, top + (result.weight or 1)))
        spans.append((low, top))
    ranges = []
    for found in split_overlaps(spans):
        if len(found.results) > _MOST_DRAWN:
            message = f"Table “{_name(table)}” draws over {_MOST_DRAWN} results on a {found.low}."
            raise refusal(source, f"{message} Normalize its ranges in Foundry.")
        ranges.append(found)
    return ranges


def _without_gaps(ranges: list[DrawnRange], dice: str) -> list[DrawnRange]:
    entries = [TableEntry(((low, high),), "") for low, high, _ in ranges]
    try:
        return close_gaps(ranges, parse_dice(dice) if dice else Table.of("", entries).dice)
    except NotationError:
        return []  # The table is too long for any die, which the world's checks report.


def _rolled(
    table: _FoundryTable, table_names: Mapping[str, str], source: str, gathered: GatheredWorld
) -> RollTable:
    name, dice, ranges = _name(table), (table.formula or "").strip(), _ranges(table, source)
    if dice and not is_dice(dice):
        gathered.note(source, f"Table “{name}” is rolled by its ranges, not by “{dice[:60]}”.")
        dice = ""
    if not ranges:
        gathered.note(source, f"Left out table “{name}”, which is empty.")
    elif closed := _without_gaps(ranges, dice):
        old, dice, ranges = dice or "die", f"d{closed[-1].high}", closed
        message = f"Table “{name}” has gaps, which Foundry rerolls. Its {old} became {dice}"
        gathered.note(source, f"{message}, with the same odds.")
    texts = [_words(result, table_names) for result in table.results]
    rows = [
        (drawn[0] + 1, {"roll": f"{low} to {high}", "result": "; ".join(texts[n] for n in drawn)})
        for low, high, drawn in ranges
    ]
    return RollTable(name, dice, rows)


def read_foundry(text: str, source: str, title: str, gathered: GatheredWorld) -> None:
    """One table, or a list of them."""
    try:
        data = json.loads(text)
        found = TypeAdapter(list[_FoundryTable]).validate_python(
            data if isinstance(data, list) else [data]
        )
    except json.JSONDecodeError as error:
        message = f"This is not JSON ({error.msg.lower()}). Export the table from Foundry again."
        raise refusal(source, message, error.lineno) from error
    except (ValueError, RecursionError) as error:
        why = explain(error, "is missing.")[0] if isinstance(error, ValidationError) else ""
        message = f"This is not a Foundry RollTable. {why} Right-click a table and Export Data."
        raise refusal(source, message) from error
    names = {table.id: _name(table) for table in found if table.id}
    tables = [_rolled(table, names, source, gathered) for table in found]
    name_apart(tables, gathered, title)
    add_tables(tables, source, gathered)
