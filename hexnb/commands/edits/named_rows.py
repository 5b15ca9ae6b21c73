"""What editing creatures and people share: a name for a key, and any columns."""

from hexnb.commands.edits.records import RowValues, save_row
from hexnb.rules.turn import Turn
from hexnb.words import fold
from hexnb.world import Change, World, rows_of
from hexnb.world.creature_stats import stat_columns
from hexnb.world.raw import column_name, known_columns


def as_spelled(world: World, sheet: str, details: RowValues) -> RowValues:
    """Any column is allowed. `ac` goes under the sheet's `AC`, and doesn't start another."""
    own = stat_columns(getattr(world.own, sheet))
    spelled = {fold(header): header for header in own}

    def header(name: str) -> str:
        # A sheet may have a `Description` of its own besides its notes.
        column = name if name in own else column_name(sheet, name)
        is_there = column in {*own, *known_columns(sheet)}
        return column if is_there else spelled.get(fold(name), column)

    return {header(name): text for name, text in details.items()}


def save(turn: Turn, sheet: str, key: str, details: RowValues, text: str) -> None:
    old = rows_of(turn.world, sheet, key)
    row = dict.fromkeys(known_columns(sheet), "") | (old[0] if old else {}) | details
    save_row(turn, Change(sheet, key, ({k: v.strip() for k, v in row.items()},)), text)
