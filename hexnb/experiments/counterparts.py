"""Finds what stands for an action, and for its parameters, under rules that have changed."""

from collections.abc import Mapping
from typing import Any

from hexnb.commands.play.watches import parameters
from hexnb.errors import RuleError
from hexnb.rules.engine import Scope
from hexnb.rules.engine.choices import answer
from hexnb.world import Ruleset
from hexnb.world.procedure_records import ActionRow

_KINDS_WITH_NO_ONE_PURPOSE = {"stay", "declare"}


def counterpart(action: ActionRow, rules: Ruleset) -> ActionRow | None:
    """An action of the same kind: the one with its use, or else its name, or else any."""
    alike = [row for row in rules.actions if row.kind == action.kind]
    named = [row for row in alike if row.key == action.key]
    used = [row for row in (*named, *alike) if row.use and row.use == action.use]
    others = [] if action.kind in _KINDS_WITH_NO_ONE_PURPOSE else alike
    return next(iter([*used, *named, *others]), None)


def sound_answers(scope: Scope, given: Mapping[str, Any]) -> dict[str, Any]:
    """Those of these that answer one of the rules' choices, each as the engine reads it."""
    answers = {}
    for name in filter(scope.rules.choices.__contains__, given):
        try:
            answers[name] = answer(scope, name, given[name])
        except RuleError:
            continue
    return answers


def fitting_params(scope: Scope, action: ActionRow, given: Mapping[str, Any]) -> dict[str, Any]:
    """The parameters that this action takes, less any answer that is no longer offered."""
    taken = dict(parameters(action.kind, action.asks))
    unsound = {choice.key for choice in scope.rules.choices} - sound_answers(scope, given).keys()
    return {name: v for name, v in given.items() if name in taken and name not in unsound}
