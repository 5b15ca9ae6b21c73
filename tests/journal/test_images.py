import random
import shutil
import sqlite3
from contextlib import closing

import pytest

import hexnb
from hexnb.errors import StorageError, WorldError
from hexnb.world import Change
from hexnb.world.images import digest_of, image_name

SIZE = 1_000_000
FIRST, SECOND = (random.Random(n).randbytes(SIZE) for n in (1, 2))


def set_picture(game, image, audience="gm", grid="10 20 15 9 0 18"):
    game.journal.offer_images({digest_of(image): image})
    row = {"audience": audience, "picture": image_name(audience, image, "png"), "grid": grid}
    game.act("tune", changes=[Change("pictures", audience, (row,))])


@pytest.fixture
def game(tmp_path):
    with hexnb.Campaign.create(tmp_path / "vale.hexnb", hexnb.sample_world(), seed=1) as game:
        set_picture(game, FIRST)
        yield game


def play_a_session(path):
    with hexnb.Campaign.open(path) as game:
        game.note("Played.")


def test_a_picture_is_there_for_another_notebook_and_after_undo_and_redo(game):
    with hexnb.Campaign.open(game.path) as other:
        set_picture(game, SECOND)
        assert other.world.picture.image == SECOND
    with hexnb.Campaign.open(game.path) as other:
        other.undo_edit()
        assert other.world.picture.image == FIRST
        other.undo_edit()
        assert other.world.picture is None


def test_a_hex_has_its_place_on_the_picture(game):
    assert game.world.picture.centre("0101") == (25, 29)
    assert game.world.picture.centre("0102") == (25, 47)


def test_an_image_is_stored_once_under_any_number_of_names(game):
    set_picture(game, FIRST, "players")
    assert game.world.players_picture.image == FIRST
    assert SIZE < game.path.stat().st_size < 1.5 * SIZE


def test_a_refused_edit_stores_no_image(game):
    with pytest.raises(WorldError, match="six numbers"):
        set_picture(game, SECOND, grid="1 2 3")
    game.note("Played.")
    assert game.path.stat().st_size < 1.5 * SIZE


def test_a_campaign_begun_on_a_world_has_its_picture(game, tmp_path):
    hexnb.Campaign.create(tmp_path / "new.hexnb", game.world).close()
    with hexnb.Campaign.open(tmp_path / "new.hexnb") as new:
        assert new.world.picture.image == FIRST


def test_backups_share_one_copy(game):
    game.close()
    for _ in range(3):
        play_a_session(game.path)
    assert len(game.backups) > 3
    assert all(backup.stat().st_size < SIZE / 2 for backup in game.backups)
    assert len(list(game.backups[0].parent.glob("pictures/*"))) == 1


@pytest.mark.parametrize("way", ["open", "restore", "import", "copy over"])
def test_a_backup_has_its_picture_however_it_is_used(game, tmp_path, way):
    game.close()
    backup, path = game.backups[-1], game.path
    if way == "open":
        path = backup
    elif way == "restore":
        path.unlink()
        hexnb.Campaign.restore(path, backup).close()
    elif way == "import":
        hexnb.Campaign.import_file(backup, path := tmp_path / "far" / "vale.hexnb").close()
    else:
        shutil.copyfile(backup, path)
    with hexnb.Campaign.open(path) as again:
        assert again.world.picture.image == FIRST


def test_a_backup_plays_on_without_a_picture_that_is_gone(game):
    game.close()
    shutil.rmtree(game.backups[-1].parent / "pictures")
    game.path.unlink()
    with hexnb.Campaign.restore(game.path, game.backups[-1]) as again:
        assert again.world.picture is None
        again.camp()


def test_a_damaged_image_is_found(game):
    with closing(sqlite3.connect(game.path)) as file, file:
        file.execute("UPDATE images SET image = zeroblob(100)")
    with pytest.raises(StorageError, match="damaged"):
        game.journal.check_integrity()
    with pytest.warns(UserWarning, match="No backup"):
        game.close()
