"""Asks before an edit shows players something new."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from hexnb.errors import WouldRevealError
from hexnb.widgets.console.questions import AnswerButton, Questions

T = TypeVar("T")

_MOST_LISTED = 200


class RevealQuestion:
    def __init__(self, questions: Questions) -> None:
        self._questions = questions
        self._allowed: set[str] = set()

    def run(self, work: Callable[..., T], series: str = "") -> T | None:
        """None if it had to ask. The GM can allow a whole named `series` of edits at once."""
        try:
            return work(reveal=series in self._allowed)
        except WouldRevealError as refusal:
            lines = list(refusal.lines)
        if len(lines) > _MOST_LISTED:
            lines[_MOST_LISTED:] = [f"… and {len(lines) - _MOST_LISTED:,} more"]
        answers = [AnswerButton("Show them", partial(self._show, work), primary=True)]
        if series:
            always = partial(self._show, work, series)
            answers.append(
                AnswerButton("Show them, and don't ask\nwhile this tool is open", always)
            )
        self._questions.ask("Players will see:", answers, "\n".join(lines))
        return None

    def _show(self, work: Callable[..., object], series: str = "") -> None:
        self._questions.cancel()
        if series:
            self._allowed.add(series)
        work(reveal=True)

    def ask_again(self) -> None:
        self._allowed.clear()
