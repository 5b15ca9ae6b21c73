"""The wilderness rules of Cairn, second edition. Each test states the rule that it holds."""

from collections import Counter

import pytest

from hexnb.rules.engine import happenings as h
from tests.procedures.scenes import long_game, mean_count, north, rolled
from tests.rules.scenes import chance, feature, pc, refused, table, to_night

QUIET = {"navigation": 6, "event": 2, "encounter": 6}


def cairn(*args, **kwargs):
    return long_game("cairn", *args, **kwargs)


def travel(game, push=None, **rolls):
    return game.act("travel", direction="N", push=push, rolls=QUIET | rolls)


def watches_to_cross(game, **choices):
    before, watches = game.hex, 0
    while game.hex == before or game.state.position.origin:
        travel(game, **choices)
        watches += 1
        if game.watch == "night":
            game.camp(rolls=QUIET)
    return watches


def in_weather(text, *args, **kwargs):
    return cairn(*args, tables=table("weather", text, travel=1), **kwargs)


@pytest.mark.parametrize(("path", "penalty"), [("road", 0), ("trail", 1), ("river", 2)])
@pytest.mark.parametrize(
    ("terrains", "difficulty"),
    [("plains", 0), ("forest desert hills", 1), ("mountains jungle swamp", 2)],
)
def test_a_leg_adds_up_distance_path_and_terrain(path, penalty, terrains, difficulty):
    for terrain in terrains.split():
        assert watches_to_cross(cairn(terrain, paths=north(path))) == 1 + penalty + difficulty


@pytest.mark.parametrize(("path", "lost"), [("road", None), ("trail", 2), ("river", 3)])
def test_lost_never_on_a_road_two_in_six_on_a_trail_and_three_in_the_wild(path, lost):
    game = cairn("forest", paths=north(path))
    assert chance(travel(game), "navigation") == lost
    assert not rolled(travel(game), "navigation")


def test_a_lost_party_spends_the_watch_finding_its_way():
    game = cairn()
    travel(game, navigation=3)
    assert (game.hex, game.watch) == ("0330", "afternoon")


def test_each_watch_rolls_one_of_six_events():
    events = [rolled(travel(cairn(), event=face), "event")[0].result for face in range(1, 7)]
    assert events == ["encounter", "sign", "environment", "loss", "exhaustion", "discovery"]


def test_travel_at_night_rolls_twice():
    game = cairn()
    assert mean_count(game, "travel", h.Met, direction="N") == pytest.approx(1 / 6)
    assert mean_count(to_night(game), "travel", h.Met, direction="N") == pytest.approx(2 / 6)
    assert mean_count(game, "camp", h.Met) == pytest.approx(1 / 6)


def test_a_loss_is_the_players_choice():
    game = cairn()
    travel(game, event=4)
    game.answer("A ration")
    assert game.supplies["rations"] == 99


def test_exhaustion_costs_a_fatigue_or_a_watch_with_no_question():
    game = cairn()
    travel(game, event=5)
    assert (list(game.party.fatigue), game.state.delay) == ([1, 1], 0)
    travel(game, push=False, event=5)
    assert (list(game.party.fatigue), game.state.delay) == ([1, 1], 1)


@pytest.mark.parametrize(
    ("season", "faces"),
    [
        ("spring", "Nice Fair Fair Unpleasant Inclement Extreme"),
        ("summer", "Nice Nice Fair Unpleasant Inclement Extreme"),
        ("autumn", "Fair Fair Unpleasant Inclement Inclement Extreme"),
        ("winter", "Fair Unpleasant Inclement Inclement Extreme Extreme"),
    ],
)
def test_weather_is_a_d6_by_season(season, faces):
    game, seen = cairn(settings={"seasons": season}, tables=[]), []
    for face in range(1, 7):
        for roll in (1, face):
            to_night(game).camp(rolls=QUIET | {"weather": roll})
        seen.append(game.state.weather.text.split(":")[0])
    assert seen == faces.split()


@pytest.mark.parametrize(
    ("weather", "push", "watches", "fatigue"),
    [
        ("Unpleasant", True, 1, 1),
        ("Unpleasant", False, 2, 0),
        ("Inclement", True, 2, 1),
        ("Inclement", False, 3, 0),
        ("Extreme", True, 3, 1),
        ("Extreme", False, 3, 1),
    ],
)
def test_bad_weather_costs_fatigue_or_a_watch_and_can_raise_the_terrain(
    weather, push, watches, fatigue
):
    game = in_weather(weather, paths=north("road"))
    travel(game, push=push)
    assert list(game.party.fatigue) == [fatigue] * 2
    assert (game.state.position.cost or 1) == watches


def test_no_terrain_is_worse_than_perilous():
    assert watches_to_cross(in_weather("Inclement", "swamp", paths=north("road"))) == 3


def test_extreme_weather_twice_running_stops_travel():
    game = cairn(tables=[])
    for roll in (1, 6, 6):
        to_night(game).camp(rolls=QUIET | {"weather": roll})
    with refused(game, "No one can travel in this weather"):
        travel(game)
    to_night(game).camp(rolls=QUIET | {"weather": 5})
    travel(game)


@pytest.mark.parametrize(("pcs", "sides"), [(1, 4), (2, 6), (3, 8), (4, 10), (5, 12), (7, 12)])
def test_supply_gives_1d4_rations_of_three_uses_and_a_die_larger_for_each_helper(pcs, sides):
    game = cairn(party=[pc(f"PC {n}") for n in range(pcs)])
    report = game.supply(rolls=QUIET | {"yield": 3 * sides})
    assert rolled(report, "yield")[0].dice == f"d{sides}x3"
    assert game.supplies["rations"] == 100 + 3 * sides


def test_camp_costs_a_ration_each_and_clears_fatigue():
    game = cairn()
    travel(game, event=5)
    to_night(game).camp(rolls=QUIET)
    assert (game.supplies["rations"], list(game.party.fatigue)) == (98, [0, 0])


def test_no_camp_gives_fatigue_and_deprivation_and_raises_the_terrain():
    game = to_night(cairn(paths=north("road")))
    travel(game)
    assert (list(game.party.fatigue), list(game.party.deprived)) == ([1, 1], [1, 1])
    assert watches_to_cross(game) == 2
    assert (list(game.party.deprived), watches_to_cross(game)) == ([0, 0], 1)


def test_a_camp_by_day_is_the_sleep_of_a_party_that_travels_by_night():
    game = cairn(paths=north("road"))
    game.camp(rolls=QUIET)
    travel(to_night(game))
    assert list(game.party.deprived) == [0, 0]


def test_a_camp_without_food_restores_nothing():
    game = cairn(settings={"rations": 1})
    for _ in range(2):
        to_night(game).camp(rolls=QUIET)
    assert (list(game.party.fatigue), list(game.party.hp)) == ([1, 1], [8, 2])


def test_only_those_who_were_deprived_already_gain_fatigue_from_hunger():
    game = cairn(settings={"rations": 0})
    game.update_member("Osk", deprived=1)
    game.camp(rolls=QUIET)
    assert list(game.party.fatigue) == [0, 1]


def test_a_leg_of_several_hexes_divides_the_watches():
    assert watches_to_cross(cairn("forest", {"leg_hexes": 2})) == 2


def test_a_camp_at_a_haven_has_no_event_and_is_free():
    game = to_night(cairn(features=[feature("Inn", hex="0330", haven=True)]))
    assert Counter(roll.name for roll in game.camp().rolls)["event"] == 0
    assert game.supplies["rations"] == 100


def test_a_boat_takes_a_river_as_a_road_through_the_terrain_around_it():
    assert watches_to_cross(cairn("swamp", {"means": "boat"}, paths=north("river"))) == 2
    assert watches_to_cross(cairn("swamp", {"means": "boat"})) == 5


def test_a_world_may_replace_every_weather_table():
    seasons = ("", " spring", " summer", " autumn", " winter")
    game = cairn(tables=[row for s in seasons for row in table(f"weather{s}", "Mild")])
    assert watches_to_cross(game) == 3
