"""The map's hexes: immutable columns, with edits laid over them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from typing import NamedTuple, Self

from hexnb.grid import Cell, Grid, label_order
from hexnb.persistent import Map
from hexnb.words import fold
from hexnb.world.raw import HEX_COLUMNS

BY_EXAMPLE = "by_example"
"""The column that says whether a hex's terrain was guessed from the map's picture."""


class Hex(NamedTuple):
    cell: Cell
    label: str
    terrain: str
    name: str
    key: str
    region: str
    """The hex's own region, which overrides the one around it. Usually blank."""
    extra: Mapping[str, str]
    by_example: str = ""

    def text(self, grid: Grid) -> dict[str, str]:
        row = dict(zip(HEX_COLUMNS, self[1:6], strict=True)) | dict(self.extra)
        return row | {BY_EXAMPLE: self.by_example} if self.by_example else row


class HexColumns:
    """The hexes as they were read. `columns` holds at least `HEX_COLUMNS`."""

    def __init__(self, cells: Sequence[Cell], columns: Mapping[str, Sequence[str]]) -> None:
        self.row_of = dict(zip(cells, range(len(cells)), strict=True))
        self.columns = columns
        self._known = [columns[name] for name in HEX_COLUMNS]
        self._extra = {name: values for name, values in columns.items() if name not in HEX_COLUMNS}
        self.terrains = frozenset(columns["terrain"])
        self.regions = frozenset(filter(None, columns["region"]))
        self.named: dict[str, list[Cell]] = defaultdict(list)
        for cell, name in compress(zip(cells, columns["name"], strict=True), columns["name"]):
            self.named[fold(name)].append(cell)

    @cached_property
    def by_region(self) -> dict[str, list[Cell]]:
        """The hexes that name a region, under its folded name."""
        keys, names = {name: fold(name) for name in self.regions}, self.columns["region"]
        found = defaultdict(list)
        for cell, name in compress(zip(self.row_of, names, strict=True), names):
            found[keys[name]].append(cell)
        return dict(found)

    def get(self, cell: Cell) -> Hex | None:
        if (row := self.row_of.get(cell)) is None:
            return None
        label, terrain, name, key, region = self._known
        extra = {header: values[row] for header, values in self._extra.items() if values[row]}
        mark = extra.pop(BY_EXAMPLE, "")
        return Hex(cell, label[row], terrain[row], name[row], key[row], region[row], extra, mark)


@dataclass(frozen=True, eq=False)
class Hexes:
    base: HexColumns
    edits: Map[Cell, Hex | None] = field(default_factory=Map)

    def get(self, cell: Cell) -> Hex | None:
        return self.edits[cell] if cell in self.edits else self.base.get(cell)

    def __contains__(self, cell: Cell) -> bool:
        return self.edits[cell] is not None if cell in self.edits else cell in self.base.row_of

    def __iter__(self) -> Iterator[Cell]:
        """Cells in the sheet's order, then added ones by label."""
        removed = {cell for cell, edit in self.edits.items() if edit is None}
        yield from (cell for cell in self.base.row_of if cell not in removed)
        yield from (added.cell for added in self._added())

    def __len__(self) -> int:
        return len(self.base.row_of) + sum(
            (edit is not None) - (cell in self.base.row_of) for cell, edit in self.edits.items()
        )

    def _added(self) -> list[Hex]:
        added = (e for cell, e in self.edits.items() if e and cell not in self.base.row_of)
        return sorted(added, key=lambda edit: label_order(edit.label))

    def replacing(self, cell: Cell, edit: Hex | None) -> Self:
        return type(self)(self.base, self.edits.insert(cell, edit))

    def named(self, name: str) -> list[Cell]:
        wanted = fold(name)
        found = [cell for cell in self.base.named.get(wanted, ()) if cell not in self.edits]
        return found + self._edited_names.get(wanted, [])

    @cached_property
    def _edited_names(self) -> dict[str, list[Cell]]:
        named = defaultdict(list)
        for edit in self.edits.values():
            if edit and edit.name:
                named[fold(edit.name)].append(edit.cell)
        return named

    def naming_region(self, name: str) -> list[Cell]:
        """The hexes that have this name in their `region` column."""
        wanted, edits = fold(name), dict(self.edits.items())
        found = [cell for cell in self.base.by_region.get(wanted, ()) if cell not in edits]
        return found + sorted(c for c, e in edits.items() if e and fold(e.region) == wanted)

    def region_names(self) -> list[str]:
        """One spelling of each name in the `region` column."""
        unedited = (
            name
            for name in self.base.regions
            if any(cell not in self.edits for cell in self.base.by_region[fold(name)])
        )
        names = {*unedited, *(edit.region for edit in self.edits.values() if edit and edit.region)}
        return sorted({fold(name): name for name in sorted(names, reverse=True)}.values())

    def columns(self, grid: Grid) -> dict[str, list[str]]:
        """The whole sheet as text, edits included, in the order of iteration."""
        columns = {name: list(values) for name, values in self.base.columns.items()}
        added = self._added()
        size = len(self.base.row_of) + len(added)
        row_of = self.base.row_of | {e.cell: n for n, e in enumerate(added, len(self.base.row_of))}
        for values in columns.values():
            values.extend([""] * len(added))
        for edit in sorted(filter(None, self.edits.values()), key=lambda edit: edit.label):
            row = edit.text(grid)
            for name in dict.fromkeys([*columns, *row]):
                if name not in columns:
                    columns[name] = [""] * size
                columns[name][row_of[edit.cell]] = row.get(name, "")
        if gone := {row_of.get(cell) for cell, edit in self.edits.items() if edit is None}:
            return {
                name: [value for n, value in enumerate(values) if n not in gone]
                for name, values in columns.items()
            }
        return columns
