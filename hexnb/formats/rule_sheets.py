"""Tells the rule sheets and `barriers` from notes that have the same names.

Many a workbook has a tab called Rules or Supplies, so in a world the headers must agree.
"""

import difflib
import re
from collections.abc import Iterable
from typing import get_args

from hexnb.formats.bestiary import is_bestiary
from hexnb.formats.headers import RULE_SHEET_SIGNS, sheet_headed
from hexnb.formats.pages import RawPage
from hexnb.formats.people_sheet import PEOPLE_NAMES, is_people
from hexnb.words import fold
from hexnb.world.procedure_records import ActionKind
from hexnb.world.procedure_sheets import CARRIED
from hexnb.world.raw import column_among, column_name, known_columns

_NAMES = {
    name: sheet
    for sheet in RULE_SHEET_SIGNS
    for name in (sheet, "supply" if sheet == "supplies" else sheet.removesuffix("s"))
}
_BESTIARY = dict.fromkeys(("monsters", "monster", "bestiary"), "creatures")
_NAMES |= _BESTIARY | dict.fromkeys(PEOPLE_NAMES, "people")
_SURE = 5
"""With this many of a sheet's columns, it is that sheet whatever else is wrong with it."""


def rule_sheet_called(name: str) -> str | None:
    return _NAMES.get(fold(name))


def rule_sheet_resembling(name: str) -> str | None:
    """The sheet meant by `ruels`, `House rules` or a download's `Vale - rules (1)`."""
    words = re.findall(r"[^\W\d_]+", fold(name))
    close = difflib.get_close_matches(" ".join(words), _NAMES, n=1, cutoff=0.8)
    if not close and {*words} & {*_BESTIARY, "creatures"}:
        return "creatures"  # Such as `Monster stats`.
    if not close and {*words} & {"npc", "npcs", "people"}:
        return "people"  # Such as `NPC list`.
    return _NAMES.get((close or words or [""])[-1])


def has_headers_of(sheet: str, headers: Iterable[str]) -> bool:
    if sheet in {"creatures", "people"}:
        return any(column_name(sheet, header) == "name" for header in headers)
    found = {column_among(known_columns(sheet), header) for header in headers if header}
    needed, telling = RULE_SHEET_SIGNS[sheet]
    only_removes = sheet == "rules" and found == {"id"}
    signed = needed in found and not found.isdisjoint(telling.split())
    return signed or only_removes or len(found - {None, "notes"}) >= _SURE


def rule_sheet_on(page: RawPage) -> str | None:
    """The sheet that a page's name, headers and cells all fit. Rules need no telling name."""
    sheet = rule_sheet_resembling(page.name)
    if sheet and has_headers_of(sheet, page.headers) and _cells_fit(sheet, page):
        return sheet
    return "rules" if {"on", "then"} <= set(map(fold, page.headers)) else None


def _cells_fit(sheet: str, page: RawPage) -> bool:
    """Notes too may be headed `Action, Kind` or `Supply, Start`."""
    if sheet == "creatures":
        return is_bestiary(page)
    if sheet == "people":
        return is_people(page)
    columns = {
        column_among(known_columns(sheet), header): list(filter(None, cells[page.header_at + 1 :]))
        for header, cells in zip(page.headers, page.columns, strict=True)
    }
    if sheet == "calendar":
        return "days" in columns and "month" in map(fold, columns.get("kind", ()))
    if len(columns.keys() - {None}) >= _SURE:
        return True
    if sheet == "events" and (dates := columns.get("date")):
        return any(map(str.isdigit, "".join(dates)))
    if sheet == "actions" and (kinds := columns.get("kind")):
        return any(fold(kind) in get_args(ActionKind) for kind in kinds)
    if sheet == "supplies" and (amounts := columns.get("start")):
        return any(amount.isdecimal() for amount in amounts)
    return True


def carried_sheet_on(page: RawPage) -> str | None:
    """`settings` for the page `procedure settings`, and likewise for terrains and tables."""
    if not (sheet := CARRIED.get(fold(re.sub(r"[-_]", " ", page.name)))):
        return None
    headed = sheet == sheet_headed(page.headers) or "terrain" in map(fold, page.headers)
    return sheet if headed else None
