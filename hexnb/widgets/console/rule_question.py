"""The card for a question that a rule has asked. No watch can be played until it is answered."""

from hexnb.ui import kit
from hexnb.widgets.console.panel import ConsolePanel
from hexnb.widgets.console.play_context import PlayContext
from hexnb.widgets.console.route_bar import RouteBar
from hexnb.world.rule_sentences import effects_phrase


class RuleQuestion(ConsolePanel):
    def __init__(self, context: PlayContext, route_bar: RouteBar) -> None:
        super().__init__(context)
        self._route_bar = route_bar
        self.widget = self.page("hx-rule-question", answer=self._answer)

    def _answer(self, answer: str) -> None:
        self.context.act("answer", answer=answer, then=self._route_bar.afterwards())

    def refresh(self, *, visible: bool = True) -> None:
        questions = self.state.questions
        kit.show(self.widget, visible and bool(questions))
        if questions:
            asked, rules = questions[0], self.world.ruleset
            self.fill(
                self.widget,
                "rule_question",
                question=asked.text,
                answers=[(label, effects_phrase(then, rules)) for label, then in asked.answers],
                who=[m.name for m in self.state.members if m.id in (asked.members or ())],
                waiting=len(questions) - 1,
            )
