"""The Mapper's tools: notes on hexes, what is crossed, and where one action can reach."""

from typing import TYPE_CHECKING

import ipywidgets as w

from hexnb.grid import label_order
from hexnb.rules.offers import Offers
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.console.panel import ConsolePanel

if TYPE_CHECKING:
    from hexnb.widgets.console.console import Console


class Mapper(ConsolePanel):
    makes_edits = pins_for_players = True

    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        self._head = self.page()
        self._notes = self.page()
        self._form = self.form(
            "mapper", text=fields.lines(hint="The Mapper's note (players see this)", rows=2)
        )
        layers = {"where a journey can reach": "reach", "crossed hexes": "crossed", "nothing": ""}
        marks = self.form("marks", layer=w.Dropdown(description="Mark", options=layers))
        marks.on_change(console.guard(self._mark))
        self._layer = marks["layer"]
        buttons = (
            console.button("Pin the note", self._save, primary=True),
            console.button("Discard", self._form.discard),
        )
        self.widget = kit.column(
            self._head, self._form["text"], kit.row(*buttons, self._layer), self._notes
        )

    def _save(self) -> None:
        if changed := self._form.changed:
            self.context.act("pin", hex=self._form.subject, **changed, then=self._form.on_saved())
        else:
            self.context.say("Write or change the note first.")

    def _mark(self) -> None:
        if self._layer.value == "reach":
            offers = Offers(self.world, self.state, self.context.chosen)
            self.context.map.highlight("mapper", cells=offers.reach())
        else:
            cells = self.state.chart.crossed if self._layer.value else ()
            self.context.map.highlight("mapper", cells=cells)

    def leave(self) -> None:
        self.context.map.highlight("mapper")

    def refresh(self) -> None:
        pins, cell = self.console.now.prep.pins, self.context.selected
        label = self.world.grid.label(cell)
        self._form.show(label, {"text": pins.get(cell) or ""})
        unsaved = [hex for hex in self._form.drafted if hex != label]
        self.fill(self._head, "mapper", cell=cell, holder=self.console.holder("mapper"))
        labelled = ((self.world.grid.label(pinned), text) for pinned, text in pins.items())
        notes = sorted(labelled, key=lambda note: label_order(note[0]))
        self.fill(self._notes, "mapper_notes", notes=notes, unsaved=unsaved)
        self._mark()
