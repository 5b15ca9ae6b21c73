"""Pictures of maps in which each hex has a colour of its own, and a way to give one to a game."""

import io
import math

from PIL import Image, ImageDraw

from hexnb.pictures.lattice import Lattice
from hexnb.world import Change
from hexnb.world.images import digest_of, image_name
from hexnb.world.map_picture import lattice_text


def lattice_for(grid, radius=30, stretch=1, degrees=0):
    """With column 1, row 1 near the top left."""
    turn = complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))

    def pixel(q, r):
        (x, y), (left, top) = grid.centre(grid.at_axial(q, r)), grid.centre(grid.cell(1, 1))
        return complex((x - left + 2.5) * stretch, y - top + 2.5) * radius * turn

    origin = pixel(0, 0)
    steps = origin, pixel(1, 0) - origin, pixel(0, 1) - origin
    return Lattice(*(part for step in steps for part in (step.real, step.imag)))


def colour_of(grid, cell):
    column, row = grid.position(cell)
    return column * 53 % 200 + 30, row * 71 % 200 + 30, (column + row) % 3 * 80 + 40


def painted(world, lattice, mode="RGB", paper="white"):
    grid = world.grid
    shapes = {cell: lattice.corners(*grid.axial(cell)) for cell in sorted(world.own.hexes)}
    size = (int(max(at[n] for shape in shapes.values() for at in shape)) + 13 for n in (0, 1))
    image = Image.new(mode, tuple(size), paper)
    for cell, shape in shapes.items():
        ImageDraw.Draw(image).polygon([tuple(at) for at in shape], colour_of(grid, cell))
    return image


def encoded(image, format="PNG", **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def give_picture(game, file, lattice, *audiences, reveal=True):
    game.journal.offer_images({digest_of(file): file})
    row = {"picture": image_name("secret-name", file, "png"), "grid": lattice_text(lattice)}
    changes = [Change("pictures", who, (row | {"audience": who},)) for who in audiences or ["gm"]]
    return game.act("tune", changes=changes, reveal=reveal)


def near(colour, other, within=6):
    return all(abs(int(a) - int(b)) <= within for a, b in zip(colour[:3], other[:3], strict=True))
