"""Faults that lay between two features, each as the shortest game that showed it."""

from contextlib import closing

import pytest

import hexnb
from hexnb.sharing.news import news
from tests.console.driving import box, click, text
from tests.roles.phones import Phones, seated_game
from tests.rules.scenes import refused, road, table
from tests.worlds import make_game


def test_a_rerun_keeps_back_a_map_that_was_kept_back(tmp_path):
    game = make_game()
    assert hexnb.rerun(game).shares_map
    game.share_map(False)
    for path in None, tmp_path / "again.hexnb":
        with hexnb.rerun(game, path=path) as again:
            assert again.player_view().known.map is None


@pytest.mark.parametrize(
    "proposal", [{"hexes": ["0505", "0504"]}, {"action": "fast_travel", "to": "0504"}]
)
def test_keeping_the_map_back_takes_a_proposals_hexes_off_the_phones(proposal):
    game = seated_game(paths=[road("0505-0504")])
    phones = Phones(game)
    assert phones.propose(**proposal) == "stored"
    game.share_map(False)
    assert "0504" not in "".join(phones.every_page())
    game.share_map()
    assert "0504" in phones.table.proposal.words


def test_a_purchase_that_is_redone_is_accepted_though_it_was_declined_meanwhile():
    game = seated_game()
    phones = Phones(game)
    phones.send("Cy", "purchase", supply="rope", amount=1)
    game.accept_proposal()
    game.undo()
    game.decline_proposal()
    game.redo()
    assert (game.supplies["rope"], phones.table.purchases) == (1, ())
    assert game.submissions.outcome.tolist() == ["accepted"]
    game.undo()
    assert game.submissions.outcome.tolist() == ["declined"]


def test_a_rumor_is_never_settled_before_it_was_heard():
    game = seated_game()
    phones = Phones(game)
    game.hear_rumor("Gold")
    phones.send("Di", "rumor", rumor=phones.view.known.rumors[0].key, status="false")
    game.undo()
    game.downtime(3)
    game.hear_rumor("Gold")
    for rumors in game.rumors, game.player_view().rumors:
        assert rumors[["status", "heard", "settled"]].to_numpy().tolist() == [["false", 4, 4]]


def test_a_redo_that_needs_an_undone_edit_says_to_put_that_back():
    game = make_game()
    game.add_feature("0505", "Well")
    game.reveal_feature("Well")
    game.undo()
    game.undo_edit()
    with refused(game, "Put back or take back that edit first"):
        game.redo()


def test_the_console_sets_the_means_of_travel():
    game = make_game()
    with closing(game.console()) as console:
        click(console, "Members")
        box(console, "Travel by").label = "horse"
        click(console, "Set")
    assert game.state.means == "horse"


def test_a_blank_note_is_refused_in_plain_words():
    game = make_game()
    with refused(game, "“text” is blank. Fill it in."):
        game.note(" ")


def test_a_rerun_tells_of_one_creature_as_the_card_does():
    game = make_game(tables=table("wilds", "d1 wolves"))
    game.camp(rolls={"encounter": 1})
    game.resolve("avoided")
    again = hexnb.rerun(game, settings={"encounter_chance": 0})
    assert again.departures.why.tolist() == ["No encounter this time, in place of: 1 wolf"]


def test_the_console_draws_a_lost_partys_route_that_ends_off_the_map():
    off_the_map = 0
    for veer in 1, 6:
        game = make_game("forest", settings={"lost": "veer"})
        rolls = {"navigation": [1, 6, 6, 6], "veer": veer, "encounter": 6}
        game.follow(["0504", "0604", "0704", "0804", "0904"], watches=2, rolls=rolls)
        off_the_map += game.state.route.goal not in game.world
        with closing(game.console()) as console:
            assert "Drop route" in text(console)
    assert off_the_map


def game_with_a_past():
    mill = {"hex": "0505", "name": "Mill", "visibility": "overt"}
    game = seated_game(features=[mill], people=[{"name": "Edda"}])
    game.meet_person("Edda")
    game.hear_rumor("Gold", hex="0504", pin=True)
    game.force_encounter("Wolves")
    game.resolve("avoided")
    return game


def test_keeping_the_map_back_reveals_nothing_anew():
    game = game_with_a_past()
    pushed = game.player_view().known
    game.share_map(False)
    assert news(pushed, game.player_view().known) == ["The map is no longer shared"]


@pytest.mark.parametrize("shared", [True, False])
def test_the_phones_news_stays_that_of_the_watch_when_the_maps_sharing_changes(shared):
    game = game_with_a_past()
    game.share_map(not shared)
    phones = Phones(game)
    game.camp(rolls={"encounter": 6})
    game.hear_rumor("Silver")
    game.share_map(shared)
    assert phones.table.news == ("Day 1, morning", "Rumor (pending): “Silver”")
