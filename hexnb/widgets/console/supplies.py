"""The Quartermaster's tools: what is carried, buying and dropping, the chart and the ledger."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from hexnb import frames
from hexnb.drawing.plots import supplies_svg
from hexnb.rules import Entry, Fact, History
from hexnb.rules.preview import nights_left
from hexnb.widgets import fields, kit
from hexnb.widgets.console.panel import ConsolePanel

if TYPE_CHECKING:
    from hexnb.widgets.console.console import Console

_CHARTED_ROWS = 600
_LISTED_ROWS = 40


class _Recent:
    """The end of a history, so that this panel is as quick in a long campaign as in a new one."""

    def __init__(self, history: History) -> None:
        self._history = history

    def facts(self, *kinds: Any, **_: Any) -> Sequence[Fact[Any]]:
        return self._history.facts(*kinds, last=_CHARTED_ROWS)

    def entries(self, *_: Any, **__: Any) -> Sequence[Entry]:
        return self._history.entries(last=_CHARTED_ROWS)


class Supplies(ConsolePanel):
    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        self._stock = self.page(change=self._nudge)
        self._ledger = self.page()
        self._form = self.form(
            "supplies",
            amount=fields.number(value=1),
            what=fields.line(hint="rations, rope, oil…", value="rations"),
            why=fields.line(hint="Why (players see this)"),
        )
        self.widget = kit.column(
            self._stock,
            kit.row(*self._form.fields.values()),
            kit.row(
                console.button("Buy", partial(self._change, 1, "bought"), primary=True),
                console.button("Drop or use", partial(self._change, -1, "dropped")),
            ),
            self._ledger,
        )

    def _nudge(self, resource: str, by: str) -> None:
        self.context.act("change_supplies", changes={resource: by})

    def _change(self, sign: int, reason: str) -> None:
        values = self._form.values
        amount = fields.whole_number(values["amount"], "The amount to buy or drop", least=1)
        self.context.act(
            "change_supplies",
            changes={values["what"]: sign * amount},
            reason=values["why"].strip() or reason,
            then=self._form.on_saved("why"),
        )

    def refresh(self) -> None:
        nights = nights_left(self.world, self.state)
        self.fill(
            self._stock, "supplies", nights=nights, holder=self.console.holder("quartermaster")
        )
        self._form["what"].suggestions = list(self.state.supplies)
        ledger = frames.resources(_Recent(self.game.journal))
        rows = ledger.tail(_LISTED_ROWS)[::-1].itertuples()
        self.fill(
            self._ledger,
            "ledger",
            chart=supplies_svg(ledger),
            rows=rows,
            amount=self.world.ruleset.amount_of,
        )
