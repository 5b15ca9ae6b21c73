"""The calendar, its events, and the clock inside a site."""

from typing import Any

import pandas as pd

from hexnb.campaign.base import Base, as_texts, whole_number
from hexnb.campaign.report import Report
from hexnb.dice import Rolls
from hexnb.frame_building import frame_of
from hexnb.frames import time_keeping
from hexnb.rules.schedule import occurrences
from hexnb.rules.site_clock import SiteClock, site_clock
from hexnb.world.calendar_text import text_of_calendar
from hexnb.world.calendars import Date
from hexnb.world.fields import as_text


class TimeKeeping(Base):
    @property
    def date(self) -> Date:
        """Today's `year`, `month`, `day_of_month` and `weekday`. `str` gives it in full."""
        now = self.journal.now
        return now.prep.world.ruleset.date(now.state.day)

    @property
    def moons(self) -> dict[str, str]:
        """Each moon's phase today."""
        now = self.journal.now
        return {m.name: m.phase(now.state.day) for m in now.prep.world.ruleset.calendar.moons}

    def set_calendar(self, **parts: str) -> Report:
        """Set the calendar's `months`, `weekdays`, `moons` or `today`, as in the Calendar panel.

        What is left out stays as it is. If all four are blank, the calendar is removed.
        """
        standing = text_of_calendar(self.rules.calendar, self.state.day)
        return self._act("set_calendar", **standing._asdict() | parts)

    def add_event(self, name: str, *, days: int | None = None, **details: Any) -> Report:
        """Schedule an event in so many `days`, or by its `date`, `repeat` and `when`.

        It may have `notes`, and `read_aloud` to offer the players.
        """
        return self._act("add_event", name=name, days=days, details=as_texts(details))

    def update_event(self, event: str, **details: Any) -> Report:
        """Change any of an event's columns. A blank clears one."""
        return self._act("update_event", event=event, details=as_texts(details))

    def remove_event(self, event: str) -> Report:
        """Take an event out of the calendar. If it is due already, its prompt stays."""
        return self._act("remove_event", event=event)

    def mark_done(self, event: str) -> Report:
        """Close the prompt of an event, or of a faction whose clock is full."""
        return self._act("mark_done", event=event)

    def put_off(self, event: str, days: int | None = None) -> Report:
        """Hide such a prompt until tomorrow, or for so many days."""
        return self._act("put_off", event=event, days=days)

    def tell_players(self, words: str, event: str | None = None) -> Report:
        """Give the players news, in these words alone. With an `event`, its prompt is closed."""
        return self._act("tell_players", words=words, event=event)

    def pass_time_to(self, date: str | int) -> Report:
        """Pass time until the dawn of a date, or of a day of the campaign."""
        return self._act("pass_time_to", date=as_text(date))

    def upcoming(self, days: int = 30) -> pd.DataFrame:
        """The events of the next so many days. One that isn't `sure` waits on its `when`."""
        now, days = self.journal.now, whole_number("days", days, 0, 10**6)
        world, first = now.prep.world, now.state.day + 1
        rows = (
            (day, world.ruleset.date(day).text, event.name, sure)
            for day, event, sure in occurrences(world, now.state, range(first, first + days))
        )
        return frame_of(rows, {"day": "int64", "date": "str", "name": "str", "sure": "bool"})

    @property
    def events(self) -> pd.DataFrame:
        """What has fallen due, what was done about it, and what the players were told."""
        return time_keeping.events(self.journal)

    def enter_site(self, feature: str | None = None) -> Report:
        """Start the turn clock, at the party's feature or at another that it knows in this hex."""
        return self._act("enter_site", feature=feature)

    def pass_turn(self, turns: int | None = None, *, rolls: Rolls | None = None) -> Report:
        """Pass a turn inside the site, or several, which stop at anything that needs the GM."""
        return self._act("pass_turn", rolls, turns=turns)

    def use_torches(self, torches: bool) -> Report:
        """With False, the party has other light on this visit, and lights no torches."""
        return self._act("use_torches", torches=torches)

    def leave_site(self) -> Report:
        """Stop the turn clock. The minutes spent still count towards a watch."""
        return self._act("leave_site")

    @property
    def site_clock(self) -> SiteClock | None:
        """Inside a site: its `turns`, `minutes`, `light`, `turns_to_check` and `turns_to_watch`."""
        now = self.journal.now
        return site_clock(now.prep.world, now.state)

    @property
    def turns(self) -> pd.DataFrame:
        """Every turn spent inside a site."""
        return time_keeping.turns(self.journal)
