"""The wilderness rules of the 1981 Basic/Expert game. Each test states the rule that it holds."""

import pytest

from hexnb.rules.engine import happenings as h
from tests.procedures.scenes import hexes_north, long_game, mean_count, north, rolled
from tests.rules.scenes import chance, pc, refused

QUIET = {"navigation": 6, "encounter": 6, "forage": 6}


def classic(*args, **kwargs):
    return long_game("classic", *args, **kwargs)


def day(game, hexes=1, **choices):
    game.travel(["N"] * hexes, rolls=QUIET, **choices)
    game.camp()


def miles_a_day(terrain="plains", settings=None, pace="normal", **sheets):
    """Measured on four-mile hexes, which divide every distance evenly."""
    game = classic(terrain, {"hex_miles": 4} | (settings or {}), **sheets)
    return 4 * hexes_north(game, pace=pace)


@pytest.mark.parametrize(("speed", "miles"), [(120, 24), (60, 12), (180, 36)])
def test_miles_a_day_are_the_slowest_speed_over_five(speed, miles):
    assert miles_a_day(party=[pc("Wren", speed=240), pc("Osk", speed=speed)]) == miles


@pytest.mark.parametrize(
    ("terrain", "miles"),
    [
        *((name, 24) for name in ("plains", "grassland", "farmland", "city")),
        *((name, 16) for name in ("barren", "desert", "forest", "hills")),
        *((name, 12) for name in ("jungle", "mountains", "swamp")),
    ],
)
def test_terrain_takes_off_a_third_or_a_half(terrain, miles):
    assert miles_a_day(terrain) == miles


def test_a_road_adds_a_half():
    assert miles_a_day(paths=north("road")) == 36


def test_flight_doubles_the_distance_and_ignores_terrain():
    assert miles_a_day("swamp", {"means": "flying"}) == 48


def test_part_of_a_hex_carries_over():
    """16 miles a day in forest is 8 six-mile hexes in 3 days."""
    game, made = classic("forest"), []
    for _ in range(3):
        made.append(hexes_north(game))
        day(game, made[-1])
    assert made == [2, 3, 3]


def test_stopping_early_saves_nothing_for_tomorrow():
    game = classic()
    day(game, 1)
    assert hexes_north(game) == 4


@pytest.mark.parametrize(
    ("terrain", "lost", "encounter"),
    [
        *((name, 1, 1) for name in ("plains", "grassland", "farmland", "city")),
        *((name, 2, 2) for name in ("barren", "forest", "hills")),
        ("desert", 3, 2),
        ("mountains", 2, 3),
        *((name, 3, 3) for name in ("jungle", "swamp")),
    ],
)
def test_one_roll_a_day_to_get_lost_and_one_for_an_encounter(terrain, lost, encounter):
    game = classic(terrain)
    report = game.travel("N", "N", rolls=QUIET)
    assert [roll.threshold for roll in rolled(report, "navigation")] == [lost]
    assert [roll.threshold for roll in rolled(report, "encounter")] == [encounter]
    assert not rolled(game.camp(), "encounter")


def test_an_encounter_in_the_air_is_two_in_six():
    game = classic("swamp", {"means": "flying"})
    assert mean_count(game, "travel", h.Met, steps=["N"]) == pytest.approx(2 / 6)


def test_what_is_met_is_4d6_tens_of_yards_off():
    game = classic()
    game.travel("N", rolls=QUIET | {"encounter": 1, "distance": 17})
    assert game.open_encounter.distance == "170 yards"


def test_a_lost_party_veers_and_its_day_ends():
    game = classic("swamp")
    game.travel("N", "N", rolls=QUIET | {"navigation": 3, "veer": 6})
    assert (game.hex, game.watch, game.astray) == ("0429", "night", True)


def test_foraging_on_the_way_feeds_1d6_on_one_in_six():
    game = classic()
    report = game.travel("N", rolls=QUIET | {"forage": 1, "yield": 5})
    assert (chance(report, "forage"), game.supplies["rations"]) == (1, 105)
    assert rolled(report, "yield")[0].dice == "d6"


def test_hunting_takes_the_day():
    game = classic()
    game.hunt(rolls=QUIET | {"hunt": 1, "yield": 14})
    assert (game.watch, game.supplies["rations"]) == ("night", 114)
    with refused(game, "It is night"):
        game.travel("N")


def test_a_forced_march_adds_a_half_and_needs_a_day_of_rest():
    assert miles_a_day(pace="forced") == 36
    game = classic()
    day(game, 6, pace="forced")
    with refused(game, "must rest for a day"):
        game.travel("N")
    game.act("rest", rolls=QUIET)
    game.camp()
    assert hexes_north(game) == 4


def test_one_day_in_seven_is_rest():
    """28 hexes by road at 6 a day take 5 days. Off it, at 4 a day, they take 7 and a rest."""
    guided = [pc("Wren", traits="guide")]
    assert classic(party=guided, paths=north("road")).forecast("0302").days.idxmax() == 5
    odds = classic(party=guided).forecast("0302")
    assert (odds.exact, odds.days[8]) == (True, pytest.approx(1))


def test_pressing_on_costs_fatigue_until_a_rest_which_also_heals():
    game = classic()
    for _ in range(6):
        day(game)
    game.act("press_on")
    day(game)
    assert list(game.party.fatigue) == [1, 1]
    game.act("rest", rolls=QUIET | {"heal": 3})
    assert (list(game.party.fatigue), list(game.party.hp)) == ([0, 0], [8, 5])


def test_a_trail_is_as_quick_as_clear_land():
    assert miles_a_day("swamp", paths=north("trail")) == 24


def test_a_boat_keeps_its_speed_on_a_river_and_is_carried_elsewhere():
    assert miles_a_day("swamp", {"means": "boat"}, paths=north("river")) == 36
    assert miles_a_day("swamp", {"means": "boat"}) == 12


def test_the_map_offers_every_hex_that_a_day_by_road_can_reach():
    game = long_game("classic", paths=north("road"))
    assert hexes_north(game) == 6
    assert ["0324" in game.reach, "0323" in game.reach] == [True, False]
