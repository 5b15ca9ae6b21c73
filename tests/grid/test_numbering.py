import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexnb.errors import PlaceError
from hexnb.grid import Grid, numberings_for

PATTERNS = ["CCRR", "RRCC", "RRRCCC", "CC.RR", "RR.CC", "C.R", "C,R", "C-R", "CC-RR", "CCC.RRR"]
PATTERNS += ["AR", "AC", "ARR", "CA", "RA", "A-R", "AAR"]
grids = st.builds(
    Grid,
    st.sampled_from(["flat", "pointy"]),
    st.sampled_from(["even", "odd"]),
    numbering=st.sampled_from(PATTERNS),
)
sides = st.integers(-999, 999) | st.integers(-1, 110)


@pytest.mark.parametrize(
    ("pattern", "position", "label"),
    [
        ("RRCC", (5, 7), "0705"),
        ("RRCC", (0, 0), "0000"),
        ("RRCC", (100, 7), "x100y7"),
        ("CC.RR", (1, 10), "01.10"),
        ("CC.RR", (120, 7), "120.07"),
        ("R,C", (5, 7), "7,5"),
        ("C-R", (-1, 7), "xm1y7"),
        ("AR", (26, 0), "Z0"),
        ("AR", (28, 12), "AB12"),
        ("AR", (0, 3), "x0y3"),
        ("AAR", (28, 12), "BB12"),
        ("ACC", (5, 7), "G05"),
        ("CA", (5, 7), "5G"),
    ],
)
def test_labels(pattern, position, label):
    grid = Grid(numbering=pattern)
    assert (grid.spell(*position), grid.read(label)) == (label, position)


@given(grids, sides, sides)
def test_every_label_reads_back(grid, column, row):
    label = grid.spell(column, row)
    assert grid.read(label) == grid.read(f" {label.swapcase()} ") == (column, row)
    if not label.startswith("x"):
        assert re.fullmatch(grid.numbers.regex, label)
        assert grid.numbers.pattern in numberings_for([label])


@given(grids, st.text() | st.text("0129AZxym.,- ", max_size=8))
def test_any_text_is_a_cell_or_a_place_error(grid, text):
    try:
        cell = grid.parse(text)
    except PlaceError:
        return
    assert grid.parse(grid.label(cell)) == cell


def test_grids_that_print_the_same_labels_are_equal():
    assert Grid(numbering="ccrr") == Grid()
    assert Grid(numbering="CCCRRR") == Grid(digits=3)
    assert Grid(digits=3, numbering="ar") == Grid(numbering="AR")


def test_a_dropped_zero_is_put_back_only_where_it_can_be_told():
    grid = Grid(numbering="CC.RR")
    assert grid.read("5.07") == grid.read("0507") == (5, 7)
    with pytest.raises(PlaceError, match=r"could be 05\.01, or 05\.10"):
        grid.read("5.1")


def test_a_refusal_shows_this_maps_numbers():
    with pytest.raises(PlaceError, match="the row and then the column, as in G5"):
        Grid(numbering="AC").read("0507")


@pytest.mark.parametrize("pattern", ["CC", "AA", "A1", "CC/RR", "CCCCRRRR"])
def test_other_patterns_are_refused(pattern):
    with pytest.raises(PlaceError, match="is not a numbering"):
        Grid(numbering=pattern)


@pytest.mark.parametrize(
    ("labels", "first"),
    [
        (["0101", "1207"], ["CCRR", "RRCC"]),
        (["01.01", "12.10"], ["CC.RR", "RR.CC"]),
        (["1-1", "12-10"], ["C-R", "R-C"]),
        (["a1", "AB12"], ["AR", "AC"]),
        (["A1", "0101"], []),
    ],
)
def test_numberings_for_typed_labels(labels, first):
    assert numberings_for(labels)[:2] == first
