"""The players' picture, in squares. Only those near a change in the seen land are cut again."""

import base64
import warnings
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import TypeAlias

from hexnb.drawing.geometry import Axial, plane_of
from hexnb.drawing.seen_picture import RESOLUTION, square, squares_near
from hexnb.errors import StorageError
from hexnb.for_players.picture_cutting import Cutter
from hexnb.grid import Cell
from hexnb.pictures.pixels import holds_hexes
from hexnb.players.known import KnownPicture, Land, PicturePiece
from hexnb.world.map_picture import MapPicture

_MOST_SHARP_HEXES = 2_000
"""With more than this seen, the resolution is halved, to keep the page small enough to send."""

_Square: TypeAlias = tuple[int, int]
_Source: TypeAlias = tuple[_Square, float, frozenset[Cell]]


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
        self._latest: dict[_Source, PicturePiece | None] = {}
        self._earlier = self._latest
        """Kept for an undo, and for telling what is new."""

    def _locate(self, cell: Cell) -> tuple[Axial, bool, list[_Square]]:
        """Where a hex is, whether the picture has it, and the squares that it matters to."""
        assert self._cutter
        axial, x, y, _ = self._plane.spot(cell)
        reach, matrix, size = self._cutter.reach, self._cutter.matrix, self._cutter.size
        pictured = cell not in self.picture.margin and bool(holds_hexes(matrix, size, (x, y)))
        return axial, pictured, squares_near((x, y), reach)

    def seen(self, land: Mapping[Cell, Land]) -> KnownPicture | None:
        if not self._cutter:
            return None
        near: dict[_Square, list[Cell]] = defaultdict(list)
        beyond = []
        for cell, known in land.items():
            _, pictured, squares = self._place(cell)
            beyond += [] if pictured else [known.hex]
            for each in squares:
                near[each].append(cell)
        resolution = RESOLUTION / (1 if len(land) <= _MOST_SHARP_HEXES else 2)
        sources = ((at, resolution, frozenset(near[at])) for at in sorted(near))
        old = self._earlier | self._latest
        new = {source: old[source] if source in old else self._cut(*source) for source in sources}
        if new.keys() != self._latest.keys():
            self._earlier, self._latest = self._latest, new
        pieces = tuple(filter(None, new.values()))
        return KnownPicture(pieces, tuple(sorted(beyond))) if pieces else None

    def _cut(self, at: _Square, resolution: float, cells: frozenset[Cell]) -> PicturePiece | None:
        assert self._cutter
        box, hexes = square(*at), dict(self._place(cell)[:2] for cell in cells)
        shown = [axial for axial, pictured in hexes.items() if pictured]
        webp = self._cutter.cut(box, round(box.width * resolution), hexes, shown)
        return PicturePiece(*at, base64.b64encode(webp).decode("ascii")) if webp else None
