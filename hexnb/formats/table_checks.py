"""Sets faulty roll tables aside, so that their neighbours can still be read."""

from collections import defaultdict
from collections.abc import Iterable

from hexnb.dice import endless_tables
from hexnb.errors import Problem
from hexnb.formats.gathered import GatheredWorld
from hexnb.formats.rolltables import with_brackets_as_text
from hexnb.words import fold
from hexnb.world import RawSheet, stock
from hexnb.world.parse import Parser

_LISTED_FAULTS = 5


def _sound(sheets: list[RawSheet], gathered: GatheredWorld) -> list[RawSheet]:
    """The same sheets, less the tables that this adds to `gathered.faulty`."""
    tables = {written.key: written.table for written in stock.tables()}
    places = {}
    for sheet in sheets:
        rows = defaultdict(list)
        for n, name in enumerate(sheet.columns["table"]):
            rows[fold(name)].append(n)
        for key in filter(None, rows):
            parser, name = Parser(), sheet.columns["table"][rows[key][0]]
            parsed = parser.records("tables", sheet.taking(rows[key]))
            if parser.problems:
                gathered.faulty[name] = parser.problems
            else:
                tables[key], places[key] = parsed[0].table, sheet.place(rows[key][0])
    for key, message in endless_tables(tables, {"terrain": ""}):
        if key in places:
            gathered.faulty[tables[key].name] = [Problem(*places[key], message)]
    faulty = set(map(fold, gathered.faulty))
    return [
        s.taking([n for n, name in enumerate(s.columns["table"]) if fold(name) not in faulty])
        for s in sheets
    ]


def gather_tables(
    gathered: GatheredWorld,
    held: Iterable[str] | None,
    *,
    strict_sheet: bool = False,
    partial: bool = False,
) -> None:
    """Add the sound tables from other formats to the `tables` sheet, and list the faulty ones.

    `held` are the tables of the world being updated. Those that are faulty here can still be
    called, and if the files are `partial`, all can. Other brackets become text, unless `held` is
    None. With `strict_sheet`, a fault in the `tables` sheet itself is left to refuse the world.
    """
    own = gathered.sheets.get("tables", RawSheet({}, ""))
    lenient = not strict_sheet and {"table", "roll", "result"} <= set(own.columns)
    sheets = _sound([*gathered.tables, *([own] if lenient else [])], gathered)
    if lenient:
        own = gathered.sheets["tables"] = sheets.pop()
    names = {name for sheet in (*sheets, own) for name in sheet.columns.get("table", ())}
    faulty = set(map(fold, gathered.faulty))
    names |= {key for key in held or () if partial or key in faulty}
    if held is not None:
        sheets = [with_brackets_as_text(sheet, names, gathered) for sheet in sheets]
        if lenient and faulty:
            gathered.sheets["tables"] = with_brackets_as_text(own, names, gathered)
    for sheet in filter(None, sheets):
        gathered.add("tables", sheet)
    for name, problems in gathered.faulty.items():
        faults = (f"Row {p.row}: {p.message}" if p.row else p.message for p in problems)
        listed = " ".join(list(faults)[:_LISTED_FAULTS])
        gathered.note(
            problems[0].source,
            f"Left out table “{name}”. {listed}".replace(f"Table “{name}”", "It"),
        )
