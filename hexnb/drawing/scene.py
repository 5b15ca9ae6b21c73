"""What is to be drawn, and nothing else: a map made from what players know can leak nothing.

A scene is made of plain collections:

    forest = Ground("forest", "#8dba78", "forest")
    scene = Scene(grid, {cell: Tile(forest, marks=(Mark("Old Mill"),))}, party=Party(cell))
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from hexnb.drawing.backdrop import Backdrop
from hexnb.drawing.geometry import Box
from hexnb.grid import Cell, CellSet, Grid, Point

OverPicture: TypeAlias = Literal["marks", "lines", "terrain"]
"""What is drawn over a picture. `lines` adds paths, borders and names, and `terrain` a tint too."""


class Ground(NamedTuple):
    """How a terrain looks. The `water` glyph also gives it a coast."""

    name: str
    colour: str
    glyph: str = "none"


class Mark(NamedTuple):
    """A feature. One that the party doesn't know is drawn hollow."""

    name: str
    tier: Literal["major", "minor"] = "minor"
    visibility: Literal["overt", "hidden", "secret"] = "overt"
    haven: bool = False
    known: bool = True


class Zone(NamedTuple):
    """A region. A border runs wherever two hexes differ in it."""

    name: str
    dangerous: bool = False


class Stretch(NamedTuple):
    """A trail, or a path of any other kind, that runs on to an adjoining cell."""

    kind: str
    to: Cell


class Edge(NamedTuple):
    """A barrier on the side towards an adjoining cell. That cell's tile should have it too."""

    kind: str
    to: Cell
    passable: bool = False


class Tile(NamedTuple):
    """One hex. `roads` and `rivers` hold the adjoining cells that they run on to."""

    ground: Ground
    name: str = ""
    marks: tuple[Mark, ...] = ()
    roads: tuple[Cell, ...] = ()
    rivers: tuple[Cell, ...] = ()
    zone: Zone | None = None
    names_zone: bool = False
    """Whether the region's name is written here."""
    paths: tuple[Stretch, ...] = ()
    """Those that are neither road nor river."""
    barriers: tuple[Edge, ...] = ()


class Party(NamedTuple):
    cell: Cell
    origin: Cell | None = None
    """While it is `progress` of `cost` watches across `cell`, the hex that it came from."""
    progress: int = 0
    cost: int = 0
    heading: str = ""
    carry: float = 0
    """Distance already made towards the next hex along `heading`, in hexes."""
    trail: Sequence[Cell] = ()
    """The hexes lately entered, oldest first."""
    sight: int = 0
    """How many hexes off the outline of what is in sight runs. With 0 there is none."""
    believed: Cell | None = None
    """While it is astray, where the players' map has it."""
    last_known: bool = False
    """On the players' map: `cell` is only where the party last knew itself to be."""


class Pin(NamedTuple):
    """Something stuck on a hex, which need not have a tile.

    A `rumor` is where the party believes that one points, and `truth` where it really does.
    """

    cell: Cell
    kind: Literal["rumor", "truth", "note", "differs", "faction"]
    text: str = ""


@dataclass(frozen=True, eq=False)
class PlayerSketch:
    """A player's mark or line. Its hexes need not have tiles."""

    style: str
    points: Sequence[Point]
    author: str
    cells: Sequence[Cell]
    box: Box


@dataclass(frozen=True, eq=False, repr=False)
class Scene:
    """A map. `tiles` may be lazy: a widget asks only for the hexes in view."""

    grid: Grid
    tiles: Mapping[Cell, Tile]
    seen: CellSet | None = None
    """Tiles outside this set are drawn in fog. With None, every tile has been seen."""
    crossed: CellSet = field(default_factory=CellSet)
    """From a list, make it with `CellSet().adding(cells)`."""
    party: Party | None = None
    pins: Sequence[Pin] = ()
    title: str = ""
    hex_miles: float = 6
    """With 0, its scale counts hexes."""
    for_players: bool = False
    """Then a mark's tier only says whether the party has reached it."""
    picture: Backdrop | None = None
    """It takes the place of hexnb's art, in the hexes that it covers."""
    over_picture: OverPicture = "marks"
    sketches: Sequence[PlayerSketch] = ()

    def pictured(self, cell: Cell) -> bool:
        return self.picture is not None and self.picture.covers(cell)

    @property
    def shows_lines(self) -> bool:
        """Whether paths and barriers are drawn everywhere. Players' pages have no switch."""
        return not self.picture or self.for_players or self.over_picture != "marks"

    def unnamed(self, cell: Cell) -> bool:
        """Whether names are left off a hex, where they would clash with printed ones."""
        return self.over_picture == "marks" and self.pictured(cell)

    def fog(self, cell: Cell) -> Literal["unseen", "seen", "crossed"]:
        if cell in self.crossed:
            return "crossed"
        return "seen" if self.seen is None or cell in self.seen else "unseen"
