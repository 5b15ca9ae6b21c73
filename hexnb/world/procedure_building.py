"""Builds a procedure from raw sheets, and puts a world under one."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from hexnb.errors import Problem, WorldError
from hexnb.words import fold, hint, join
from hexnb.world import stock
from hexnb.world.build_steps import (
    all_sheets,
    blame_rules,
    check_records,
    named_procedure,
    read_settings,
)
from hexnb.world.checks import Checker
from hexnb.world.parse import Parser
from hexnb.world.procedure import NONE, PROCEDURE_SHEETS, Procedure
from hexnb.world.raw import RawSheet
from hexnb.world.ruleset import Ruleset
from hexnb.world.ruleset_checks import ruleset_faults
from hexnb.world.settings import GRID_SETTINGS
from hexnb.world.vocabulary import cell_value, words_in
from hexnb.world.world import World, build_world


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
    blame_rules(changed, parser, ruleset_faults(changed.ruleset))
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
    whole = {**sheets, "settings": settings, "hexes": hexes}
    world = build_world(whole, problems=_unknown_terrains(all_sheets(whole)))
    rows = {sheet: getattr(world.own, sheet) for sheet in PROCEDURE_SHEETS}
    for key in (*GRID_SETTINGS, "procedure", "name", "start"):
        rows["settings"] = rows["settings"].replacing(key, None)
    if not world.ruleset.actions:
        raise WorldError(f"{name} has no actions. Add an “actions” sheet, with at least one row.")
    if blanks := list(_blank_costs(world, all_sheets(whole)["terrains"])):
        raise WorldError.listing(blanks)
    return world.procedure.changed(name, rows)


def _words_behind(rules: Ruleset, setting: str) -> list[str]:
    """The words that a setting's formula reads, itself or through other settings."""
    words = [setting]
    for word in words:
        if declared := rules.settings.get(word):
            words += [new for new in dict.fromkeys(words_in(declared.text)) if new not in words]
    return words


def _blank_costs(world: World, sheet: RawSheet) -> Iterator[Problem]:
    """A blank counts as 0, which would make a terrain free. Any other borrows from a stock one."""
    columns = {row.key: dict(world.terrain(row.key).columns) for row in stock.terrains()}
    rows = {fold(name): row for row, name in enumerate(sheet.columns.get("terrain", ()))}
    for word in _words_behind(world.ruleset, "step_cost"):
        values = [cell_value(given[word]) for given in columns.values() if word in given]
        if all(isinstance(value, bool | str) for value in values):
            continue
        advice = "The setting step_cost reads it, so give a number, even if that is 0."
        blank = [name for name, given in columns.items() if word not in given]
        for name in filter(rows.__contains__, blank):
            yield sheet.problem(rows[name], f"{word}: this is blank for {name}. {advice}")
        if absent := join(name for name in blank if name not in rows):
            yield Problem(sheet.source, None, f"{word}: no row gives it for {absent}. {advice}")


def _unknown_terrains(sheets: Mapping[str, RawSheet]) -> Iterator[Problem]:
    """In a world, an unknown terrain waits to be classed. In a procedure, it is a slip."""
    known = named_procedure(read_settings(sheets, Parser())[1], Parser()).terrains
    for number, row in enumerate(sheets["terrains"].rows()):
        name, classed = row.get("terrain"), row.get("like") or row.get("class")
        if name and not (classed or fold(name) in known or stock.terrain_called(name)):
            advice = hint(name, [each.terrain for each in known])
            advice += " For one of your own, fill in “like” or “class”."
            yield sheets["terrains"].problem(number, f"terrain: there is no “{name}”.{advice}")
