"""The travel rules of SRD 5.2.1. Each test states the rule that it holds."""

import pytest

from hexnb.rules.engine import happenings as h
from tests.procedures.scenes import hexes_north, long_game, mean_count, north, rolled
from tests.rules.scenes import feature, known, pc, to_night

QUIET = {"navigation": 20, "encounter": 6, "forage": 1, "save": 20}
TRAVEL_TERRAIN = {
    "grassland": (30, "6d6", 15, 5, 15),
    "coast": (24, "2d10", 10, 5, 15),
    "desert": (24, "6d6", 20, 10, 10),
    "forest": (24, "2d8", 10, 15, 15),
    "hills": (24, "2d10", 15, 10, 15),
    "mountains": (18, "4d10", 20, 15, 20),
    "swamp": (18, "2d8", 10, 15, 20),
    "city": (24, "2d6", 20, 15, 15),
}


def fifth(*args, **kwargs):
    return long_game("5e", *args, **kwargs)


def miles(*args, pace="normal", hours=8, **kwargs):
    return 6 * hexes_north(fifth(*args, **kwargs), pace=pace, hours=hours)


def night(game, **rolls):
    return to_night(game).camp(rolls=QUIET | rolls)


def test_the_paces_make_18_24_and_30_miles_and_normal_is_the_default():
    assert [miles("grassland", pace=pace) for pace in ("slow", "normal", "fast")] == [18, 24, 30]
    assert hexes_north(fifth("grassland")) == 4


@pytest.mark.parametrize("terrain", TRAVEL_TERRAIN)
def test_the_travel_terrain_table(terrain):
    top_miles, distance, forage_dc, navigation_dc, search_dc = TRAVEL_TERRAIN[terrain]
    assert miles(terrain, pace="fast") == top_miles
    game = fifth(terrain)
    report = game.travel("N", rolls=QUIET | {"encounter": 1, "distance": 10})
    assert (rolled(report, "distance")[0].dice, game.open_encounter.distance) == (
        distance,
        "100 feet",
    )
    assert rolled(report, "forage")[0].threshold == forage_dc
    assert rolled(report, "navigation")[0].threshold == navigation_dc - 1
    assert rolled(fifth(terrain).explore(rolls=QUIET), "search")[0].threshold == search_dc


@pytest.mark.parametrize(("terrain", "top"), [("swamp", 24), ("forest", 30), ("grassland", 30)])
def test_a_good_road_raises_the_top_pace_a_step(terrain, top):
    assert miles(terrain, pace="fast", paths=north("road")) == top


@pytest.mark.parametrize(
    ("pace", "fails"), [("slow", 0.2**2), ("normal", 0.2), ("fast", 1 - 0.8**2)]
)
def test_advantage_at_a_slow_pace_and_disadvantage_at_a_fast_one(pace, fails):
    """DC 5 is missed on 1 to 4."""
    game = fifth("grassland")
    assert mean_count(game, "travel", h.Lost, steps=["N"], pace=pace) == pytest.approx(fails)


def test_a_party_that_the_terrain_holds_to_a_slow_pace_has_advantage():
    lost = mean_count(fifth("swamp"), "travel", h.Lost, steps=["N"], pace="fast")
    assert lost == pytest.approx(0.7**2)


@pytest.mark.parametrize(("face", "hex"), [(10, "0329"), (9, "0229")])
def test_a_check_is_a_d20_plus_the_best_bonus_and_meets_the_dc(face, hex):
    party = [pc("Wren", survival=5), pc("Osk", survival=1), pc("Down", hp=0, survival=9)]
    game = fifth("forest", party=party)
    game.travel("N", rolls=QUIET | {"navigation": face, "veer": 1})
    assert game.hex == hex


@pytest.mark.parametrize(("face", "found"), [(12, {"Cave"}), (11, set())])
def test_a_search_finds_a_hidden_feature_only_on_a_success(face, found):
    cave = [feature("Cave", "hidden", "0330")]
    game = fifth("forest", features=cave, party=[pc("Wren", perception=3)])
    game.explore(rolls=QUIET | {"search": face})
    assert known(game) == found


def test_each_hour_past_eight_is_a_save_of_dc_10_plus_those_hours():
    assert miles("grassland", hours=10) == 30
    game = fifth(party=[pc("Wren", con_save=2)])
    report = game.travel("N", hours=12, rolls=QUIET)
    assert [roll.threshold + 1 + 2 for roll in rolled(report, "save")] == [11, 12, 13, 14]


def test_a_failed_save_gives_exhaustion_which_takes_2_off_the_next():
    game = fifth()
    game.travel("N", hours=10, rolls=QUIET | {"save": [10, 11, 13, 12]})
    assert list(game.party.exhaustion) == [2, 0]


def test_a_long_rest_restores_all_hp_and_removes_one_level():
    game = fifth()
    game.update_member("Osk", exhaustion=2)
    night(game)
    assert (list(game.party.hp), list(game.party.exhaustion)) == ([8, 9], [0, 1])


def test_at_half_speed_the_pace_is_slow():
    game = fifth()
    game.update_member("Osk", exhaustion=3)
    assert hexes_north(game) == 3


def test_each_member_needs_food_and_water_daily():
    game = fifth()
    night(game)
    assert (game.supplies["rations"], game.supplies["water"]) == (98, 28)


def test_a_lack_of_water_gives_exhaustion_that_rest_does_not_remove():
    game = fifth("desert", {"water": 0})
    for _ in range(8):
        night(game)
    assert list(game.party.exhaustion) == [6, 6]


def test_a_lack_of_food_calls_for_a_dc_10_save():
    game = fifth(settings={"rations": 0})
    night(game, save=[9, 10])
    assert list(game.party.exhaustion) == [1, 0]


@pytest.mark.parametrize("place", [{"terrain": "forest"}, {"paths": north("river")}])
def test_a_night_by_fresh_water_fills_the_skins(place):
    game = fifth(settings={"water": 1}, **place)
    night(game)
    assert game.supplies["water"] == 12


def test_foraging_finds_food_and_water():
    game = fifth()
    game.hunt(rolls=QUIET | {"forage": 15, "yield": [7, 4]})
    assert (game.supplies["rations"], game.supplies["water"]) == (107, 34)


def test_a_vessel_has_its_own_speed_and_no_pace():
    boat = {"means": "boat"}
    assert {miles("swamp", boat, pace=p, paths=north("river")) for p in ("slow", "fast")} == {36}
    assert miles("swamp", boat) == 18


def test_a_check_gives_its_dc_and_bonus_and_says_when_it_cannot_fail():
    game = fifth("grassland")
    game.set_setting("members.survival", 5)
    report = game.travel("N", hours=9, rolls=QUIET)
    assert rolled(report, "navigation")[0].need == "DC 5, bonus +5, so no roll gives “lost”"
    assert rolled(report, "forage")[0].need == "DC 15, bonus +5, so supplies on 10–20"
    assert rolled(report, "save")[0].need.endswith(", DC 11, bonus +0, so exhausted on 1–10")
    assert report.heading.startswith("Day 1, daytime")
