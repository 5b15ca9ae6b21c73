"""Cuts the seen hexes out of a picture, so that no other pixel has any effect on the result.

Every other pixel is set to black first, and so is a strip inside the seen land's edge, since the
grid fits only so well. A JPEG also loses each block that reaches an unseen hex. What is lost
within a seen hex is filled with a haze, made from the pixels that were kept.
"""

from collections.abc import Collection, Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from hexnb.drawing.geometry import RADIUS, Box, plane_of
from hexnb.grid import Axial
from hexnb.pictures import pixels as px
from hexnb.pictures.jpeg import Blocks, brightness_of, mixing_of
from hexnb.world.map_picture import MapPicture

_STRIP = 0.04
"""Of a hex's radius."""
_HAZE_STEP, _HAZE_STEPS, _HAZE_BLUR = 10, 8, 2.4
"""The haze is worked out at points so many units apart, and as many of them beyond a piece."""
_NO_COLOUR = 190


class Cutter:
    def __init__(self, picture: MapPicture) -> None:
        self._file, self._plane = picture.image, plane_of(picture.grid)
        self.size = px.pixels_of(self._file, "players").size
        self.matrix = px.to_picture(self._plane, picture.lattice)
        self._mixing = mixing_of(self._file, self.size)
        pixel = 1 / float(np.linalg.svd(self.matrix[:2, :2], compute_uv=False).min())
        self._grown = 1 + _STRIP + 2 * pixel / RADIUS
        block = (self._mixing.colour.side + self._mixing.colour.spread) * pixel
        self._coarse_colour = self._mixing.colour != self._mixing.brightness and block > 15
        self.reach = self._grown * RADIUS + min(max(_HAZE_STEP * _HAZE_STEPS, block), 3 * RADIUS)
        """How far from a piece a hex's centre may lie, and still matter to it."""

    @cached_property
    def _brightness(self) -> NDArray[np.uint8]:
        return brightness_of(self._file)[..., None]

    def cut(self, box: Box, side: int, seen: Collection[Axial]) -> Image.Image:
        """A square of the picture, made from the pixels of these hexes alone."""
        colours = px.pixels_of(self._file, "players").level(0)
        image = self._kept(colours, self._mixing.colour, box, side, seen)
        if self._coarse_colour:
            # Small hexes would lose half their drawing to the larger blocks of colour.
            grey = self._kept(self._brightness, self._mixing.brightness, box, side, seen)
            image = Image.merge("YCbCr", (grey, *image.convert("YCbCr").split()[1:]))
        return image.convert("RGB")

    def _hexagons(
        self, mask: Image.Image, matrix: px.Matrix, hexes: Iterable[Axial], scale: float, ink: int
    ) -> None:
        pen, corners = ImageDraw.Draw(mask), np.array(self._plane.corners) * scale
        for axial in hexes:
            pen.polygon(px.moved(matrix, corners + self._plane.centre(axial)).ravel().tolist(), ink)

    def shape(self, box: Box, side: int, hexes: Iterable[Axial], scale: float) -> Image.Image:
        """A mask of some hexes. It is drawn at twice the size, for a smooth edge."""
        mask = Image.new("L", (2 * side, 2 * side))
        self._hexagons(mask, np.linalg.inv(px.to_box(box, mask.size)), hexes, scale, 255)
        return mask.reduce(2)

    def _allowed(self, part: Box, blocks: Blocks, seen: Collection[Axial]) -> NDArray[np.bool_]:
        """Which pixels of a part of the picture may be read."""
        side, (x, y), spread = blocks
        whole = Box(part.left - x, part.top - y, part.right - x, part.bottom - y)
        whole = whole.grown(spread).snapped(side)
        left, top = int(whole.left + x), int(whole.top + y)
        mask = Image.new("L", (int(whole.width), int(whole.height)))
        matrix = px.shift(-left, -top) @ self.matrix
        beside = {other for axial in seen for other in self._plane.around(axial)}.difference(seen)
        self._hexagons(mask, matrix, seen, self._grown, 1)
        self._hexagons(mask, matrix, beside, self._grown, 0)
        allowed = np.asarray(mask).view(bool)
        if side > 1:
            by_block = allowed.reshape(mask.height // side, side, -1, side).all(axis=(1, 3))
            allowed = by_block.repeat(side, 0).repeat(side, 1)
        for view in [allowed, allowed.T] * spread:
            view[1:] &= view[:-1].copy()
            view[:-1] &= view[1:].copy()
        x, y = int(part.left - left), int(part.top - top)
        return allowed[y : y + int(part.height), x : x + int(part.width)]

    def _kept(
        self, array: NDArray[np.uint8], blocks: Blocks, box: Box, side: int, seen: Collection[Axial]
    ) -> Image.Image:
        wide = box.grown(_HAZE_STEP * _HAZE_STEPS)
        few = (round(wide.width / _HAZE_STEP),) * 2
        coarse = self.matrix @ px.to_box(wide, few)
        left, top, right, bottom = px.source_box(coarse, few, self.size, 3)
        if right <= left or bottom <= top:
            return _image(np.full((side, side, array.shape[2]), _NO_COLOUR, np.uint8))
        allowed = self._allowed(Box(left, top, right, bottom), blocks, seen)
        kept = _image(array[top:bottom, left:right] * allowed[..., None])
        # From here on, nothing reads the picture.
        to_part = px.shift(-left, -top)
        fine = to_part @ self.matrix @ px.to_box(box, (side, side))
        drawn = px.resampled(kept, fine, (side, side))
        if allowed.all() and min(left, top, self.size[0] - right, self.size[1] - bottom) > 0:
            return drawn
        mask = Image.fromarray(allowed * np.uint8(255))
        haze = _haze(*(_blurred(layer, to_part @ coarse, few) for layer in (kept, mask)))
        inner = _HAZE_STEPS, _HAZE_STEPS, few[0] - _HAZE_STEPS, few[1] - _HAZE_STEPS
        haze = haze.resize(drawn.size, Image.Resampling.BILINEAR, inner)
        # Scaling overshoots at the cut. The mask needs room to do so too, or a pale line is left.
        share = _floats(px.resampled(mask.point(lambda n: n // 2), fine, drawn.size)) / 127
        sharp = _floats(drawn)
        filled = np.where(sharp < 255, sharp + (1 - share) * _floats(haze), sharp)
        return _image(filled.clip(0, 255).astype(np.uint8))


def _image(array: NDArray[np.uint8]) -> Image.Image:
    return Image.fromarray(array[..., 0] if array.shape[2] == 1 else array)


def _floats(image: Image.Image) -> NDArray[np.float32]:
    return np.atleast_3d(np.asarray(image, np.float32))


def _blurred(image: Image.Image, matrix: px.Matrix, size: tuple[int, int]) -> NDArray[np.float64]:
    step = max(int(px.stretch(matrix)), 1)
    small = _floats(px.resampled(image.reduce(step), px.scaling(1 / step) @ matrix, size))
    at = np.arange(size[0])
    bell = np.exp(-(((at[:, None] - at) / _HAZE_BLUR) ** 2) / 2)
    return np.asarray(np.moveaxis(bell @ np.moveaxis(small, 2, 0) @ bell, 0, 2))


def _haze(colour: NDArray[np.float64], weight: NDArray[np.float64]) -> Image.Image:
    """The mean of the kept pixels nearby, or grey where there are none."""
    mean = (colour + 0.02 * _NO_COLOUR) / (weight / 255 + 0.02)
    return _image(mean.clip(0, 255).astype(np.uint8))
