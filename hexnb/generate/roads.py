"""Where people settle, and the roads between them."""

import itertools
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import DisjointSet
from scipy.sparse import csgraph

from hexnb.generate.hex_array import Field, HexArray, Mask, Spots, follow
from hexnb.generate.land import Landform

HEARTLAND = 1500
"""So many hexes around the start are stocked in full, and the rest thinly."""

_THINLY = 0.15
_HEXES_A_SETTLEMENT = 65
_EFFORT = {"forest": 2.5, "desert": 2.5, "hills": 3.5, "jungle": 5, "swamp": 8, "mountains": 14}
_FARMED = ("plains", "grassland", "forest")


@dataclass(frozen=True)
class Country:
    settlements: list[int]
    """The start comes first."""
    towns: set[int]
    roads: list[list[int]]
    homeward: Spots
    """The next step on the easiest way to a settlement. Negative in one, and on water."""
    heartland: Mask

    def way_home(self, spot: int) -> list[int]:
        return follow(self.homeward, spot)


def stock_spots(
    patch: HexArray, heartland: Mask, appeal: Field, free: Mask, hexes_each: int, gap: float
) -> list[int]:
    """One spot for every so many free hexes of the heartland, and fewer beyond it."""
    near, far = free & heartland, free & ~heartland
    found = patch.scatter(appeal, near, -(-int(near.sum()) // hexes_each), gap)
    for spot in found:
        far[patch.within(spot, gap)] = False
    return found + patch.scatter(appeal, far, int(far.sum() * _THINLY / hexes_each), gap * 2.5)


def settle(patch: HexArray, land: Landform, rivers: Mask, rng: np.random.Generator) -> Country:
    """Place settlements and roads. The land around the settlements becomes farmland."""
    effort = pd.Series(land.terrain).map(_EFFORT).fillna(1).to_numpy(float)
    appeal = 1.2 * rivers + patch.beside(land.water) - 1.2 * np.log(effort)
    appeal += 1.5 * rng.random(patch.size)
    off_centre = np.hypot(*patch.points.T)
    central = appeal - 4 * off_centre / (off_centre.max() + 1) - 2 * patch.edge
    # The starting region should be mostly dry land, and on the map.
    _, tile = patch.tiles
    central += np.minimum(np.bincount(tile, ~land.water)[tile], 16) / 2
    start = int(np.where(land.water, -np.inf, central).argmax())

    from_start = patch.distances(start)
    heartland = np.zeros(patch.size, bool)
    heartland[np.argsort(from_start, kind="stable")[:HEARTLAND]] = True
    free = ~land.water & ~patch.edge & (from_start > 2.5) & (land.terrain != "mountains")
    appeal += 1.5 * np.exp(-from_start / 5)
    settlements = [start, *stock_spots(patch, heartland, appeal, free, _HEXES_A_SETTLEMENT, 4.1)]
    towns = set(settlements[::4])

    for spot in settlements:
        for near in [spot, *patch.around[spot].tolist()]:
            tilled = near == spot or rng.random() < (0.8 if spot in towns else 0.25)
            if tilled and land.terrain[near] in _FARMED:
                land.terrain[near] = "farmland"
    land.terrain[start] = "city"

    # Roads also leave the map, for the country goes on.
    border = ~land.water & patch.edge & (from_start > 4) & (effort < 3)
    exits = patch.scatter(rng.random(patch.size), border, 2, max(patch.width, patch.height) * 0.7)
    toil: Field = effort + 0.7 * rivers + 0.4 * rng.random(patch.size)
    toil[land.water] = np.inf
    roads, homeward = _roads(patch, toil, settlements, exits)
    return Country(settlements, towns, roads, homeward, heartland)


def _roads(
    patch: HexArray, effort: Field, settlements: list[int], exits: list[int]
) -> tuple[list[list[int]], Spots]:
    """One search from every settlement at once finds the easiest ways between neighbours."""
    a, b = patch.pairs
    steps = (effort[a] + effort[b]) / 2
    spent, previous, home = csgraph.dijkstra(
        patch.graph(steps), False, settlements, return_predecessors=True, min_only=True
    )
    homeward = previous.astype(np.intp)
    meet = (home[a] != home[b]) & (home[a] >= 0) & (home[b] >= 0)
    a, b = a[meet], b[meet]
    links = pd.DataFrame(
        {
            "effort": spent[a] + steps[meet] + spent[b],
            "one": np.minimum(home[a], home[b]),
            "other": np.maximum(home[a], home[b]),
            "a": a,
            "b": b,
        }
    )
    links = links.sort_values("effort", kind="stable").drop_duplicates(["one", "other"])

    joined = DisjointSet(settlements)
    linked: dict[int, set[int]] = {spot: set() for spot in settlements}
    usual = links["effort"].median()
    ways = []
    for cost, one, other, here, there in links.itertuples(index=False):
        # Beyond what joins everyone, an easy road is built where it saves a long way round.
        close = any(linked[near] & linked[other] for near in (one, *linked[one]))
        if joined.merge(one, other) or (cost < usual and not close):
            linked[one].add(other)
            linked[other].add(one)
            ways.append(follow(homeward, here)[::-1] + follow(homeward, there))
    return _without_overlap([*ways, *(follow(homeward, spot) for spot in exits)]), homeward


def _without_overlap(ways: list[list[int]]) -> list[list[int]]:
    """Ways that leave a settlement together share one road as far as the fork."""
    built: set[frozenset[int]] = set()
    roads = []
    for way in ways:
        new = [pair for pair in itertools.pairwise(way) if frozenset(pair) not in built]
        if new:
            roads.append([new[0][0], *(there for _, there in new)])
            built.update(map(frozenset, new))
    return roads
