"""A month laid out in weeks, for the Calendar panel."""

from collections import defaultdict
from typing import NamedTuple

from hexnb.rules import State
from hexnb.rules.schedule import Occurrence, occurrences
from hexnb.world import World
from hexnb.world.calendars import Date

_MOONS = {"new": "●", "first quarter": "◐", "full": "○", "last quarter": "◑"}
_PLAIN_WEEK, _WIDEST = 10, 12
_MOST_DAYS = 120
"""A longer month is shown in parts."""


class Day(NamedTuple):
    number: int
    """Of the campaign."""
    date: Date
    moons: list[tuple[str, str]]
    """Each one's sign, and what it means."""
    events: list[Occurrence]


class MonthGrid(NamedTuple):
    headings: tuple[str, ...]
    columns: int
    blanks: int
    """Before the first day."""
    days: list[Day]


def month_grid(world: World, state: State, day: int) -> MonthGrid:
    """The month that holds a day. Only today and later have events, since edits change no past."""
    calendar = world.ruleset.calendar
    date = calendar.date(day)
    month, skipped = calendar.months[date.month_index], (date.day_of_month - 1) // _MOST_DAYS
    first = calendar.day_of(date.year, date.month_index, skipped * _MOST_DAYS + 1)
    length = min(month.days_in(date.year) - skipped * _MOST_DAYS, _MOST_DAYS)
    events = defaultdict(list)
    for each in occurrences(world, state, range(max(first, state.day), first + length)):
        events[each.day].append(each)

    def moons(number: int) -> list[tuple[str, str]]:
        phases = ((moon.name, moon.phase(number)) for moon in calendar.moons)
        return [(_MOONS[phase], f"{name}: {phase}") for name, phase in phases if phase in _MOONS]

    days = [Day(n, calendar.date(n), moons(n), events[n]) for n in range(first, first + length)]
    week = calendar.weekdays if not month.feast and len(calendar.weekdays) <= _WIDEST else ()
    blanks = week.index(days[0].date.weekday) if week else 0
    return MonthGrid(week, len(week) or _PLAIN_WEEK, blanks, days)
