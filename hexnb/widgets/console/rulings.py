"""The GM's rulings on time, encounters, rules and factions."""

import ipywidgets as w

from hexnb.commands.play.group import MAX_DAYS
from hexnb.rules.factions import whereabouts
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.console.corrections import Corrections
from hexnb.widgets.console.house_rules import HouseRuleList
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.console.settings import SettingForm


class RulingsPanel(ConsolePanel):
    makes_edits = True

    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        button = context.button
        self._form = form = self.form(
            "rulings",
            note=fields.line(hint="A note of your own, for the log"),
            days=fields.number("Days", 0),
            watches=fields.number("Watches", 1),
            table=w.Dropdown(),
            words=fields.line(hint="or your own words"),
        )
        self._corrections = Corrections(context)
        self._house_rules = HouseRuleList(context)
        self._setting = SettingForm(context)
        self._factions = self.page()
        self.widget = kit.column(
            kit.row(form["note"], button("Add note", self._add_note)),
            kit.heading("Pass time, with no rolls or costs"),
            kit.row(form["days"], form["watches"], button("Pass time", self._pass_time)),
            kit.heading("Force an encounter"),
            kit.row(form["table"], form["words"], button("Force", self._force)),
            self._house_rules.widget,
            self._setting.widget,
            self._corrections.widget,
            self._factions,
        )

    def _add_note(self) -> None:
        self.context.act("note", text=self._form["note"].value, then=self._form.on_saved("note"))

    def _pass_time(self) -> None:
        days, watches = (
            fields.whole_number(self._form[name].value, name.capitalize(), 0, MAX_DAYS)
            for name in ("days", "watches")
        )
        self.context.act("pass_time", days=days, watches=watches)

    def _force(self) -> None:
        words = self._form["words"].value.strip()
        self.context.act(
            "force_encounter",
            **{"result": words} if words else {"table": self._form["table"].value or None},
            then=self._form.on_saved("words"),
        )

    def refresh(self) -> None:
        world = self.world
        self._house_rules.refresh()
        self._setting.refresh()
        self._corrections.refresh()
        own = [written.table.name for written in world.own.tables]
        self._form.offer("table", [("this region's table", ""), *own])
        self.fill(
            self._factions,
            "factions",
            factions=whereabouts(world, self.state),
            selected=world.grid.label(self.context.selected),
        )
