"""Remembers how the dice have fallen, so that sampled trips rarely need the engine.

Each half of a watch is a tree of rolls. Many trips walk down their trees together, at random.
The engine is run only for a trip that comes to a branch that none has taken before.
"""

import itertools
from array import array
from bisect import bisect_right
from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

import numpy as np

from hexnb.analysis.ground import ItemNumbers
from hexnb.analysis.map_arrays import Ints
from hexnb.analysis.stepper import Closing, Opening, Stepper
from hexnb.analysis.supply_changes import Changes, changes_in
from hexnb.analysis.trip_frame import Columns
from hexnb.dice import Ask, Dice
from hexnb.dice.base import Effect
from hexnb.dice.branching import effect_chances

Half = TypeVar("Half", Opening, Closing)

_UNTRIED = -1
_BELOW_ONE = 1 - 1e-9


class DiceTree:
    """The branches of all the trees, in flat arrays. Those of one fork lie side by side."""

    def __init__(self, stepper: Stepper) -> None:
        self.stepper = stepper
        self.results = ItemNumbers[Any]()
        self.roots: dict[Hashable, int] = {}
        self.next_fork = array("q")
        """The first branch of the fork that each branch leads to, or `_UNTRIED`."""
        self.result, self.tally = array("q"), array("q")
        """The outcome of a branch that ends its half, or `_UNTRIED`."""
        self.edges = array("d")
        """The fork's first branch, plus the chance of this branch and those before it."""
        self.paths: list[tuple[int, ...]] = []
        self.questions: dict[int, Changes] = {}
        """The forks that stocks decide, each with the changes that end in the cost in question."""

    def fork(self, parent: int | None, chances: Sequence[float]) -> int:
        first, path = len(self.paths), () if parent is None else self.paths[parent]
        self.paths += [()] if parent is None else [(*path, nth) for nth in range(len(chances))]
        self.edges.extend(
            [*(first + so_far for so_far in itertools.accumulate(chances[:-1])), first + 1]
        )
        for column in self.next_fork, self.result, self.tally:
            column.extend([_UNTRIED] * len(chances))
        if parent is not None:
            self.next_fork[parent] = first
        return first

    def root(self, case: Opening | Closing) -> int:
        if case.key not in self.roots:
            self.roots[case.key] = self.fork(None, [1])
        return self.roots[case.key]

    def draw(
        self,
        play: Callable[[Half, Dice], tuple[Any, int]],
        cases: list[Half],
        case_of: Ints,
        stocks: Columns,
        random: np.random.Generator,
    ) -> tuple[Ints, Ints]:
        """The number of each trip's result and tally. `case_of` is its place in `cases`."""
        at = np.array([self.root(case) for case in cases])[case_of]
        walking = np.arange(len(at))
        while len(walking := walking[_look_up(self.result, at[walking]) == _UNTRIED]):
            forks = _look_up(self.next_fork, at[walking])
            untried = walking[forks == _UNTRIED]
            walkers, forks = walking[forks != _UNTRIED], forks[forks != _UNTRIED]
            spots = forks + random.random(len(forks)) * _BELOW_ONE
            at[walkers] = np.frombuffer(self.edges).searchsorted(spots, "right")
            for fork in self.questions.keys() & set(forks.tolist()) if self.questions else ():
                asked = walkers[forks == fork]
                at[asked] = fork + falls_short(self.questions[fork], stocks, asked)
            for trip in untried[np.unique(at[untried], return_index=True)[1]].tolist():
                dice = _GrowingDice(self, int(at[trip]), stocks, trip, random.random)
                result, self.tally[dice.branch] = play(cases[case_of[trip]], dice)
                self.result[dice.branch], at[trip] = self.results(result), dice.branch
        return _look_up(self.result, at), _look_up(self.tally, at)


def _look_up(column: "array[int]", branches: Ints) -> Ints:
    return np.frombuffer(column, np.int64)[branches]


def falls_short(changes: Changes, stocks: Columns, trips: Ints | int) -> Any:
    """Whether these trips can't meet the last of the changes."""
    held = {name: values[trips] for name, values in stocks.items()}
    return [change.apply(held, amount) for change, amount in changes][-1] > 0


class _GrowingDice(Dice):
    """Retraces the way to a branch, then falls at random for one trip, adding each new fork."""

    def __init__(
        self, tree: DiceTree, branch: int, stocks: Columns, trip: int, random: Callable[[], float]
    ) -> None:
        self._tree, self._stocks, self._trip, self._random = tree, stocks, trip, random
        self.branch, self._retracing = branch, [*reversed(tree.paths[branch])]

    def total_for_text(self, name: str, dice: Any, need: str = "") -> int:
        return int(min(dice.chances))

    def roll(
        self, ask: Ask, effect: Callable[[int], Effect], words: Callable[[int], str] | None = None
    ) -> Effect:
        chances = effect_chances(ask, effect)
        effects = list(chances)
        if len(effects) == 1:
            return effects[0]
        if self._retracing:
            return effects[self._retracing.pop()]
        first = self._tree.fork(self.branch, list(chances.values()))
        self.branch = bisect_right(self._tree.edges, first + self._random() * _BELOW_ONE, first)
        return effects[self.branch - first]

    def suppose(self, question: Any) -> bool:
        if self._retracing:
            return bool(self._retracing.pop())
        tree = self._tree
        first = tree.fork(self.branch, [0.5, 0.5])
        tree.questions[first] = tuple(changes_in(question, tree.stepper.book))
        short = bool(falls_short(tree.questions[first], self._stocks, self._trip))
        self.branch = first + short
        return short
