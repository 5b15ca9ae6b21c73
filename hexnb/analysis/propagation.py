"""Exact odds: moves a trip's whole probability distribution through its chain, step by step.

The distribution has a row for each node, and a column for each stock of the supplies followed.
"""

import itertools
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from hexnb.analysis.chain import ARRIVED, BEYOND, Chain, TooLargeError
from hexnb.analysis.checkpoints import checkpoint
from hexnb.analysis.numbering import Floats, Ints
from hexnb.analysis.stalling import STALL_DAYS, stalled
from hexnb.analysis.supply_changes import SupplyChange, linked
from hexnb.analysis.transitions import TALLIES, Transitions

TAIL = 1e-13
"""The work ends when less chance than this is still under way."""
MAX_CELLS = 10_000_000
"""Nodes times the ways that one step can change their stocks. More would take many seconds."""
_NEGLIGIBLE = 1e-18
_STALLED_TAIL = 1e-6
_ROWS_TO_JOIN, _NODES_TO_MERGE = 5_000, 200
_CELLS_AT_ONCE = 20_000


class Propagated(NamedTuple):
    arrivals: list[float]
    """The chance of arriving on each day, without a watched lack before it."""
    lacked: float
    tallies: Floats
    """How often each `Tally` comes up, on average. Only where no lack is watched."""
    weighted: Floats
    """With weights: the same, with each time counted as the total weight before it."""


@dataclass(frozen=True)
class _Groups:
    """A table's rows, in groups that change the followed supplies in the same way."""

    of_row: Ints
    hunting: Ints
    changes: list[tuple[SupplyChange, Ints]]
    """Each change that some group makes, with every group's amount."""
    stacked: csr_array
    """The groups' transition matrices, one below the other."""

    @cached_property
    def matrices(self) -> list[csr_array]:
        size = self.stacked.shape[1]
        return [self.stacked[top : top + size] for top in range(0, self.stacked.shape[0], size)]

    @cached_property
    def chances(self) -> Floats:
        """Of each group, from each node."""
        return np.array([matrix.sum(axis=0) for matrix in self.matrices])


class Propagator:
    """With `weights`, a number for each `Tally`, the distribution has a second row for each node.

    That row has the chance times the total weight so far, which is what a variance needs.
    """

    def __init__(self, chain: Chain, weights: Floats | None = None) -> None:
        self.chain, self._weights, policy = chain, weights, chain.plan.policy
        self._size = chain.size * (1 if weights is None else 2)
        self._steering = {change.supply for change in chain.columns if change.short is not None}
        """The supplies that decide what happens on the way, and so are always followed."""
        self._steering |= {policy.food} if policy.hunt_below else set()
        self._grouped: dict[tuple[Transitions, tuple[str, ...]], _Groups] = {}

    def _groups(self, table: Transitions, followed: tuple[str, ...]) -> _Groups:
        if (table, followed) not in self._grouped:
            size, columns = self.chain.size, self.chain.columns
            used = [n for n in table.changes if columns[n].supply in followed]
            hunting, start = np.divmod(table.start, size)
            amounts = table.counts[:, [len(TALLIES) + n for n in used]]
            kinds, of_row = _distinct(np.column_stack([hunting, amounts]))
            changes = [(columns[n], kinds[:, [nth]]) for nth, n in enumerate(used, 1)]
            chance, end = table.chance, of_row * self._size + table.end
            if self._weights is not None:
                chance = np.concatenate([chance, chance * self._weights[table.tallies], chance])
                start = np.concatenate([start, start, start + size])
                end = np.concatenate([end, end + size, end + size])
            stacked = _matrix(chance, end, start, (len(kinds) * self._size, self._size))
            if size > _NODES_TO_MERGE:
                stacked.sum_duplicates()
            self._grouped[table, followed] = _Groups(of_row, kinds[:, [0]], changes, stacked)
        return self._grouped[table, followed]

    def run(
        self, start: Mapping[str, int], watched: Collection[str] = (), risk: float | None = None
    ) -> Propagated:
        """A trip is dropped, and counted, when it is first short of a `watched` supply.

        With `risk`, the work ends as soon as it is plain whether that chance is greater.
        """
        chain = self.chain
        followed = tuple(sorted(linked({*self._steering, *watched}, chain.columns)))
        levels = chain.plan.options.levels(chain.plan.rules, start)
        stocks = np.array([[start.get(name, 0) for name in followed]], np.intp)
        mass = np.zeros((self._size, 1))
        mass[chain.first] = 1
        arrivals: list[float] = []
        visits: dict[Transitions, Any] = defaultdict(float)
        lacked, still_to_go = 0.0, np.inf

        for day in itertools.count(1):
            for table in chain.day(day, _ROWS_TO_JOIN if watched else 0):
                checkpoint()
                groups = self._groups(table, followed)
                if not (groups.changes or len(groups.hunting) > 1):
                    if not watched:
                        visits[table] += mass.sum(axis=1)[None]
                    mass = groups.stacked @ mass
                    continue
                after, applies, short = self._restock(groups, stocks, followed, watched, levels)
                if not watched:
                    visits[table] += applies @ mass.T
                mass, stocks, dropped = _move(groups, mass, after, applies, short)
                lacked += dropped
            arrivals.append(float(mass[ARRIVED].sum()))
            mass[: BEYOND + 1] = 0
            by_stock = mass[: chain.size].sum(axis=0)
            left = float(by_stock.sum())
            if left < TAIL or (risk is not None and not lacked <= risk < lacked + left):
                break
            if not (live := by_stock > _NEGLIGIBLE).all():
                mass, stocks = mass.compress(live, axis=1), stocks[live]
            if day % STALL_DAYS == 0:
                legs = np.bincount(chain.legs, mass[: chain.size].sum(axis=1))
                before, still_to_go = still_to_go, float(legs @ np.arange(len(legs))[::-1])
                if before - still_to_go < left:
                    if left > _STALLED_TAIL:
                        raise stalled(chain.plan, left, legs)
                    break
        tallies = [self._tallies(visits, followed, at) for at in range(0, self._size, chain.size)]
        return Propagated(arrivals, lacked, tallies[0], tallies[-1])

    def _restock(
        self,
        groups: _Groups,
        stocks: Ints,
        followed: tuple[str, ...],
        watched: Collection[str],
        levels: Mapping[str, int],
    ) -> tuple[Ints, Any, Any]:
        """For each group and stock: the new stock, whether the group applies, and any lack."""
        policy, shape = self.chain.plan.policy, (len(groups.hunting), len(stocks))
        held = dict(zip(followed, stocks.T, strict=True))
        applies, short = np.ones(shape, bool), np.zeros(shape, bool)
        if groups.hunting[-1]:
            applies &= groups.hunting == (held[policy.food] < policy.hunt_below)
        for change, amounts in groups.changes:
            falls_short = change.apply(held, amounts, levels) > 0
            if change.short is not None:
                applies &= (amounts == 0) | (falls_short == change.short)
            if change.supply in watched:
                short |= falls_short
        after = np.empty((*shape, len(followed)), np.intp)
        for nth, name in enumerate(followed):
            after[..., nth] = held[name]
        return after, applies, short

    def _tallies(
        self, visits: dict[Transitions, Any], followed: tuple[str, ...], first: int
    ) -> Floats:
        """`visits` has, for each group, how often a trip that it applies to is at each node."""
        found = np.zeros(len(self.chain.stepper.tallies.items))
        for table, at in visits.items():
            assert table.tallies is not None
            flow = at[self._groups(table, followed).of_row, first + table.start % self.chain.size]
            found += np.bincount(table.tallies, flow * table.chance, len(found))
        return found


def _distinct(rows: Ints) -> tuple[Ints, Ints]:
    """`np.unique` by rows, which is many times slower than by one number for each."""
    if not rows.size:
        return rows[:1], np.zeros(len(rows), np.intp)
    if rows.shape[1] == 1:
        ordered = np.sort(rows[:, 0])
        values = ordered[np.append(True, ordered[1:] != ordered[:-1])]
        return values[:, None], values.searchsorted(rows[:, 0])
    shifted = (rows - rows.min(axis=0)).T
    try:
        keys = np.ravel_multi_index(tuple(shifted), shifted.max(axis=1) + 1)
    except ValueError:
        return np.unique(rows, axis=0, return_inverse=True)
    _, firsts, numbers = np.unique(keys, return_index=True, return_inverse=True)
    return rows[firsts], numbers


def _matrix(values: Floats, rows: Ints, columns: Ints, shape: tuple[int, int]) -> csr_array:
    """Several times quicker than SciPy's own way from coordinates."""
    order = np.argsort(rows, kind="stable")
    starts = np.searchsorted(rows[order], np.arange(shape[0] + 1))
    return csr_array((values[order], columns[order], starts), shape)


def _move(
    groups: _Groups, mass: Floats, after: Ints, applies: Any, short: Any
) -> tuple[Floats, Ints, float]:
    """The distribution after one table, its stocks, and the chance that was dropped as short."""
    kept = applies & ~short
    stocks, new_column = _distinct(after[kept])
    if len(mass) * len(new_column) > MAX_CELLS:
        raise TooLargeError
    if len(after) * mass.size <= _CELLS_AT_ONCE:
        # With few cells, a loop over the groups would take longer than the arithmetic.
        every = (groups.stacked @ mass).reshape(len(after), len(mass), -1).transpose(0, 2, 1)
        spots = new_column[:, None] + np.arange(len(mass)) * len(stocks)
        merged = np.bincount(spots.ravel(), every[kept].ravel(), len(mass) * len(stocks))
        total = np.asarray(merged, float).reshape(len(mass), len(stocks))
        return total, stocks, float(every[applies & short].sum())
    group, before = (applies & short).nonzero()
    dropped = float(np.einsum("gn,ng->", groups.chances[group], mass[:, before]))
    # Each group moves only the stocks that it applies to. Then those that come to the same merge.
    every, ends = np.empty((len(new_column), len(mass))), kept.sum(axis=1).cumsum()
    last, part = np.ones(kept.shape[1], bool), mass
    for matrix, keeps, rows in zip(groups.matrices, kept, np.split(every, ends[:-1]), strict=True):
        if len(rows):
            # Groups in a row mostly apply to the same stocks.
            if (keeps != last).any():
                last, part = keeps, mass.compress(keeps, axis=1)
            rows[:] = (matrix @ part).T
    shape = len(stocks), len(every)
    merge = _matrix(np.ones(len(every)), new_column, np.arange(len(every)), shape)
    return np.ascontiguousarray((merge @ every).T), stocks, dropped
