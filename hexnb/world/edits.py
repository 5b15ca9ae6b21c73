"""Changes to a world. Every edit, of any sheet, is the same kind of fact."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, TypeAlias

from hexnb.errors import WorldError
from hexnb.words import fold
from hexnb.world.build_steps import (
    blame_rules,
    check_records,
    check_whole,
    configure,
    with_sheet,
    with_unlock_ids,
)
from hexnb.world.checks import Checker, settings_naming_records
from hexnb.world.fields import as_text
from hexnb.world.parse import Parser
from hexnb.world.procedure import PROCEDURE_SHEETS
from hexnb.world.raw import (
    GROUPED_SHEETS,
    RawSheet,
    column_name,
    known_columns,
    required_columns,
    row_noun,
)
from hexnb.world.ruleset_checks import (
    changed_meanings,
    is_plain_value,
    loop_faults,
    ruleset_faults,
    value_faults,
)
from hexnb.world.vocabulary import keeps_words
from hexnb.world.world import World

_EMPTY_ROW = "The row is empty. Fill it in."


@dataclass(frozen=True)
class Change:
    """Puts `rows` in place of the record with this key, or adds them; no rows removes it.

    The key is a hex's label, an id, or a folded name. Only a table or the calendar has more rows.
    """

    sheet: str
    key: str
    rows: tuple[dict[str, str], ...] = ()


def rows_of(world: World, sheet: str, key: str) -> tuple[dict[str, str], ...]:
    """The rows that stand under a key now, as a `Change` would hold them."""
    found = world.record(sheet, key)
    rows = () if found is None else found.rows if sheet in GROUPED_SHEETS else (found,)
    return tuple(_filled(sheet, row.text(world.grid)) for row in rows)


def _filled(sheet: str, row: dict[str, str]) -> dict[str, str]:
    """A blank `notes` stays if the GM's own `Description` would otherwise be taken for it.

    So does a required column, without which the row couldn't be read back.
    """
    own = row.keys() - known_columns(sheet)
    claimed = {*required_columns(sheet), *(column_name(sheet, name) for name in own if row[name])}
    return {header: text for header, text in row.items() if text or header in claimed}


def amend(world: World, sheet: str, key: str, values: Mapping[str, object]) -> Change:
    """The change that sets some columns of one row, and keeps the rest."""
    old = rows_of(world, sheet, key)
    new = {column_name(sheet, name): as_text(value) for name, value in values.items()}
    return Change(sheet, key, ((old[0] if old else {}) | new,))


def setting_change(world: World, name: str, value: object) -> Change:
    return amend(world, "settings", name, {"setting": name, "value": value})


def edit(world: World, changes: Sequence[Change]) -> tuple[World, tuple[Change, ...]]:
    """Check and make changes. Returns the new world, and the changes as `replay` takes them."""
    made = vetted(world, changes)
    return replay(world, made), made


def check_fixed_settings(world: World, new: World) -> None:
    """Refuse a change to what no edit can change."""
    if new.config.grid != world.grid:
        raise WorldError(
            "A map's orientation, parity, numbering, digits and anchor are fixed when it is "
            "made, since every hex number depends on them."
        )
    if (new.config.watches, new.config.procedure) != (world.config.watches, world.config.procedure):
        raise WorldError(
            "A world's procedure and the watches of its day are fixed once it is read. "
            "Change them in its files, and begin a new campaign."
        )


def vetted(world: World, changes: Sequence[Change]) -> tuple[Change, ...]:
    """Check changes. Returns those that make a difference, as `replay` takes them.

    A change with a blank key adds a record, under a fresh id where its sheet has ids.
    """
    parser = Parser(world.grid)
    new, touched, removes = _apply(world, changes, parser)
    check_fixed_settings(world, new)
    keys = [key for sheet, key in touched if sheet == "features"]
    new = with_unlock_ids(new, filter(None, map(new.own.features.get, keys)))
    values = [
        key
        for sheet, key in touched
        if sheet == "settings" and all(is_plain_value(w.ruleset, key) for w in (world, new))
    ]
    others = (each for each in touched if each[0] != "settings" or each[1] not in values)
    formulas = removes or any(_affects_formulas(world, new, *each) for each in others)
    if removes:
        check_whole(new, parser, before=world)
    else:
        records = [(sheet, key, new.record(sheet, key)) for sheet, key in touched]
        records += [("settings", row.key, row) for row in settings_naming_records(new)]
        if new.ruleset.calendar != world.ruleset.calendar:
            records += [("events", row.key, row) for row in new.own.events]
        tables = any(sheet in {"tables", "terrains"} for sheet, _ in touched)
        check_records(Checker(new, parser.spoiled), parser, records, tables=tables)
        if formulas:
            blame_rules(new, parser, ruleset_faults(new.ruleset), before=world)
        else:
            blame_rules(new, parser, value_faults(new.ruleset, values), before=world)
            if any(sheet in {"regions", "terrains"} for sheet, _ in touched):
                blame_rules(new, parser, loop_faults(new.ruleset), before=world)
    if parser.problems:
        several = any(len(change.rows) > 1 for change in changes)
        raise WorldError.listing(p if several else p._replace(row=None) for p in parser.problems)
    for why in changed_meanings(world.ruleset, new.ruleset) if formulas else ():
        raise WorldError(why)
    return tuple(
        Change(sheet, key, rows)
        for sheet, key in touched
        if (rows := rows_of(new, sheet, key)) != rows_of(world, sheet, key)
    )


def check_removals(world: World, removals: Iterable[Change]) -> None:
    """Refuse to remove a region or a barrier that a formula names."""
    before, after = world.ruleset, replay(world, removals).ruleset
    if before is after:
        return
    standing = ruleset_faults(before)
    for fault in ruleset_faults(after):
        if fault not in standing:
            raise WorldError(
                f"That would break the {row_noun(fault.sheet)} “{fault.key}”, which names it in a "
                "formula. Change or remove that first."
            )
    for why in changed_meanings(before, after):
        raise WorldError(why)


def _affects_formulas(world: World, new: World, sheet: str, key: str) -> bool:
    """Whether putting a row under this key can change a formula, or the words that it may use."""
    if sheet == "regions":
        return key not in world.own.regions
    if sheet == "terrains":
        return not keeps_words(world.ruleset, new.ruleset)
    return sheet in (*PROCEDURE_SHEETS, "party", "barriers", "calendar")


def replay(world: World, changes: Iterable[Change]) -> World:
    """Make changes that `vetted` has passed."""
    parser = Parser(world.grid)
    world, _, _ = _apply(world, changes, parser)
    if parser.problems:
        raise WorldError.listing(parser.problems)
    return world


def _apply(
    world: World, changes: Iterable[Change], parser: Parser
) -> tuple[World, list[tuple[str, str]], bool]:
    """The changed world, the keys touched, and whether any key went away."""
    touched: dict[tuple[str, str], None] = {}
    removes = False
    # Hexes whose rows have the same columns are read as one sheet, which is far quicker.
    for (sheet, _), alike in groupby(changes, lambda c: (c.sheet, [list(row) for row in c.rows])):
        parser.locate = world.locate
        apply = _apply_to_hexes if sheet == "hexes" else _apply_to_records
        rows, keys = apply(world, sheet, list(alike), parser)
        world = with_sheet(world, sheet, rows)
        touched |= {(sheet, key): None for key in keys}
        removes |= not all(keys.values())
    if any(sheet == "settings" for sheet, _ in touched):
        configure(world.own.settings, parser)
    return world, list(touched), removes


_Applied: TypeAlias = tuple[Any, dict[str, bool]]
"""A changed sheet, and each key that was touched, with whether it still has a record."""


def _apply_to_hexes(world: World, sheet: str, changes: list[Change], parser: Parser) -> _Applied:
    hexes, keys = world.own.hexes, {}
    latest = {world.grid.parse(change.key): change for change in changes}
    written = [row for change in latest.values() for row in change.rows]
    read = parser.hexes(_numbered(written, sheet), world.terrain_name)
    for cell, change in latest.items():
        hex = read.get(cell)
        if hex or not change.rows:
            hexes = hexes.replacing(cell, hex)
            keys[hex.label if hex else world.grid.label(cell)] = hex is not None
        elif not parser.problems:
            parser.blame(sheet, change.key, _EMPTY_ROW)
    return hexes, keys


def _apply_to_records(world: World, sheet: str, changes: list[Change], parser: Parser) -> _Applied:
    held, keys = getattr(world.own, sheet), {}
    for change in changes:
        key, raw = change.key, _numbered(change.rows, sheet)
        record = next(iter(parser.records(sheet, raw, taken=() if key else held)), None)
        new_key = record.key if record else key
        if change.rows and record is None:
            if not parser.problems:
                parser.blame(sheet, key, _EMPTY_ROW)
        elif new_key != key and new_key in held:
            parser.blame(sheet, new_key, f"“{new_key}” is already there. Pick another name.")
        else:
            if key != new_key and key in held:
                keys[key] = False
            if new_key:
                keys[new_key] = record is not None
            held = held.replacing(key, record)
    return held, keys


def _numbered(rows: Sequence[Mapping[str, str]], sheet: str) -> RawSheet:
    return RawSheet(RawSheet.of_rows(rows, sheet).columns, sheet, range(1, len(rows) + 1))


def table_change(name: str, rows: Iterable[Mapping[str, str]]) -> Change:
    """The change that makes these rows the whole of a table."""
    return Change("tables", fold(name), tuple({**row, "table": name} for row in rows))
