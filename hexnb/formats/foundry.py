"""Foundry VTT's RollTable JSON."""

import json
import re

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from hexnb.formats.draft import Draft, refusal
from hexnb.formats.html_text import plain
from hexnb.formats.rolltables import RollTable, add_tables, is_dice, name_apart
from hexnb.world.fields import explain

_INLINE_ROLL = re.compile(
    r"\[\[(?:/[a-z]+ )?([^\[\]#]{1,200})(?:#[^\]]{0,200})?\]\](?:\{([^{}]*)\})?"
)
_LINK = re.compile(r"[@&]\w{1,40}\[([^\[\]]{0,200})\](?:\{([^{}]*)\})?")


class _Result(BaseModel):
    range: tuple[int, int] | None = None
    weight: int | None = Field(None, ge=0)
    text: str | None = None
    name: str | None = None
    description: str | None = None
    collection: str | None = Field(None, alias="documentCollection")
    uuid: str | None = Field(None, alias="documentUuid")


class _Table(BaseModel):
    name: str | None = None
    formula: str | None = None
    results: list[_Result]


def _link(found: re.Match[str]) -> str:
    label = found[2] or found[1]
    return f"[{label}]" if found[2] and "RollTable" in found[0] else label


def _words(result: _Result) -> str:
    parts = (plain(text) for text in (result.name, result.text or result.description) if text)
    first, *rest = list(dict.fromkeys(filter(None, parts))) or ["—"]
    if "RollTable" in f"{result.collection}{result.uuid}":
        first = f"[{first}]"
    text = _INLINE_ROLL.sub(lambda roll: roll[2] or roll[1].strip(), ": ".join([first, *rest]))
    return _LINK.sub(_link, text)


def _rolled(table: _Table, source: str, draft: Draft) -> RollTable:
    entries: dict[tuple[int, int], tuple[int, list[str]]] = {}
    top = 0
    for number, result in enumerate(table.results, 1):
        span = result.range or (top + 1, top + (result.weight or 1))
        top = span[1]
        # Foundry draws every result whose range holds the roll.
        entries.setdefault(span, (number, []))[1].append(_words(result))
    rows = [
        (number, {"roll": f"{low} to {high}", "result": "; ".join(texts)})
        for (low, high), (number, texts) in entries.items()
    ]
    name, dice = plain(table.name or ""), (table.formula or "").strip()
    if dice and not is_dice(dice):
        draft.note(source, f"Table “{name}” is rolled by its ranges, not by “{dice[:60]}”.")
        dice = ""
    last = max((high for _, high in entries), default=0)
    if last > 0 and dice.lower() in {f"d{last + 1}", f"1d{last + 1}"}:
        draft.note(source, f"Table “{name}” ends at {last}, so its {dice} became d{last}.")
        dice = f"d{last}"
    if not rows:
        draft.note(source, f"Left out table “{name}”, which is empty.")
    return RollTable(name.replace("[", "(").replace("]", ")"), dice, rows)


def read_foundry(text: str, source: str, title: str, draft: Draft) -> None:
    """One table, or a list of them."""
    try:
        data = json.loads(text)
        found = TypeAdapter(list[_Table]).validate_python(
            data if isinstance(data, list) else [data]
        )
    except json.JSONDecodeError as error:
        message = f"This is not JSON ({error.msg.lower()}). Export the table from Foundry again."
        raise refusal(source, message, error.lineno) from error
    except (ValueError, RecursionError) as error:
        why = explain(error, "is missing.")[0] if isinstance(error, ValidationError) else ""
        message = f"This is not a Foundry RollTable. {why} Right-click a table and Export Data."
        raise refusal(source, message) from error
    tables = [_rolled(table, source, draft) for table in found]
    name_apart(tables, draft, title)
    add_tables(tables, source, draft)
