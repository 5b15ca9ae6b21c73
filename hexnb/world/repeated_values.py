"""Gives a value one cell in an export, where the world and its rules each have one for it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from hexnb.formulas import as_word
from hexnb.world import stock
from hexnb.world.build_steps import with_sheet
from hexnb.world.procedure import RULE_SHEETS, overlaid
from hexnb.world.procedure_records import Supply
from hexnb.world.records import TerrainRow
from hexnb.world.rows import Rows
from hexnb.world.terrain import Terrain
from hexnb.world.world import World

_TERRAIN_VALUES = tuple(name for name in TerrainRow.model_fields if name in Terrain._fields[2:])


def _with_row(world: World, sheet: str, key: str, row: Any) -> World:
    return with_sheet(world, sheet, getattr(world.own, sheet).replacing(key, row))


def _moved(world: World, sheet: str, row: Any, rest: Any = None) -> World:
    """With one of its rows laid over the procedure's, and only the `rest` left in its place."""
    procedure = world.procedure.changed(world.procedure.name, {sheet: Rows.of([row])})
    return replace(_with_row(world, sheet, row.key, rest), procedure=procedure)


def merged_into_procedure(world: World) -> World:
    """A world that plays the same, whose own sheets repeat nothing in its procedure's."""
    merged = world
    for sheet in RULE_SHEETS:
        for row in getattr(world.own, sheet):
            merged = _moved(merged, sheet, row)
    for row in world.own.settings:
        if world.procedure.settings.get(row.key) not in (None, stock.settings().get(row.key)):
            merged = _moved(merged, "settings", row)
    return _merged_terrains(_without_hidden_tables(merged))


def _without_hidden_tables(world: World) -> World:
    """A world's table stays its own, since that is what puts it before the procedure's others."""
    tables = world.procedure.tables
    for table in world.own.tables:
        tables = tables.replacing(table.key, stock.tables().get(table.key))
    return replace(world, procedure=replace(world.procedure, tables=tables))


def _cells(row: TerrainRow | Terrain) -> dict[str, Any]:
    columns = row.extra.items() if isinstance(row, TerrainRow) else row.columns
    cells = {name: getattr(row, name) for name in _TERRAIN_VALUES}
    cells |= {as_word(name): text for name, text in columns}
    return {name: value for name, value in cells.items() if value is not None}


def _with_cells(row: TerrainRow, cells: dict[str, Any]) -> TerrainRow:
    """A cell that is None is cleared."""
    headers = {as_word(name): name for name in row.extra}
    extra = row.extra | {headers.get(k, k): v for k, v in cells.items() if k not in _TERRAIN_VALUES}
    known = {name: value for name, value in cells.items() if name in _TERRAIN_VALUES}
    return row.model_copy(update=known | {"extra": {k: v for k, v in extra.items() if v}})


def _merged_terrains(world: World) -> World:
    """Cell by cell. A terrain that took a replaced value from another gets it written out."""
    merged, usual = world, stock.terrains()
    for row in world.own.terrains:
        if (under := world.procedure.terrains.get(row.key)) and row.like in {"", row.key}:
            unwritten = _cells(usual[row.key]) if row.key in usual else {}
            written = {name for name, _ in _cells(under).items() - unwritten.items()}
            if both := {name: value for name, value in _cells(row).items() if name in written}:
                rest = _with_cells(row, dict.fromkeys(both))
                kept = rest if rest.like or _cells(rest) else None
                merged = _moved(merged, "terrains", _with_cells(under, both), kept)
    for name in sorted(world.ruleset.terrain_names):
        before, after = (_cells(each.terrain(name)) for each in (world, merged))
        if lost := {
            column: value for column, value in before.items() if after.get(column) != value
        }:
            row = merged.own.terrains.get(name) or TerrainRow(terrain=name)
            merged = _with_row(merged, "terrains", name, _with_cells(row, lost))
    return merged


def with_amounts_in_supplies(world: World, written: Iterable[Supply]) -> World:
    """A setting that overrides the `start` of one of these supplies takes its place."""
    amounts = world.ruleset.starting_supplies
    for row in written:
        if row.key in world.own.settings:
            supply = row.model_copy(update={"start": amounts[row.key]})
            world = _with_row(world, "supplies", row.key, supply)
            world = _with_row(world, "settings", row.key, None)
    return world


def with_amounts_in_settings(theirs: World, ours: World) -> World:
    """Undoes `with_amounts_in_supplies`, for an export that is to update `ours`."""
    for row in theirs.own.supplies:
        setting, held = ours.own.settings.get(row.key), ours.ruleset.supplies.get(row.key)
        if setting and held and row.key not in theirs.own.settings:
            amount = setting.model_copy(update={"value": str(row.start or 0)})
            supply = row.model_copy(update={"start": held.start})
            theirs = _with_row(theirs, "settings", row.key, amount)
            theirs = _with_row(theirs, "supplies", row.key, supply)
    return theirs


def with_rows_as_in(theirs: World, ours: World) -> World:
    """Where two worlds under one procedure play alike, the first takes the second's own row."""
    for sheet in ("settings", "terrains", *RULE_SHEETS):
        new, old = getattr(theirs.own, sheet), getattr(ours.own, sheet)
        base = getattr(ours.procedure, sheet)
        new_in_force, old_in_force = overlaid(base, new), overlaid(base, old)
        for key in [row.key for row in (*new, *old)]:
            if (
                theirs.terrain(key) == ours.terrain(key)
                if sheet == "terrains"
                else new_in_force.get(key) == old_in_force.get(key)
            ):
                theirs = _with_row(theirs, sheet, key, old.get(key))
    return theirs
