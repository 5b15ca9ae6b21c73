"""What all the edits to a world add up to, in a form that is quick to save and to lay over it."""

from collections import defaultdict
from typing import Any, NamedTuple

from hexnb.errors import WorldError
from hexnb.grid import Cell, Grid
from hexnb.world import RawSheet, World
from hexnb.world.build_steps import with_sheet
from hexnb.world.hexes import Hex, Hexes
from hexnb.world.parse import Parser
from hexnb.world.raw import GROUPED_SHEETS
from hexnb.world.records import RECORDS
from hexnb.world.rows import Rows


class SheetEdits(NamedTuple):
    gone: list[str]
    """The keys of the first world's records that have been changed or removed."""
    places: dict[str, int]
    """Where each new or changed record stands in the sheet, by key and in order."""
    written: list[dict[str, list[str]]]
    """Those records as columns of text. Records that have the same columns are together."""


class SavedEdits(NamedTuple):
    hexes: list[Hex]
    removed_hexes: list[Cell]
    sheets: dict[str, SheetEdits]


def edits_since(first: World, world: World) -> SavedEdits:
    """`world` must be what some edits made of `first`."""
    hexes = world.own.hexes.edits
    sheets = ((name, getattr(first.own, name), getattr(world.own, name)) for name in RECORDS)
    return SavedEdits(
        sorted(filter(None, hexes.values())),
        [cell for cell, hex in hexes.items() if hex is None],
        {
            name: _sheet_edits(name, old, new, world.grid)
            for name, old, new in sheets
            if old is not new
        },
    )


def with_edits(first: World, edits: SavedEdits) -> World:
    """It shares every unedited record with `first`, as a world does that is edited step by step."""
    hexes = {hex.cell: hex for hex in edits.hexes} | dict.fromkeys(edits.removed_hexes)
    old = first.own.hexes
    world = with_sheet(first, "hexes", Hexes(old.base, old.edits.update(hexes)))
    for name, sheet in edits.sheets.items():
        world = with_sheet(world, name, _edited(name, getattr(first.own, name), sheet, first.grid))
    return world


def _sheet_edits(name: str, old: Rows[Any], new: Rows[Any], grid: Grid) -> SheetEdits:
    places, alike = {}, defaultdict[tuple[str, ...], list[dict[str, str]]](list)
    for place, record in enumerate(new):
        if old.get(record.key) is not record:
            places[record.key] = place
            rows = [row.text(grid) for row in (record.rows if name in GROUPED_SHEETS else [record])]
            alike[tuple(dict.fromkeys(column for row in rows for column in row))] += rows
    return SheetEdits(
        [record.key for record in old if new.get(record.key) is not record],
        places,
        [{c: [row.get(c, "") for row in rows] for c in columns} for columns, rows in alike.items()],
    )


def _edited(name: str, old: Rows[Any], edits: SheetEdits, grid: Grid) -> Rows[Any]:
    parser, gone = Parser(grid), set(edits.gone)
    sheets = (RawSheet(columns, name) for columns in edits.written)
    read = {record.key: record for sheet in sheets for record in parser.records(name, sheet)}
    if parser.problems:
        raise WorldError.listing(parser.problems)
    records = [record for record in old if record.key not in gone]
    for key, place in edits.places.items():
        records.insert(place, read[key])
    return Rows.of(records)
