"""Setting up the calendar, and scheduling events."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Annotated

from pydantic import Field

from hexnb.commands.arguments import Name, Text
from hexnb.commands.edits.records import RowValues, columns, drop, save_named
from hexnb.errors import NotationError, RuleError, WorldError
from hexnb.rules.schedule import FORESIGHT
from hexnb.rules.turn import Turn
from hexnb.words import fold
from hexnb.world import Change, RawSheet, World, amend
from hexnb.world.calendar_rows import CALENDAR
from hexnb.world.calendar_text import CalendarText, rows_of_text
from hexnb.world.calendars import Calendar, calendar_of_seasons
from hexnb.world.date_reading import read_day
from hexnb.world.lookups import row_named
from hexnb.world.parse import Parser
from hexnb.world.scheduled_events import ScheduledEvent, falls_on, interval_of, plain_repeat


def set_calendar(
    turn: Turn, months: Text = "", weekdays: Text = "", moons: Text = "", today: Text = ""
) -> None:
    """With nothing at all, the calendar is removed."""
    world, day = turn.world, turn.state.day
    own = {fold(row.name): row.extra | {"notes": row.notes} for row in world.ruleset.calendar.rows}
    rows = rows_of_text(CalendarText(months, weekdays, moons, today), day)
    rows = [own.get(fold(row["name"]), {}) | row for row in rows]
    if rows and not today:
        raise RuleError("Say what the date is today, such as Monday 1 March 1200.")
    new = _calendar_from(rows) if rows else calendar_of_seasons(world.config)
    turn.title = "Calendar"
    refitted = list(_refitted(world, new, day))
    turn.edit([Change(CALENDAR, CALENDAR, tuple(rows)), *refitted], f"It is {new.date(day)}.")


def _calendar_from(rows: list[dict[str, str]]) -> Calendar:
    """A fault names its line, since the GM sees no rows."""
    parser = Parser()
    raw = RawSheet.of_rows(rows, CALENDAR)
    found: list[Calendar] = parser.records(CALENDAR, raw)
    if parser.problems:
        names = dict(zip(raw.numbers, (row["name"] for row in rows), strict=True))
        raise WorldError.listing(
            each._replace(source=names.get(each.row or 0) or "The calendar", row=None)
            for each in parser.problems
        )
    return found[0]


def _refitted(world: World, new: Calendar, today: int) -> Iterator[Change]:
    """An event that names a month, a weekday or a moon which is gone keeps its days by number."""
    old = world.ruleset.calendar
    for event in world.own.events:
        if _fits(new, event) or not _fits(old, event):
            continue
        values = {"date": f"day {read_day(old, event.date)}"} if event.date else {}
        if not _fits(new, event.model_copy(update=values)):
            days = filter(falls_on(old, event), range(today + 1, today + 100 * FORESIGHT))
            with suppress(ValueError):
                first, second = islice(days, 2)
                values = {"date": f"day {first}", "repeat": f"every {second - first} days"}
        yield amend(world, "events", event.key, values)


def _fits(calendar: Calendar, event: ScheduledEvent) -> bool:
    try:
        falls_on(calendar, event)
    except NotationError:
        return False
    return True


def _dated(turn: Turn, details: RowValues, repeat: str) -> RowValues:
    """With `in 3 days`, or a date without a year, fixed as the day that it means today."""
    calendar, today = turn.rules.calendar, turn.state.day
    if not (date := details.get("date", "").strip()):
        return details
    day = read_day(calendar, date, today + 1, today=today)
    if day <= today and not plain_repeat(repeat):
        raise RuleError(f"{calendar.date(day)} has already dawned. Pick a later day.")
    return details | {"date": calendar.date(day).text if calendar.rows else f"day {day}"}


def add_event(
    turn: Turn,
    name: Name,
    details: RowValues,
    days: Annotated[int, Field(ge=1, le=10**6)] | None = None,
) -> None:
    given = columns(turn, "events", "", details)
    if days and given.get("date"):
        raise RuleError("Give a date, or the days until it, and not both.")
    repeat = given.get("repeat", "")
    if not given.get("date") and (days := days or interval_of(turn.rules.calendar, repeat)):
        given["date"] = f"in {days} days"
    row = _dated(turn, given, repeat) | {"name": name}
    turn.title = f"Add {name}"
    timing = ", ".join(filter(None, (row.get(column) for column in ("date", "repeat", "when"))))
    save_named(turn, "events", "", row, f"Added the event {name}: {timing}.")


def update_event(turn: Turn, event: Name, details: RowValues) -> None:
    found = row_named("event", turn.world.own.events, event)
    given = columns(turn, "events", found.key, details)
    if given.get("date") != found.date:
        given = _dated(turn, given, given.get("repeat", found.repeat))
    turn.title = f"Change {found.name}"
    save_named(turn, "events", found.key, given, f"Changed {found.name}.")


def remove_event(turn: Turn, event: Name) -> None:
    found = row_named("event", turn.world.own.events, event)
    turn.title = f"Remove {found.name}"
    drop(turn, "events", [found.key], f"Removed the event {found.name}.")
