"""The Share and Report panels, pressed from Python."""

import html
import threading
from types import SimpleNamespace
from unittest.mock import Mock

import hexnb
from hexnb.exports.page import page
from hexnb.sharing import live_sharing, repository
from hexnb.ui import kit
from hexnb.widgets.chronicle_panel import ChroniclePanel
from hexnb.widgets.share_panel import SharePanel
from hexnb.widgets.sharing_alert import SharingAlert
from tests.players.games import step
from tests.sharing.conftest import git
from tests.sharing.phones import Phone, get, until


def open_panel(kind, game):
    said = []
    context = SimpleNamespace(game=game, act=game.act, guard=lambda handler: handler, said=said)
    context.button, context.say = kit.button, said.append
    panel = kind(context)
    game.journal.listen(kind, lambda _: panel.refresh())
    return panel


def shown(panel):
    folder = panel.live.folder
    return (folder / "state.json").exists() and hexnb.PlayerView.open(folder)


def test_the_preview_is_the_very_page(game):
    panel = open_panel(SharePanel, game)
    panel.previewer.click()
    step(game, "N")
    assert page(game.player_view()) in html.unescape(panel.preview.html)
    panel.map.value = False
    assert page(game.player_view(map=False)) in html.unescape(panel.preview.html)
    assert not panel.live.folder.exists()


def test_a_slow_push_holds_up_nothing_and_sends_only_what_was_listed(game, remote, monkeypatch):
    panel, release = open_panel(SharePanel, game), threading.Event()
    push = repository.Repository.push
    monkeypatch.setattr(repository.Repository, "push", lambda *a: release.wait(20) and push(*a))
    game.reveal_feature("Barrow")
    panel.remote.value = str(remote)
    panel.publisher.click()
    assert "Place: Barrow (0505)" in panel.news.html
    panel.confirm.click()
    until(lambda: shown(panel))
    game.reveal_feature("Spoiler")
    panel.live.show().result()
    assert len(shown(panel).features) == 2
    assert "Publishing" in panel.links.html
    release.set()
    until(lambda: "pushed it" in panel.links.html)
    assert "Barrow" in git(remote, "show", "main:state.json")
    assert "Spoiler" not in git(remote, "log", "--all", "--patch")


def test_a_failed_push_is_told_in_the_panel(game, tmp_path):
    panel = open_panel(SharePanel, game)
    panel.remote.value = str(tmp_path / "nowhere.git")
    panel.publisher.click()
    panel.confirm.click()
    until(lambda: "Nothing is lost" in panel.links.html)
    assert not panel.publisher.disabled


def test_following_shows_each_watch_and_never_pushes(game, remote):
    panel = open_panel(SharePanel, game)
    game.publish(panel.live.folder, remote=remote)
    game.note("Nobody is at the table")
    assert panel.follow.value
    assert panel.live.shown == ""
    panel.live.choose(follow=True)
    step(game, "N")
    until(lambda: shown(panel).hex == "0504")
    assert git(remote, "rev-list", "--count", "main") == "1"


def test_choices_last_from_one_kernel_to_the_next(game, folder, remote, new_kernel):
    panel = open_panel(SharePanel, game)
    panel.map.value, panel.lan.value = False, True
    panel.folder.value = "players"
    panel.remote.value = str(remote)
    panel.publisher.click()
    panel.confirm.click()
    until(lambda: panel.live.published and not panel.live.pushing)
    assert hexnb.PlayerView.open(folder).known.map is None
    new_kernel()
    again = open_panel(SharePanel, game)
    assert (again.map.value, again.lan.value, again.remote.value) == (False, True, str(remote))
    assert again.live.choices.token == panel.live.choices.token
    again.folder.value = "elsewhere"
    again.chooser.click()
    assert not again.map.value


def test_a_rerun_cell_finds_its_server_still_running(game):
    panel = open_panel(SharePanel, game)
    panel.live.choose(port=0)
    panel.server.click()
    until(lambda: "http://127.0.0.1" in panel.link_list.link.html)
    with hexnb.Campaign.open(game.path) as reopened:
        again = open_panel(SharePanel, reopened)
        assert again.link_list.link.html == panel.link_list.link.html
        again.server.click()
        assert again.live.server is None


def test_the_folder_offered_is_outside_the_gms_repository(tmp_path, game):
    git(tmp_path, "init", "prep")
    with game.copy(tmp_path / "prep" / "vale.hexnb") as inside:
        assert open_panel(SharePanel, inside).live.folder == tmp_path / "vale-players"


def test_a_report_is_drafted_edited_saved_and_exported(game, tmp_path):
    panel = open_panel(ChroniclePanel, game)
    assert "no expedition yet" in panel.about.html
    game.assign_roles(chronicler="Di")
    game.start_expedition()
    panel.drafter.click()
    assert panel.text.value == game.draft_report()
    assert "<b>Di</b>" in panel.about.html
    assert "not saved" in panel.about.html
    panel.text.value += "We lived."
    step(game, "N")
    panel.reader.click()
    assert "<p>We lived.</p>" in panel.reading.html
    panel.exporter.click()
    assert game.player_view().reports[1].endswith("We lived.")
    assert "We lived." in (tmp_path / "vale-expedition-1.md").read_text(encoding="utf-8")
    assert "not saved" not in panel.about.html


def test_typed_words_survive_a_draft_and_a_look_at_another_expedition(game):
    game.start_expedition()
    game.end_expedition()
    game.start_expedition(["Wren"])
    panel = open_panel(ChroniclePanel, game)
    panel.text.value = "Mine"
    panel.drafter.click()
    assert panel.text.value.startswith("# Expedition 2")
    panel.drafter.click()
    panel.expedition.value = 1
    assert panel.text.value == ""
    panel.expedition.value = 2
    assert panel.text.value == open_panel(ChroniclePanel, game).text.value == "Mine"


def test_publishing_mentions_an_unsaved_report(game):
    game.start_expedition()
    open_panel(ChroniclePanel, game).text.value = "We lived."
    panel = open_panel(SharePanel, game)
    panel.publisher.click()
    assert "report has unsaved changes" in panel.news.html


def test_a_typed_remote_outlasts_play_and_a_rerun_cell(game):
    open_panel(SharePanel, game).remote.value = "https://git.example/half"
    step(game, "N")
    assert open_panel(SharePanel, game).remote.value == "https://git.example/half"


def test_unticking_takes_the_map_off_the_table_and_out_of_a_push(game, remote, monkeypatch):
    panel, release = open_panel(SharePanel, game), threading.Event()
    push = repository.Repository.push
    monkeypatch.setattr(repository.Repository, "push", lambda *a: release.wait(20) and push(*a))
    panel.live.choose(port=0)
    panel.live.start_server().result()
    panel.remote.value = str(remote)
    panel.publisher.click()
    panel.confirm.click()
    assert b"0505" in get(panel.live.server, "/").body
    panel.map.value = False
    assert not game.shares_map
    until(lambda: b"0505" not in get(panel.live.server, "/").body)
    release.set()
    until(lambda: "pushed it" in panel.links.html)
    assert "0505" not in git(remote, "show", "main:state.json", "main:index.html")


def test_taking_over_by_mouse(game, folder, remote):
    game.copy().publish(folder, remote=remote)
    step(game, "N")
    panel = open_panel(SharePanel, game)
    assert panel.taker.layout.display == "none"
    panel.folder.value = "players"
    panel.publisher.click()
    assert "another campaign" in panel.links.html
    assert (panel.asking.layout.display, panel.taker.layout.display) == ("none", None)
    panel.taker.click()
    assert "replaces the other campaign" in panel.news.html
    panel.confirm.click()
    until(lambda: "pushed it" in panel.links.html)
    assert '"party":"0504"' in git(remote, "show", "main:state.json")


def test_each_campaign_keeps_a_port_and_the_last_started_has_the_table(game, tmp_path):
    first = live_sharing.live_sharing_for(game.journal)
    second = live_sharing.live_sharing_for(game.copy(tmp_path / "dale.hexnb").journal)
    first.choose(port=0)
    first.start_server().result()
    second.choose(port=(taken := first.server.port))
    second.start_server().result()
    until(lambda: first.server is None)
    port = second.server.port
    second.start_server().result()
    assert second.server.port == port != taken
    step(game, "N")
    game.publish(second.folder, take_over=True)
    assert b'"party":"0505"' in get(second.server, "/state.json").body


def test_a_folder_that_cannot_be_written_shows_in_the_console_and_the_table_goes_on(game):
    panel = open_panel(SharePanel, game)
    alert, live = SharingAlert(panel.context), panel.live
    live.choose(port=0)
    live.start_server().result()
    live.show().result()
    (stray := live.folder / "notes.txt").write_text("mine")
    step(game, "N")
    until(lambda: "folder is out of date" in alert.html)
    assert b'"party":"0504"' in get(live.server, "/state.json").body
    stray.unlink()
    game.note("Tidied")
    until(lambda: not alert.html.strip())
    assert shown(panel).hex == "0504"


def test_a_failed_update_shows_in_the_console_and_on_the_table(game, monkeypatch):
    panel = open_panel(SharePanel, game)
    alert, live = SharingAlert(panel.context), panel.live
    live.choose(port=0)
    live.start_server().result()
    with Phone(live.server) as phone:
        with monkeypatch.context() as patch:
            patch.setattr(live_sharing, "player_view", Mock(side_effect=hexnb.StorageError("Gone")))
            step(game, "N")
            until(lambda: "page is out of date" in alert.html)
            phone.until(lambda: "stopped following" in phone.parts["notice"])
        step(game, "N")
        until(lambda: not alert.html.strip())
        phone.until(lambda: not phone.parts["notice"])


def test_a_failed_push_shows_in_the_console_until_it_is_dismissed(game, tmp_path):
    panel = open_panel(SharePanel, game)
    alert = SharingAlert(panel.context)
    panel.remote.value = str(tmp_path / "nowhere.git")
    for _ in range(2):
        panel.publisher.click()
        panel.confirm.click()
        until(lambda: "Publishing failed" in alert.html)
        alert.click({"do": "dismiss", "job": "push"})
        assert not alert.html.strip()
