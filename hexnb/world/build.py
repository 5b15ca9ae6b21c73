"""Builds a world from raw sheets, or says everything that is wrong with them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from hexnb.errors import Problem, WorldError
from hexnb.words import hint
from hexnb.world.checks import Checker, faults, loops, unlockers
from hexnb.world.fields import as_text, explain
from hexnb.world.hexes import HexColumns, Hexes
from hexnb.world.parse import Parser
from hexnb.world.raw import HEX_COLUMNS, SHEETS, RawSheet
from hexnb.world.records import RECORDS, Feature, Setting
from hexnb.world.rows import Rows
from hexnb.world.settings import GRID_SETTINGS, Settings
from hexnb.world.world import Sheets, World

MAX_HEXES = 999 * 999


def build_world(
    sheets: Mapping[str, RawSheet], notices: Iterable[str] = (), *, trusted: bool = False
) -> World:
    """`trusted` skips the checks between records, for a world that has passed them before."""
    for name in sheets:
        if name not in SHEETS:
            raise WorldError(f"A world has no sheet “{name}”.{hint(name, SHEETS)}")
    raw = {name: sheets.get(name, RawSheet({}, name)) for name in SHEETS}
    if len(raw["hexes"]) > MAX_HEXES:
        raise WorldError(f"{raw['hexes'].source} has too many hexes. The limit is 999 × 999.")

    parser = Parser()
    settings = Rows.of(parser.records("settings", raw["settings"]))
    if "digits" not in settings and _needs_three_digits(raw["hexes"]):
        settings = settings.replacing("digits", Setting(setting="digits", value="3"))
    config = configure(settings, parser)
    for name in GRID_SETTINGS:
        fixed = Setting(setting=name, value=as_text(getattr(config, name)))
        settings = settings.replacing(name, settings.get(name) or fixed)
    parser.grid = config.grid

    empty: dict[str, Any] = dict.fromkeys(RECORDS, Rows()) | {"settings": settings}
    no_hexes = Hexes(HexColumns([], dict.fromkeys(HEX_COLUMNS, ())))
    world = World(Sheets(no_hexes, **empty), config, parser.grid, tuple(notices))
    for name in ("terrains", "hexes", *list(RECORDS)[2:]):
        parser.locate = world.locate
        if name == "hexes":
            found: Any = Hexes(parser.hexes(raw[name], world.terrain_name))
        else:
            found = Rows.of(parser.records(name, raw[name]))
        world = with_sheet(world, name, found)

    if not world.own.hexes and not parser.problems:
        message = "There are no hexes. A world needs at least one, with a hex number and a terrain."
        parser.problems.append(Problem(raw["hexes"].source, None, message))
    if not trusted:
        world = with_unlock_ids(world, world.own.features)
        check_whole(world, parser)
    if parser.problems:
        raise WorldError.listing(parser.problems)
    return world


def _needs_three_digits(hexes: RawSheet) -> bool:
    labels = hexes.named("hexes").columns.get("hex", ())
    long = sum(len(text) > 4 and bool(re.fullmatch(r"\d{5,6}(\.0)?", text)) for text in labels)
    # One long number among short ones is a slip, to be reported, not a bigger map.
    return long > len(labels) / 2


def with_sheet(world: World, name: str, records: Any) -> World:
    return replace(world, own=replace(world.own, **{name: records}))


def configure(settings: Iterable[Setting], parser: Parser) -> Settings:
    """The settings in force. A faulty one is reported, and its default used to go on checking."""
    given = {row.setting: row.value for row in settings if row.value}
    try:
        return Settings.model_validate(given)
    except ValidationError:
        sound = {}
        for name, value in given.items():
            try:
                Settings.model_validate({name: value})
                sound[name] = value
            except ValidationError as error:
                parser.blame("settings", name, " ".join(explain(error)))
        return Settings.model_validate(sound)


def with_unlock_ids(world: World, features: Iterable[Feature]) -> World:
    """Turn a name in `unlocked_by` into an id, so that a later rename breaks nothing."""
    rows = world.own.features
    for feature in features:
        found = unlockers(world, feature.unlocked_by) if feature.unlocked_by else []
        if len(found) == 1 and found[0] != feature.unlocked_by:
            rows = rows.replacing(feature.id, feature.model_copy(update={"unlocked_by": found[0]}))
    return with_sheet(world, "features", rows)


def check_records(
    world: World, parser: Parser, records: Iterable[tuple[str, str, object]], *, tables: bool
) -> None:
    check = Checker(world, parser.spoiled)
    for sheet, key, record in records:
        for message in faults(record, check):
            parser.blame(sheet, key, message)
    for key, message in loops(world) if tables else ():
        parser.blame("tables", key, message)


def check_whole(world: World, parser: Parser) -> None:
    hexes = world.own.hexes
    regions = zip(hexes.base.row_of, hexes.base.columns["region"], strict=True)
    cells = {cell for cell, region in regions if region} | set(hexes.edits.keys())
    records: list[tuple[str, str, object]] = [
        ("hexes", found.label, found) for cell in cells if (found := hexes.get(cell))
    ]
    records += [(name, row.key, row) for name in RECORDS for row in getattr(world.own, name)]
    check_records(world, parser, records, tables=True)
