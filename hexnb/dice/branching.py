"""Branching dice: they run a rule once for each distinct result, to give its exact odds."""

import itertools
import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, TypeVar

from hexnb.dice.base import Ask, Dice, EffectT
from hexnb.dice.notation import Notation

Result = TypeVar("Result")
Distinct = TypeVar("Distinct", bound=Hashable)

_MOST_BRANCHES, _SAMPLES = 500, 500


def effect_chances(ask: Ask, effect: Callable[[int], EffectT]) -> dict[EffectT, float]:
    """The chance of each distinct effect of a roll."""
    chances: dict[EffectT, float] = {}
    for face, chance in ask.dice.chances.items():
        result = effect(face)
        chances[result] = chances.get(result, 0.0) + chance
    return chances


class _BranchingDice(Dice):
    """Follows one path through a rule. Each fork lists the effects not yet tried, current last."""

    def __init__(self) -> None:
        self.forks: list[list[tuple[Any, float]]] = []
        self.depth = 0
        self.chance = 1.0

    def suppose(self, question: object) -> bool:
        if self.depth == len(self.forks):
            self.forks.append([(True, 1.0), (False, 1.0)])
        self.depth += 1
        return bool(self.forks[self.depth - 1][-1][0])

    def total_for_text(self, name: str, dice: Notation, need: str = "") -> int:
        return min(dice.chances)

    def roll(
        self,
        ask: Ask,
        effect: Callable[[int], EffectT],
        words: Callable[[int], str] | None = None,
    ) -> EffectT:
        if self.depth == len(self.forks):
            self.forks.append([*reversed(effect_chances(ask, effect).items())])
        taken: EffectT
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


class _RandomDice(Dice):
    def __init__(self) -> None:
        self._random = random.Random(0)

    def roll(
        self, ask: Ask, effect: Callable[[int], EffectT], words: Callable[[int], str] | None = None
    ) -> EffectT:
        return effect(ask.dice.total(iter(lambda: self._random.getrandbits(48), None)))


def samples(rule: Callable[[Dice], Result], n: int) -> Iterator[tuple[Result, float]]:
    """As `branches`, but for `n` random ways, which are the same every time."""
    dice = _RandomDice()
    return ((rule(dice), 1 / n) for _ in range(n))


def expected(rule: Callable[[Dice], Sequence[float]]) -> list[float]:
    """The mean of each number that a rule returns. With very many branches, a fixed sample's."""
    ways = list(itertools.islice(branches(rule), _MOST_BRANCHES + 1))
    if len(ways) > _MOST_BRANCHES:
        ways = list(samples(rule, _SAMPLES))
    return [sum(numbers[n] * chance for numbers, chance in ways) for n in range(len(ways[0][0]))]
