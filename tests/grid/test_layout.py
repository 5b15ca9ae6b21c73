import itertools
import math
from collections import Counter

import h3
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexnb import HexnbError
from hexnb.grid import Grid, disk, distance

GRIDS = [Grid(o, p) for o in ("flat", "pointy") for p in ("even", "odd")]
grids = st.sampled_from(GRIDS)
sides = st.integers(-999, 999)


@pytest.mark.parametrize(
    ("grid", "label", "expected"),
    [
        (GRIDS[0], "0505", "N 0504 NE 0604 SE 0605 S 0506 SW 0405 NW 0404"),
        (GRIDS[0], "0404", "N 0403 NE 0504 SE 0505 S 0405 SW 0305 NW 0304"),
        (GRIDS[1], "0505", "N 0504 NE 0605 SE 0606 S 0506 SW 0406 NW 0405"),
        (GRIDS[2], "0505", "NW 0404 NE 0504 E 0605 SE 0506 SW 0406 W 0405"),
        (GRIDS[3], "0505", "NW 0504 NE 0604 E 0605 SE 0606 SW 0506 W 0405"),
    ],
)
def test_neighbours_in_each_orientation_and_parity(grid, label, expected):
    around = map(grid.label, grid.neighbours(grid.parse(label)))
    assert " ".join(itertools.chain(*zip(grid.directions, around, strict=True))) == expected


def test_by_default_0201_is_south_east_of_0101():
    grid = Grid()
    assert grid.heading(grid.parse("0101"), grid.parse("0201")) == "SE"


@given(grids, sides, sides)
def test_every_position_is_an_h3_cell_with_h3s_own_neighbours(grid, column, row):
    cell = grid.cell(column, row)
    assert grid.position(cell) == (column, row)
    assert grid.parse(grid.label(cell)) == grid.parse(cell) == cell
    assert set(grid.neighbours(cell)) == set(h3.grid_ring(cell, 1))


@pytest.mark.parametrize("grid", GRIDS)
def test_directions_point_where_they_say(grid):
    cell = grid.parse("0505")
    x, y = grid.centre(cell)
    for name in grid.directions:
        to_x, to_y = grid.centre(grid.step(cell, name))
        said = "N" * (to_y < y - 0.1) + "S" * (to_y > y + 0.1)
        assert said + "E" * (to_x > x + 0.1) + "W" * (to_x < x - 0.1) == name
        assert grid.step(grid.step(cell, name), grid.turn(name, 3)) == cell


@given(grids, sides, sides, st.floats(0, math.tau))
def test_a_point_inside_a_hex_finds_it(grid, column, row, angle):
    cell = grid.cell(column, row)
    x, y = grid.centre(cell)
    assert grid.cell_at(x + 0.86 * math.cos(angle), y + 0.86 * math.sin(angle)) == cell


@pytest.mark.parametrize(
    ("digits", "position", "label"),
    [(2, (5, 7), "0507"), (3, (5, 7), "005007"), (2, (100, 7), "x100y7"), (2, (-2, 7), "xm2y7")],
)
def test_labels(digits, position, label):
    grid = Grid(digits=digits)
    assert (grid.spell(*position), grid.read(label)) == (label, position)


@pytest.mark.parametrize("text", ["507", "507.0", " 0507 ", "X5Y7"])
def test_what_a_spreadsheet_makes_of_a_label_is_read(text):
    assert Grid().read(text) == (5, 7)


@pytest.mark.parametrize("text", ["", "05070", "5,7", "-507", "x1000y1", "85283473fffffff", "٠٥٠٧"])
def test_other_text_is_refused(text):
    with pytest.raises(HexnbError):
        Grid().parse(text)


def test_directions_may_be_spelled_out_and_must_fit_the_map():
    assert [Grid().direction(text) for text in ("ne", "North-East", "south")] == ["NE", "NE", "S"]
    with pytest.raises(HexnbError, match="Choose N, NE, SE, S, SW or NW"):
        Grid().direction("E")


far_cells = st.builds(
    h3.latlng_to_cell, st.floats(-90, 90), st.floats(-180, 180), st.sampled_from([0, 9, 9, 15])
)


@given(grids, st.text() | st.text("0123456789xym.-") | far_cells)
def test_any_text_is_a_cell_or_a_hexnb_error(grid, text):
    try:
        cell = grid.parse(text)
    except HexnbError:
        return
    assert grid.parse(grid.label(cell)) == cell


@pytest.mark.parametrize("grid", GRIDS)
def test_m8_tiles_of_19_cover_the_plane_from_the_axial_lattice(grid):
    for a, b in itertools.product(range(-3, 4), repeat=2):
        centre = grid.at_axial(5 * a + 2 * b, -2 * a + 3 * b)
        assert Counter(map(grid.tile_centre, disk(centre, 2))) == {centre: 19}
    assert all(distance(cell, grid.tile_centre(cell)) <= 2 for cell in disk(grid.cell(9, 9), 9))
