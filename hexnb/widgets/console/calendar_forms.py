"""The Calendar panel's forms: an event, news for the players, and the calendar itself."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as w

from hexnb.errors import RuleError
from hexnb.rules.reminders import texts_of
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.form import Form
from hexnb.world import rows_of
from hexnb.world.calendar_text import GREGORIAN, CalendarText, text_of_calendar

_NOTATION = (
    "A month is its name and days, and may add a season, “leap 4”, or “feast” to lie outside the "
    "week. A moon is its name, its cycle, and today's phase or the days since it was new."
)


class PanelForm(ConsolePanel):
    """`subject` is what it is about. `done` puts it away."""

    _form: Form

    def __init__(self, context: PlayContext, done: Callable[[], None]) -> None:
        super().__init__(context)
        self.subject, self._done = "", done

    def _lay_out(self, heading: str, save: str, *more: w.Widget) -> None:
        button = self.context.button
        buttons = button(save, self._save, primary=True), button("Cancel", self._cancel)
        self.widget = kit.column(
            kit.heading(heading),
            *self._form.fields.values(),
            kit.row(*buttons, *more),
            css="hx-column hx-form",
        )

    def open(self, subject: str) -> None:
        self.subject = subject
        self.refresh()
        self._form.focus()

    def _cancel(self) -> None:
        self._form.discard()
        self._done()

    def _save(self) -> None:
        raise NotImplementedError

    def _act(self, action: str, **params: Any) -> None:
        self.context.act(action, then=self._form.on_saved(then=self._done), **params)


class EventForm(PanelForm):
    date = ""
    """Suggested for a new event."""

    def __init__(self, context: PlayContext, done: Callable[[], None]) -> None:
        super().__init__(context, done)
        self._form = self.form(
            "event",
            name=fields.line("Name"),
            date=fields.line("Date", "A date, tomorrow, or in 3 days"),
            repeat=fields.line("Repeat", "Once, if left blank"),
            when=fields.line("Only if", "A formula, such as: forest and winter"),
            read_aloud=fields.lines("Read aloud", "What you may tell the players then", rows=2),
            notes=fields.lines("Notes", "For you alone", rows=2),
        )
        self._remover = context.button("Remove", self._remove, "Undo edit brings it back")
        self._lay_out("Event", "Save", self._remover)

    def _remove(self) -> None:
        self._act("remove_event", event=self.subject)

    def _save(self) -> None:
        values = self._form.values
        if not values["name"].strip():
            raise RuleError("Give the event a name.")
        if not self.subject:
            self._act("add_event", name=values.pop("name"), details=values)
        elif changed := self._form.changed:
            self._act("update_event", event=self.subject, details=changed)
        else:
            self._done()

    def refresh(self) -> None:
        calendar, rows = self.world.ruleset.calendar, rows_of(self.world, "events", self.subject)
        self._form["repeat"].suggestions = [
            *("daily", "10 days", "weekly", "monthly", "yearly", *calendar.weekdays),
            *(f"{phase} {moon.name}" for moon in calendar.moons for phase in ("full", "new")),
        ]
        self._form.show(self.subject, rows[0] if rows else {"date": self.date})
        kit.show(self._remover, bool(rows))


class NewsForm(PanelForm):
    def __init__(self, context: PlayContext, done: Callable[[], None]) -> None:
        super().__init__(context, done)
        self._form = self.form("news", words=fields.lines(hint="What the party hears", rows=4))
        self._lay_out("The players will see these words, and no others", "Tell them")

    def _save(self) -> None:
        if not (words := self._form["words"].value.strip()):
            raise RuleError("Type what the players are told.")
        self._act("tell_players", words=words, **({"event": self.subject} if self.subject else {}))

    def refresh(self) -> None:
        self._form.show(self.subject, {"words": texts_of(self.world, self.subject)[1]})


class CalendarForm(PanelForm):
    def __init__(self, context: PlayContext, done: Callable[[], None]) -> None:
        super().__init__(context, done)
        months = "Thaw, 30, spring\nMidyear, feast\nFrost, 28, winter, leap 4"
        self._form = self.form(
            "calendar",
            months=fields.lines("Months", months, rows=9),
            weekdays=fields.line("Weekdays", "In order, with commas"),
            moons=fields.lines("Moons", "Luna, 29.5, full", rows=2),
            today=fields.line("Today", "Monday 12 Thaw 411"),
        )
        self._lay_out(
            "The calendar",
            "Save",
            context.button("Gregorian", partial(self._fill, GREGORIAN), "Fill in our own"),
            context.button("Clear", partial(self._fill, CalendarText()), "Save it blank for none"),
        )
        (hint := self.page()).say(_NOTATION, "hx-faint")
        self.widget.children += (hint,)

    def _fill(self, text: CalendarText) -> None:
        for name, value in text._asdict().items():
            self._form[name].value = value

    def _save(self) -> None:
        if self._form.changed:
            self._act("set_calendar", **self._form.values)
        else:
            self._done()

    def refresh(self) -> None:
        self._form.show("", text_of_calendar(self.world.ruleset.calendar, self.state.day)._asdict())
