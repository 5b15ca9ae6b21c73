"""Picture files: checking an upload, decoding it upright, and encoding a copy with no metadata."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple, TypeAlias

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError
from PIL.ExifTags import Base
from PIL.WebPImagePlugin import WebPImageFile

from hexnb.errors import StorageError
from hexnb.pictures import pdf
from hexnb.pictures.limits import check_size, too_big

Progress: TypeAlias = Callable[[float, str], None]
"""Takes the fraction done, and words for the step that is starting."""

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".pdf")
_FORMATS = ("PNG", "JPEG", "WEBP")


class StoredPicture(NamedTuple):
    """A PNG, JPEG or WebP file that decodes, and its size when upright."""

    data: bytes
    width: int
    height: int


def no_progress(fraction: float, words: str) -> None:
    """The `Progress` of a caller that shows none."""


def page_count(data: bytes, name: str = "The picture") -> int:
    """A PDF's pages. Any other file has one."""
    return pdf.page_count(data, name) if pdf.is_pdf(data) else 1


def read_picture(
    data: bytes, name: str = "The picture", *, page: int = 1, progress: Progress = no_progress
) -> StoredPicture:
    """What a campaign stores of a file: a picture as it is, or a page of a PDF as PNG.

    Pages count from 1. `name` is for the message of the `StorageError` that refuses a file.
    """
    if pdf.is_pdf(data):
        progress(0, f"Drawing page {page}")
        image = pdf.draw_page(data, page, name)
        progress(0.5, "Compressing the picture")
        image.save(file := io.BytesIO(), "PNG", compress_level=3)
        stored = StoredPicture(file.getvalue(), *image.size)
    else:
        progress(0, "Reading the picture")
        stored = StoredPicture(data, *decode(data, 64, name)[1])
    progress(1, "Read the picture")
    return stored


def open_picture(data: bytes, longest: int | None = None) -> Image.Image:
    """A stored picture, upright, as RGB or RGBA, with no side over `longest` pixels."""
    return decode(data, longest)[0]


def encode_picture(image: Image.Image, longest: int | None = None) -> tuple[bytes, str]:
    """An RGB or RGBA picture's pixels and nothing else, as a file and its media type.

    It is a PNG if it has transparency or few colours, and otherwise a JPEG.
    """
    plain = _resized(image, _fitted(image.size, longest), None)
    plain = image.copy() if plain is image else plain
    plain.info = {}
    file = io.BytesIO()
    transparent = plain.mode == "RGBA" and plain.getchannel("A").getextrema()[0] != 255
    if transparent or plain.getcolors(256):
        plain.save(file, "PNG")
        return file.getvalue(), "image/png"
    plain.convert("RGB").save(file, "JPEG", quality=90, subsampling=0)
    return file.getvalue(), "image/jpeg"


def decode(
    data: bytes, longest: int | None, name: str = "The picture"
) -> tuple[Image.Image, tuple[int, int]]:
    """As `open_picture`, with the size of the whole upright picture."""
    with _refusing(name):
        image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
        width, height = image.size
        check_size(width, height, name)
        if image.format == "WEBP":
            image = _StillWebP(io.BytesIO(data))
        box = None
        if longest and (draft := image.draft(None, _fitted(image.size, longest))):
            box = draft[1]
        image.load()
        turn = image.getexif().get(Base.Orientation)
        # Each step rebinds the name, so that no more than two copies are ever held.
        image = _as_rgb(image)
        image = _resized(image, _fitted((width, height), longest), box)
        image.info = {}
        image.getexif().clear()
        if turn in range(2, 9):
            image.getexif()[Base.Orientation] = turn
            ImageOps.exif_transpose(image, in_place=True)
    return image, (height, width) if turn in range(5, 9) else (width, height)


class _StillWebP(WebPImageFile):
    """Frees the decoder's two canvases before Pillow makes a fourth copy of the pixels."""

    def load_prepare(self) -> None:
        vars(self).pop("_decoder", None)
        super().load_prepare()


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
    return image.resize(size, Image.Resampling.BICUBIC, box, reducing_gap=2)
