"""The rules in force as sentences, each of which can be changed, removed or put back."""

from hexnb.ui import kit
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.console.rule_form import DRAFTS, NEW, RuleForm
from hexnb.widgets.form import drafts_for
from hexnb.world import Change
from hexnb.world.rule_sentences import sentence


class HouseRuleList(ConsolePanel):
    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        self._drafts = drafts_for(self.game, DRAFTS)
        self._editing = next(map(str, self._drafts), None)
        """A rule's id, `NEW`, or None while the form is closed."""
        self._form: RuleForm | None = None
        self._all_listed = False
        self._list = self.page(edit=self._edit, restore=self._restore, fold=self._fold)
        self._holder = kit.column()
        self.widget = kit.column(kit.heading("House rules"), self._holder, self._list)

    def _edit(self, rule: str | None = NEW) -> None:
        self._editing = rule
        self.refresh()
        if self._form and rule is not None:
            self._form.focus()

    def _restore(self, rule: str) -> None:
        """Without the world's own row, the procedure's holds again."""
        self.context.act("tune", changes=[Change("rules", rule)])

    def _fold(self) -> None:
        self._all_listed = not self._all_listed
        self.refresh()

    def refresh(self) -> None:
        rules = self.world.ruleset
        own, stock = rules.own.rules, rules.procedure.rules
        shown = self._editing == NEW or self._editing in rules.rules
        if shown and not self._form:  # It has dozens of boxes, so it waits until it is wanted.
            self._form = RuleForm(self.context, lambda: self._edit(None))
            self._holder.children = (self._form.widget,)
        if shown and self._form:
            self._form.show(str(self._editing))
        kit.show(self._holder, shown)
        self.fill(
            self._list,
            "house_rules",
            own=own,
            stock=stock,
            all_listed=self._all_listed,
            adding=self._editing == NEW,
            unsaved=[id for id in self._drafts if id != self._editing],
            sentence=lambda rule: sentence(rule, rules),
        )
