"""Reads the answers that an action was given, such as its pace."""

from collections.abc import Mapping
from typing import Any

from pandas.api.types import is_list_like

from hexnb.errors import RuleError
from hexnb.rules.engine.scope import Scope
from hexnb.words import fold, hint
from hexnb.world.fields import as_text
from hexnb.world.ruleset import answer_value

NONE = "none"


def chosen(scope: Scope, given: Mapping[str, Any]) -> dict[str, Any]:
    """Every choice's answer. One that isn't given has its first."""
    defaults = scope.book.defaults
    return defaults | {name: answer(scope, name, given[name]) for name in given if name in defaults}


def answer(scope: Scope, choice: str, value: Any) -> Any:
    """None means the answer `none` if there is one, and otherwise the default."""
    answers = scope.rules.answers(scope.rules.choices[choice])
    if not answers:
        names = value if is_list_like(value) else [] if value is None else [value]
        return tuple(_member_id(scope, choice, as_text(name)) for name in names if name != NONE)
    if value is None:
        return NONE if NONE in answers else next(iter(answers))
    if isinstance(value, str | int) and value in answers:
        return value
    text = fold(as_text(value))
    read = answer_value({"true": "yes", "false": "no"}.get(text, text))
    if read not in answers:
        raise RuleError(f"There is no {choice} “{text[:60]}”.{hint(text, map(as_text, answers))}")
    return read


def _member_id(scope: Scope, choice: str, name: str) -> str:
    for member in scope.party:
        if fold(name) == fold(member.name) or name == member.id:
            return member.id
    names = [member.name for member in scope.party]
    raise RuleError(
        f"No one who is out is called “{name[:60]}”, to be {choice}.{hint(name, names)}"
    )
