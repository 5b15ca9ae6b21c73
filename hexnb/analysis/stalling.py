"""Notices trips that may never arrive, and says why."""

import numpy as np

from hexnb.analysis.decisions import actions_for
from hexnb.analysis.numbering import Floats, Ints
from hexnb.analysis.plan import Plan
from hexnb.errors import RuleError

STALL_DAYS = 200
"""Trips that make less than one hex in this many days are taken never to arrive."""


def never_arrives(plan: Plan, leg: int) -> RuleError:
    rules, action = plan.rules, plan.costs.action
    fix = "Lower the chance of being lost, mend the rule that stops it, or go round."
    watches, _ = plan.costs.watches((plan.state.cell, *plan.route)[leg], plan.route[leg])
    if len(rules.watches) == 1 and actions_for(rules, "night"):
        fix = "The day's only watch is its night, which it spends in camp. Add a watch before that."
    elif action.kind == "travel" and watches > 1 and "carried" not in plan.book.reads["built in"]:
        fix = (
            f"The step costs more than the distance of “{action.key}”. Add “+ carried” to that "
            "distance, so that one watch can go on from the last."
        )
    return RuleError(
        f"This trip can never arrive: the party can't get across {plan.labels[leg]}, however the "
        f"dice fall. {fix}"
    )


def stalled(plan: Plan, share: float, legs: Ints | Floats, conditions: str = "") -> RuleError:
    """`legs` has how many trips, or how much chance, is left at each leg."""
    below, food = plan.policy.hunt_below, plan.policy.food
    why = (
        f"hunting can't keep it at {below:,} {food}. Lower hunt_below, or bring more food"
        if below
        else "it is nearly always lost, or a rule stops it. Ease that, bring more, or go round"
    )
    by_then = f" By then it usually has {conditions}." if conditions else ""
    return RuleError(
        f"This trip may never arrive. In {share * 100:.3g}% of trips the party makes less than "
        f"a hex in {STALL_DAYS} days, most often short of {plan.labels[int(legs.argmax())]}: {why}."
        f"{by_then}"
    )


class StallWatch:
    """For a batch of sampled trips. Call `check` every `STALL_DAYS` days."""

    def __init__(self, plan: Plan, trips: int) -> None:
        self._plan, self._trips, self._still_to_go = plan, trips, np.inf

    def check(self, day: int, legs_done: Ints, conditions: str = "") -> None:
        """`conditions` are those of most of these trips, in words."""
        legs = np.bincount(legs_done, minlength=len(self._plan.route) + 1)[:-1]
        before, self._still_to_go = self._still_to_go, float(legs @ np.arange(len(legs), 0, -1))
        # A handful of trips can stand still by bad luck alone, but not for long.
        patience = 3 * legs.sum() ** 0.5 * STALL_DAYS / day
        if before - self._still_to_go < legs.sum() - patience:
            raise stalled(self._plan, legs.sum() / self._trips, legs, conditions)
