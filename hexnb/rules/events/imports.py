"""The record of each re-read world."""

from hexnb.rules.events.base import PrepEvent
from hexnb.world import Change


class WorldImported(PrepEvent):
    """How the file differs from the import before. The next merge starts from there."""

    changes: tuple[Change, ...]
    origin: str = ""
    """The export that the file began as, if it did."""
