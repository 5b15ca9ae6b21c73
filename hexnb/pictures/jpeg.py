"""How a JPEG mixes its pixels: each depends on all the others in its block."""

import io
import warnings
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.ExifTags import Base
from PIL.JpegImagePlugin import JpegImageFile

from hexnb.pictures.opening import set_upright

_SIDE = 8


class Blocks(NamedTuple):
    side: int = 1
    origin: tuple[int, int] = (0, 0)
    """A corner of one block, in the upright picture."""
    spread: int = 0
    """How many pixels beyond a block its colours reach."""


class Mixing(NamedTuple):
    colour: Blocks = Blocks()
    brightness: Blocks = Blocks()
    """Smaller than those of colour, in most JPEGs."""


def mixing_of(file: bytes, size: tuple[int, int]) -> Mixing:
    """`size` is the picture's when upright. A file of another kind has blocks of one pixel."""
    with warnings.catch_warnings(action="ignore"):
        image = Image.open(io.BytesIO(file))
        if not isinstance(image, JpegImageFile):
            return Mixing()
        turn = image.getexif().get(Base.Orientation)
    origin = size[0] * (turn in {2, 3, 6, 7}), size[1] * (turn in {3, 4, 7, 8})
    samples = [(layer[1], layer[2]) for layer in image.layer]
    most = int(np.lcm.reduce(np.ravel(samples)))
    colour = Blocks(_SIDE * most, origin, most if most > 1 else 0)
    apart = image.mode == "RGB" and set(samples[1:]) == {(1, 1)}
    return Mixing(colour, Blocks(_SIDE, origin) if apart else colour)


def brightness_of(file: bytes) -> NDArray[np.uint8]:
    """A JPEG's own brightness channel, upright, which its colour channels haven't touched."""
    with warnings.catch_warnings(action="ignore"):
        image = Image.open(io.BytesIO(file), formats=["JPEG"])
        image.draft("L", None)
        image.load()
        turn, grey = image.getexif().get(Base.Orientation), image.copy()
    set_upright(grey, turn)
    return np.asarray(grey)
