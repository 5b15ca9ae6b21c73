"""How each hex of a picture looks, as a row of numbers. Like hexes have rows that lie close."""

import numpy as np
from PIL import Image, ImageFilter
from scipy import ndimage
from scipy.spatial.distance import cdist

from hexnb.pictures.geometry import Array, inner_points, points, some
from hexnb.pictures.lattice import Lattice
from hexnb.pictures.working_copy import WorkingCopy

_SPACING = 40
# From red, green and blue to lightness, red against green, and yellow against blue.
_OPPONENTS = np.array([[0.3, 0.59, 0.11], [1, -1, 0], [0.5, 0.5, -1]], np.float32).T
# Low and high percentiles would be those of lettering.
_PERCENTILES = (30, 45, 60, 75)


def looks_of(copy: WorkingCopy, lattice: Lattice, hexes: Array) -> Array:
    """For each (q, r): its ground's colour, its symbol's colour, and a thumbnail of the symbol.

    Distances between rows are roughly in levels of 255.
    """
    copy = copy.with_spacing(lattice, _SPACING)
    lattice = copy.to_copy(lattice)

    def colours(image: Image.Image, offsets: Array) -> Array:
        at = points(lattice, hexes[:, None] + offsets) - (0.5 + 0.5j)
        bands = [
            ndimage.map_coordinates(np.asarray(band), [at.imag, at.real], np.float32, 1, "nearest")
            for band in image.split()
        ]
        return np.asarray(np.stack(bands, axis=-1) @ _OPPONENTS)

    whole = colours(copy.image, inner_points(0.88, int(np.clip(lattice.spacing / 3, 4, 12))))
    ground = np.percentile(whole, _PERCENTILES, axis=1)
    usual = np.median(whole, axis=1)
    blurred = copy.image.filter(ImageFilter.GaussianBlur(lattice.spacing / 25))
    symbol = colours(blurred, inner_points(0.55, 4)).mean(axis=1) - usual
    thumbnail = colours(blurred, inner_points(0.7, 5))[..., 0] - usual[:, None, 0]
    looks = np.hstack(
        [*ground / np.sqrt(len(ground)), symbol, thumbnail / np.sqrt(thumbnail.shape[1])]
    )
    return np.asarray(looks * _reliability(looks))


def _reliability(looks: Array) -> Array:
    """For each column, from 1 if look-alike hexes agree on it, to 0 if they differ as any two do.

    This leaves out the printed number, wherever it is, and the wobble of hand-drawn symbols.
    """
    if len(looks) < 12:
        return np.ones(looks.shape[1])
    looks = some(looks, 800)
    nearest = np.argsort(cdist(looks, looks), axis=1)[:, 1:4]
    noise = ((looks[:, None] - looks[nearest]) ** 2).mean(axis=(0, 1))
    return np.asarray(1 - np.sqrt(noise / (2 * looks.var(axis=0) + 1e-6)).clip(0, 1))
