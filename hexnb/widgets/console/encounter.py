"""The card for the open encounter."""

from functools import partial
from typing import Any, get_args

from hexnb.markup import without_links
from hexnb.rules import Encounter, Member
from hexnb.rules.creature_groups import SURPRISES
from hexnb.rules.encounter_wording import default_wording
from hexnb.rules.loot import earners
from hexnb.rules.options import asked_again
from hexnb.rules.readiness import encounter_identity
from hexnb.rules.spoils import Spoils, spoils_of
from hexnb.rules.state import Ending
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.choice_boxes import ChoiceBoxes
from hexnb.widgets.console.handout_cards import HandoutCards
from hexnb.widgets.console.hp_tracker import HpTracker
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.console.route_bar import RouteBar
from hexnb.widgets.number_boxes import NumberBoxes
from hexnb.world.rule_sentences import effects_phrase
from hexnb.world.threat import encounter_threat

_ENDINGS = {"fled": "The party ran from it", "omen": "Only a sign of it was seen"}
_LAST_STEP = {"fought": "End the fight", "fled": "Flee"}


class EncounterBox(ConsolePanel):
    """The card has a third of the console's widgets, so it is built after the first map."""

    def __init__(self, context: PlayContext, route_bar: RouteBar) -> None:
        super().__init__(context)
        self._route_bar = route_bar
        self._card: EncounterCard | None = None
        self.widget = kit.column(css="hx-column hx-encounter")

    def build(self) -> None:
        if not self._card:
            self._card = EncounterCard(self.context, self._route_bar)
            self.widget.children = self._card.parts

    def refresh(self, *, visible: bool = True) -> None:
        if self.state.encounter:
            self.build()
        if self._card:
            self._card.refresh()
        kit.show(self.widget, visible and bool(self.state.encounter))


class EncounterCard(ConsolePanel):
    def __init__(self, context: PlayContext, route_bar: RouteBar) -> None:
        super().__init__(context)
        self._route_bar = route_bar
        button = context.button
        self._text = self.page()
        self._handouts = HandoutCards(context, "encounter")
        self._stats = self.page("hx-stat-blocks", resize=self._resize, **self._handouts.handlers)
        self._tracker = HpTracker(context)
        self._form = form = self.form(
            "encounter",
            seen_as=fields.line(hint="What the players saw (only this is shared)"),
            loot=fields.line("Loot", "Players see this"),
            xp=fields.number("XP"),
        )
        self._choices = ChoiceBoxes(form)
        self._damage = NumberBoxes(form)
        self._offer_damage()
        self._subject: object = None
        self._ending = ""
        """The ending that was picked, while the card asks for its damage and spoils."""
        self._wants_spoils = False
        self._wording = self.page("hx-wording", say=self._say)
        self._loot_button = button("Loot…", self._toggle_spoils, "Record loot and XP", key="l")
        self._spoils_heading = kit.Page()
        self._spoils = kit.column(self._spoils_heading, kit.row(form["loot"], form["xp"]))
        self._endings = kit.row(
            *(
                button(e.capitalize(), partial(self._pick, e), _ENDINGS.get(e, ""), primary=True)
                for e in get_args(Ending)
            ),
            css="hx-row hx-numbered hx-endings",
        )
        act = context.act
        self._other_endings = kit.row(
            button("Reroll", lambda: act("reroll_encounter"), "Roll another encounter", key="6"),
            button("Dismiss", self._dismiss, "It never happened", key="7"),
            css="hx-row hx-other-endings",
        )
        self._wounds = kit.column(kit.heading("Damage taken"), self._damage.widget)
        self._finish = button("", lambda: self._resolve(self._ending), primary=True, key="enter")
        self._last_step = kit.row(
            self._finish, button("Back", partial(self._ask_about, ""), key="escape")
        )
        self.parts = (
            self._text,
            self._stats,
            self._handouts.widget,
            self._tracker.widget,
            form["seen_as"],
            kit.row(self._wording, self._loot_button, css="hx-row hx-wording-row"),
            self._choices.widget,
            kit.column(
                self._wounds, self._spoils, self._endings, self._last_step, css="hx-column hx-form"
            ),
            self._other_endings,
        )

    @property
    def _exposed(self) -> list[Member]:
        return [member for member in self.state.out if member.hp is not None]

    def _offer_damage(self) -> None:
        self._damage.offer({member.id: member.name for member in self._exposed})

    def _offer(self, ending: str) -> Spoils:
        return spoils_of(self.world, self.state, self.game.seed, fled=ending == "fled")

    def _say(self, words: str) -> None:
        self._form["seen_as"].value = words

    def _resize(self, name: str, number: str) -> None:
        self.context.act("update_encounter", creatures={name: int(number)})

    def _toggle_spoils(self) -> None:
        self._wants_spoils = not self._wants_spoils
        self.refresh()

    def _pick(self, ending: str) -> None:
        """An ending takes one click, unless there was a fight with something to record."""
        met = self.state.encounter
        fought = ending == "fought" or (met and met.any_hurt and ending != "omen")
        if fought and (self._exposed or any(self._offer(ending)[:2])):
            self._ask_about(ending)
            if self._exposed:
                self._damage.focus()
        else:
            self._resolve(ending)

    def _ask_about(self, ending: str) -> None:
        self._ending = ending
        self.refresh()

    def _dismiss(self) -> None:
        self.context.act("dismiss_encounter", then=self._route_bar.afterwards())

    def _resolve(self, ending: str) -> None:
        form, spoils = self._form, dict[str, Any]()
        taken = self._damage.amounts("Damage to") if self._ending else {}
        if self._ending or self._wants_spoils:
            spoils = {"loot": form["loot"].value, "xp": fields.whole_number(form["xp"].value, "XP")}
        self.context.act(
            "resolve",
            outcome=ending,
            damage={name: lost for name, lost in taken.items() if lost},
            seen_as=form["seen_as"].value,
            **{name: value for name, value in spoils.items() if value},
            **self._choices.changed,
            then=form.on_saved(then=self._route_bar.afterwards()),
        )

    def refresh(self) -> None:
        met = self.state.encounter
        if self._subject != (subject := encounter_identity(self.state)):
            self._subject, self._ending, self._wants_spoils = subject, "", False
            self._handouts.leave()
        if met is not None:
            self._show_encounter(met)
            self._show_form(met)

    def _show_encounter(self, met: Encounter) -> None:
        afterwards = "; ".join(effects_phrase(then, self.world.ruleset) for then in met.then)
        self.fill(
            self._text,
            "encounter",
            met=met,
            afterwards=afterwards,
            threat=encounter_threat(self.world, met),
            surprises=list(SURPRISES),
            surprise_words=SURPRISES,
        )
        self.fill(self._stats, "encounter_creatures", met=met, handout=self._handouts.card)
        self._tracker.refresh()
        if self._ending:
            kit.show(self._tracker.widget, False)
        wording, written = default_wording(self.world, met), without_links(met.text)
        self.fill(self._wording, "wording", wording=wording, written=written)

    def _show_form(self, met: Encounter) -> None:
        ending = self._ending
        with_spoils = bool(ending) or self._wants_spoils
        offer = self._offer(ending) if with_spoils else Spoils()
        self._offer_damage()
        asked = asked_again(self.world, self.state)
        self._choices.offer([option for option, _ in asked])
        saved = {self._choices.field_name(o.name): given for o, given in asked}
        self._form.show(self._subject, saved | {"loot": offer.loot, "xp": str(offer.xp or "")})
        if with_spoils:
            sharers = earners(self.state, self.game.journal)
            self.fill(self._spoils_heading, "spoils", offer=offer, sharers=sharers)
        onward = " and go on" if ending and self._route_bar.goes_on else ""
        self._finish.description = _LAST_STEP.get(ending, "End it") + onward
        kit.show(self._wounds, bool(ending and self._exposed))
        kit.show(self._spoils, with_spoils)
        kit.show(self._last_step, bool(ending))
        for widget in (self._endings, self._other_endings, self._loot_button):
            kit.show(widget, not ending)
