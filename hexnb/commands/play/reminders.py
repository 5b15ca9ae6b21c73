"""Dealing with an event or a full faction clock that has fallen due."""

from typing import Annotated

from pydantic import Field

from hexnb.commands.arguments import Words
from hexnb.errors import RuleError
from hexnb.rules.events import Announced, ReminderClosed, ReminderPutOff
from hexnb.rules.reminders import EVENT, FACTION, name_of
from hexnb.rules.turn import Turn
from hexnb.words import count, fold, hint


def _find(turn: Turn, event: str) -> tuple[str, str]:
    """Its key and its name, given either."""
    names = {key: name_of(turn.world, key, each) for key, each in turn.state.reminders.items()}
    word = fold(event)
    renamed = (key for key, name in names.items() if fold(name) == word)
    for key in (word, EVENT + word, FACTION + word, *renamed):
        if key in names:
            return key, names[key]
    advice = hint(event, list(names.values()))
    raise RuleError(f"“{event.removeprefix(EVENT).removeprefix(FACTION)[:60]}” isn't due.{advice}")


def mark_done(turn: Turn, event: Words) -> None:
    key, name = _find(turn, event)
    turn.title = f"{name} done"
    turn.emit(ReminderClosed(key, name, "done"), f"Done: {name}.")


def put_off(turn: Turn, event: Words, days: Annotated[int, Field(ge=1, le=10**6)] = 1) -> None:
    (key, name), until = _find(turn, event), turn.state.day + days
    turn.title = f"{name} put off"
    text = f"Put off for {count(days, 'day')}, until day {until}: {name}."
    turn.emit(ReminderPutOff(key, name, until), text)


def tell_players(turn: Turn, words: Words, event: Words | None = None) -> None:
    turn.title = "Players told"
    if event:
        key, name = _find(turn, event)
        turn.title = f"Players told of {name}"
        turn.emit(ReminderClosed(key, name, "told"))
    turn.emit(Announced(words), f"The players are told: “{words}”")
