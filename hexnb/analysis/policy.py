"""A party's standing choices for a trip: the procedure's own, and when to stop for food."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from pydantic import BaseModel, ValidationError

from hexnb.analysis.trip_options import TRIP_OPTIONS, TripOptions
from hexnb.errors import RuleError
from hexnb.formulas import every_effect, parse_effects
from hexnb.rules import State
from hexnb.rules.engine import Scope, Situation, Surroundings
from hexnb.rules.engine.choices import answer
from hexnb.words import hint
from hexnb.world import Ruleset, World, stock_procedure
from hexnb.world.fields import explain
from hexnb.world.procedure import DEFAULT
from hexnb.world.procedure_records import ActionRow
from hexnb.world.ruleset import ruleset_of
from hexnb.world.settings import Amount

HUNT_BELOW = "hunt_below"


class _Threshold(BaseModel):
    hunt_below: Amount


class Policy(NamedTuple):
    answers: Mapping[str, Any]
    """An answer for each of the procedure's choices."""
    hunt_below: int = 0
    """The party looks for food while it has less than this."""
    food: str = ""
    """The supply that `hunt_below` counts: the first that the `food` action gains."""
    options: TripOptions = TripOptions()

    @staticmethod
    def names(rules: Ruleset) -> list[str]:
        """The keywords that a trip takes under these rules."""
        own = (choice.key for choice in rules.choices)
        return list(dict.fromkeys([*own, HUNT_BELOW, *TRIP_OPTIONS]))

    @classmethod
    def of(cls, world: World, state: State, given: Mapping[str, Any]) -> Self:
        """Check a trip's keywords. A choice that isn't given has its first answer."""
        scope = Scope(Surroundings(world, state), Situation.of(state))
        answers, below, options = dict(scope.choices), 0, {}
        for name, value in given.items():
            if name == HUNT_BELOW:
                below = _threshold(value)
            elif name in answers:
                answers[name] = answer(scope, name, value)
            elif name in TRIP_OPTIONS:
                options[name] = value
            else:
                _check_unused_choice(scope, name, value)
        food = food_of(world.ruleset)
        if below and not food:
            raise RuleError(
                f"The {world.ruleset.name} rules have no action that gains food, so a trip can't "
                f"use {HUNT_BELOW}. Give such an action the use “food”."
            )
        return cls(answers, below, food, TripOptions.of(world, state, options))

    def params(self, action: ActionRow) -> dict[str, Any]:
        """The answers to what this action asks."""
        return {name: self.answers[name] for name in action.asks if name in self.answers}


def _threshold(value: Any) -> int:
    try:
        return 0 if value is None else _Threshold(hunt_below=value).hunt_below
    except ValidationError as error:
        raise RuleError(" ".join(explain(error)[:3])) from None


def _check_unused_choice(scope: Scope, name: str, value: Any) -> None:
    """The default procedure's choices may be given under any, so that one policy suits all."""
    own, default = scope.rules, ruleset_of(stock_procedure(DEFAULT))
    if name not in default.choices:
        raise RuleError(f"A trip has no choice “{name}”.{hint(name, Policy.names(own))}")
    scope.rules = default
    try:
        answer(scope, name, value)
    except RuleError:
        raise RuleError(f"The {own.name} rules have no {name} “{str(value)[:60]}”.") from None
    finally:
        scope.rules = own


def food_of(rules: Ruleset) -> str:
    if (action := rules.action_for("food")) is None:
        return ""
    written = (text for r in rules.rules if action.key in r.on for text in (r.then, r.otherwise))
    effects = [effect for text in written for effect in every_effect(parse_effects(text))]
    rows = (row for e in effects if e.table in rules.tables for row in rules.tables[e.table].rows)
    effects += [effect for row in rows for effect in every_effect(parse_effects(row.then))]
    return next((effect.names[0] for effect in effects if effect.verb == "gain"), "")
