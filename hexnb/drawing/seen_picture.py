"""The players' picture, put together from its published pieces."""

import base64
import io
from collections.abc import Iterable
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from hexnb.drawing.backdrop import Backdrop
from hexnb.drawing.geometry import Box
from hexnb.errors import StorageError
from hexnb.grid import Cell, Grid, Point
from hexnb.players.known import PicturePiece

SIDE = 400
"""Of a piece's square, in a drawing's units. Published files depend on it, and on the overlap."""
_OVERLAP = 5
RESOLUTION = 0.8
"""Pixels to a unit, at most. It is the same for every picture, and so tells nothing of one."""


def square(column: int, row: int) -> Box:
    return Box(column * SIDE, row * SIDE, (column + 1) * SIDE, (row + 1) * SIDE).grown(_OVERLAP)


def squares_near(point: Point, reach: float) -> list[tuple[int, int]]:
    across, down = (range(int((n - reach) // SIDE), int((n + reach) // SIDE) + 1) for n in point)
    return list(product(across, down))


class SeenPicture(Backdrop):
    resolution = RESOLUTION

    def __init__(self, grid: Grid, pieces: Iterable[PicturePiece], cells: Iterable[Cell]) -> None:
        self._grid, self._pieces, self._cells = grid, tuple(pieces), frozenset(cells)
        columns, rows = zip(*((piece.column, piece.row) for piece in self._pieces), strict=True)
        self.outline = [square(min(columns), min(rows))[:2], square(max(columns), max(rows))[2:]]

    def covers(self, cell: Cell) -> bool:
        return cell in self._cells

    def covered(self, positions: NDArray[np.int64]) -> NDArray[np.bool_]:
        own = set(map(self._grid.position, self._cells))
        return np.array([(column, row) in own for column, row in positions.tolist()], bool)

    def draw(self, box: Box, size: tuple[int, int], paper: str) -> Image.Image:
        whole = Image.new("RGB", size, paper)
        scale = np.tile(np.array(size) / (box.width, box.height), 2)
        for piece in self._pieces:
            at = (np.array(square(piece.column, piece.row)) - box[:2] * 2) * scale
            # The whole pixels that it fills, and the part of it that fills them.
            left, top = np.maximum(np.ceil(at[:2]), 0).astype(int).tolist()
            right, bottom = np.minimum(np.floor(at[2:]), size).astype(int).tolist()
            if left < right and top < bottom:
                image = _decoded(piece.webp)
                share = ([(left, top), (right, bottom)] - at[:2]) / (at[2:] - at[:2])
                part = tuple((share.clip(0, 1) * image.size).ravel().tolist())
                fitted = image.resize((right - left, bottom - top), Image.Resampling.BICUBIC, part)
                whole.paste(fitted, (left, top), fitted)
        return whole


@lru_cache(64)
def _decoded(webp: str) -> Image.Image:
    try:
        image = Image.open(io.BytesIO(base64.b64decode(webp)), formats=["WEBP"])
        if max(image.size) <= 2 * SIDE:
            return image.convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError):
        pass
    raise StorageError("The map's picture is damaged. Ask the GM to publish again.")
