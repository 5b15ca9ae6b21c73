"""A picture of the map, and the row of the `pictures` sheet that says how the grid lies on it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import AfterValidator

from hexnb.grid import Cell, Grid, Point
from hexnb.pictures.lattice import Lattice
from hexnb.world.fields import Flag, Folded, HexCells, as_text
from hexnb.world.images import HAS_PICTURE
from hexnb.world.record import Record


def lattice_text(lattice: Lattice) -> str:
    return " ".join(f"{number:.4f}" for number in lattice)


def _read_lattice(text: str) -> Lattice:
    try:
        lattice = Lattice(*map(float, text.split()))
    except (TypeError, ValueError):
        raise ValueError("must be the six numbers that hexnb wrote") from None
    hex_area = abs(lattice.qx * lattice.ry - lattice.qy * lattice.rx)
    if not all(map(math.isfinite, lattice)) or hex_area < 1:
        raise ValueError("must give hexes of at least a pixel")
    return lattice


class PictureRow(Record):
    """Players get no picture without a row of their own, which may name the same as the GM's."""

    PLACES = ("margin",)

    audience: Annotated[Literal["gm", "players"], Folded]
    picture: str
    grid: Annotated[str, AfterValidator(lambda text: lattice_text(_read_lattice(text)))]
    margin: HexCells = ()
    unnumbered: Flag = False
    """The GM's word that no hex numbers are printed on it, so a hex may be drawn elsewhere."""

    @property
    def key(self) -> str:
        return self.audience

    @property
    def lattice(self) -> Lattice:
        return _read_lattice(self.grid)

    def index_keys(self) -> Iterable[str]:
        return [HAS_PICTURE]


@dataclass(frozen=True)
class MapPicture:
    """A picture of the map, with the place of every hex on it."""

    name: str
    lattice: Lattice
    grid: Grid
    image: bytes = field(repr=False, compare=False)
    margin: frozenset[Cell] = frozenset()
    """Hexes that lie on the picture but aren't drawn there, and so get hexnb's art."""
    unnumbered: bool = False
    """The GM's word that no hex numbers are printed on it."""

    def centre(self, hex: str | int) -> Point:
        """(x, y) in the picture's own pixels."""
        return self.lattice.centre(*self.grid.axial(self.grid.parse(as_text(hex))))
