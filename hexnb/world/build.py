"""Builds a world from raw sheets, or says everything that is wrong with them."""

import gc
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import compress
from typing import Any

from hexnb.errors import PlaceError, Problem, RuleError, WorldError
from hexnb.grid import Cell, Grid
from hexnb.words import fold, hint
from hexnb.world.checks import Checker, faults, hexes_to_check, loops, unlockers
from hexnb.world.fields import as_text
from hexnb.world.hexes import HexColumns, Hexes
from hexnb.world.labels import digits_of
from hexnb.world.parse import Parser
from hexnb.world.procedure import DEFAULT, NONE, PROCEDURE_SHEETS, Procedure, stock_procedure
from hexnb.world.raw import HEX_COLUMNS, SHEETS, RawSheet, known_columns
from hexnb.world.records import RECORDS, Feature, Setting
from hexnb.world.rows import Rows
from hexnb.world.ruleset import configured
from hexnb.world.ruleset_checks import ruleset_faults
from hexnb.world.settings import GRID_SETTINGS, MAX_NAME, ORIGIN, Settings, sound_settings
from hexnb.world.world import Sheets, World

MAX_HEXES = 999 * 999


@contextmanager
def _uncollected() -> Iterator[None]:
    """Records hold no cycles, yet making thousands sets off full sweeps by the collector."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


@_uncollected()
def build_world(
    sheets: Mapping[str, RawSheet],
    notices: Iterable[str] = (),
    *,
    trusted: bool = False,
    problems: Iterable[Problem] = (),
    procedure: Procedure | None = None,
) -> World:
    """`trusted` skips the checks between records, for a world that has passed them before.

    `problems` are those that a reader has already found, to be listed with the rest.
    """
    raw = _all_sheets(sheets)
    if len(raw["hexes"]) > MAX_HEXES:
        raise WorldError(f"{raw['hexes'].source} has too many hexes. The limit is 999 × 999.")

    parser = Parser()
    parser.problems += problems
    # What another sheet takes from one that couldn't be read at all is no further fault.
    parser.spoiled |= {
        f"sheet:{name}" for name in sheets if parser.problems and not raw[name].columns
    }
    for name in () if trusted else SHEETS:
        parser.problems += raw[name].misspelt(known_columns(name))
    parser.problems += () if trusted else _long_names(raw["hexes"])
    origin = _origin(raw["settings"])
    settings, config = _settled(raw, parser)
    parser.grid = config.grid

    empty: dict[str, Any] = dict.fromkeys(RECORDS, Rows()) | {"settings": settings}
    no_hexes = Hexes(HexColumns([], dict.fromkeys(HEX_COLUMNS, ())))
    world = World(
        Sheets(no_hexes, **empty),
        procedure or _named_procedure(config, parser),
        parser.grid,
        tuple(notices),
        origin,
    )
    labelled: dict[str, Cell] = {}
    # Most places are written as the hexes sheet labels them, and are already named.
    parser.locate = lambda place: labelled.get(place) or world.locate(place)
    for name in ("terrains", "hexes", *list(RECORDS)[2:]):
        if name == "hexes":
            found: Any = Hexes(parser.hexes(raw[name], world.terrain_name))
            labelled.update(zip(found.base.columns["hex"], found.base.row_of, strict=True))
        else:
            found = Rows.of(parser.records(name, raw[name]))
        world = with_sheet(world, name, found)

    if not world.own.hexes and not parser.problems:
        message = "There are no hexes. A world needs at least one, with a hex number and a terrain."
        parser.problems.append(Problem(raw["hexes"].source, None, message))
    if "h3" in raw["hexes"].columns:
        world = _without_shown_regions(world)
    if not trusted:
        world = with_unlock_ids(world, world.own.features)
        check_whole(world, parser)
        if (
            not (procedure or config.procedure)
            and world.own.rules
            and ruleset_faults(world.ruleset)
        ):
            advice = f"If these rules aren't for {DEFAULT}, name theirs in the setting “procedure”."
            parser.problems.append(Problem(raw["rules"].source, None, advice))
    if parser.problems:
        raise WorldError.listing(parser.problems)
    return world


def grid_of(sheets: Mapping[str, RawSheet]) -> Grid:
    """The grid on which these sheets would be built."""
    return _settled(_all_sheets(sheets), Parser())[1].grid


def _all_sheets(sheets: Mapping[str, RawSheet]) -> dict[str, RawSheet]:
    for name in sheets:
        if name not in SHEETS:
            raise WorldError(f"A world has no sheet “{name}”.{hint(name, SHEETS)}")
    return {name: sheets.get(name, RawSheet({}, name)).named(name) for name in SHEETS}


def _long_names(hexes: RawSheet) -> Iterator[Problem]:
    names = hexes.columns.get("name", ())
    for row in compress(range(len(names)), names):
        if len(names[row]) > MAX_NAME:
            message = f"A hex's name has at most {MAX_NAME} characters. Move the rest to its key."
            yield hexes.problem(row, message)


def _origin(settings: RawSheet) -> str:
    rows = (row for row in settings.rows() if row.get("setting") == ORIGIN)
    return next(rows, {}).get("value", "")


def _settled(raw: Mapping[str, RawSheet], parser: Parser) -> tuple[Rows[Setting], Settings]:
    """The settings, with those that fix the grid written out so that they can never drift."""
    settings: Rows[Setting] = Rows.of(parser.records("settings", raw["settings"]))
    settings = settings.replacing(ORIGIN, None)
    digits = Setting(setting="digits", value=str(digits_of(raw["hexes"].columns.get("hex", ()))))
    config = configure(
        settings if "digits" in configured(settings) else settings.replacing("digits", digits),
        parser,
    )
    with suppress(PlaceError):
        start = config.grid.spell(*config.grid.read(config.start))
        settings = settings.replacing(
            "start", settings["start"].model_copy(update={"value": start})
        )
        config = config.model_copy(update={"start": start})
    for name in GRID_SETTINGS:
        row = settings.get(name) or Setting(setting=name)
        value = as_text(getattr(config, name))
        settings = settings.replacing(name, row.model_copy(update={"value": value}))
    return settings, config


def _without_shown_regions(world: World) -> World:
    """`world.hexes` names every hex's region. Read back, only those that differ are its own."""
    base = world.own.hexes.base
    cells = list(base.row_of)
    rows = zip(base.columns["region"], world.regions_around(cells), strict=True)
    regions = ["" if own == around else own for own, around in rows]
    return with_sheet(world, "hexes", Hexes(HexColumns(cells, {**base.columns, "region": regions})))


def with_sheet(world: World, name: str, records: Any) -> World:
    return replace(world, own=replace(world.own, **{name: records}))


def configure(settings: Rows[Setting], parser: Parser) -> Settings:
    """A faulty setting is reported, and its default used to go on checking."""
    config, faults = sound_settings(configured(settings))
    for name, why in faults.items():
        parser.blame("settings", name, why)
    return config


def _named_procedure(config: Settings, parser: Parser) -> Procedure:
    try:
        return stock_procedure(config.procedure or DEFAULT)
    except RuleError as error:
        parser.blame("settings", "procedure", str(error))
        return stock_procedure(DEFAULT)


def under(world: World, procedure: Procedure) -> World:
    """The same world, to be played under a procedure. Its own rules must fit that one."""
    if procedure is world.procedure:
        return world
    changed, parser = replace(world, procedure=procedure), Parser()
    check = Checker(changed)
    rows = [
        (name, row.key, row)
        for name in ("settings", "tables", "regions")
        for row in getattr(world.own, name)
    ]
    rows += [
        ("paths", row.key, row) for row in world.own.paths if row.kind not in changed.config.paths
    ]
    check_records(check, parser, rows, tables=True)
    if parser.problems:
        about = f"under {procedure.name}"
        raise WorldError.listing(p._replace(source=f"{p.source}, {about}") for p in parser.problems)
    return changed


def build_procedure(name: str, sheets: Mapping[str, RawSheet]) -> Procedure:
    """A procedure of one's own. Its setting `procedure` may name a stock one to start from."""
    for sheet in sheets:
        if sheet not in PROCEDURE_SHEETS:
            raise WorldError(f"A procedure has no sheet “{sheet}”.{hint(sheet, PROCEDURE_SHEETS)}")
    settings = sheets.get("settings", RawSheet({}, "settings")).named("settings")
    if "procedure" not in map(fold, settings.columns.get("setting", ())):
        blank = RawSheet({"setting": ["procedure"], "value": [NONE]}, settings.source)
        settings = settings.followed_by(blank)
    # One hex makes the sheets a world, and so lets them be read and checked as any world's are.
    hexes = RawSheet({"hex": ["0101"], "terrain": ["plains"]}, "hexes")
    world = build_world({**sheets, "settings": settings, "hexes": hexes})
    rows = {sheet: getattr(world.own, sheet) for sheet in PROCEDURE_SHEETS}
    for key in (*GRID_SETTINGS, "procedure", "name", "start"):
        rows["settings"] = rows["settings"].replacing(key, None)
    if not world.ruleset.actions:
        raise WorldError(f"{name} has no actions. Add an “actions” sheet, with at least one row.")
    return world.procedure.changed(name, rows)


def with_unlock_ids(world: World, features: Iterable[Feature]) -> World:
    """Turn a name in `unlocked_by` into an id, so that a later rename breaks nothing."""
    rows = world.own.features
    for feature in features:
        found = unlockers(world, feature.unlocked_by) if feature.unlocked_by else []
        if len(found) == 1 and found[0] != feature.unlocked_by:
            rows = rows.replacing(feature.id, feature.model_copy(update={"unlocked_by": found[0]}))
    return with_sheet(world, "features", rows)


def check_records(
    check: Checker, parser: Parser, records: Iterable[tuple[str, str, object]], *, tables: bool
) -> None:
    for sheet, key, record in records:
        for message in faults(record, check):
            parser.blame(sheet, key, message)
    for key, message in loops(check.world) if tables else ():
        parser.blame("tables", key, message)
    own = check.world.own
    for sheet, key, message, nth in ruleset_faults(check.world.ruleset):
        if not (parser.spoiled and key not in getattr(own, sheet)):
            # A fault in one of the procedure's rows has no row of the world's to point to.
            named = key and (sheet != "settings" and not parser.has_row(sheet, key))
            parser.blame(sheet, key, f"“{key}”, {message}" if named else message, nth)


def check_whole(world: World, parser: Parser) -> None:
    hexes = world.own.hexes
    records: list[tuple[str, str, object]] = [
        ("hexes", found.label, found)
        for cell in hexes_to_check(world)
        if (found := hexes.get(cell))
    ]
    records += [(name, row.key, row) for name in RECORDS for row in getattr(world.own, name)]
    check_records(Checker(world, parser.spoiled, whole=True), parser, records, tables=True)
