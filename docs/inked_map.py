"""Draws a map in pen and wash, which stands for a published one in the manual's pictures."""

import math

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from hexnb.grid import Grid

COLUMNS, ROWS, SPACING = 17, 11, 150
RADIUS = SPACING / math.sqrt(3)
INK, PAPER = (70, 50, 35), (240, 226, 190)
WASHES = {
    "water": (158, 196, 205),
    "plains": PAPER,
    "forest": (186, 200, 140),
    "hills": (226, 200, 150),
    "mountains": (205, 188, 165),
}
NAMES = {(6, 9): "Gull Sound", (9, 5): "Harrowmere", (12, 3): "The Teeth", (12, 8): "Owlwood"}


def noise(rng, size, blur):
    rough = ndimage.gaussian_filter(rng.normal(size=(size[1] // 10, size[0] // 10)), blur)
    return np.array(Image.fromarray(rough / rough.std()).resize(size, Image.Resampling.BICUBIC))


def terrain_of_pixels(rng, size):
    """Each pixel's place in `WASHES`. The land rises to the north-east."""
    down, across = np.indices(size[::-1]) / size[0]
    height = 3.2 * across - 4 * down + 0.35 * noise(rng, size, 12) + 0.07 * noise(rng, size, 2)
    wooded = noise(rng, size, 14) > 0.1
    return np.select([height < -0.55, height > 1.6, height > 1.0, wooded], [0, 4, 3, 2], 1)


def draw_sign(pen, terrain, x, y):
    if terrain == "forest":
        pen.line([(x, y), (x, y + 22)], INK, 3)
        pen.ellipse((x - 13, y - 14, x + 13, y + 11), (126, 158, 96), INK, 2)
    elif terrain == "mountains":
        pen.polygon([(x - 34, y + 22), (x, y - 30), (x + 34, y + 22)], PAPER)
        pen.polygon([(x + 6, y + 22), (x, y - 30), (x + 34, y + 22)], (160, 140, 118))
        pen.line([(x - 34, y + 22), (x, y - 30), (x + 34, y + 22)], INK, 3)
    elif terrain == "hills":
        pen.arc((x - 24, y - 12, x + 24, y + 30), 200, 340, INK, 3)


def inked_map():
    """The picture, and its key as CSV text."""
    grid, rng = Grid(), np.random.default_rng(4)
    positions = [(c + 1, r + 1) for c, r in np.ndindex(COLUMNS, ROWS)]
    centres = RADIUS * np.array([grid.centre(grid.cell(*each)) for each in positions])
    centres += SPACING - centres.min(axis=0)
    size = tuple(int(side) for side in centres.max(axis=0) + SPACING)

    terrain = terrain_of_pixels(rng, size)
    pixels = ndimage.gaussian_filter(np.array([*WASHES.values()], float)[terrain], (4, 4, 0))
    offshore = ndimage.distance_transform_edt(terrain == 0)
    pixels[np.isin(offshore // 3, [5, 11])] *= 0.88
    pixels[(offshore > 0) & (offshore < 5)] = INK
    image = Image.fromarray(pixels.astype("uint8"))

    pen, names = ImageDraw.Draw(image), list(WASHES)
    for y in range(40, size[1] - 40, 44):
        for x in range(40, size[0] - 40, 44):
            here = names[terrain[y, x]]
            if rng.random() < (0.75 if here == "forest" else 0.3):
                draw_sign(pen, here, *rng.integers(-12, 13, 2) + np.array([x, y]))

    key = ["Hex,Terrain,Description"]
    for position, (x, y) in zip(positions, centres, strict=True):
        corners = [(x + RADIUS * dx, y + RADIUS * dy) for dx, dy in grid.corners]
        pen.line([*corners, corners[0]], (110, 90, 70), 3)
        label, here = grid.spell(*position), names[terrain[int(y), int(x)]]
        halo = {"anchor": "mm", "stroke_width": 3, "stroke_fill": WASHES[here]}
        pen.text((x, y - 0.36 * SPACING), label, INK, font_size=24, **halo)
        key.append(f"{label},{here},A line of old cairns runs north. Each has a bell on top.")
    for position, name in NAMES.items():
        at = tuple(centres[positions.index(position)])
        pen.text(
            at, name, (130, 30, 25), anchor="mm", font_size=44, stroke_width=5, stroke_fill=PAPER
        )
    return image.reduce(2), "\n".join(key)
