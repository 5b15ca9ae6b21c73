"""How a world's features are spread: land with none, and features that nothing leads to."""

from collections.abc import Collection, Iterable, Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import ndimage

from hexnb.analysis.checks.finding import Finding
from hexnb.analysis.map_arrays import columns_of, map_arrays, region_names
from hexnb.grid import Cell
from hexnb.rules import State
from hexnb.words import count, fold
from hexnb.world import Feature, World
from hexnb.world.records import WILDS

Mask = NDArray[np.bool_]
_ADJOINING = np.array([[0, 1, 1], [1, 1, 1], [1, 1, 0]], bool)
"""A hex and its neighbours, in axial coordinates."""
_SMALLEST_REGION = 7
_FAR_FROM_FEATURES, _SMALLEST_STRETCH = 3, 19
_FAR_FROM_LEADS = 2


class FeatureSpread:
    def __init__(self, world: World, cut_off: Collection[Cell]) -> None:
        self._world, self._hexes, arrays = world, columns_of(world), map_arrays(world)
        self._shape, self._spots = arrays.rows.shape, self._hexes.axial - arrays.corner
        self._index = pd.Index(self._hexes.cells, dtype=object)
        water = [name for name in world.terrain_names if world.terrain(name).going == "water"]
        self._land = ~pd.Index(self._hexes.terrains, dtype=object).isin(water)
        self._land &= ~self._among(cut_off)
        self._cut_off = cut_off

    def _among(self, cells: Iterable[Cell | None]) -> Mask:
        return np.asarray(self._index.isin(set(cells)))

    def _as_map(self, hexes: Mask) -> Mask:
        laid_out = np.zeros(self._shape, bool)
        laid_out[*self._spots[hexes].T] = True
        return laid_out

    def _near(self, hexes: Mask, steps: int) -> Mask:
        near = ndimage.binary_dilation(self._as_map(hexes), _ADJOINING, steps)
        return np.asarray(near[*self._spots.T])

    def empty_regions(self) -> Iterator[Finding]:
        """Named regions with no feature, and then any other stretch of land far from one."""
        keyed = self._among(feature.hex for feature in self._world.own.features)
        codes, names = pd.factorize(region_names(self._world, self._hexes))
        sizes, features = (np.bincount(codes[m], minlength=len(names)) for m in (self._land, keyed))
        named = np.array([fold(name) not in {"", WILDS} for name in names])
        empty = named & (features == 0) & (sizes >= _SMALLEST_REGION)
        for name, size, middle in self._groups(np.where(empty[codes] & self._land, codes, -1)):
            message = f"Its {count(size, 'hex')} of land have no feature. Add one."
            yield Finding("empty region", names[name], middle, message)
        # A map that has no key yet is plainly empty.
        if keyed.any():
            far = self._land & ~empty[codes] & ~self._near(keyed, _FAR_FROM_FEATURES)
            stretches = ndimage.label(self._as_map(far), _ADJOINING)[0][*self._spots.T] - 1
            message = f"No feature is within {_FAR_FROM_FEATURES} hexes of any of them. Add some."
            for _, size, middle in self._groups(stretches):
                if size >= _SMALLEST_STRETCH:
                    yield Finding("empty region", f"{count(size, 'hex')} of land", middle, message)

    def _groups(self, numbers: NDArray[np.intp]) -> Iterator[tuple[int, int, str]]:
        """Each group's number, size and middle hex, the largest first. Hexes in none have -1."""
        rows = np.flatnonzero(numbers >= 0)
        spots = pd.DataFrame(self._spots[rows], index=rows).assign(group=numbers[rows])
        groups = spots.groupby("group")
        q, r = (spots[[0, 1]] - groups.transform("mean")).to_numpy().T
        middles = pd.Series(q * q + q * r + r * r, index=rows).groupby(numbers[rows]).idxmin()
        sizes = groups.size().sort_values(ascending=False, kind="stable")
        for number, size in zip(sizes.index, sizes, strict=True):
            yield number, size, self._hexes.labels[middles[number]]

    def unlikely_features(self, state: State, start: Cell) -> Iterator[Finding]:
        """Hidden features that only a search on a whim would find."""
        own = self._world.own
        leads = {start, *(rumor.hex for rumor in own.rumors)}
        leads |= {rumor.cell for rumor in state.rumors.values()}
        leads |= {f.hex for f in own.features if _draws_a_party(f, state)}
        paths = {
            cell for path in own.paths if path.kind in {"road", "trail"} for cell in path.hexes
        }
        hidden = [
            f
            for f in own.features
            if f.visibility == "hidden" and not (f.hex in leads or f.hex in self._cut_off)
        ]
        near = self._near(self._among(leads | paths), _FAR_FROM_LEADS)
        passed = set(self._hexes.cells[near & self._among(f.hex for f in hidden)])
        for feature in hidden:
            if own.features.under(f"unlocked by:{feature.id}"):
                why = "It is the clue to another feature, but nothing leads to its hex."
            elif feature.hex not in passed:
                why = (
                    f"It is hidden, and more than {_FAR_FROM_LEADS} hexes from any road, trail or "
                    "place that a party would make for."
                )
            else:
                continue
            advice = "Give it a rumor or a clue, or put something overt beside it."
            label = self._world.grid.label(feature.hex)
            yield Finding("unlikely feature", feature.name, label, f"{why} {advice}")


def _draws_a_party(feature: Feature, state: State) -> bool:
    told = feature.unlocked_by or feature.id in state.clues or state.chart.knows(feature)
    return bool(told) or feature.visibility == "overt"
