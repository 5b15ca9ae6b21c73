"""Foundry's ranges may overlap or leave gaps. These give the same odds with neither."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexnb.dice import Notation
from hexnb.dice.notation import MAX_TOTALS


class DrawnRange(NamedTuple):
    low: int
    high: int
    results: tuple[int, ...]
    """The position of each result that is drawn."""


def split_overlaps(spans: Sequence[tuple[int, int]]) -> Iterator[DrawnRange]:
    """Foundry draws every result whose range holds the roll."""
    edges: dict[int, set[int]] = defaultdict(set)
    for result, (low, high) in enumerate(spans):
        edges[low].add(result)
        edges[high + 1].add(result)
    drawn: set[int] = set()
    for low, beyond in itertools.pairwise(sorted(edges)):
        drawn ^= edges[low]
        if drawn:
            yield DrawnRange(low, beyond - 1, tuple(sorted(drawn)))


def close_gaps(ranges: Sequence[DrawnRange], dice: Notation) -> list[DrawnRange]:
    """Foundry rerolls a gap. These ranges of one die, from 1, have the odds that that gives.

    Empty if there is no gap, or nothing but gaps.
    """
    faces = [[p for face, p in dice.chances.items() if r.low <= face <= r.high] for r in ranges]
    if sum(map(len, faces)) in {0, len(dice.chances)}:
        return []
    ways = math.prod(term.sides**term.dice for term in dice.terms)
    if ways > MAX_TOTALS:
        # No die is that large, so the odds are rounded to the largest there is.
        ways = int((MAX_TOTALS - len(ranges)) / sum(map(sum, faces)))
    weights = [max(round(sum(chances) * ways), 1) if chances else 0 for chances in faces]
    tops = itertools.accumulate(weights)
    return [
        DrawnRange(top - weight + 1, top, old.results)
        for old, weight, top in zip(ranges, weights, tops, strict=True)
        if weight
    ]
