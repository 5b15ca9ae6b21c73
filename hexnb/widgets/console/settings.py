"""Changes one of the rules' settings during play."""

import ipywidgets as w

from hexnb.commands.edits.updating import only_at_the_start
from hexnb.formulas import Formula
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext
from hexnb.world.settings import GRID_SETTINGS


class SettingForm(ConsolePanel):
    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        picker = self.form("setting picked", name=w.Dropdown(description="Setting"))
        picker.on_change(context.guard(self.refresh))
        self._picker = picker
        self._form = self.form(
            "setting", value=fields.line(hint="Its value; blank for the default")
        )
        self._about = kit.Page()
        self.widget = kit.column(
            kit.heading("Change a setting"),
            picker["name"],
            kit.row(self._form["value"], context.button("Change", self._change)),
            self._about,
        )

    def _change(self) -> None:
        form = self._form
        if form.changed:
            value = form["value"].value.strip() or None
            self.context.act("set_setting", name=form.subject, value=value, then=form.on_saved())
        else:
            self.context.say("Type its new value first.")

    def refresh(self) -> None:
        rules = self.world.ruleset
        listed = {
            name: (value, about)
            for name, value, about in rules.listed_settings
            if name not in GRID_SETTINGS and not only_at_the_start(self.world, "settings", name)
        }
        formulas = sorted(
            name
            for name, each in rules.settings.items()
            if name in listed and isinstance(each.value, Formula) and each.value.words
        )
        plain = sorted(listed.keys() - formulas)
        options = [*((name, name) for name in plain), *((f"{n} (formula)", n) for n in formulas)]
        self._picker.offer("name", options)
        self._picker.show(saved={"name": next((n for n in plain if n in rules.settings), plain[0])})
        value, about = listed[name := self._picker["name"].value]
        self._form.show(name, {"value": value})
        self._about.say(about, "hx-faint")
