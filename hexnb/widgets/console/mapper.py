"""The Mapper's tools: notes on hexes, what is crossed, and where one action can reach."""

from typing import TYPE_CHECKING

import ipywidgets as w

from hexnb.widgets import kit
from hexnb.widgets.console.panel import ConsolePanel

if TYPE_CHECKING:
    from hexnb.widgets.console.console import Console


class Mapper(ConsolePanel):
    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        self._head = self.page()
        self._notes = self.page()
        self._text = w.Textarea(rows=2, placeholder="The Mapper's note (players see this)")
        self._loaded = ""
        self._layer = w.Dropdown(
            description="Mark on the map",
            options={
                "where a journey can reach": "reach",
                "crossed hexes": "crossed",
                "nothing": "",
            },
        )
        self._layer.observe(console.guard(lambda _: self._mark()), "value")
        save = console.button("Pin the note", self._save, primary=True)
        self.widget = kit.column(self._head, self._text, kit.row(save, self._layer), self._notes)

    def _save(self) -> None:
        self._loaded = self._text.value
        self.desk.act("pin", hex=self.desk.selected, text=self._text.value)

    def _mark(self) -> None:
        if self._layer.value == "reach":
            self.desk.map.highlight("mapper", cells=self.game.rules.reach(self.world, self.state))
        else:
            cells = self.state.chart.crossed if self._layer.value else ()
            self.desk.map.highlight("mapper", cells=cells)

    def leave(self) -> None:
        self.desk.map.highlight("mapper")

    def refresh(self) -> None:
        pins, cell = self.console.now.prep.pins, self.desk.selected
        if self._text.value == self._loaded:  # A half-typed note outlives a click on the map.
            self._text.value = self._loaded = pins.get(cell) or ""
        self.fill(self._head, "mapper", cell=cell, holder=self.console.holder("mapper"))
        notes = sorted((self.world.grid.label(pinned), text) for pinned, text in pins.items())
        self.fill(self._notes, "mapper_notes", notes=notes)
        self._mark()
