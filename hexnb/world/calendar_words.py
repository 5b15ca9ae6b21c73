"""The words that a calendar sheet gives to formulas."""

from collections.abc import Callable, Iterator

from hexnb.formulas import Value
from hexnb.formulas.value_types import NUMBER, Type
from hexnb.words import fold
from hexnb.world.calendar_rows import PHASES
from hexnb.world.calendars import Calendar

DATE_SOURCES = ("date", "month", "weekday", "moon", "moon phase")
"""The sources of the words whose value the day alone decides."""
DATE_WORDS = ("month", "day_of_month", "weekday", "year", "moon", "full_moon", "new_moon")
"""The likeliest to be tried in a world that has no calendar, or no moon."""
_ASPECTS = ("full", "new", "waxing", "waning")
_ANY_MOON = "moon"


def calendar_words(calendar: Calendar) -> Iterator[tuple[str, str, str, Type]]:
    """Each word's prefix, source, name and type."""
    months = tuple(fold(month.name) for month in calendar.months)
    weekdays, moons = tuple(map(fold, calendar.weekdays)), [fold(m.name) for m in calendar.moons]
    yield "date", "date", "month", Type("text", months)
    yield "date", "date", "weekday", Type("text", (*weekdays, ""))
    for name in ("day_of_month", "day_of_year", "year", "feast"):
        yield "date", "date", name, NUMBER
    yield from (("month", "month", name, NUMBER) for name in months)
    yield from (("weekday", "weekday", name, NUMBER) for name in weekdays)
    for moon in dict.fromkeys([_ANY_MOON, *moons] if moons else ()):
        yield "moon", "moon phase", moon, Type("text", PHASES)
        yield from (("moon", "moon", f"{aspect} {moon}", NUMBER) for aspect in _ASPECTS)


def _aspect(phase: str) -> str:
    return {"first quarter": "waxing", "last quarter": "waning"}.get(
        phase, phase.split(maxsplit=1)[0]
    )


def date_reader(calendar: Calendar, source: str, name: str) -> Callable[[int], Value]:
    """What gives a word's value on a day. `moon` is the first moon, and `full_moon` any."""
    date = calendar.date
    if source in {"moon", "moon phase"}:
        aspect, _, moon = name.partition(" ") if source == "moon" else ("", "", name)
        moons = [each for each in calendar.moons if fold(each.name) == moon] or calendar.moons
        if not aspect:
            return moons[0].phase
        return lambda day: any(_aspect(each.phase(day)) == aspect for each in moons)
    if source != "date":
        return lambda day: fold(getattr(date(day), source)) == name
    if name == "feast":
        return lambda day: calendar.months[date(day).month_index].feast
    if name in {"month", "weekday"}:
        return lambda day: fold(getattr(date(day), name))
    return lambda day: getattr(date(day), name)
