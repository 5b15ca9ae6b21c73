"""A designer's changes to tables, terrains, regions and settings."""

from collections.abc import Sequence
from typing import Any

from hexnb.commands.arguments import Name
from hexnb.errors import RuleError, WorldError
from hexnb.rules.events import WorldEdited, WorldImported
from hexnb.rules.turn import Turn
from hexnb.words import count, join
from hexnb.world import SHEETS, Change, World, edit, table_change
from hexnb.world.edits import setting_change
from hexnb.world.raw import row_noun
from hexnb.world.settings import setting_name

_NAMED = 3


def subject(change: Change) -> str:
    """What a change is to, such as `table “wilds”`."""
    name = change.rows[0].get("name") if change.sheet == "regions" and change.rows else None
    return f"{row_noun(change.sheet)} “{name or change.key}”"


def subjects(changes: Sequence[Change]) -> str:
    more = [f"{len(changes) - _NAMED:,} more"] if len(changes) > _NAMED else []
    return join([*map(subject, changes[:_NAMED]), *more])


def checked(world: World, changes: Sequence[Change]) -> tuple[World, tuple[Change, ...]]:
    """`edit`, with each problem naming the table or row that has it."""
    try:
        return edit(world, changes)
    except WorldError as error:
        if not error.problems:
            raise
        placed = {problem.message: [problem] for problem in error.problems}
    for change in changes:
        try:
            edit(world, [change])
        except WorldError as alone:
            source = (named := subject(change))[0].upper() + named[1:]
            for message in placed.keys() & {problem.message for problem in alone.problems}:
                placed[message] = [p for p in placed[message] if p.source not in SHEETS]
                placed[message] += (
                    p._replace(source=source) for p in alone.problems if p.message == message
                )
    raise WorldError.listing(problem for problems in placed.values() for problem in problems)


def tune(
    turn: Turn, changes: list[Change], imported: dict[str, list[Change]] | None = None
) -> None:
    """`imported` holds, for each file's origin, what that file is now known to say."""
    for change in changes:
        if change.sheet not in SHEETS:
            raise RuleError(f"A world has no sheet “{change.sheet}”.")
    _, made = checked(turn.world, changes)
    turn.title = f"Change {subjects(made)}"
    if made:
        turn.emit(WorldEdited(made), f"Changed {subjects(made)}.")
    for origin, records in (imported or {}).items():
        if records:
            turn.emit(WorldImported(tuple(records), origin))


def set_table(turn: Turn, name: Name, rows: list[dict[str, str]]) -> None:
    if not any(map(any, map(dict.values, rows))):
        raise WorldError(f"Table “{name}” has no rows. Give it a roll and a result.")
    turn.title = f"Table {name}"
    turn.edit([table_change(name, rows)], f"Table “{name}” now has {count(len(rows), 'row')}.")


def set_setting(turn: Turn, name: Name, value: Any) -> None:
    """None goes back to the default."""
    try:
        key = setting_name(name)
    except ValueError as error:
        raise WorldError(str(error)) from None
    turn.title = f"Setting {key}"
    if value is None:
        turn.edit([Change("settings", key)], f"{key} is back at its default.")
    else:
        turn.edit([setting_change(turn.world, key, value)], f"{key} is now {value}.")
