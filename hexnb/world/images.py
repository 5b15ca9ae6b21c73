"""Names for a world's images. A name holds a digest of the image, so it never means another."""

import hashlib
import re

from hexnb.words import slug

HAS_PICTURE = "has picture"
"""The index key under which a sheet lists its rows with a `picture`."""
PICTURE_SHEETS = ("pictures", "features", "creatures", "people")

_NAME = re.compile(r"[\w-]*?([0-9a-f]{16})\.(?:png|jpg|webp)")


def digest_of(image: bytes) -> str:
    return hashlib.sha256(image).hexdigest()[:16]


def image_name(stem: str, image: bytes, suffix: str) -> str:
    """`old-mill-5f0c2a9be1d47a36.png`. It is safe as the name of a file."""
    return f"{slug(stem)[:40] or 'picture'}-{digest_of(image)}.{suffix}"


def digest_in(name: str) -> str:
    """Blank for any other text, which a GM's own `picture` column may hold."""
    found = _NAME.fullmatch(name)
    return found[1] if found else ""
