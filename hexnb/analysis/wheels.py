"""Tables made ready to draw from: one look-up gives one number, which holds all that happened."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexnb.analysis.chain import Chain
from hexnb.analysis.survey import Ints
from hexnb.analysis.tables import TALLIES, Falls
from hexnb.errors import RuleError

_MAX_SLOTS = 1 << 21
_SLOT_BITS = 11


class Packing:
    """From the lowest bit: whether a night is to be paid, each gain, the tallies, and the node.

    The tallies have room to spare, so that they can be summed while still packed, and what
    the nodes add up to above them is never read. A node is held as the number of its first slot.
    Without `paying`, the lowest bit is left clear.
    """

    def __init__(self, chain: Chain, *, paying: bool) -> None:
        self._paying = paying
        a_day = sum(table.counts.max(axis=0) for table in chain.watches).tolist()  # type: ignore[union-attr]
        self.most = dict(zip((*TALLIES, *chain.resources), a_day, strict=True))
        widths = {name: int(self.most[name]).bit_length() for name in chain.resources}
        tallied = [name for name in TALLIES if self.most[name]]
        self.slot_bits = int(np.clip(np.log2(_MAX_SLOTS / chain.size), 2, _SLOT_BITS))
        self.node_shift = 63 - chain.size.bit_length() - self.slot_bits
        self.tally_shift = 1 + sum(widths.values())
        room = max(self.node_shift - self.tally_shift, 0) // max(len(tallied), 1)
        self.days = ((1 << room) - 1) // len(chain.watches)
        """How many days can be summed before a tally might overflow."""
        if not self.days:
            raise RuleError("A hunt here yields too much to simulate. Lower hunt_yield.")
        widths |= dict.fromkeys(tallied, room)
        shifts = np.cumsum([1, *widths.values()]).tolist()
        self.fields = {
            name: (shift, (1 << widths[name]) - 1)
            for name, shift in zip(widths, shifts, strict=False)
        }
        self.tally_mask = (1 << self.node_shift) - (1 << self.tally_shift)

    def pack(self, table: Falls) -> NDArray[np.int64]:
        weights = [1 << self.fields[name][0] if name in self.fields else 0 for name in self.most]
        weights[TALLIES.index("camps")] += self._paying
        return np.asarray(table.counts @ weights + (table.end << self.slot_bits << self.node_shift))

    def read(
        self, packed: NDArray[Any], name: str, out: NDArray[Any] | None = None
    ) -> NDArray[Any]:
        shift, mask = self.fields.get(name, (0, 0))
        field: NDArray[Any] = np.right_shift(packed, shift, out=out)
        field &= mask
        return field


class Wheel:
    """Every node has the same number of equally likely slots.

    The few slots that straddle two ways are marked, and settled by a second draw, so that no chance
    is rounded.
    """

    def __init__(self, table: Falls, packing: Packing) -> None:
        self.nodes = int(table.start[-1]) + 1
        self.pays = bool(table.counts[:, TALLIES.index("camps")].any())
        self._bits = packing.slot_bits
        firsts = np.searchsorted(table.start, np.arange(self.nodes))
        lasts = np.append(firsts[1:], len(table.start)) - 1
        reached = table.chance.cumsum()
        within = reached - np.append(0, reached)[firsts][table.start]
        self._edges = (table.start + within / within[lasts][table.start]) * (1 << self._bits)
        self._ways = packing.pack(table)
        self._slots = np.repeat(self._ways, np.diff(self._edges.astype(np.intp), prepend=0))
        # A marked slot holds the first way that ends within it, as a negative number.
        split = np.flatnonzero(self._edges % 1)
        slots = self._edges[split].astype(np.intp)
        first = np.append(True, slots[1:] > slots[:-1])[: len(slots)]
        self._slots[slots[first]] = ~split[first]

    def spin(self, slots: Ints, random: np.random.Generator) -> NDArray[np.int64]:
        """`slots` has the first slot of each trip's node, and is overwritten."""
        raw = random.bit_generator.random_raw(len(slots) // 4 + 1).view(np.uint16)
        raw >>= 16 - self._bits
        slots += raw[: len(slots)]
        fallen = self._slots.take(slots, mode="wrap")
        (split,) = (fallen < 0).nonzero()
        spots, ways = slots[split] + random.random(len(split)), ~fallen[split]
        ways += self._edges[ways] < spots
        (further,) = (self._edges[ways] < spots).nonzero()
        ways[further] = self._edges.searchsorted(spots[further])
        fallen[split] = self._ways[ways]
        return fallen
