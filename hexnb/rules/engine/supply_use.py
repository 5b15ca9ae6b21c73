"""Taking from a supply, whether it is a count or a usage die."""

from functools import lru_cache
from typing import Any

from hexnb.dice import Ask, Dice, parse_dice

USAGE_DICE = (0, 4, 6, 8, 10, 12, 20)
USAGE_ROLL = "usage"
SHRINKS_ON = 2


def take(have: Any, wanted: Any) -> tuple[Any, Any]:
    """What is left, and the shortfall. It takes numbers or NumPy arrays alike."""
    used = have - (have - wanted) * (have > wanted)
    return have - used, wanted - used


def larger_die(sides: int, steps: int) -> int:
    larger = [die for die in USAGE_DICE if die > sides][:steps]
    return larger[-1] if larger else sides


def use_die(sides: int, times: int, supply: str, dice: Dice) -> tuple[int, int]:
    """Each use rolls the die, which shrinks on a 1 or a 2. Returns it, and the uses not met."""
    while sides and times:
        times -= 1
        if dice.roll(_usage(sides, supply), lambda face: face <= SHRINKS_ON):
            sides = max(die for die in USAGE_DICE if die < sides)
    return sides, times


@lru_cache(maxsize=64)
def _usage(sides: int, supply: str) -> Ask:
    die = parse_dice(f"d{min(sides, USAGE_DICE[-1])}")
    return Ask(USAGE_ROLL, die, f"less {supply} on 1–{SHRINKS_ON}", SHRINKS_ON)
