"""Where a world keeps the GM's text, which may hold links."""

import textwrap
from collections.abc import Iterator
from typing import Any, NamedTuple

from hexnb.grid import Cell, Grid
from hexnb.world.world import World

TEXT_FIELDS = {
    "hexes": ("key",),
    "features": ("read_aloud", "notes"),
    "people": ("role", "known", "notes"),
    "creatures": ("treasure", "notes"),
    "rumors": ("wording", "notes"),
    "factions": ("goal",),
    "events": ("read_aloud", "notes"),
    "tables": ("result", "notes"),
    "regions": (),
    "barriers": ("notes",),
}
"""The GM's own columns hold text too."""


class Source(NamedTuple):
    """A row that holds text. A hex's key is its label."""

    sheet: str
    key: str
    name: str
    cell: Cell | None

    def title(self, grid: Grid) -> str:
        """`0507 Oakhurst`, `Old mill (0402)` or `the table “wilds”`."""
        label = grid.label(self.cell) if self.cell else ""
        if self.sheet == "hexes":
            return f"{label} {self.name}".strip()
        if self.sheet in {"tables", "rumors"}:
            return f"the {self.sheet[:-1]} “{textwrap.shorten(self.name, 40, placeholder='…')}”"
        return f"{self.name} ({label})" if label else self.name


def text_of(sheet: str, record: Any) -> str:
    if sheet == "tables":
        return "\n".join(f"{row.result}\n{row.notes}" for row in record.rows)
    fields = [getattr(record, field) for field in TEXT_FIELDS[sheet]]
    return "\n".join([*fields, *record.extra.values()])


def source_of(sheet: str, record: Any) -> Source:
    match sheet:
        case "hexes":
            return Source(sheet, record.label, record.name, record.cell)
        case "features":
            return Source(sheet, record.id, record.name, record.hex)
        case "rumors":
            return Source(sheet, record.id, record.wording, None)
        case "tables":
            return Source(sheet, record.key, record.table.name, None)
        case "barriers":
            return Source(sheet, record.key, record.kind, record.hexes[0])
        case "regions":
            return Source(sheet, record.key, record.name, record.centre)
    return Source(sheet, record.key, record.name, None)


def note_source(day: int, cell: Cell) -> Source:
    """The GM's notes are kept in the campaign, and can link too."""
    return Source("notes", "", f"note of day {day}", cell)


def every_text(world: World) -> Iterator[tuple[Source, str]]:
    for sheet in TEXT_FIELDS:
        rows = getattr(world.own, sheet)
        for record in map(world.hex, rows) if sheet == "hexes" else rows:
            if (text := text_of(sheet, record)).strip():
                yield source_of(sheet, record), text
