"""The steps in which a starting amount of a supply can make a difference to a trip."""

import math
from collections.abc import Iterable

from hexnb.analysis.plan import Plan
from hexnb.analysis.supply_changes import linked
from hexnb.analysis.tallies import Tally


def supply_step(plan: Plan, tallies: Iterable[Tally], supply: str) -> int:
    """A party that only ever eats 4 rations at a time fares with 5, 6 or 7 as it does with 4."""
    if supply in plan.book.held_supplies:
        return 1
    changes = {pair for tally in tallies for pair in tally.changes}
    pool, levels = linked({supply}, list({change for change, _ in changes})), plan.options.resupply
    return (
        math.gcd(
            *(amount for change, amount in changes if change.supply in pool and not change.refill),
            *(plan.state.supplies.get(name, 0) for name in pool - {supply}),
            *(level for name, level in (levels or {}).items() if name in pool),
            plan.policy.hunt_below if plan.policy.food in pool else 0,
        )
        or 1
    )
