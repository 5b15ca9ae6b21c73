"""The least of the main supply that each trip needs, for a 95% chance of never running short."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from hexnb.analysis.atlas.figures import Figures
from hexnb.analysis.atlas.graph import trip_graph
from hexnb.analysis.atlas.outcomes import Outcomes
from hexnb.analysis.atlas.passes import Arrivals
from hexnb.analysis.atlas.stocks import Stocks, changes_of
from hexnb.analysis.atlas.ways import Trip
from hexnb.analysis.chain import TooLargeError
from hexnb.analysis.numbering import Floats, Ints
from hexnb.analysis.propagation import TAIL
from hexnb.analysis.supply_changes import linked
from hexnb.analysis.supply_steps import supply_step
from hexnb.usage_dice import USAGE_DICE
from hexnb.world.settings import MAX_AMOUNT

_SURE = 0.95 - 10 * TAIL
_ROUGH = 1e-7
"""Chances that a first pass leaves out. A trip for which they could matter gets another."""
_TRIED_AT_ONCE = 12
_MOST_TRIES = 3000

Enough = Callable[[Ints, int], Floats]
"""The chance of never running short, for some trips that set out with one amount."""


def least_supply(figures: Figures, trips: Sequence[Trip], supply: str) -> Floats:
    """NaN where no amount is enough."""
    outcomes, plan = figures.outcomes, figures.outcomes.longest
    lack, changes = plan.rules.lack_of(supply), changes_of(outcomes)
    hunted = plan.policy.hunt_below and supply == plan.policy.food
    pool, fixed = linked({supply}, changes), plan.options.resupply or {}
    step = supply_step(plan, outcomes.stepper.tallies.items, supply)

    def enough(some: Ints, amount: int) -> Floats:
        return 1 - figures.part(some).chance_of(lack, outcomes.supplies | {supply: amount})

    def enough_held(some: Ints, amount: int) -> Floats:
        """The engine knows the amount, so each has a graph of its own."""
        own = Outcomes(plan, outcomes.supplies | {supply: amount})
        graph = trip_graph(own, [trips[nth] for nth in some])
        (found := Figures(own, graph)).means()
        return 1 - found.chance_of(lack, own.supplies)

    every = np.arange(len(trips))
    if plan.rules.supplies[supply].die:
        least = np.full(len(trips), np.nan)
        for die in USAGE_DICE:
            if len(some := every[np.isnan(least)]):
                least[some[enough_held(some, die) >= _SURE]] = die
        return least
    if supply in plan.book.held_supplies:
        return _scan(enough_held, np.zeros(len(trips)), every, 1)
    least, unsure = np.zeros(len(trips)), every
    if not (hunted or len(pool) > 1 or supply in fixed or not figures.short_of(lack)):
        least, unsure = _bounds_in_parts(figures, supply, step)
    if len(unsure):
        possible = enough(unsure, MAX_AMOUNT) >= _SURE
        least[unsure[~possible]], unsure = np.nan, unsure[possible]
    return _scan(enough, least, unsure, step)


def _scan(enough: Enough, least: Floats, unsure: Ints, step: int) -> Floats:
    """Raise each `unsure` trip's amount until it is enough. More isn't always safer, in a hunt."""
    for _ in range(_MOST_TRIES):
        if not len(unsure):
            return least
        amount = least[unsure].min()
        some = unsure[least[unsure] == amount]
        met = enough(some, int(amount)) >= _SURE
        least[some[~met]] += step
        unsure = np.setdiff1d(unsure, some[met])
    raise TooLargeError


def _bounds_in_parts(figures: Figures, supply: str, step: int) -> tuple[Floats, Ints]:
    """As `_bounds`, for half of the trips at a time if all at once would take too much memory."""
    try:
        return _bounds(figures, supply, step)
    except TooLargeError:
        if figures.graph.trips < 2:
            raise
    halves = np.array_split(np.arange(figures.graph.trips), 2)
    found = [_bounds_in_parts(figures.part(half), supply, step) for half in halves]
    unsure = [half[some] for half, (_, some) in zip(halves, found, strict=True)]
    return np.concatenate([least for least, _ in found]), np.concatenate(unsure)


def _bounds(figures: Figures, supply: str, step: int) -> tuple[Floats, Ints]:
    """The least that each trip can need, and the trips that may need more than that.

    The amount changes nothing until it runs out, so one pass out serves for every amount. It starts
    with none, and adds up what the trip falls short by: that total is the amount that it needed.
    """
    supplies, trips = figures.outcomes.supplies, figures.graph.trips
    lack = figures.outcomes.longest.rules.lack_of(supply)
    stocks, later = figures.stocks(supplies, figures.short_of(lack))
    measuring = replace(stocks, measured=supply)
    arrivals, folded = figures.out(measuring, later, supplies, negligible=_ROUGH)
    _, trip, _, stock, mass, _ = figures.by_trip(arrivals)
    left_out = 1 - np.bincount(trip, mass, trips)[:, None]
    if figures.one_way:
        amounts = np.arange(0, arrivals.stocks[:, -1].max() + 1, step)
        places = trip * len(amounts) + arrivals.stocks[stock, -1] // step
        chances = np.bincount(places, mass, trips * len(amounts)).reshape(trips, -1).cumsum(axis=1)
        first = (chances + left_out >= _SURE).argmax(axis=1)
        return amounts[first] * 1.0, (chances[np.arange(trips), first] < _SURE).nonzero()[0]

    def chances_with(level: int, amounts: Ints) -> Floats:
        tried = later.with_level(supply, level)
        return _round_trips(figures, tried, supply, arrivals, folded, amounts)

    # A haven on the way home tops up to the amount itself, which lies between plenty and nothing.
    least = _search(lambda tried: chances_with(MAX_AMOUNT, tried) + left_out, arrivals, trips, step)
    bare = chances_with(0, np.nan_to_num(least).astype(np.intp)[:, None])[:, 0]
    return least, (np.isfinite(least) & (bare < _SURE)).nonzero()[0]


def _search(chances: Callable[[Ints], Floats], arrivals: Arrivals, trips: int, step: int) -> Floats:
    """Several amounts are tried in each pass home, since a pass costs more than a try."""
    width = int(arrivals.stocks[:, -1].max()) * 2 // step // _TRIED_AT_ONCE + 1
    low, tries = np.zeros(trips, np.intp), np.arange(1, _TRIED_AT_ONCE + 1)

    def first_met() -> tuple[Ints, NDArray[np.bool_]]:
        amounts = (low[:, None] + tries * width - 1) * step
        met = chances(np.column_stack([amounts, np.full(trips, MAX_AMOUNT)])) >= _SURE
        return met.argmax(axis=1), met[:, -1]

    nth, possible = first_met()
    while (nth[possible] == _TRIED_AT_ONCE).any():
        width *= 4
        nth, _ = first_met()
    while width > 1:
        low, width = low + nth * width, -(-width // _TRIED_AT_ONCE)
        nth, _ = first_met()
    return np.where(possible, (low + nth) * step, np.nan)


def _round_trips(
    figures: Figures, stocks: Stocks, supply: str, arrivals: Arrivals, folded: bool, amounts: Ints
) -> Floats:
    """The chance of never running short, with each amount in each trip's row of `amounts`."""
    tried, place = np.unique(amounts, return_inverse=True)
    spare = tried[:, None] - arrivals.stocks[:, -1]
    held = np.tile(arrivals.stocks, (len(tried), 1))
    held[:, stocks.followed.index(supply)] += np.maximum(spare, 0).ravel()
    held[:, -1] = 0
    held, which = np.unique(held, axis=0, return_inverse=True)
    back, by_step = figures.home(stocks, arrivals, folded, held)
    columns, found = back.columns(held)[which].reshape(spare.shape), np.zeros(amounts.shape)
    for (_, trip, _, stock, mass, start), values in by_step:
        for nth, each in enumerate(place.reshape(amounts.shape).T):
            at = each[trip], stock
            safe = mass * (spare[at] >= 0) * values[start, columns[at]]
            found[:, nth] += np.bincount(trip, safe, len(found))
    return found
