"""The rumors, people and pictures that the party has been given."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from hexnb.grid import Cell

RumorStatus: TypeAlias = Literal["pending", "confirmed", "false", "stale"]


@dataclass(frozen=True, slots=True)
class HeardRumor:
    """`truth` and `cell` are the GM's. `pin` is where the party believes that it points."""

    id: str
    order: int
    text: str
    source: str
    heard: int
    truth: str = ""
    cell: Cell | None = None
    pin: Cell | None = None
    status: RumorStatus = "pending"
    settled: int | None = None


class Acquaintance(NamedTuple):
    """Someone whom the party has met, in the words that it was given. No edit changes them."""

    key: str
    name: str
    known: str
    day: int
    cell: Cell
    astray_since: tuple[int, int] | None = None
    """If the party was astray, the day and watch in which it had veered."""
    session: int | None = None
    expedition: int | None = None
    believed: Cell | None = None
    """What a party that was astray took `cell` for."""


class Handout(NamedTuple):
    """A picture that players were shown, of the record with this sheet and key."""

    sheet: str
    key: str
    source: str
    """The digest of the GM's image."""
    image: str
    """The digest of the players' copy."""
    caption: str
    day: int
