"""Runs a command by name, and turns what came of it into journal entries."""

import inspect
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, create_model
from pydantic_core import to_json, to_jsonable_python

from hexnb.dice import D6, Notation, Rolls, TypedDice
from hexnb.errors import RuleError
from hexnb.rules import four_watch, knowledge, three_watch
from hexnb.rules.commands import SHARED
from hexnb.rules.events import PlayEvent, PrepEvent
from hexnb.rules.record import Entry, HistoryName
from hexnb.rules.ruleset import Command, Ruleset
from hexnb.rules.turn import Turn
from hexnb.words import fold, hint
from hexnb.world.fields import explain

RULESETS = {rules.name: rules for rules in (four_watch.RULES, three_watch.RULES)}

_SHARED_ROLLS: dict[str, Notation | None] = {
    **dict.fromkeys(("navigation", "veer", "hunt"), D6),
    **dict.fromkeys(("yield", "weather", "heal", "rumor")),
    **dict.fromkeys(("table", "number", "amount", "distance", "reaction")),
}


def ruleset_named(name: str) -> Ruleset:
    if (found := RULESETS.get(fold(str(name)).replace("_", "-").replace(" ", "-"))) is None:
        raise RuleError(f"There is no ruleset “{name}”.{hint(str(name), RULESETS)}")
    return found


def roll_names() -> dict[str, Notation | None]:
    """Every roll of every ruleset, so that one set of real dice can serve under either."""
    own = (rules.rolls.items() for rules in RULESETS.values())
    return _SHARED_ROLLS | {name: dice for rolls in own for name, dice in rolls}


@cache
def _arguments(command: Command) -> type[BaseModel]:
    _, *parameters = inspect.signature(command).parameters.values()
    fields: dict[str, Any] = {
        p.name: (p.annotation, ... if p.default is p.empty else p.default) for p in parameters
    }
    return create_model(command.__name__, __config__=ConfigDict(extra="forbid"), **fields)


def _command(rules: Ruleset, name: str) -> Command:
    if found := rules.commands.get(name) or SHARED.get(name):
        return found
    elsewhere = any(name in other.commands for other in RULESETS.values())
    advice = hint(
        "" if elsewhere else name, rules.commands if elsewhere else {**rules.commands, **SHARED}
    )
    raise RuleError(f"The {rules.name} rules have no action “{name}”.{advice}")


def _check(command: Command, params: Mapping[str, Any]) -> dict[str, Any]:
    model = _arguments(command)
    for name in params:
        if name not in model.model_fields:
            advice = hint(name, model.model_fields)
            raise RuleError(f"{command.__name__} takes no “{name}”.{advice}")
    try:
        checked = model.model_validate(params)
        arguments = {name: getattr(checked, name) for name in params}
        to_json(arguments)
    except ValidationError as error:
        raise RuleError(" ".join(explain(error, missing="is needed.")[:3])) from None
    except ValueError as error:
        raise RuleError(f"{command.__name__} can't save that value ({error}).") from None
    return arguments


def perform(
    turn: Turn,
    name: str,
    params: Mapping[str, Any],
    seed: int,
    rolls: Rolls | None = None,
    asking: Collection[str] = (),
) -> list[Entry]:
    """Run a command on `turn`. Returns an entry for each history that it touched, prep first."""
    command = _command(turn.rules, str(name))
    arguments = _check(command, params)
    typed = TypedDice({} if rolls is None else rolls, roll_names(), asking)
    prep, before = turn.prep, turn.state
    turn.use_dice(seed, typed)
    command(turn, **arguments)
    if changes := knowledge.changes_in(turn.facts):
        shown = knowledge.edit_shown(prep, turn.world, before, changes, turn.history.shares_map)
        if shown.lines:
            turn.emit(shown, knowledge.announcement(shown.lines))
    after = turn.state
    day, watch = turn.dated or (before.day, before.watch)
    histories: dict[HistoryName, type] = {"prep": PrepEvent, "play": PlayEvent}
    return [
        Entry(
            history,
            name,
            to_jsonable_python(arguments),
            typed.rolls,
            turn.title,
            day,
            turn.rules.watches[watch],
            after.cell,
            after.session.current or before.session.current,
            after.expedition.current or before.expedition.current,
            facts,
        )
        for history, kind in histories.items()
        if (facts := tuple(fact for fact in turn.facts if isinstance(fact.event, kind)))
    ]
