import json
import os
import sys
from contextlib import contextmanager
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Thread
from types import SimpleNamespace

import pytest

import hexnb
from hexnb.cli import main
from hexnb.sharing import publishing, repository
from hexnb.sharing.choices import default_folder
from hexnb.sharing.links import Links, links_for
from hexnb.sharing.publishing import Share
from hexnb.sharing.repository import PushError
from tests.players.games import step
from tests.sharing.conftest import git


def test_the_viewer_branch_moves_only_when_the_viewer_does(game, folder, remote, monkeypatch):
    game.publish(folder, remote=remote)
    first = git(remote, "rev-parse", "viewer")
    step(game, "N")
    assert game.publish(folder).pushed_to == str(remote)
    assert json.loads(git(remote, "show", "main:state.json"))["map"]["party"] == "0504"
    assert git(remote, "rev-parse", "viewer") == first

    game.publish(folder)
    assert git(remote, "rev-list", "--count", "main") == "2"

    old = publishing.viewer_files
    monkeypatch.setattr(publishing, "viewer_files", lambda at: old(at) | {"hexnb/new.py": b""})
    game.publish(folder)
    assert git(remote, "rev-parse", "viewer") == git(remote, "rev-parse", "main") != first


def test_commits_tell_nothing_of_the_gm_or_the_clock(game, folder, remote):
    game.publish(folder, remote=remote)
    assert git(remote, "log", "--format=%an %cn %at %s") == "hexnb hexnb 946684800 Day 1, morning"


@contextmanager
def web_host(folder):
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as host:
        Thread(target=host.serve_forever, args=[0.02]).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}"
        finally:
            host.shutdown()


def test_the_viewer_fetches_the_newest_state_or_says_why_not(game, tmp_path, remote, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    game.publish(tmp_path / "players", remote=remote)
    git(tmp_path, "clone", "--branch=viewer", remote, "binder")
    game.downtime(7)
    game.publish(tmp_path / "players")
    with web_host(tmp_path / "players") as address:
        url = f"{address}/state.json"
        fresh = hexnb.PlayerView.open(tmp_path / "binder", newest=url)
        assert (fresh.day, fresh.notice) == (8, "")
        (tmp_path / "players" / "state.json").write_text('{"format": 99}')
        assert "newer hexnb" in hexnb.PlayerView.open(tmp_path / "binder", newest=url).notice
    stale = hexnb.PlayerView.open(tmp_path / "binder", newest=url)
    assert stale.day == 1
    assert "couldn't be fetched" in stale.notice
    assert "day 1" in stale.notice


def test_news_is_counted_from_the_last_push_not_from_the_table(game, folder, remote):
    assert "The party is in 0505" in game.newly_revealed(folder)
    game.publish(folder, remote=remote)
    assert game.newly_revealed(folder) == []
    game.reveal_feature("Barrow")
    game.publish(folder, push=False)
    assert game.newly_revealed(folder) == ["Place: Barrow (0505)"]


def test_a_failed_push_loses_nothing_and_a_slip_in_it_never_goes_out(game, folder, remote):
    game.publish(folder, remote=remote)
    hook = remote / "hooks" / "pre-receive"
    hook.write_text("#!/bin/sh\nexit 1\n")
    hook.chmod(0o755)
    game.reveal_feature("Spoiler")
    with pytest.raises(PushError, match=r"Nothing is lost.*publish again"):
        game.publish(folder)
    assert hexnb.PlayerView.open(folder) == game.player_view()
    assert game.newly_revealed(folder) == ["Place: Spoiler (0909)"]

    hook.unlink()
    game.undo()
    step(game, "N")
    game.publish(folder)
    assert git(remote, "rev-list", "--count", "main") == "2"
    assert "Spoiler" not in git(remote, "log", "--all", "--patch")


def test_a_second_folder_carries_on_from_what_the_remote_has(game, tmp_path, remote):
    game.publish(tmp_path / "laptop", remote=remote)
    step(game, "N")
    game.publish(tmp_path / "desktop", remote=remote)
    step(game, "N")
    game.publish(tmp_path / "laptop")
    assert git(remote, "rev-list", "--count", "main") == "3"


def fill(remote, name, branch):
    git(remote.parent, "init", "work")
    work = remote.parent / "work"
    (work / name).write_text("written elsewhere")
    git(work, "add", name)
    git(work, "commit", "-m", "First")
    git(work, "push", remote, f"HEAD:refs/heads/{branch}")
    return git(work, "rev-parse", "HEAD")


def test_a_new_repository_may_have_the_hosts_starter_files(game, folder, remote):
    fill(remote, "README.md", "main")
    game.publish(folder, remote=remote)
    assert git(remote, "rev-list", "--count", "main") == "2"


@pytest.mark.parametrize("branch", ["main", "master"])
def test_the_gms_own_repository_is_refused_as_a_remote(game, folder, remote, branch):
    commit = fill(remote, "hexes.csv", branch)
    with pytest.raises(PushError, match=r"hexes\.csv"):
        game.publish(folder, remote=remote)
    assert git(remote, "for-each-ref", "--format=%(objectname)") == commit
    assert Share(game.journal, folder).remote == ""
    assert commit not in git(folder, "cat-file", "--batch-all-objects", "--batch-check")


def test_a_folder_with_other_history_is_refused_and_left_as_it_was(game, tmp_path, remote):
    commit, work = fill(remote, "hexes.csv", "main"), tmp_path / "work"
    git(work, "remote", "add", "origin", remote)
    (work / "hexes.csv").unlink()
    with pytest.raises(hexnb.StorageError, match=r"history .* \(hexes\.csv\)"):
        game.publish(work)
    assert git(work, "rev-parse", "HEAD") == git(remote, "rev-parse", "main") == commit
    assert git(work, "remote") == "origin"


def test_credentials_are_neither_published_nor_printed(game, tmp_path, folder, remote, monkeypatch):
    address = "https://gm:hunter2@github.com/gm/players.git"
    # git is told that this address means the local repository, and may use nothing else.
    redirect = {"COUNT": "1", "KEY_0": f"url.{remote}.insteadOf", "VALUE_0": address}
    for name, value in redirect.items():
        monkeypatch.setenv(f"GIT_CONFIG_{name}", value)
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    published = game.publish(folder, remote=address)
    history = git(remote, "log", "--all", "--patch")
    assert "raw.githubusercontent.com/gm/players/main/state.json" in history
    assert "https://gm.github.io/players/" in repr(published)
    assert "hunter2" not in history + repr(published) + published._repr_html_()
    remote.rename(tmp_path / "gone")
    with pytest.raises(PushError) as failure:
        game.publish(folder)
    assert "hunter2" not in str(failure.value)


@pytest.mark.skipif(sys.platform == "win32", reason="the hook is a shell script")
def test_a_push_that_hangs_is_given_up(game, folder, remote, monkeypatch):
    hook = remote / "hooks" / "pre-receive"
    hook.write_text("#!/bin/sh\nsleep 4\nexit 1\n")
    hook.chmod(0o755)
    monkeypatch.setattr(repository, "TIMEOUT", 2)
    with pytest.raises(PushError, match="no answer"):
        game.publish(folder, remote=remote)


def test_without_git_the_files_are_still_written(game, folder, remote, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(PushError, match="git isn't installed"):
        game.publish(folder, remote=remote)
    assert hexnb.PlayerView.open(folder).day == 1


@pytest.mark.parametrize(
    "options", [{"remote": "--mirror"}, {"state_url": "http://gm:pw@127.0.0.1/state.json"}]
)
def test_an_unusable_address_is_refused_before_anything_is_written(game, folder, options):
    with pytest.raises(hexnb.StorageError):
        game.publish(folder, **options)
    assert not folder.exists()


@pytest.mark.parametrize(
    "address",
    [
        "https://github.com/Ana/vale",
        "https://ana:p@ss@github.com/Ana/vale.git/",
        "git@github.com:Ana/vale.git",
        "ssh://git@github.com:22/Ana/vale.git",
        "ssh://git@ssh.github.com:443/Ana/vale.git",
        "git@github.com-work:Ana/vale.git",
    ],
)
def test_github_links(address):
    binder = "https://mybinder.org/v2/gh/Ana/vale/viewer?urlpath="
    assert links_for(address) == Links(
        f"{binder}voila%2Frender%2Fmap.ipynb",
        f"{binder}lab%2Ftree%2Fplayer.ipynb",
        "https://ana.github.io/vale/",
        "https://raw.githubusercontent.com/Ana/vale/main/state.json",
    )


def test_links_of_other_hosts():
    assert links_for("git@github.com:Ana/ana.github.io").page == "https://ana.github.io/"
    assert "/v2/gl/club%2Fana%2Fvale/viewer?" in links_for("git@gitlab.com:club/ana/vale").map
    other = "/v2/git/https%3A%2F%2Fgit.example%2Fvale.git"
    assert f"{other}/main?" in links_for("https://git.example/vale").map
    assert f"{other}/viewer?" in links_for("https://git.example/vale", "https://git.example/s").map
    assert links_for("/srv/vale.git") == links_for(r"C:\games\vale.git") == Links()


def test_the_command_lists_the_news_and_asks_first(game, folder, remote, capsys, monkeypatch):
    command = ["publish", str(game.path), str(folder), "--remote", str(remote)]
    assert main([*command, "--dry-run"]) == 0
    assert "Terrain of 7 hexes" in capsys.readouterr().out
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _: "n")
    assert main(command) == 1
    assert not folder.exists()
    assert main([*command, "--yes", "--no-map"]) == 0
    assert f"pushed it to {remote}" in capsys.readouterr().out
    assert "map" not in json.loads(git(remote, "show", "main:state.json"))


@pytest.mark.parametrize(
    ("name", "value", "why"),
    [("PATH", "", "git isn't installed"), ("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1", "git said")],
)
def test_a_push_is_never_skipped_in_silence(game, folder, remote, monkeypatch, name, value, why):
    game.publish(folder, remote=remote)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv(name, value)
    step(game, "N")
    game.publish(folder, push=False)
    with pytest.raises(PushError, match=why):
        game.publish(folder)


def test_the_gms_signing_and_hooks_do_not_block_a_push(game, folder, remote, tmp_path, monkeypatch):
    (hook := tmp_path / "pre-push").write_text("#!/bin/sh\nexit 1\n")
    hook.chmod(0o755)
    config = f"[push]\ngpgSign = true\n[core]\nhooksPath = {tmp_path.as_posix()}\n"
    (tmp_path / "gitconfig").write_text(config)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    assert game.publish(folder, remote=remote).pushed_to


def test_a_repository_at_home_leaves_room_to_publish(game, remote, tmp_path, monkeypatch):
    git(tmp_path, "init")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    assert default_folder(game.journal) == "vale-players"
    assert game.publish(tmp_path / "vale-players", remote=remote).pushed_to
    assert git(tmp_path, "remote") == git(tmp_path, "for-each-ref") == ""


def test_on_windows_git_is_detached_in_that_systems_way(folder, monkeypatch):
    calls = []
    monkeypatch.setattr(repository, "sys", SimpleNamespace(platform="win32"))
    done = SimpleNamespace(returncode=0)
    monkeypatch.setattr("subprocess.run", lambda *_, **options: calls.append(options) or done)
    repository.Repository(folder).connect("somewhere")
    assert {(c["start_new_session"], c["creationflags"]) for c in calls} == {(False, 8)}
