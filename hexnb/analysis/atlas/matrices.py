"""A graph's transitions at each time, as matrices that carry chances and, if asked, totals."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from hexnb.analysis.atlas.graph import Graph
from hexnb.analysis.atlas.outcomes import Outcomes
from hexnb.analysis.atlas.stocks import StockChange, Stocks
from hexnb.analysis.numbering import Floats, Ints, ItemNumbers
from hexnb.analysis.supply_changes import Changes
from hexnb.analysis.tallies import COUNTED
from hexnb.analysis.times import Time

LAYERS = ("chance", "nights", *COUNTED, "threat", "squared threat")
"""What is carried for each node: its chance, and each total times that chance."""
NIGHTS, THREAT, SQUARED = map(LAYERS.index, ("nights", "threat", "squared threat"))


class TimeMatrix(NamedTuple):
    """One time's transitions. A node has a row and a column for each layer."""

    steps: tuple[StockChange, ...]
    weights: csr_array
    """The rows or columns of an outcome's end are there once for each of `steps`."""
    lowest: Ints
    highest: Ints
    """The least end of any outcome from each node on, and the greatest up to it."""


class Matrices(dict[Time, TimeMatrix]):
    def __init__(
        self, outcomes: Outcomes, graph: Graph, stocks: Stocks, last: Ints | None, forward: bool
    ) -> None:
        """With the nodes that are a trip's `last`, it carries all of `LAYERS`, not just chances."""
        self.size, self.layers = graph.size, 1 if last is None else len(LAYERS)
        self._rows, self._last, self._forward = graph.rows, last, forward
        self._night, tallies = len(outcomes.longest.rules.watches) - 1, outcomes.stepper.tallies
        self._kinds = ItemNumbers[Changes]()
        kinds = np.array([self._kinds(stocks.relevant(each.changes)) for each in tallies.items])
        # For each block and kind of change: its chance, and then each total times that chance.
        blocks, count = outcomes.blocks.tocoo(), len(self._kinds.items)
        pairs, pair = np.unique(blocks.row * count + kinds[blocks.col], return_inverse=True)
        totals = outcomes.totals[blocks.col] * blocks.data[:, None]
        self._weights = np.column_stack([np.bincount(pair, each) for each in totals.T])
        self._kind, shape = pairs % count, (blocks.shape[0], len(pairs))
        self._pairs = csr_array((np.ones(len(pairs)), (pairs // count, range(len(pairs)))), shape)

    def __missing__(self, time: Time) -> TimeMatrix:
        rows = self._rows.get(time, np.zeros((4, 0), np.intp))
        found = self._pairs[rows[3]].tocoo()
        start, end, needs_food, _ = rows[:, found.row]
        codes, step = np.unique(self._kind[found.col] * 3 + needs_food + 1, return_inverse=True)
        steps = tuple(StockChange(n % 3 - 1, self._kinds.items[n // 3]) for n in codes.tolist())
        to, source = (end, start) if self._forward else (start, end)
        parts = []
        for into, out_of, weight in self._between_layers(self._weights[found.col], time, end):
            (some,) = weight.nonzero()
            links = to[some] * self.layers + into, source[some] * self.layers + out_of
            parts.append((weight[some], *links, step[some]))
        weight, row, column, step = map(np.concatenate, zip(*parts, strict=True))
        side, many = self.size * self.layers, len(steps)
        if self._forward:
            weights = csr_array((weight, (row * many + step, column)), (side * many, side))
        else:
            weights = csr_array((weight, (row, column * many + step)), (side, side * many))
        lowest, highest = np.full(self.size, self.size), np.full(self.size, -1)
        np.minimum.at(lowest, start, end)
        np.maximum.at(highest, start, end)
        self[time] = TimeMatrix(
            steps,
            weights,
            np.minimum.accumulate(lowest[::-1])[::-1],
            np.maximum.accumulate(highest),
        )
        return self[time]

    def _between_layers(
        self, weights: Floats, time: Time, end: Ints
    ) -> list[tuple[int, int, Floats]]:
        chance, *totals = weights.T
        links = [(layer, layer, chance) for layer in range(self.layers)]
        if self._last is not None:
            nights = chance * (time.watch == self._night) * ~np.isin(end, self._last)
            links += [(layer, 0, each) for layer, each in enumerate([nights, *totals], NIGHTS)]
            links.append((SQUARED, THREAT, 2 * totals[-2]))
        return links
