"""A workbook's images, kept as text in a hidden tab.

Spreadsheets shrink, recompress or drop the pictures that are drawn in a tab. Text they leave be.
"""

import base64
import binascii
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

TAB = "hexnb images"
_BYTES_A_CELL = 24_000  # A cell holds 32,767 characters.
# So that no cell begins with a sign or a digit, which a spreadsheet might read as a number.
_LEAD = "base64:"


def image_rows(images: Mapping[str, bytes]) -> Iterator[tuple[str, str]]:
    for name, image in images.items():
        for start in range(0, len(image), _BYTES_A_CELL):
            yield name, _LEAD + base64.b64encode(image[start : start + _BYTES_A_CELL]).decode()


def images_in(rows: Iterable[Sequence[object]]) -> dict[str, bytes]:
    """By name. A row that was tampered with is skipped, and its image then fails to open."""
    pieces = defaultdict(list)
    for name, text, *_ in (row for row in rows if len(row) > 1):
        with suppress(binascii.Error, ValueError):
            pieces[str(name)].append(base64.b64decode(str(text).removeprefix(_LEAD)))
    return {name: b"".join(each) for name, each in pieces.items()}
