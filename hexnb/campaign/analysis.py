"""Routes, odds and simulation. None of them changes the campaign."""

import math
from typing import TYPE_CHECKING, Any

import pandas as pd

from hexnb.campaign.base import Base
from hexnb.rules import State
from hexnb.world import Ruleset, World

# SciPy is slow to load, and most games never need it, so `analysis` loads on first use.
if TYPE_CHECKING:
    from hexnb.analysis import Odds, Plan, RouteLike, Routes


class Analysis(Base):
    def _standing(self) -> tuple[Ruleset, World, State]:
        now = self.journal.now
        return now.prep.world.ruleset, now.prep.world, now.state

    def forecast(self, route: "RouteLike", **policy: Any) -> "Odds":
        """The odds of a trip from here and now: to a destination, or through a list of hexes.

        The party's policy is the procedure's own choices, such as `pace="fast"`, and `hunt_below`
        (look for food while it has less than this). The odds are exact unless `exact` is False.
        `via` gives waypoints on the way to a destination, and `stay` the watches spent there.
        `back=True` adds the way back, or `back="0203"` the way on to that hex. `resupply` says
        whether havens top the supplies up, as they do with `back`, or to what amounts.
        """
        from hexnb.analysis import forecast

        return forecast(*self._standing(), route, **policy)

    def simulate(
        self, route: "RouteLike", n: int = 10_000, seed: int | None = None, **policy: Any
    ) -> pd.DataFrame:
        """A row for each of `n` such trips as `forecast` describes. The same seed repeats them."""
        from hexnb.analysis import simulate

        return simulate(*self._standing(), route, n, seed, **policy)

    def plan(self, route: "RouteLike", **policy: Any) -> "Plan":
        """What the party of `forecast` and `simulate` does, watch by watch, as ordinary actions."""
        from hexnb.analysis import plan_trip

        return plan_trip(*self._standing(), route, **policy)

    def routes(self, hex: str | int, *, exact: bool | None = None, **policy: Any) -> "Routes":
        """The fastest and the safest way to a hex, with days, supplies and risk.

        Slow odds are left out of the summary, unless `exact`. `policy` and `via` are as for
        `forecast`.
        """
        from hexnb.analysis import routes

        return routes(*self._standing(), hex, exact=exact, **policy)

    def watches_from_party(self, within: float = math.inf, **policy: Any) -> pd.Series:
        """The fewest travel watches to each hex that a way leads to, by label, nearest first."""
        from hexnb.analysis import watches_from_party

        return watches_from_party(*self._standing(), within, **policy)

    def check(self) -> pd.DataFrame:
        """What a designer would want to know about the world, given what has been played."""
        from hexnb.analysis import check

        return check(*self._standing()[1:])
