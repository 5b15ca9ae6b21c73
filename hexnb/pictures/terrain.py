"""Terrain by example: each hex takes the terrain of the example that it most resembles."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from hexnb.grid import Axial
from hexnb.pictures.geometry import Array, some
from hexnb.pictures.lattice import Lattice
from hexnb.pictures.looks import looks_of
from hexnb.pictures.working_copy import WorkingCopy

HexName = TypeVar("HexName", bound=Hashable)

_UNLIKE = 45.0
_DOUBTFUL = 0.85


class TerrainGuess(NamedTuple, Generic[HexName]):
    """A terrain for every hex, and the hexes that the GM should check, most doubtful first."""

    terrain: dict[HexName, str]
    doubtful: list[HexName]


@dataclass(frozen=True, eq=False)
class HexLooks(Generic[HexName]):
    """Made once by `describe_hexes`, so that each guess is quick."""

    rows: Mapping[HexName, int]
    looks: Array

    def guess(self, examples: Mapping[HexName, str]) -> TerrainGuess[HexName]:
        """Examples keep their own terrain. Those that weren't described teach nothing."""
        known = {hex: terrain for hex, terrain in examples.items() if hex in self.rows}
        if not known:
            return TerrainGuess(dict(examples), list(self.rows))
        names = sorted(set(known.values()))
        kinds = np.array([names.index(terrain) for terrain in known.values()])
        examples_looks = self.looks[[self.rows[hex] for hex in known]]
        nearest = np.array(
            [_distances(self.looks, examples_looks[kinds == n]) for n in range(len(names))]
        )
        hexes = list(self.rows)
        terrain = {hex: names[n] for hex, n in zip(hexes, nearest.argmin(axis=0), strict=True)}
        # A hex is doubtful if another terrain is nearly as close, or if no example is close.
        first, second = np.sort(np.vstack([nearest, np.full(len(hexes), _UNLIKE)]), axis=0)[:2]
        doubt = np.maximum(first / (second + 1e-6), nearest.min(axis=0) / _UNLIKE)
        order = np.argsort(-doubt, kind="stable")[: (doubt > _DOUBTFUL).sum()]
        doubtful = [hexes[n] for n in order if hexes[n] not in known]
        return TerrainGuess(terrain | dict(examples), doubtful)


def _distances(looks: Array, examples: Array) -> Array:
    """From each look to the nearest example. A key may give thousands, so this is one product."""
    examples = some(examples, 200)
    squares = ((examples**2).sum(axis=1) - 2 * looks @ examples.T).min(axis=1)
    return np.asarray(np.sqrt((squares + np.einsum("ij,ij->i", looks, looks)).clip(0)))


def describe_hexes(
    copy: WorkingCopy, lattice: Lattice, hexes: Mapping[HexName, Axial]
) -> HexLooks[HexName]:
    """`hexes` gives the (q, r) of each hex, under any name: a cell, a label or a position."""
    axial = np.array(list(hexes.values()), int).reshape(-1, 2)
    return HexLooks({hex: n for n, hex in enumerate(hexes)}, looks_of(copy, lattice, axial))
