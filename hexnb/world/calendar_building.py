"""Makes a calendar from the rows of its sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from hexnb.errors import NotationError
from hexnb.words import fold
from hexnb.world.calendar_rows import CalendarRow, Leap, Moon, read_season
from hexnb.world.calendars import Calendar, Month
from hexnb.world.date_reading import WrittenDate, check_day, parts_of_date

MAX_ROWS = 500


def calendar_faults(rows: Sequence[CalendarRow]) -> Iterator[tuple[int, str]]:
    """Each fault between rows, with the row to blame."""
    if len(rows) > MAX_ROWS:
        yield MAX_ROWS, f"A calendar has at most {MAX_ROWS} rows."
        return
    names = ["" if row.kind == "start" else fold(row.name) for row in rows]
    for nth, name in enumerate(names):
        if name in names[:nth]:
            what = f"“{rows[nth].name}”" if name else "A start row"
            yield nth, f"{what} is in the calendar already. Rename or remove one."
    if not any(row.kind == "month" and row.length for row in rows):
        yield 0, "A calendar needs at least one month, with its days."
        return
    try:
        calendar_of(rows)
    except NotationError as error:
        yield names.index(""), f"The starting date: {error}"


def _month(row: CalendarRow) -> Month:
    season = read_season(row.season) if row.season else ("", 1)
    return Month(row.name, row.length, row.kind == "feast", Leap.read(row.leap), *season)


def calendar_of(rows: Sequence[CalendarRow]) -> Calendar:
    """With no start row, day 1 is the first day of the year 1, and of the week."""
    months = tuple(_month(row) for row in rows if row.kind in {"month", "feast"})
    calendar = Calendar(months, tuple(row.name for row in rows if row.kind == "weekday"))
    start = next((row for row in rows if row.kind == "start"), None)
    written = parts_of_date(calendar, start.name) if start else WrittenDate(0, 1, 1)
    day = int(start.days or 1) if start else 1
    year, month = 1 if written.year is None else written.year, written.month
    if start:
        check_day(calendar, written, year)
    # A weekday that is given with a feast is the first one after it.
    in_weeks = calendar.days_before(year, month, in_weeks=True)
    in_weeks += 0 if months[month].feast else written.day - 1
    return replace(
        calendar,
        moons=tuple(Moon.read(r.name, r.days or 0, r.phase, day) for r in rows if r.kind == "moon"),
        era=written.rest,
        days_to_zero=calendar.days_before(year, month) + written.day - 1 - day,
        week_shift=(written.weekday or 0) - in_weeks,
        rows=tuple(rows),
    )
