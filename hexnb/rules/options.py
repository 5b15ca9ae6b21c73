"""The choices that the GM makes beside an action, such as the pace, with their answers."""

from typing import Any

from hexnb.rules.action import Option
from hexnb.rules.engine import Scope, Situation, Surroundings
from hexnb.rules.engine.choices import NONE
from hexnb.rules.state import State
from hexnb.world import World
from hexnb.world.procedure_records import Choice


def answers_to(world: World, state: State, choice: Choice) -> dict[Any, str]:
    """Each answer with its label. A choice of members offers no one, and then each who is out."""
    return world.ruleset.answers(choice) or {NONE: "no one"} | {m.name: m.name for m in state.out}


def _option(world: World, state: State, choice: Choice) -> Option:
    label = choice.label or choice.key.replace("_", " ").capitalize()
    answers, role = answers_to(world, state, choice), choice.role or "caller"
    return Option(choice.key, label, tuple(answers), role, tuple(answers.values()))


def options(world: World, state: State) -> list[Option]:
    """The choices that are always shown."""
    return [_option(world, state, c) for c in world.ruleset.choices if c.shown == "always"]


def is_asked(scope: Scope, choice: Choice, action: str) -> bool:
    """Whether this action puts it as a question just now."""
    scope.action = action
    return choice.shown != "always" and (not choice.when or bool(scope.value(choice.when)))


def asked_again(world: World, state: State) -> list[tuple[Option, Any]]:
    """The choices that the GM may change as the open encounter ends, with their answers now."""
    held, rules = state.unfinished, world.ruleset
    row = rules.actions.get(held.action) if held and state.encounter and not held.ended else None
    if not (held and row):
        return []
    scope, names = (
        Scope(Surroundings(world, state), Situation.of(state)._replace(watch=held.watch)),
        {m.id: m.name for m in state.out},
    )
    given = {
        choice: names.get(next(iter(value), ""), NONE) if isinstance(value, tuple) else value
        for choice, value in held.choices
    }
    return [
        (_option(world, state, choice), given[choice.key])
        for choice in map(rules.choices.get, row.asks)
        if choice
        and choice.key in given
        and choice.shown == "after"
        and is_asked(scope, choice, row.key)
    ]
