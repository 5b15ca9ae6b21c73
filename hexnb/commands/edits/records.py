"""What the commands that edit a world's records share."""

from collections.abc import Iterable, Mapping

from hexnb.errors import RuleError
from hexnb.grid import Cell
from hexnb.rules.events import WorldEdited
from hexnb.rules.turn import Turn
from hexnb.words import fold, hint, join
from hexnb.world import Change, amend, rows_of
from hexnb.world.edits import check_removals
from hexnb.world.raw import column_name, known_columns

RowValues = dict[str, str]
"""Columns of a row, as a sheet writes them. A blank one is cleared."""


def columns(turn: Turn, sheet: str, key: str, details: Mapping[str, str]) -> RowValues:
    """The details under their columns' names. An unknown one is a likely slip, so is refused."""
    own = (name for row in rows_of(turn.world, sheet, key) for name in row)
    allowed = [name for name in dict.fromkeys([*known_columns(sheet), *own]) if name != "id"]
    named = {column_name(sheet, name): text for name, text in details.items()}
    for name in named:
        if name not in allowed:
            raise RuleError(f"There is no “{name}” to set in {sheet}.{hint(name, allowed)}")
    return named


def as_listed(turn: Turn, cells: Iterable[Cell]) -> str:
    """Hexes as one cell of a sheet holds them."""
    return turn.world.grid.numbers.join(map(turn.label, cells))


def drop(turn: Turn, sheet: str, keys: Iterable[str], text: str = "") -> None:
    """Remove records that nothing stands on any more.

    `Turn.edit` would check the whole world for what they leave dangling: slow on a large map.
    """
    if changes := tuple(Change(sheet, key) for key in keys):
        check_removals(turn.world, changes)
        turn.emit(WorldEdited(changes), text)


def save_named(turn: Turn, sheet: str, key: str, details: RowValues, text: str) -> None:
    """Add or change a record whose key is its name."""
    save_row(turn, amend(turn.world, sheet, key, details), text)


def save_row(turn: Turn, change: Change, text: str) -> None:
    """As `save_named`, given the whole row."""
    sheet, key = change.sheet, change.key
    name = change.rows[0].get("name", "")
    if fold(name) != key:
        if fold(name) in getattr(turn.world.own, sheet):
            raise RuleError(f"“{name}” is already among the {sheet}. Pick another name.")
        drop(turn, sheet, filter(None, [key]))
        change = Change(sheet, "", change.rows)
    turn.edit([change], text)


def unlock_nothing(turn: Turn, id: str) -> str:
    """Free the secrets whose clue is about to go. Returns a sentence on them, if there are any."""
    locked = turn.world.own.features.under(f"unlocked by:{id}")
    turn.edit([amend(turn.world, "features", f.id, {"unlocked_by": ""}) for f in locked])
    return f" Nothing now unlocks {join(f.name for f in locked)}." if locked else ""
