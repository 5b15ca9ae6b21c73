"""The Chronicler's rumor log, and the GM's ways to add to it."""

from itertools import islice
from typing import TYPE_CHECKING, get_args

import ipywidgets as w

from hexnb.grid import Cell
from hexnb.rules.commands.rumors import heard_rumors
from hexnb.rules.state import RumorStatus
from hexnb.widgets import kit
from hexnb.widgets.console.panel import ConsolePanel

if TYPE_CHECKING:
    from hexnb.widgets.console.console import Console

_MOST_OFFERED = 300


class Rumors(ConsolePanel):
    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        self._log = self.page(unpin=lambda rumor: console.act("pin_rumor", rumor=rumor, hex=None))
        self._source = w.Text(placeholder="Heard from (players see this)")
        self._text = w.Text(placeholder="A new rumor, as the party hears it")
        self._truth = w.Dropdown(
            options={"truth not set": "", "true": "true", "false": "false", "partly": "partly"}
        )
        self._hex = w.Text(placeholder="Hex it points to")
        self._pin = kit.checkbox("Pin it", "Put that hex on the players' map")
        deal = console.button("Deal one at random", self._deal, "From those not yet heard")
        self._unheard = w.Dropdown()
        self._prepared = kit.row(self._unheard, console.button("Tell this one", self._tell))
        self.widget = kit.column(
            kit.row(self._source, deal),
            self._prepared,
            self._text,
            kit.row(self._truth, self._hex, self._pin, console.button("Add", self._add)),
            self._log,
        )

    def clicked(self, cell: Cell) -> None:
        if self._text.value:
            self._hex.value = self.world.grid.label(cell)

    def _deal(self) -> None:
        self.desk.act("deal_rumor", source=self._source.value)

    def _tell(self) -> None:
        self.desk.act("hear_rumor", text=self._unheard.value, source=self._source.value)

    def _add(self) -> None:
        self.desk.act(
            "hear_rumor",
            text=self._text.value,
            truth=self._truth.value or None,
            hex=self._hex.value.strip() or None,
            source=self._source.value,
            pin=self._pin.value,
        )
        self._text.value = self._hex.value = ""
        self._truth.index, self._pin.value = 0, False

    def refresh(self) -> None:
        unheard = (rumor for rumor in self.world.own.rumors if rumor.id not in self.state.rumors)
        kit.offer(self._unheard, [(r.wording[:120], r.id) for r in islice(unheard, _MOST_OFFERED)])
        kit.show(self._prepared, bool(self._unheard.options))
        newest_first = reversed(heard_rumors(self.state))
        self.fill(
            self._log,
            "rumors",
            rumors=sorted(newest_first, key=lambda rumor: rumor.status != "pending"),
            statuses=get_args(RumorStatus),
            selected=self.world.grid.label(self.desk.selected),
            holder=self.console.holder("chronicler"),
        )
