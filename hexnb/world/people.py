"""A row of the `people` sheet."""

from collections.abc import Iterable

from hexnb.markup import WIKI_LINK
from hexnb.words import fold
from hexnb.world.fields import HexCell
from hexnb.world.images import HAS_PICTURE
from hexnb.world.record import Record


def name_in(cell: str) -> str:
    """The folded name in a `place` or `faction` cell, which may be written as a link."""
    link = WIKI_LINK.fullmatch(cell)
    return fold(link["target"] if link else cell)


class Person(Record):
    """Someone whom the party can meet. `seen_as` and `known` are for players.

    `place` and `faction` tie them to a feature and a faction, if they name one.
    """

    PLACES = ("hex",)

    name: str
    seen_as: str = ""
    role: str = ""
    place: str = ""
    hex: HexCell | None = None
    faction: str = ""
    known: str = ""
    notes: str = ""
    picture: str = ""

    @property
    def key(self) -> str:
        return fold(self.name)

    def index_keys(self) -> Iterable[str]:
        place = self.place and f"place:{name_in(self.place)}"
        faction = self.faction and f"faction:{name_in(self.faction)}"
        return filter(None, (self.hex, place, faction, self.picture and HAS_PICTURE))
