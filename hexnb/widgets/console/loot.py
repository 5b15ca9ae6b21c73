"""The party's loot and XP: the totals, the ledger, and recording more."""

from functools import partial

from hexnb.rules.events import LootChanged, XpAwarded
from hexnb.rules.loot import earners
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext

_PAGE = 40


class LootPanel(ConsolePanel):
    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        button = context.button
        self._form = form = self.form(
            "loot",
            items=fields.line(hint="What: 120 gp, 2d4 garnets, [treasure]"),
            xp=fields.number("XP"),
            why=fields.line(hint="Why (players see this)"),
        )
        self._switched: set[str] = set()
        """The members whom the GM has added to the usual sharers of XP, or left out."""
        self._length = _PAGE
        self._sharers = self.page("hx-links", switch=self._switch)
        self._ledger = self.page(earlier=self._earlier, fill=self._fill)
        self.widget = kit.column(
            kit.row(
                form["items"],
                button("Gain", partial(self._change, "add_loot"), primary=True),
                button("Spend", partial(self._change, "spend_loot"), "Spend, sell or lose it"),
            ),
            kit.row(form["xp"], button("Award", self._award, "Share it equally"), self._sharers),
            form["why"],
            self._ledger,
        )

    def _change(self, action: str) -> None:
        form = self._form
        if not form["items"].value.strip():
            self.context.say("Type what it is first, such as 120 gp.")
            return
        then = form.on_saved("items", "why")
        self.context.act(action, items=form["items"].value, reason=form["why"].value, then=then)

    def _sharing(self) -> set[str]:
        return {member.id for member in earners(self.state, self.game.journal)} ^ self._switched

    def _award(self) -> None:
        form, sharing = self._form, self._sharing()
        self.context.act(
            "award_xp",
            amount=fields.whole_number(form["xp"].value, "XP", least=-(10**9)),
            reason=form["why"].value,
            members=[member.name for member in self.state.members if member.id in sharing],
            then=form.on_saved("xp", "why"),
        )

    def _switch(self, member: str) -> None:
        self._switched ^= {member}
        self.refresh()

    def _fill(self, items: str) -> None:
        self._form["items"].value = items
        self._form.focus("items")

    def _earlier(self) -> None:
        self._length *= 2
        self.refresh()

    def leave(self) -> None:
        self._length, self._switched = _PAGE, set()

    def refresh(self) -> None:
        self.fill(self._sharers, "xp_sharers", sharing=self._sharing())
        facts = self.game.journal.facts(LootChanged, XpAwarded, last=self._length)
        self.fill(self._ledger, "loot", facts=facts[::-1], more=len(facts) == self._length)
