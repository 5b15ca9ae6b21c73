"""Goes on with a watch that an encounter or a question has held up."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from typing import Any

from hexnb.rules.engine import clock
from hexnb.rules.engine.choices import answer
from hexnb.rules.engine.runner import Runner
from hexnb.rules.events import WatchHeld
from hexnb.rules.narration import runner_for
from hexnb.rules.site_clock import current_visit
from hexnb.rules.site_watch import site_runner
from hexnb.rules.state import Unfinished
from hexnb.rules.turn import Turn
from hexnb.world.effect_checks import effect_faults
from hexnb.world.formula_checks import FormulaChecker


@contextmanager
def runner_in(turn: Turn, held: Unfinished | None) -> Iterator[Runner]:
    """For the effects of an entry or an answer, which belong to the watch that they held up."""
    turn.fresh_dice()
    run = runner_for(turn)
    with clock.as_of(run, held) if held else nullcontext():
        yield run
        run.meet()


def still_possible(turn: Turn, written: str) -> bool:
    """Effects that waited for the GM may name a table or a word that an edit has since removed."""
    for fault in effect_faults(written, FormulaChecker(turn.rules)):
        turn.say(f"“{written}” is left out, since the rules have changed. {fault}")
        return False
    return True


def go_on(turn: Turn, held: Unfinished, choices: Mapping[str, Any]) -> None:
    """Run the watch's end rules and any dawn's, as far as nothing else waits for the GM."""
    run = site_runner(turn) if current_visit(turn.world, turn.state) else runner_for(turn)
    row = turn.rules.actions.get(held.action)
    asked = {
        k: answer(run, k, v) for k, v in choices.items() if row and k in row.asks and v is not None
    }
    held = held._replace(choices=tuple((dict(held.choices) | asked).items()))
    if not (held.ended or turn.state.waiting):
        with turn.backdated(held), clock.as_of(run, held):
            run.run_stage("end")
            run.meet()
        held = held._replace(ended=True)
    if turn.state.waiting:
        turn.emit(WatchHeld(held))
    elif turn.rules.is_night(held.watch):
        # The command is filed under the night, but what the dawn brings is the new day's.
        night, turn.dated = turn.dated, None
        clock.run_dawn(run, [each for each in held.weather_effects if still_possible(turn, each)])
        turn.dated = night
