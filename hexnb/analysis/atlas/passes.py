"""Carries chances out from the party, and values back from home, a step of the day at a time.

Both have a row for each layer of each node, and a column for each stock.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, csr_array

from hexnb.analysis.atlas.graph import HOME
from hexnb.analysis.atlas.matrices import Matrices
from hexnb.analysis.atlas.stocks import StockChange, Stocks
from hexnb.analysis.chain import TooLargeError
from hexnb.analysis.checkpoints import checkpoint
from hexnb.analysis.numbering import Floats, Ints, ItemNumbers
from hexnb.analysis.times import Time

NEGLIGIBLE = 1e-16
_MOST_CELLS = 40_000_000
_CELLS_AT_ONCE = 50_000
_MOST_PIECES = 1_000_000

Numbers = ItemNumbers[tuple[int, ...]]


class Arrivals(NamedTuple):
    """What comes to the nodes of arrival."""

    steps: int
    """How many the pass took."""
    stocks: Ints
    by_step: coo_array
    """A column for each of `stocks`. Its rows are the pass's, over again for each step."""


def _moves(
    stocks: Stocks, steps: Sequence[StockChange], before: Ints, ceiling: Ints | None = None
) -> tuple[Ints, Ints]:
    """The stocks that come of these steps, and the place among all steps and stocks of each."""
    moved = [stocks.after(before, step) for step in steps] or [(before[:0], np.zeros(0, bool))]
    after, kept = map(np.concatenate, zip(*moved, strict=True))
    return after[kept] if ceiling is None else np.minimum(after[kept], ceiling), kept.nonzero()[0]


def _numbered(numbers: Numbers, stocks: Ints) -> Ints:
    return np.array([numbers(tuple(stock)) for stock in stocks.tolist()], np.intp)


def _restock(
    stocks: Stocks, numbers: Numbers, steps: Sequence[StockChange], live: bytes
) -> tuple[Ints, csr_array]:
    """The next stocks' numbers, and a matrix to them from each step with each `live` stock."""
    before = np.array([numbers.items[n] for n in np.frombuffer(live, np.intp).tolist()])
    after, sources = _moves(stocks, steps, before)
    columns, place = np.unique(_numbered(numbers, after), return_inverse=True)
    shape = len(columns), len(steps) * len(before)
    return columns, csr_array((np.ones(len(sources)), (place, sources)), shape)


def _by_stock(moves: csr_array, table: Floats) -> Floats:
    """`moves @ table.T`. SciPy copies the transpose, which is quick only within the cache."""
    rows = max(_CELLS_AT_ONCE // max(table.shape[1], 1), 16)
    return np.hstack([moves @ table[top : top + rows].T for top in range(0, len(table), rows)])


def carry_out(
    matrices: Matrices,
    stocks: Stocks,
    first: Ints,
    ends: Ints,
    times: Iterator[tuple[Time, int]],
    keeps: Ints,
    negligible: float,
) -> Arrivals:
    """From node 0 until nothing is left. Each time comes with the step that its arrivals get.

    Nodes and stocks with only `negligible` chances are left out. The stocks that arrive are
    multiplied by the matrix `keeps`, so that those which no longer differ are added together.
    """
    layers, numbers, arrived = matrices.layers, Numbers(), Numbers()
    restock = lru_cache(16)(partial(_restock, stocks, numbers))
    kept_number: list[int] = []
    live, low, mass = _numbered(numbers, first), 0, np.eye(layers, 1)
    end_rows = (ends[:, None] * layers + np.arange(layers)).ravel()
    side, pieces, taken = matrices.size * layers, _Pieces(negligible), 0
    for time, filed in times:
        steps, weights, lowest, highest = matrices[time]
        high, taken = low + len(mass) // layers, taken + 1
        new_low, new_high = int(lowest[low]), int(highest[high - 1]) + 1
        columns, moves = restock(steps, live.tobytes())
        if new_low >= new_high or not len(columns):
            break
        each = layers * len(steps)
        if (new_high - new_low) * each * len(live) > _MOST_CELLS:
            raise TooLargeError
        moved = weights[new_low * each : new_high * each, low * layers : high * layers] @ mass
        mass = _by_stock(moves, moved.reshape(-1, len(steps) * len(live)))
        top = new_low * layers
        rows = end_rows[slice(*end_rows.searchsorted([top, new_high * layers]))]
        if len(kept_number) < len(numbers.items):
            new = np.array(numbers.items[len(kept_number) :]) @ keeps
            kept_number += _numbered(arrived, new).tolist()
        into = np.array([kept_number[n] for n in columns.tolist()])
        pieces.add(mass[:, rows - top], rows + filed * side, into)
        mass[:, rows - top] = 0
        matters = (np.abs(mass) if layers > 1 else mass) > negligible
        if not len(nodes := np.flatnonzero(matters.any(axis=0)) // layers):
            break
        some, low = matters.any(axis=1), new_low + int(nodes[0])
        live, mass = columns[some], mass[some, nodes[0] * layers : (nodes[-1] + 1) * layers].T
    return Arrivals(taken, np.array(arrived.items or first @ keeps), pieces.total())


class _Pieces:
    """A sparse matrix that is added to, a block at a time."""

    def __init__(self, negligible: float) -> None:
        self._negligible = negligible
        self._parts = [(np.zeros(0), np.zeros(0, np.intp), np.zeros(0, np.intp))]
        self._room = _MOST_PIECES

    def add(self, block: Floats, rows: Ints, columns: Ints) -> None:
        """`block` has a row for each of `columns`."""
        if (columns == columns[0]).all():
            block = block.sum(axis=0, keepdims=True)
        column, row = (np.abs(block) > self._negligible / 100).nonzero()
        self._parts.append((block[column, row], rows[row], columns[column]))
        self._room -= len(row)
        if self._room < 0:
            whole = self.total()
            if whole.nnz > _MOST_CELLS / 4:
                raise TooLargeError
            self._parts = [(whole.data, whole.row.astype(np.intp), whole.col.astype(np.intp))]
            self._room = max(whole.nnz, _MOST_PIECES)

    def total(self) -> coo_array:
        values, rows, columns = map(np.concatenate, zip(*self._parts, strict=True))
        shape = rows.max(initial=0) + 1, columns.max(initial=0) + 1
        return csr_array((values, (rows, columns)), shape).tocoo()


class WayBack:
    """What is still to come from each node of the way home, with each stock that it can have."""

    def __init__(
        self, matrices: Matrices, stocks: Stocks, times: Sequence[Time], arriving: Ints
    ) -> None:
        self._matrices, self._times, self._numbers = matrices, times, Numbers()
        self._ceiling = stocks.ceiling([matrices[time].steps for time in times])
        steps = list({step: None for time in set(times) for step in matrices[time].steps})
        _numbered(self._numbers, np.unique(np.minimum(arriving, self._ceiling), axis=0))
        known, listed = 0, self._numbers.items
        while known < len(listed):
            new, known = np.array(listed[known:]), len(listed)
            _numbered(self._numbers, _moves(stocks, steps, new, self._ceiling)[0])
            if len(listed) * matrices.size * matrices.layers > _MOST_CELLS / 4:
                raise TooLargeError
        every, self._after = np.array(listed), dict[Time, Ints]()
        for time in set(times):
            after, sources = _moves(stocks, matrices[time].steps, every, self._ceiling)
            # A last column, which stays 0, is where a trip that is dropped goes.
            columns = np.full(len(matrices[time].steps) * len(every), len(every))
            columns[sources] = self.columns(after)
            columns = np.pad(columns.reshape(-1, len(every)), ((0, 0), (0, 1)), constant_values=-1)
            self._after[time] = columns.ravel()

    def columns(self, stocks: Ints) -> Ints:
        return _numbered(self._numbers, np.minimum(stocks, self._ceiling))

    def values(self) -> Iterator[tuple[int, Floats]]:
        """The values before each of the times, with its place among them, the last first."""
        width = len(self._numbers.items) + 1
        values = np.zeros((self._matrices.size * self._matrices.layers, width))
        values[HOME, :-1] = 1
        for nth, time in reversed(list(enumerate(self._times))):
            checkpoint()
            moved = values.take(self._after[time], axis=1, mode="wrap")
            values = self._matrices[time].weights @ moved.reshape(-1, width)
            values[HOME, :-1] = 1
            yield nth, values
