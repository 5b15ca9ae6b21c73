"""The clicked hex: its key, features and history, and the GM's word on it."""

from typing import TYPE_CHECKING

import ipywidgets as w

from hexnb.grid import distance
from hexnb.rules import events
from hexnb.rules.commands.rumors import heard_rumors
from hexnb.rules.discovery import has_clue
from hexnb.rules.factions import whereabouts
from hexnb.widgets import kit
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.route_advice import RouteAdvice

if TYPE_CHECKING:
    from hexnb.widgets.console.console import Console

_HISTORY = (
    events.PartyMoved,
    events.PartyPlaced,
    events.GotLost,
    events.EncounterEnded,
    events.EncounterCorrected,
    events.HazardMet,
    events.FeatureFound,
    events.FeatureVisited,
    events.FactionMet,
    events.NoteAdded,
)
_MOST_HISTORY = 30


class HexPanel(ConsolePanel):
    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        self._about = self.page(
            write=self._write, roll_key=self.game.roll_key, go=self._go, undo_edit=self._undo_edit
        )
        self._history = self.page()
        self._routes = RouteAdvice(console)
        self._writing = ("", "")
        self._caption = kit.Page()
        self._text = w.Textarea(rows=4)
        self._editor = kit.column(
            self._caption,
            self._text,
            kit.row(
                console.button("Save", self._save, primary=True),
                console.button("Discard", lambda: kit.show(self._editor, False)),
            ),
        )
        kit.show(self._editor, False)
        self.widget = kit.column(self._editor, self._about, self._routes.widget, self._history)

    def _write(self, what: str, hex: str) -> None:
        """The editor keeps its own hex, so that looking at another loses nothing typed."""
        self._writing = what, hex
        self._caption.say(
            f"{'Key of' if what == 'key' else 'A note of your own on'} {hex}", "hx-faint"
        )
        self._text.value = self.world.hex(self.world.cell(hex)).key if what == "key" else ""
        kit.show(self._editor, True)
        self._text.focus()

    def _save(self) -> None:
        what, hex = self._writing
        if what == "key":
            self.desk.act("key_hex", hex=hex, key=self._text.value)
        else:
            self.desk.act("note", hex=hex, text=self._text.value)
        kit.show(self._editor, False)

    def _go(self) -> None:
        self.console.questions.confirm(self.game.journey_to(self.desk.selected))

    def _undo_edit(self) -> None:
        self.desk.say(self.game.undo_edit(seen=self.console.now.revision).heading)

    def leave(self) -> None:
        self._routes.leave()

    def keep_up(self) -> None:
        self._routes.keep_up()

    def refresh(self) -> None:
        world, state, cell = self.world, self.state, self.desk.selected
        if cell not in world:
            self._about.say(
                f"{world.grid.label(cell)} is off the map. Edit can grow it.", "hx-faint"
            )
            self._history.say("")
        else:
            journey = self.game.journey_to(cell)
            self.fill(
                self._about,
                "hex",
                cell=cell,
                steps=distance(state.cell, cell),
                journey=journey if journey.available else None,
                has_clue=lambda feature: has_clue(state, feature),
                factions=[row for row, now in whereabouts(world, state) if now.cell == cell],
                rumors=[rumor for rumor in heard_rumors(state) if cell in {rumor.cell, rumor.pin}],
                pin=self.console.now.prep.pins.get(cell),
                last_edit=self.game.journal.undoable("prep"),
            )
            facts = self.game.journal.facts(*_HISTORY, cell=cell, last=_MOST_HISTORY)
            self.fill(self._history, "hex_history", facts=[f for f in reversed(facts) if f.text])
        self._routes.refresh()
