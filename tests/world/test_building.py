"""What a world must be, and what it answers."""

import gc
import itertools

import pandas as pd
import pytest

import hexnb
from hexnb.grid import Grid
from hexnb.world import SHEETS, RawSheet, build_world
from hexnb.world.labels import digits_of, name_cells
from tests.worlds import make_world

WELL = {"hex": "0101", "name": "Well"}


def table(name, *entries):
    return [{"table": name, "roll": roll, "result": result} for roll, result in entries]


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ({"at": {"0101": ""}}, "hexes, row 2: Hex 0101 has no terrain"),
        ({"at": {"101": "bog"}}, "row 83: Hex 101 is already in row 2"),
        ({"at": {"01011": "bog"}}, "set digits to 3"),
        ({"at": {"x1000y1": "bog"}}, "too far out"),
        ({"features": [WELL | {"hex": "2020"}]}, "Hex 2020 is not on the map"),
        ({"features": [WELL | {"unlocked_by": "Key"}]}, "no feature or rumor"),
        ({"features": [WELL | {"unlocked_by": "Well"}]}, "can't unlock itself"),
        ({"features": [WELL | {"id": "a"}] * 2}, "row 3: “a” is already in row 2"),
        ({"features": [WELL | {"havn": "yes"}]}, "slip for “haven”"),
        ({"paths": [{"kind": "road", "hexes": "0101-0103"}]}, "0101 and 0103 don't adjoin"),
        ({"paths": [{"kind": "road", "hexes": "0101"}]}, "at least 2"),
        ({"regions": [{"name": "A", "centre": "0303", "table": "wolds"}]}, "mean “wilds”"),
        (
            {"regions": [{"name": n, "centre": "0303"} for n in "AB"]},
            "“B” has the same centre as “A”",
        ),
        ({"regions": [{"name": "A", "centre": "3030"}]}, "3030 is not on the map"),
        (
            {"regions": [{"name": "Fen", "centre": "0303"}], "at": {"0909": {"region": "Fenn"}}},
            "hexes, row 82: There is no region “Fenn”",
        ),
        ({"tables": table("t", ("1", "a"), ("3", "b"))}, "has a gap"),
        ({"tables": table("t", ("1", "[u]"))}, "There is no table “u”"),
        ({"tables": table("t", ("1", "[u]")) + table("u", ("1", "[t]"))}, "can never end"),
        ({"tables": table("plains", ("1", "[terrain]"))}, "can never end"),
        (
            {
                "tables": table("camp events", ("1-6", "party")),
                "settings": {"procedure": "three-watch"},
            },
            "not an event",
        ),
        ({"party": [{"name": "A", "hp": 5, "max_hp": 4}]}, "over the maximum"),
        ({"party": [{"name": "A"}, {"name": "a"}]}, "Two members"),
        ({"factions": [{"name": "F", "hex": "0505", "route": "0101-0102"}]}, "off its route"),
        ({"terrains": [{"terrain": "ash", "like": "dessert"}]}, "mean “desert”"),
        ({"terrains": [{"terrain": "ash", "colour": '"><b>'}]}, "not a colour"),
        ({"settings": {"ratons": 3}}, "mean “rations”"),
        ({"settings": {"lost_hard": 7}}, "lost_hard can't be “7”"),
        ({"settings": {"start": "2020"}}, "2020 is not on the map"),
        ({"settings": {"means": "yak"}}, "not a means of travel"),
        ({"settings": {"anchor": "abc"}}, "can't anchor"),
        ({"rumours": []}, "mean “rumors”"),
    ],
)
def test_faults(given, says):
    with pytest.raises(hexnb.WorldError) as caught:
        make_world(**given)
    assert says in str(caught.value)
    assert gc.isenabled()


def test_a_faulty_row_is_not_blamed_again_where_it_is_named():
    features = [WELL | {"tier": "huge"}, {"hex": "0102", "name": "Door", "unlocked_by": "Well"}]
    with pytest.raises(hexnb.WorldError) as caught:
        make_world(features=features)
    assert [problem.row for problem in caught.value.problems] == [2]


def test_too_many_hexes():
    with pytest.raises(hexnb.WorldError, match="999 × 999"):
        build_world({"hexes": RawSheet({"hex": ["0101"] * 999_000}, "hexes")})


@pytest.mark.parametrize("layout", list(itertools.product(["flat", "pointy"], ["even", "odd"])))
def test_a_column_of_labels_names_the_cells_that_the_grid_does(layout):
    grid = Grid(*layout, digits=3)
    places = list(itertools.product([0, 1, 2, 3, 500, 998, 999], repeat=2))
    labels, cells, faults = name_cells(grid, [str(1000 * x + y) for x, y in places])
    assert labels == [grid.spell(*place) for place in places]
    assert (cells, faults) == ([grid.cell(*place) for place in places], {})


@pytest.mark.parametrize(
    ("labels", "digits"),
    [
        ("0101 102 9999", 2),
        ("1001 1002", 2),
        ("001001 001002", 3),
        ("1001 1002 2001 2002", 3),
        ("0101 0102 01033", 2),
    ],
)
def test_digits_are_found_with_or_without_leading_zeros(labels, digits):
    assert digits_of(labels.split()) == digits


def test_a_long_narrow_map_that_lost_its_zeros_is_read_whole():
    labels = [str(1000 * x + y) for x in range(1, 13) for y in range(1, 121)]
    world = hexnb.World.from_frames(hexes=pd.DataFrame({"hex": labels, "terrain": "plains"}))
    assert world.hexes.index[[0, -1]].tolist() == ["001001", "012120"]


def test_ids_are_derived_apart_and_unlocks_follow_them():
    door = {"hex": "0102", "name": "Door", "unlocked_by": "key"}
    world = make_world(features=[WELL, WELL, WELL, {"hex": "0103", "name": "Key"}, door])
    assert world.features["id"].tolist()[:3] == ["well-0101", "well-0101-2", "well-0101-3"]
    assert world.feature("door").unlocked_by == "key-0103"


@pytest.mark.parametrize("regions", [[], [{"name": "Fen", "centre": "0303"}]])
def test_the_frame_gives_each_hex_its_region(regions):
    world = make_world(regions=regions, at={"0303": {"region": "wilds"}})
    frame = world.hexes
    assert frame["region"].tolist() == [world.region_at(cell).name for cell in frame["h3"]]
    assert (frame["region"] == "Fen").sum() == 18 * len(regions)


def test_frames_are_copies_that_build_the_same_world():
    world = hexnb.sample_world()
    spoiled = world.hexes
    spoiled.loc["0101", "terrain"] = "lava"
    assert hexnb.World.from_frames(**{name: getattr(world, name) for name in SHEETS}) == world


def test_empty_frames_have_the_dtypes_of_full_ones():
    full, empty = hexnb.sample_world(), make_world(party=[])
    for name in SHEETS:
        dtypes = getattr(empty, name).dtypes
        assert dtypes.equals(getattr(full, name).dtypes[dtypes.index])


def test_terrains_borrow_and_unknown_ones_are_listed():
    world = make_world(
        at={"0101": "ash", "0102": "Glass", "0103": "Fir-Forest"},
        terrains=[{"terrain": "Ash", "like": "desert", "four-watch class": "hard"}],
    )
    ash = world.terrain("ash")
    assert (ash.going, ash.supply, world.terrain_table(ash).name) == ("hard", False, "desert")
    assert (world.unclassed, world.hexes.loc["0103", "terrain"]) == (("glass",), "forest")


def test_places_by_label_index_or_name():
    world = make_world(features=[WELL], at={"0202": {"name": "Ford"}, "0303": {"name": "ford"}})
    assert world.cell("well") == world.cell(101) == world.cell(world.cell("0101"))
    with pytest.raises(hexnb.RuleError, match="0202 or 0303"):
        world.cell("Ford")


def test_traits_may_be_written_with_spaces():
    world = make_world(party=[{"name": "Mule", "traits": "Grazes, no hard terrain"}])
    assert world.party["traits"].tolist() == ["grazes no-hard-terrain"]
