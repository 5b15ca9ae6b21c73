"""Runs a command by name, and turns what came of it into journal entries."""

import inspect
from collections import ChainMap
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import Any

from pydantic import ConfigDict, Field, ValidationError, create_model
from pydantic_core import to_json, to_jsonable_python

from hexnb.commands import edits, play
from hexnb.commands.arguments import Command
from hexnb.commands.edits.entry_uses import keep_uses
from hexnb.commands.edits.renames import keep_links
from hexnb.commands.edits.ties import keep_ties
from hexnb.commands.play import watches
from hexnb.commands.play.party import update_member
from hexnb.commands.play.sites import WANDERING_ROLL
from hexnb.dice import D6, Notation, Rolls, TypedDice, parse_dice
from hexnb.errors import NotationError, RuleError, WorldError
from hexnb.formulas import as_word
from hexnb.rules import knowledge
from hexnb.rules.engine.checks import UNNAMED
from hexnb.rules.engine.journeys import WHEN
from hexnb.rules.engine.runner import ROLL_NAMES
from hexnb.rules.engine.step import SEARCH_ROLL
from hexnb.rules.engine.supply_use import USAGE_ROLL
from hexnb.rules.events import Event, PlayEvent
from hexnb.rules.members import columns_in, conditions_in
from hexnb.rules.narration import FEATURE_TABLE
from hexnb.rules.record import Entry, Fact, HistoryName
from hexnb.rules.route_entries import FOLLOW_ACTION
from hexnb.rules.turn import Turn
from hexnb.words import hint
from hexnb.world import Ruleset, stock, stock_procedure
from hexnb.world.fields import explain
from hexnb.world.procedure_records import Choice
from hexnb.world.roster_columns import column_word
from hexnb.world.ruleset import ruleset_of

COMMANDS = {command.__name__: command for command in (*play.COMMANDS, *edits.COMMANDS)}
"""The commands that are there under every procedure."""

_ENGINE_ROLLS: dict[str, Notation | None] = {
    **dict.fromkeys(("veer", SEARCH_ROLL, WANDERING_ROLL), D6),
    **dict.fromkeys((WHEN, USAGE_ROLL, UNNAMED, FEATURE_TABLE, *ROLL_NAMES.values())),
    **dict.fromkeys(("weather", "rumor", "number", "amount", "distance", "reaction")),
}


@lru_cache(maxsize=32)
def roll_names(rules: Ruleset) -> dict[str, Notation | None]:
    """Every roll's name, with its dice where those never vary."""
    named: dict[str, set[str]] = {}
    for rule in rules.rules:
        named.setdefault(rule.roll, set()).add(rule.dice)
    own = {name: _fixed(*dice) if len(dice) == 1 else None for name, dice in named.items() if name}
    return own | _ENGINE_ROLLS | dict.fromkeys(own.keys() & _ENGINE_ROLLS.keys())


def _fixed(dice: str) -> Notation | None:
    try:
        return parse_dice(dice) if dice else None
    except NotationError:
        return None  # A formula picks the dice.


def _typed(rules: Ruleset, rolls: Rolls, asking: Collection[str]) -> TypedDice:
    """Any stock procedure's rolls may be given, so that one set of real dice serves under all."""
    names = roll_names(rules)
    given = (*rolls, *asking) if isinstance(rolls, Mapping) else asking
    if given and not all(isinstance(name, str) and name in names for name in given):
        others = (roll_names(ruleset_of(stock_procedure(name))) for name in stock.PROCEDURES)
        names = dict(ChainMap(names, *others))
    return TypedDice(rolls, names, asking)


class _Parameters:
    """What a command or an action takes. `fields` has each name, with its type and default."""

    def __init__(self, name: str, fields: Iterable[tuple[str, Any]]) -> None:
        # Aliases let a procedure name its choices as it likes, even `copy` or `json`.
        aliased: dict[str, Any] = {
            f"p{n}": (kind, Field(default, alias=field))
            for n, (field, (kind, default)) in enumerate(fields)
        }
        self.model = create_model(name, __config__=ConfigDict(extra="forbid"), **aliased)
        self.places = {field.alias: place for place, (_, field) in aliased.items()}


@cache
def _signature(command: Command) -> tuple[tuple[tuple[str, Any], ...], Any]:
    """Its named parameters, and the type of any others that it takes."""
    _, *given = inspect.signature(command).parameters.values()
    rest = given.pop().annotation if given and given[-1].kind is given[-1].VAR_KEYWORD else None
    named = ((p.name, (p.annotation, ... if p.default is p.empty else p.default)) for p in given)
    return tuple(named), rest


@lru_cache(maxsize=256)
def _of_command(name: str, *more: str) -> _Parameters:
    named, rest = _signature(COMMANDS[name])
    others = ((each, (rest, None)) for each in more if each not in dict(named))
    return _Parameters(name, (*named, *others))


@lru_cache(maxsize=256)
def _of_action(name: str, kind: str | None, asks: tuple[str, ...]) -> _Parameters:
    return _Parameters(name, watches.parameters(kind, asks))


def _parameters(turn: Turn, name: str, given: Collection[str]) -> _Parameters:
    rules = turn.rules
    if name in _MORE:
        known = _of_command(name).places
        return _of_command(name, *_MORE[name](turn, [each for each in given if each not in known]))
    if name in COMMANDS:
        return _of_command(name)
    if row := rules.actions.get(name):
        return _of_action(name, row.kind, row.asks)
    own = [row.key for row in rules.actions]
    elsewhere = any(name in stock_procedure(other).actions for other in stock.PROCEDURES)
    advice = hint("", own) if elsewhere else hint(name, [*own, *COMMANDS])
    raise RuleError(f"The {rules.name} rules have no action “{name}”.{advice}")


def _member_columns(turn: Turn, given: Collection[str]) -> list[str]:
    """Any other name starts a column, unless it is a likely slip for one that is there."""
    rules, state = turn.rules, turn.state
    there = [*map(as_word, conditions_in(rules, state)), *columns_in(rules, state)]
    usual = [*there, *dict(_signature(update_member)[0])]
    words = {name: column_word(rules, name) for name in given}
    return there + [
        name
        for name, word in words.items()
        if name not in there and (word in there or not get_close_matches(word, usual, 1, 0.78))
    ]


def _later_choices(turn: Turn, given: Collection[str]) -> list[str]:
    """A stock procedure's may be given under any, as its rolls may."""

    def later(choices: Iterable[Choice]) -> list[str]:
        return [choice.key for choice in choices if choice.shown == "after"]

    def in_stock(name: str) -> bool:
        return any(name in later(stock_procedure(other).choices) for other in stock.PROCEDURES)

    own = later(turn.rules.choices)
    return own + [name for name in given if name not in own and in_stock(name)]


_MORE = {"add_member": _member_columns, "update_member": _member_columns, "resolve": _later_choices}
"""For each command that takes them, the further parameters that a ruleset gives it."""


def _check(turn: Turn, name: str, params: Mapping[str, Any]) -> dict[str, Any]:
    parameters = _parameters(turn, name, params)
    places = parameters.places
    for given in params:
        if given not in places:
            raise RuleError(f"{name} takes no “{given}”.{hint(given, places)}")
    try:
        checked = parameters.model.model_validate(params)
        arguments = {given: getattr(checked, places[given]) for given in params}
        to_json(arguments)
    except ValidationError as error:
        raise RuleError(" ".join(explain(error, missing="is needed.")[:3])) from None
    except ValueError as error:
        raise RuleError(f"{name} can't save that value ({error}).") from None
    return arguments


@lru_cache(maxsize=32)
def _check_action_names(rules: Ruleset) -> None:
    for row in rules.actions:
        if row.key in COMMANDS or row.key == FOLLOW_ACTION:
            raise WorldError(f"No action can be called “{row.key}”, which is taken. Rename it.")


def perform(
    turn: Turn,
    name: str,
    params: Mapping[str, Any],
    seed: int,
    rolls: Rolls | None = None,
    asking: Collection[str] = (),
) -> list[Entry]:
    """Run a command on `turn`. Returns an entry for each history that it touched, prep first."""
    arguments = _check(turn, str(name), params)
    typed = _typed(turn.rules, {} if rolls is None else rolls, asking)
    prep, before = turn.prep, turn.state
    turn.use_dice(seed, typed)
    if name in COMMANDS:
        COMMANDS[name](turn, **arguments)
        _check_action_names(turn.rules)
    else:
        watches.take_action(turn, name, arguments)
    if turn.prep is not prep and (changes := knowledge.changes_in(turn.facts)):
        for keep in (keep_ties, keep_links):
            keep(turn, prep.world, changes, from_file=name in {"update_world", "tune"})
        keep_uses(turn, prep.world, changes)
        shown = knowledge.edit_shown(prep, turn.world, before, changes, turn.history.shares_map)
        if shown.lines:
            turn.emit(shown, knowledge.announcement(shown.lines))
    turn.put_dice_away()
    after = turn.state
    day, watch = turn.dated or (before.day, before.watch)
    histories: dict[HistoryName, list[Fact[Event]]] = {"prep": [], "play": []}
    for fact in turn.facts:
        histories["play" if isinstance(fact.event, PlayEvent) else "prep"].append(fact)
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
            tuple(facts),
        )
        for history, facts in histories.items()
        if facts
    ]
