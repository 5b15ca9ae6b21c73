"""Adding to a supply or taking from it, whether it is a count or a usage die."""

from functools import lru_cache
from typing import Any

from hexnb.dice import Ask, Dice, parse_dice
from hexnb.formulas import Effect
from hexnb.rules.engine import happenings as h
from hexnb.rules.engine.recorder import Recorder
from hexnb.usage_dice import USAGE_DICE, larger_die

USAGE_ROLL = "usage"
SHRINKS_ON = 2


def change_supplies(run: Recorder, effect: Effect, amount: int, reason: str) -> None:
    supply = effect.names[0]
    if not amount:
        return
    if effect.verb == "gain":
        had, row = run.supplies.get(supply, 0), run.rules.supplies.get(supply)
        run.supplies[supply] = larger_die(had, amount) if row and row.die else had + amount
        run.happen(h.Gained(supply, run.supplies[supply] - had, reason))
        return
    sources, short, used = effect.names if effect.verb == "spend" else (), amount, []
    supposed_short = (
        sources
        and supply in run.book.supposed
        and run.dice.suppose((*run.happenings, h.Spent(supply, amount, sources, "", (), 0)))
    )
    for source in () if supposed_short else sources:
        had, row = run.supplies.get(source, 0), run.rules.supplies.get(source)
        if row and row.die:
            left, short = use_die(had, short, source, run.dice)
        else:
            left, short = take(had, short)
        used.append(had - left)
        if had != left:
            run.supplies[source] = left
    if short and (lack := run.rules.lack_of(supply)) not in run.lacks:
        run.lacks += (lack,)
    run.happen(h.Spent(supply, amount, sources, reason, tuple(used), short))


def take(have: Any, wanted: Any) -> tuple[Any, Any]:
    """What is left, and the shortfall. It takes numbers or NumPy arrays alike."""
    used = have - (have - wanted) * (have > wanted)
    return have - used, wanted - used


def use_die(sides: int, times: int, supply: str, dice: Dice) -> tuple[int, int]:
    """Each use rolls the die, which shrinks on a 1 or a 2. Returns it, and the uses not met."""
    while sides and times:
        times -= 1
        if dice.roll(_usage(sides, supply), lambda face: face <= SHRINKS_ON):
            sides = max(die for die in USAGE_DICE if die < sides)
    return sides, times


@lru_cache(maxsize=64)
def _usage(sides: int, supply: str) -> Ask:
    die = parse_dice(f"d{sides}")
    return Ask(USAGE_ROLL, die, f"less {supply} on 1–{SHRINKS_ON}", SHRINKS_ON)
