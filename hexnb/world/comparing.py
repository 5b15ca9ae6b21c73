"""Which records differ between two worlds, and the world as it was last imported."""

import secrets
from collections import defaultdict
from collections.abc import Iterable
from typing import TypeAlias

from hexnb.world.edits import Change, rows_of
from hexnb.world.raw import SHEETS
from hexnb.world.world import World

Row: TypeAlias = dict[str, str]
Written: TypeAlias = tuple[Row, ...]
"""What stands under one key: no row, one row, or a table's rows."""


def new_origin() -> str:
    """A name for an export. It begins with a word, so that no spreadsheet takes it for a number."""
    return f"export-{secrets.token_hex(8)}"


def differing(a: World, b: World, sheet: str) -> list[str]:
    """The keys under which two worlds on one grid may differ, in the second's order."""
    if sheet == "hexes":
        return _differing_hexes(a, b)
    old, new = getattr(a.own, sheet), getattr(b.own, sheet)
    if old is new:
        return []
    changed = [r.key for r in new if (was := old.get(r.key)) is not r and was != r]
    return changed + [record.key for record in old if record.key not in new]


def changes_between(a: World, b: World, sheets: Iterable[str] = SHEETS) -> list[Change]:
    """What turns one world into another on the same grid."""
    return [
        Change(sheet, key, rows)
        for sheet in sheets
        for key in differing(a, b, sheet)
        if (rows := rows_of(b, sheet, key)) != rows_of(a, sheet, key)
    ]


def _differing_hexes(a: World, b: World) -> list[str]:
    if a.own.hexes.base is b.own.hexes.base:
        edited = {*a.own.hexes.edits.keys(), *b.own.hexes.edits.keys()}
        return sorted(map(a.grid.label, edited))
    sheets = a.sheet("hexes"), b.sheet("hexes")
    names = list(dict.fromkeys(name for sheet in sheets for name in sheet.columns))
    old, new = (
        set(zip(*(sheet.columns.get(name) or [""] * len(sheet) for name in names), strict=True))
        for sheet in sheets
    )
    label = names.index("hex")
    return sorted({row[label] for row in old ^ new})


class LastImport:
    """A file as it was last seen: the campaign's first world, under the changes made since."""

    def __init__(self, first: World, changes: Iterable[Change] = (), origin: str = "") -> None:
        self.first, self.origin = first, origin
        self._since: dict[str, dict[str, Written]] = defaultdict(dict)
        for change in changes:
            self._since[change.sheet][change.key] = change.rows

    def rows(self, sheet: str, key: str) -> Written:
        later = self._since[sheet].get(key)
        return rows_of(self.first, sheet, key) if later is None else later

    def ever(self, sheet: str) -> Iterable[str]:
        """The keys that a later import has added, changed or removed."""
        return self._since[sheet]

    def differing(self, world: World, sheet: str) -> list[str]:
        return list(dict.fromkeys([*differing(self.first, world, sheet), *self._since[sheet]]))
