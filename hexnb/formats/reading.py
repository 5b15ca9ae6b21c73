"""Reads a world, or roll tables, from whatever files a GM has."""

import warnings
from dataclasses import replace

import pandas as pd

from hexnb.errors import WorldError
from hexnb.formats.draft import Draft
from hexnb.formats.keys import join_keys
from hexnb.formats.rolltables import with_brackets_as_text
from hexnb.formats.sorting import Sorter
from hexnb.formats.sources import Source
from hexnb.words import fold
from hexnb.world import UNPAINTED, RawSheet, World, amend, build_world, edit
from hexnb.world.frames import typed_frame
from hexnb.world.parse import Parser
from hexnb.world.raw import known_columns


def read_world(source: Source, key: Source | None = None, *, public: bool = False) -> World:
    """Read a world from a folder, a zip, one file, or a list of files in any order.

    The files may be CSV, `.xlsx`, Text Mapper, Worldographer, Markdown and Foundry tables. `key`
    is a sheet, or Markdown with a heading for each hex, to join to the map by hex number. Places
    named on a map or in a key come in hidden, unless the file or `public=True` says otherwise.

    `World.notices` lists what was left out or mended. A `WorldError` lists every fault at once.
    """
    draft = Draft(public)
    Sorter(draft, "world").read(source)
    if key is not None:
        held = len(draft.keys), len(draft.problems), dict(draft.sheets)
        Sorter(draft, "key").read(key)
        if held == (len(draft.keys), len(draft.problems), draft.sheets):
            message = "No hex is keyed. Give a sheet with a Hex column, or headings like ## 0507."
            draft.fault(str(key), None, message)
    join_keys(draft)
    if "hexes" not in draft.sheets:
        if draft.problems:
            raise WorldError.listing(draft.problems)
        wanted = "Give hexes.csv, a sheet with a Hex column, a map, or headings like ## 0507."
        raise WorldError("\n".join([f"There is no map or hex key here. {wanted}", *draft.notices]))
    sheets = [*draft.tables, draft.sheets.get("tables", RawSheet({}, ""))]
    names = {name for sheet in sheets for name in sheet.columns.get("table", ())}
    for tables in draft.tables:
        draft.add("tables", with_brackets_as_text(tables, names, draft))
    world = build_world(draft.sheets, problems=draft.problems)
    if public and draft.has_places:
        row = {"setting": "public_places", "value": "yes"}
        world, _ = edit(world, [amend(world, "settings", "public_places", row)])
    _note_terrains(world, draft)
    return replace(world, notices=tuple(dict.fromkeys(draft.notices)))


def _note_terrains(world: World, draft: Draft) -> None:
    hexes = draft.sheets["hexes"]
    words = sorted(set(map(fold, set(hexes.columns["terrain"]))))
    read_as = {word: world.terrain_name(word) for word in words}
    changed = (f"{word} as {name}" for word, name in read_as.items() if name != word)
    draft.note_all(hexes.source, "Read ….", changed)
    if UNPAINTED in words:
        bare = hexes.columns["terrain"].count(UNPAINTED)
        draft.note(hexes.source, f"Hexes that are yet to be painted with a terrain: {bare:,}.")


def read_tables(source: Source) -> pd.DataFrame:
    """Roll tables from CSV, a workbook, Markdown or Foundry JSON, shaped like the `tables` sheet.

    What was left out or mended is given as a warning, and kept in `frame.attrs["notices"]`.
    """
    draft, parser = Draft(), Parser()
    Sorter(draft, "tables").read(source)
    for sheet in draft.tables:
        draft.add("tables", sheet)
    raw = draft.sheets.get("tables", RawSheet({}, ""))
    tables = parser.records("tables", raw)
    if problems := [*draft.problems, *raw.misspelt(known_columns("tables")), *parser.problems]:
        raise WorldError.listing(problems)
    if not tables:
        wanted = "A table needs a column headed by its die, such as d6, and one of results."
        raise WorldError("\n".join([f"There is no roll table here. {wanted}", *draft.notices]))
    blank = dict.fromkeys(known_columns("tables"), "")
    rows = [blank | row.text(parser.grid) for table in tables for row in table.rows]
    frame = typed_frame("tables", RawSheet.of_rows(rows, "tables"))
    frame.attrs["notices"] = tuple(draft.notices)
    if draft.notices:
        warnings.warn("\n".join(draft.notices), stacklevel=2)
    return frame
