"""Sorts the times of a trip, and its weathers, into kinds that the rules can't tell apart."""

from typing import NamedTuple

from hexnb.analysis.plan import Plan
from hexnb.rules import Weather
from hexnb.rules.engine.clock import weather_table_name
from hexnb.world.records import WEATHER_MODIFIERS
from hexnb.world.vocabulary import words_in


class Time(NamedTuple):
    """A day and a watch, which stand for all that are like them."""

    day: int
    watch: int | None
    """None for the dawn that begins the day."""


class TripTimes:
    def __init__(self, plan: Plan) -> None:
        self._book, self._state, self._config = plan.book, plan.state, plan.world.config
        book, config, state = plan.book, self._config, plan.state
        self._by_season = book.reads_any("season") or bool(book.reads["season"])
        night = len(config.watches) - 1
        self._watches = [w if book.reads_watch or w == night else 0 for w in range(night + 1)]

        days = [state.day + n * config.season_days for n in range(len(config.seasons))]
        self.seasons = {config.date(day).season: day for day in days}
        """A day in each season."""
        tables = {day: weather_table_name(plan.world, day) for day in days}
        first_with = {table: day for day, table in reversed(tables.items())}
        self._dawns = {day: day if self._by_season else first_with[tables[day]] for day in days}
        variants = [table for name in first_with for table in plan.rules.tables[name].tables]
        weathers = {Weather("", **entry.modifiers) for table in variants for entry in table.entries}
        self.weathers = len({self.felt(weather) for weather in (*weathers, state.weather)})
        """How many weathers have different modifiers."""
        self._weather_matters = bool(
            book.reads["weather"]
            or book.tables_with_effects.intersection(first_with)
            or "lean" in book.reads["weather modifier"]
            or self.weathers > 1
        )
        self._has_dawn = self._weather_matters or bool(book.matching(("dawn",), "any"))

    def felt(self, weather: Weather) -> Weather:
        """A weather with only the words and modifiers that the rules read."""
        reads = self._book.reads
        text = " ".join(sorted(reads["weather"].intersection(words_in(weather.text))))
        read = reads["weather modifier"].intersection(WEATHER_MODIFIERS)
        return Weather(text, **{name: getattr(weather, name) for name in read})

    def kept(self, weather: Weather) -> Weather:
        """What a node holds of a weather: what is felt, and the lean on tomorrow's."""
        return self.felt(weather)._replace(lean=weather.lean if self._weather_matters else 0)

    def of_day(self, day: int) -> list[Time]:
        """A whole day's steps: each watch, then the next dawn if anything can come of it."""
        today, tomorrow = (self.seasons[self._config.date(d).season] for d in (day, day + 1))
        watches = [Time(today if self._by_season else self._state.day, w) for w in self._watches]
        return watches + [Time(self._dawns[tomorrow], None)] * self._has_dawn

    def of_trip_day(self, nth: int) -> list[Time]:
        """The steps of a day of the trip. Day 1 is what is left of today."""
        return self.of_day(self._state.day + nth - 1)[self._state.watch if nth == 1 else 0 :]

    def by_step(self) -> list[list[Time]]:
        """For each step of a day, every time that it can be in the course of a year."""
        days = map(self.of_day, self.seasons.values())
        return [list(dict.fromkeys(times)) for times in zip(*days, strict=True)]
