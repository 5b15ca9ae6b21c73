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
MAX_CELLS = 40_000_000


class Pushed(NamedTuple):
    arrivals: list[float]
    """The chance of arriving on each day, with no night lacking before it."""
    lacked: float
    visits: dict[Falls, Floats]
    """How often a trip starts a watch from each row's node, on average."""


class _Mover(NamedTuple):
    matrix: csr_array
    """A block of rows for each distinct gain."""
    gains: Ints


class Pusher:
    def __init__(self, chain: Chain) -> None:
        self.chain = chain
        self._movers: dict[tuple[Falls, tuple[str, ...]], _Mover] = {}

    def _mover(self, table: Falls, followed: tuple[str, ...]) -> _Mover:
        if (table, followed) not in self._movers:
            size, resources = self.chain.size, self.chain.resources
            amounts = np.zeros((len(table.end), len(followed)), np.intp)
            for column, name in enumerate(followed):
                if name in resources:
                    amounts[:, column] = table.counts[:, len(TALLIES) + resources.index(name)]
            gains, block = _distinct(amounts)
            shape = len(gains) * size, int(table.start[-1]) + 1
            matrix = csr_array((table.chance, (block * size + table.end, table.start)), shape=shape)
            self._movers[table, followed] = _Mover(matrix, gains)
        return self._movers[table, followed]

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
                mover = self._mover(table, followed)
                if mover.matrix.shape[1] > chain.size:
                    hunts = stocks[:, followed.index("rations")] < below
                    mass = np.concatenate([mass * ~hunts, mass * hunts])
                if not watched:
                    visits[table] = visits[table] + mass.sum(axis=1)
                mass, stocks = _move(mover, mass, stocks)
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


def _move(mover: _Mover, mass: Floats, stocks: Ints) -> tuple[Floats, Ints]:
    if mover.matrix.shape[0] * len(stocks) > MAX_CELLS:
        raise RuleError(
            "This trip's supplies can stand in too many ways to work out exactly. Take the route "
            "in shorter parts, or use simulate."
        )
    blocks = mover.matrix @ mass
    if len(mover.gains) == 1:
        return blocks, stocks + mover.gains
    after, columns = _distinct((mover.gains[:, None] + stocks).reshape(-1, stocks.shape[1]))
    blocks = blocks.reshape(len(mover.gains), -1, len(stocks))
    moved = np.zeros((blocks.shape[1], len(after)))
    for block, column in zip(blocks, columns.reshape(len(blocks), -1), strict=True):
        moved[:, column] += block
    return moved, after
