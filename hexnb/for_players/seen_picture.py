"""The players' picture, in squares. Only those near a change in the seen land are cut again.

A party may be lost on an unnumbered picture without being told. Its map then joins hexes that don't
really adjoin, and the haze between them would give that away. So every hex of such a picture is
cut out alone, whether or not the party is lost, and all joins look alike.
"""

import base64
import io
import warnings
from collections import defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import TypeAlias

from PIL import Image

from hexnb.drawing.geometry import RADIUS, Box, plane_of
from hexnb.drawing.seen_picture import RESOLUTION, square, squares_near
from hexnb.errors import StorageError
from hexnb.for_players.picture_cutting import Cutter
from hexnb.grid import Axial, Cell
from hexnb.pictures.pixels import holds_hexes
from hexnb.players.known import KnownPicture, Land, PicturePiece
from hexnb.rules.state import Belief
from hexnb.world.map_picture import MapPicture

_MOST_SHARP_HEXES = 2_000
"""With more than this seen, the resolution is halved, to keep the page small enough to send."""
_GRID_COLOUR = "#555"
_TILE_REACH = RADIUS + 5

_Square: TypeAlias = tuple[int, int]
_Drawn: TypeAlias = tuple[Cell, Cell]
"""A hex of the players' map, and the hex whose pixels are drawn there."""
_Source: TypeAlias = tuple[_Square, float, frozenset[_Drawn]]


class PictureReader:
    """For one picture, on one grid."""

    def __init__(self, picture: MapPicture) -> None:
        self.picture, self._plane = picture, plane_of(picture.grid)
        self._cutter: Cutter | None = None
        try:
            self._cutter = Cutter(picture)
        except StorageError as error:
            warnings.warn(f"{error} Players get the map without it.", stacklevel=2)
        self._place = cache(self._locate)
        self._tile = lru_cache(200)(self._cut_alone)
        self._latest: dict[_Source, PicturePiece | None] = {}
        self._earlier = self._latest
        """Kept for an undo, and for telling what is new."""

    def _locate(self, cell: Cell, source: Cell) -> tuple[Axial, bool, list[_Square]]:
        """Where a hex's land is, whether the picture has it, and the squares that it matters to."""
        assert self._cutter
        axial, x, y, _ = self._plane.spot(source)
        reach, matrix, size = self._cutter.reach, self._cutter.matrix, self._cutter.size
        pictured = source not in self.picture.margin and bool(holds_hexes(matrix, size, (x, y)))
        return axial, pictured, squares_near(self._plane.point(cell), reach)

    def seen(self, land: Mapping[Cell, Land], belief: Belief | None) -> KnownPicture | None:
        if not self._cutter:
            return None
        near: dict[_Square, list[_Drawn]] = defaultdict(list)
        beyond = []
        for cell, known in land.items():
            source = _source(belief, cell) if belief else cell
            _, pictured, squares = self._place(cell, source)
            beyond += [] if pictured else [known.hex]
            for each in squares:
                near[each].append((cell, source))
        resolution = RESOLUTION / (1 if len(land) <= _MOST_SHARP_HEXES else 2)
        sources = ((at, resolution, frozenset(near[at])) for at in sorted(near))
        old = self._earlier | self._latest
        new = {source: old[source] if source in old else self._cut(*source) for source in sources}
        if new.keys() != self._latest.keys():
            self._earlier, self._latest = self._latest, new
        pieces = tuple(filter(None, new.values()))
        return KnownPicture(pieces, tuple(sorted(beyond))) if pieces else None

    def _cut(self, at: _Square, resolution: float, cells: frozenset[_Drawn]) -> PicturePiece | None:
        assert self._cutter
        box = square(*at)
        side = round(box.width * resolution)
        shown = [each for each in sorted(cells) if self._place(*each)[1]]
        outline = self._cutter.shape(box, side, (self._plane.spot(c).axial for c, _ in shown), 1.01)
        if not outline.getbbox():
            return None
        if self.picture.unnumbered:
            image = Image.new("RGB", (side, side), _GRID_COLOUR)
            for cell, source in shown:
                if (around := self._around(cell)).meets(box):
                    tile = self._tile(source, resolution)
                    x, y = (round((around[n] - box[n]) * resolution) for n in (0, 1))
                    image.paste(tile, (x, y), tile)
        else:
            image = self._cutter.cut(box, side, {self._place(*each)[0] for each in cells})
        image.putalpha(outline)
        image.save(file := io.BytesIO(), "WEBP", quality=78, method=2)
        return PicturePiece(*at, base64.b64encode(file.getvalue()).decode("ascii"))

    def _around(self, cell: Cell) -> Box:
        return Box.around([self._plane.point(cell)]).grown(_TILE_REACH)

    def _cut_alone(self, cell: Cell, resolution: float) -> Image.Image:
        """One hex, a little small, which leaves a grid line in place of the printed one."""
        assert self._cutter
        box, hexes = self._around(cell), [self._plane.spot(cell).axial]
        tile = self._cutter.cut(box, round(box.width * resolution), hexes)
        tile.putalpha(self._cutter.shape(box, tile.width, hexes, 0.98))
        return tile


def _source(belief: Belief, cell: Cell) -> Cell:
    """A hex keeps the pixels that it first had, unless other land has been seen there since."""
    true = [layer.offset.true_of(cell) for layer in belief.layers if cell in layer.seen]
    return true[-1 if cell in belief.mismatches else 0]
