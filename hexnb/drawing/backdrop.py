"""A picture that lies under a map, and the square pieces in which it is shown."""

import io
import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from hexnb.drawing.geometry import Box
from hexnb.grid import Cell, Point
from hexnb.markup.data_urls import data_url

_PIECE_PIXELS = 512


class Backdrop(ABC):
    """Its places and lengths are a drawing's, so its hexes lie exactly under the scene's."""

    outline: Sequence[Point]
    """Its corners."""
    resolution: float
    """Its own pixels to a unit of length."""

    @property
    def extent(self) -> Box:
        return Box.around(self.outline)

    @abstractmethod
    def covers(self, cell: Cell) -> bool:
        """Whether it shows this hex. Any other is drawn in hexnb's art."""

    @abstractmethod
    def covered(self, positions: NDArray[np.int64]) -> NDArray[np.bool_]:
        """`covers`, for many columns and rows at once."""

    @abstractmethod
    def draw(self, box: Box, size: tuple[int, int], paper: str) -> Image.Image:
        """A part of it as RGB, on paper of this colour."""


def piece_boxes(backdrop: Backdrop, within: Box, scale: float) -> Iterator[Box]:
    """The pieces that show in a box, at `scale` pixels to a unit. They overlap, to hide seams."""
    whole = Box(*(edge * scale for edge in backdrop.extent)).snapped(1)
    wanted = Box(*(edge * scale for edge in within)).within(whole)
    if wanted.width <= 0 or wanted.height <= 0:
        return
    spans = (
        range(int(whole[n]), math.ceil(wanted[n + 2]), _PIECE_PIXELS)[
            int(wanted[n] - whole[n]) // _PIECE_PIXELS :
        ]
        for n in (0, 1)
    )
    for x, y in product(*spans):
        piece = Box(x, y, x + _PIECE_PIXELS, y + _PIECE_PIXELS).grown(2).within(whole)
        yield Box(*(edge / scale for edge in piece))


def piece_url(backdrop: Backdrop, box: Box, scale: float, paper: str) -> str:
    size = max(round(box.width * scale), 1), max(round(box.height * scale), 1)
    backdrop.draw(box, size, paper).save(file := io.BytesIO(), "JPEG", quality=88, subsampling=0)
    return data_url(file.getvalue(), "jpeg")


def svg_image(url: str, box: Box) -> str:
    place = (
        f'x="{box.left:.7g}" y="{box.top:.7g}" width="{box.width:.7g}" height="{box.height:.7g}"'
    )
    return f'<image {place} preserveAspectRatio="none" href="{url}"/>'


def draw_backdrop(backdrop: Backdrop, within: Box, scale: float, paper: str) -> str:
    """The part within a box, as SVG."""
    boxes = (box.within(within) for box in piece_boxes(backdrop, within, scale))
    return "".join(svg_image(piece_url(backdrop, box, scale, paper), box) for box in boxes)
