"""Edits to the world, and what is written beside it. These go in the prep history."""

from typing import Any

from hexnb.errors import RuleError, WorldError
from hexnb.rules.commands.arguments import Label, Name, Text, Where, Words
from hexnb.rules.events import NoteAdded, PinChanged, ReportWritten
from hexnb.rules.turn import Turn
from hexnb.words import count
from hexnb.world import Change, amend, table_change
from hexnb.world.settings import setting_name


def key_hex(turn: Turn, hex: Where, key: Text | None = None, name: Label | None = None) -> None:
    """M2."""
    label = turn.label(turn.world.cell(hex))
    given = {column: text for column, text in (("key", key), ("name", name)) if text is not None}
    turn.title = f"Key {label}"
    turn.edit([amend(turn.world, "hexes", label, given)], f"Keyed {label}.")


def set_table(turn: Turn, name: Name, rows: list[dict[str, str]]) -> None:
    if not any(map(any, map(dict.values, rows))):
        raise WorldError(f"Table “{name}” has no rows. Give it a roll and a result.")
    turn.title = f"Table {name}"
    turn.edit([table_change(name, rows)], f"Table “{name}” now has {count(len(rows), 'row')}.")


def set_setting(turn: Turn, name: Name, value: Any) -> None:
    """None goes back to the default."""
    try:
        key = setting_name(name)
    except ValueError as error:
        raise WorldError(str(error)) from None
    turn.title = f"Setting {key}"
    if value is None:
        turn.edit([Change("settings", key)], f"{key} is back at its default.")
    else:
        row = {"setting": key, "value": value}
        turn.edit([amend(turn.world, "settings", key, row)], f"{key} is now {value}.")


def note(turn: Turn, text: Words, hex: Where | None = None) -> None:
    turn.title = "Note"
    turn.emit(NoteAdded(), text, None if hex is None else turn.world.cell(hex))


def pin(turn: Turn, hex: Where, text: Text) -> None:
    """M13. A pin may lie off the map, since the Mapper doesn't know where that ends."""
    cell = turn.world.locate(hex)
    turn.title = f"Mapper's note on {turn.label(cell)}"
    turn.emit(PinChanged(cell, text), f"Mapper: {text}" if text else "Note removed.", cell)


def write_report(turn: Turn, text: Text, expedition: int | None = None) -> None:
    """M13."""
    latest = turn.state.expedition.number
    number = latest if expedition is None else expedition
    if not 1 <= number <= latest:
        raise RuleError(
            f"There has been no expedition{f' {number}' if number else ''} to report on."
        )
    turn.title = f"Report of expedition {number}"
    turn.emit(ReportWritten(number, text), f"Report {'saved' if text else 'removed'}.")
