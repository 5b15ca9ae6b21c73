"""The news that a GM copies for a chat."""

from io import BytesIO

import pytest
from PIL import Image

from tests.players.games import QUIET, go_astray, step
from tests.players.mapping import send
from tests.worlds import make_game


@pytest.fixture
def game():
    mill = {"hex": "0503", "name": "Ogre's lair", "seen_as": "A mill", "visibility": "overt"}
    return make_game(features=[mill], party=[{"name": "Wren", "hp": 8}])


def test_news_covers_the_last_watch_and_the_encounter_that_it_brought(game):
    step(game, "N")
    step(game, "N", encounter=1)
    assert "Encounter" not in game.watch_news().text
    game.resolve("fought", damage={"Wren": 3}, seen_as="Wolves")
    game.note("A secret")
    game.roll("d6")
    assert game.watch_news().text.splitlines()[:-1] == [
        "Day 1, afternoon",
        "• Travel: 0504 → 0503 (plains)",
        "• Place: A mill (0503)",
        "• Encounter on day 1, afternoon (0503), fought: “Wolves”",
        "• Wren: HP 8 → 5",
    ]
    assert max(Image.open(BytesIO(game.watch_news().png)).size) <= 2000


def test_news_follows_undo_and_leaves_the_players_view_as_it_was(game):
    assert game.watch_news().text.startswith("Day 1, morning\n• The party is in 0505")
    step(game, "N")
    first, view = game.watch_news(), game.player_view()
    step(game, "N")
    game.undo()
    assert (game.watch_news().text, game.watch_news().png) == (first.text, first.png)
    assert game.player_view() == view


def test_a_command_of_many_watches_is_one_piece_of_news(game):
    game.change_supplies(rations=50)
    game.downtime(7)
    assert game.watch_news().text.startswith("Days 1 to 8")


def test_a_short_route_is_headed_by_its_first_and_last_watches(game):
    game.follow("0503", rolls={"encounter": 6})
    assert game.watch_news().heading == "Day 1, morning to afternoon"
    game.follow("0505", rolls={"encounter": 6})
    assert game.watch_news().heading == "Day 1, evening to day 2, morning"


def test_supplies_are_given_before_and_after(game):
    for _ in range(3):
        game.camp(rolls=QUIET)
    had = game.player_view().supplies["rations"]
    game.night_camp(rolls=QUIET)
    assert f"rations {had} → {had - 1}" in game.watch_news().text


def test_with_no_shared_map_there_is_no_picture_and_no_hex(game):
    game.share_map(False)
    step(game, "N")
    step(game, "N")
    news = game.watch_news()
    assert (news.png, "A mill" in news.text, "050" in news.text) == (None, True, False)


def test_an_astray_party_is_not_told_where_it_is():
    game = make_game(terrain="forest")
    go_astray(game, lost_map="held")
    text = game.watch_news().text
    assert "Last known: 0505" in text
    assert game.hex not in text


def test_a_routes_news_has_the_ending_before_it_whatever_the_gm_did_between():
    told = []
    for dismissed in (False, True):
        game = make_game()
        game.camp(rolls={"encounter": 1})
        game.resolve("avoided", seen_as="Shapes")
        if dismissed:
            game.force_encounter()
            game.dismiss_encounter()
        game.follow(["0504"], watches=1, rolls={"encounter": 6, "navigation": 6, "forage": 6})
        told.append(game.watch_news().text)
    assert "Shapes" in told[0]
    assert told[0] == told[1]


def test_a_far_off_mark_leaves_the_picture_as_it_was(game):
    step(game, "N")
    plain = game.watch_news().png
    send(game, "mark", symbol="danger", point=["3030", 0, 0])
    assert game.watch_news().png == plain
    send(game, "mark", symbol="danger", point=["0505", 0, 0])
    assert game.watch_news().png != plain
