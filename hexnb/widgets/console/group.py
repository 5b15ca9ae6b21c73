"""Sessions, expeditions, downtime and roles."""

from typing import TYPE_CHECKING

import ipywidgets as w

from hexnb.rules.commands.group import MAX_DAYS, ROLES
from hexnb.widgets import kit
from hexnb.widgets.console.expedition import ExpeditionForm
from hexnb.widgets.console.panel import ConsolePanel

if TYPE_CHECKING:
    from hexnb.widgets.console.console import Console


class Group(ConsolePanel):
    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        button = console.button
        self._form = ExpeditionForm(console)
        self._outings = self.page(outfit=self._form.open)
        self._days = kit.number("Days", 7, 1, MAX_DAYS)
        self._heal = kit.checkbox("With healing", value=True)
        self._roles = {role: w.Combobox(description=role.capitalize()) for role in ROLES}
        self._held: object = None
        self.widget = kit.column(
            self._outings,
            self._form.widget,
            kit.heading("Downtime"),
            kit.row(self._days, self._heal, button("Pass the days", self._downtime)),
            kit.heading("Roles"),
            kit.row(*self._roles.values(), css="hx-row hx-pairs"),
            kit.row(
                button("Assign", self._assign),
                button("Rotate", lambda: console.act("rotate_roles"), "Between expeditions"),
            ),
        )

    def _downtime(self) -> None:
        self.desk.act("downtime", days=self._days.value, heal=self._heal.value)

    def _assign(self) -> None:
        self.desk.act("assign_roles", roles={role: box.value for role, box in self._roles.items()})

    def leave(self) -> None:
        self._form.leave()

    def refresh(self) -> None:
        state = self.state
        self.fill(self._outings, "group")
        self._form.refresh()
        players = {member.player for member in state.members} | set(state.roles.values())
        for role, box in self._roles.items():
            box.options = sorted(players - {""})
            if state.roles != self._held:
                box.value = state.roles.get(role, "")
        self._held = state.roles
