import shutil
import threading

import pytest

from hexnb import Campaign
from hexnb.journal import backups
from hexnb.journal.database import Database
from tests.rules.scenes import step
from tests.worlds import make_game


@pytest.fixture
def game(tmp_path):
    return make_game(path=tmp_path / "game.hexnb")


def test_a_backup_is_made_before_the_first_change_but_not_for_looking(game):
    step(game, "N")
    step(game, "N")
    again = Campaign.open(game.path)
    assert (again.hex, len(again.backups)) == ("0503", 1)
    step(again, "N")
    assert [Campaign.open(backup).hex for backup in again.backups] == ["0505", "0503"]


def test_backups_are_made_as_changes_mount_up_and_rotate(game, monkeypatch):
    monkeypatch.setattr(backups, "EVERY_CHANGES", 2)
    folder = game.path.with_name(f"game.hexnb.{game.id}.backups")
    folder.mkdir()
    old = [f"2001-01-{day:02} {hour}0000.000000.hexnb" for day in range(1, 13) for hour in (18, 21)]
    for name in *old, "mine.hexnb":
        (folder / name).touch()
    for _ in range(20):
        game.pass_time(days=1)
    assert [backup.name for backup in game.backups[:9]] == old[6::2]
    assert [Campaign.open(backup).day for backup in game.backups[9:]] == [1, 11, 13, 15, 17, 19]
    assert (folder / "mine.hexnb").exists()


def test_restoring_a_backup_under_a_new_name(game, tmp_path):
    step(game, "N")
    restored = Campaign.open(game.backups[-1]).copy(tmp_path / "restored.hexnb")
    assert step(restored, "N").rolls == step(game.copy(), "N").rolls
    assert (restored.hex, game.hex) == ("0504", "0504")


def test_restoring_by_copying_over_a_file_that_is_still_open(game):
    step(game, "N")
    shutil.copyfile(game.backups[-1], game.path)
    assert game.hex == "0505"
    step(Campaign.open(game.path), "S")
    assert game.hex == "0506"


def test_play_goes_on_while_a_large_file_is_copied(game, monkeypatch):
    monkeypatch.setattr(backups, "COPIED_AT_ONCE", 0)
    monkeypatch.setattr("hexnb.journal.database._GENTLE_PAGES", 4)
    game = Campaign.open(game.path)
    paused, go_on, give_way = threading.Event(), threading.Event(), Database._give_way

    def pause(*arguments):
        paused.set()
        assert go_on.wait(20)
        give_way(*arguments)

    monkeypatch.setattr(Database, "_give_way", pause)
    step(game, "N")
    assert paused.wait(20)
    step(game, "N")
    assert not game.backups
    go_on.set()
    now = game.journal.now
    game.close()
    assert Campaign.open(game.backups[0]).journal.now == now


def test_a_backup_that_fails_is_reported_and_does_not_stop_the_game(game):
    game.path.with_name(f"game.hexnb.{game.id}.backups").touch()
    with pytest.warns(UserWarning, match="No backup was made"):
        step(game, "N")
    assert game.hex == "0504"
    with pytest.warns(UserWarning, match="No backup was made"):
        game.close()
