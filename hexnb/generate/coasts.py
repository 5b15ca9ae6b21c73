"""Where the sea is. All the land that it leaves can be walked."""

import math

import numpy as np
from scipy.sparse import csgraph

from hexnb.generate.hex_array import Field, HexArray, Mask, Spots, follow, lowest

COASTS = {"shore": 0.3, "bay": 0.25, "peninsula": 0.15, "island": 0.1, "inland": 0.2}
"""Each with how often a seed picks it."""

_SEA_SHARE = {"shore": 0.2, "bay": 0.2, "peninsula": 0.33, "island": 0.42, "inland": 0}
_SMALLEST_WITH_WATER = 30
_LONGEST_ISTHMUS = 6


def has_room_for_water(patch: HexArray) -> bool:
    return patch.size >= _SMALLEST_WITH_WATER and min(patch.width, patch.height) > 3


def shape_coast(patch: HexArray, rng: np.random.Generator, coast: str) -> tuple[Field, Mask]:
    """The broad tilt of the country, and the sea that takes its lowest part."""
    x, y = (patch.points / (np.abs(patch.points).max(axis=0) + 1)).T
    turn = rng.uniform(0, math.tau)
    along, across = x * math.cos(turn) + y * math.sin(turn), y * math.cos(turn) - x * math.sin(turn)
    tilt = {
        "shore": 1.7 * along,
        "bay": 2.8 * np.hypot(0.6 * (along + 0.9), across),
        "peninsula": 1.1 * along - 3 * across**2,
        "island": -4.5 * np.sqrt(np.abs(x) ** 3 + np.abs(y) ** 3),
        "inland": 1.2 * along,
    }[coast]
    scale = max(math.sqrt(patch.size) / 4.5, 4)
    base = tilt + 0.6 * patch.noise(rng, scale, max(round(math.log2(scale)), 2))
    share = _SEA_SHARE[coast] * rng.uniform(0.7, 1.2) * has_room_for_water(patch)
    sea = lowest(base, np.ones(patch.size, bool), share)
    return base, without_islands(patch, _with_isthmuses(patch, sea))


def _stretches(patch: HexArray, water: Mask) -> tuple[Spots, Spots]:
    """The stretch of land that each spot is in, and each stretch's size. Water's have none."""
    a, b = patch.pairs
    dry = patch.graph(np.where(water[a] | water[b], np.inf, 1))
    count, stretch = csgraph.connected_components(dry, directed=False)
    return stretch.astype(np.intp), np.bincount(stretch[~water], minlength=count)


def _with_isthmuses(patch: HexArray, sea: Mask) -> Mask:
    """A neck of land joins each island that is large, or near, to the mainland."""
    stretch, sizes = _stretches(patch, sea)
    a, b = patch.pairs
    crossing = patch.graph(np.where(sea[a] | sea[b], 1, 1e-6))
    mainland = np.flatnonzero(stretch == sizes.argmax())[:1]
    away, back, _ = csgraph.dijkstra(
        crossing, False, mainland, return_predecessors=True, min_only=True
    )
    sea = sea.copy()
    for island in np.flatnonzero(sizes > 3):
        spot = int((stretch == island).argmax())
        if 1 < away[spot] < min(sizes[island], _LONGEST_ISTHMUS + sizes[island] / 50):
            sea[follow(back.astype(np.intp), spot)] = False
    return sea


def without_islands(patch: HexArray, water: Mask) -> Mask:
    """The water, with whatever it cuts off from the largest stretch of land drowned too."""
    stretch, sizes = _stretches(patch, water)
    return np.asarray(stretch != sizes.argmax())
