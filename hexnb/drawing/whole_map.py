"""The whole land at once, as an array, for when it is seen from too far off to draw each hex."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from hexnb.drawing.places import is_place, notability
from hexnb.drawing.scene import Ground, Scene, Tile
from hexnb.grid import Cell


@dataclass(frozen=True, eq=False)
class TerrainArray:
    """Hex `n` is at `positions[n]`, a column and row, and has the ground `grounds[codes[n]]`.

    Where a position comes twice the later holds, and a code of -1 says that no hex is there.
    """

    positions: NDArray[np.int64]
    codes: NDArray[np.int64]
    grounds: Sequence[Ground]

    @classmethod
    def blank(cls) -> Self:
        return cls(np.empty((0, 2), np.int64), np.empty(0, np.int64), ())

    def adding(self, hexes: Iterable[tuple[tuple[int, int], Ground | None]]) -> "TerrainArray":
        codes = {ground: n for n, ground in enumerate(self.grounds)}
        rows = [(*at, codes.setdefault(g, len(codes)) if g else -1) for at, g in hexes]
        added = np.array(rows, np.int64).reshape(-1, 3)
        positions = np.concatenate([self.positions, added[:, :2]])
        return TerrainArray(positions, np.concatenate([self.codes, added[:, 2]]), list(codes))


class Way(NamedTuple):
    """A path through some cells, or a barrier between two."""

    kind: str
    cells: Sequence[Cell]
    barrier: bool = False


class LazyTiles(Mapping[Cell, Tile]):
    """Lazy tiles, which can tell of the whole map faster than by making every tile."""

    @abstractmethod
    def terrain_array(self) -> TerrainArray: ...

    @abstractmethod
    def landmarks(self) -> Sequence[Cell]:
        """The hexes worth naming from afar, the most notable first."""

    @abstractmethod
    def ways(self) -> Sequence[Way]: ...


def terrain_array(scene: Scene) -> TerrainArray:
    if isinstance(scene.tiles, LazyTiles):
        return scene.tiles.terrain_array()
    hexes = sorted(scene.tiles.items())
    return TerrainArray.blank().adding(
        (scene.grid.position(cell), tile.ground) for cell, tile in hexes
    )


def landmarks(scene: Scene) -> Sequence[Cell]:
    if isinstance(scene.tiles, LazyTiles):
        return scene.tiles.landmarks()
    places = [(cell, tile) for cell, tile in scene.tiles.items() if is_place(tile)]
    return [cell for cell, _ in sorted(places, key=lambda place: notability(*place))]


def ways(scene: Scene) -> Sequence[Way]:
    if isinstance(scene.tiles, LazyTiles):
        return scene.tiles.ways()
    links = set()
    for cell, tile in scene.tiles.items():
        links |= {Way("road", (min(cell, end), max(cell, end))) for end in tile.roads}
        links |= {Way("river", (min(cell, end), max(cell, end))) for end in tile.rivers}
        links |= {Way(kind, (min(cell, to), max(cell, to))) for kind, to in tile.paths}
        links |= {Way(k, (min(cell, to), max(cell, to)), True) for k, to, _ in tile.barriers}
    return sorted(link for link in links if all(cell in scene.tiles for cell in link.cells))
