"""A party on a route keeps to its directions for as long as it doesn't know that it has veered."""

import pytest

from tests.players.games import QUIET
from tests.worlds import make_game

ROUTE = ["0507", "0506", "0505", "0504"]
VEER = QUIET | {"navigation": 1, "veer": 1}


def veered(rules, **settings):
    settings |= {"start": "0508"} | ({} if rules == "three-watch" else {"lost": "veer"})
    game = make_game("swamp", rules=rules, settings=settings | {"rations": 99, "wood": 99})
    while not game.astray:
        go_on(game, VEER, None if game.state.route else ROUTE)
    return game


def go_on(game, rolls=None, route=None):
    while game.open_encounter:
        game.resolve("avoided")
    calm = {"navigation": 20, "encounter": 1} if game.rules.name == "5e" else {}
    return game.follow(route, rolls=rolls or QUIET | calm)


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
    go_on(game, VEER), go_on(game, VEER)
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
