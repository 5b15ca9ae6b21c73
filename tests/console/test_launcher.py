from datetime import datetime

import pytest

import hexnb
from hexnb.cli.lab import set_up
from tests.console.driving import click, live_widgets, text, visible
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


def test_a_backup_is_restored_as_a_copy(menu, tmp_path):
    make_game(path=tmp_path / "a.hexnb").pass_time(days=1)
    hexnb.Campaign.open(tmp_path / "a.hexnb").pass_time(days=1)
    table = menu()
    click(table, "backups", "restore as a copy")
    assert (table.game.path.name, table.game.day) == ("a-restored.hexnb", 2)
    assert hexnb.Campaign.open(tmp_path / "a.hexnb").day == 3


def test_binder_is_told_apart_and_a_campaign_can_be_uploaded(menu, monkeypatch, tmp_path_factory):
    assert "Binder keeps nothing" not in text(menu())
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://binder.example/")
    table = menu()
    assert "Binder keeps nothing" in text(table)
    game = make_game(path=tmp_path_factory.mktemp("home") / "a.hexnb")
    game.pass_time(days=3)
    upload(table, a_hexnb=game.path.read_bytes())
    assert table.game.day == 4
    assert "Download the campaign" in text(table)


def test_running_the_cell_again_leaves_nothing_behind(menu):
    counts = []
    for _ in range(3):
        click(menu(), "New campaign", "Generate", "‹ Campaigns", "Play the sample")
        counts.append(live_widgets())
    assert len(set(counts)) == 1


def test_setting_up_a_folder_never_overwrites(tmp_path):
    (tmp_path / "gm.ipynb").write_text("mine")
    set_up(tmp_path)
    assert (tmp_path / "gm.ipynb").read_text() == "mine"
    assert {"designer.ipynb", "player.ipynb"} < {file.name for file in tmp_path.iterdir()}
    assert "*.hexnb" in (tmp_path / ".gitignore").read_text().splitlines()
