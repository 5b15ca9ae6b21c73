"""The Quartermaster's tools: what is carried, buying and dropping, the chart and the ledger."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from hexnb import frames
from hexnb.commands.play.party import supply_name
from hexnb.drawing.plots import supplies_svg
from hexnb.errors import RuleError
from hexnb.rules import Entry, Fact, History
from hexnb.rules.preview import cost_of
from hexnb.rules.supplies import is_die
from hexnb.rules.upkeep import supply_levels
from hexnb.ui import kit
from hexnb.usage_dice import USAGE_DICE, amount_text, larger_die
from hexnb.widgets import fields
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext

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


class SuppliesPanel(ConsolePanel):
    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        self._stock = self.page(change=self._nudge)
        self._ledger = self.page()
        self._form = self.form(
            "supplies",
            amount=fields.number(value=1),
            what=fields.line(hint="What: any supply, old or new"),
            why=fields.line(hint="Why (players see this)"),
        )
        self.widget = kit.column(
            self._stock,
            kit.row(*self._form.fields.values()),
            kit.row(
                context.button("Buy", partial(self._change, 1, "bought"), primary=True),
                context.button("Drop or use", partial(self._change, -1, "dropped")),
            ),
            self._ledger,
        )

    def _changes(self, supply: str, by: int) -> dict[str, int]:
        """A usage die goes up or down by that many sizes."""
        name = supply_name(self.game.journal.turn(), supply)
        if not is_die(self.world.ruleset, name):
            return {supply: by}
        sides = self.world.ruleset.carried(self.state.supplies).get(name, 0)
        smaller = [die for die in USAGE_DICE if die < sides][by:] if by < 0 else []
        new = next(iter(smaller), larger_die(sides, max(by, 0)))
        if new == sides:
            raise RuleError(
                f"The die for {name} is as {'large' if by > 0 else 'small'} as it can be."
            )
        return {name: new - sides}

    def _nudge(self, resource: str, by: str) -> None:
        self.context.act("change_supplies", changes=self._changes(resource, int(by)))

    def _change(self, sign: int, reason: str) -> None:
        values = self._form.values
        amount = fields.whole_number(values["amount"], "The amount to buy or drop", least=1)
        self.context.act(
            "change_supplies",
            changes=self._changes(values["what"], sign * amount),
            reason=values["why"].strip() or reason,
            then=self._form.on_saved("why"),
        )

    def refresh(self) -> None:
        rules, held = self.world.ruleset, supply_levels(self.world, self.state)
        dice = [stock.name for stock in held if stock.die]
        self.fill(self._stock, "supplies", stocks=held, holder=self.holder("quartermaster"))
        self._form["what"].suggestions = list({**self.state.supplies, **rules.supplies})
        self._form.show(None, {"what": held[0].name if held else ""})
        ledger = frames.resources(_Recent(self.game.journal))
        rows = ledger.tail(_LISTED_ROWS)[::-1].itertuples()
        self.fill(
            self._ledger,
            "ledger",
            chart=supplies_svg(ledger, dice=dice),
            rows=rows,
            dice=dice,
            amount=rules.amount_of,
            amount_text=amount_text,
            cost=partial(cost_of, rules),
        )
