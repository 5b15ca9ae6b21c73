"""Small copies of a handout, made from its visible pixels alone."""

import io

from PIL import Image, ImageStat

from hexnb.markup.data_urls import data_url
from hexnb.pictures.opening import open_picture

MOST_BYTES = 200_000
_ATTEMPTS = ((1600, 82), (1600, 65), (1200, 65), (900, 55), (600, 40))
"""The longest side and the quality. The first that fits in `MOST_BYTES` is used."""
_FAINTEST = 16
"""A pixel more transparent than this can't be seen, but could be recovered."""
_LIGHT_INK = 215


def players_copy(data: bytes) -> bytes:
    """A WebP file with no metadata and no transparency."""
    image = _flattened(open_picture(data, _ATTEMPTS[0][0]))
    for longest, quality in _ATTEMPTS:
        image.thumbnail((longest, longest))
        if len(copy := _webp(image, quality)) <= MOST_BYTES:
            break
    return copy


def preview(data: bytes, longest: int) -> str:
    """A `data:` address, for the GM."""
    copy = _webp(_flattened(open_picture(data, longest)), 75)
    return data_url(copy, "webp")


def _flattened(image: Image.Image) -> Image.Image:
    """Its pixels on a new sheet, which is dark if they would not show on a white one."""
    mask, paper = None, "white"
    if image.mode == "RGBA":
        mask = image.getchannel("A").point([0] * _FAINTEST + [*range(_FAINTEST, 256)])
        if mask.getbbox() and ImageStat.Stat(image.convert("L"), mask).mean[0] > _LIGHT_INK:
            paper = "#26231e"
    sheet = Image.new("RGB", image.size, paper)
    sheet.paste(image, mask=mask)
    return sheet


def _webp(image: Image.Image, quality: int) -> bytes:
    image.save(file := io.BytesIO(), "WEBP", quality=quality, method=2)
    return file.getvalue()
