"""Odd paths, and other systems' disks."""

import sqlite3
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

import hexnb
from hexnb import Campaign, StorageError
from hexnb.cli import main
from hexnb.journal.database import Database, sqlite_uri
from hexnb.sharing.folder_server import FolderServer
from tests.worlds import make_game

CALLS = {
    "export_map": ".svg",
    "export_gazetteer": ".html",
    "export_frames": ".xlsx",
    "export_world": ".xlsx",
    "export_report": ".md",
    "publish": "",
    "copy": ".hexnb",
}


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (game := make_game(path="vale.hexnb")).start_expedition()
    return game


@pytest.mark.parametrize(("call", "suffix"), CALLS.items())
def test_a_path_is_used_as_given_or_refused_in_plain_words(game, call, suffix):
    getattr(game, call)(f"~map{suffix}")
    assert Path(f"~map{suffix}").exists()
    for bad in (7, "", f"{'x' * 300}{suffix}", f"new/{'x' * 300}/a{suffix}", f"a\0{suffix}"):
        with pytest.raises(StorageError, match=r"name of a file|can't be used as a path"):
            getattr(game, call)(bad)


def test_nothing_is_no_path(game):
    for call in (game.publish, game.newly_revealed, game.export_map, Campaign.open, FolderServer):
        with pytest.raises(StorageError, match="not None"):
            call(None)


def test_the_frames_keep_a_backup_of_the_workbook_that_they_replace(game):
    assert main(["export", "vale.hexnb", "vale.xlsx", "--world"]) == 0
    assert main(["export", "vale.hexnb", "vale.xlsx", "--overwrite"]) == 0
    assert len(hexnb.read_world("vale.backup-1.xlsx").hexes) == 81


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\my vale.hexnb"), "file:////nas/games/my%20vale.hexnb"),
        (PureWindowsPath(r"Z:\games\väle.hexnb"), "file:///Z:/games/v%C3%A4le.hexnb"),
        (PurePosixPath("/games/50% #1?.hexnb"), "file:///games/50%25%20%231%3F.hexnb"),
    ],
)
def test_sqlite_is_given_no_host(path, uri):
    assert sqlite_uri(path) == f"{uri}?mode=rw"
    with pytest.raises(sqlite3.OperationalError, match="unable to open database file"):
        sqlite3.connect(sqlite_uri(path), uri=True)


def test_only_damage_is_called_damage(game):
    with pytest.raises(StorageError, match="SQLite said: no such function: novelty"):
        Database.open(game.path).query("SELECT novelty()")
    with pytest.raises(hexnb.RuleError, match="seed must be a whole number"):
        hexnb.rerun(game, seed=2.5)


def test_writes_reach_the_drive_on_macos(game):
    assert Database.open(game.path).query("PRAGMA fullfsync") == [(1,)]


@pytest.mark.parametrize("held", [3, 99])
def test_a_file_that_windows_holds_is_waited_for(game, monkeypatch, held):
    game.export_map("map.svg")
    replace, refusals = Path.replace, list(range(held))

    def locked(source, target):
        if refusals:
            refusals.pop()
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", locked)
    monkeypatch.setattr("time.sleep", lambda _: None)
    if held == 3:
        game.export_map("map.svg", overwrite=True)
    else:
        with pytest.raises(StorageError, match="Close it in other programs"):
            game.export_map("map.svg", overwrite=True)
