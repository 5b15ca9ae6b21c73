"""The players' picture, in squares. Only those near a change in the seen land are cut again."""

import base64
import io
import warnings
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain
from typing import TypeAlias

from PIL import Image, ImageChops, ImageFilter

from hexnb.drawing.geometry import Box, plane_of
from hexnb.drawing.seen_picture import RESOLUTION, square, squares_near
from hexnb.errors import StorageError
from hexnb.for_players.picture_cutting import Cutter, Cutting
from hexnb.grid import Axial, Cell
from hexnb.pictures.pixels import holds_hexes
from hexnb.players.known import KnownPicture, Land, PicturePiece
from hexnb.rules.mismatches import about_land
from hexnb.rules.state import Belief
from hexnb.world.map_picture import MapPicture

_MOST_SHARP_HEXES = 2_000
"""With more than this seen, the resolution is halved, to keep the page small enough to send."""

_Square: TypeAlias = tuple[int, int]
_Drawn: TypeAlias = tuple[Cell, Cell, bool]
"""A hex of the players' map, a hex whose pixels are drawn there, and whether they are on top."""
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
            source, *beneath = _sources(belief, cell) if belief else (cell,)
            _, pictured, squares = self._place(cell, source)
            beyond += [] if pictured else [known.hex]
            for each in squares:
                near[each] += [(cell, source, True), *((cell, other, False) for other in beneath)]
        resolution = RESOLUTION / (1 if len(land) <= _MOST_SHARP_HEXES else 2)
        sources = ((at, resolution, frozenset(near[at])) for at in sorted(near))
        old = self._earlier | self._latest
        new = {source: old[source] if source in old else self._cut(*source) for source in sources}
        if new.keys() != self._latest.keys():
            self._earlier, self._latest = self._latest, new
        pieces = tuple(filter(None, new.values()))
        return KnownPicture(pieces, tuple(sorted(beyond))) if pieces else None

    def _cut(self, at: _Square, resolution: float, cells: frozenset[_Drawn]) -> PicturePiece | None:
        """Hexes that are drawn equally far from their land are cut together."""
        assert self._cutter
        box = square(*at)
        side = round(box.width * resolution)
        seen: dict[Axial, set[Axial]] = defaultdict(set)
        shown: dict[Axial, list[Axial]] = defaultdict(list)
        for cell, source, on_top in cells:
            (q, r), pictured, _ = self._place(cell, source)
            at_q, at_r = self._plane.spot(cell)[0]
            seen[steps := (q - at_q, r - at_r)].add((q, r))
            shown[steps] += [(at_q, at_r)] * (pictured and on_top)
        outline = self._cutter.shape(box, side, chain(*shown.values()))
        if not outline.getbbox():
            return None
        parts = [
            (self._cutter.cut(self._moved(box, steps), side, hexes), shown[steps])
            for steps, hexes in sorted(seen.items())
        ]
        image = parts[0][0].image
        if parts[1:]:
            image = _joined([(part, self._cutter.shape(box, side, own)) for part, own in parts])
        image.putalpha(outline)
        image.save(file := io.BytesIO(), "WEBP", quality=78, method=2)
        return PicturePiece(*at, base64.b64encode(file.getvalue()).decode("ascii"))

    def _moved(self, box: Box, steps: Axial) -> Box:
        (x, y), (x0, y0) = self._plane.centre(steps), self._plane.centre((0, 0))
        x, y = x - x0, y - y0
        return Box(box.left + x, box.top + y, box.right + x, box.bottom + y)


def _joined(parts: Sequence[tuple[Cutting, Image.Image]]) -> Image.Image:
    """Each comes with a mask of its own hexes. Where it has only haze, another's pixels fill in.

    A line of haze where they meet would show players where the party veered.
    """
    owns, sharp = [own for _, own in parts], [part.sharp for part, _ in parts]
    # Scaling leaves a faint line just inside the haze.
    clean = [mask.filter(ImageFilter.MinFilter(5)) for mask in sharp]
    image = parts[0][0].image.copy()
    for masks in (owns, sharp, clean, map(ImageChops.darker, clean, owns)):  # The best goes last.
        for (part, _), mask in zip(parts, masks, strict=True):
            image.paste(part.image, mask=mask)
    return image


def _sources(belief: Belief, cell: Cell) -> list[Cell]:
    """The true hexes that were taken for this one. The first is on top.

    A hex keeps the pixels that it first had, unless other land has been seen there since.
    """
    true = [layer.offset.true_of(cell) for layer in belief.layers if cell in layer.seen]
    return true[-1:] if about_land(cell) in belief.mismatches else true
