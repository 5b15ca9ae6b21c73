"""The card for the open encounter."""

from functools import partial
from typing import TYPE_CHECKING, get_args

import ipywidgets as w

from hexnb.rules import Encounter, Member
from hexnb.rules.state import Ending
from hexnb.widgets import kit
from hexnb.widgets.console.panel import ConsolePanel

if TYPE_CHECKING:
    from hexnb.widgets.console.console import Console


class EncounterCard(ConsolePanel):
    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        button = console.button
        self._shown: Encounter | None = None
        self._exposed: list[Member] = []
        self._text = self.page()
        self._seen_as = w.Text(placeholder="What the players saw (only this is shared)")
        self._rested = kit.checkbox("Still a full rest", "Clears Fatigue in Camp or Interact")
        self._damage = kit.Pool(self._damage_box)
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
        )
        self.widget = kit.column(
            self._text,
            kit.row(
                self._seen_as,
                button("As written", self._copy_words, "Share the table's own words"),
                self._rested,
            ),
            self._endings,
            self._fight,
            css="hx-column hx-encounter",
        )

    def _damage_box(self, _: int) -> w.Widget:
        # A member's name goes in a page, since a widget's description typesets dollar signs.
        return kit.row(kit.Page(), kit.number("", 0), css="hx-row hx-damage")

    def _copy_words(self) -> None:
        self._seen_as.value = self._shown.result if self._shown else ""

    def _pick(self, ending: str) -> None:
        if ending == "fought" and self._exposed:
            self._show_fight(True)
        else:
            self._resolve(ending)

    def _show_fight(self, fighting: bool) -> None:
        if fighting:
            for box, member in zip(
                self._damage.take(len(self._exposed)), self._exposed, strict=True
            ):
                box.children[0].say(member.name)
                box.children[1].value = 0
        kit.show(self._fight, fighting)
        kit.show(self._endings, not fighting)

    def _resolve(self, ending: str) -> None:
        boxes = self._damage.widget.children if ending == "fought" else ()
        taken = zip(self._exposed, (box.children[1].value for box in boxes), strict=False)
        self.desk.act(
            "resolve",
            outcome=ending,
            damage={member.name: lost for member, lost in taken if lost},
            seen_as=self._seen_as.value,
            rested=self._rested.value,
        )

    def refresh(self, visible: bool = True) -> None:
        met, held = self.state.encounter, self.state.unfinished
        kit.show(self.widget, visible and met is not None)
        exposed = [member for member in self.state.out if member.hp is not None]
        if met and (met != self._shown or exposed != self._exposed):
            self._exposed = exposed
            self.fill(self._text, "encounter", met=met)
            self._seen_as.value, self._rested.value = "", bool(held and held.rested)
            kit.show(
                self._rested, self.game.rules.fatigue and any(m.fatigue for m in self.state.out)
            )
            self._show_fight(False)
        self._shown = met
