"""Works out the dice of gains apart from the engine.

No rule can feel what such a gain comes to, so one run of the engine stands for all its totals.
"""

from collections import defaultdict
from functools import lru_cache

from hexnb.analysis.supply_changes import Changes, SupplyChange
from hexnb.dice import parse_dice
from hexnb.world.settings import MAX_AMOUNT

_MOST_WAYS = 10_000


@lru_cache(maxsize=256)
def every_roll(changes: Changes) -> list[tuple[Changes, float]] | None:
    """Each way that the dice among these changes can fall, with its chance. None if too many."""
    ways: dict[Changes, float] = {(): 1.0}
    for change, amount in changes:
        totals = parse_dice(change.dice).chances if change.dice else {amount: 1.0}
        if len(ways) * len(totals) > _MOST_WAYS:
            return None
        before, ways = ways, defaultdict(float)
        for so_far, chance in before.items():
            for total, share in totals.items():
                ways[_followed_by(so_far, change, total)] += chance * share
    return list(ways.items())


def _followed_by(changes: Changes, change: SupplyChange, total: int) -> Changes:
    """Gains in a row of one supply are added up, which leaves far fewer ways to tell apart."""
    if not change.dice:
        return *changes, (change, total)
    gain, amount = SupplyChange(change.supply), min(total, MAX_AMOUNT)
    if amount <= 0:
        return changes
    if changes and changes[-1][0] == gain:
        changes, amount = changes[:-1], amount + changes[-1][1]
    return *changes, (gain, amount)
