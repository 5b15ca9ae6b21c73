import math

import numpy as np
import pytest
from PIL import Image

from hexnb.errors import PlaceError
from hexnb.grid import Grid
from hexnb.pictures.clicks import number_by_clicks
from hexnb.pictures.finding import find_grid
from hexnb.pictures.key_matching import look_classes, number_by_key
from hexnb.pictures.lattice import Lattice
from hexnb.pictures.placement import lay_grid, number_from_corner
from tests.pictures.drawn_maps import drawn_map, rescaled, terrain_of

GRIDS = [Grid(tops, parity) for tops in ("flat", "pointy") for parity in ("even", "odd")]
every_grid = pytest.mark.parametrize("grid", GRIDS, ids=lambda g: f"{g.orientation}-{g.parity}")


def axial(grid, position):
    return grid.axial(grid.cell(*position))


def assert_numbered(placement, drawn, grid, within=0.05):
    assert placement.grid == grid
    assert placement.positions >= set(drawn.centres)
    for position, at in drawn.centres.items():
        centre = placement.lattice.centre(*axial(grid, position))
        assert math.dist(centre, at) < within * drawn.spacing


def by_key(drawn, key):
    copy = drawn.copy()
    return number_by_key(copy, find_grid(copy), key)


def clicks_on(drawn, *positions, off=0):
    return [(np.add(drawn.centres[at], off * (-1) ** n), at) for n, at in enumerate(positions)]


def without_lines(drawn):
    return drawn._replace(image=Image.new("RGB", drawn.image.size, "tan")).copy()


def test_a_pixel_belongs_to_the_hex_whose_outline_holds_it():
    lattice = Lattice(5, 7, 30, 14, -1, 25)
    centre = np.array(lattice.centre(3, -2))
    for corner in lattice.corners(3, -2):
        assert lattice.hex_at(*centre + 0.98 * (corner - centre)) == (3, -2)
        assert lattice.hex_at(*centre + 1.02 * (corner - centre)) != (3, -2)


@every_grid
@pytest.mark.parametrize("first", [0, 1])
def test_the_top_left_hex_is_the_first(grid, first):
    drawn = drawn_map(6, 5, grid, first=first)
    placement = number_from_corner(find_grid(drawn.copy()), first)
    assert_numbered(placement, drawn, grid)
    assert placement.positions == set(drawn.centres)


@every_grid
def test_a_key_for_part_of_the_map_is_placed_by_its_terrain(grid):
    drawn = drawn_map(grid=grid, first=14)
    placement = by_key(drawn, {at: name for at, name in drawn.terrain.items() if 16 < at[0] < 22})
    assert_numbered(placement, drawn, grid)
    assert (placement.sure, placement.swapped) == (True, False)


def test_a_few_hexes_whose_terrain_fits_elsewhere_by_chance_shift_nothing():
    drawn = drawn_map()
    found = find_grid(copy := drawn.copy())
    key = {(x, y): drawn.terrain[x + 3, y + 2] for x in (2, 4) for y in (1, 3, 5)}
    assert_numbered(placement := number_by_key(copy, found, key), drawn, Grid())
    assert not placement.sure


def test_a_key_that_counts_the_row_first_is_noticed():
    drawn = drawn_map(8, 8)
    placement = by_key(drawn, {at[::-1]: name for at, name in drawn.terrain.items()})
    assert_numbered(placement, drawn, Grid())
    assert (placement.sure, placement.swapped) == (True, True)
    assert placement.grid_like(Grid()).spell(5, 7) == "0705"
    assert placement.grid_like(Grid(numbering="AR")).spell(5, 7) == "G5"


def test_a_key_with_no_terrain_is_placed_by_its_extent():
    drawn = drawn_map(first=0)
    placement = by_key(drawn, dict.fromkeys(drawn.terrain))
    assert_numbered(placement, drawn, Grid())
    assert placement.sure


def test_a_few_hexes_with_no_terrain_leave_the_usual_numbering_unsure():
    drawn = drawn_map()
    placement = by_key(drawn, dict.fromkeys([(3, 4), (5, 2), (6, 6)]))
    assert_numbered(placement, drawn, Grid())
    assert not placement.sure


@pytest.mark.parametrize("size", [(11, 8), (6, 5), (20, 20)])
def test_the_key_of_another_map_is_unsure(size):
    found = find_grid(copy := drawn_map().copy())
    for seed in range(1, 5):
        assert not number_by_key(copy, found, terrain_of(*size, seed=seed)).sure


@pytest.mark.parametrize("grid", [GRIDS[0], GRIDS[3]], ids=["flat-even", "pointy-odd"])
def test_a_crop_is_fitted_to_a_map_by_the_looks_of_its_whole_picture(grid):
    drawn = drawn_map(24, 20, grid, spacing=30)
    whole = number_from_corner(find_grid(drawn.copy()))
    key = look_classes(drawn.copy(), whole.lattice, {at: axial(grid, at) for at in whole.positions})
    crop = drawn._replace(image=drawn.image.crop((300, 200, 560, 440))).copy()
    placement = number_by_key(crop, find_grid(crop), key, grid)
    assert placement.sure
    assert placement.lattice.centre(*axial(grid, (15, 12))) == pytest.approx(
        np.subtract(drawn.centres[15, 12], (300, 200)), abs=2
    )


def test_a_maps_own_grid_settles_what_a_square_outline_or_one_click_leaves_open():
    drawn = drawn_map(6, 6)
    copy = drawn.copy()
    found, key, click = find_grid(copy), dict.fromkeys(drawn.terrain), clicks_on(drawn, (2, 3))
    assert not number_by_key(copy, found, key).sure
    assert not number_by_clicks(copy, found, click).sure
    for placement in (
        number_by_key(copy, found, key, Grid()),
        number_by_clicks(copy, found, click, grid=Grid()),
    ):
        assert_numbered(placement, drawn, Grid())
        assert placement.sure
    with pytest.raises(PlaceError, match="even columns are lower, but the map's odd"):
        number_by_key(copy, found, drawn.terrain, Grid(parity="odd"))


@every_grid
def test_clicks_anywhere_in_two_hexes_number_the_found_grid(grid):
    drawn = drawn_map(grid=grid, first=20)
    copy = drawn.copy()
    placement = number_by_clicks(
        copy, find_grid(copy), clicks_on(drawn, (21, 22), (28, 25), off=11)
    )
    assert_numbered(placement, drawn, grid)
    assert placement.sure


def test_clicks_that_leave_the_parity_open_take_it_from_the_maps_shape():
    drawn = drawn_map(grid=GRIDS[1])
    copy = drawn.copy()
    placement = number_by_clicks(copy, find_grid(copy), clicks_on(drawn, (1, 1), (11, 8)))
    assert_numbered(placement, drawn, GRIDS[1])
    assert not placement.sure


def test_clicks_may_count_the_row_first():
    drawn = drawn_map()
    copy = drawn.copy()
    clicks = [(at, position[::-1]) for at, position in clicks_on(drawn, (1, 2), (10, 5))]
    placement = number_by_clicks(copy, find_grid(copy), clicks)
    assert_numbered(placement, drawn, Grid())
    assert placement.swapped


def test_clicks_overrule_a_wrong_grid_and_settle_on_the_lines():
    drawn = drawn_map()
    copy = drawn.copy()
    found = find_grid(copy)
    wrong = found._replace(lattice=found.lattice.scaled(2, 2))
    placement = number_by_clicks(copy, wrong, clicks_on(drawn, (1, 2), (10, 7), off=3))
    assert_numbered(placement, drawn, Grid())
    assert placement.positions == set(drawn.centres)


@every_grid
def test_three_clicks_make_a_stretched_grid_where_none_is_drawn(grid):
    drawn = rescaled(drawn_map(grid=grid), 1.1, 1)
    clicks = clicks_on(drawn, (1, 1), (10, 2), (4, 8))
    assert_numbered(number_by_clicks(without_lines(drawn), None, clicks), drawn, grid)


@pytest.mark.parametrize(
    ("clicks", "message"),
    [
        ([], "two or three hexes"),
        ([((50, 50), (1, 1))], "two or three hexes"),
        ([((50, 50), (1, 1)), ((300, 90), (1, 1))], "same number"),
        ([((50, 50), (1, 1)), ((50, 50), (5, 5))], "No hex grid"),
        ([((50, 50), (9, 9)), ((300, 300), (1, 1))], "No hex grid"),
    ],
)
def test_clicks_that_make_no_grid_are_refused(clicks, message):
    with pytest.raises(PlaceError, match=message):
        number_by_clicks(without_lines(drawn_map()), None, clicks)


@every_grid
def test_a_laid_grid_spans_the_picture(grid):
    placement = lay_grid((1000, 600), grid.orientation, 12, grid.parity)
    columns, rows = zip(*placement.positions, strict=True)
    outlines = [placement.lattice.corners(*axial(placement.grid, at)) for at in placement.positions]
    assert (placement.grid, min(columns), max(columns), min(rows)) == (grid, 1, 12, 1)
    assert np.min(outlines, axis=(0, 1)) == pytest.approx((0, 0), abs=1e-6)
    assert np.max(outlines, axis=(0, 1))[0] == pytest.approx(1000)


@pytest.mark.parametrize(("size", "across"), [((90, 90), 0), ((90, 90), 1000), ((10, 9000), 500)])
def test_a_grid_with_too_few_or_too_many_hexes_is_refused(size, across):
    with pytest.raises(PlaceError, match="1 to 999"):
        lay_grid(size, "flat", across)
