"""A campaign's own server, with several pages open."""

import json
import re

import pytest
from websockets.exceptions import ConnectionClosed

import hexnb
from hexnb.sharing import live_sharing, server
from hexnb.ui import kit
from hexnb.widgets.share_panel import SharePanel
from tests.people.handout_files import give_handout, plain
from tests.players.games import MARKER, marked_game, step
from tests.sharing.phones import Phone, get, query_of, until
from tests.sharing.test_panels import open_panel
from tests.worlds import make_game


def serve(game, **choices):
    live = live_sharing.live_sharing_for(game.journal)
    live.choose(**{"port": 0} | choices)
    game.start_server()
    return live


@pytest.fixture
def live(game):
    game.assign_roles(caller="Ana", mapper="Bo")
    return serve(game)


def settled(live, *phones):
    """What each page has been sent for the changes so far."""
    live._later("table", lambda: None).result()
    return [phone.catch_up() for phone in phones]


def test_every_page_is_sent_only_what_changed(game, live):
    with Phone(live.server, "Ana") as ana, Phone(live.server, "Bo") as bo, Phone(live.server) as tv:
        game.change_supplies(rations=3)
        for (message,) in settled(live, ana, bo, tv):
            assert {"status", "ledger"} <= message["parts"].keys()
            assert not {"party", "places", "chart", "token"} & message["parts"].keys()
            assert "tiles" not in message
        step(game, "N")
        settled(live, ana, bo, tv)
        with Phone(live.server, "Ana") as fresh:
            assert (fresh.parts, fresh.tiles) == (ana.parts, ana.tiles)
        assert ana.tiles == bo.tiles == tv.tiles != {}


def test_a_change_that_players_cannot_see_sends_nothing(game, live):
    with Phone(live.server, "Ana", parts=["card:0909", "key:entries"]) as ana:
        game.note("The barrow is a trap")
        game.add_feature("0909", "Lair")
        game.paint("0101", "swamp")
        game.undo_edit()
        assert settled(live, ana) == [[]]


def test_no_page_is_sent_a_secret():
    live = serve(game := marked_game())
    cards = [f"card:0{column}0{row}" for column in range(1, 10) for row in range(1, 10)]
    with Phone(live.server, parts=[*cards, "report:1", "route:1", "key:entries"]) as phone:
        game.resolve("avoided", seen_as="Riders")
        step(game, "N")
        settled(live, phone)
        heard = json.dumps(phone.heard) + get(live.server, "/").body.decode()
    assert "Riders" in heard
    assert MARKER not in heard.lower()


def test_keeping_the_map_back_takes_it_off_open_pages(game, live):
    live.choose(follow=False)
    with Phone(live.server, parts=["card:0505"]) as phone:
        game.share_map(False)
        settled(live, phone)
        assert not any("0505" in text for text in (*phone.parts.values(), *phone.tiles.values()))


def test_by_hand_play_waits_but_handouts_and_submissions_do_not(game, live):
    game.add_person("Edda")
    give_handout(game, "Edda", plain("red"))
    live.choose(follow=False)
    settled(live)
    with Phone(live.server, "Bo") as bo:
        step(game, "N")
        assert settled(live, bo) == [[]]
        game.show_handout("Edda")
        bo.until(lambda: "image/webp" in bo.parts["handouts"])
        assert bo.submit("note", hex="0505", text="Good water") == "stored"
        assert "Good water" in bo.parts["notes"]
        assert "morning" in bo.parts["status"]
        game.show_players()
        bo.until(lambda: "afternoon" in bo.parts["status"])
        game.change_supplies(rations=500)
        game.publish(live.folder, push=False)
        bo.until(lambda: str(game.supplies["rations"]) in bo.parts["status"])


def test_another_roles_request_is_refused_and_a_link_outlasts_a_rotation(game, live):
    note = {"hex": "0505", "text": "Mine"}
    with Phone(live.server, "Ana") as ana, Phone(live.server) as tv:
        assert ana.submit("note", **note) == tv.submit("note", **note) == "refused"
        assert ana.submit("decision", about=1, outcome="accepted") == "refused"
        assert not game.journal.submissions()
        game.assign_roles(caller="Bo", mapper="Ana")
        settled(live)
        assert ana.submit("note", **note) == "stored"
    assert [each.author for each in game.journal.submissions()] == ["Ana"]


def test_a_revoked_link_closes_its_pages_and_stays_revoked(game, live, new_kernel):
    old = query_of(live.server, "Ana")
    with Phone(live.server, "Ana") as ana, Phone(live.server, "Bo") as bo:
        assert [link.pages for link in game.player_links().values()] == [1, 1, 0]
        game.revoke_link("Ana")
        with pytest.raises(ConnectionClosed):
            ana.catch_up()
        assert bo.catch_up() == []
    bos = game.player_links()["Bo"].url
    game.stop_server()
    new_kernel()
    again = serve(game, port=live.choices.port)
    assert (game.player_links()["Ana"].revoked, game.player_links()["Bo"].url) == (True, bos)
    game.renew_link("Ana")
    assert get(again.server, f"/{old}").status == 403
    assert get(again.server, "/" + query_of(again.server, "Ana")).status == 200
    with pytest.raises(hexnb.RuleError, match="Choose Ana or Bo"):
        game.revoke_link("Zed")


def test_someone_who_is_no_longer_a_player_is_kept_out(game, live):
    with Phone(live.server, "Ana") as ana:
        game.assign_roles(caller="Cy")
        with pytest.raises(ConnectionClosed):
            settled(live, ana)
    assert list(game.player_links()) == ["Bo", "Cy", ""]


def test_a_submission_that_is_sent_again_after_a_restart_is_stored_once(game, live, new_kernel):
    note = {"id": "the-same-id", "hex": "0505", "text": "Once"}
    with Phone(live.server, "Bo") as bo:
        bo.send("submit", json_text=json.dumps({"kind": "note"} | note))
        until(game.journal.submissions)
        game.stop_server()
    new_kernel()
    with hexnb.Campaign.open(game.path) as reopened, Phone(serve(reopened).server, "Bo") as bo:
        assert bo.submit("note", **note) == "stored"
        assert len(reopened.journal.submissions()) == 1
        reopened.stop_server()


def test_tokens_are_in_no_file_but_the_choices_and_in_no_widgets_state(game, tmp_path, monkeypatch):
    monkeypatch.setattr(server, "EVERY_INTERFACE", "127.0.0.1")
    monkeypatch.setattr(server, "lan_addresses", lambda: ["192.0.2.7"])
    game.assign_roles(caller="Ana")
    live, panel = serve(game, lan=True), open_panel(SharePanel, game)
    game.show_players()
    panel.link_list.players.click({"do": "pick", "player": "Ana"})
    links = game.player_links()
    assert links["Ana"].url.startswith("http://192.0.2.7:")
    assert links["Ana"].url in panel.link_list.link.html
    assert "data:image/svg+xml" in panel.link_list.link.html
    tokens = re.compile("|".join(link.url.split("=")[1] for link in links.values()))
    states = [widget.get_state() for widget in kit.widgets_under(panel.widget)]
    assert not tokens.search(f"{states} {links} {live.choices} {live.choices!r}")
    files = (file for file in tmp_path.rglob("*") if file.is_file())
    (holder,) = (file for file in files if tokens.search(file.read_bytes().decode("latin-1")))
    assert holder.name.endswith(".sharing.json")
    with Phone(live.server, "Ana"):
        until(lambda: "● connected" in panel.link_list.players.html)
        panel.link_list.players.click({"do": "revoke", "player": "Ana"})
        until(lambda: "is revoked" in panel.link_list.link.html)


def test_a_page_gets_the_land_in_view_and_the_overview_from_afar():
    game = make_game(size=(70, 70))
    game.reveal_hex("3535", 99)
    with Phone(serve(game).server, box=[0, 0, 1000, 1000]) as phone:
        assert 0 < len(phone.tiles) < 12
        assert ">0505<" in "".join(phone.tiles.values())
        phone.want(box=[9000, 9000, 10_000, 10_000])
        assert ">0505<" not in "".join(phone.tiles.values())
        assert ">6355<" in "".join(phone.tiles.values())
        phone.want(box=[-9000, -9000, 20_000, 20_000], level=64)
        assert all("image/png" in tile for tile in phone.tiles.values())
        game.paint("6666", "swamp")
        phone.until(lambda: "tiles" in (last := phone.heard[-1]) and len(last["tiles"]) < 3)
        assert "ground-64_64_64" in phone.heard[-1]["tiles"]


def test_a_long_list_is_sent_only_as_far_as_it_is_unfolded(game, live):
    for number in range(130):
        game.hear_rumor(f"Tale {number:03}")
    settled(live)
    with Phone(live.server) as phone:
        assert phone.parts["rumors"].count("<li") == 20
        phone.want(["rumors:rest", "rumors:20", "rumors:120"])
        assert 'data-part="rumors:120"' in phone.parts["rumors:rest"]
        assert len(set(re.findall(r"Tale \d+", "".join(phone.parts.values())))) == 130
