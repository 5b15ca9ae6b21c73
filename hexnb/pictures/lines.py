"""Where a picture has lines, and which way they run."""

import numpy as np
from PIL import Image
from scipy import ndimage

from hexnb.pictures.geometry import Array

LINE = 0.45
"""The strength from which a line counts as drawn."""
# A difference between pixels that compression alone could make, summed over the channels.
_NOISE = 4.0


def line_field(image: Image.Image) -> Array:
    """For each pixel, the square of the unit vector along the line there, or near 0 if none.

    This is the structure tensor over its trace. Squaring makes both edges of a line agree, and
    dividing makes a faint grid count for as much as bold art.
    """
    shape = (image.height, image.width)
    straight, slanted, total = (np.zeros(shape, np.float32) for _ in range(3))
    for band in image.split():
        pixels = np.pad(np.asarray(band), 1, mode="edge").astype(np.int16)
        dx, dy = pixels[:, 2:] - pixels[:, :-2], pixels[2:] - pixels[:-2]
        # Scharr's weights, which favour no direction.
        x = (3 * (dx[:-2] + dx[2:]) + 10 * dx[1:-1]).astype(np.float32)
        y = (3 * (dy[:, :-2] + dy[:, 2:]) + 10 * dy[:, 1:-1]).astype(np.float32)
        slanted -= 2 * x * y
        x *= x
        y *= y
        straight += y - x
        total += y + x
    total = ndimage.uniform_filter(total, 3) + (16 * _NOISE) ** 2
    field = np.empty(shape, np.complex64)
    field.real = ndimage.uniform_filter(straight, 3) / total
    field.imag = ndimage.uniform_filter(slanted, 3) / total
    return field


def along(field: Array, direction: Array) -> Array:
    """From 1 for a line that runs in this direction, to -1 for one across it."""
    return np.asarray((field * np.conj(direction / np.abs(direction)) ** 2).real)
