"""The odds of a trip."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property, partial
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from hexnb.analysis.chain import TooLargeError
from hexnb.analysis.entry_frames import (
    drawn_encounters,
    drawn_threats,
    encounters_by_entry,
    threat_by_entry,
)
from hexnb.analysis.plan import Plan
from hexnb.analysis.propagation import TAIL
from hexnb.analysis.relevance import THREAT, TRIP_VERBS
from hexnb.analysis.solvers import TRIPS_FOR_ENTRIES, Sampled, Solver, solve
from hexnb.analysis.supply_steps import supply_step
from hexnb.analysis.tallies import COUNTED
from hexnb.errors import RuleError
from hexnb.formulas import as_word
from hexnb.markup import render
from hexnb.usage_dice import USAGE_DICE
from hexnb.words import count, hint, percent
from hexnb.world.settings import MAX_AMOUNT

_STANDARD_ERRORS = 2
"""A sampled figure is within this many of the truth about 95 times in 100."""
_CLOSE = 10 * TAIL


def _checked(chance: float) -> float:
    if not isinstance(chance, Real) or not 0 < chance <= 1:
        raise RuleError(f"A chance is above 0 and at most 1, such as 0.95, not {chance!r}.")
    return float(chance) - _CLOSE


class Odds:
    """What a trip comes to. It stays as it is when the campaign moves on.

    It also has `p_<lack>` for each lack, such as `p_hungry`, and `<supply>_for(chance)` for each
    supply, such as `rations_for`.
    """

    def __init__(self, solver: Solver) -> None:
        self._solver, self._plan, self._arrivals = solver, solver.plan, solver.arrivals
        plan, tallies = solver.plan, solver.tallies.items()

        self.route = tuple(map(plan.world.grid.label, plan.cells))
        """The hexes to enter."""
        self.returns = 0 < len(plan.way_back) < len(plan.route)
        """Whether the trip goes on from its destination."""
        self.exact = not (solver.trips or solver.draws_apart)
        """False if any figure comes from a sample. `errors` then says how far off they may be."""
        self.trips = solver.trips or TRIPS_FOR_ENTRIES * solver.draws_apart
        """The size of that sample, or 0."""
        self.exact_course = not solver.trips
        """Whether all figures are exact but the threat and which entries are met."""
        self.tail = max(1 - math.fsum(self._arrivals), 0) if self.exact_course else 0.0
        """The chance that `days` leaves out."""
        self.mean_days = float(self._arrivals @ np.arange(1, len(self._arrivals) + 1))
        self.mean_encounters = math.fsum(len(t.encounters) * often for t, often in tallies)
        self.mean_hazards = math.fsum(tally.hazards * often for tally, often in tallies)
        self.mean_lost = math.fsum(tally.lost * often for tally, often in tallies)
        self.mean_camps = math.fsum(tally.camps * often for tally, often in tallies)
        """The nights that have to be paid for: all but those at a haven."""

        self._least_found: dict[tuple[str, float], int | None] = {}
        self._declared: dict[str, Any] = {
            **{f"p_{as_word(lack)}": chance for lack, chance in solver.lacks.items()},
            **{f"{as_word(s)}_for": partial(self.supply_for, s) for s in plan.rules.supplies},
        }

    def __getattr__(self, name: str) -> Any:
        declared = vars(self).get("_declared", {})
        if name not in declared:
            raise AttributeError(f"A forecast has no “{name}”.{hint(name, declared)}")
        return declared[name]

    def __dir__(self) -> Iterable[str]:
        return [*super().__dir__(), *self._declared]

    @property
    def _draws_threat(self) -> bool:
        return self._solver.draws_apart and THREAT in self._plan.book.measured

    @cached_property
    def mean_threat(self) -> float:
        """The trip's total threat, on average."""
        if self._draws_threat:
            return float(self._solver.drawn.threats.mean())
        tallies = self._solver.tallies.items()
        return math.fsum(e.threat.mean * often for t, often in tallies for e in t.met)

    @property
    def sd_threat(self) -> float:
        """The standard deviation of the trip's total threat."""
        if self._draws_threat:
            return float(self._solver.drawn.threats.std(ddof=1))
        return self._solver.sd_threat

    @property
    def lacks(self) -> dict[str, float]:
        """The chance of each lack that the rules can bring on a trip, such as `hungry`."""
        possible = map(self._plan.rules.lack_of, self._plan.book.spent_supplies)
        return {lack: self._solver.lacks[lack] for lack in possible}

    @property
    def main_supply(self) -> str | None:
        """The first supply that the rules spend on a trip, which is usually food."""
        return next(iter(self._plan.book.spent_supplies), None)

    @cached_property
    def _conditions(self) -> dict[str, float]:
        plan, found = self._plan, dict.fromkeys(self._plan.rules.conditions_given, 0.0)
        counting = Plan(plan.costs, plan.whole, TRIP_VERBS | {"add"})
        if found and plan.route and counting.book.has("add"):
            for tally, often in solve(counting).tallies.items():
                for name, amount in tally.conditions:
                    found[name] += amount * often
        return found

    @property
    def conditions(self) -> dict[str, float]:
        """How much of each condition the rules give on average, over all members.

        It takes a forecast of its own, which may be sampled even where the other figures are exact.
        """
        return dict(self._conditions)

    def measures(self) -> dict[str, float]:
        """The main figures, by name. `rations_95` is `rations_for(0.95)`."""
        found = {"mean_days": self.mean_days, "day_95": self.day_by()}
        found |= {f"p_{as_word(lack)}": chance for lack, chance in self._solver.lacks.items()}
        if supply := self.main_supply:
            enough = self._least(supply, _checked(0.95))
            found[f"{as_word(supply)}_95"] = math.nan if enough is None else enough
        found |= {f"mean_{name}": getattr(self, f"mean_{name}") for name in COUNTED}
        return found | {"mean_threat": self.mean_threat, "sd_threat": self.sd_threat}

    @property
    def errors(self) -> dict[str, float]:
        """The standard error of each mean and chance in `measures`. They are 0 if it is exact."""
        errors = self._solver.errors
        if self._draws_threat:
            errors = errors | {"threat": self.sd_threat / math.sqrt(self.trips)}
        means = {f"mean_{name}": errors.get(name, 0.0) for name in ("days", *COUNTED, "threat")}
        return means | {f"p_{as_word(n)}": errors.get(f"lack:{n}", 0.0) for n in self._solver.lacks}

    @property
    def days(self) -> pd.Series:
        """The chance of arriving on each day, today being 1."""
        first = int(np.flatnonzero(self._arrivals)[0])
        index = pd.Index(np.arange(first, len(self._arrivals)) + 1, name="day")
        return pd.Series(self._arrivals[first:], index, name="chance", copy=True)

    def day_by(self, chance: float = 0.95) -> int:
        """The first day by which the party has arrived with this chance."""
        day = int(np.searchsorted(self._arrivals.cumsum(), max(_checked(chance), _CLOSE)))
        return min(day + 1, len(self._arrivals))

    @property
    def mean_costs(self) -> dict[str, float]:
        """What the rules call for on average, whether or not the party has it."""
        costs = dict.fromkeys(self._plan.book.spent_supplies, 0.0)
        for tally, often in self._solver.tallies.items():
            for supply, amount in tally.costs:
                costs[supply] += amount * often
        return costs

    @cached_property
    def _by_entry(self) -> pd.DataFrame:
        if self._solver.draws_apart:
            return drawn_encounters(self._solver.drawn.by_entry)
        return encounters_by_entry(self._solver.tallies)

    @property
    def encounters(self) -> pd.DataFrame:
        """How many times each entry of each region's table is met on average, likeliest first."""
        return self._by_entry.copy()

    @property
    def threats(self) -> pd.DataFrame:
        """Each entry's part of `mean_threat`, greatest first. Those with none are left out."""
        return self._threats.copy()

    @cached_property
    def _threats(self) -> pd.DataFrame:
        if self._solver.draws_apart:
            return drawn_threats(self._solver.drawn.by_entry)
        return threat_by_entry(self._solver.tallies)

    def supply_for(self, supply: str, chance: float = 0.95) -> int:
        """The least of a supply to set out with, for this chance of never being short of it."""
        supplies = self._plan.rules.supplies
        if supply not in supplies:
            raise RuleError(f"There is no supply “{supply}”.{hint(supply, supplies)}")
        if (least := self._least(supply, _checked(chance))) is None:
            raise RuleError(
                f"No amount of {supply} gives a {chance:.0%} chance of never going without. "
                "Ask for a lower chance, or change the trip's choices."
            )
        return least

    def _least(self, supply: str, chance: float) -> int | None:
        if (supply, chance) not in self._least_found:
            self._least_found[supply, chance] = self._least_of(supply, chance)
        return self._least_found[supply, chance]

    def _least_of(self, supply: str, chance: float) -> int | None:
        try:
            return self._search(self._solver.lack_by_amount(supply, 1 - chance), supply, chance)
        except TooLargeError:
            # A trip that is exact may have too many states once it sets out with more.
            return self._search(Sampled(self._plan).lack_by_amount(supply), supply, chance)

    def _search(self, lacking: Callable[[int], float], supply: str, chance: float) -> int | None:
        plan = self._plan

        if plan.rules.supplies[supply].die:
            return next((die for die in USAGE_DICE if lacking(die) <= 1 - chance), None)
        # From here on, amounts are counted in steps.
        step = supply_step(plan, self._solver.tallies, supply) if self.exact_course else 1
        limit = MAX_AMOUNT // step

        def enough(steps: int) -> bool:
            return lacking(steps * step) <= 1 - chance

        hunted = bool(plan.policy.hunt_below) and supply == plan.policy.food
        least, more = 0, math.ceil(self.mean_costs.get(supply, 0) * 1.5 / step)
        if self.exact_course and not hunted and supply not in plan.book.held_supplies:
            # The answer is a little more than one already found for a lower chance.
            known = list(self._least_found.items())  # The bench asks on two threads.
            found = (n for (s, c), n in known if s == supply and c < chance)
            least = max(filter(None, found), default=0) // step
            more = math.isqrt(least) or more
        # In a hunt, one ration more can put the hunt off and so do harm. That rules out bisection.
        one_by_one = self.exact_course and hunted
        if one_by_one and enough(0):
            return 0
        while not enough(most := min(least + max(more, 1), limit)):
            if most == limit:
                return None
            more = max(more, 1) * 4
        if one_by_one:
            return step * next(filter(enough, range(1, most)), most)
        return step * bisect_left(range(most), True, least, key=enough)

    @property
    def title(self) -> str:
        if not self._plan.route:
            return "The party is already there"
        return f"To {self._plan.course}, {count(len(self.route), 'hex')}"

    def _main_supply_line(self) -> dict[str, str]:
        if (supply := self.main_supply) is None:
            return {}
        rules, lack = self._plan.rules, self._plan.rules.lack_of(supply)
        carried = rules.amount_of(self._plan.state.supplies.get(supply, 0), supply)
        line = f"{percent(self.lacks[lack])} with {carried}"
        with suppress(RuleError):
            if needed := self.supply_for(supply):
                enough = f"a d{needed} gives" if supply in rules.usage_dice else f"{needed:,} give"
                line += f"; {enough} a 95% chance of never running short"
        return {lack.capitalize(): line}

    def _threat_line(self) -> str:
        if not self.mean_threat:
            return ""
        return f"{self.mean_threat:,.1f} on average, give or take {self.sd_threat:,.1f}"

    def _sample_line(self) -> str:
        errors = {name: _STANDARD_ERRORS * error for name, error in self.errors.items()}
        if self.exact_course:
            threat = f" and threat (±{errors['mean_threat']:.2f})" * self._draws_threat
            return f"only the entries met{threat}, from {self.trips:,} trips"
        chances = max((errors[f"p_{as_word(lack)}"] for lack in self.lacks), default=0)
        return (
            f"from {self.trips:,} trips, so not exact: days ±{errors['mean_days']:.2f}, "
            f"encounters ±{errors['mean_encounters']:.2f}"
            + f", chances ±{chances * 100:.2g}%"
            * bool(chances)
        )

    def _lines(self) -> dict[str, str]:
        lines = {
            "Days": f"{self.mean_days:.1f} on average, from day {self.days.index[0]}; "
            f"95% arrive by day {self.day_by()}",
            **{lack.capitalize(): percent(chance) for lack, chance in self.lacks.items()},
            **self._main_supply_line(),
            "Encounters": f"{self.mean_encounters:.2f}",
            "Threat": self._threat_line(),
            "Hazards": f"{self.mean_hazards:.2f}" if self.mean_hazards else "",
            "Lost watches": f"{self.mean_lost:.2f}",
            "Left out": f"a chance of {self.tail:.1g}" if self.tail >= 1e-12 else "",
            "Sampled": "" if self.exact else self._sample_line(),
        }
        return {name: text for name, text in lines.items() if text}

    def __repr__(self) -> str:
        return "\n  ".join([self.title, *(f"{k}: {v}" for k, v in self._lines().items())])

    def _repr_html_(self) -> str:
        likely = self.days.loc[self.day_by(0.001) : self.day_by(0.999)]
        return render(
            "analysis/odds.html",
            title=self.title,
            lines=self._lines(),
            days=list(likely.items()),
            peak=likely.max(),
            every=math.ceil(len(likely) / 16),
            entries=list(self._by_entry.head(6).itertuples()),
        )
