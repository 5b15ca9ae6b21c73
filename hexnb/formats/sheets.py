"""Tells which sheet a page of cells is, and reads it as that."""

from dataclasses import replace

from hexnb.formats.bestiary import tidied_creatures
from hexnb.formats.choices import OWN, SAVED_COLUMN, SKIP
from hexnb.formats.columns import hex_columns
from hexnb.formats.gathered import GatheredWorld, refusal, some
from hexnb.formats.headers import (
    is_key_column,
    sheet_called,
    sheet_headed,
    sheet_resembling,
    table_column,
)
from hexnb.formats.keys import as_key
from hexnb.formats.pages import NO_HEADER, RawPage
from hexnb.formats.people_sheet import tidied_people
from hexnb.formats.roll_signs import is_rolled_on
from hexnb.formats.rolltables import add_tables, name_apart, tables_on
from hexnb.formats.rule_sheets import carried_sheet_on, rule_sheet_on
from hexnb.formats.table_rules import with_own_columns
from hexnb.formats.weights import weighted_tables
from hexnb.words import fold
from hexnb.world.hexes import BY_EXAMPLE
from hexnb.world.raw import HEX_COLUMNS, RawSheet, known_columns

_DECLARING = ("allowed", "meaning")
_TIDIED = {"people": tidied_people, "creatures": tidied_creatures}


def kind_of_page(
    page: RawPage, *, as_key: bool = False, lone: bool = False, has_map: bool = False
) -> str:
    """A sheet's name, `key` for a hex key, or blank. `as_key` says that it was given as a key."""
    if ruled := carried_sheet_on(page) or (not sheet_called(page.name) and rule_sheet_on(page)):
        return ruled
    called, headed = sheet_called(page.name), sheet_headed(page.headers)
    alike = sheet_resembling(page.name)
    if called == "terrains" and headed == "key":
        called = None  # `terrain.csv` can as well be the map.
    if headed == "features" and not alike and (lone or as_key):
        headed = "key"
    if headed in {"party", "factions"} and not alike and is_rolled_on(page, has_details=True):
        headed = None  # Such as `d6, Name, HP`.
    # Headers say more than a name that is only near.
    sheet = called or (headed if headed != "key" else None)
    sheet = sheet or (alike if not headed or alike not in {"terrains", "tables"} else None)
    if (sheet or headed) in {"hexes", "key"}:
        own = _is_hexes_sheet(page) and not as_key and (bool(sheet) or not has_map)
        return "hexes" if own else "key" if headed or called else ""
    return sheet or ("tables" if _holds_tables(page) else "")


def _holds_tables(page: RawPage) -> bool:
    """With no header, a key's first column of small numbers could pass for rolls."""
    if page.header_at == NO_HEADER and page.numbers and not page.chosen:
        columns = (column for column in page.columns[1:] if any(column))
        if any(all(len(cell) == 4 and cell.isdigit() for cell in cells) for cells in columns):
            return False
    return _has_columns(page, "weight") or bool(tables_on(page))


def _is_hexes_sheet(page: RawPage) -> bool:
    """Whether this is hexnb's own sheet, in which alone a `name` is meant for players.

    Under any name but `hexes`, it must have the very headers that hexnb writes, in their order.
    """
    if tuple(header for header in page.written_headers if header != "h3")[:5] == HEX_COLUMNS:
        return True
    columns = (
        as_key(page.sheet(GatheredWorld(), "hexes")).columns if fold(page.name) == "hexes" else None
    )
    if columns is None or "feature" in columns:
        return False
    return "hex" in columns or not {"x", "y"} <= set(columns)


def _has_columns(page: RawPage, *meanings: str) -> bool:
    return set(meanings) <= set(map(table_column, page.headers))


def unrecognised(page: RawPage, wanted: str) -> str:
    """Why a page is no kind of sheet, and what to do."""
    if not page.numbers:
        return "This is empty."
    header, meaning = ("Roll or d6", "roll") if wanted == "tables" else ("Hex", "hex")
    example = f'columns={{{next(iter(hex_columns(page)), 0) + 1}: "{meaning}"}}'
    advice = f"Say what each column is, in the import form or with {example},"
    if page.header_at == NO_HEADER:
        return f"No column is headed {header}: there is no header row. {advice} or add a header."
    found = some(f"“{header[:30]}”" for header in page.headers[:12] if header)
    return f"No column is headed {header}; found {found or 'nothing'}. {advice} or mend the header."


def read_page(page: RawPage, kind: str, gathered: GatheredWorld, *, tables_only: bool) -> None:
    if carried_sheet_on(page) == kind:
        gathered.carried[kind] = _named(page.sheet(gathered, kind), kind, gathered)
        return
    if kind == "tables":
        by_column = sheet_headed(page.headers) == "tables" or _has_columns(page, "weight")
        page = with_own_columns(page, gathered) if by_column or page.chosen else page
        if _read_laid_out(page, gathered):
            return
    raw = page.sheet(gathered, "hexes" if kind == "key" else kind)
    if kind == "key":
        raw = as_key(raw)
        if "hex" not in raw.columns and not {"x", "y"} <= set(raw.columns):
            raise refusal(page.source, unrecognised(page, "key"))
        gathered.keys.append(raw)
        own = [name for name in raw.columns if not is_key_column(name)]
    else:
        raw = _named(raw, kind, gathered)
        if kind == "tables" and "table" not in raw.columns and not sheet_called(page.name):
            raw = replace(raw, columns={"table": [page.name] * len(raw), **raw.columns})
        if kind == "rules" and raw and "on" not in raw.columns and set(raw.columns) != {"id"}:
            found = some(f"“{header[:30]}”" for header in list(raw.columns)[:12])
            raise refusal(
                page.source, f"No column is headed “on”; found {found}. Add or rename it."
            )
        gathered.add(kind, _TIDIED[kind](raw, gathered) if kind in _TIDIED else raw)
        own = [name for name in raw.columns if not _is_known(kind, name)]
    # Tables read alone may be the generator's, which has columns of its own.
    if not tables_only and (kept := [name for name in own if any(raw.columns[name])]):
        gathered.own_columns.append((page.source, kind, kept))


def _named(raw: RawSheet, kind: str, gathered: GatheredWorld) -> RawSheet:
    """With the headers in their usual spelling, also those that declare a setting."""
    if kind == "settings" and gathered.has_rules:
        usual = {h: name for name in _DECLARING for h in raw.columns if fold(h) == name}
        if len(set(usual.values())) == len(usual):
            raw = replace(raw, columns={usual.get(h, h): v for h, v in raw.columns.items()})
    return raw.named(kind)


def _is_known(sheet: str, column: str) -> bool:
    declares = sheet == "settings" and fold(column) in {*_DECLARING, SAVED_COLUMN}
    return declares or (sheet, column) == ("hexes", BY_EXAMPLE) or column in known_columns(sheet)


def _read_laid_out(page: RawPage, gathered: GatheredWorld) -> bool:
    """Read tables that aren't laid out as the `tables` sheet is. Returns whether there were any."""
    unused = {n for n, meaning in page.chosen.items() if meaning in {OWN, SKIP}}
    named = len(page.chosen) > len(unused) or page.header is not None
    if sheet_headed(page.headers) == "tables" and not named:
        return False
    faulty = len(gathered.faulty)
    weighted = _has_columns(page, "weight") and not _has_columns(page, "roll")
    used = replace(page, columns=[c for n, c in enumerate(page.columns) if n not in unused])
    tables = (not (named or weighted) and tables_on(used)) or weighted_tables(page, gathered)
    name_apart(tables, gathered, page.name)
    add_tables(tables, page.source, gathered)
    return bool(tables) or len(gathered.faulty) > faulty
