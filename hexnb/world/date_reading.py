"""Reads a date as a GM would write it."""

import re
from typing import NamedTuple

from hexnb.errors import NotationError
from hexnb.words import count, fold, hint
from hexnb.world.calendars import Calendar

_NUMBER = re.compile(r"(?<!\w)(\d{1,9})(?:st|nd|rd|th)?(?!\d)")
_AS_A_SPREADSHEET = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?:[ T]00:00:00)?")
_FILLERS = re.compile(r"\b(?:the|of|year)\b|,", re.IGNORECASE)
_YEARS_TO_A_LEAP = 1000


class WrittenDate(NamedTuple):
    month: int
    day: int
    year: int | None
    weekday: int | None = None
    rest: str = ""
    """Any other words, such as an era."""


def _take(names: list[str], text: str) -> tuple[int | None, str, str]:
    """The longest of the names in a text, and what stands before and after it."""
    for name in sorted(names, key=len, reverse=True):
        if found := re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.IGNORECASE):
            return names.index(name), text[: found.start()], text[found.end() :]
    return None, text, ""


def parts_of_date(calendar: Calendar, text: str) -> WrittenDate:
    """`Monday 12 Thaw 412`, `Thaw 12th, 412`, `12 Thaw` or a feast's name."""
    months, text = calendar.months, " ".join(text.split())[:200]
    proper = [nth for nth, month in enumerate(months) if not month.feast]
    if (iso := _AS_A_SPREADSHEET.fullmatch(text)) and 0 < int(iso[2]) <= len(proper):
        return WrittenDate(proper[int(iso[2]) - 1], int(iso[3]), int(iso[1]))
    names = [month.name for month in months]
    nth, before, after = _take(names, text)
    if nth is None:
        advice = hint(_NUMBER.sub("", text).strip(), names)
        raise NotationError(f"“{text[:60]}” names no month.{advice} Write it like 1 {names[0]}.")
    weekday, *others = _take(list(calendar.weekdays), f"{before} {after}")
    numbers = [int(number) for number in _NUMBER.findall(" ".join(others))]
    if not months[nth].numbered and not _NUMBER.search(before):
        numbers.insert(0, 1)
    if not 1 <= len(numbers) <= 2:
        raise NotationError(f"“{text[:60]}” needs a day, and at most a year: 1 {names[nth]} 412.")
    rest = " ".join(_FILLERS.sub(" ", _NUMBER.sub(" ", " ".join(others))).split())
    return WrittenDate(nth, numbers[0], next(iter(numbers[1:]), None), weekday, rest)


def check_day(calendar: Calendar, written: WrittenDate, year: int) -> None:
    month = calendar.months[written.month]
    if not 1 <= written.day <= (days := month.days_in(year)):
        raise NotationError(f"In the year {year}, {month.name} has {count(days, 'day')}.")


def read_day(calendar: Calendar, text: str, earliest: int = 1, today: int | None = None) -> int:
    """The day of the campaign: `day 40`, or a date. With no year, its first from `earliest`.

    Given `today`, it may also be `tomorrow` or `in 3 days`.
    """
    ahead = re.fullmatch(r"tomorrow|in (\d{1,7}) days?", fold(text))
    if ahead and today is not None:
        return today + int(ahead[1] or 1)
    if found := re.fullmatch(r"(?:day )?(-?\d{1,7})", fold(text)):
        return int(found[1])
    written = parts_of_date(calendar, text)
    if fold(written.rest) not in {"", fold(calendar.era)}:
        raise NotationError(f"“{written.rest[:60]}” is no part of a date. Leave it out.")
    year, month = written.year, calendar.months[written.month]
    if year is None:
        first = calendar.date(earliest).year
        fitting = (
            year
            for year in range(first, first + _YEARS_TO_A_LEAP)
            if written.day <= month.days_in(year)
            and calendar.day_of(year, written.month, written.day) >= earliest
        )
        year = next(fitting, first)
    check_day(calendar, written, year)
    return calendar.day_of(year, written.month, written.day)
