"""Lookup tables that sample a transition in constant time, for many trips at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexnb.analysis.chain import Chain, TooLargeError
from hexnb.analysis.numbering import Ints
from hexnb.analysis.transitions import TALLIES, Transitions

_MAX_SLOTS = 1 << 21
_SLOT_BITS = 9
"""More slots need fewer second draws, but no longer stay in the processor's cache."""
MET, MET_BITS = -1, 16
"""Stands for `Transitions.met` among the columns, and has this many bits."""


class Packing:
    """Packs a row of `Transitions` into one integer, so that one look-up gives all of it.

    From the lowest bit come the `stepwise` columns, then any group of encounters, then the other
    columns, then the end node, as the number of its first slot.
    The others have bits to spare, so they can be summed while packed.
    """

    def __init__(self, chain: Chain, stepwise: list[int]) -> None:
        counts = np.concatenate([table.counts for table in chain.tables.values()])
        self.units: list[int] = np.gcd.reduce(counts).clip(1).tolist()
        """Each column is held as a multiple of this."""
        self.units[: len(TALLIES)] = [1] * len(TALLIES)
        steps = chain.stepper.times.by_step()
        a_day = np.sum([np.max([chain.tables[t].most for t in times], 0) for times in steps], 0)
        self.most_change_a_day = int(a_day[stepwise].sum())
        most: list[int] = (a_day // self.units).tolist()

        widths = {column: most[column].bit_length() for column in stepwise}
        self.summed = [column for column, n in enumerate(most) if n and column not in widths]
        self.stock_bits = sum(widths.values())
        if any(table.met is not None for table in chain.tables.values()):
            widths[MET] = MET_BITS
        self.slot_bits = int(np.clip(np.log2(_MAX_SLOTS / chain.size), 2, _SLOT_BITS))
        self.node_shift = 63 - chain.size.bit_length() - self.slot_bits
        self.tally_shift = sum(widths.values())
        room = max(self.node_shift - self.tally_shift, 0) // max(len(self.summed), 1)
        self.days = ((1 << room) - 1) // max((most[column] for column in self.summed), default=1)
        """How many days can be summed before a column might overflow."""
        if not self.days:
            raise TooLargeError
        widths |= dict.fromkeys(self.summed, room)
        shifts = np.cumsum([0, *widths.values()]).tolist()
        self._fields = {
            column: (shift, (1 << widths[column]) - 1)
            for column, shift in zip(widths, shifts, strict=False)
        }
        self.tally_mask = (1 << self.node_shift) - (1 << self.tally_shift)

    def pack(self, table: Transitions) -> NDArray[np.int64]:
        packed = table.end << self.slot_bits << self.node_shift
        for column, (shift, _) in self._fields.items():
            if column != MET:
                packed += table.counts[:, column] // self.units[column] << shift
            elif table.met is not None:
                if table.met.max() >> MET_BITS:
                    raise TooLargeError
                packed += table.met << shift
        return packed

    def read(
        self, packed: NDArray[Any], column: int, out: NDArray[Any] | None = None
    ) -> NDArray[Any]:
        shift, mask = self._fields.get(column, (0, 0))
        field: NDArray[Any] = np.right_shift(packed, shift, out=out)
        field &= mask
        return field


class SamplingTable:
    """Every node has the same number of equally likely slots.

    The few slots that straddle two outcomes are marked, and settled by a second draw, so that no
    chance is rounded.
    """

    def __init__(self, table: Transitions, packing: Packing) -> None:
        self.nodes = int(table.start[-1]) + 1
        self.changes, self.meets = table.changes, table.met is not None and table.met.any()
        self._bits = packing.slot_bits
        firsts = np.searchsorted(table.start, np.arange(self.nodes))
        lasts = np.append(firsts[1:], len(table.start)) - 1
        reached = table.chance.cumsum()
        within = reached - np.append(0, reached)[firsts][table.start]
        self._edges = (table.start + within / within[lasts][table.start]) * (1 << self._bits)
        self._ways = packing.pack(table)
        self._slots = np.repeat(self._ways, np.diff(self._edges.astype(np.intp), prepend=0))
        # A marked slot holds the first outcome that ends within it, as a negative number.
        split = np.flatnonzero(self._edges % 1)
        slots = self._edges[split].astype(np.intp)
        first = np.append(True, slots[1:] > slots[:-1])[: len(slots)]
        self._slots[slots[first]] = ~split[first]

    def draw(self, slots: Ints, random: np.random.Generator) -> NDArray[np.int64]:
        """`slots` has the first slot of each trip's node, and is overwritten."""
        raw = random.bit_generator.random_raw(len(slots) // 4 + 1).view(np.uint16)
        raw >>= 16 - self._bits
        slots += raw[: len(slots)]
        drawn = self._slots.take(slots, mode="wrap")
        (split,) = (drawn < 0).nonzero()
        spots, ways = slots[split] + random.random(len(split)), ~drawn[split]
        ways += self._edges[ways] < spots
        (further,) = (self._edges[ways] < spots).nonzero()
        ways[further] = self._edges.searchsorted(spots[further])
        drawn[split] = self._ways[ways]
        return drawn
