import shutil

import pytest

import hexnb
from hexnb.widgets.designer.watcher import Watcher
from tests.designer.driving import eventually


@pytest.fixture
def watching():
    made = []
    yield lambda path: made.append(Watcher(path)) or made[-1]
    for watcher in made:
        watcher.stop()


def save_by_rename(file, text):
    new = file.with_name(f".{file.name}.new")
    new.write_text(text, encoding="utf-8")
    new.replace(file)


def test_a_file_is_followed_through_saves_by_rename_and_in_place(watching, tmp_path):
    save_by_rename(file := tmp_path / "vale.csv", "first")
    watcher = watching(file)
    for text in ("second", "third"):
        save_by_rename(file, text)
        eventually(watcher.was_saved)
    file.write_text("fourth", encoding="utf-8")
    eventually(watcher.was_saved)


def test_a_folder_is_followed_after_it_is_replaced(watching, tmp_path):
    (folder := tmp_path / "vale").mkdir()
    watcher = watching(folder)
    shutil.rmtree(folder)
    folder.mkdir()
    eventually(watcher.was_saved)
    save_by_rename(folder / "hexes.csv", "hex")
    eventually(watcher.was_saved)


def test_lock_files_and_neighbours_are_no_save(watching, tmp_path):
    (folder := tmp_path / "vale").mkdir()
    watcher = watching(folder)
    for other in ("vale/.~lock.hexes.csv#", "vale/~$hexes.xlsx", "notes.txt"):
        (tmp_path / other).touch()
    assert not any(watcher.was_saved() for _ in range(20))


def test_a_folder_that_is_gone_cant_be_watched(tmp_path):
    with pytest.raises(hexnb.StorageError, match="can't be watched"):
        Watcher(tmp_path / "gone" / "vale.csv")
