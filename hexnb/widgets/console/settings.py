"""Changes one of the rules' settings during play."""

from typing import TYPE_CHECKING

import ipywidgets as w

from hexnb.rules.commands.updating import only_at_the_start
from hexnb.widgets import kit
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.world.settings import GRID_SETTINGS

if TYPE_CHECKING:
    from hexnb.widgets.console.console import Console


class SettingForm(ConsolePanel):
    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        self._listed: dict[str, tuple[str, str]] = {}
        self._name = w.Dropdown(description="Setting")
        self._name.observe(lambda _: self._load(), "value")
        self._value = w.Text(placeholder="Its value; blank for the default")
        self._about = kit.Page()
        self.widget = kit.column(
            kit.heading("Change a rule"),
            kit.row(self._name, self._value, console.button("Change", self._change)),
            self._about,
        )

    def _load(self) -> None:
        self._value.value, about = self._listed.get(self._name.value, ("", ""))
        self._about.say(about, "hx-faint")

    def _change(self) -> None:
        self.desk.act("set_setting", name=self._name.value, value=self._value.value.strip() or None)

    def refresh(self) -> None:
        listed = {
            name: (value, about)
            for name, value, about in self.world.config.listed()
            if name not in GRID_SETTINGS and not only_at_the_start("settings", name)
        }
        if listed != self._listed:
            self._listed = listed
            kit.offer(self._name, sorted(listed))
            self._load()
