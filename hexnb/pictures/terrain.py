"""Terrain by example: each hex takes the terrain of the example that it most resembles."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from scipy.spatial.distance import cdist

from hexnb.pictures.geometry import Array
from hexnb.pictures.lattice import Axial, Lattice
from hexnb.pictures.looks import looks_of
from hexnb.pictures.working_copy import WorkingCopy

Hex = TypeVar("Hex", bound=Hashable)


class TerrainGuess(NamedTuple, Generic[Hex]):
    """A terrain for every hex, and the hexes that the GM should check, most doubtful first."""

    terrain: dict[Hex, str]
    doubtful: list[Hex]


@dataclass(frozen=True, eq=False)
class HexLooks(Generic[Hex]):
    """Made once by `describe_hexes`, so that each guess is quick."""

    rows: Mapping[Hex, int]
    looks: Array

    def guess(self, examples: Mapping[Hex, str]) -> TerrainGuess[Hex]:
        """Examples keep their own terrain. Those that weren't described teach nothing."""
        known = {hex: terrain for hex, terrain in examples.items() if hex in self.rows}
        if not known:
            return TerrainGuess(dict(examples), list(self.rows))
        names = sorted(set(known.values()))
        kinds = np.array([names.index(terrain) for terrain in known.values()])
        apart = cdist(self.looks, self.looks[[self.rows[hex] for hex in known]])
        nearest = np.array([apart[:, kinds == n].min(axis=1) for n in range(len(names))])
        terrain = {hex: names[n] for hex, n in zip(self.rows, nearest.argmin(axis=0), strict=True)}
        ranked = np.sort(np.vstack([nearest, np.full(len(self.rows), 120)]), axis=0)
        doubt, hexes = nearest.min(axis=0) / (ranked[1] + 1e-6), list(self.rows)
        doubtful = [hexes[n] for n in np.argsort(-doubt) if doubt[n] > 0.75]
        return TerrainGuess(terrain | dict(examples), [h for h in doubtful if h not in known])


def describe_hexes(
    copy: WorkingCopy, lattice: Lattice, hexes: Mapping[Hex, Axial]
) -> HexLooks[Hex]:
    """`hexes` gives the (q, r) of each hex, under any name: a cell, a label or a position."""
    axial = np.array(list(hexes.values()), int).reshape(-1, 2)
    return HexLooks({hex: n for n, hex in enumerate(hexes)}, looks_of(copy, lattice, axial))
