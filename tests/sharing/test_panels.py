"""The Share and Report panels, pressed from Python."""

import html
import threading
import time
from types import SimpleNamespace

import pytest

import hexnb
from hexnb.exports.page import page
from hexnb.sharing import repository, sitting
from hexnb.widgets import kit
from hexnb.widgets.chronicle_panel import ChroniclePanel
from hexnb.widgets.share_panel import SharePanel
from tests.players.games import step
from tests.sharing.conftest import git


@pytest.fixture(autouse=True)
def new_sitting(monkeypatch):
    monkeypatch.setattr(sitting, "_sittings", sittings := {})
    yield sittings.clear
    for each in sittings.values():
        each.stop_server()


def open_panel(kind, game):
    said = []
    desk = SimpleNamespace(game=game, act=game.act, guard=lambda handler: handler, said=said)
    desk.button, desk.say = kit.button, said.append
    panel = kind(desk)
    game.journal.listen(kind, panel.refresh)
    return panel


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def shown(panel):
    folder = panel.sitting.folder
    return (folder / "index.html").exists() and hexnb.PlayerView.open(folder)


def test_the_preview_is_the_very_page(game):
    panel = open_panel(SharePanel, game)
    panel.previewer.click()
    step(game, "N")
    assert page(game.player_view()) in html.unescape(panel.preview.html)
    panel.map.value = False
    assert page(game.player_view(map=False)) in html.unescape(panel.preview.html)
    assert not panel.sitting.folder.exists()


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
    panel.sitting.show().result()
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
    game.publish(panel.sitting.folder, remote=remote)
    panel.follow.value = True
    step(game, "N")
    until(lambda: shown(panel).hex == "0504")
    assert git(remote, "rev-list", "--count", "main") == "1"


def test_choices_last_from_one_sitting_to_the_next(game, folder, remote, new_sitting):
    panel = open_panel(SharePanel, game)
    panel.map.value, panel.lan.value = False, True
    panel.folder.value = "players"
    panel.remote.value = str(remote)
    panel.publisher.click()
    panel.confirm.click()
    until(lambda: panel.sitting.published and not panel.sitting.pushing)
    assert hexnb.PlayerView.open(folder).known.map is None
    new_sitting()
    again = open_panel(SharePanel, game)
    assert (again.map.value, again.lan.value, again.remote.value) == (False, True, str(remote))
    assert again.sitting.choices.token == panel.sitting.choices.token
    again.folder.value = "elsewhere"
    assert not again.map.value


def test_a_rerun_cell_finds_its_server_still_running(game):
    panel = open_panel(SharePanel, game)
    panel.sitting.choose(port=0)
    panel.server.click()
    until(lambda: "http://127.0.0.1" in panel.table.html)
    with hexnb.Campaign.open(game.path) as reopened:
        again = open_panel(SharePanel, reopened)
        assert again.table.html == panel.table.html
        again.server.click()
        assert again.sitting.server is None


def test_the_folder_offered_is_outside_the_gms_repository(tmp_path, game):
    git(tmp_path, "init", "prep")
    with game.copy(tmp_path / "prep" / "vale.hexnb") as inside:
        assert open_panel(SharePanel, inside).sitting.folder == tmp_path / "vale-players"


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
