"""Turns a picture's file, or a page of a PDF, into an image that a world can hold."""

import io
import warnings
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from PIL import Image

from hexnb.errors import StorageError
from hexnb.formats.choices import original_name
from hexnb.formats.sources import MB, File
from hexnb.pictures.limits import check_size, too_big
from hexnb.pictures.opening import on_paper, open_picture, page_count, read_picture
from hexnb.progress import begin
from hexnb.world.images import digest_in, digest_of, image_name
from hexnb.world.settings import MAX_NAME

MAX_STORED = 60 * MB
"""Over this a picture is kept as a JPEG, so that a world's zip or workbook can be read back."""


class NamedImage(NamedTuple):
    name: str
    """As a `picture` cell holds it."""
    data: bytes
    pages: int = 1
    """Of the file that it came from."""

    @property
    def by_digest(self) -> dict[str, bytes]:
        return {digest_in(self.name): self.data}


# The review reads every file again at each choice, and drawing a page can take seconds.
_last_read: dict[tuple[str, str, int], NamedImage] = {}


def image_from(file: File, page: int = 1) -> NamedImage:
    """Raises `StorageError` for a file that is broken or too big."""
    if not isinstance(page, int) or page < 1:
        raise StorageError(f"A page is a whole number from 1, not {page!r}.")
    begin(f"Reading {file.name}")
    content = file.load()
    key = file.name, digest_of(content), page
    if known := _last_read.get(key):
        return known
    if page > (pages := page_count(content, file.name)) == 1:
        raise StorageError(f"{file.name} has only one page.")
    data = read_picture(content, file.name, page=page).data
    if len(data) > MAX_STORED:
        data = _as_jpeg(data)
    suffix = {b"\x89P": "png", b"\xff\xd8": "jpg"}.get(data[:2], "webp")
    image = NamedImage(image_name(stem_of(file.name), data, suffix), data, pages)
    if data is content and digest_in(file.name) == key[1]:
        image = image._replace(name=file.name)
    _last_read.clear()
    _last_read[key] = image
    return image


def check_start(name: str, start: bytes) -> None:
    """Refuse a picture whose first bytes say that it is too big, before the rest is sent."""
    with suppress(OSError, SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
        try:
            check_size(*Image.open(io.BytesIO(start), formats=("PNG", "JPEG")).size, name)
        except Image.DecompressionBombError:
            raise too_big(name) from None


def stem_of(name: str) -> str:
    """`mill`, of `handouts/mill.png` or of `mill-5f0c2a9be1d47a36.png`."""
    path = PurePosixPath(name.replace("\\", "/"))
    return path.stem.removesuffix(f"-{digest_in(path.name)}")


def title_from(file_name: str) -> str:
    """`Vale of mists`, for a world that is made from `vale_of_mists.png`."""
    stem = stem_of(original_name(file_name)).replace("_", " ")
    title = " ".join(stem.split(None if " " in stem else "-")).strip()[:MAX_NAME]
    return title[:1].upper() + title[1:]


def _as_jpeg(data: bytes) -> bytes:
    image = on_paper(open_picture(data), "white")
    for quality in (92, 80, 50):
        image.save(file := io.BytesIO(), "JPEG", quality=quality)
        if file.tell() <= MAX_STORED:
            break
    return file.getvalue()
