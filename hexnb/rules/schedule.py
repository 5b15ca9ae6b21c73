"""The days on which a world's events fall."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from hexnb.errors import NotationError
from hexnb.formulas import parse_formula
from hexnb.rules.engine import Scope
from hexnb.rules.state import State
from hexnb.world import Ruleset, World
from hexnb.world.calendar_words import DATE_SOURCES
from hexnb.world.rows import Rows
from hexnb.world.scheduled_events import ScheduledEvent, Test, falls_on
from hexnb.world.vocabulary import lookup

FORESIGHT = 800
"""How many days ahead an event's next day is looked for."""


class Occurrence(NamedTuple):
    day: int
    event: ScheduledEvent
    sure: bool
    """False if its `when` reads what can't be known before the day, such as the weather."""


def _foreseeable(rules: Ruleset, when: str) -> bool:
    words = filter(None, (lookup(rules, name) for name in parse_formula(when).words))
    return all(
        word.source in {*DATE_SOURCES, "season"}
        or (word.source == "built in" and word.name in {"day_number", "season"})
        for word in words
    )


@lru_cache(maxsize=8)
def _tests(rules: Ruleset, events: Rows[ScheduledEvent]) -> list[tuple[ScheduledEvent, Test]]:
    """Each event, with the test of whether it falls on a day."""
    found = []
    for event in events:
        # A stored campaign still plays with an event that can no longer be read.
        with suppress(NotationError):
            found.append((event, falls_on(rules.calendar, event)))
    return found


def falling_today(world: World, state: State) -> list[ScheduledEvent]:
    events = [event for event, test in _tests(world.ruleset, world.own.events) if test(state.day)]
    if not any(event.when for event in events):
        return events
    scope = Scope.of(world, state)
    return [event for event in events if not event.when or scope.value(event.when)]


def occurrences(
    world: World, state: State, days: Iterable[int], *, first_only: bool = False
) -> list[Occurrence]:
    """In order of day. An event that could fall on any day is left out."""
    scope, found, days = Scope.of(world, state), [], list(days)
    for event, test in _tests(world.ruleset, world.own.events):
        sure = not event.when or _foreseeable(world.ruleset, event.when)
        for scope.day in filter(test, days) if sure or event.date or event.repeat else ():
            if not (sure and event.when) or scope.value(event.when):
                found.append(Occurrence(scope.day, event, sure))
                if first_only:
                    break
    return sorted(found, key=lambda each: each.day)


def coming(world: World, state: State) -> list[Occurrence]:
    """Each event's next day, soonest first."""
    days = range(state.day + 1, state.day + FORESIGHT + 1)
    return occurrences(world, state, days, first_only=True)
