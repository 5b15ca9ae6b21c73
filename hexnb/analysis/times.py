"""Sorts the times of a trip, and its weathers, into kinds that the rules can't tell apart."""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from hexnb.analysis.plan import Plan
from hexnb.rules import Weather
from hexnb.world.calendar_words import DATE_SOURCES, date_reader
from hexnb.world.records import WEATHER_MODIFIERS
from hexnb.world.vocabulary import words_in

_MOST_KINDS = 32
"""Of day. With more, the chain would be larger than one that counts the days."""
_LEAST_DAYS, _DAYS_A_HEX = 400, 10
"""How far ahead the kinds of day are looked for."""


class Time(NamedTuple):
    """A day and a watch, which stand for all that are like them."""

    day: int
    watch: int | None
    """None for the dawn that begins the day."""


class TripTimes:
    def __init__(self, plan: Plan) -> None:
        self._book, self._state, self._rules = plan.book, plan.state, plan.rules
        book, rules, state = plan.book, plan.rules, plan.state
        night = len(rules.watches) - 1
        self._watches = [w if book.reads_watch or w == night else 0 for w in range(night + 1)]

        self._readers: list[Callable[[int], Hashable]] = [
            date_reader(rules.calendar, source, name)
            for source in DATE_SOURCES
            for name in sorted(book.reads[source])
        ]
        seasonal = [state.day, *rules.a_day_in_each_season]
        ahead = range(state.day, state.day + _LEAST_DAYS + _DAYS_A_HEX * len(plan.route))
        days = [*seasonal, *ahead] if self._readers else seasonal
        self.counts_days = book.reads_any("day_number") or _too_many(map(self._kind, days))
        """Whether each day is its own, so that a trip has to remember which it is."""
        if self.counts_days:
            self._readers, days = [], seasonal
        self._readers += [rules.season] * (book.reads_any("season") or bool(book.reads["season"]))
        self._days: dict[Hashable, int] = {}
        self._dawns: dict[Hashable, int] = {}
        """These two have a day to stand for each kind."""
        self._table_in = {s: rules.weather_table(s) for s in map(rules.season, seasonal)}
        for day in days:
            self._days.setdefault(self._kind(day), day)
            self._dawns.setdefault(self._dawn_kind(day), day)

        rolled = set(self._table_in.values())
        variants = [table for name in rolled for table in plan.rules.tables[name].tables]
        weathers = {Weather("", **entry.modifiers) for table in variants for entry in table.entries}
        self.weathers = len({self.felt(weather) for weather in (*weathers, state.weather)})
        """How many weathers have different modifiers."""
        self._weather_matters = bool(
            book.reads["weather"]
            or book.tables_with_effects.intersection(rolled)
            or "lean" in book.reads["weather modifier"]
            or self.weathers > 1
        )
        self.has_dawn = self._weather_matters or bool(book.matching(("dawn",), "any"))

    def felt(self, weather: Weather) -> Weather:
        """A weather with only the words and modifiers that the rules read."""
        reads = self._book.reads
        text = " ".join(sorted(reads["weather"].intersection(words_in(weather.text))))
        read = reads["weather modifier"].intersection(WEATHER_MODIFIERS)
        return Weather(text, **{name: getattr(weather, name) for name in read})

    def kept(self, weather: Weather) -> Weather:
        """What a node holds of a weather: what is felt, and the lean on tomorrow's."""
        return self.felt(weather)._replace(lean=weather.lean if self._weather_matters else 0)

    def _kind(self, day: int) -> tuple[Hashable, ...]:
        """What the rules read of a day's date."""
        return tuple(read(day) for read in self._readers)

    def _dawn_kind(self, day: int) -> Hashable:
        return self._kind(day), self._table_in.get(self._rules.season(day))

    def of_day(self, day: int) -> list[Time]:
        """A whole day's steps: each watch, then the next dawn if anything can come of it."""
        # A kind of day that first comes long after any trip has ended isn't listed.
        today = self._days.get(self._kind(day), self._state.day)
        tomorrow = self._dawns.get(self._dawn_kind(day + 1), self._state.day)
        return [Time(today, w) for w in self._watches] + [Time(tomorrow, None)] * self.has_dawn

    def of_trip_day(self, nth: int) -> list[Time]:
        """The steps of a day of the trip. Day 1 is what is left of today."""
        return self.of_day(self._state.day + nth - 1)[self._state.watch if nth == 1 else 0 :]

    def by_step(self) -> list[list[Time]]:
        """For each step of a day, every time that it can be in the course of a year."""
        steps = [[Time(day, watch) for day in self._days.values()] for watch in self._watches]
        return steps + [[Time(day, None) for day in self._dawns.values()]] * self.has_dawn


def _too_many(kinds: Iterable[Hashable]) -> bool:
    seen: set[Hashable] = set()
    for kind in kinds:
        seen.add(kind)
        if len(seen) > _MOST_KINDS:
            return True
    return False
