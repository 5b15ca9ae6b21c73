"""Decoded map pictures, kept at three bytes a pixel, and parts of them resampled."""

import math
import threading
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from hexnb.drawing.geometry import RADIUS, Box, Plane
from hexnb.drawing.palette import LIGHT
from hexnb.pictures.lattice import Lattice
from hexnb.pictures.opening import on_paper, open_picture

Matrix: TypeAlias = NDArray[np.floating[Any]]
"""An affine map, as 3 × 3."""

_STRIP = 256
_LEAST_MARGIN = 0.3 * RADIUS
"""A hex whose centre is nearer a picture's edge than this is mostly missing from it."""
_MOST_SKIPPED = 1.3
"""Pixels read to a pixel drawn, beyond which bicubic sampling would break up thin lines."""


class Pixels:
    """Transparent parts lie on light paper, since black ink would be lost on dark."""

    def __init__(self, file: bytes) -> None:
        self.file, image = file, open_picture(file)
        self.size = width, height = image.size

        def strip(top: int) -> Image.Image:
            return on_paper(image.crop((0, top, width, min(top + _STRIP, height))), LIGHT.paper)

        self._levels = [_from_strips(self.size, strip)]
        self._lock = threading.Lock()

    def level(self, halvings: int) -> NDArray[np.uint8]:
        with self._lock:
            while len(self._levels) <= halvings:
                self._levels.append(_halved(self._levels[-1]))
        return self._levels[halvings]

    def draw(self, matrix: Matrix, size: tuple[int, int], paper: str) -> Image.Image:
        """`matrix` leads from the pixels drawn to the picture's."""
        halvings = max(int(math.log2(stretch(matrix))), 0)
        level, matrix = self.level(halvings), scaling(0.5**halvings) @ matrix
        left, top, right, bottom = source_box(matrix, size, level.shape[1::-1], 8)
        if right <= left or bottom <= top:
            return Image.new("RGB", size, paper)
        part = Image.fromarray(level[top:bottom, left:right])
        return resampled(part, shift(-left, -top) @ matrix, size, paper)


def _from_strips(size: tuple[int, int], strip: Callable[[int], Image.Image]) -> NDArray[np.uint8]:
    """A strip at a time, so that no further whole copy is ever held."""
    array = np.empty((size[1], size[0], 3), np.uint8)
    for top in range(0, size[1], _STRIP):
        array[top : top + _STRIP] = np.asarray(strip(top))
    return array


def _halved(array: NDArray[np.uint8]) -> NDArray[np.uint8]:
    size = (array.shape[1] + 1) // 2, (array.shape[0] + 1) // 2
    return _from_strips(size, lambda y: Image.fromarray(array[2 * y : 2 * (y + _STRIP)]).reduce(2))


_held: dict[str, Pixels] = {}
_decoding = threading.Lock()


def pixels_of(file: bytes, audience: str) -> Pixels:
    """One picture is kept for each audience. The old one goes before the new one is decoded."""
    with _decoding:
        if audience not in _held or _held[audience].file != file:
            _held.pop(audience, None)
            same = [pixels for pixels in _held.values() if pixels.file == file]
            _held[audience] = same[0] if same else Pixels(file)
        return _held[audience]


def scaling(across: float, down: float | None = None) -> Matrix:
    return np.diag([across, down or across, 1.0])


def shift(x: float, y: float) -> Matrix:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1.0]])


def stretch(matrix: Matrix) -> float:
    return math.sqrt(abs(np.linalg.det(matrix)))


def to_picture(plane: Plane, lattice: Lattice) -> Matrix:
    """From a drawing's units to a picture's pixels."""
    (qx, qy), (rx, ry) = 2 * np.array(plane.edges[2:4])
    steps = [[lattice.qx, lattice.rx, lattice.x], [lattice.qy, lattice.ry, lattice.y], [0, 0, 1]]
    return np.asarray(steps @ np.linalg.inv([[qx, rx, 0], [qy, ry, 0], [0, 0, 1]]), np.float64)


def to_box(box: Box, size: tuple[int, int]) -> Matrix:
    """From the pixels of an image of a box to the drawing's units."""
    return shift(box.left, box.top) @ scaling(box.width / size[0], box.height / size[1])


def moved(matrix: Matrix, points: object) -> NDArray[np.float64]:
    return np.asarray(np.asarray(points) @ matrix[:2, :2].T + matrix[:2, 2])


def holds_hexes(matrix: Matrix, size: tuple[int, int], centres: object) -> NDArray[np.bool_]:
    """Whether a picture of this size shows the hexes at these points of a drawing."""
    at, margin = moved(matrix, centres), _LEAST_MARGIN * stretch(matrix)
    return np.asarray(((at >= margin) & (at <= np.array(size) - margin)).all(axis=-1))


def corners(size: tuple[int, ...]) -> list[tuple[int, int]]:
    return [(0, 0), (size[0], 0), (size[0], size[1]), (0, size[1])]


def source_box(
    matrix: Matrix, size: tuple[int, int], bounds: tuple[int, ...], margin: float
) -> tuple[int, ...]:
    """The pixels of a picture that an image of this size is drawn from. There may be none."""
    box = Box.around(moved(matrix, corners(size)).tolist()).grown(margin).snapped(1)
    return tuple(map(int, box.within(Box(0, 0, *bounds))))


def resampled(
    image: Image.Image, matrix: Matrix, size: tuple[int, int], paper: str | None = None
) -> Image.Image:
    steps = np.maximum(np.hypot(*matrix[:2, :2].T) / _MOST_SKIPPED, 1)
    if steps.max() > 1:
        width, height = (math.ceil(side) for side in image.size / steps)
        matrix = scaling(width / image.width, height / image.height) @ matrix
        image = image.resize((width, height), Image.Resampling.LANCZOS)
    numbers = matrix[:2].ravel().tolist()
    return image.transform(
        size, Image.Transform.AFFINE, numbers, Image.Resampling.BICUBIC, fillcolor=paper
    )
