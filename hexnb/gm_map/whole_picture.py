"""The GM's picture of the map, as the backdrop of a scene."""

import warnings
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from hexnb.drawing.backdrop import Backdrop
from hexnb.drawing.geometry import Box, plane_of
from hexnb.errors import StorageError
from hexnb.grid import Cell
from hexnb.pictures.pixels import (
    corners,
    holds_hexes,
    moved,
    pixels_of,
    stretch,
    to_box,
    to_picture,
)
from hexnb.world.map_picture import MapPicture


class WholePicture(Backdrop):
    def __init__(self, picture: MapPicture) -> None:
        self._file, self._plane = picture.image, plane_of(picture.grid)
        self._size = pixels_of(self._file, "gm").size
        self._matrix = to_picture(self._plane, picture.lattice)
        outline = moved(np.linalg.inv(self._matrix), corners(self._size))
        self.outline = [(x, y) for x, y in outline.tolist()]
        self.resolution = stretch(self._matrix)
        self._margin = picture.margin
        self._covers = lru_cache(30_000)(lambda cell: bool(self._holds(self._plane.point(cell))))

    def _holds(self, points: object) -> NDArray[np.bool_]:
        return holds_hexes(self._matrix, self._size, points)

    def covers(self, cell: Cell) -> bool:
        return cell not in self._margin and self._covers(cell)

    def covered(self, positions: NDArray[np.int64]) -> NDArray[np.bool_]:
        # The grid repeats every two columns and two rows.
        plane = self._plane
        first = np.array([[plane.point(plane.grid.cell(c, r)) for r in (0, 1)] for c in (0, 1)])
        held = self._holds(first[*(positions % 2).T] + positions // 2 * 2 * np.array(plane.pitch))
        margin = [complex(*plane.grid.position(cell)) for cell in self._margin]
        return held & ~np.isin(positions @ (1, 1j), margin)

    def draw(self, box: Box, size: tuple[int, int], paper: str) -> Image.Image:
        return pixels_of(self._file, "gm").draw(self._matrix @ to_box(box, size), size, paper)


@lru_cache(2)
def backdrop_of(picture: MapPicture | None) -> Backdrop | None:
    """The same one for as long as the picture and its grid stay the same."""
    try:
        return WholePicture(picture) if picture else None
    except StorageError as error:
        warnings.warn(f"{error} The map is drawn without it.", stacklevel=2)
        return None
