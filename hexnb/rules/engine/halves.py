"""`step` in two halves, for analysis: the action itself, and then the rest of its watch.

Most of the ways that a move can go lead to the same rest of the watch, which a forecast then has to
work out only once. No GM is listening, and the dawn is left to `dawn`.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from hexnb.dice import Dice
from hexnb.grid import Cell
from hexnb.rules.engine import clock
from hexnb.rules.engine.runner import Runner
from hexnb.rules.engine.scope import Surroundings
from hexnb.rules.engine.situation import Outcome, Situation, Step
from hexnb.rules.engine.step import check_allowed, take_watch
from hexnb.rules.state import Question


class Halfway(NamedTuple):
    """What the second half needs of the first, besides the situation and the hexes."""

    action: str
    moments: tuple[str, ...]
    reason: str
    choices: tuple[tuple[str, Any], ...]
    questions: tuple[Question, ...]
    tables: tuple[str, ...]
    """One for each encounter that is due."""
    visiting: bool
    straight: bool
    left: float


def first_half(
    land: Surroundings, now: Situation, action: Step, dice: Dice
) -> tuple[Outcome, Halfway, list[Cell]]:
    """For an action of one watch. The hexes are its last step's two, then each encounter's."""
    run = Runner(land, now, dice)
    row = run.rules.actions[action.name]
    check_allowed(run, row, action.params)
    take_watch(run, row, action.params)
    halfway = Halfway(
        *(run.action, run.moments, run.reason, tuple(run.choices.items()), tuple(run.questions)),
        *(tuple(table for table, _ in run.due), run.visiting, run.straight, run.left),
    )
    return run.outcome, halfway, [run.start, run.cell, *(cell for _, cell in run.due)]


def second_half(
    land: Surroundings, now: Situation, halfway: Halfway, hexes: Sequence[Cell], dice: Dice
) -> Outcome:
    run = Runner(land, now, dice)
    run.action, run.moments, run.reason = halfway.action, halfway.moments, halfway.reason
    run.visiting, run.straight, run.left = halfway.visiting, halfway.straight, halfway.left
    run.choices, run.questions = dict(halfway.choices), list(halfway.questions)
    run.start, run.cell, *met_in = hexes
    run.due = list(zip(halfway.tables, met_in, strict=True))
    clock.finish_watch(run, dawn=False)
    return run.outcome
