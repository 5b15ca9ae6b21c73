"""The compass, a button for each action, and the standing choices, all as the rules declare."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from hexnb.errors import StorageError
from hexnb.rules import Action
from hexnb.rules.engine.choices import NONE
from hexnb.rules.options import options
from hexnb.sharing.choices import load_choices, save_choices
from hexnb.ui import kit
from hexnb.widgets.choice_boxes import ChoiceBoxes
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.console.player_choices import overrule_picks, standing_picks
from hexnb.words import count
from hexnb.world.fields import as_text
from hexnb.world.procedure_records import ActionRow

_COMPASS_LETTERS = 11


def _for_compass(risk: str) -> str:
    """A compass point is narrow, so the words give way before the odds do."""
    odds = re.search(r"\d-in-6$|\d+%$", risk)
    if not odds:
        return risk
    shorter = (risk, risk.replace("-in-", "/"), f"risk {odds[0]}")
    return next(text for text in shorter if len(text) <= _COMPASS_LETTERS)


def _wording(action: Action, row: ActionRow) -> tuple[str, str]:
    """A button's lines and its tooltip. Only a compass point has room for two details."""
    # The steps picked so far would not fit, and the card beneath lists them.
    label = action.direction or (row.title if action.params.get("steps") else action.label)
    risk = action.risk.partition(", ")[0]
    if action.refusal:
        return label, action.refusal
    if action.direction:
        details = [action.cost, _for_compass(risk)]
    elif row.price == "supplies":
        details = ["no supplies" if action.cost == "free" else action.cost]
    else:
        details = [risk or action.cost]
    in_full = ", ".join(filter(None, (action.cost, action.risk)))
    return "\n".join(filter(None, (label, *details))), ": ".join(
        filter(None, (action.label, in_full))
    )


class WatchControls(ConsolePanel):
    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        self.steps: list[str] = []
        """Compass steps picked so far, for an action that takes several in a watch."""
        self._actions: list[Action] = []
        self._buttons = self.page("hx-pad", take=self._take)
        real_dice = kit.checkbox(
            "Real dice",
            "Roll at the table, and enter each die here",
            load_choices(self.game.journal).real_dice,
        )
        self._form = self.form("controls", real_dice=real_dice)
        self._form.on_change(self._remember_real_dice, "real_dice")
        self._form.on_change(context.guard(self._changed))
        self._route_choices: object = None
        self._adopting = False
        self._shown: dict[str, Any] = {}
        self._in_the_way, self._roles = "", list[str]()
        self._options = ChoiceBoxes(self._form, self._form["real_dice"])
        self._hint = self.page("hx-hint")
        self.widget = kit.column(
            self._buttons, self._options.widget, self._hint, css="hx-column hx-controls"
        )

    def _remember_real_dice(self) -> None:
        with suppress(StorageError):  # The tick still holds until Python stops.
            save_choices(self.game.journal, real_dice=self.real_dice)

    def _changed(self) -> None:
        if not self._adopting:
            changed = {k: v for k, v in self.chosen.items() if self._shown.get(k, v) != v}
            overrule_picks(self.game.journal, changed)
            self.context.refresh()

    def set_choices(self, answers: Mapping[str, Any]) -> None:
        """Set the boxes to what players have picked or proposed."""
        before, self._adopting = self.chosen, True
        for name in before.keys() & answers.keys():
            box, text = self._options.boxes[name], as_text(answers[name])
            box.value = next((v for _, v in box.options if as_text(v) == text), box.value)
        self._adopting = False
        if self.chosen != before:
            self.refresh()

    def follow_picks(self) -> None:
        if picks := standing_picks(self.game.journal):
            self.set_choices({name: pick.content.answer for name, pick in picks.items()})
            self._show_hint()

    def _adopt_route_choices(self) -> None:
        """A route begun in a cell, or before a restart, goes on at the pace that it was given."""
        choices = self.state.route.choices if self.state.route else {}
        if choices == self._route_choices:
            return
        self._route_choices, self._adopting = choices, True
        for option in options(self.world, self.state):
            if option.name in choices:
                answer = NONE if choices[option.name] is None else choices[option.name]
                if answer in option.values:
                    self._options.boxes[option.name].value = answer
        self._adopting = False

    def _offer(self, key: str) -> Action | None:
        """A compass point by its direction, or any other button by its action's name."""
        return next((a for a in self._actions if (a.direction or a.name) == key), None)

    def _take(self, key: str) -> None:
        if not (offer := self._offer(key)):
            return  # A click can outlast its button.
        if offer.needs != "steps":
            self.context.pursue(offer)
            return
        self.steps = list(offer.params["steps"])
        self.refresh()
        if so_far := self._offer(offer.name):
            self.context.confirm(so_far, "Add another step on the compass, or stop here.")

    @property
    def chosen(self) -> dict[str, Any]:
        return self._options.values

    @property
    def real_dice(self) -> bool:
        return bool(self._form["real_dice"].value)

    def refresh(self) -> None:
        standing = options(self.world, self.state)
        self._options.offer(standing)
        self._adopt_route_choices()
        for option in standing:
            self._options.boxes[option.name].tooltip = self.holder(option.role)
        self._shown = self.chosen
        self._actions = self.game.actions_with(**self.chosen, steps=self.steps)
        open_now = [each for each in self._actions if each.available]
        rows = self.world.ruleset.actions
        resume = next((each for each in open_now if rows[each.name].kind == "resume"), None)
        night = self.world.ruleset.is_night(self.state.watch)
        expected = resume or next(
            (a for a in open_now if night and rows[a.name].use == "night"), None
        )
        buttons = [(each, *_wording(each, rows[each.name])) for each in self._actions]
        self.fill(self._buttons, "controls", buttons=buttons, expected=expected)
        self._in_the_way = self._hindrance(resume)
        self._roles = list(dict.fromkeys(["caller", *(option.role for option in standing)]))
        self._show_hint()

    def _show_hint(self) -> None:
        picked = (
            f"{pick.author} picked {pick.content.summary}"
            for name, pick in standing_picks(self.game.journal).items()
            if pick.author and as_text(self.chosen.get(name)) in {"", pick.content.answer}
        )
        calls = " · ".join(filter(None, [*map(self.holder, self._roles), *picked]))
        usual = calls or "Point at a greyed button to see why it can't be used."
        # A pick must not make it grow, and move what is below.
        self._hint.say(
            self._in_the_way or usual, "hx-faint" + " hx-one-line" * (not self._in_the_way)
        )

    def _hindrance(self, resume: Action | None) -> str:
        """What stands in the party's way, if anything much does."""
        if resume:
            return f"The journey is interrupted. {resume.label} goes on with it, nights and all."
        reasons = Counter(action.refusal for action in self._actions if action.refusal)
        for reason, barred in reasons.most_common(1):
            if barred >= len(self.world.grid.directions) - 1:
                return reason
        delay = self.state.delay
        return f"Delayed: the next {count(delay, 'watch')} of travel will get nowhere." * bool(
            delay
        )
