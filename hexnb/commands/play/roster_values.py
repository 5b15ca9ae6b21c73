"""Sets a member's conditions and roster columns, and adds a column that is new."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, TypeAlias

from pydantic import BeforeValidator

from hexnb.commands.arguments import Text
from hexnb.errors import RuleError
from hexnb.formulas import as_word
from hexnb.rules.members import conditions_in
from hexnb.rules.state import Member
from hexnb.rules.turn import Turn
from hexnb.world.edits import setting_change
from hexnb.world.fields import as_text
from hexnb.world.roster_columns import (
    SETTING,
    TEXT_MARK,
    Stat,
    column_word,
    holds_text,
    stat_from,
)
from hexnb.world.settings import MAX_AMOUNT

RosterValue: TypeAlias = Annotated[Text, BeforeValidator(as_text)] | None
"""A number or text. A blank clears a value, and None leaves it as it is."""


def with_values(turn: Turn, member: Member, values: Mapping[str, str | None]) -> Member:
    conditions = {as_word(name): name for name in conditions_in(turn.rules, turn.state)}
    for name, text in values.items():
        if text is None:
            continue
        if condition := conditions.get(as_word(name)):
            member = member.with_condition(condition, _level(name, text))
        else:
            word = column_word(turn.rules, name)
            if (stat := stat_from(text, word)) != "":
                _make_room(turn, word, name, stat)
            member = replace(
                member, stats=tuple(sorted((dict(member.stats) | {word: stat}).items()))
            )
    return member


def _level(name: str, text: str) -> int:
    level = stat_from(text) or 0
    if isinstance(level, str) or not 0 <= level <= MAX_AMOUNT:
        raise RuleError(f"{name} can't be “{text[:60]}”. It should be a whole number, 0 or more.")
    return level


def _make_room(turn: Turn, word: str, header: str, stat: Stat) -> None:
    """A new column is an edit, since formulas are checked against the world alone."""
    if word not in turn.rules.roster_columns:
        if not word[:1].isalpha() or ";" in header:
            raise RuleError(f"Start a column's name with a letter, and use no “;”: “{header}”.")
        entry = header + TEXT_MARK * holds_text([stat])
        listed = "; ".join(filter(None, (turn.config.member_columns, entry)))
        change = setting_change(turn.world, SETTING, listed)
        turn.edit([change], f"The roster has a new column, {header}.")
    column = turn.rules.roster_columns[word]
    if holds_text([stat]) and not column.is_text:
        raise RuleError(f"{column.label} holds numbers, so it can't be “{str(stat)[:60]}”.")
