"""The part of the allowlist that the Mapper makes: notes, marks, lines and a map of their own."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import Field

from hexnb.grid import Grid, Orientation
from hexnb.players.label import Label

Symbol: TypeAlias = Literal["danger", "camp", "water", "treasure", "town", "ruin", "question"]
LineStyle: TypeAlias = Literal["line", "road", "river"]
OwnTerrain: TypeAlias = Literal[
    "plains", "farmland", "forest", "jungle", "hills", "mountains", "swamp", "desert", "water"
]
"""The same in every campaign, so it tells nothing of a world's terrains."""

SYMBOLS: tuple[Symbol, ...] = get_args(Symbol)
LINE_STYLES: tuple[LineStyle, ...] = get_args(LineStyle)
OWN_COLOURS: dict[OwnTerrain, str] = {
    "plains": "#dfe0a4",
    "farmland": "#ead99b",
    "forest": "#8dba78",
    "jungle": "#66a673",
    "hills": "#d6b986",
    "mountains": "#b3a9a2",
    "swamp": "#9cb39a",
    "desert": "#f0d9a0",
    "water": "#8fbcd9",
}
OWN_MIDDLE = "50.50"
"""Where a blank map opens, wherever the party is."""

_Shift: TypeAlias = Annotated[int, Field(ge=-100, le=100)]
HexPoint: TypeAlias = tuple[Label, _Shift, _Shift]
"""A hex, and how far east and south of its middle, in hundredths of its radius."""


@dataclass(frozen=True, slots=True, order=True)
class Note:
    """One that the GM typed for the Mapper has no author."""

    hex: Label
    text: str
    author: str = ""
    id: str = ""
    """Made up by its author's page, which changes or erases it by this."""


@dataclass(frozen=True, slots=True)
class Drawing:
    """A mark, which has one point, or a line."""

    style: Symbol | LineStyle
    points: Annotated[tuple[HexPoint, ...], Field(min_length=1)]
    author: str
    id: str

    def __hash__(self) -> int:
        # Each is looked up whenever a map is drawn, and a line has many points.
        return hash(self.id)

    @property
    def kind(self) -> str:
        return "mark" if self.style in SYMBOLS else "line"

    @property
    def hex(self) -> str:
        return self.points[0][0]

    @property
    def hexes(self) -> list[str]:
        return list(dict.fromkeys(hex for hex, _, _ in self.points))


@dataclass(frozen=True, slots=True)
class PaintedHex:
    hex: Label
    terrain: OwnTerrain
    author: str


@dataclass(frozen=True, slots=True)
class OwnMap:
    """What players drew on blank hexes. Its numbers have nothing to do with the world's."""

    orientation: Orientation = "flat"
    """The world's, so that its hexes have the six directions that the party walks in."""
    painted: tuple[PaintedHex, ...] = ()
    notes: tuple[Note, ...] = ()
    drawings: tuple[Drawing, ...] = ()

    def __hash__(self) -> int:
        # Each view looks its land up by it, and it may have thousands of hexes.
        return hash((len(self.painted), len(self.notes), len(self.drawings)))

    @property
    def grid(self) -> Grid:
        return _own_grid(self.orientation)

    @property
    def is_blank(self) -> bool:
        return not (self.painted or self.notes or self.drawings)

    def labels(self) -> set[str]:
        drawn = (hex for drawing in self.drawings for hex in drawing.hexes)
        return {*drawn, *(each.hex for each in self.painted), *(each.hex for each in self.notes)}


@cache
def _own_grid(orientation: Orientation) -> Grid:
    return Grid(orientation, numbering="CC.RR")
