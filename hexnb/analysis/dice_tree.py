"""Remembers how the dice have fallen, so that sampled trips rarely need the engine.

Each half of a watch is a tree of rolls. Many trips walk down their trees together, at random.
The engine is run only for a trip that comes to a branch that none has taken before.
"""

from array import array
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from hexnb.analysis.numbering import Ints, ItemNumbers
from hexnb.analysis.roll_sampling import RollSampler
from hexnb.analysis.stepper import Closing, Opening, Stepper
from hexnb.analysis.supply_changes import Changes, changes_in, linked
from hexnb.analysis.trip_frame import TripColumns
from hexnb.dice import Ask, Dice
from hexnb.dice.base import EffectT
from hexnb.dice.branching import effect_chances

_LEAF, _UNTRIED, _QUESTION = -1, -2, -3
"""What can follow a branch, besides a roll. The nth question is `_QUESTION - n`."""


class DiceTree:
    """The branches of all the trees, in flat arrays. Those of one fork lie side by side."""

    def __init__(self, stepper: Stepper, random: np.random.Generator) -> None:
        self.stepper, self.rolls = stepper, RollSampler(random)
        self.results = ItemNumbers[Any]()
        self.questions = ItemNumbers[Changes]()
        """What stocks decide. Each has the changes that end in the cost in question."""
        self._roots: dict[Hashable, int] = {}
        self.paths: list[tuple[int, ...]] = []
        self._follows, self._first_child = array("q"), array("q")
        """For each branch: the number of the roll, or whatever else follows it, and its fork."""
        self.result, self.tally = array("q"), array("q")
        """For each leaf."""

    def _add(self, paths: list[tuple[int, ...]]) -> int:
        first = len(self.paths)
        self.paths += paths
        for column in self._follows, self._first_child, self.result, self.tally:
            column.extend([_UNTRIED] * len(paths))
        return first

    def fork(self, parent: int, follows: int, ways: int) -> int:
        """Returns the first of the new branches."""
        first = self._add([(*self.paths[parent], nth) for nth in range(ways)])
        self._follows[parent], self._first_child[parent] = follows, first
        return first

    def root(self, half: Opening | Closing) -> int:
        if half.key not in self._roots:
            self._roots[half.key] = self._add([()])
        return self._roots[half.key]

    def are_leaves(self, branches: Ints) -> bool:
        return bool((look_up(self._follows, branches) == _LEAF).all())

    def walk(
        self, roots: Ints, play: Callable[[int, Dice], tuple[Any, int]], stocks: TripColumns
    ) -> Ints:
        """Take each trip from its root to a leaf. `play` runs the engine for the nth trip."""
        at, walking, branches = roots, None, roots
        while True:
            follows = look_up(self._follows, branches)
            if not (going := follows != _LEAF).all():
                if not len(kept := going.nonzero()[0]):
                    return at
                walking = kept if walking is None else walking.take(kept)
                branches, follows = branches.take(kept), follows.take(kept)
            ways = self.rolls.draw(np.maximum(follows, 0))
            if follows.min() < 0:
                trips = np.arange(len(at)) if walking is None else walking
                branches = self._without_dice(branches, follows, ways, trips, play, stocks)
            else:
                branches = look_up(self._first_child, branches) + ways
            if walking is None:
                at = branches
            else:
                at[walking] = branches

    def _without_dice(
        self,
        branches: Ints,
        follows: Ints,
        ways: Ints,
        trips: Ints,
        play: Callable[[int, Dice], tuple[Any, int]],
        stocks: TripColumns,
    ) -> Ints:
        """The next branches, where some trips have come to a question or to an untried branch."""
        for nth, changes in enumerate(self.questions.items):
            if len(asked := (follows == _QUESTION - nth).nonzero()[0]):
                ways[asked] = falls_short(changes, stocks, trips.take(asked))
        onward = look_up(self._first_child, branches) + ways
        if len(untried := (follows == _UNTRIED).nonzero()[0]):
            onward[untried] = branches[untried]
            for nth in untried[np.unique(branches[untried], return_index=True)[1]].tolist():
                dice = _GrowingDice(self, int(branches[nth]), stocks, int(trips[nth]))
                result, tally = play(int(trips[nth]), dice)
                onward[nth] = leaf = dice.branch
                self._follows[leaf], self.result[leaf] = _LEAF, self.results(result)
                self.tally[leaf] = tally
        return onward


def look_up(column: "array[int]", places: Ints) -> Ints:
    return np.frombuffer(column, np.int64).take(places)


def falls_short(changes: Changes, stocks: TripColumns, trips: Ints | int) -> Any:
    """Whether these trips can't meet the last of the changes."""
    held = {name: stocks[name].take(trips) for change, _ in changes for name in change.touches}
    return [change.apply(held, amount) for change, amount in changes][-1] > 0


class _GrowingDice(Dice):
    """Retraces the way to a branch, then falls at random for one trip, adding each new fork."""

    def __init__(self, tree: DiceTree, branch: int, stocks: TripColumns, trip: int) -> None:
        self._tree, self._stocks, self._trip = tree, stocks, trip
        self.branch, self._retracing = branch, [*reversed(tree.paths[branch])]

    def total_for_text(self, name: str, dice: Any, need: str = "") -> int:
        return int(min(dice.chances))

    def roll(
        self, ask: Ask, effect: Callable[[int], EffectT], words: Callable[[int], str] | None = None
    ) -> EffectT:
        chances = effect_chances(ask, effect)
        effects = list(chances)
        if len(effects) == 1:
            return effects[0]
        if self._retracing:
            return effects[self._retracing.pop()]
        roll = self._tree.rolls.number(tuple(chances.values()))
        way = self._tree.rolls.draw_one(roll)
        self.branch = self._tree.fork(self.branch, roll, len(effects)) + way
        return effects[way]

    def suppose(self, question: Any) -> bool:
        if self._retracing:
            return bool(self._retracing.pop())
        tree = self._tree
        changes = list(changes_in(question, tree.stepper.book))
        needed = linked([changes[-1][0].supply], [change for change, _ in changes])
        asked = tuple(pair for pair in changes if pair[0].supply in needed)
        short = bool(falls_short(asked, self._stocks, self._trip))
        self.branch = tree.fork(self.branch, _QUESTION - tree.questions(asked), 2) + short
        return short
