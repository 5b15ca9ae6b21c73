"""The steps of building a world from raw sheets. Edits repeat some of them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import compress
from typing import Any, TypeVar

from hexnb.errors import PlaceError, Problem, RuleError, WorldError
from hexnb.grid import Grid
from hexnb.words import hint
from hexnb.world.checks import Checker, faults, hexes_to_check, loops, unlockers
from hexnb.world.fields import as_text
from hexnb.world.hexes import HexColumns, Hexes
from hexnb.world.label_styles import numbering_in
from hexnb.world.labels import digits_of
from hexnb.world.lookups import Sheets, WorldLookups
from hexnb.world.parse import Parser
from hexnb.world.procedure import DEFAULT, Procedure, stock_procedure
from hexnb.world.raw import SHEETS, RawSheet
from hexnb.world.records import RECORDS, Feature, Setting
from hexnb.world.rows import Rows
from hexnb.world.ruleset import configured
from hexnb.world.ruleset_checks import Fault, ruleset_faults
from hexnb.world.settings import GRID_SETTINGS, MAX_NAME, ORIGIN, Settings, sound_settings

W = TypeVar("W", bound=WorldLookups)
_USED_WORD = re.compile(r"(?:There is no word|It is in) “(?:\w+\.)*(\w+)”")


def grid_of(sheets: Mapping[str, RawSheet]) -> Grid:
    """The grid on which these sheets would be built."""
    return read_settings(all_sheets(sheets), Parser())[1].grid


def all_sheets(sheets: Mapping[str, RawSheet]) -> dict[str, RawSheet]:
    for name in sheets:
        if name not in SHEETS:
            raise WorldError(f"A world has no sheet “{name}”.{hint(name, SHEETS)}")
    return {name: sheets.get(name, RawSheet({}, name)).named(name) for name in SHEETS}


def long_names(hexes: RawSheet) -> Iterator[Problem]:
    names = hexes.columns.get("name", ())
    for row in compress(range(len(names)), names):
        if len(names[row]) > MAX_NAME:
            message = f"A hex's name has at most {MAX_NAME} characters. Move the rest to its key."
            yield hexes.problem(row, message)


def origin_of(settings: RawSheet) -> str:
    rows = (row for row in settings.rows() if row.get("setting") == ORIGIN)
    return next(rows, {}).get("value", "")


def read_settings(raw: Mapping[str, RawSheet], parser: Parser) -> tuple[Rows[Setting], Settings]:
    """The settings, with those that fix the grid written out so that they can never drift."""
    settings: Rows[Setting] = Rows.of(parser.records("settings", raw["settings"]))
    settings = settings.replacing(ORIGIN, None)
    labels = raw["hexes"].columns.get("hex", ())
    in_force = settings
    for name, seen in (("digits", str(digits_of(labels))), ("numbering", numbering_in(labels))):
        if seen and name not in configured(settings):
            in_force = in_force.replacing(name, Setting(setting=name, value=seen))
    config = configure(in_force, parser)
    with suppress(PlaceError):
        start = config.grid.spell(*config.grid.read(config.start))
        settings = settings.replacing(
            "start", settings["start"].model_copy(update={"value": start})
        )
        config = config.model_copy(update={"start": start})
    fixed = {name: getattr(config.grid, name) for name in GRID_SETTINGS}
    for name, value in fixed.items():
        row = (settings.get(name) or Setting(setting=name)).model_copy(
            update={"value": as_text(value)}
        )
        settings = settings.replacing(name, row if value else None)
    return settings, config.model_copy(update=fixed)


def without_shown_regions(world: W) -> W:
    """`world.hexes` names every hex's region. Read back, only those that differ are its own."""
    base = world.own.hexes.base
    cells = list(base.row_of)
    rows = zip(base.columns["region"], world.regions_around(cells), strict=True)
    regions = ["" if own == around else own for own, around in rows]
    return with_sheet(world, "hexes", Hexes(HexColumns(cells, {**base.columns, "region": regions})))


def with_sheet(world: W, name: str, records: Any) -> W:
    return replace(world, own=Sheets(**vars(world.own) | {name: records}))


def configure(settings: Rows[Setting], parser: Parser) -> Settings:
    """A faulty setting is reported, and its default used to go on checking."""
    config, faults = sound_settings(configured(settings))
    for name, why in faults.items():
        parser.blame("settings", name, why)
    return config


def named_procedure(config: Settings, parser: Parser) -> Procedure:
    try:
        return stock_procedure(config.procedure or DEFAULT)
    except RuleError as error:
        parser.blame("settings", "procedure", str(error))
        return stock_procedure(DEFAULT)


def with_unlock_ids(world: W, features: Iterable[Feature]) -> W:
    """Turn a name in `unlocked_by` into an id, so that a later rename breaks nothing."""
    rows = world.own.features
    for feature in features:
        found = unlockers(world, feature.unlocked_by) if feature.unlocked_by else []
        if len(found) == 1 and found[0] != feature.unlocked_by:
            rows = rows.replacing(feature.id, feature.model_copy(update={"unlocked_by": found[0]}))
    return world if rows is world.own.features else with_sheet(world, "features", rows)


def check_records(
    check: Checker, parser: Parser, records: Iterable[tuple[str, str, object]], *, tables: bool
) -> None:
    for sheet, key, record in records:
        for message in faults(record, check):
            parser.blame(sheet, key, message)
    for key, message in loops(check.world) if tables else ():
        parser.blame("tables", key, message)


def blame_rules(
    world: WorldLookups, parser: Parser, found: Iterable[Fault], before: WorldLookups | None = None
) -> None:
    """A fault that was there `before` an edit is passed over.

    A stored campaign may hold what a later hexnb would refuse, and that blocks no other edit.
    """
    own, found = world.own, list(found)
    standing = {old[:3] for old in ruleset_faults(before.ruleset)} if before and found else ()
    for sheet, key, message, nth in _causes([f for f in found if f[:3] not in standing]):
        # Naming a row that couldn't be read is no further fault.
        names = filter(None, parser.spoiled)
        follows = any(f"“{name}”" in message or f"“{name}." in message for name in names)
        if not (follows or (parser.spoiled and key not in getattr(own, sheet))):
            # A fault in one of the procedure's rows has no row of the world's to point to.
            named = key and (sheet != "settings" and not parser.has_row(sheet, key))
            parser.blame(sheet, key, f"“{key}”, {message}" if named else message, nth)


def _causes(found: list[Fault]) -> list[Fault]:
    """Without the faults of formulas that only use a faulty setting."""
    settings = {fault.key.rpartition(".")[2]: fault for fault in found if fault.sheet == "settings"}

    def follows(fault: Fault) -> bool:
        return any(settings.get(word, fault) != fault for word in _USED_WORD.findall(fault.message))

    return [fault for fault in found if not follows(fault)] or found


def check_whole(world: WorldLookups, parser: Parser, before: WorldLookups | None = None) -> None:
    hexes = world.own.hexes
    records: list[tuple[str, str, object]] = [
        ("hexes", found.label, found)
        for cell in hexes_to_check(world)
        if (found := hexes.get(cell))
    ]
    records += [(name, row.key, row) for name in RECORDS for row in getattr(world.own, name)]
    check_records(Checker(world, parser.spoiled, whole=True), parser, records, tables=True)
    blame_rules(world, parser, ruleset_faults(world.ruleset), before)
