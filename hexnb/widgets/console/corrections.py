"""Corrects an encounter that has ended."""

import textwrap
from typing import get_args

import ipywidgets as w

from hexnb.rules.events import EncounterCorrected, EncounterEnded
from hexnb.rules.state import Ending, Surprise
from hexnb.ui import kit
from hexnb.widgets import fields
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.form import Form
from hexnb.world.fields import as_text

_RECENT = 50


class Corrections(ConsolePanel):
    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        self._picker = Form(encounter=w.Dropdown())
        self._picker.on_change(context.guard(self.refresh))
        self._form = form = self.form(
            "correction",
            result=fields.line(hint="What it was"),
            number=fields.number("Number"),
            outcome=fields.choice("", *get_args(Ending)),
            surprise=fields.choice("Surprised", *get_args(Surprise)),
            seen_as=fields.line(hint="What the players saw"),
        )
        self.widget = kit.column(
            kit.heading("Correct a past encounter"),
            self._picker["encounter"],
            kit.row(form["result"], form["number"]),
            kit.row(form["outcome"], form["surprise"]),
            kit.row(form["seen_as"], context.button("Correct", self._correct)),
        )

    def _correct(self) -> None:
        changed = self._form.changed
        if "number" in changed:
            changed["number"] = fields.whole_number(changed["number"], "The number")
        if changed:
            encounter, saved = self._picker["encounter"].value, self._form.on_saved()
            self.context.act("correct_encounter", encounter=encounter, **changed, then=saved)
        else:
            self.context.say("Change what it was, its number, its outcome or what was seen first.")

    def refresh(self) -> None:
        facts = self.game.journal.facts(EncounterEnded, EncounterCorrected, last=_RECENT)
        ended = {fact.event.encounter.id: fact.event for fact in facts}
        kit.show(self.widget, bool(ended))
        if not ended:
            return
        met = [ended[id].encounter for id in sorted(ended, reverse=True)]
        titles = [(textwrap.shorten(f"{e.id}. Day {e.day}: {e.text}", 70), e.id) for e in met]
        self._picker.offer("encounter", titles)
        self._picker.show(met[0].id)  # So a pick lasts until a newer encounter ends.
        picked = ended[self._picker["encounter"].value]
        e = picked.encounter
        saved = {"result": e.text, "number": as_text(e.number), "outcome": picked.outcome}
        # After an undo, another encounter can have the same number, so that is no subject.
        original = next(f.event.encounter for f in facts if f.event.encounter.id == e.id)
        self._form.show(original, saved | {"seen_as": picked.seen_as, "surprise": e.surprise})
