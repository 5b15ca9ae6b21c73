"""Asks who goes on an expedition, from where and with what."""

from typing import TYPE_CHECKING

import ipywidgets as w

from hexnb.grid import Cell
from hexnb.rules.events import ExpeditionStarted
from hexnb.widgets import kit
from hexnb.widgets.console.panel import ConsolePanel

if TYPE_CHECKING:
    from hexnb.widgets.console.console import Console


class ExpeditionForm(ConsolePanel):
    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        self._going: set[str] = set()
        self._resources: list[str] = []
        self._who = self.page(toggle=self._toggle)
        self._name = w.Text(placeholder="Its name, if it has one")
        self._start = w.Text(description="From", placeholder="Hex or place; or click the map")
        self._packs = kit.Pool(
            lambda _: kit.row(kit.Page(), kit.number("", 0), css="hx-row hx-damage")
        )
        self.widget = kit.column(
            self._who,
            self._packs.widget,
            kit.row(self._start, self._name),
            kit.row(
                console.button("Set out", self._set_out, primary=True),
                console.button("Discard", self.leave),
            ),
            css="hx-column hx-card",
        )
        self.leave()

    def open(self) -> None:
        self._going = {member.id for member in self.state.out}
        self._resources = list(self.state.supplies)
        for box, resource in zip(
            self._packs.take(len(self._resources)), self._resources, strict=True
        ):
            box.children[0].say(resource)
            box.children[1].value = self.state.supplies[resource]
        last = self.game.journal.facts(ExpeditionStarted, last=1)
        self._start.value = self.world.grid.label(last[0].cell if last else self.state.cell)
        self._name.value = ""
        kit.show(self.widget, True)
        self.refresh()

    def leave(self) -> None:
        kit.show(self.widget, False)

    def _toggle(self, member: str) -> None:
        self._going ^= {member}
        self.refresh()

    def _set_out(self) -> None:
        amounts = (box.children[1].value for box in self._packs.widget.children)
        self.desk.act(
            "start_expedition",
            members=[member.name for member in self.state.members if member.id in self._going],
            start=self._start.value.strip() or None,
            supplies=dict(zip(self._resources, amounts, strict=False)),
            name=self._name.value,
        )
        self.leave()

    def refresh(self) -> None:
        self.fill(self._who, "expedition", going=self._going)

    def clicked(self, cell: Cell) -> None:
        self._start.value = self.world.grid.label(cell)
