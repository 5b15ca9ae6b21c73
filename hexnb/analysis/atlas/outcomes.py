"""Every way that a step of the day can go, on any of many routes."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from hexnb.analysis.chain import WatchOdds
from hexnb.analysis.numbering import Floats
from hexnb.analysis.plan import REJOIN, Plan
from hexnb.analysis.stepper import Closing, Node, Stepper, WatchEnd
from hexnb.analysis.times import Time
from hexnb.rules.engine.step import MOVING

EITHER = -1
"""For `needs_food`, at a time when that changes nothing."""


class StepOutcome(NamedTuple):
    after: Node
    needs_food: int
    block: int
    """Its row of `Outcomes.blocks`."""
    veered: bool
    on_route: bool
    nth: int = 0
    """Tells apart two outcomes that come to the same."""


class AnyRouteStepper(Stepper):
    def after(self, closing: Closing, ending: WatchEnd) -> Node:
        """It forgets no find, since one of the routes may come back to it."""
        found = closing.node.found | ending.found
        after = super().after(closing, ending)
        return after._replace(found=found) if found else after


class Outcomes:
    """The engine is run once for all routes, on each kind of ground.

    Read `totals` and `blocks` only once every outcome has been asked for.
    """

    def __init__(self, longest: Plan, supplies: dict[str, int]) -> None:
        self.longest, self.supplies, self.stepper = longest, supplies, AnyRouteStepper(longest)
        self.first = self.stepper.first(supplies)
        self._can_veer = longest.book.has("veer")
        self._kinds = {action.key: action.kind for action in longest.rules.actions}
        self.watches = WatchOdds(self.stepper)

    def of(self, plan: Plan, node: Node, time: Time) -> tuple[list[StepOutcome], int]:
        """The outcomes, each once, and how many of the route's hexes can have decided them."""
        stepper, found, hexes_read = self.stepper, dict[StepOutcome, None](), 1
        stepper.plan, astray = plan, self._can_veer and not plan.on_route(*node[:2])
        for needs_food in (0, 1) if plan.may_seek_food(time.watch) else (EITHER,):
            opening = stepper.opening(node, time, needs_food == 1)
            kind = self._kinds[opening.step.name] if opening.step else ""
            if kind in MOVING:
                hexes_read = max(hexes_read, node.leg + (REJOIN if astray else 1))
            for (move, tally), chance in self.watches.moves(opening):
                closing = stepper.closing(opening, move)
                position, leg = closing.node[:2]
                # A party that travels a distance looks at the first hex that it doesn't enter.
                hexes_read = max(hexes_read, leg + (kind == "travel"))
                on_route = not (move.veered or astray) or plan.on_route(position, leg)
                for ending, block in self.watches.endings(closing, tally, chance):
                    after = stepper.after(closing, ending)
                    outcome = StepOutcome(after, needs_food, block, move.veered, on_route)
                    while outcome in found:
                        outcome = outcome._replace(nth=outcome.nth + 1)
                    found[outcome] = None
        return list(found), hexes_read

    @cached_property
    def totals(self) -> Floats:
        """For each tally: 1, its counts, its threat and the square of that, on average."""
        rows = []
        for tally in self.stepper.tallies.items:
            mean, variance = tally.threat_moments
            rows.append((1, *tally.counts, mean, mean**2 + variance))
        return np.array(rows, float)

    @cached_property
    def blocks(self) -> csr_array:
        """For each block, the chance of each of the stepper's tallies."""
        rows = [row for row, block in enumerate(self.watches.blocks) for _ in block]
        tallies = [tally for block in self.watches.blocks for tally in block]
        chances = [chance for block in self.watches.blocks for chance in block.values()]
        shape = len(self.watches.blocks), len(self.stepper.tallies.items)
        return csr_array((chances, (rows, tallies)), shape, float)
