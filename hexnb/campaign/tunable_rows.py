"""Reads tables, settings, terrains and regions as rows, and turns edited rows into changes."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, TypeAlias

import pandas as pd

from hexnb.errors import WorldError
from hexnb.words import fold, hint
from hexnb.world import Change, RawSheet, World, amend, table_change
from hexnb.world.comparing import Row
from hexnb.world.fields import as_text
from hexnb.world.raw import column_name, known_columns
from hexnb.world.ruleset import ruleset_of
from hexnb.world.settings import GRID_SETTINGS, setting_name

Given: TypeAlias = pd.DataFrame | Mapping[str, Any] | list[Row]
"""A frame like the one that was read, or its rows, or only the values to change, by name."""

KEYS = {"settings": "setting", "terrains": "terrain", "regions": "name"}
"""The sheets that have a row for each name, with the column that holds it."""


def rows_in_force(world: World, sheet: str) -> dict[str, Row]:
    """A sheet's rows by key, with stock values filled in where it gives none."""
    if sheet == "settings":
        defaults = {name: value for name, value, _ in ruleset_of(world.procedure).listed_settings}
        return {
            name: {
                "setting": name,
                "value": value,
                "default": defaults.get(name, ""),
                "about": about,
            }
            for name, value, about in world.ruleset.listed_settings
            if name not in GRID_SETTINGS
        }
    if sheet == "regions":
        return {region.key: region.text(world.grid) for region in world.own.regions}
    listed = (row.key for row in (*world.own.terrains, *world.procedure.terrains))
    return {
        name: _terrain_row(world, name) for name in dict.fromkeys([*world.terrain_names, *listed])
    }


def _terrain_row(world: World, name: str) -> Row:
    terrain, own = world.terrain(name), world.own.terrains.get(name)
    values = terrain._asdict() | {"terrain": name, "class": terrain.going, "like": own and own.like}
    known = {column: as_text(values[column]) for column in known_columns("terrains")}
    return known | {column: text for column, text in terrain.columns if column not in known}


def row_key(world: World, sheet: str, name: str) -> str:
    if not name:
        raise WorldError(f"A row of the {sheet} has no {KEYS[sheet]}. Fill it in.")
    if sheet != "settings":
        return world.terrain_name(name) if sheet == "terrains" else fold(name)
    try:
        return setting_name(name)
    except ValueError as error:
        raise WorldError(str(error)) from None


def _raw(given: Any, source: str) -> RawSheet:
    if isinstance(given, list) and all(isinstance(row, Mapping) for row in given):
        return RawSheet.of_rows(given, source)
    return RawSheet.of_frame(given, source)


def _named_rows(
    sheet: str, given: Given, in_use: Iterable[str]
) -> Iterator[tuple[str, Mapping[str, Any] | None]]:
    """`in_use` has the sheet's present columns, which a procedure may have added to."""
    known = dict.fromkeys([*known_columns(sheet), *in_use])
    if isinstance(given, Mapping | pd.Series):
        for name, value in given.items():
            if not (sheet == "settings" or value is None or isinstance(value, Mapping)):
                raise WorldError(f"Give “{name}” a dict of the columns to change, or None.")
            for column in () if sheet == "settings" else value or ():
                if column_name(sheet, str(column)) not in known:
                    raise WorldError(f"The {sheet} have no “{column}”.{hint(str(column), known)}")
            yield as_text(name), {"value": value} if sheet == "settings" else value
        return
    raw = _raw(given, sheet.capitalize()).named(sheet)
    for column in (KEYS[sheet], *(["value"] if sheet == "settings" else [])):
        if column not in raw.columns and len(raw):
            raise WorldError(f"A frame of {sheet} needs a column headed “{column}”.")
    for row in raw.rows():
        yield row[KEYS[sheet]], {"value": row["value"]} if sheet == "settings" else row


def _row_changes(world: World, sheet: str, given: Given) -> Iterator[Change]:
    """Only a value that differs is written, so that the rest go on following the stock ones."""
    standing, seen = rows_in_force(world, sheet), set()
    for name, values in _named_rows(sheet, given, chain(*standing.values())):
        key = row_key(world, sheet, name)
        if key in seen:
            raise WorldError(f"“{name}” is in the {sheet} twice. Keep one.")
        seen.add(key)
        old = standing.get(key, {})
        new = {k: as_text(v) for k, v in (values or {}).items() if as_text(v) != old.get(k, "")}
        if values is None or (
            sheet == "settings" and new.get("value") in {"", old.get("default")} - {None}
        ):
            yield Change(sheet, key)
        elif new or (not old and sheet != "settings"):
            written = old.get("name", name) if sheet == "regions" else key
            yield amend(world, sheet, key, {KEYS[sheet]: written} | new)


def table_rows(world: World, name: str) -> list[Row]:
    """The rows of the world's own table, or else of the stock one."""
    written = world.written_table(name)
    return [row.text(world.grid) for row in written.rows] if written else []


def row_chances(world: World, name: str, modifier: int = 0) -> list[float]:
    """The chance of each of `table_rows`."""
    written = world.written_table(name)
    return (written or world.table(name)).chances(modifier)


def one_table(raw: RawSheet) -> RawSheet:
    """Rows under the headers of the `tables` sheet. Those of several tables are refused."""
    raw = raw.named("tables")
    if len(held := {fold(table) for table in raw.columns.get("table", ()) if table}) > 1:
        raise WorldError(f"That frame holds {len(held)} tables. Pass only the rows of one.")
    return raw


def _table_changes(world: World, name: str, given: Any) -> Iterator[Change]:
    if given is None:
        yield Change("tables", fold(name))
        return
    source = f"Table “{name}”"
    raw = one_table(_raw(given, source))
    if not any(rows := [_filled(row) for row in raw.rows()]):
        raise WorldError(f"{source} has no rows. Give it a roll and a result.")
    if list(filter(None, rows)) != list(map(_filled, table_rows(world, name))):
        spelled = world.table(name).name if world.written_table(name) else name
        change = table_change(spelled, ({"roll": "", "result": ""} | row for row in rows))
        # A blank row is passed over, but keeps its place so that later ones keep their numbers.
        kept = (named if row else {} for row, named in zip(rows, change.rows, strict=True))
        yield Change("tables", change.key, tuple(kept))


def _filled(row: Row) -> Row:
    return {name: text for name, text in row.items() if text and name not in {"table", "chance"}}


def changes_for(
    world: World,
    tables: Mapping[str, Any] | None = None,
    settings: Given | None = None,
    terrains: Given | None = None,
    regions: Given | None = None,
) -> list[Change]:
    """The changes that give a world these values. They are yet to be checked."""
    if not isinstance(tables, Mapping | None):
        raise WorldError('Give tables by name, as in tables={"wilds": frame}.')
    changes = [
        change
        for name, given in (tables or {}).items()
        for change in _table_changes(world, as_text(name), given)
    ]
    for sheet, given in {"terrains": terrains, "regions": regions, "settings": settings}.items():
        changes += () if given is None else _row_changes(world, sheet, given)
    return changes
