"""A party on a route keeps to its directions for as long as it doesn't know that it has veered."""

import pytest

import hexnb
from tests.players.games import QUIET
from tests.worlds import make_game

ROUTE = ["0507", "0506", "0505", "0504"]
VEER = QUIET | {"navigation": 1, "veer": 1}


def veered(rules, **settings):
    settings |= {"start": "0508"} | ({} if rules == "three-watch" else {"lost": "veer"})
    game = make_game("swamp", rules=rules, settings=settings | {"rations": 99, "wood": 99})
    while not game.astray:
        go_on(game, VEER, None if game.state.route else ROUTE, watches=1)
    return game


def go_on(game, rolls=None, route=None, watches=None):
    while game.open_encounter:
        game.resolve("avoided")
    calm = {"navigation": 20, "encounter": 1} if game.rules.name == "5e" else {}
    return game.follow(route, rolls=rolls or QUIET | calm, watches=watches)


def arrive(game):
    while game.state.route:
        go_on(game)


@pytest.mark.parametrize("rules", ["four-watch", "three-watch", "classic", "5e"])
def test_players_see_the_route_kept_while_the_party_walks_beside_it(rules):
    game = veered(rules)
    arrive(game)
    assert game.player_view().known.map.trail == (("0508", *ROUTE),)
    assert game.hex == "0404"


def test_with_its_bearings_it_makes_for_the_hex_that_was_meant():
    game = veered("four-watch")
    go_on(game, VEER, watches=1), go_on(game, VEER, watches=1)
    game.give_bearings()
    arrive(game)
    assert game.hex == "0504"


def test_a_route_given_while_astray_is_in_true_hexes_and_stays_so():
    game = veered("four-watch")
    game.follow("0403", watches=1, rolls=QUIET)
    game.give_bearings()
    arrive(game)
    assert game.hex == "0403"


def test_a_party_that_is_told_goes_back_to_its_route():
    game = veered("four-watch", lost_map="held")
    arrive(game)
    assert game.hex == "0504"


@pytest.mark.parametrize("trip", [{}, {"back": True}])
@pytest.mark.parametrize("navigation", [[1, 6, 6, 6, 6, 6], [6, 1, 1, 6, 6, 6], [6, 6, 6, 1]])
def test_a_veer_stops_a_route_no_sooner_than_players_expect(tmp_path, navigation, trip):
    rolls = QUIET | {"veer": [1, 6]}

    def followed(navigation):
        settings = {"start": "0508", "lost": "veer", "lost_clear": 1, "rations": 99, "wood": 99}
        game = make_game("plains", settings=settings)
        report = game.follow(ROUTE, rolls=rolls | {"navigation": navigation}, **trip)
        return game, list(report.stops)

    (lost, stops), (twin, twin_stops) = followed(navigation), followed(6)
    assert lost.astray
    assert stops == twin_stops
    assert (lost.day, lost.watch, lost.believed_hex) == (twin.day, twin.watch, twin.hex)
    with lost.copy(tmp_path / "lost.hexnb") as reopened:
        assert reopened.state == lost.state
    assert hexnb.rerun(lost).hex == lost.hex


@pytest.mark.parametrize("trip", [{}, {"back": True}])
def test_a_misled_route_that_ends_off_the_map_is_walked_as_far_as_the_edge(trip):
    settings = {"start": "0505", "lost": "veer", "rations": 99, "wood": 99}
    game = make_game("swamp", settings=settings)
    route = ["0504", "0403", "0303", "0202", "0102"]
    report = game.follow(route, rolls=QUIET | {"navigation": [1] + [6] * 20, "veer": 1}, **trip)
    assert "can't go on. The map ends there." in str(report)
    assert game.player_view().known.map.trail == (("0505", *route[:-1]),)
    with pytest.raises(hexnb.RuleError, match="The map ends here"):
        game.follow()
    game.give_bearings()
    arrive(game)
    assert game.world.cell("0102") in game.state.chart.crossed
    assert game.hex == ("0505" if trip else "0102")
