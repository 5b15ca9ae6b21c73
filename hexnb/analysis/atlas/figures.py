"""A forecast's figures for all the trips of a graph at once."""

import itertools
import math
from collections.abc import Collection, Iterator, Mapping
from copy import copy
from typing import NamedTuple

import numpy as np

from hexnb.analysis.atlas.graph import HOME, TripGraph, part_of, trips_with
from hexnb.analysis.atlas.matrices import LAYERS, NIGHTS, SQUARED, THREAT, Matrices
from hexnb.analysis.atlas.outcomes import Outcomes
from hexnb.analysis.atlas.passes import NEGLIGIBLE, Arrivals, WayBack, carry_out
from hexnb.analysis.atlas.stocks import Stocks, changes_of
from hexnb.analysis.checkpoints import checkpoint
from hexnb.analysis.numbering import Floats, Ints, ranges
from hexnb.analysis.stalling import STALL_DAYS
from hexnb.analysis.tallies import COUNTED
from hexnb.analysis.times import Time

_MOST_MISSING = 1e-11
_DAYS_A_HEX = 10
"""With `STALL_DAYS`, how long trips are followed. One that takes longer gets its own forecast."""


class Arrived(NamedTuple):
    """Each number in some `Arrivals`, once for each trip that it belongs to, in order of step."""

    step: Ints
    trip: Ints
    layer: Ints
    stock: Ints
    mass: Floats
    start: Ints
    """Its node on the way home."""


class Figures:
    """Each result is an array by trip."""

    def __init__(self, outcomes: Outcomes, graph: TripGraph) -> None:
        self.outcomes, self.graph = outcomes, graph
        self.one_way = graph.home.size == 1
        self._steps_home = 0
        """Enough for every trip to get home in, once `means` has found that out."""
        today, of_day = outcomes.longest.state.day, outcomes.stepper.times.of_day
        days = range(today, today + STALL_DAYS + _DAYS_A_HEX * len(outcomes.longest.route))
        self._times = [time for day in days for time in of_day(day)]
        """From this morning on."""
        self._watch, self._a_day = outcomes.longest.state.watch, len(of_day(today))
        pairs = enumerate(zip(self._times, itertools.cycle(of_day(today))))
        self._alike_for = next((nth for nth, (a, b) in pairs if a != b), math.inf)
        """How many steps go by before a day that the rules can tell from today."""

    def part(self, trips: Ints) -> "Figures":
        some = copy(self)
        some.graph = part_of(self.graph, trips)
        return some

    def stocks(
        self, supplies: Mapping[str, int], watched: Collection[str]
    ) -> tuple[Stocks, Stocks]:
        """Those to follow on the way out, and on the way home."""
        tallies = self.outcomes.stepper.tallies.items
        refills = self.outcomes.blocks @ [any(c.refill for c, _ in t.changes) for t in tallies]
        out, home = (
            any(refills[rows[3]].any() for rows in graph.rows.values())
            for graph in (self.graph.out, self.graph.home)
        )
        return (
            Stocks.of(self.outcomes, supplies, watched, pools=not (out or home)),
            Stocks.of(self.outcomes, supplies, watched, pools=not home),
        )

    def out(
        self,
        stocks: Stocks,
        later: Stocks,
        supplies: Mapping[str, int],
        totals: bool = False,
        negligible: float = NEGLIGIBLE,
    ) -> tuple[Arrivals, bool]:
        """The arrivals with their `later` stocks, and whether they are `folded` into one day.

        Where all days are alike, the way home depends only on the watch of arrival, not its day.
        """
        ends, first = np.unique(self.graph.joins[1]), stocks.first(supplies)
        last = ends if self.one_way else ends[:0]
        matrices = Matrices(self.outcomes, self.graph.out, stocks, last if totals else None, True)
        keeps = stocks.onto(None if self.one_way else later)

        def run_pass(period: int) -> Arrivals:
            def times() -> Iterator[tuple[Time, int]]:
                for nth, time in itertools.islice(enumerate(self._times), self._watch, None):
                    checkpoint()
                    yield time, (nth + 1) % period

            return carry_out(matrices, stocks, first, ends, times(), keeps, negligible)

        if self.one_way:
            return run_pass(1), True
        arrivals = run_pass(self._a_day)
        needed = self._watch + arrivals.steps + max(self._steps_home, 2 * arrivals.steps)
        if self._alike_for >= needed + self._a_day:
            return arrivals, True
        return run_pass(len(self._times) + 1), False

    def home(
        self, stocks: Stocks, arrivals: Arrivals, folded: bool, arriving: Ints, totals: bool = False
    ) -> tuple[WayBack, Iterator[tuple[Arrived, Floats]]]:
        """For trips that arrive with these stocks: each step's arrivals, and its values."""
        last = np.array([HOME]) if totals else None
        matrices = Matrices(self.outcomes, self.graph.home, stocks, last, False)
        steps = self._a_day if folded else self._watch + arrivals.steps + 1
        times = self._times[: steps + self._steps_home]
        back = WayBack(matrices, stocks, times, arriving)
        arrived = self.by_trip(arrivals, matrices.layers)

        def by_step() -> Iterator[tuple[Arrived, Floats]]:
            for nth, values in back.values():
                first, end = arrived.step.searchsorted([nth, nth + 1])
                if first < end:
                    yield Arrived._make(column[first:end] for column in arrived), values

        return back, by_step()

    def by_trip(self, arrivals: Arrivals, layers: int = 1) -> Arrived:
        found = arrivals.by_step
        place, layer = np.divmod(found.row.astype(np.intp), layers)
        step, node = np.divmod(place, self.graph.out.size)
        trip, arrival, start = self.graph.joins[:, np.argsort(self.graph.joins[1])]
        first = arrival.searchsorted(node)
        nth, join = ranges(first, arrival.searchsorted(node, "right") - first)
        stock = found.col[nth].astype(np.intp)
        return Arrived(step[nth], trip[join], layer[nth], stock, found.data[nth], start[join])

    def _carry(self, supplies: Mapping[str, int], watched: Collection[str], totals: bool) -> Floats:
        """Each trip's layers at its end."""
        (stocks, later), layers = self.stocks(supplies, watched), len(LAYERS) if totals else 1
        arrivals, folded = self.out(stocks, later, supplies, totals)
        found = np.zeros((self.graph.trips, layers))
        if self.one_way:
            _, trip, layer, _, mass, _ = self.by_trip(arrivals, layers)
            np.add.at(found, (trip, layer), mass)
            return found
        stay = self.outcomes.longest.options.stay
        self._steps_home = self._steps_home or arrivals.steps * 2 // 3 + 2 * stay
        back, by_step = self.home(later, arrivals, folded, arrivals.stocks, totals)
        columns = back.columns(arrivals.stocks)
        for (_, trip, layer, stock, mass, start), values in by_step:
            to_come = values[start[:, None] * layers + np.arange(layers), columns[stock, None]]
            to_come *= mass[:, None]
            np.add.at(found, (trip, layer), to_come[:, 0])
            np.add.at(found[:, 1:], trip[layer == 0], to_come[layer == 0, 1:])
            if totals:
                both = layer == THREAT
                np.add.at(found[:, SQUARED], trip[both], 2 * to_come[both, THREAT])
        return found

    def means(self) -> dict[str, Floats]:
        """NaN for a trip that doesn't surely end. Call it before asking for other figures."""
        found = self._carry(self.outcomes.supplies, (), totals=True)
        while not self.one_way and found[:, 0].min(initial=1) < 1 - _MOST_MISSING / 100:
            self._steps_home, before = self._steps_home * 5 // 4 + self._a_day, found[:, 0]
            found = self._carry(self.outcomes.supplies, (), totals=True)
            gained = (found[:, 0] - before).max() > _MOST_MISSING / 100 or not found[:, 0].all()
            if not gained or self._steps_home > len(self._times):
                break
        found /= np.where(found[:, :1] < 1 - _MOST_MISSING, np.nan, found[:, :1])
        means = {f"mean_{name}": found[:, LAYERS.index(name)] for name in (*COUNTED, "threat")}
        spread = np.sqrt(np.maximum(found[:, SQUARED] - found[:, THREAT] ** 2, 0))
        return {"mean_days": found[:, NIGHTS] + 1, **means, "sd_threat": spread}

    def meeting(self, tables: frozenset[str]) -> Ints:
        """The trips that can have an encounter that rolls on any of these tables."""
        tallies = self.outcomes.stepper.tallies.items
        rolling = {met for met in {m for t in tallies for m in t.met} if met.rolls_on(tables)}
        blocks = self.outcomes.blocks @ np.array([not rolling.isdisjoint(t.met) for t in tallies])
        return trips_with(self.graph, blocks > 0)

    def short_of(self, lack: str) -> set[str]:
        """The supplies whose shortfall is this lack."""
        costs = {each.supply for each in changes_of(self.outcomes) if each.sources is not None}
        return {name for name in costs if self.outcomes.longest.rules.lack_of(name) == lack}

    def chance_of(self, lack: str, supplies: Mapping[str, int]) -> Floats:
        if not (watched := self.short_of(lack)):
            return np.zeros(self.graph.trips)
        lacked = 1 - self._carry(supplies, watched, totals=False)[:, 0]
        return np.where(lacked < _MOST_MISSING / 10, 0, np.minimum(lacked, 1))
