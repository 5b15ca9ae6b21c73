"""The roster, with HP and the means of travel."""

from typing import TYPE_CHECKING, Any, get_args

import ipywidgets as w

from hexnb.rules.members import find_member
from hexnb.rules.state import Kind, Status
from hexnb.widgets import kit
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.world.fields import as_text

if TYPE_CHECKING:
    from hexnb.widgets.console.console import Console

_TRAITS = "Traits: guide, hunter, map, grazes, no-hard-terrain"


class Party(ConsolePanel):
    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        button = console.button
        self._roster = self.page(edit=self._edit)
        self._editing = ""
        self._fields = fields = {
            "name": w.Text(placeholder="Name"),
            "player": w.Text(placeholder="Player"),
            "kind": w.Dropdown(options=get_args(Kind)),
            "status": w.Dropdown(options=get_args(Status)),
            "hp": w.Text(description="HP"),
            "max_hp": w.Text(description="of"),
            "fatigue": w.Text(description="Fatigue"),
            "traits": w.Text(placeholder=_TRAITS),
        }
        self._remove = button("Strike from the roster", self._strike)
        self._form = kit.column(
            kit.row(fields["name"], fields["player"]),
            kit.row(fields["kind"], fields["status"]),
            kit.row(fields["hp"], fields["max_hp"], fields["fatigue"]),
            fields["traits"],
            kit.row(
                button("Save", self._save, primary=True),
                button("Discard", self.leave),
                self._remove,
            ),
            css="hx-column hx-card",
        )
        self.leave()
        self._means = w.Dropdown(description="Travel by")
        self._encumbered = kit.checkbox("Encumbered")
        self.widget = kit.column(
            self._form,
            self._roster,
            kit.heading("Travel"),
            kit.row(self._means, self._encumbered, button("Set", self._set_travel)),
        )

    def leave(self) -> None:
        kit.show(self._form, False)

    def _edit(self, member: str = "") -> None:
        self._editing = member
        found = find_member(self.state, member) if member else None
        for name, field in self._fields.items():
            blank = field.options[0] if isinstance(field, w.Dropdown) else ""
            field.value = as_text(getattr(found, name)) if found else blank
        kit.show(self._fields["fatigue"], bool(found) and self.game.rules.fatigue)
        kit.show(self._remove, bool(found))
        kit.show(self._form, True)

    def _save(self) -> None:
        values: dict[str, Any] = {name: field.value.strip() for name, field in self._fields.items()}
        values = {k: v for k, v in values.items() if v or k not in {"hp", "max_hp", "fatigue"}}
        if self._editing:
            self.desk.act("update_member", member=self._editing, **values)
        else:
            self.desk.act("add_member", **values)
        self.leave()

    def _strike(self) -> None:
        self.desk.act("remove_member", member=self._editing)
        self.leave()

    def _set_travel(self) -> None:
        self.desk.act("set_travel", means=self._means.value, encumbered=self._encumbered.value)

    def refresh(self) -> None:
        self.fill(self._roster, "party", fatigue=self.game.rules.fatigue)
        kit.offer(self._means, list(dict.fromkeys([*self.world.config.travel, self.state.means])))
        self._means.value, self._encumbered.value = self.state.means, self.state.encumbered
