"""A rectangle of hexes as arrays, so that a million of them can be worked on at once."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, sparse
from scipy.spatial import KDTree

from hexnb.grid import Cell, Grid

Field: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]
Spots: TypeAlias = NDArray[np.intp]

_TILE_PERIOD = 19


def lowest(field: Field, among: Mask, share: float) -> Mask:
    """That share of `among` where the field is least."""
    spots = np.flatnonzero(among)
    found = np.zeros(len(field), bool)
    if count := round(share * len(spots)):
        found[spots[np.argpartition(field[spots], count - 1)[:count]]] = True
    return found


def follow(steps: Spots, spot: int) -> list[int]:
    """The way from a spot, taking each one's step until that is negative."""
    way = [spot]
    while steps[way[-1]] >= 0:
        way.append(int(steps[way[-1]]))
    return way


class HexArray:
    """Each hex is a spot: its number, counting down each column in turn from 0101."""

    def __init__(self, grid: Grid, width: int, height: int) -> None:
        self.grid, self.width, self.height = grid, width, height
        self.size = width * height
        self.points: Field = self._everywhere(grid.centre) / math.sqrt(3)
        """Centres, in hexes, with y growing southwards."""
        self.points -= self.points.mean(axis=0)
        self._axial: Spots = self._everywhere(grid.axial)

        first = grid.cell(1, 1)
        steps = np.array([grid.axial(cell) for cell in grid.neighbours(first)]) - grid.axial(first)
        q, r = (self._axial - self._axial.min(axis=0) + 1).T
        spots = np.full((q.max() + 2, r.max() + 2), -1)
        spots[q, r] = np.arange(self.size)
        around = np.stack([spots[q + dq, r + dr] for dq, dr in steps], axis=1)
        self.edge: Mask = np.asarray((around < 0).any(axis=1))
        self.around: Spots = np.where(around < 0, np.arange(self.size)[:, None], around)
        """Each spot's six neighbours. The spot itself stands in for one that is off the map."""
        spot, side = np.nonzero(around > np.arange(self.size)[:, None])
        self.pairs: tuple[Spots, Spots] = spot, around[spot, side]
        """Every two hexes that adjoin, once."""

    def _everywhere(self, place: Callable[[Cell], tuple[float, float]]) -> NDArray[Any]:
        """A hex's place is its column's plus its row's, so the grid is asked along two sides."""
        cell = self.grid.cell
        columns = np.array([place(cell(column, 1)) for column in range(1, self.width + 1)])
        rows = np.array([place(cell(1, row)) for row in range(1, self.height + 1)])
        return np.reshape(columns[:, None] + rows - rows[0], (-1, 2))

    @cached_property
    def labels(self) -> list[str]:
        rows = range(1, self.height + 1)
        return [self.grid.spell(x, y) for x in range(1, self.width + 1) for y in rows]

    @cached_property
    def tiles(self) -> tuple[Spots, Spots]:
        """The axial centres of the 19-hex tiles that touch the map, and each spot's tile."""
        grid, period = self.grid, range(_TILE_PERIOD)
        centres = np.array(
            [[grid.axial(grid.tile_centre(grid.at_axial(q, r))) for r in period] for q in period]
        )
        within = self._axial % _TILE_PERIOD
        found = self._axial - within + centres[within[:, 0], within[:, 1]]
        codes = found @ np.array([1 << 16, 1])
        _, first, tile = np.unique(codes, return_index=True, return_inverse=True)
        return found[first], tile

    def distances(self, spot: int) -> Field:
        """As the crow flies, in hexes."""
        return np.asarray(np.hypot(*(self.points - self.points[spot]).T))

    def beside(self, mask: Mask) -> Mask:
        return np.asarray(mask[self.around].any(axis=1))

    def blur(self, field: Field, times: int = 1) -> Field:
        for _ in range(times):
            field = (field + field[self.around].sum(axis=1)) / 7
        return field

    def noise(self, rng: np.random.Generator, scale: float, octaves: int = 1) -> Field:
        """Smooth chance with a spread of about 1, in lumps about `scale` hexes across."""
        total = np.zeros(self.size)
        for octave in range(octaves):
            turn = rng.uniform(0, math.tau)
            cos, sin = math.cos(turn), math.sin(turn)
            x, y = self.points.T * 2**octave / scale
            at = np.array([x * cos - y * sin, x * sin + y * cos])
            at += 1 + rng.random((2, 1)) - at.min(axis=1, keepdims=True)
            knots = rng.standard_normal(at.max(axis=1).astype(int) + 3)
            total += ndimage.map_coordinates(knots, at, order=2, prefilter=False) * 0.55**octave
        return total * 1.6

    def graph(self, weights: Field) -> sparse.csr_array:
        """The map as a graph with a weight for each of `pairs`. An infinite one is no link."""
        linked = np.isfinite(weights)
        ends = self.pairs[0][linked], self.pairs[1][linked]
        return sparse.csr_array((weights[linked], ends), shape=(self.size, self.size))

    @cached_property
    def _tree(self) -> KDTree:
        return KDTree(self.points, balanced_tree=False, compact_nodes=False)

    def axial_between(self, start: int, end: int) -> tuple[int, int]:
        dq, dr = (self._axial[end] - self._axial[start]).tolist()
        return dq, dr

    def within(self, spot: int, reach: float) -> list[int]:
        return list(self._tree.query_ball_point(self.points[spot], reach))

    def scatter(self, appeal: Field, free: Mask, count: int, gap: float) -> list[int]:
        """Up to `count` free spots, the most appealing first, each over `gap` from the others."""
        free, found = free.copy(), list[int]()
        spots = np.flatnonzero(free)
        for spot in spots[np.argsort(-appeal[spots], kind="stable")].tolist():
            if len(found) >= count:
                break
            if free[spot]:
                found.append(spot)
                free[self.within(spot, gap)] = False
        return found
