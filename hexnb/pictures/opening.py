"""Picture files: checking an upload, and decoding it upright and without its metadata."""

import io
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError
from PIL.ExifTags import Base

from hexnb.errors import StorageError
from hexnb.pictures import pdf
from hexnb.pictures.limits import check_size, too_big

_FORMATS = ("PNG", "JPEG", "WEBP")


class StoredPicture(NamedTuple):
    """A PNG, JPEG or WebP file that decodes, and its size when upright."""

    data: bytes
    width: int
    height: int


def page_count(data: bytes, name: str = "The picture") -> int:
    """A PDF's pages. Any other file has one."""
    return pdf.page_count(data, name) if pdf.is_pdf(data) else 1


def read_picture(data: bytes, name: str = "The picture", *, page: int = 1) -> StoredPicture:
    """What a campaign stores of a file: a picture as it is, or a page of a PDF as PNG.

    Pages count from 1. `name` is for the message of the `StorageError` that refuses a file.
    """
    if not pdf.is_pdf(data):
        return StoredPicture(data, *decode(data, 64, name)[1])
    image = pdf.draw_page(data, page, name)
    image.save(file := io.BytesIO(), "PNG", compress_level=3)
    return StoredPicture(file.getvalue(), *image.size)


def open_picture(data: bytes, longest: int | None = None) -> Image.Image:
    """A stored picture, upright, as RGB or RGBA, with no side over `longest` pixels."""
    return decode(data, longest)[0]


def decode(
    data: bytes, longest: int | None, name: str = "The picture"
) -> tuple[Image.Image, tuple[int, int]]:
    """As `open_picture`, with the size of the whole upright picture."""
    with _refusing(name):
        image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
        width, height = image.size
        check_size(width, height, name)
        box = None
        if longest and (draft := image.draft(None, _fitted(image.size, longest))):
            box = draft[1]
        image.load()
        turn = image.getexif().get(Base.Orientation)
        # Each step rebinds the name, so that no more than two copies are ever held.
        image = _as_rgb(image)
        image = _resized(image, _fitted((width, height), longest), box)
        if image.format == "WEBP":
            image = image.copy()  # Pillow's WebP file can't be used once its metadata has gone.
        set_upright(image, turn)
    return image, (height, width) if turn in range(5, 9) else (width, height)


def set_upright(image: Image.Image, turn: int | None) -> None:
    """Apply an EXIF orientation. All other metadata goes first, as Pillow may fail to copy it."""
    image.info = {}
    image.getexif().clear()
    if turn in range(2, 9):
        image.getexif()[Base.Orientation] = turn
        ImageOps.exif_transpose(image, in_place=True)


def on_paper(image: Image.Image, colour: str) -> Image.Image:
    """An RGB or RGBA picture as RGB, with this colour behind its transparent parts."""
    if image.mode == "RGB":
        return image
    paper = Image.new("RGB", image.size, colour)
    paper.paste(image, mask=image)
    return paper


@contextmanager
def _refusing(name: str) -> Iterator[None]:
    # Pillow warns of sizes that check_size allows, and of faulty metadata that it then skips.
    with warnings.catch_warnings(action="ignore"):
        try:
            yield
        except Image.DecompressionBombError:
            raise too_big(name) from None
        except UnidentifiedImageError:
            raise StorageError(
                f"{name} is not a PNG, JPEG, WebP or PDF file, or its start is damaged. "
                "Save it as one of those."
            ) from None
        except (OSError, SyntaxError, ValueError, EOFError) as error:
            raise StorageError(
                f"{name} is damaged or cut short. Download or save it again."
            ) from error


def _as_rgb(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":
        # Pillow's own conversion clips at 255, which would make nearly everything white.
        wide, clear = image, image.info.get("transparency")
        image = Image.frombytes("L", wide.size, wide.tobytes()[1::2])
        if clear is not None:
            image.info["transparency"] = clear >> 8
    if image.mode == "CMYK" and (profile := image.info.get("icc_profile")):
        screen = ImageCms.createProfile("sRGB")
        with suppress(ImageCms.PyCMSError):
            inks = io.BytesIO(profile)
            image = ImageCms.profileToProfile(image, inks, screen, outputMode="RGB") or image
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _fitted(size: tuple[int, int], longest: int | None) -> tuple[int, int]:
    scale = min(1, (longest or max(size)) / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _resized(
    image: Image.Image, size: tuple[int, int], box: tuple[float, float, float, float] | None
) -> Image.Image:
    if size == image.size:
        return image
    if image.mode == "RGBA" and (factor := image.width // size[0]) > 1:
        box = 0, 0, image.width / factor, image.height / factor
        image = _reduced_in_strips(image, factor)
    return image.resize(size, Image.Resampling.BICUBIC, box, reducing_gap=2)


def _reduced_in_strips(image: Image.Image, factor: int) -> Image.Image:
    """Pillow copies all of a transparent picture before it reduces any."""
    small = Image.new(image.mode, [math.ceil(side / factor) for side in image.size])
    rows = factor * max(256 // factor, 1)
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        small.paste(strip.reduce(factor), (0, top // factor))
    return small
