"""A page of a PDF as a picture."""

import math
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from PIL import Image

from hexnb.errors import StorageError
from hexnb.pictures.limits import check_size
from hexnb.words import count

_PRINT_SCALE = 300 / 72
_DRAWN_SIDES = (2_000, 6_000)
_MAX_SIDE = 10_000


def is_pdf(data: bytes) -> bool:
    return data[:1024].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"%PDF-")


def page_count(data: bytes, name: str) -> int:
    with _opened(data, name) as document:
        return len(document)


def draw_page(data: bytes, number: int, name: str) -> Image.Image:
    """At 300 dots an inch, or finer if the page holds a finer scan. Pages count from 1."""
    with _opened(data, name) as document:
        if not 1 <= number <= len(document):
            raise StorageError(
                f"{name} has {count(len(document), 'page')}, so there is no page {number}."
            )
        page = document[number - 1]
        longest = max(page.get_size())
        side = min(max(longest * _PRINT_SCALE, _DRAWN_SIDES[0]), _DRAWN_SIDES[1])
        side = min(max(side, longest * _scan_scale(page, name)), _MAX_SIDE)
        # pdfium rounds the size up.
        image: Image.Image = page.render(scale=(round(side) - 0.01) / longest).to_pil()
        return image


def _scan_scale(page: Any, name: str) -> float:
    """Pixels to a point in the finest picture that covers much of the page."""
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    scale = 0.0
    for picture in page.get_objects([FPDF_PAGEOBJ_IMAGE]):
        width, height = picture.get_px_size()
        check_size(width, height, name)
        left, bottom, right, top = picture.get_bounds()
        if (area := (right - left) * (top - bottom)) > math.prod(page.get_size()) / 4:
            scale = max(scale, math.sqrt(width * height / area))
    return scale


@contextmanager
def _opened(data: bytes, name: str) -> Iterator[Any]:
    import pypdfium2

    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            yield document
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise StorageError(f"{name} needs a password. Save a copy without one.") from error
        raise StorageError(f"{name} is damaged or cut short. Download or save it again.") from error
