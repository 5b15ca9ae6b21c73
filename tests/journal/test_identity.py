"""What belongs to a campaign follows its id, and two campaigns are never mixed."""

import shutil
import subprocess
import sys

import pytest

from hexnb import Campaign, StorageError
from hexnb.cli import main
from hexnb.errors import ConflictError
from hexnb.journal import backups
from hexnb.journal.backups import backups_of
from hexnb.journal.file_summary import file_summary
from tests.journal.old_files import contents, zero_page
from tests.rules.scenes import QUIET, step
from tests.worlds import make_game


@pytest.fixture
def path(tmp_path):
    with make_game(path=tmp_path / "vale.hexnb") as game:
        step(game, "N")
    return game.path


def hexes_in(files):
    return [Campaign.open(file).hex for file in files]


def test_a_renamed_file_keeps_its_backups_and_a_new_one_of_its_name_has_none(path, monkeypatch):
    monkeypatch.setattr(backups, "EVERY_CHANGES", 1)
    id, renamed = Campaign.open(path).id, path.rename(path.with_name("dale.hexnb"))
    new = make_game(path=path)
    assert new.backups == []
    for _ in range(9):
        new.pass_time(1)
    assert hexes_in(backups_of(renamed)) == ["0505", "0504"]
    game = Campaign.open(renamed)
    assert (game.id, game.backups[0].parent.name) == (id, f"dale.hexnb.{id}.backups")


def test_renaming_takes_the_backups_along_and_never_overwrites(path, tmp_path):
    (tmp_path / "old").mkdir()
    make_game(path=tmp_path / "taken.hexnb").close()
    with pytest.raises(StorageError, match="already exists"):
        Campaign.rename_file(path, tmp_path / "taken.hexnb")
    id = Campaign.open(path).id
    game = Campaign.rename_file(path, tmp_path / "old" / "dale.hexnb")
    assert (game.id, len(game.backups), path.exists()) == (id, 2, False)


def test_a_plain_copy_beside_the_original_becomes_a_campaign_of_its_own(path):
    id, kept = Campaign.open(path).id, backups_of(path)
    twin = shutil.copy(path, path.with_name("a copy.hexnb"))
    assert backups_of(twin) == []
    with Campaign.open(twin) as copy:
        step(copy, "N")
    assert id == Campaign.open(path).id != copy.id == Campaign.open(twin).id
    assert backups_of(path) == kept
    assert Campaign.open(path).copy().id != id


def test_a_download_is_the_same_campaign_elsewhere_but_not_beside_itself(path, tmp_path):
    game = Campaign.open(path)
    (download := tmp_path / "download").write_bytes(content := game.to_bytes())
    elsewhere = Campaign.import_file(download, tmp_path / "binder" / "upload.hexnb")
    beside = Campaign.import_file(download, tmp_path / "vale-2.hexnb")
    assert (elsewhere.id, elsewhere.hex, beside.hex) == (game.id, "0504", "0504")
    assert (beside.id != game.id, download.read_bytes()) == (True, content)


@pytest.mark.parametrize("state", ["sound", "damaged", "deleted"])
def test_restoring_keeps_the_id_the_map_kept_back_and_what_was_there(path, state):
    with Campaign.open(path) as game:
        game.share_map(False)
    if state == "damaged":
        path.write_bytes(b"ruined")
    elif state == "deleted":
        path.unlink()
    restored = Campaign.restore(path, backups_of(path)[0])
    assert (restored.id, restored.hex, restored.shares_map) == (game.id, "0505", False)
    assert hexes_in(restored.backups[-1:]) == ["0504"]
    assert (b"ruined" in contents(path.parent).values()) == (state == "damaged")
    with pytest.raises(StorageError, match="not one of the backups"):
        Campaign.restore(path, path)


def test_a_backup_restored_by_any_other_means_keeps_the_map_back_too(path, tmp_path):
    with Campaign.open(path) as game:
        game.share_map(True)
    shared = game.backups[-1]
    with Campaign.open(path) as game:
        game.share_map(False)
    assert not Campaign.open(shared).copy().shares_map
    assert not Campaign.open(shutil.copy(shared, tmp_path / "by hand.hexnb")).shares_map
    game = Campaign.open(path)
    shutil.copyfile(shared, path)
    assert not game.shares_map
    assert not Campaign.open(path).shares_map
    game.share_map(True)
    assert Campaign.open(path).shares_map


@pytest.mark.parametrize("further", [0, 1, 3])
def test_a_diverged_copy_put_in_its_place_is_never_mixed_in(path, tmp_path, further):
    (tmp_path / "laptop").mkdir()
    with Campaign.open(shutil.copy(path, tmp_path / "laptop")) as other:
        other.change_supplies(rations=100)
        for _ in range(further):
            other.change_supplies(wood=1)
    game = Campaign.open(path)
    game.change_supplies(rations=-10)
    seen = game.revision
    game.player_view()
    shutil.copyfile(other.path, path)
    for stale in ({}, {"seen": seen}):
        with pytest.raises(ConflictError):
            game.act("change_supplies", changes={"rations": 1}, **stale)
    game.change_supplies(rations=1)
    assert game.player_view() == Campaign.open(path).player_view()
    assert list(game.resources.query("resource == 'rations'").balance) == [20, 120, 121]
    game.journal.check_integrity()


def test_another_campaign_put_in_its_place_is_left_alone(path, tmp_path):
    game = Campaign.open(path)
    with game.copy(tmp_path / "other.hexnb") as other:
        step(other, "S")
    step(game, "N")
    shutil.copyfile(other.path, path)
    before = contents(tmp_path)
    for call in (game.undo, game.player_view, game.copy, lambda: game.share_map(False)):
        with pytest.raises(StorageError, match="replaced by another campaign"):
            call()
    game.close()
    assert contents(tmp_path) == before


@pytest.mark.parametrize("lost", [b"PartyMoved", b"the very end"])
def test_a_lost_page_stops_play_fails_the_check_and_spares_the_backups(path, capsys, lost):
    with Campaign.open(path) as game:
        game.note("x" * 9000 + "the very end")
        for _ in range(70):
            game.pass_time(1)
    zero_page(path, lost)
    before = contents(path.parent)
    assert main(["check", str(path)]) == 1
    assert "damaged" in capsys.readouterr().err
    with pytest.raises(StorageError, match=r"vale\.hexnb\. It is damaged"):
        Campaign.open(path).pass_time(1)
    assert contents(path.parent) == before


def test_closing_makes_a_backup_only_after_a_change(path):
    kept = backups_of(path)
    Campaign.open(path).close()
    assert (backups_of(path), hexes_in(kept)) == (kept, ["0505", "0504"])
    with Campaign.open(path) as game:
        step(game, "N")
    assert hexes_in(game.backups) == ["0505", "0504", "0503"]


def test_so_does_the_end_of_the_program(path):
    code = "import hexnb, sys; hexnb.Campaign.open(sys.argv[1]).pass_time(days=4)"
    subprocess.run([sys.executable, "-c", code, path], check=True)
    assert Campaign.open(backups_of(path)[-1]).day == 5


def test_the_summary_gives_the_day_that_the_campaign_opens_on(tmp_path):
    game = make_game(path=tmp_path / "vale.hexnb")
    game.pass_time(watches=3)
    game.night_camp(rolls=QUIET | {"encounter": 1})
    game.resolve("avoided")
    assert (game.day, file_summary(game.path)) == (2, "four-watch, day 2")
    game.undo()
    game.undo()
    assert file_summary(game.path) == "four-watch, day 1"
