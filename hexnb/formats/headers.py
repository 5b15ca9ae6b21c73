"""What people call sheets."""

from hexnb.words import fold
from hexnb.world import SHEETS


def sheet_called(name: str) -> str | None:
    return fold(name) if fold(name) in SHEETS else None
