"""The lie of the land: sea, ranges, drainage and what grows."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import csgraph

from hexnb.generate.coasts import has_room_for_water, shape_coast, without_islands
from hexnb.generate.hex_array import Field, HexArray, Mask, Spots, lowest

# Each with how often a seed picks it.
CLIMATES = {"temperate": 0.5, "northern": 0.2, "arid": 0.15, "tropical": 0.15}

# For each climate: its lowland terrains from driest to wettest with their shares, and its swamps'.
_COVER = {
    "temperate": ({"plains": 0.27, "grassland": 0.3, "forest": 0.43}, 0.08),
    "northern": ({"barren": 0.17, "plains": 0.28, "forest": 0.55}, 0.1),
    "arid": (
        {"desert": 0.36, "barren": 0.13, "plains": 0.27, "grassland": 0.16, "forest": 0.08},
        0.03,
    ),
    "tropical": ({"plains": 0.12, "grassland": 0.26, "forest": 0.2, "jungle": 0.42}, 0.11),
}
# For maps of these sizes, how many hexes of rain make a river.
_CATCHMENT = (0, 700, 3000, 30_000), (5, 22, 30, 70)
_BROAD = 45
"""The size, in hexes, of a wet or dry belt, or of a stretch of rugged country."""


@dataclass(frozen=True)
class Landform:
    terrain: NDArray[np.object_]
    level: Field
    """Height, with hollows filled to the brim, so that it falls all the way along `drain`."""
    drain: Spots
    """The spot that each drains into, or -1 where water leaves the map or has reached the sea."""
    river: Mask
    water: Mask


def shape_land(patch: HexArray, rng: np.random.Generator, coast: str, climate: str) -> Landform:
    base, sea = shape_coast(patch, rng, coast)
    height = _with_ranges(patch, rng, base, sea)
    drain, order = _drainage(patch, height, sea)
    level = _filled(height, drain, order)
    hollow = level - height

    lakes = lowest(-hollow, ~sea, rng.uniform(0.004, 0.025)) & (hollow > 0.05)
    water = without_islands(patch, sea | lakes) if has_room_for_water(patch) else sea
    rugged = rng.uniform(0.8, 1.3)
    hills = lowest(-level, ~water, 0.27 * rugged)
    mountains = lowest(-level, ~water, 0.1 * rugged)

    # Rain falls where the wind climbs, and leaves a dry shadow behind a range.
    upwind = patch.around[:, rng.integers(6)]
    climb = patch.blur(level - level[upwind[upwind]], 2)
    wet = patch.noise(rng, 6.5, 3) + 0.6 * climb + 0.6 * patch.blur(water.astype(float), 3)
    wet += 0.9 * patch.noise(rng, _BROAD)
    flow = _flow(np.where(water, 0.3, 1 + hills + mountains * 1.0), drain, order)
    least = np.interp(patch.size, *_CATCHMENT) * (1.5 if climate == "arid" else 1)
    river = (flow >= least) & ~water
    wet += 0.8 * patch.blur(river.astype(float))

    cover, swampy = _COVER[climate]
    low = ~water & ~hills
    terrain = np.full(patch.size, "water", dtype=object)
    share = 1.0
    for name, part in reversed(cover.items()):
        terrain[lowest(wet, low, share)] = name
        share -= part
    sodden = 0.5 * wet + 2 * patch.blur(np.minimum(hollow, 0.3) + 0.5 * river) - 0.5 * level
    sodden += 0.7 * patch.noise(rng, 4)
    terrain[lowest(-patch.blur(sodden), low, swampy * rng.uniform(0.6, 1.4))] = "swamp"
    terrain[hills], terrain[mountains] = "hills", "mountains"
    return Landform(terrain, level, drain, river, water)


def _with_ranges(patch: HexArray, rng: np.random.Generator, base: Field, sea: Mask) -> Field:
    """Ranges follow the line where a smooth field crosses zero, so they are long and thin."""
    fold = patch.noise(rng, min(max(math.sqrt(patch.size) / 2.6, 5), 18), 2)
    fold -= np.median(fold[~sea])
    slope = patch.blur(np.ptp(fold[patch.around], axis=1) / 2, 2) + 0.03
    from_crest = np.abs(fold / slope + 0.8 * patch.noise(rng, 3))
    uplift = 0.9 + 0.5 * patch.noise(rng, 8) + 0.25 * patch.noise(rng, _BROAD)
    ridge = np.exp(-from_crest / 2.2) * np.clip(uplift, 0, 1.5)
    inland = np.clip(1 - 2 * patch.blur(sea.astype(float), 5), 0.1, 1)
    rise = np.sqrt(np.maximum(base - base[~sea].min(), 0))
    height = 0.7 * rise + inland * (2.2 * ridge + 0.16 * patch.noise(rng, 1.8))
    return np.where(sea, -1, np.maximum(height, 0) + 1e-4 * rng.random(patch.size))


def _drainage(patch: HexArray, height: Field, sea: Mask) -> tuple[Spots, list[int]]:
    """Where each spot drains, and the spots with every one after the one that it drains into.

    Water leaves a hollow by its lowest pass, which is the way that a minimum spanning tree takes.
    """
    a, b = patch.pairs
    inner = ~(sea[a] & sea[b])
    a, b = a[inner], b[inner]
    passes = 3 + np.maximum(height[a], height[b]) + 1e-6 * np.minimum(height[a], height[b])
    beyond, ways_out = patch.size, np.flatnonzero(sea | patch.edge)
    # The land goes on past the edge and is taken to rise a little, so most rivers find the sea.
    leaving = np.where(sea, 1, 3.1 + height)[ways_out]
    ends = np.r_[a, ways_out], np.r_[b, np.full(len(ways_out), beyond)]
    graph = sparse.csr_array((np.r_[passes, leaving], ends), shape=(beyond + 1,) * 2)
    tree = csgraph.minimum_spanning_tree(graph)
    order, drain = csgraph.breadth_first_order(tree, beyond, directed=False)
    return np.where(drain == beyond, -1, drain)[:-1].astype(np.intp), order[1:].tolist()


def _filled(height: Field, drain: Spots, order: list[int]) -> Field:
    level, below = height.tolist(), drain.tolist()
    for spot in order:
        if below[spot] >= 0 and level[spot] <= level[below[spot]]:
            level[spot] = level[below[spot]] + 1e-9
    return np.array(level)


def _flow(rain: Field, drain: Spots, order: list[int]) -> Field:
    # The extra place at the end takes what drains to -1.
    flow, below = [*rain.tolist(), 0.0], drain.tolist()
    for spot in reversed(order):
        flow[below[spot]] += flow[spot]
    return np.array(flow[:-1])


def river_courses(land: Landform) -> list[list[int]]:
    """Each river from its source down to water, the map's edge or a longer river."""
    drain, wet = land.drain.tolist(), set(np.flatnonzero(land.river).tolist())
    feeders = {drain[spot]: spot for spot in np.argsort(land.level, kind="stable").tolist()}
    courses = []
    for source in sorted(wet - {drain[spot] for spot in wet}):
        course = [feeders[source], source] if source in feeders else [source]
        while course[-1] in wet and drain[course[-1]] >= 0:
            course.append(drain[course[-1]])
        courses.append(course)
    taken: set[int] = set()
    rivers = []
    for course in sorted(courses, key=len, reverse=True):
        end = next((n for n, spot in enumerate(course) if n and spot in taken), len(course) - 1)
        if end >= 3:
            rivers.append(course[: end + 1])
            taken.update(course[1 : end + 1])
    return rivers
