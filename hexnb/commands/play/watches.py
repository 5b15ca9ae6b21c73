"""Playing one of the procedure's own actions, and answering what its rules ask."""

from typing import Annotated, Any

from pydantic import Field

from hexnb.commands.arguments import Where, Words
from hexnb.commands.play.held_watch import go_on, runner_in, still_possible
from hexnb.errors import RuleError
from hexnb.rules.engine import Situation, Step, Surroundings, step
from hexnb.rules.events import QuestionAnswered
from hexnb.rules.narration import Narrator
from hexnb.rules.readiness import check_ready
from hexnb.rules.turn import Turn
from hexnb.words import fold, hint
from hexnb.world.ruleset_checks import FIND

_OF_A_KIND: dict[str | None, dict[str, Any]] = {
    "cross": {"direction": (str | None, None)},
    "travel": {"steps": (list[Where], ())},
    "search": {"go_to": (str | None, None)},
    "visit": {"at": (str | None, None)},
    "fast travel": {"to": (Where, ...)},
}
_OF_A_SEARCH = {
    FIND: (bool | str, True),
    "chance": (Annotated[int, Field(ge=0, le=6)] | None, None),
}
_ANSWER = (bool | int | str | list[str] | None, None)


def parameters(kind: str | None, asks: tuple[str, ...]) -> tuple[tuple[str, Any], ...]:
    """What an action takes: each parameter's name, with its type and default."""
    asked = (own := _OF_A_KIND.get(kind, {})) | {name: _ANSWER for name in asks if name not in own}
    return tuple((asked | (_OF_A_SEARCH if FIND in asks else {})).items())


def take_action(turn: Turn, name: str, params: dict[str, Any]) -> None:
    check_ready(turn.state)
    land, now = Surroundings(turn.world, turn.state), Situation.of(turn.state)
    step(land, now, Step(name, params), turn.dice, Narrator(turn).tell)


def answer(turn: Turn, answer: Words) -> None:
    if not turn.state.questions:
        raise RuleError("No question is open.")
    question = turn.state.questions[0]
    labels = [label for label, _ in question.answers]
    if (
        nth := next((n for n, label in enumerate(labels) if fold(label) == fold(answer)), None)
    ) is None:
        raise RuleError(f"“{answer}” is no answer to: {question.text}{hint(answer, labels)}")
    turn.title, held = labels[nth], turn.state.unfinished
    turn.dated = held and (held.day, held.watch)
    turn.emit(QuestionAnswered(labels[nth]), f"{question.text} {labels[nth]}.")
    with runner_in(turn, held) as run:
        run.reason = run.reason or "travel"
        if still_possible(turn, question.answers[nth][1]):
            run.answer(question, nth)
    if held:
        go_on(turn, held, {})
