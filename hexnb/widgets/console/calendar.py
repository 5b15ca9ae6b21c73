"""The Calendar panel: what is due, the month, and what is coming."""

from functools import partial

from hexnb.rules.reminders import summary, texts_of
from hexnb.rules.schedule import coming
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.console.calendar_forms import CalendarForm, EventForm, NewsForm, PanelForm
from hexnb.widgets.console.month_grid import month_grid
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.console.tools import TELL


class CalendarPanel(ConsolePanel):
    makes_edits = True

    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        self._day: int | None = None
        """The day that was clicked, if any."""
        self._open: PanelForm | None = None
        self._from_prompt = False
        """Whether the open form was reached from play, and so leads back there."""
        self._event, self._news, self._setup = self._forms = (
            EventForm(context, self._close),
            NewsForm(context, self._close),
            CalendarForm(context, self._close),
        )
        self._until = self.form("calendar date", date=fields.line(hint="A date, or click a day"))
        self._month = self.page(pick=self._pick, edit=self.show_record, tell=self.tell)
        self._coming = self.page(pick=self._pick, edit=self.show_record)
        button = context.button
        self._setup_button = button("", partial(self._show, self._setup, ""))
        self._main = kit.column(
            self._month,
            kit.row(
                self._until["date"],
                button("Pass time to it", self._pass, "With no encounters or costs"),
                button("Add an event", self._add, key="n"),
            ),
            self._coming,
            kit.row(button("Tell the players…", self.tell, "Any news"), self._setup_button),
        )
        self.widget = kit.column(self._main, *(form.widget for form in self._forms))

    def _show(self, form: PanelForm, subject: str) -> None:
        self._open, self._from_prompt = form, False
        self._arrange()
        form.open(subject)

    def _close(self) -> None:
        self._open = None
        self.refresh()
        if self._from_prompt:
            self._from_prompt = False
            self.context.back_to_play()

    def show_record(self, key: str) -> None:
        if key.startswith(TELL):
            self.tell(key.removeprefix(TELL))
            self._from_prompt = True
        elif key in self.world.own.events:
            self._show(self._event, key)
        else:
            self._close()

    def tell(self, event: str = "") -> None:
        self._show(self._news, event)

    def _add(self) -> None:
        self._event.date = self._until["date"].value
        self._show(self._event, "")

    def _pick(self, day: str) -> None:
        self._day = int(day)
        self._until.discard()
        self.refresh()

    def _pass(self) -> None:
        if not (date := self._until["date"].value.strip()):
            self.context.say("Click a day first, or type its date.")
            return
        self.context.act("pass_time_to", date=date, then=self._passed)

    def _passed(self) -> None:
        self._day = None
        self._until.discard()
        self.refresh()

    def leave(self) -> None:
        self._day, self._from_prompt = None, False

    def _arrange(self) -> None:
        kit.show(self._main, self._open is None)
        for form in self._forms:
            kit.show(form.widget, form is self._open)

    def refresh(self) -> None:
        world, state, calendar = self.world, self.state, self.world.ruleset.calendar
        self._arrange()
        if self._open:
            self._open.refresh()
            return
        picked = state.day if self._day is None else self._day
        self._until.show("", {"date": calendar.date(picked).text} if picked > state.day else {})
        self._setup_button.description = f"{'Change' if calendar.rows else 'Set up'} the calendar"
        due = [
            (key, each, summary(world, key, each), texts_of(world, key)[0])
            for key, each in state.reminders.items()
        ]
        grid = month_grid(world, state, picked)
        self.fill(self._month, "calendar", due=due, grid=grid, picked=picked, calendar=calendar)
        soon = coming(world, state)
        listed = {each.event.key for each in soon}
        others = [event for event in world.own.events if event.key not in listed]
        self.fill(self._coming, "coming", soon=soon, others=others, calendar=calendar)
