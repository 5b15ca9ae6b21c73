"""Following a route: why it stops, and what becomes of the route ahead."""

import pytest

import hexnb
from hexnb.analysis.follow import DAYS_WITHOUT_PROGRESS
from tests.console.conftest import CALM
from tests.worlds import make_game


def calm_game(*args, settings=None, **kwargs):
    return make_game(*args, settings=CALM | (settings or {}), **{"size": (9, 40)} | kwargs)


def ahead(game):
    return list(game.route_ahead().hexes)


def test_it_plays_days_and_nights_to_arrival_with_one_digest_and_one_undo():
    game = calm_game()
    before, report = game.state, game.follow("0512", forage=None)
    assert (game.hex, game.day, game.watch, report.stops) == ("0512", 3, "afternoon", ("arrival",))
    stop, summary = (fact.text for fact in report.told)
    assert stop == "Stopped: the party has arrived."
    assert summary.startswith("2 days and 1 watch: 7 hexes, to 0512 (plains). Weather: ")
    assert summary.endswith(f"Used 4 rations and {10 - game.supplies['wood']} wood.")
    assert [watch.heading for watch in report.watches[2:4]] == [
        "Day 1, evening: Move S",
        "Day 1, night: Night camp",
    ]
    assert "Day 1, night: Night camp" in report._repr_html_()
    assert game.route_ahead() is None
    game.undo()
    assert game.state == before
    assert game.redo().told == report.told


def test_an_encounter_stops_it_and_must_be_ended_first():
    game = calm_game(settings={"encounter_chance": 1})
    report = game.follow("0512", rolls={"encounter": [6, 1]})
    assert (report.stops, game.hex, report.encounter) == (
        ("encounter",),
        "0507",
        game.open_encounter,
    )
    with pytest.raises(hexnb.RuleError, match="An encounter is open"):
        game.follow()
    game.resolve("avoided")
    assert game.follow(rolls={"encounter": 6}).stops == ("arrival",)


def test_a_feature_stops_it_only_when_new():
    game = calm_game(features=[{"hex": "0509", "name": "Old Tower", "visibility": "overt"}])
    report = game.follow(["0506", "0507", "0508", "0509", "0510", "0509", "0508"])
    assert report.stops == ("feature",)
    assert "Old Tower" in repr(report)
    assert game.follow().stops == ("arrival",)


def test_a_standing_shortfall_stops_it_once_and_a_new_one_again():
    game = calm_game(settings={"rations": 0, "wood": 99})
    report = game.follow("0540")
    assert (report.stops, game.day) == (("shortfall",), 2)
    report = game.follow(watches=8)
    assert report.stops == ("watches",)
    assert "Hungry: 2 rations short. (2 times)" in repr(report)
    game.change_supplies(rations=2)
    assert (game.follow().stops, game.day) == (("shortfall",), 6)


def test_an_old_prompt_does_not_stop_it_again():
    game = calm_game(settings={"stale_days": 2, "rations": 99, "wood": 99})
    game.hear_rumor("Gold in the hills")
    report = game.follow("0525")
    assert (report.stops, game.day) == (("prompt",), 3)
    assert report.told[0].text == "Stopped: a rumor to settle."
    assert game.follow().stops == ("arrival",)


def test_each_occurrence_of_an_event_and_a_full_clock_stop_it_once():
    game = calm_game(settings={"rations": 99, "wood": 99})
    game.add_event("Market day", days=2, repeat="3 days")
    game.add_faction("The Cult", clock=4)
    reports = [game.follow("0525"), game.follow(), game.follow(), game.follow()]
    stops = [(report.stops, report.facts[-1].day) for report in reports]
    assert stops == [(("prompt",), 2), (("prompt",), 4), (("prompt",), 5), (("arrival",), 7)]
    assert reports[0].told[0].text == "Stopped: Market day is due."
    assert reports[1].told[0].text == "Stopped: the clock of The Cult is full."


def test_a_lost_party_goes_back_to_its_route_and_players_learn_nothing_of_it():
    game = calm_game("forest", rules="5e")
    game.set_setting("lost_map", "held")
    report = game.follow("0510", rolls={"navigation": 1, "encounter": 1})
    assert "lost" in report.stops
    assert game.astray
    assert ahead(game)[-1] == "0510"
    assert "0510" not in f"{game.player_view().known}{game.watch_news().text}"
    assert game.route_ahead(exact=True).odds.route == tuple(ahead(game))


def test_it_ends_even_if_the_party_never_gets_anywhere():
    game = calm_game(settings={"rations": 9999, "wood": 9999})
    report = game.follow(["0506"], hunt_below=20_000)
    assert (report.stops, game.day) == (("stalled",), DAYS_WITHOUT_PROGRESS + 1)


def test_a_rule_that_refuses_a_later_watch_stops_it_and_keeps_the_earlier_ones():
    game = calm_game(settings={"rations": 20})
    game.add_rule(on="watch", when="rations < 20", then='refuse "The gate is shut."')
    report = game.follow("0520")
    assert (report.stops, game.day) == (("refusal",), 2)
    assert "The gate is shut" in report.told[0].text
    with pytest.raises(hexnb.RuleError, match="The gate is shut"):
        game.follow()


def test_waypoints_are_reached_in_turn_and_the_odds_count_them():
    game = calm_game()
    assert (
        game.forecast("0505", via="0508").route == game.routes("0505", via=["0508"]).fastest.hexes
    )
    game.follow("0505", via="0508", watches=1)
    assert ahead(game) == ["0507", "0508", "0507", "0506", "0505"]
    assert game.route_ahead().via == ("0508",)


def test_a_route_from_routes_brings_its_choices_and_going_on_keeps_or_changes_them():
    game = calm_game()
    game.follow(game.routes("0520", forage="rations").fastest, watches=1)
    game.follow(watches=1)
    game.follow(watches=1, forage="none")
    watches = [w for entry in game.journal.entries()[1:] for w in entry.facts[-2].event.watches]
    assert [watch.params["forage"] for watch in watches] == ["rations", "rations", "none"]


def test_moving_by_hand_counts_towards_the_route_but_skips_no_waypoint():
    game = calm_game()
    game.follow(["0506", "0507", "0508", "0507", "0506", "0606"], watches=1)
    game.place("0606")
    assert ahead(game)[-5:] == ["0507", "0508", "0507", "0506", "0606"]
    game.place("0507")
    game.move("S")
    assert ahead(game) == ["0507", "0506", "0606"]
    game.place("0606")
    assert game.route_ahead() is None


def test_a_party_put_far_away_takes_the_fastest_way_from_there():
    game = calm_game()
    game.follow("0512", watches=1)
    game.place("0520")
    assert ahead(game) == list(game.routes("0512").fastest.hexes)
    assert game.follow().stops == ("arrival",)


@pytest.mark.parametrize(("goal", "first"), [("0508", "Move on"), ("0503", "Turn back")])
def test_part_way_across_a_hex_it_goes_on_or_turns_back(goal, first):
    game = calm_game(at={"0506": "mountains"}, settings={"lost_difficult": 0, "lost_hard": 0})
    game.move("S")
    assert game.follow(goal, watches=1).watches[0].heading.endswith(first)
    game.follow()
    assert game.hex == goal


def test_an_edit_that_blocks_the_route_is_gone_round_and_undoing_it_restores_the_route():
    game = calm_game()
    game.follow("0505", via="0510", watches=1)
    straight = ahead(game)
    game.paint(["0508"], "water")
    assert "0508" not in ahead(game)
    assert "0510" in ahead(game)
    game.undo_edit()
    assert ahead(game) == straight
    game.redo_edit()
    assert (game.follow().stops, game.hex) == (("arrival",), "0505")


def test_a_removed_waypoint_is_left_out_and_a_removed_destination_is_named():
    game = calm_game()
    game.grow_map("east")
    game.grow_map("south")
    game.follow("1005", via="0541", watches=1)
    game.undo_edit()
    assert ahead(game) == list(game.routes("1005").fastest.hexes)
    game.undo_edit()
    with pytest.raises(hexnb.RuleError, match="1005, is no longer on the map"):
        game.follow()
    game.drop_route()
    assert game.route_ahead() is None


def test_the_route_is_in_the_file_and_ends_with_the_expedition(tmp_path):
    with calm_game(path=tmp_path / "a.hexnb") as game:
        game.start_expedition()
        for _ in range(40):  # Enough for the state to come from a snapshot.
            game.follow("0540", via="0939", watches=1, forage=None)
        with hexnb.Campaign.open(game.path) as other:
            assert other.state == game.state
            other.end_expedition()
        assert game.route_ahead() is None


def test_the_news_covers_every_watch():
    game = calm_game()
    game.follow("0512")
    assert all(hex in game.watch_news().text for hex in ("0506", "0512"))


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ({}, "isn't following a route"),
        ({"route": "0505"}, "already in 0505"),
        ({"route": []}, "The route is empty"),
        ({"route": ["0506", "0509"]}, "don't adjoin"),
        ({"route": ["0506"], "via": "0101"}, "don't lead through the waypoint 0101"),
        ({"via": "0508"}, "need a destination"),
        ({"route": "Nowhere"}, "Nowhere"),
        ({"route": object()}, "route"),
        ({"route": "0509", "watches": 0}, "watches"),
        ({"route": "0509", "pase": "slow"}, "no choice “pase”"),
        ({"route": "0509", "rolls": {"encounter": [6, 7]}}, "can't come up 7"),
        ({"route": "0512", "rolls": {"encounter": 6, "weather": 99}}, "can't come up 99"),
    ],
)
def test_a_bad_request_is_refused_and_changes_nothing(arguments, why):
    game = calm_game()
    with pytest.raises(hexnb.HexnbError, match=why):
        game.follow(**arguments)
    assert len(game.journal.entries()) == 1


def test_a_near_miss_is_told_what_to_give():
    game = calm_game()
    for route, named, advice in [
        (game.routes("0509"), {}, "their `fastest`"),
        (game.forecast("0509"), {}, "That is a forecast"),
        (None, {"to": "0509"}, "destination first"),
        (["0506", "0509"], {}, "waypoints as `via`"),
    ]:
        with pytest.raises(hexnb.RuleError, match=advice):
            game.follow(route, **named)
