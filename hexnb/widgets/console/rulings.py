"""The GM's last word on time, encounters and factions. Hex, Party and Supplies hold the rest."""

import textwrap
from typing import TYPE_CHECKING, get_args

import ipywidgets as w

from hexnb.rules.commands.group import MAX_DAYS
from hexnb.rules.events import EncounterCorrected, EncounterEnded
from hexnb.rules.factions import whereabouts
from hexnb.rules.state import Ending
from hexnb.widgets import kit
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.settings import SettingForm

if TYPE_CHECKING:
    from hexnb.widgets.console.console import Console

_RECENT_ENCOUNTERS = 50


class Rulings(ConsolePanel):
    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        button = console.button
        self._note = w.Text(placeholder="A note of your own, for the log")
        self._days = kit.number("Days", 0, 0, MAX_DAYS)
        self._watches = kit.number("Watches", 1, 0, MAX_DAYS)
        self._table = w.Dropdown()
        self._words = w.Text(placeholder="or your own words")
        self._ended: dict[int, EncounterCorrected] = {}
        self._past = w.Dropdown()
        self._past.observe(lambda _: self._load(), "value")
        self._result = w.Text(placeholder="What it was")
        self._outcome = w.Dropdown(options=get_args(Ending))
        self._number = kit.number("Number", 0)
        self._seen_as = w.Text(placeholder="What the players saw")
        self._correction = kit.column(
            kit.heading("Correct a past encounter"),
            self._past,
            kit.row(self._result, self._number),
            kit.row(self._outcome, self._seen_as, button("Correct", self._correct)),
        )
        self._setting = SettingForm(console)
        self._factions = self.page()
        self.widget = kit.column(
            kit.row(self._note, button("Add note", self._add_note)),
            kit.heading("Pass time, with no rolls or costs"),
            kit.row(self._days, self._watches, button("Pass time", self._pass_time)),
            kit.heading("Force an encounter"),
            kit.row(self._table, self._words, button("Force", self._force)),
            self._correction,
            self._setting.widget,
            self._factions,
        )

    def _add_note(self) -> None:
        self.desk.act("note", text=self._note.value)
        self._note.value = ""

    def _pass_time(self) -> None:
        self.desk.act("pass_time", days=self._days.value, watches=self._watches.value)

    def _force(self) -> None:
        words = self._words.value.strip()
        self.desk.act(
            "force_encounter",
            **{"result": words} if words else {"table": self._table.value or None},
        )
        self._words.value = ""

    def _load(self) -> None:
        if ended := self._ended.get(self._past.value):
            self._result.value, self._seen_as.value = ended.encounter.result, ended.seen_as
            self._number.value = ended.encounter.number or 0
            self._outcome.value = ended.outcome if ended.outcome in get_args(Ending) else None

    def _correct(self) -> None:
        self.desk.act(
            "correct_encounter",
            encounter=self._past.value,
            outcome=self._outcome.value,
            result=self._result.value,
            number=self._number.value or None,
            seen_as=self._seen_as.value,
        )

    def refresh(self) -> None:
        world = self.world
        self._setting.refresh()
        own = [(written.table.name,) * 2 for written in world.own.tables]
        kit.offer(self._table, [("this region's table", ""), *own])
        facts = self.game.journal.facts(EncounterEnded, EncounterCorrected, last=_RECENT_ENCOUNTERS)
        ended = {fact.event.encounter.id: fact.event for fact in facts}
        if ended != self._ended:
            self._ended = ended
            met = [ended[id].encounter for id in sorted(ended, reverse=True)]
            kit.offer(
                self._past,
                [(textwrap.shorten(f"{e.id}. Day {e.day}: {e.result}", 70), e.id) for e in met],
            )
            self._load()
        kit.show(self._correction, bool(ended))
        self.fill(
            self._factions,
            "factions",
            factions=whereabouts(world, self.state),
            selected=world.grid.label(self.desk.selected),
        )
