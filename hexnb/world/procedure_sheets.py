"""A procedure as the sheets that a person edits, and as sheets that travel with a world."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from hexnb.errors import Problem
from hexnb.grid import Grid
from hexnb.words import fold
from hexnb.world import stock
from hexnb.world.build_steps import all_sheets, with_sheet
from hexnb.world.comparing import Written
from hexnb.world.parse import Parser
from hexnb.world.procedure import (
    DEFAULT,
    NONE,
    PROCEDURE_SHEETS,
    RULE_SHEETS,
    Procedure,
    overlaid,
    stock_procedure,
)
from hexnb.world.procedure_building import under
from hexnb.world.raw import SHEETS, RawSheet, known_columns
from hexnb.world.records import Setting
from hexnb.world.repeated_values import (
    merged_into_procedure,
    with_amounts_in_settings,
    with_amounts_in_supplies,
    with_rows_as_in,
)
from hexnb.world.rows import Rows
from hexnb.world.settings import setting_name
from hexnb.world.world import World, build_world

CARRIED = {f"procedure {sheet}": sheet for sheet in ("settings", "terrains", "tables")}
"""A world has sheets of these kinds too, and its own come first, so the two are kept apart."""
UNNAMED = "custom"
_SETTING = "procedure"
_KEY_COLUMNS = {sheet: known_columns(sheet)[0] for sheet in PROCEDURE_SHEETS} | {"rules": "id"}
_Row = dict[str, str]


def is_stock(procedure: Procedure) -> bool:
    """Whether its name is enough to find it again. A campaign's copy may be an earlier one."""
    named = procedure.name in (*stock.PROCEDURES, NONE)
    return named and stock_procedure(procedure.name).to_json() == procedure.to_json()


def _text(record: Any) -> list[_Row]:
    rows = () if record is None else getattr(record, "rows", [record])
    return [{k: v for k, v in row.text(Grid()).items() if v} for row in rows]


def over_procedure(procedure: Procedure, sheet: str, key: str, own: Written) -> Written:
    """What a world's own rows for one key come to, when they are laid over the procedure's."""
    if sheet not in PROCEDURE_SHEETS or key not in (base := getattr(procedure, sheet)):
        return own
    return tuple(_text(overlaid(base, _parsed(sheet, own)).get(key)))


def _parsed(sheet: str, rows: Sequence[Mapping[str, str]]) -> Rows[Any]:
    return Rows.of(Parser().records(sheet, RawSheet.of_rows(rows, sheet)))


def _changed_rows(sheet: str, base: Rows[Any], rows: Rows[Any]) -> Iterator[_Row]:
    """The rows that differ. Of a setting or a terrain, only the cells that do."""
    for record in rows:
        old, new = _text(base.get(record.key)), _text(record)
        if old and old != new and sheet in {"settings", "terrains"}:
            kept = {_KEY_COLUMNS[sheet], "value"}
            yield {k: v for k, v in new[0].items() if k in kept or old[0].get(k) != v}
        elif old != new:
            yield from new


def _sheet(name: str, rows: list[_Row]) -> RawSheet:
    written = RawSheet.of_rows(rows, name).columns
    first = [_KEY_COLUMNS[name], *known_columns(name)]
    first += ["allowed", "meaning"] if name == "settings" else []
    return RawSheet({column: [""] * len(rows) for column in first} | dict(written), name)


def procedure_sheets(procedure: Procedure) -> dict[str, RawSheet]:
    """Every sheet, less the settings, terrains and tables that all procedures start with."""
    base = stock_procedure(NONE)
    return {
        name: _sheet(name, list(_changed_rows(name, getattr(base, name), getattr(procedure, name))))
        for name in PROCEDURE_SHEETS
    }


def _naming(world: World, name: str) -> World:
    row = world.own.settings.get(_SETTING) or Setting(setting=_SETTING)
    named = row.model_copy(update={"value": name})
    return with_sheet(world, "settings", world.own.settings.replacing(_SETTING, named))


def world_sheets(world: World) -> dict[str, RawSheet]:
    """A world's sheets, which name its procedure if it is a stock one, and otherwise hold it.

    No value is in two sheets, where a change to one would be hidden by the other.
    """
    procedure = world.procedure
    named = fold(procedure.name).replace(" ", "-") == (world.config.procedure or DEFAULT)
    if world.origin or not (named and is_stock(procedure)):
        world = _naming(world, procedure.name)
    if world.origin:
        carried = Rows() if is_stock(procedure) else procedure.supplies
        world = with_amounts_in_supplies(world, overlaid(carried, world.own.supplies))
    if not is_stock(procedure):
        world = merged_into_procedure(world)
    sheets = {n: world.hexes_by_number() if n == "hexes" else world.sheet(n) for n in SHEETS}
    if is_stock(procedure):
        return sheets
    whole = procedure_sheets(world.procedure)
    sheets |= {name: whole[name] for name in RULE_SHEETS}
    return sheets | {n: whole[of] for n, of in CARRIED.items() if whole[of] or of == "settings"}


def build_with_procedure(
    sheets: Mapping[str, RawSheet], carried: Mapping[str, RawSheet], problems: list[Problem]
) -> World:
    """A world from sheets that hold a whole procedure. `carried` are its sheets of `CARRIED`."""
    # The procedure's rows are checked as the world's own, so that each fault is given with its row.
    own, parser = all_sheets(sheets), Parser()
    joined, hidden, moved = dict(sheets), {}, {}
    for name, raw in carried.items():
        taken, keys = set(_keys(name, own[name])), _keys(name, raw)
        moved[name] = set(keys) - taken
        shown = raw.taking([row for row, key in enumerate(keys) if key not in taken])
        joined[name] = own[name].followed_by(shown)
        under_own = raw.taking([row for row, key in enumerate(keys) if key in taken])
        hidden[name] = Rows.of(parser.records(name, under_own))
    settings = own["settings"].rows()
    names = (row.get("value") for row in settings if fold(row.get("setting", "")) == _SETTING)
    procedure = stock_procedure(NONE).changed(next(names, "") or UNNAMED, hidden)
    world = build_world(joined, problems=[*problems, *parser.problems], procedure=procedure)
    moved |= {name: {row.key for row in getattr(world.own, name)} for name in RULE_SHEETS}
    for name, its in moved.items():
        rows = getattr(world.own, name)
        procedure = procedure.changed(
            procedure.name, {name: Rows.of(r for r in rows if r.key in its)}
        )
        world = with_sheet(world, name, Rows.of(row for row in rows if row.key not in its))
    return replace(world, procedure=procedure)


def _keys(sheet: str, raw: RawSheet) -> list[str]:
    keys = [fold(row.get(_KEY_COLUMNS[sheet], "")) for row in raw.rows()]
    for row, key in enumerate(keys if sheet == "settings" else ()):
        with suppress(ValueError):  # The world's own checks report it.
            keys[row] = setting_name(key)
    return keys


def for_update(theirs: World, ours: World) -> World:
    """A world under a campaign's procedure. Where one that it carries differs, it has house rules.

    `ours` is the campaign's world, whose procedure never changes.
    """
    procedure, notices = ours.procedure, list(theirs.notices)
    carries = theirs.procedure is not procedure and not _is_named(theirs.procedure)
    if carries:
        notices += _overridden_notices(theirs, ours)
        for name in PROCEDURE_SHEETS:
            theirs = with_sheet(theirs, name, _house_rows(name, theirs, ours))
        notices += _order_notice(theirs, ours)
    elif theirs.config.procedure not in {"", fold(procedure.name), ours.config.procedure}:
        notices.append(
            f"A campaign keeps its procedure, {procedure.name}. To play "
            f"{theirs.config.procedure}, begin a new campaign from this world."
        )
    settings = theirs.own.settings.replacing(_SETTING, ours.own.settings.get(_SETTING))
    theirs = replace(with_sheet(theirs, "settings", settings), notices=tuple(notices))
    theirs = under(theirs, procedure)
    theirs = with_amounts_in_settings(theirs, ours) if theirs.origin else theirs
    return with_rows_as_in(theirs, ours) if carries else theirs


def _is_named(procedure: Procedure) -> bool:
    return procedure.name in (*stock.PROCEDURES, NONE) and procedure is stock_procedure(
        procedure.name
    )


def _house_rows(sheet: str, theirs: World, ours: World) -> Rows[Any]:
    """The rows that make the campaign's procedure play as the file's does."""
    own: Rows[Any] = getattr(theirs.own, sheet)
    base, carried = getattr(ours.procedure, sheet), getattr(theirs.procedure, sheet)
    if sheet in RULE_SHEETS:
        carried, own = overlaid(carried, own), Rows()
    rows = list(_changed_rows(sheet, base, carried))
    if sheet in {"choices", "actions", "rules"}:
        rows += ({_KEY_COLUMNS[sheet]: row.key} for row in base if row.key not in carried)
    changes = _parsed(sheet, rows)
    with_own = overlaid(changes, own)
    for row in changes:
        own = own.replacing(row.key, with_own.get(row.key) if row.key in own else row)
    return own


def _overridden_notices(theirs: World, ours: World) -> Iterator[str]:
    """Of changes to a carried sheet that a row added to the world's own sheet hides."""
    written, exported = procedure_sheets(theirs.procedure), merged_into_procedure(ours).procedure
    for name, sheet in CARRIED.items():
        own, carried = getattr(theirs.own, sheet), _parsed(sheet, list(written[sheet].rows()))
        changes = _parsed(sheet, list(_changed_rows(sheet, getattr(exported, sheet), carried)))
        # Laid over the world's rows, a change that they hide comes out otherwise than under them.
        over, under_own = overlaid(own, changes), overlaid(changes, own)
        for row in changes:
            if _text(over.get(row.key)) != _text(under_own.get(row.key)):
                yield (
                    f"“{row.key}” is changed in the sheet “{name}”, but the sheet “{sheet}” has "
                    "it too, and comes first. Change it there."
                )


def _order_notice(theirs: World, ours: World) -> Iterator[str]:
    wanted = [rule.key for rule in theirs.procedure.rules]
    got = [rule.key for rule in overlaid(ours.procedure.rules, theirs.own.rules)]
    if got[: len(wanted)] != wanted:
        yield (
            "An update keeps the order of a campaign's rules, and adds new ones at the end. "
            "To run a rule earlier or later in a watch, fill in its “stage”."
        )
