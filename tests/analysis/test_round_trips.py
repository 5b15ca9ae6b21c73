"""`back`, `stay` and `resupply`, on ground where no one gets lost and nothing is foraged."""

import pytest

import hexnb
from hexnb import RuleError
from tests.conformance.trips import follow_to_the_end, settle
from tests.worlds import make_game

INN = {"hex": "0107", "name": "Inn", "haven": True, "visibility": "overt"}


def corridor(rules="four-watch", rations=6, **sheets):
    """Three hexes a day under four-watch, and two rations a night."""
    settings = {"start": "0101", "rations": rations, "wood": 99} | sheets.pop("settings", {})
    return make_game(size=(1, 20), settings=settings, rules=rules, **sheets)


def test_the_way_back_counts():
    game = corridor()
    there, back = game.forecast("0110"), game.forecast("0110", back=True)
    assert (there.mean_days, there.p_hungry) == pytest.approx((3, 0))
    assert (back.mean_days, back.p_hungry, back.rations_for()) == pytest.approx((6, 1, 10))
    assert back.route == (*there.route, *there.route[-2::-1], "0101")
    assert back.title == "To 0110 and back to 0101, 18 hexes"
    assert game.forecast("0110", back="0107").mean_days == pytest.approx(4)
    assert game.forecast("0103", back=["0102"]).route == ("0102", "0103", "0102")


@pytest.mark.parametrize(("stay", "days"), [(0, 2), (1, 3), (3, 3), (4, 4)])
def test_a_stay_counts_day_watches_and_camps_between_them(stay, days):
    odds = corridor().forecast("0104", back=True, stay=stay)
    assert (odds.mean_days, odds.mean_camps) == pytest.approx((days, days - 1))
    assert odds.mean_encounters == pytest.approx((6 + stay) / 6 + (days - 1) / 3)
    assert len(odds.route) == 6


def test_a_stay_needs_no_way_back_and_no_way_out():
    game = corridor()
    assert game.forecast("0104", stay=3).mean_days == pytest.approx(2)
    assert game.forecast("0101", stay=7).mean_camps == pytest.approx(2)
    assert set(game.simulate("0101", 10, stay=7).days) == {3}
    follow_to_the_end(game, "0101", stay=7)
    assert (game.day, game.state.watch) == (3, 1)


def test_a_day_of_travel_ends_at_the_destination():
    game = corridor("three-watch")
    assert (
        game.forecast(["0102", "0101"]).mean_encounters
        < game.forecast("0102", back=True).mean_encounters
    )


def test_havens_resupply_a_round_trip_but_not_by_default_a_one_way_trip():
    game = corridor(features=[INN])
    # Nights at 0104, the inn, 0110, 0113, 0110, the inn and 0104.
    assert game.forecast("0113", back=True).rations_for() == 6
    assert game.forecast("0113", back=True, resupply=False).rations_for() == 10
    assert game.forecast("0113", back=True, resupply={"rations": 6}).rations_for() == 2
    assert game.forecast("0113", back=True, resupply={"rations": 5}).rations_for() == 8
    assert set(game.simulate("0113", 9, back=True).rations) == {4}
    assert game.forecast("0116").rations_for() == 6
    assert game.forecast("0116", resupply=True).rations_for() == 4
    assert set(game.simulate("0107", 9, resupply=True).rations) == {4}, "The end isn't on the way."


def test_a_haven_that_is_unknown_gives_nothing():
    game = corridor(features=[INN | {"visibility": "hidden"}])
    assert game.forecast("0113", back=True).rations_for() == 14


def test_a_haven_passed_within_a_watch_resupplies_even_after_an_encounter():
    game = corridor("three-watch", 2, features=[INN | {"hex": "0106"}])
    game.add_rule(on="move", then="encounter")
    assert game.forecast("0111", resupply=True).p_hungry == 0
    assert game.forecast("0111").p_hungry == pytest.approx(1)
    follow_to_the_end(game, "0111", resupply=True)
    assert game.resources.query(
        "reason == 'resupply' and resource == 'rations'"
    ).change.tolist() == [2]


def test_a_usage_die_is_topped_up_to_its_size():
    die = [{"supply": "rations", "start": 4, "lack": "hungry", "die": True}]
    game = corridor(rations=4, features=[INN], supplies=die)
    odds, without = (game.forecast("0113", back=True, resupply=each) for each in (True, False))
    assert odds.p_hungry < without.p_hungry
    enough = odds.rations_for(0.9)
    assert enough < without.rations_for(0.9)
    fed = corridor(rations=enough, features=[INN], supplies=die)
    assert fed.forecast("0113", back=True).p_hungry <= 0.1
    assert game.simulate("0113", 20_000, 1, back=True).hungry.mean() == pytest.approx(
        odds.p_hungry, abs=0.015
    )
    with pytest.raises(RuleError, match="usage die"):
        game.forecast("0113", resupply={"rations": 5})


def test_a_route_carries_its_options():
    game = corridor(features=[INN])
    route = game.routes("0113", via="0103", back=True, stay=3).fastest
    assert (route.hexes[-1], route.via, route.fewest_days) == ("0101", ("0103",), 9)
    assert game.forecast(route).measures() == route.odds.measures()
    follow_to_the_end(game, route)
    assert (game.hex, game.day, game.supplies["rations"]) == ("0101", 9, 4)


def arrived(game, **options):
    report = game.follow("0103", **options)
    while "destination" not in report.stops:
        settle(game)
        report = game.follow()
    settle(game)


def test_following_stops_at_the_destination_and_watches_played_there_count():
    game = corridor()
    arrived(game, back=True, stay=3)
    assert game.route_ahead().options["stay"] == 3
    for action in "camp", "night_camp", "camp":
        game.act(action)
        settle(game)
    assert game.route_ahead().options["stay"] == 1
    with pytest.raises(RuleError, match="needs a destination"):
        game.follow(stay=2)


def test_leaving_the_destination_ends_the_stay():
    game = corridor()
    arrived(game, back=True, stay=3)
    game.place("0104")
    assert game.route_ahead().hexes == ("0103", "0102", "0101")
    assert "stay" not in game.route_ahead().options


def test_a_party_that_is_moved_on_its_way_out_keeps_its_stay_and_way_back():
    game = corridor()
    game.follow("0106", back=True, stay=2, watches=1)
    settle(game)
    game.place("0104")
    ahead = game.route_ahead()
    assert (ahead.way_out, ahead.options["stay"], ahead.hexes[-1]) == (["0105", "0106"], 2, "0101")


def test_sweeps_and_comparisons_take_the_options():
    game = corridor()
    grid = {"back": [False, True], "stay": [0, 3]}
    told = []
    frame = hexnb.sweep(game, "0104", grid, via=["0102"], progress=lambda *n: told.append(n))
    assert told == [(done, 4) for done in range(5)]
    assert frame.mean_days.round(9).tolist() == [1, 2, 2, 3]
    both = hexnb.compare(game, corridor(rations=1), "0104", back=True)
    assert both.summary.p_hungry.round(9).tolist() == [0, 1]


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"stay": -1}, "whole number of watches"),
        ({"stay": True}, "whole number of watches"),
        ({"resupply": 5}, "True, False or amounts"),
        ({"resupply": {"ration": 5}}, "no supply “ration”"),
        ({"resupply": {"rations": 1.5}}, "whole number"),
        ({"back": ["0101"]}, "don't adjoin"),
    ],
)
def test_bad_options_are_refused(options, why):
    with pytest.raises(RuleError, match=why):
        corridor().forecast("0104", **options)
