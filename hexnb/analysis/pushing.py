"""Pushes a trip's whole distribution through its tables, a watch at a time.

The distribution has a row for each node and a column for each stock of the supplies followed.
"""

import itertools
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from hexnb.analysis.chain import BEYOND, STALL_DAYS, Chain
from hexnb.analysis.survey import Floats, Ints
from hexnb.analysis.tables import TALLIES, Falls
from hexnb.errors import RuleError
from hexnb.rules import supplies
from hexnb.rules.supplies import Demand

TAIL = 1e-13
"""A push ends when less than this is still under way."""
_SPECK = 1e-22
_STALLED_TAIL = 1e-6
MAX_CELLS = 20_000_000


class Pushed(NamedTuple):
    arrivals: list[float]
    """The chance of arriving on each day, with no night lacking before it."""
    lacked: float
    visits: dict[Falls, Floats]
    """How often a trip starts a watch from each row's node, on average."""


class _Mover(NamedTuple):
    """The ways of one table, for a party that hunts or for one that doesn't, that gain the same."""

    hunting: bool
    gain: Ints
    matrix: csr_array


class Pusher:
    def __init__(self, chain: Chain) -> None:
        self.chain = chain
        self._made: dict[tuple[Falls, tuple[str, ...]], list[_Mover]] = {}

    def _movers(self, table: Falls, followed: tuple[str, ...]) -> list[_Mover]:
        if (table, followed) not in self._made:
            size, resources = self.chain.size, self.chain.resources
            hunting, start = np.divmod(table.start, size)
            amounts = np.zeros((len(table.end), len(followed)), np.intp)
            for column, name in enumerate(followed):
                if name in resources:
                    amounts[:, column] = table.counts[:, len(TALLIES) + resources.index(name)]
            kinds, kind_of = _distinct(np.column_stack([hunting, amounts]))
            movers = self._made[table, followed] = []
            for n, kind in enumerate(kinds):
                ways = kind_of == n
                entries = table.chance[ways], (table.end[ways], start[ways])
                movers.append(_Mover(bool(kind[0]), kind[1:], csr_array(entries, (size, size))))
        return self._made[table, followed]

    def push(
        self, start: Mapping[str, int], watched: Demand | None = None, risk: float | None = None
    ) -> Pushed:
        """With `watched`, a trip is dropped, and counted, on the first night that lacks it.

        With `risk`, the push ends as soon as it is plain whether that chance is greater.
        """
        chain, below = self.chain, self.chain.plan.policy.hunt_below
        followed = tuple(sorted(chain.bound_up_with({*(watched.sources if watched else ())})))
        stocks = np.array([[start.get(name, 0) for name in followed]], np.intp)
        mass = np.zeros((chain.size, 1))
        mass[chain.first] = 1
        width, first = len(chain.weathers), chain.plan.state.watch
        arrivals: list[float] = []
        visits: dict[Falls, Floats] = defaultdict(lambda: np.zeros(1))
        lacked, still_to_go = 0.0, np.inf

        for day in itertools.count(1):
            for table in filter(None, [*chain.watches[first:], chain.dawn(day + 1)]):
                movers, parts = self._movers(table, followed), [(mass, stocks)]
                if movers[-1].hunting:
                    hunts = stocks[:, followed.index("rations")] < below
                    parts = [(mass.compress(c, axis=1), stocks[c]) for c in (~hunts, hunts)]
                if not watched:
                    there = np.concatenate([part.sum(axis=1) for part, _ in parts])
                    visits[table] = visits[table] + there
                mass, stocks = _move(movers, parts)
            arrivals.append(float(mass[:width].sum()))
            mass[: (BEYOND + 1) * width] = first = 0
            if followed or watched:
                mass, stocks, short = self._pay(mass, stocks, followed, watched)
                lacked += short
            left = float(mass.sum())
            if left < TAIL or (risk is not None and not lacked <= risk < lacked + left):
                break
            if day % STALL_DAYS == 0:
                legs = np.bincount(chain.legs, mass.sum(axis=1))
                before, still_to_go = still_to_go, float(legs @ np.arange(len(legs))[::-1])
                if before - still_to_go < left:
                    if left > _STALLED_TAIL:
                        raise chain.stalled(left, legs)
                    break
        return Pushed(arrivals, lacked, visits)

    def _pay(
        self, mass: Floats, stocks: Ints, followed: tuple[str, ...], watched: Demand | None
    ) -> tuple[Floats, Ints, float]:
        left = dict(zip(followed, stocks.T, strict=True))
        met = np.ones(len(stocks), bool)
        for demand in self.chain.demands:
            if demand is watched or not left.keys().isdisjoint(demand.sources):
                left, short = supplies.pay(left, demand)
                if demand is watched:
                    met &= short == 0
        paid = np.array([left[name] for name in followed], np.intp).T.reshape(stocks.shape)
        paying = mass * self.chain.pays[:, None]
        both = np.concatenate([mass - paying, paying[:, met]], axis=1)
        live = both.sum(axis=0) > _SPECK
        stocks, column = _distinct(np.concatenate([stocks, paid[met]])[live])
        spots = np.arange(len(mass))[:, None] * len(stocks) + column
        merged = np.bincount(spots.ravel(), both[:, live].ravel(), len(mass) * len(stocks))
        return (
            np.asarray(merged, float).reshape(len(mass), len(stocks)),
            stocks,
            float(paying[:, ~met].sum()),
        )


def _distinct(rows: Ints) -> tuple[Ints, Ints]:
    """`np.unique` by rows, which is many times slower than by one number for each."""
    if not rows.size:
        return rows[:1], np.zeros(len(rows), np.intp)
    shifted = (rows - rows.min(axis=0)).T
    keys = np.ravel_multi_index(tuple(shifted), shifted.max(axis=1) + 1)
    _, firsts, numbers = np.unique(keys, return_index=True, return_inverse=True)
    return rows[firsts], numbers


def _move(movers: list[_Mover], parts: list[tuple[Floats, Ints]]) -> tuple[Floats, Ints]:
    """`parts` has the mass and stocks of those who go on, then of any who hunt."""
    if len(movers) == 1:
        return movers[0].matrix @ parts[0][0], parts[0][1] + movers[0].gain
    gained = [parts[mover.hunting][1] + mover.gain for mover in movers]
    after, columns = _distinct(np.concatenate(gained))
    if len(parts[0][0]) * len(after) > MAX_CELLS:
        raise RuleError(
            "This trip's supplies can stand in too many ways to work out exactly. Take the route "
            "in shorter parts, or use simulate."
        )
    # A row for each stock, since adding to scattered rows is far faster than to columns.
    moved, done = np.zeros((len(after), len(parts[0][0]))), 0
    for mover, stocks in zip(movers, gained, strict=True):
        moved[columns[done : done + len(stocks)]] += (mover.matrix @ parts[mover.hunting][0]).T
        done += len(stocks)
    return moved.T, after
