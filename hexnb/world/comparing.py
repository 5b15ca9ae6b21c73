"""Which records differ between two worlds, and the world as it was last imported."""

from collections import defaultdict
from collections.abc import Container, Iterable
from typing import TypeAlias

from hexnb.world.edits import Change, rows_of
from hexnb.world.world import World

Row: TypeAlias = dict[str, str]
Written: TypeAlias = tuple[Row, ...]
"""What stands under one key: no row, one row, or a table's rows."""


def differing(a: World, b: World, sheet: str) -> list[str]:
    """The keys under which two worlds on one grid may differ, in the second's order."""
    if sheet == "hexes":
        return _differing_hexes(a, b)
    old, new = getattr(a.own, sheet), getattr(b.own, sheet)
    if old is new:
        return []
    changed = [r.key for r in new if (was := old.get(r.key)) is not r and was != r]
    return changed + [record.key for record in old if record.key not in new]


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
    """The world that a campaign began with, under what each later import changed."""

    def __init__(self, first: World, changes: Iterable[Change] = ()) -> None:
        self.first = first
        self._since: dict[str, dict[str, Written]] = defaultdict(dict)
        for change in changes:
            self._since[change.sheet][change.key] = change.rows

    def rows(self, sheet: str, key: str) -> Written:
        later = self._since[sheet].get(key)
        return rows_of(self.first, sheet, key) if later is None else later

    def ever(self, sheet: str) -> Container[str]:
        """The keys that a later import has added, changed or removed."""
        return self._since[sheet]

    def differing(self, world: World, sheet: str) -> list[str]:
        return list(dict.fromkeys([*differing(self.first, world, sheet), *self._since[sheet]]))
