import json

from hexnb.exports.report_draft import draft
from hexnb.markup import render
from hexnb.players import PlayerView
from hexnb.players.reading import decode
from hexnb.viewer.panels import Panels
from tests.console.procedures import six_watch_game
from tests.worlds import make_game


def test_players_see_each_members_conditions_and_no_stat():
    game = six_watch_game()
    game.update_member("Wren", fever=2, luck=7322)
    published = game.player_view().to_json()
    party = PlayerView(decode(published, "it")).party
    assert party.loc["Wren", ["fatigue", "fever"]].tolist() == [0, 2]
    assert list(party)[-4:] == ["fatigue", "fever", "player", "status"]
    assert not any(secret in published for secret in (b"luck", b"7322", b"weary"))


def test_a_state_that_was_published_with_fatigue_still_shows_it():
    wren = {"name": "Wren", "kind": "pc", "status": "out", "fatigue": 2}
    old = {"format": 1, "name": "Old", "day": 1, "watch": "night", "party": [wren]}
    view = PlayerView(decode(json.dumps(old).encode(), "it"))
    assert view.party.fatigue["Wren"] == 2
    assert "fatigue 2" in Panels(view).whole()


def test_a_usage_die_reads_as_a_die():
    game = make_game(supplies=[{"supply": "oil", "start": 8, "die": "yes"}])
    game.start_expedition(supplies={"oil": 6})
    view = game.player_view()
    assert "oil <b>d6</b>" in render("viewer/player_status.html", view=view)
    assert "| oil | d6 |  |  | d6 | 0 |" in draft(view)
