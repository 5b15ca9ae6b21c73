"""The Chronicler's rumor log, and the GM's ways to add to it."""

from itertools import islice
from typing import get_args

import ipywidgets as w

from hexnb.for_players.chronicle import as_marked, player_marks
from hexnb.grid import Cell
from hexnb.rules.state import RumorStatus, heard_rumors
from hexnb.sharing.gm_decisions import decide
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext

_MOST_OFFERED = 300


class RumorsPanel(ConsolePanel):
    pins_for_players = True

    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        self._log = self.page(
            unpin=lambda rumor: context.act("pin_rumor", rumor=rumor, hex=None),
            remove=lambda number: decide(self.game.journal, int(number), "removed"),
        )
        self._form = form = self.form(
            "rumor heard",
            source=fields.line(hint="Heard from (players see this)"),
            unheard=w.Dropdown(),
            text=fields.line(hint="A new rumor, as the party hears it"),
            truth=fields.choice("", "true", "false", "partly", blank="truth not set"),
            hex=fields.line(hint="Hex it points to"),
            pin=kit.checkbox("Pin it", "Put that hex on the players' map"),
        )
        deal = context.button("Deal one at random", self._deal, "From those not yet heard")
        self._prepared = kit.row(form["unheard"], context.button("Tell this one", self._tell))
        self.widget = kit.column(
            kit.row(form["source"], deal),
            self._prepared,
            form["text"],
            kit.row(form["truth"], form["hex"], form["pin"], context.button("Add", self._add)),
            self._log,
        )

    def clicked(self, cell: Cell) -> None:
        if self._form["text"].value:
            self._form["hex"].value = self.world.grid.label(cell)

    def _deal(self) -> None:
        self.context.act("deal_rumor", source=self._form["source"].value)

    def _tell(self) -> None:
        values, told = self._form.values, self._form.on_saved("unheard")
        self.context.act("hear_rumor", text=values["unheard"], source=values["source"], then=told)

    def _add(self) -> None:
        values = self._form.values
        self.context.act(
            "hear_rumor",
            text=values["text"],
            truth=values["truth"] or None,
            hex=values["hex"].strip() or None,
            source=values["source"],
            pin=values["pin"],
            then=self._form.on_saved("text", "truth", "hex", "pin"),
        )

    def refresh(self) -> None:
        unheard = (rumor for rumor in self.world.own.rumors if rumor.id not in self.state.rumors)
        offered = [(rumor.wording[:120], rumor.id) for rumor in islice(unheard, _MOST_OFFERED)]
        self._form.offer("unheard", offered)
        kit.show(self._prepared, bool(offered))
        self.follow_players()

    def follow_players(self) -> None:
        marks = player_marks(self.game.journal, self.state)
        # By the GM's own marks, so that a player's moves no rumor from under the mouse.
        newest_first = reversed(heard_rumors(self.state))
        rumors = sorted(newest_first, key=lambda rumor: rumor.status != "pending")
        self.fill(
            self._log,
            "rumors",
            rumors=[as_marked(rumor, marks.get(rumor.id)) for rumor in rumors],
            marks=marks,
            statuses=get_args(RumorStatus),
            selected=self.world.grid.label(self.context.selected),
            holder=self.holder("chronicler"),
        )
