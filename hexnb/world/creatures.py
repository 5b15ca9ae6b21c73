"""A row of the `creatures` sheet."""

from collections.abc import Iterable

from hexnb.words import fold
from hexnb.world.images import HAS_PICTURE
from hexnb.world.record import Record


class Creature(Record):
    """The GM's own columns are its stat block."""

    name: str
    plural: str = ""
    hp: str = ""
    xp: str = ""
    treasure: str = ""
    seen_as: str = ""
    notes: str = ""
    picture: str = ""

    @property
    def key(self) -> str:
        return fold(self.name)

    def lookups(self) -> Iterable[str]:
        return [HAS_PICTURE] if self.picture else []
