"""A row of the `calendar` sheet, and the short notations in its cells."""

import re
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from hexnb.words import fold, join
from hexnb.world.fields import Decimal, Folded
from hexnb.world.record import Record

CALENDAR = "calendar"
"""The sheet's name, and the one key under which all its rows stand, since their order matters."""
PHASES = (
    *("new", "waxing crescent", "first quarter", "waxing gibbous"),
    *("full", "waning gibbous", "last quarter", "waning crescent"),
)
CalendarRowKind = Literal["month", "feast", "weekday", "moon", "start"]

_TICKS = 80_000
"""Ticks in a day. They keep a moon exact, to four decimals and an eighth of its cycle."""
_USED = {
    "month": ("days", "season", "leap"),
    "feast": ("days", "season", "leap"),
    "weekday": (),
    "moon": ("days", "phase"),
    "start": ("days",),
}


class Leap(NamedTuple):
    """`4 100 400`: a day more every 4th year, but not every 100th, but again every 400th."""

    every: tuple[int, ...] = ()
    since: int = 0

    @classmethod
    def read(cls, text: str) -> Self:
        rule, _, since = fold(text).partition("from")
        every = tuple(map(int, re.findall(r"\d{1,6}", rule)))
        nested = all(every) and all(b > a and b % a == 0 for a, b in pairwise(every))
        if text and not (every and nested and re.fullmatch(r"\s*\d{0,9}", since)):
            raise ValueError(
                f"leap: “{text[:60]}” is no leap rule. Write 4 for every fourth year, or "
                "4 100 400 to leave out every 100th but not every 400th."
            )
        return cls(every, int(since or 0))

    def before(self, year: int) -> int:
        """A running count of the leap days before a year."""
        return sum((-1) ** n * ((year - 1 - self.since) // by) for n, by in enumerate(self.every))


class Moon(NamedTuple):
    name: str
    cycle: int
    age: int
    """As it would be on day 0. Both are in ticks."""

    @classmethod
    def read(cls, name: str, days: float, phase: str, day: int = 1) -> Self:
        """`phase` is the one on `day`, or the days since the new moon."""
        cycle, word = round(days * _TICKS), fold(phase).removesuffix(" moon") or "new"
        if word in PHASES:
            age = cycle * PHASES.index(word) // len(PHASES)
        elif re.fullmatch(r"\d{1,6}([.,]\d+)?", word):
            age = round(float(word.replace(",", ".")) * _TICKS)
        else:
            phases = join(PHASES, "or")
            raise ValueError(f"phase: write {phases}, or the days since the new moon.")
        return cls(name, cycle, age - day * _TICKS)

    def days_old(self, day: int) -> float:
        return (self.age + day * _TICKS) % self.cycle / _TICKS

    def phase(self, day: int) -> str:
        """New, full and each quarter last the one day on which they come."""
        age = self.age + day * _TICKS
        next_quarter = -(-4 * age // self.cycle)
        comes_today = next_quarter * self.cycle < 4 * (age + _TICKS)
        return PHASES[(2 * next_quarter - (not comes_today)) % len(PHASES)]


def read_season(text: str) -> tuple[str, int]:
    """A season, and the day of the month on which it begins: `spring from 21`."""
    found = re.fullmatch(r"([^\W\d_]\w*)(?: from (?:the )?(\d{1,5})\w{0,2})?", fold(text))
    if not found:
        raise ValueError(f"season: “{text[:60]}” must be one word, or like “spring from 21”.")
    return found[1], int(found[2] or 1)


class CalendarRow(Record):
    """A feast lies outside the week. `start` names the date of day 1, or of the day in `days`."""

    kind: Annotated[CalendarRowKind, Folded]
    name: Annotated[str, Field(max_length=80)]
    days: Annotated[float, Decimal, Field(ge=0, le=10**7)] | None = None
    season: str = ""
    leap: str = ""
    phase: str = ""
    notes: str = ""

    @property
    def key(self) -> str:
        return CALENDAR

    @property
    def length(self) -> int:
        """In a common year. A feast is one day, or with a leap rule, none."""
        return int(not self.leap) if self.days is None else int(self.days)

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        kind, days = self.kind, self.days
        for column in ("days", "season", "leap", "phase"):
            if getattr(self, column) not in {None, ""} and column not in _USED[kind]:
                raise ValueError(f"{column}: a {kind} row has none. Leave it blank.")
        if kind != "start" and ("," in self.name or not any(map(str.isalpha, self.name))):
            raise ValueError("name: it needs a letter, and can't have a comma.")
        if kind == "moon":
            if (days or 0) < 4:
                raise ValueError(f"days: give the cycle of {self.name}, of at least 4 days.")
            Moon.read(self.name, days or 0, self.phase)
        elif days is not None and not days.is_integer():
            raise ValueError(f"days: a {kind} row takes a whole number.")
        if kind in {"month", "feast"}:
            if (kind == "month" and days is None) or not (self.length or self.leap):
                raise ValueError(f"days: say how many days {self.name} has.")
            if self.length > 10_000:
                raise ValueError("days: the limit is 10,000.")
            Leap.read(self.leap)
            if self.season and read_season(self.season)[1] > max(self.length, 1):
                raise ValueError(f"season: {self.name} has only {self.length} days.")
        return self
