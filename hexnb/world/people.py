"""A row of the `people` sheet."""

from collections.abc import Iterable

from hexnb.words import fold
from hexnb.world.fields import Place
from hexnb.world.images import HAS_PICTURE
from hexnb.world.record import Record


class Person(Record):
    """Someone whom the party can meet. `place` names a feature, and `known` is for players."""

    PLACES = ("hex",)

    name: str
    role: str = ""
    place: str = ""
    hex: Place | None = None
    faction: str = ""
    known: str = ""
    notes: str = ""
    picture: str = ""

    @property
    def key(self) -> str:
        return fold(self.name)

    def lookups(self) -> Iterable[str]:
        place = self.place and f"place:{fold(self.place)}"
        faction = self.faction and f"faction:{fold(self.faction)}"
        return filter(None, (self.hex, place, faction, self.picture and HAS_PICTURE))
