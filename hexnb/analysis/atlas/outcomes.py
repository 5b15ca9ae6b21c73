"""Every way that a step of the day can go, on any of many routes."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from hexnb.analysis.chain import MAX_BRANCHES, MAX_PARTY_STATES, TooLargeError
from hexnb.analysis.decisions import is_day_watch
from hexnb.analysis.map_arrays import Floats
from hexnb.analysis.plan import _REJOIN as REJOIN
from hexnb.analysis.plan import Plan
from hexnb.analysis.stepper import Closing, Ending, Node, Stepper
from hexnb.analysis.times import Time
from hexnb.dice import Dice
from hexnb.dice.branching import branches
from hexnb.rules.engine.step import MOVING

EITHER = -1
"""For `needs_food`, at a time when that changes nothing."""


class Outcome(NamedTuple):
    after: Node
    needs_food: int
    block: int
    """Its row of `Outcomes.blocks`."""
    veered: bool
    on_route: bool
    nth: int = 0
    """Tells apart two outcomes that come to the same."""


class _AnyRouteStepper(Stepper):
    def after(self, closing: Closing, ending: Ending) -> Node:
        """It forgets no find, since one of the routes may come back to it."""
        found = closing.node.found | ending.found
        after = super().after(closing, ending)
        return after._replace(found=found) if found else after


class Outcomes:
    """The engine is run once for all routes, on each kind of ground.

    Read `totals` and `blocks` only once every outcome has been asked for.
    """

    def __init__(self, longest: Plan, supplies: dict[str, int]) -> None:
        self.longest, self.supplies, self.stepper = longest, supplies, _AnyRouteStepper(longest)
        self.first = self.stepper.first(supplies)
        self._can_veer = longest.book.has("veer")
        self._kinds = {action.key: action.kind for action in longest.rules.actions}
        self._moves: dict[Hashable, Any] = {}
        self._closed: dict[Hashable, Any] = {}
        self._endings: dict[Hashable, list[tuple[Ending, int]]] = {}
        self._blocks: list[dict[int, float]] = []

    def of(self, plan: Plan, node: Node, time: Time) -> tuple[list[Outcome], int]:
        """The outcomes, each once, and how many of the route's hexes can have decided them."""
        stepper, found, hexes_read = self.stepper, dict[Outcome, None](), 1
        stepper.plan, astray = plan, self._can_veer and not plan.on_route(*node[:2])
        seeks = plan.policy.hunt_below and is_day_watch(plan.rules, time.watch)
        for needs_food in (0, 1) if seeks else (EITHER,):
            opening = stepper.opening(node, time, needs_food == 1)
            kind = self._kinds[opening.step.name] if opening.step else ""
            if kind in MOVING:
                hexes_read = max(hexes_read, node.leg + (REJOIN if astray else 1))
            if (moves := self._moves.get(opening.key)) is None:
                moves = self._moves[opening.key] = self._odds(partial(stepper.open, opening))
            for (move, tally), chance in moves:
                closing = stepper.closing(opening, move)
                position, leg = closing.node[:2]
                # A party that travels a distance looks at the first hex that it doesn't enter.
                hexes_read = max(hexes_read, leg + (kind == "travel"))
                on_route = not (move.veered or astray) or plan.on_route(position, leg)
                for ending, block in self._ends(closing, tally, chance):
                    after = stepper.after(closing, ending)
                    outcome = Outcome(after, needs_food, block, move.veered, on_route)
                    while outcome in found:
                        outcome = outcome._replace(nth=outcome.nth + 1)
                    found[outcome] = None
        return list(found), hexes_read

    def _ends(self, closing: Closing, so_far: int, chance: float) -> list[tuple[Ending, int]]:
        if (ends := self._endings.get(key := (closing.key, so_far, chance))) is None:
            if closing.key not in self._closed:
                self._closed[closing.key] = self._odds(partial(self.stepper.close, closing))
            tallies, blocks = self.stepper.tallies, defaultdict[Ending, dict[int, float]](dict)
            for (ending, tally), share in self._closed[closing.key]:
                both = tallies(tallies.items[so_far].then(tallies.items[tally]))
                blocks[ending][both] = chance * share
            ends = self._endings[key] = [(e, n) for n, e in enumerate(blocks, len(self._blocks))]
            self._blocks += blocks.values()
        return ends

    def _odds(self, half: Callable[[Dice], Hashable]) -> list[tuple[Any, float]]:
        found = defaultdict[Hashable, float](float)
        for nth, (result, chance) in enumerate(branches(half)):
            found[result] += chance
            if nth > MAX_BRANCHES or len(self.stepper.memories) > MAX_PARTY_STATES:
                raise TooLargeError
        return list(found.items())

    @cached_property
    def totals(self) -> Floats:
        """For each tally: 1, its counts, its threat and the square of that, on average."""
        rows = []
        for tally in self.stepper.tallies.items:
            mean = sum(each.threat.mean for each in tally.met)
            variance = sum(each.threat.variance for each in tally.met)
            rows.append((1, *tally.counts, mean, mean**2 + variance))
        return np.array(rows, float)

    @cached_property
    def blocks(self) -> csr_array:
        """For each block, the chance of each of the stepper's tallies."""
        rows = [row for row, block in enumerate(self._blocks) for _ in block]
        tallies = [tally for block in self._blocks for tally in block]
        chances = [chance for block in self._blocks for chance in block.values()]
        shape = len(self._blocks), len(self.stepper.tallies.items)
        return csr_array((chances, (rows, tallies)), shape, float)
