"""Asks the GM what an action still needs: a choice, a destination or a go-ahead."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import ipywidgets as w

from hexnb.grid import Cell
from hexnb.rules import Action
from hexnb.rules.offers import Offers
from hexnb.ui import kit
from hexnb.widgets.console.attempt import Attempt
from hexnb.widgets.console.controls import WatchControls
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.console.tools import TELL


class AnswerButton(NamedTuple):
    label: str
    give: Callable[[], object]
    primary: bool = False
    key: str = ""
    """For a card that doesn't number its answers. Otherwise Enter gives the primary one."""


class QuestionCard(ConsolePanel):
    """One question, with a button for each answer. `more` goes between the two."""

    def __init__(self, context: PlayContext, *more: w.Widget, numbered: bool = True) -> None:
        super().__init__(context)
        self._text = self.page()
        self._answers: Sequence[AnswerButton] = ()
        self._buttons = kit.Pool(
            self._answer_button, "hx-row hx-answers" + " hx-numbered" * numbered
        )
        self._keys: dict[w.Button, str] = {}
        self.asking = False
        self.widget = kit.column(
            kit.row(self._text, context.button("Cancel", self.cancel, key="escape")),
            *more,
            self._buttons.widget,
            css="hx-column hx-question",
        )

    def _answer_button(self, place: int) -> w.Button:
        return self.context.button("", partial(self._answer, place))

    def _answer(self, place: int) -> None:
        if self.asking and place < len(self._answers):  # A click can outlast its question.
            self._answers[place].give()

    def ask(self, question: str, answers: Sequence[AnswerButton], detail: str = "") -> None:
        self.fill(self._text, "question", question=question, detail=detail)
        self._answers, self.asking = answers, True
        for button, answer in zip(self._buttons.take(len(answers)), answers, strict=True):
            with button.hold_sync():
                button.description, button.button_style = answer.label, "primary" * answer.primary
                key = answer.key or "enter" * answer.primary
                button.remove_class(f"hx-key-{self._keys.pop(button, '')}")
                if key:
                    self._keys[button] = key
                    button.add_class(f"hx-key-{key}")
        self.context.arrange()

    def cancel(self) -> None:
        raise NotImplementedError


class Questions(QuestionCard):
    """These take no typing and no dice, so any change to the campaign drops them."""

    def __init__(self, context: PlayContext, controls: WatchControls) -> None:
        super().__init__(context)
        self._controls = controls
        self._picking = ""
        """The action whose destination is being picked on the map."""
        self.surprises = 0
        """How many questions the GM could not have foreseen, and so not answered in advance."""

    def ask(
        self,
        question: str,
        answers: Sequence[AnswerButton],
        detail: str = "",
        *,
        foreseen: bool = False,
    ) -> None:
        self._picking = ""
        self.surprises += not foreseen
        super().ask(question, answers, detail)

    def reset(self) -> None:
        """Drop the question, since the GM has moved on or the campaign has."""
        if self.asking:
            self.asking, self._picking = False, ""
            self._controls.steps = []
            self.context.map.highlight("reach")
            self.context.map.highlight("plan")

    def cancel(self) -> None:
        if self.asking:
            self.reset()
            self._controls.refresh()
            self.context.arrange()

    def pursue(self, action: Action, then: Callable[[], object] | None = None) -> None:
        """Do an action, once it has all that it needs. `then` is called once it is saved."""
        if action.choices:
            answers = [
                AnswerButton(
                    "\n".join(filter(None, (each.label, each.cost))),
                    partial(self.pursue, each, then),
                )
                for each in action.choices
            ]
            self.ask(action.question, answers, foreseen=True)
        elif action.needs == "words":
            self.context.open_record("events", f"{TELL}{action.params['event']}")
        elif action.needs == "destination":
            offers = Offers(self.world, self.state, self.context.chosen)
            self.context.map.highlight("reach", cells=offers.reach(action.name))
            self.ask(f"{action.label}: click a destination on the map.", (), foreseen=True)
            self._picking = action.name
        else:
            self.context.attempt(Attempt(action.name, action.params, action.gm_rolls, then))

    def confirm(self, action: Action, detail: str = "") -> None:
        """Show where an action leads and what it costs, before it is done."""
        self.context.map.highlight(
            "plan", route=[self.state.cell, *action.route] if action.route else ()
        )
        if action.refusal:
            self.ask(action.refusal, (), detail)
        else:
            cost = ", ".join(filter(None, (action.cost, action.risk)))
            go = AnswerButton("Set out", partial(self.pursue, action), primary=True)
            self.ask(f"{action.label}: {cost}.", [go], detail, foreseen=True)

    def take_destination(self, cell: Cell) -> bool:
        """Whether a click on the map answered a question."""
        if name := self._picking:
            offers = Offers(self.world, self.state, self.context.chosen)
            journey = offers.journey_to(self.world.hex(cell).cell, name)
            self.confirm(journey, "Or click another hex.")
            self._picking = name
        return bool(name)
