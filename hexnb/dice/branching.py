"""Dice that fall every way, which turn a rule into its exact odds."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from typing import Any, TypeVar

from hexnb.dice.base import Ask, Dice, Effect
from hexnb.dice.notation import Notation

Result = TypeVar("Result")
Distinct = TypeVar("Distinct", bound=Hashable)


class _BranchingDice(Dice):
    """Follows one path through a rule. Each fork lists the effects not yet tried, current last."""

    def __init__(self) -> None:
        self.forks: list[list[tuple[Any, float]]] = []
        self.depth = 0
        self.chance = 1.0

    def total_for_text(self, name: str, dice: Notation, need: str = "") -> int:
        return min(dice.chances)

    def roll(
        self,
        ask: Ask,
        effect: Callable[[int], Effect],
        words: Callable[[int], str] | None = None,
    ) -> Effect:
        if self.depth == len(self.forks):
            effects: dict[Effect, float] = {}
            for face, chance in ask.dice.chances.items():
                result = effect(face)
                effects[result] = effects.get(result, 0.0) + chance
            self.forks.append([*reversed(effects.items())])
        taken: Effect
        taken, chance = self.forks[self.depth][-1]
        self.depth += 1
        self.chance *= chance
        return taken


def branches(rule: Callable[[Dice], Result]) -> Iterator[tuple[Result, float]]:
    """Run a pure rule once for each way its dice can matter, with that way's probability."""
    dice = _BranchingDice()
    forks = dice.forks
    while True:
        dice.depth, dice.chance = 0, 1.0
        result = rule(dice)
        yield result, dice.chance
        while forks and len(forks[-1]) == 1:
            forks.pop()
        if not forks:
            return
        forks[-1].pop()


def odds(rule: Callable[[Dice], Distinct]) -> dict[Distinct, float]:
    """The probability of each distinct result of a pure rule."""
    found: dict[Distinct, float] = defaultdict(float)
    for result, chance in branches(rule):
        found[result] += chance
    return dict(found)
