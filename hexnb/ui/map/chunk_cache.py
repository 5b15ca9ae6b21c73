"""The land in view, as a picture for each chunk.

A watch lifts the fog from a few hexes in several chunks, and a browser takes far longer over those
chunks than over those hexes. So the hexes are patched over, until a chunk has gathered enough.
"""

from collections.abc import Hashable
from functools import partial
from typing import NamedTuple

from hexnb.drawing.chunks import chunk_tiles, draw_chunk, pictured_mask
from hexnb.drawing.scene import Scene
from hexnb.grid import Cell
from hexnb.ui.map.overlays import OverlayImage, svg_url
from hexnb.ui.map.viewport import Viewport

USUAL_PATCHES, MOST_PATCHES = 14, 40
"""How many hexes may be patched: as a rule, and when the change must be shown at once."""
_ALL = 2**49 - 1


class _DrawnChunk(NamedTuple):
    land: object
    """All that the picture depends on, but for fog."""
    seen: int
    crossed: int

    def stale(self, now: "_DrawnChunk") -> int:
        """A bit for each hex whose fog has changed."""
        return self.seen ^ now.seen | self.crossed ^ now.crossed


class ChunkCache:
    def __init__(self) -> None:
        self._drawn: dict[Cell, _DrawnChunk] = {}

    def pictures(
        self, viewport: Viewport, scene: Scene, most_patched: int
    ) -> tuple[dict[Hashable, OverlayImage], list[Cell]]:
        """The chunks' pictures, and the hexes that they show out of date."""
        now = {
            name: wanted for name in viewport.chunks if (wanted := _wanted(viewport, scene, name))
        }
        kept = {n: old for n, old in self._drawn.items() if n in now and old.land == now[n].land}
        drawn = self._drawn = now | kept
        stale = {name: drawn[name].stale(now[name]) for name in now}
        while sum(map(int.bit_count, stale.values())) > most_patched:
            worst = max(stale, key=lambda name: stale[name].bit_count())
            drawn[worst], stale[worst] = now[worst], 0
        chunk = viewport.plane.chunk
        pictures: dict[Hashable, OverlayImage] = {
            name: OverlayImage(chunk(name).box, source, partial(_url, viewport, scene, name))
            for name, source in drawn.items()
        }
        patched = [c for n in now for i, c in enumerate(chunk(n).cells) if stale[n] >> i & 1]
        return pictures, sorted(patched)


def _wanted(viewport: Viewport, scene: Scene, name: Cell) -> _DrawnChunk | None:
    tiles, pictured = chunk_tiles(scene, name), pictured_mask(scene, name)
    hidden = 0 if scene.shows_lines else pictured
    if not any(tile for n, tile in enumerate(tiles[:49]) if not hidden >> n & 1):
        return None
    seen = _ALL if scene.seen is None else scene.seen.masks.get(name, 0)
    over = pictured and scene.over_picture
    land = tiles, viewport.plane, viewport.theme, viewport.detail, pictured, over
    # Over a picture, fog is drawn apart from the land.
    return _DrawnChunk(land, seen & ~pictured, scene.crossed.masks.get(name, 0) & ~pictured)


def _url(viewport: Viewport, scene: Scene, name: Cell) -> str:
    body = draw_chunk(scene, name, viewport.theme, viewport.detail)
    return svg_url(body, viewport.plane.chunk(name).box)
