import math
from itertools import cycle

import numpy as np
import pytest
from PIL import Image, ImageDraw

import hexnb
from hexnb.grid import Grid
from hexnb.pictures.finding import find_grid
from hexnb.pictures.working_copy import working_copy
from tests.pictures.drawn_maps import ALTERATIONS, PAPER, drawn_map, exported, rescaled, saved


def assert_found(drawn):
    found = find_grid(drawn.copy())
    assert found.sure
    assert drawn.worst_miss(found.lattice) < 0.05
    assert found.hexes == {found.lattice.hex_at(*at) for at in drawn.centres.values()}
    return found


def is_sure(image):
    found = find_grid(working_copy(saved(image)))
    return bool(found and found.sure)


@pytest.mark.parametrize(
    ("orientation", "alteration"),
    [*zip(cycle(["flat", "pointy"]), ALTERATIONS), ("pointy", "as it is"), ("flat", "all at once")],
)
def test_every_hex_is_found_and_no_other(orientation, alteration):
    found = assert_found(ALTERATIONS[alteration](drawn_map(grid=Grid(orientation))))
    assert found.lattice.orientation == orientation


def test_faint_lines_on_bare_paper_are_found():
    assert_found(drawn_map(plain=True, ink=200))


@pytest.mark.parametrize("bare", [False, True])
def test_an_exported_map_is_found_without_its_title_and_legend(bare):
    look = dict.fromkeys(("title", "legend", "scale"), not bare)
    assert_found(exported(hexnb.generate_world(9, 7, seed=5), 60, **look))


def test_the_grid_of_a_large_picture_is_in_its_own_pixels():
    assert_found(rescaled(drawn_map(12, 4), 6))


def test_a_transparent_margin_is_no_part_of_the_map():
    drawn = drawn_map()
    pixels = np.array(drawn.image.convert("RGBA"))
    pixels[(pixels[..., :3] == PAPER).all(axis=2)] = 0
    assert_found(drawn._replace(image=Image.fromarray(pixels)))


def test_hexes_under_a_label_stay_on_the_map():
    drawn = drawn_map()
    label = {"font_size": 40, "stroke_width": 9, "stroke_fill": PAPER}
    ImageDraw.Draw(drawn.image).text((100, 170), "MARCHES", "red", **label)
    assert_found(drawn)


def test_a_white_hex_with_a_symbol_stays_when_its_top_is_cropped():
    drawn = drawn_map(plain=True, spacing=60)
    top = drawn.centres[2, 1][1] - 0.45 * drawn.spacing
    drawn.image.paste(PAPER, (0, 0, drawn.image.width, int(top)))
    found = find_grid(drawn.copy())
    assert found.hexes >= {found.lattice.hex_at(*drawn.centres[n, 1]) for n in (2, 4, 10)}


def test_large_hexes_drawn_over_the_small_ones_are_passed_over():
    drawn = drawn_map(20, 16, spacing=30)
    large = find_grid(drawn.copy()).lattice.scaled(4, 4).starting_at(-5, 0)
    for q, r in np.ndindex(12, 16):
        ImageDraw.Draw(drawn.image).polygon(large.corners(q - 3, r - 8), outline="black", width=2)
    assert drawn.worst_miss(find_grid(drawn.copy()).lattice) < 0.05


def ruled(*angles):
    image = Image.new("RGB", (500, 400), PAPER)
    for angle in angles:
        along = np.exp(1j * math.radians(angle))
        for line in range(-20, 20):
            ends = [(end + 30j * line) * along for end in (-900, 900)]
            ImageDraw.Draw(image).line([(at.real, at.imag) for at in ends], "black", 2)
    return image


def repeated(draw):
    """The same mark at the centres of hexes that aren't drawn."""
    image = Image.new("RGB", (500, 400), PAPER)
    for column, row in np.ndindex(14, 12):
        draw(ImageDraw.Draw(image), 40 * column + 20 * (row % 2), 35 * row)
    return image


NO_GRID = {
    "blank": lambda: Image.new("RGB", (400, 300), PAPER),
    "one pixel": lambda: Image.new("RGB", (1, 1)),
    "a strip": lambda: ruled(0, 90).resize((3000, 3)),
    "noise": lambda: Image.fromarray(np.random.default_rng(0).integers(0, 256, (300, 400), "u1")),
    "fractal": lambda: Image.effect_mandelbrot((500, 400), (-2, -1.2, 1, 1.2), 60),
    "squares": lambda: ruled(0, 90),
    "diamonds": lambda: ruled(30, 150),
    "triangles": lambda: ruled(0, 60, 120),
    "bricks": lambda: repeated(lambda pen, x, y: pen.rectangle((x, y, x + 40, y + 35), None, 0)),
    "words": lambda: repeated(lambda pen, x, y: pen.text((x, y), "moor", "black", font_size=14)),
    "dots": lambda: repeated(lambda pen, x, y: pen.circle((x, y), 7, "black")),
}


@pytest.mark.parametrize("kind", NO_GRID)
def test_a_picture_with_no_hex_grid_is_not_sure(kind):
    assert not is_sure(NO_GRID[kind]())


@pytest.mark.parametrize("slant", [0.02, 0.06, 0.2])
def test_a_photograph_taken_at_a_slant_is_sure_only_if_it_fits(slant):
    drawn = drawn_map(18, 14, spacing=36)
    tilt = slant / drawn.image.height
    image = drawn.image.transform(
        drawn.image.size,
        Image.Transform.PERSPECTIVE,
        (1, 0, 0, 0, 1, 0, 0, tilt),
        Image.Resampling.BICUBIC,
        fillcolor=PAPER,
    )
    drawn = drawn.moved(image, lambda x, y: (x / (1 - tilt * y), y / (1 - tilt * y)))
    found = find_grid(drawn.copy())
    assert not (found and found.sure) or drawn.worst_miss(found.lattice) < 0.15
