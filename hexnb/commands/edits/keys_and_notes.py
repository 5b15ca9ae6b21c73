"""What is written beside the map: a hex's key, notes, the Mapper's pins and reports."""

from hexnb.commands.arguments import NameOrBlank, Text, Where, Words
from hexnb.errors import RuleError
from hexnb.rules.events import NoteAdded, ReportWritten
from hexnb.rules.mapper_notes import note_change
from hexnb.rules.turn import Turn
from hexnb.world import amend


def key_hex(
    turn: Turn, hex: Where, key: Text | None = None, name: NameOrBlank | None = None
) -> None:
    label = turn.label(turn.world.cell(hex))
    given = {column: text for column, text in (("key", key), ("name", name)) if text is not None}
    turn.title = f"Key {label}"
    turn.edit([amend(turn.world, "hexes", label, given)], f"Keyed {label}.")


def note(turn: Turn, text: Words, hex: Where | None = None) -> None:
    turn.title = "Note"
    turn.emit(NoteAdded(), text, None if hex is None else turn.world.cell(hex))


def pin(turn: Turn, hex: Where, text: Text) -> None:
    """A pin may lie off the map, since the Mapper doesn't know where that ends."""
    cell = turn.world.locate(hex)
    turn.title = f"Mapper's note on {turn.label(cell)}"
    change = note_change(turn.prep, turn.state, cell, text)
    turn.emit(change, f"Mapper: {text}" if text else "Note removed.", cell)


def write_report(turn: Turn, text: Text, expedition: int | None = None) -> None:
    latest = turn.state.expedition.number
    number = latest if expedition is None else expedition
    if not 1 <= number <= latest:
        raise RuleError(
            f"There has been no expedition{f' {number}' if number else ''} to report on."
        )
    turn.title = f"Report of expedition {number}"
    turn.emit(ReportWritten(number, text), f"Report {'saved' if text else 'removed'}.")
