"""Asks the GM what an action still needs: a choice, a destination, a go-ahead or a real die."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import ipywidgets as w

from hexnb.campaign import Report
from hexnb.dice import RollNeeded
from hexnb.grid import Cell
from hexnb.rules import Action
from hexnb.rules.events import Rolled
from hexnb.widgets import kit
from hexnb.widgets.console.panel import ConsolePanel

if TYPE_CHECKING:
    from hexnb.widgets.console.console import Console

_MOST_FACES = 36


class Answer(NamedTuple):
    label: str
    give: Callable[[], object]
    primary: bool = False


class Questions(ConsolePanel):
    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        self._text = self.page()
        self._answers: Sequence[Answer] = ()
        self._buttons = kit.Pool(self._answer_button, "hx-row hx-answers")
        self._total = kit.number("Total", 1, -(10**9))
        self._picking = False
        cancel = console.button("Cancel", self.cancel)
        self.widget = kit.column(
            kit.row(self._text, cancel),
            self._total,
            self._buttons.widget,
            css="hx-column hx-question",
        )
        kit.show(self.widget, False)

    def _answer_button(self, place: int) -> w.Button:
        return self.desk.button("", partial(self._answer, place))

    def _answer(self, place: int) -> None:
        if place < len(self._answers):  # A click can arrive after its question has gone.
            self._answers[place].give()

    @property
    def asking(self) -> bool:
        return self.widget.layout.display is None

    def _ask(self, question: str, answers: Sequence[Answer], detail: str = "") -> None:
        self.fill(self._text, "question", question=question, detail=detail)
        self._answers = answers
        for button, answer in zip(self._buttons.take(len(answers)), answers, strict=True):
            with button.hold_sync():
                button.description, button.button_style = answer.label, "primary" * answer.primary
        kit.show(self._total, False)
        kit.show(self.widget, True)
        self.console.arrange()

    def reset(self) -> None:
        """Drop the question, since the GM has moved on or the campaign has."""
        if self.asking:
            kit.show(self.widget, False)
            self._picking, self._answers = False, ()
            self.console.controls.steps = []
            self.desk.map.highlight("reach")
            self.desk.map.highlight("plan")

    def cancel(self) -> None:
        self.reset()
        self.console.controls.refresh()
        self.console.arrange()

    def pursue(self, action: Action) -> None:
        """Do an action, once it has all that it needs."""
        if action.choices:
            answers = [
                Answer("\n".join(filter(None, (each.label, each.cost))), partial(self.pursue, each))
                for each in action.choices
            ]
            self._picking = False
            self._ask(action.question, answers)
        elif action.needs == "destination":
            self._picking = True
            self.desk.map.highlight("reach", cells=self.game.rules.reach(self.world, self.state))
            self._ask(f"{action.label}: click a destination on the map.", ())
        else:
            self.attempt(action.name, action.params, action.gm_rolls)

    def confirm(self, action: Action, detail: str = "") -> None:
        """Show where an action leads and what it costs, before it is done."""
        self.desk.map.highlight(
            "plan", route=[self.state.cell, *action.route] if action.route else ()
        )
        if action.refusal:
            self._ask(action.refusal, (), detail)
        else:
            cost = ", ".join(filter(None, (action.cost, action.risk)))
            go = Answer("Set out", partial(self.pursue, action), primary=True)
            self._ask(f"{action.label}: {cost}.", [go], detail)

    def take_destination(self, cell: Cell) -> bool:
        """Whether a click on the map answered a question."""
        if self._picking:
            journey = self.game.journey_to(cell, **self.desk.chosen)
            self.confirm(journey, "Or click another hex.")
            return True
        return False

    def attempt(
        self,
        action: str,
        params: Mapping[str, Any],
        gm_rolls: Collection[str] = (),
        rolls: Mapping[str, list[int]] | None = None,
        *,
        roll_the_rest: bool = False,
    ) -> Report | None:
        """Try the action with the real dice given so far. Nothing is saved until it is whole."""
        ask = False if roll_the_rest else self.console.controls.real_dice.value or gm_rolls
        try:
            report = self.game.act(
                action, rolls=rolls, ask=ask, seen=self.console.now.revision, **params
            )
        except RollNeeded as needed:
            self._ask_for_die(needed, partial(self.attempt, action, params, gm_rolls), rolls or {})
            return None
        if self.console.shelf.tool:
            # The last watch's report is out of sight behind the tool.
            told = [fact.text for fact in report.told if not isinstance(fact.event, Rolled)]
            self.desk.say("\n".join(told) or report.heading)
        return report

    def _ask_for_die(
        self, needed: RollNeeded, again: Callable[..., object], rolls: Mapping[str, list[int]]
    ) -> None:
        ask = needed.ask

        def give(value: int) -> None:
            again({**rolls, ask.name: [*rolls.get(ask.name, ()), value]})

        faces = list(ask.dice.chances)
        few = len(faces) <= _MOST_FACES
        answers = (
            [Answer(str(face), partial(give, face)) for face in faces]
            if few
            else [Answer("Use this total", lambda: give(self._total.value))]
        )
        answers.append(Answer("Roll the rest", partial(again, rolls, roll_the_rest=True), True))
        given = ", ".join(f"{name} {', '.join(map(str, values))}" for name, values in rolls.items())
        self._picking = False
        self._ask(str(ask), answers, given and f"So far: {given}.")
        kit.show(self._total, not few)
