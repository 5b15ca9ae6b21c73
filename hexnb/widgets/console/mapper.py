"""The Mapper's tools: notes on hexes, what is crossed, and where one action can reach."""

import ipywidgets as w

from hexnb.rules.mapper_notes import mapper_notes
from hexnb.rules.offers import Offers
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.console.mapper_work import MapperWorkLists
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.console.player_file_review import PlayerFileReview


class MapperPanel(ConsolePanel):
    makes_edits = pins_for_players = True

    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        self._head = self.page()
        self._work = MapperWorkLists(context)
        self.file = PlayerFileReview(context)
        self._form = self.form(
            "mapper", text=fields.lines(hint="The Mapper's note (players see this)", rows=2)
        )
        layers = {"where a journey can reach": "reach", "crossed hexes": "crossed", "nothing": ""}
        marks = self.form("marks", layer=w.Dropdown(description="Mark", options=layers))
        marks.on_change(context.guard(self._mark))
        self._layer = marks["layer"]
        buttons = (
            context.button("Pin the note", self._save, primary=True),
            context.button("Discard", self._form.discard),
        )
        self.widget = kit.column(
            self._head,
            self._form["text"],
            kit.row(*buttons, self._layer),
            self.file.upload,
            self.file.widget,
            self._work.widget,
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
        pins, cell = mapper_notes(self.context.now.prep, self.state), self.context.selected
        label = self.world.grid.label(cell)
        self._form.show(label, {"text": pins.get(cell) or ""})
        unsaved = [str(hex) for hex in self._form.drafted if hex != label]
        self.fill(self._head, "mapper", cell=cell, holder=self.holder("mapper"))
        self._work.show(unsaved)
        self._mark()

    def follow_players(self) -> None:
        self.refresh()
