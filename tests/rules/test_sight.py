"""A9 and B9."""

import pytest

from tests.rules.scenes import QUIET, RULESETS, feature, known, seen, step, table
from tests.worlds import make_game


def sight(rules, terrain="plains", height=None, settings=None, **sheets):
    """How far off overt features show, and terrain, along a line of hexes."""
    marks = [feature(str(n), hex=f"01{n + 1:02}") for n in range(1, 25)]
    game = make_game(
        size=(1, 25),
        rules=rules,
        at={"0101": terrain},
        settings={"start": "0101"} | (settings or {}),
        features=[feature("0", hex="0101", height=height), *marks],
        **sheets,
    )
    return max(map(int, known(game))), len(seen(game)) - 1


@pytest.mark.parametrize(
    ("terrain", "four_watch", "three_watch"),
    [("plains", 0, 0), ("forest", 0, 0), ("hills", 2, 3), ("mountains", 3, 10)],
)
def test_a9_b9_high_ground(terrain, four_watch, three_watch):
    assert sight("four-watch", terrain) == (four_watch, max(four_watch, 1))
    assert sight("three-watch", terrain) == (three_watch, max(three_watch, 1))


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize(
    ("metres", "hexes"),
    [
        (2, 0),
        (15, 1),
        (30, 2),
        (100, 3),
        (300, 5),
        (500, 7),
        (1000, 10),
        (14, 0),
        (29, 1),
        (99, 2),
        (299, 3),
        (999, 7),
        (5000, 10),
    ],
)
def test_a9_b9_each_height_and_between_two_rows_the_lower_holds(rules, metres, hexes):
    assert sight(rules, height=metres) == (hexes, max(hexes, 1))


@pytest.mark.parametrize(("miles", "hexes"), [(3, 20), (5, 12), (12, 5), (24, 2)])
def test_b9_other_hex_sizes_see_the_same_miles(miles, hexes):
    assert sight("three-watch", "mountains", settings={"hex_miles": miles})[0] == hexes


@pytest.mark.parametrize(("modifier", "expected"), [(1, (3, 3)), (-1, (1, 1)), (-5, (0, 1))])
def test_m11_weather_changes_sight_but_adjoining_terrain_always_shows(modifier, expected):
    assert sight("four-watch", "hills", tables=table("weather", "Odd", sight=modifier)) == expected


def test_a9_nothing_blocks_sight():
    at = {"0505": "hills", "0504": "mountains"}
    assert known(make_game(at=at, features=[feature("Mill", hex="0503")])) == {"Mill"}


def test_a9_a_tower_gives_its_view_only_once_found():
    game = make_game(features=[feature("Stair", "hidden", height=30), feature("Mill", hex="0503")])
    assert known(game) == set()
    game.explore(rolls=QUIET)
    assert known(game) == {"Stair", "Mill"}


def test_a2_a9_the_party_sees_from_a_hex_on_its_first_watch_there():
    game = make_game(at={"0504": "mountains"})
    step(game, "N")
    assert "0501" in seen(game)
