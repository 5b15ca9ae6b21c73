from datetime import datetime
from pathlib import Path

import pytest

import hexnb
from tests.console.driving import click, fill, live_widgets, pages, text, visible
from tests.test_installation import python
from tests.worlds import make_game


@pytest.fixture
def menu(tmp_path):
    made = []
    yield lambda: made.append(hexnb.launcher(tmp_path)) or made[-1]
    made[-1].close()


def upload(root, **files):
    box = next(each for each in visible(root) if hasattr(each, "accept"))
    box.value = [
        {
            "name": name.replace("_", "."),
            "content": memoryview(content),
            "size": len(content),
            "type": "",
            "last_modified": datetime.now(),
        }
        for name, content in files.items()
    ]


def test_opening_and_reading_the_frames_changes_nothing(menu, tmp_path):
    assert menu().game.path is None
    assert not list(tmp_path.iterdir())
    make_game(path=tmp_path / "a.hexnb").move("N")
    saved = (tmp_path / "a.hexnb").read_bytes()
    assert menu().game.watch == "afternoon"
    assert (tmp_path / "a.hexnb").read_bytes() == saved


def test_a_second_sample_does_not_overwrite_the_first(menu, tmp_path):
    table = menu()
    click(table, "Play the sample", "N", "‹ Campaigns", "Play the sample")
    assert (table.game.path.name, table.game.watch) == ("the-borrowed-shore-2.hexnb", "morning")
    table = menu()
    assert "four-watch, day 1" in text(table)
    click(table, "Continue the-borrowed-shore")
    assert table.game.watch == "afternoon"


def test_a_damaged_campaign_gets_a_sentence(menu, tmp_path):
    (tmp_path / "bad.hexnb").write_text("not a campaign at all")
    table = menu()
    click(table, "Continue bad")
    assert "not a hexnb campaign" in text(table)


def test_restoring_a_backup_keeps_the_id_and_backs_up_what_the_file_held(menu, tmp_path):
    game = make_game(path=tmp_path / "a.hexnb")
    game.pass_time(days=1)
    hexnb.Campaign.open(tmp_path / "a.hexnb").pass_time(days=1)
    table = menu()
    click(table, "backups", "restore")
    assert (table.game.path.name, table.game.id, table.game.day) == ("a.hexnb", game.id, 2)
    assert 3 in [hexnb.Campaign.open(backup).day for backup in table.game.backups]


def test_binder_is_told_apart_and_a_campaign_can_be_uploaded(menu, monkeypatch, tmp_path_factory):
    assert "Binder keeps nothing" not in text(menu())
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://binder.example/")
    table = menu()
    assert "Binder keeps nothing" in text(table)
    game = make_game(path=tmp_path_factory.mktemp("home") / "a.hexnb")
    game.pass_time(days=3)
    upload(table, a_hexnb=game.path.read_bytes())
    assert (table.game.id, table.game.day) == (game.id, 4)
    assert "Download the campaign" in text(table)


def test_running_the_cell_again_leaves_nothing_behind(menu):
    counts = []
    for _ in range(3):
        click(menu(), "New campaign", "Generate", "‹ Campaigns", "Play the sample")
        counts.append(live_widgets())
    assert len(set(counts)) == 1


def recall(table, name):
    """As the page does when it appears in a browser tab."""
    next(page for page in pages(table) if "recall" in page.handlers).click(
        {"do": "recall", "value": name}
    )


def test_a_new_launcher_returns_to_the_tabs_campaign_and_a_used_one_stays_put(menu, tmp_path):
    for name in "ab":
        make_game(path=tmp_path / f"{name}.hexnb").close()
    table = menu()
    recall(table, "a.hexnb")
    recall(table, "b.hexnb")
    assert table.game.path.name == "a.hexnb"
    click(table, "‹ Campaigns")
    recall(table, "a.hexnb")
    assert "Continue a" in text(table)
    table = menu()
    recall(table, "gone.hexnb")
    assert "Continue a" in text(table)


def test_a_cell_run_again_keeps_its_launcher(menu, monkeypatch):
    monkeypatch.setattr("hexnb.widgets.launcher.menu.running_cell", lambda: "gm-1")
    table = menu()
    click(table, "Play the sample", "N")
    assert menu() is table
    assert "afternoon" in text(table)
    table.close()
    assert menu() is not table


def test_the_caption_names_the_campaign_that_the_cells_read(menu, tmp_path):
    assert menu().caption == "The Borrowed Shore (the sample), day 1"
    table = menu()
    click(table, "Play the sample")
    with make_game(path=tmp_path / "later.hexnb", settings={"name": "Thaw"}) as later:
        later.pass_time(days=2)
    assert table.caption == "The Borrowed Shore (the-borrowed-shore.hexnb), day 1"
    click(table, "‹ Campaigns")
    (tmp_path / "bad.hexnb").write_text("not a campaign at all")
    assert table.caption == "Thaw (later.hexnb), day 3"


def test_leaving_a_campaign_or_python_closes_it(tmp_path):
    code = f"""
import hexnb
from tests.console.driving import click
hexnb.Campaign.close = lambda game: print("closed", game.path.stem)
table = hexnb.launcher({str(tmp_path)!r})
click(table, "Play the sample", "‹ Campaigns", "Play the sample")
"""
    said = python(code).splitlines()
    assert [line for line in said if line.startswith("closed")] == [
        "closed the-borrowed-shore",
        "closed the-borrowed-shore-2",
    ]


def rename(table, title):
    click(table, "rename")
    fill(table, "New title", title)
    click(table, "Rename")


def names(folder):
    return sorted(file.name for file in folder.glob("*.hexnb"))


def test_the_sample_takes_a_title(menu):
    table = menu()
    fill(table, "Title", "Tuesday / <Thaw>")
    fill(table, "Rules", "three-watch")
    click(table, "Play the sample")
    assert table.caption == "Tuesday / <Thaw> (tuesday-thaw.hexnb), day 1"
    assert table.game.rules.name == "three-watch"


def test_renaming_keeps_the_campaign_and_overwrites_nothing(menu, tmp_path):
    (tmp_path / "thaw.hexnb").write_text("another")
    with make_game(path=tmp_path / "a.hexnb") as game:
        game.pass_time(days=1)
        identity = game.id
    table = menu()
    rename(table, " ")
    assert "Type a title" in text(table)
    for title in ("Thaw", "THAW!"):
        rename(table, title)
        assert names(tmp_path) == ["thaw-2.hexnb", "thaw.hexnb"]
    assert (tmp_path / "thaw.hexnb").read_text() == "another"
    click(table, "Continue thaw-2")
    assert (table.game.id, table.game.world.config.name, table.game.day) == (identity, "THAW!", 2)


def test_renaming_under_another_notebook_loses_nothing(menu, tmp_path):
    other = make_game(path=tmp_path / "a.hexnb")
    other.pass_time(days=1)
    table = menu()
    rename(table, "Thaw")
    for _ in range(2):  # The first refusal is for the new title, and the second for the move.
        with pytest.raises(hexnb.HexnbError, match="again"):
            other.pass_time(days=1)
    assert names(tmp_path) == ["thaw.hexnb"]
    assert table.game.day == 2


def test_a_file_that_windows_holds_keeps_its_name(menu, tmp_path, monkeypatch):
    replace = Path.replace

    def refuse(path, target):
        if path.name == "a.hexnb":
            raise PermissionError(13, "The file is in use")
        return replace(path, target)

    make_game(path=tmp_path / "a.hexnb").close()
    monkeypatch.setattr(Path, "replace", refuse)
    monkeypatch.setattr("hexnb.formats.files._RETRIES", 2)
    table = menu()
    rename(table, "Thaw")
    assert "The title is changed, but not the file's name" in text(table)
    assert names(tmp_path) == ["a.hexnb"]


@pytest.mark.parametrize("shared", [True, False])
def test_a_restored_backup_keeps_back_a_map_that_is_kept_back(menu, tmp_path, shared):
    game = make_game(path=tmp_path / "a.hexnb")
    game.pass_time(days=1)
    oldest = game.backups[0]
    game.share_map(shared)
    table = menu()
    next(page for page in pages(table) if "restore" in page.handlers).click(
        {"do": "restore", "name": "a.hexnb", "backup": oldest.name}
    )
    assert (table.game.path.name, table.game.shares_map) == ("a.hexnb", shared)
    assert table.game.id == game.id


def test_backups_follow_a_renamed_campaign_and_not_its_old_name(menu, tmp_path):
    with make_game(path=tmp_path / "the-borrowed-shore.hexnb") as game:
        game.pass_time(days=1)
    oldest = game.backups[0].name
    table = menu()
    rename(table, "Thaw")
    click(table, "Continue thaw")
    assert table.game.backups[0].name == oldest
    click(table, "‹ Campaigns", "Play the sample")
    assert (table.game.path.name, table.game.backups) == ("the-borrowed-shore.hexnb", [])
