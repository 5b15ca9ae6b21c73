"""A row of the `events` sheet, and the days on which it falls."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from hexnb.errors import NotationError
from hexnb.words import fold
from hexnb.world.calendar_rows import PHASES
from hexnb.world.calendars import Calendar
from hexnb.world.date_reading import read_day
from hexnb.world.procedure_records import FormulaText
from hexnb.world.record import Record
from hexnb.world.settings import MAX_NAME

Test = Callable[[int], bool]
REPEATS = "7 days, a weekday, monthly, 15th of each month, yearly or full moon"
_SAME = {"day": "1 days", "daily": "1 days", "week": "weekly", "month": "monthly"}
_SAME |= dict.fromkeys(("year", "annual", "annually"), "yearly")
_SAME |= dict.fromkeys(("once", "no", "never"), "")


class ScheduledEvent(Record):
    """`date` is its first day. `read_aloud` is offered to players when it falls due."""

    name: Annotated[str, Field(max_length=MAX_NAME)]
    date: str = ""
    repeat: str = ""
    when: FormulaText = ""
    read_aloud: str = ""
    notes: str = ""

    @property
    def key(self) -> str:
        return fold(self.name)

    @property
    def repeats(self) -> bool:
        return bool(plain_repeat(self.repeat) or not self.date)

    @property
    def timing(self) -> str:
        """`12 Thaw 412, yearly`."""
        return ", ".join(filter(None, (self.date, self.repeat, self.when and f"when {self.when}")))


def plain_repeat(text: str) -> str:
    word = re.sub(r"^(?:every|each|on|at) (?:the )?", "", fold(text))
    return _SAME.get(word, word)


def interval_of(calendar: Calendar, repeat: str) -> int:
    """The days in `7 days` or `2 weeks`, or 0 for any other repeat."""
    found = re.fullmatch(r"(\d{1,6})(?: days?| (week)s?)?", plain_repeat(repeat))
    return int(found[1]) * ((len(calendar.weekdays) or 7) if found[2] else 1) if found else 0


def falls_on(calendar: Calendar, event: ScheduledEvent) -> Test:
    """Whether it falls on a day, leaving aside its `when`. Raises `NotationError`."""
    if not (event.date or plain_repeat(event.repeat) or event.when):
        raise NotationError("Say when it happens: give a date, a repeat or a formula.")
    return _falls_on(calendar, event.date, event.repeat)


@lru_cache(maxsize=4096)
def _falls_on(calendar: Calendar, date: str, repeat: str) -> Test:
    first = read_day(calendar, date) if date else None
    if not plain_repeat(repeat):
        return lambda day: first in (None, day)
    repeats = _repeats(calendar, first, repeat)
    return lambda day: day >= (first or 1) and repeats(day)


def _repeats(calendar: Calendar, first: int | None, repeat: str) -> Test:
    word, date = plain_repeat(repeat), calendar.date
    start = date(1 if first is None else first)
    if word == "weekly":
        word = fold(start.weekday) or "1 week"
    if days := interval_of(calendar, word):
        return lambda day: (day - (first or 0)) % days == 0
    for weekday in calendar.weekdays:
        if fold(weekday) in {word, word.removesuffix("s")}:
            return lambda day: date(day).weekday == weekday
    if found := re.fullmatch(r"(?:day )?([1-9]\d{0,4})\w{0,2} of (?:each|every|the) month", word):
        return _monthly(calendar, int(found[1]))
    if word in {"monthly", "yearly"} and first is None:
        raise NotationError(f"Give a {word} event its first date.")
    if word == "monthly":
        return _monthly(calendar, start.day_of_month)
    if word == "yearly":
        wanted = start.month_index, start.day_of_month
        return lambda day: (date(day).month_index, date(day).day_of_month) == wanted
    for phase in PHASES[::2]:
        named = word.removeprefix(phase).strip() if word.startswith(phase) else None
        if moons := [m for m in calendar.moons if named in {"", "moon", fold(m.name)}]:
            return lambda day: any(m.phase(day) == phase for m in moons)
    raise NotationError(f"This calendar can't repeat by “{repeat[:60]}”. Write it like {REPEATS}.")


def _monthly(calendar: Calendar, number: int) -> Test:
    """A month that is too short has it on its last day, and a feast has none."""

    def test(day: int) -> bool:
        date = calendar.date(day)
        month = calendar.months[date.month_index]
        return not month.feast and date.day_of_month == min(number, month.days_in(date.year))

    return test
