"""The map from afar, as small PNG blocks of which only those that change are made again."""

import io
import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from hexnb.drawing.backdrop import Backdrop
from hexnb.drawing.geometry import RADIUS, Box, plane_of
from hexnb.drawing.palette import Theme, fogged, mix, rgb
from hexnb.drawing.scene import Scene
from hexnb.drawing.whole_map import TerrainArray, landmarks, terrain_array, ways
from hexnb.grid import MAX_SIDE, Cell, CellSet, Grid, chunk_cells

_BLOCK_PIXELS = 256
_NO_HEX, _FIRST_TINT = 255, 128
_TINT_ALPHA = 150
_ALPHAS = bytes([255] * _FIRST_TINT + [_TINT_ALPHA] * (_NO_HEX - _FIRST_TINT) + [0])
_REACH = MAX_SIDE + 16


class Block(NamedTuple):
    """`side` × `side` hexes from a column and row that are multiples of it."""

    column: int
    row: int
    side: int


@lru_cache(16)
def _stencil(grid: Grid, side: int) -> NDArray[np.int64]:
    """For each pixel of a block, which hex it shows, counting with a rim of one hex."""
    across, down = plane_of(grid).pitch
    steps = (np.arange(-1, _BLOCK_PIXELS + 1) + 0.5) / _BLOCK_PIXELS * side
    x, y = np.meshgrid(steps * across, steps * down)
    flat = grid.orientation == "flat"
    along, beside = (x, y) if flat else (y, x)
    # How far an odd line of hexes is shifted from an even one, as the grid itself has it.
    shift = plane_of(grid).point(grid.cell(*((1, 0) if flat else (0, 1))))[flat] / max(across, down)
    lines = np.floor(along / min(across, down)).astype(np.int64) + np.array([0, 1])[:, None, None]
    offsets = lines % 2 * shift
    places = np.round(beside / max(across, down) - offsets).astype(np.int64)
    gaps = np.hypot(
        along - lines * min(across, down), beside - (places + offsets) * max(across, down)
    )
    line, place = (np.where(gaps[0] <= gaps[1], *both) + 1 for both in (lines, places))
    column, row = (line, place) if flat else (place, line)
    return np.asarray(row * (side + 3) + column, np.int64)


@lru_cache(25_000)
def _positions(grid: Grid, chunk: Cell) -> NDArray[np.int16]:
    return np.array([grid.position(cell) for cell in chunk_cells(chunk)], np.int16)


class _Cover:
    """A set of cells as an array, brought up to date by looking only at the chunks that differ."""

    def __init__(self, grid: Grid) -> None:
        self._grid, self._cells = grid, CellSet()
        self.array = np.zeros((2 * _REACH + 1,) * 2, bool)

    def follow(self, cells: CellSet) -> None:
        if cells is not self._cells:
            old, new = set(self._cells.masks.items()), set(cells.masks.items())
            for chunk in {chunk for chunk, _ in old ^ new}:
                columns, rows = _positions(self._grid, chunk).T + _REACH
                self.array[rows, columns] = cells.masks.get(chunk, 0) >> np.arange(49) & 1
            self._cells = cells


class Overview:
    def __init__(self, grid: Grid) -> None:
        self._grid, self._pitch = grid, plane_of(grid).pitch
        self._seen, self._crossed = _Cover(grid), _Cover(grid)
        self._terrain_array: TerrainArray | None = None
        self._tiles: object = None
        self._picture: Backdrop | None = None

    def follow(self, scene: Scene, theme: Theme) -> None:
        if scene.picture is not self._picture:
            self._picture, self._tiles, self._terrain_array = scene.picture, None, None
        self._pictured_alpha = _TINT_ALPHA if scene.over_picture == "terrain" else 0
        if scene.tiles is not self._tiles:
            self._tiles, self.landmarks, self.ways = scene.tiles, landmarks(scene), ways(scene)
            if (latest := terrain_array(scene)) is not self._terrain_array:
                self._lay_out(latest)
        theme = theme._replace(fog_share=theme.fog_share * 0.8)  # Colour is all there is to read.
        self._seen.follow(CellSet() if scene.seen is None else scene.seen)
        self._crossed.follow(scene.crossed)
        self._all_seen = scene.seen is None
        looks = [
            (fogged(ground.colour, theme), ground.colour, mix(ground.colour, "#fff0b8", 0.55))
            for ground in self.grounds
        ]
        colours = [rgb(colour) for three in looks for colour in three]
        self._colours = np.array(colours or [(0, 0, 0)] * 3, np.uint8)

    def _lay_out(self, latest: TerrainArray) -> None:
        self._terrain_array, self.grounds = latest, latest.grounds
        positions = latest.positions if len(latest.positions) else np.zeros((1, 2), np.int64)
        self._low, self._high = positions.min(axis=0), positions.max(axis=0)
        self._codes = np.full((self._high - self._low + 1)[::-1], -1, np.int32)
        columns, rows = (latest.positions - self._low).T
        self._codes[rows, columns] = latest.codes
        self._pictured = np.zeros_like(self._codes, bool)
        if self._picture:
            self._pictured[rows, columns] = self._picture.covered(latest.positions)

    @property
    def extent(self) -> Box:
        pitch = np.array(self._pitch)
        return Box(*(self._low * pitch).tolist(), *(self._high * pitch).tolist()).grown(2 * RADIUS)

    def box(self, block: Block) -> Box:
        """A pixel larger all round than its hexes, so that no seam shows between blocks."""
        (across, down), (column, row, side) = self._pitch, block
        start, end = -side / _BLOCK_PIXELS, side + side / _BLOCK_PIXELS
        left, right = (column + start) * across, (column + end) * across
        return Box(left, (row + start) * down, right, (row + end) * down)

    def blocks(self, view: Box, pixels: float) -> Iterator[Block]:
        """Those that hold land in view, for hexes of this radius in pixels."""
        side = 2 ** min(max(round(math.log2(_BLOCK_PIXELS / pixels / 1.5)), 3), 8)
        land, spans = self.extent, []
        for n, pitch in enumerate(self._pitch):
            low, high = max(view[n], land[n]), min(view[n + 2], land[n + 2])
            spans.append(range(int(low / pitch // side), int(high / pitch // side) + 1))
        return (Block(column * side, row * side, side) for column, row in product(*spans))

    def _window(self, block: Block) -> Callable[[NDArray[np.int64] | int], tuple[slice, slice]]:
        """Finds a block's land in an array that begins at some column and row."""
        start = np.array(block[:2]) - 1
        low, high = np.maximum(start, self._low), np.minimum(start + block.side + 3, self._high + 1)
        high = np.maximum(low, high)

        def window(origin: NDArray[np.int64] | int) -> tuple[slice, slice]:
            (left, top), (right, bottom) = low - origin, high - origin
            return slice(top, bottom), slice(left, right)

        return window

    def land(self, block: Block) -> NDArray[np.bool_]:
        """Which of a block's hexes are on the map, laid out as in `look`."""
        window, land = self._window(block), np.zeros((block.side + 3,) * 2, bool)
        land[window(np.array(block[:2]) - 1)] = self._codes[window(self._low)] >= 0
        return land

    def look(self, block: Block) -> bytes:
        """Each hex's colour and opacity: all that a block's picture depends on."""
        window, start = self._window(block), np.array(block[:2]) - 1
        codes = self._codes[window(self._low)]
        seen = self._seen.array[window(-_REACH)] | self._all_seen
        pictured = self._pictured[window(self._low)]
        fog = np.where(pictured, 1, np.where(self._crossed.array[window(-_REACH)], 2, seen))
        look = np.zeros((block.side + 3, block.side + 3, 4), np.uint8)
        look[*window(start), :3] = self._colours[codes * 3 + fog]
        look[*window(start), 3] = np.where(pictured, self._pictured_alpha, 255) * (codes >= 0)
        return look.tobytes()

    def png(self, block: Block, look: bytes) -> bytes:
        hexes = np.frombuffer(look, np.uint8).reshape(1, -1, 4)
        few = Image.fromarray(hexes[..., :3]).quantize(_FIRST_TINT - 1, dither=Image.Dither.NONE)
        # The palette holds each colour twice: solid, and then as a tint.
        alpha, colours = hexes[0, :, 3], np.asarray(few)[0]
        indices = np.where(alpha, colours + (alpha < 255) * _FIRST_TINT, _NO_HEX).astype(np.uint8)
        image = Image.fromarray(indices[_stencil(self._grid, block.side)])
        image.putpalette(bytes(few.getpalette() or ()).ljust(384, b"\0")[:384] * 2)
        file = io.BytesIO()
        image.save(file, "png", transparency=_ALPHAS)
        return file.getvalue()
