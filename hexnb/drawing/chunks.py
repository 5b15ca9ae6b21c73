"""A chunk of 49 hexes, which is the tile of every map that pans: notebook, page and server."""

from functools import lru_cache

from hexnb.drawing.backdrop import Backdrop
from hexnb.drawing.geometry import Plane, plane_of
from hexnb.drawing.ground import Detail, draw_ground
from hexnb.drawing.palette import Theme
from hexnb.drawing.scene import Mark, Scene, Tile
from hexnb.grid import Cell

_SOME_MARK = (Mark(""),)


def draw_chunk(scene: Scene, name: Cell, theme: Theme, detail: Detail) -> str:
    cells, rim, _ = plane_of(scene.grid).chunk(name)
    return draw_ground(scene, cells, rim, theme, detail)


def chunk_tiles(scene: Scene, name: Cell) -> list[Tile | None]:
    """The tiles that a chunk's ground depends on: its own 49, then those around it."""
    cells, rim, _ = plane_of(scene.grid).chunk(name)
    tiles = map(scene.tiles.get, (*cells, *rim))
    # Under a mark the glyph is fainter, but what the mark says is drawn elsewhere.
    return [tile._replace(marks=_SOME_MARK) if tile and tile.marks else tile for tile in tiles]


def pictured_mask(scene: Scene, name: Cell) -> int:
    """A bit for each of a chunk's hexes that the scene's picture covers."""
    return _pictured(scene.picture, plane_of(scene.grid), name) if scene.picture else 0


@lru_cache(2000)
def _pictured(picture: Backdrop, plane: Plane, name: Cell) -> int:
    return sum(picture.covers(cell) << n for n, cell in enumerate(plane.chunk(name).cells))
