"""Format 1 is upgraded after a backup, whole or not at all, and with all that lay beside it."""

import gzip
import json
import os
import sqlite3
from contextlib import closing

import pytest

from hexnb import Campaign, StorageError
from hexnb.journal import identity, migration
from hexnb.journal.backups import backups_of
from hexnb.journal.database import Database
from hexnb.journal.file_summary import file_summary
from tests.fixtures.record_sharing import saved_campaigns, views_of
from tests.journal.children import fork, needs_fork, succeeded
from tests.journal.old_files import FIXTURES, contents, old_games, zero_page
from tests.worlds import make_game

SAVED = saved_campaigns(FIXTURES)


@pytest.fixture
def path(tmp_path):
    return old_games(tmp_path)


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0], list(database.iterdump())


def mend(view):
    """A released view in today's format, without three things that it should never have held."""
    view["format"] = 2
    for member in view["party"]:
        if fatigue := member.pop("fatigue", 0):
            member["conditions"] = [["fatigue", fatigue]]
    for link in view["map"].get("links", ()):
        link.pop("name", None)
    for place in view.get("places", ()):
        if place["name"] == "Barrow":
            place["hex"] = "0505"
    for land in view["map"]["land"]:
        land["terrain"] = land["terrain"].replace("lich-tomb", "unknown")
    for look in view["map"]["looks"]:
        look[0] = look[0].replace("lich-tomb", "unknown")
    view["map"]["looks"].sort()
    return view


@pytest.mark.parametrize("name", SAVED)
def test_players_see_what_they_saw_also_after_undo_and_redo(name, tmp_path):
    released = gzip.decompress((FIXTURES / "sharing-0.1.0" / "views.json.gz").read_bytes())
    (path := tmp_path / "old.hexnb").write_bytes(SAVED[name])
    before = dump(path)
    with Campaign.open(path) as game:
        assert [dump(backup) for backup in game.backups] == [before]
        game.journal.check_integrity()
        assert views_of(game.copy()) == list(map(mend, json.loads(released)[name]))


def test_the_upgraded_tables_are_those_of_a_new_campaign(path, tmp_path):
    Campaign.open(path).close()
    make_game(path=tmp_path / "new.hexnb").close()
    old, new = (
        {line for line in dump(file)[1] if line.startswith("CREATE")}
        for file in (path, tmp_path / "new.hexnb")
    )
    assert old == new


def test_old_backups_carry_on_and_the_one_from_the_upgrade_is_kept_for_good(path, monkeypatch):
    (old,) = backups_of(path)
    monkeypatch.setattr("hexnb.journal.backups.EVERY_CHANGES", 1)
    game = Campaign.open(path)
    assert old.name in [backup.name for backup in game.backups]
    for _ in range(9):
        game.pass_time(days=1)
    assert sum("before upgrade" in backup.name for backup in game.backups) == 1


def test_with_no_backup_there_is_no_upgrade(tmp_path):
    (path := tmp_path / "vale.hexnb").write_bytes(SAVED["vale"])
    (tmp_path / "vale.hexnb.backups").touch()
    with pytest.raises(StorageError, match="upgraded only after a backup"):
        Campaign.open(path)
    assert path.read_bytes() == SAVED["vale"]


def test_a_damaged_file_is_not_upgraded_and_can_be_restored(path, tmp_path):
    zero_page(path, b"deep cave")
    before = contents(tmp_path)
    with pytest.raises(StorageError, match=r"vale\.hexnb\. It is damaged"):
        Campaign.open(path)
    assert contents(tmp_path) == before
    game = Campaign.restore(path, backups_of(path)[0])
    assert (game.hex, game.shares_map, len(game.backups)) == ("0505", False, 1)
    game.publish(tmp_path / "table")


@needs_fork
@pytest.mark.parametrize(
    ("owner", "step"),
    [(migration, "record_sightings"), (Database, "save_as"), (identity, "rename_side_files")],
)
def test_a_crash_during_the_upgrade_loses_nothing(path, owner, step):
    def crash():
        whole = getattr(owner, step)
        setattr(owner, step, lambda *a, **k: (whole(*a, **k), os._exit(0)))
        Campaign.open(path)
        os._exit(1)

    before, (old,) = dump(path), backups_of(path)
    assert succeeded(fork(crash))
    assert dump(path) == before or dump(path)[0] == 2
    with Campaign.open(path) as game:
        assert (game.hex, game.shares_map) == ("0503", False)
        assert old.name in [backup.name for backup in game.backups]


@needs_fork
def test_openers_at_once_upgrade_it_once_and_agree_on_the_id(path, tmp_path):
    def note_id():
        (tmp_path / f"{Campaign.open(path).id}.id").touch()

    assert all(map(succeeded, [fork(note_id) for _ in range(4)]))
    with Campaign.open(path) as game:
        assert [file.stem for file in tmp_path.glob("*.id")] == [game.id]
        assert len(game.backups) == 2


def test_listing_looking_into_a_backup_and_a_read_only_file_change_nothing(path, tmp_path):
    before, (backup,) = contents(tmp_path), backups_of(path)
    assert file_summary(path) == file_summary(backup) == "four-watch, day 1"
    assert Campaign.open(path, read_only=True).hex == "0503"
    path.chmod(0o444)
    for file, hex, why in ((backup, "0505", "is a backup"), (path, "0503", "read-only")):
        with Campaign.open(file) as game:
            assert (game.hex, game.path, game.shares_map) == (hex, file, False)
            assert game.id == Campaign.open(file).id
            with pytest.raises(StorageError, match=why):
                game.pass_time(1)
            game.copy().pass_time(1)
    assert contents(tmp_path) == before


def test_a_new_campaign_takes_nothing_from_an_old_one_of_its_name(path):
    path.unlink()
    game = make_game(path=path)
    assert (Campaign.open(path).backups, game.shares_map) == ([], True)
