"""How big a picture may be."""

from hexnb.errors import StorageError

MAX_PIXELS = 10_000 * 10_000
MAX_SIDE = 30_000


def too_big(name: str, size: str = "") -> StorageError:
    return StorageError(
        f"{name} is too big{size}. A picture can have as many pixels as 10,000 × 10,000, "
        f"with no side over {MAX_SIDE:,}. Save a smaller copy."
    )


def check_size(width: int, height: int, name: str) -> None:
    if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
        raise too_big(name, f", at {width:,} × {height:,} pixels")
