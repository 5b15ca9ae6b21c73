"""A calendar as a few lines of text, which is how the console and `set_calendar` take one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hexnb.words import fold
from hexnb.world.calendar_rows import CalendarRow
from hexnb.world.calendars import Calendar
from hexnb.world.fields import as_text


class CalendarText(NamedTuple):
    months: str = ""
    """One to a line: `February, 28, winter, leap 4 100 400` or `Midwinter, feast`."""
    weekdays: str = ""
    moons: str = ""
    """One to a line: its name, its cycle, and its phase today or the days since it was new."""
    today: str = ""


GREGORIAN = CalendarText(
    "January, 31, winter\nFebruary, 28, leap 4 100 400\nMarch, 31, spring\nApril, 30\nMay, 31\n"
    "June, 30, summer\nJuly, 31\nAugust, 31\nSeptember, 30, autumn\nOctober, 31\nNovember, 30\n"
    "December, 31, winter",
    "Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday",
    "Moon, 29.5306, new",
    "Wednesday 1 March 1200",
)


def _lines(text: str) -> Iterator[list[str]]:
    lines = filter(str.strip, re.split(r"[\n;]", text))
    return ([part.strip() for part in line.split(",")] for line in lines)


def _month(name: str, *parts: str) -> dict[str, str]:
    if not parts and (found := re.fullmatch(r"(.+) (\d+)", name)):
        name, parts = found[1], (found[2],)
    row = {"kind": "month", "name": name}
    for part in filter(None, parts):
        if fold(part) == "feast":
            row["kind"] = "feast"
        elif fold(part).startswith("leap") or (part[0].isdigit() and "leap" in row):
            row["leap"] = f"{row.get('leap', '')} {fold(part).removeprefix('leap').strip()}".strip()
        else:
            column = "days" if part[0].isdigit() else "season"
            row[column] = f"{row.get(column, '')} {part}".strip()
    return row


def rows_of_text(text: CalendarText, day: int) -> list[dict[str, str]]:
    """The sheet's rows, given the campaign's day today."""
    rows = [{"kind": "start", "name": text.today, "days": str(day)}] if text.today else []
    rows += [_month(*parts) for parts in _lines(text.months)]
    rows += [{"kind": "weekday", "name": n} for line in _lines(text.weekdays) for n in line if n]
    for name, days, *phase in ([*parts, ""] for parts in _lines(text.moons)):
        rows.append({"kind": "moon", "name": name, "days": days, "phase": " ".join(phase).strip()})
    return rows


def _line(row: CalendarRow) -> str:
    parts = row.name, as_text(row.days), "feast" * (row.kind == "feast"), row.season
    return ", ".join(filter(None, (*parts, row.leap and f"leap {row.leap.replace(',', '')}")))


def text_of_calendar(calendar: Calendar, day: int) -> CalendarText:
    if not calendar.rows:
        return CalendarText()
    cycles = (as_text(row.days) for row in calendar.rows if row.kind == "moon")
    moons = (
        f"{moon.name}, {cycle}, {as_text(round(moon.days_old(day), 7))}"
        for moon, cycle in zip(calendar.moons, cycles, strict=True)
    )
    # A feast has no weekday, so the week is fixed by the next day that has one.
    dates = map(calendar.date, range(day, day + 10**6) if calendar.weekdays else ())
    weekday = next((date.weekday for date in dates if date.weekday), "")
    today = calendar.date(day)
    return CalendarText(
        "\n".join(_line(row) for row in calendar.rows if row.kind in {"month", "feast"}),
        ", ".join(calendar.weekdays),
        "\n".join(moons),
        today.text if today.weekday else f"{weekday} {today}".strip(),
    )
