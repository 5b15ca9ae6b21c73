"""Map pictures whose grid and terrain are known, and the ways in which pictures get altered."""

import io
import math
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageOps
from scipy import ndimage

from hexnb.drawing.sheet import _MapSheet, to_png
from hexnb.exports.maps import world_scene
from hexnb.grid import Grid
from hexnb.pictures.working_copy import working_copy

PAPER = (245, 240, 225)
# Hills and downs differ only in their marks.
TERRAINS = {
    "sea": ((130, 180, 220), []),
    "plain": ((200, 220, 150), []),
    "forest": ((90, 150, 90), [(0, 0.25), (0, -0.15), (-0.15, 0.1), (0.15, 0.1), (0, -0.15)]),
    "hills": ((200, 170, 120), [(-0.25, 0.2), (0, -0.1), (0.25, 0.2)]),
    "downs": ((200, 170, 120), [(-0.25, 0.05), (0.25, 0.05), (-0.25, 0.2)]),
}


class Drawn(NamedTuple):
    """`centres` and `terrain` are by (column, row)."""

    image: Image.Image
    centres: dict
    terrain: dict
    spacing: float

    def copy(self):
        return working_copy(saved(self.image, compress_level=0))

    def worst_miss(self, lattice):
        """The furthest that a centre is from one of the lattice's, in hexes."""
        if abs(lattice.spacing / self.spacing - 1) > 0.1:
            return math.inf
        centres = self.centres.values()
        return (
            max(math.dist(at, lattice.centre(*lattice.hex_at(*at))) for at in centres)
            / self.spacing
        )

    def moved(self, image, move, scale=1):
        centres = {position: move(*at) for position, at in self.centres.items()}
        return Drawn(image, centres, self.terrain, self.spacing * scale)


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def terrain_of(columns, rows, first=1, seed=0):
    rng = np.random.default_rng(seed)
    heights = ndimage.gaussian_filter(rng.random((columns, rows)), 1)
    kinds = (
        heights.ravel().argsort().argsort().reshape(columns, rows) * len(TERRAINS) // heights.size
    )
    return {(c + first, r + first): list(TERRAINS)[n] for (c, r), n in np.ndenumerate(kinds)}


def drawn_map(*arguments, **options):
    """As `_drawn_map`, with an image that the test may draw on."""
    drawn = _drawn_map(*arguments, **options)
    return drawn._replace(image=drawn.image.copy())


@cache
def _drawn_map(columns=11, rows=8, grid=None, *, spacing=40, first=1, ink=40, plain=False, seed=0):
    """Numbered hexes on paper. `ink` is the lines' grey, and a `plain` map has no colours."""
    grid, rng = grid or Grid(), np.random.default_rng(seed)
    terrain = terrain_of(columns, rows, first, rng)
    radius = spacing / math.sqrt(3)
    centres = np.array([grid.centre(grid.cell(*position)) for position in terrain]) * radius
    centres += 1.3 * spacing - centres.min(axis=0)
    size = (centres.max(axis=0) + 1.3 * spacing).astype(int)
    image = Image.new("RGB", tuple(2 * size), PAPER)
    pen = ImageDraw.Draw(image)
    for (position, name), centre in zip(terrain.items(), 2 * centres, strict=True):
        colour, mark = TERRAINS[name]
        fill = PAPER if plain else tuple(colour + rng.integers(-6, 7, 3))
        corners = [tuple(at) for at in centre + 2 * radius * np.array(grid.corners)]
        pen.polygon(corners, fill)
        pen.line([*corners, corners[0]], (ink,) * 3, 2)
        if mark:
            pen.line([tuple(at) for at in centre + 2 * spacing * np.array(mark)], "black", 3)
        label = grid.spell(*position)
        pen.text(centre - (0, 0.6 * spacing), label, "black", anchor="mm", font_size=0.4 * spacing)
    return Drawn(
        image.reduce(2), dict(zip(terrain, map(tuple, centres), strict=True)), terrain, spacing
    )


def exported(world, spacing, **look):
    """hexnb's own map of a world, with its title and legend."""
    scene, grid = world_scene(world), world.grid
    look = {"title": True, "legend": True, "scale": True, "fog": False, "dark": False} | look
    image = Image.open(io.BytesIO(to_png(scene, hex_pixels=spacing, **look))).convert("RGB")
    sheet = _MapSheet(scene, **look)
    zoom = image.width / sheet.box.width
    centres = {
        grid.position(cell): ((spot.x - sheet.box.left) * zoom, (spot.y - sheet.box.top) * zoom)
        for cell, spot in zip(sheet.tiles, sheet.spots, strict=True)
    }
    terrain = {grid.position(cell): world.own.hexes.get(cell).terrain for cell in sheet.tiles}
    return Drawn(image, centres, terrain, spacing)


def rescaled(drawn, across, down=None):
    width, height = drawn.image.size
    image = drawn.image.resize((round(width * across), round(height * (down or across))))
    across, down = image.width / width, image.height / height
    return drawn.moved(image, lambda x, y: (x * across, y * down), math.sqrt(across * down))


def recompressed(drawn, quality=40):
    return drawn._replace(image=Image.open(io.BytesIO(saved(drawn.image, "JPEG", quality=quality))))


def turned(drawn, degrees=1):
    image = drawn.image.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    before, after = complex(*drawn.image.size) / 2, complex(*image.size) / 2

    def move(x, y):
        at = after + (complex(x, y) - before) * np.exp(-1j * math.radians(degrees))
        return at.real, at.imag

    return drawn.moved(image, move)


def framed(drawn):
    """With a wide margin that holds a ruled frame and some text."""
    left, top = drawn.image.width // 7, drawn.image.height // 5
    image = ImageOps.expand(drawn.image, (left, top, left // 2, top), "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle((6, 6, image.width - 7, image.height - 7), outline="black", width=3)
    pen.text((left, top / 4), "The Hollow Marches", "black", font_size=top / 3)
    return drawn.moved(image, lambda x, y: (x + left, y + top))


ALTERATIONS = {
    "as it is": lambda drawn: drawn,
    "smaller": lambda drawn: rescaled(drawn, 0.61),
    "larger": lambda drawn: rescaled(drawn, 1.73),
    "stretched": lambda drawn: rescaled(drawn, 1.15, 0.95),
    "recompressed": recompressed,
    "turned": turned,
    "framed": framed,
    "all at once": lambda drawn: recompressed(turned(framed(rescaled(drawn, 0.83)), -1), 60),
}
