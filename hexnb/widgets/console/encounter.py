"""The card for the open encounter."""

from functools import partial
from typing import TYPE_CHECKING, get_args

from hexnb.rules import Member
from hexnb.rules.options import asked_again
from hexnb.rules.state import Ending
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.choice_boxes import ChoiceBoxes
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.number_boxes import NumberBoxes
from hexnb.world.rule_sentences import effects_phrase

if TYPE_CHECKING:
    from hexnb.widgets.console.console import Console


class EncounterCard(ConsolePanel):
    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        button = console.button
        self._text = self.page()
        self._form = form = self.form(
            "encounter",
            seen_as=fields.line(hint="What the players saw (only this is shared)"),
        )
        self._choices = ChoiceBoxes(form)
        self._damage = NumberBoxes(form)
        self._fighting: object = None
        self._endings = kit.row(
            *(
                button(ending.capitalize(), partial(self._pick, ending), primary=True)
                for ending in get_args(Ending)
            ),
            button("Reroll", lambda: console.act("reroll_encounter"), "Roll a different encounter"),
            button("Dismiss", lambda: console.act("dismiss_encounter"), "It never happened"),
        )
        self._fight = kit.column(
            kit.heading("Damage taken"),
            self._damage.widget,
            kit.row(
                button("End the fight", partial(self._resolve, "fought"), primary=True),
                button("Back", partial(self._show_fight, False)),
            ),
            css="hx-column hx-form",
        )
        self.widget = kit.column(
            self._text,
            kit.row(
                form["seen_as"],
                button("As written", self._copy_words, "Share the table's own words"),
            ),
            self._choices.widget,
            self._endings,
            self._fight,
            css="hx-column hx-encounter",
        )

    @property
    def _exposed(self) -> list[Member]:
        return [member for member in self.state.out if member.hp is not None]

    def _copy_words(self) -> None:
        self._form["seen_as"].value = met.result if (met := self.state.encounter) else ""

    def _pick(self, ending: str) -> None:
        if ending == "fought" and self._exposed:
            self._show_fight(True)
            self._damage.focus()
        else:
            self._resolve(ending)

    def _show_fight(self, fighting: bool) -> None:
        self._fighting = self.state.encounter if fighting else None
        self.refresh()

    def _resolve(self, ending: str) -> None:
        taken = self._damage.amounts("Damage to") if ending == "fought" else {}
        self.context.act(
            "resolve",
            outcome=ending,
            damage={name: lost for name, lost in taken.items() if lost},
            seen_as=self._form["seen_as"].value,
            **self._choices.changed,
            then=self._form.on_saved(),
        )

    def refresh(self, visible: bool = True) -> None:
        met = self.state.encounter
        kit.show(self.widget, visible and met is not None)
        if met is None:
            self._fighting = None
            return
        afterwards = "; ".join(effects_phrase(then, self.world.ruleset) for then in met.then)
        self.fill(self._text, "encounter", met=met, afterwards=afterwards)
        self._damage.offer({member.id: member.name for member in self._exposed})
        asked = asked_again(self.world, self.state)
        self._choices.offer([option for option, _ in asked])
        self._form.show(met, {self._choices.field_name(o.name): given for o, given in asked})
        kit.show(self._fight, self._fighting == met)
        kit.show(self._endings, self._fighting != met)
