"""Turns a day of the campaign into a date, and back."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields
from functools import cached_property, lru_cache
from typing import NamedTuple

from hexnb.world.calendar_rows import CALENDAR, CalendarRow, Leap, Moon
from hexnb.world.settings import Settings


class Month(NamedTuple):
    """A month, or a feast, whose days lie outside the week."""

    name: str
    days: int
    feast: bool = False
    leap: Leap = Leap()
    season: str = ""
    season_from: int = 1

    def days_in(self, year: int) -> int:
        return self.days + self.leap.before(year + 1) - self.leap.before(year)

    @property
    def numbered(self) -> bool:
        """A feast of one day goes by its name alone."""
        return not self.feast or self.days + bool(self.leap.every) > 1


class Date(NamedTuple):
    """`str` gives it in full. `month` may be a feast's name, and then `weekday` is blank."""

    year: int
    month: str
    day_of_month: int
    weekday: str
    day_of_year: int
    season: str
    month_index: int
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Calendar:
    months: tuple[Month, ...]
    weekdays: tuple[str, ...] = ()
    moons: tuple[Moon, ...] = ()
    era: str = ""
    days_to_zero: int = 0
    """The running count of days at the campaign's day 0."""
    week_shift: int = 0
    rows: tuple[CalendarRow, ...] = field(default=(), hash=False)
    """Those of the sheet. There are none if the months are just the settings' seasons."""

    key = CALENDAR

    def __getstate__(self) -> dict[str, object]:
        """Without its caches, which can't be pickled for a sweep's other processes."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def index_keys(self) -> Iterable[str]:
        return ()

    @cached_property
    def seasons(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(month.season for month in self.months if month.season))

    @property
    def days_in_seasons(self) -> list[int]:
        """A day of the campaign for each month that begins a season."""
        year = self.date(1).year + 1
        months = (pair for pair in enumerate(self.months) if pair[1].season)
        return [self.day_of(year, nth, month.season_from) for nth, month in months]

    def days_before(self, year: int, month: int = 0, *, in_weeks: bool = False) -> int:
        """A running count of days, or with `in_weeks`, of those that aren't feasts."""
        return sum(
            each.days * (year + (nth < month)) + each.leap.before(year + (nth < month))
            for nth, each in enumerate(self.months)
            if not (in_weeks and each.feast)
        )

    def day_of(self, year: int, month: int, day_of_month: int = 1) -> int:
        """The day of the campaign. `month` counts from 0, feasts included."""
        return self._year(year)[month][0] + day_of_month - 1

    @cached_property
    def _year(self) -> Callable[[int], list[tuple[int, int]]]:
        """Each month's first day, and the weekdays before it. Then the same for the next year."""

        @lru_cache(maxsize=64)
        def starts(year: int) -> list[tuple[int, int]]:
            day = self.days_before(year) - self.days_to_zero
            found = [(day, self.days_before(year, in_weeks=True) + self.week_shift)]
            for month in self.months:
                (day, in_weeks), days = found[-1], month.days_in(year)
                found.append((day + days, in_weeks + days * (not month.feast)))
            return found

        return starts

    @cached_property
    def _mean_year(self) -> float:
        return (self.days_before(10**9) - self.days_before(0)) / 10**9

    @cached_property
    def date(self) -> Callable[[int], Date]:
        """The date of a day of the campaign."""
        return lru_cache(maxsize=4096)(self._date)

    def _date(self, day: int) -> Date:
        year = int((day + self.days_to_zero) // self._mean_year)
        while not (starts := self._year(year))[0][0] <= day < starts[-1][0]:
            year += 1 if day >= starts[-1][0] else -1
        nth = next(n for n, (first, _) in enumerate(starts) if first > day) - 1
        month, (first, in_weeks) = self.months[nth], starts[nth]
        number, week = day - first + 1, () if month.feast else self.weekdays
        weekday = week[(in_weeks + number - 1) % len(week)] if week else ""
        words = weekday, str(number) * month.numbered, month.name, str(year), self.era
        text = " ".join(filter(None, words)) if self.rows else f"{month.name} {number}, year {year}"
        season = month.season if number >= month.season_from else ""
        earlier = (self.months[nth - back].season for back in range(1, len(self.months) + 1))
        season = season or next(filter(None, earlier), "")
        return Date(year, month.name, number, weekday, day - starts[0][0] + 1, season, nth, text)


@lru_cache(maxsize=32)
def _of_seasons(seasons: tuple[str, ...], days: int, start_day: int) -> Calendar:
    months = tuple(Month(season.capitalize(), days, season=season) for season in seasons)
    return Calendar(months, days_to_zero=len(months) * days + start_day - 2)


def calendar_of_seasons(config: Settings) -> Calendar:
    """The calendar of a world with no such sheet: each season is a month."""
    return _of_seasons(config.seasons, config.season_days, config.start_day)
