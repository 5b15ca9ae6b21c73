import json
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from hexnb.cli.lab import set_up
from hexnb.lab import notebooks

ROOT = Path(__file__).parents[2]
NAMES = ["gm", "designer", "player"]


def cells(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    return notebook.cells


def sources(path):
    return [cell.source for cell in cells(path)]


def shipped(name):
    return sources(ROOT / "notebooks" / f"{name}.ipynb")


def edit(path, change):
    notebook = nbformat.read(path, 4)
    change(notebook.cells)
    path.write_text(json.dumps(notebook), encoding="utf-8")


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.fixture
def folder(tmp_path):
    """Whatever a test leaves, setting up once more must change nothing."""
    set_up(tmp_path)
    yield tmp_path
    before = contents(tmp_path)
    set_up(tmp_path)
    assert contents(tmp_path) == before


def test_a_new_folder(folder):
    assert [sources(folder / f"{name}.ipynb") for name in NAMES] == list(map(shipped, NAMES))
    assert "*.hexnb" in (folder / ".gitignore").read_text().splitlines()
    launcher = cells(folder / "gm.ipynb")[0]
    assert (launcher.metadata.editable, launcher.metadata.deletable) == (False, False)


@pytest.mark.parametrize("name", NAMES)
def test_a_released_notebook_is_upgraded_around_the_users_cells(folder, name):
    path = folder / f"{name}.ipynb"
    shutil.copy(ROOT / "tests" / "fixtures" / "notebooks-0.1.0" / f"{name}.json", path)
    mine = new_code_cell("1 + 1", outputs=[nbformat.v4.new_output("stream", text="2")])
    edit(path, lambda cells: cells.insert(2, mine))
    set_up(folder)
    assert [cell.source for cell in cells(path) if cell != mine] == shipped(name)
    assert mine in cells(path)


@pytest.mark.parametrize("name", NAMES)
def test_deleted_cells_come_back_in_order(folder, name):
    path = folder / f"{name}.ipynb"
    edit(path, lambda cells: [cells.pop(3), cells.pop(0), cells.append(new_markdown_cell("Mine"))])
    set_up(folder)
    assert sources(path) == [*shipped(name), "Mine"]


def test_a_changed_launcher_is_restored_and_the_change_is_kept_below_it(folder):
    path = folder / "gm.ipynb"
    edit(path, lambda cells: cells[0].update(source="table = hexnb.launcher('other')"))
    set_up(folder)
    launcher, mine, *_ = cells(path)
    assert launcher.source == shipped("gm")[0]
    assert (mine.source, mine.metadata) == ("table = hexnb.launcher('other')", {})


def test_a_launcher_turned_to_text_or_pasted_elsewhere_is_not_doubled(folder):
    path = folder / "gm.ipynb"
    edit(path, lambda cells: cells.insert(0, new_markdown_cell(cells.pop(0).source)))
    set_up(folder)
    assert sources(path) == shipped("gm")
    assert cells(path)[0].cell_type == "code"


def test_an_unlocked_cell_that_the_user_changed_stays_through_an_upgrade(folder):
    path = folder / "player.ipynb"
    edit(path, lambda cells: cells[1].update(source="FOLDER = 'vale-players'"))
    newer = notebooks.originals()["player.ipynb"]
    for cell in newer.cells:
        cell.source += "\n# newer"
    notebooks.update_notebook(path, newer)
    expected = [cell.source for cell in newer.cells]
    assert sources(path) == [expected[0], "FOLDER = 'vale-players'", *expected[2:]]
    shutil.copy(ROOT / "notebooks" / "player.ipynb", path)
    set_up(folder)


@pytest.mark.parametrize("content", [b"", b"mine", b"[]", b"\xff\xfe", b'{"cells": 3}', b'{"cel'])
def test_an_unreadable_notebook_is_set_aside(folder, content, capsys):
    (folder / "gm-old.ipynb").write_text("earlier")
    (folder / "gm.ipynb").write_bytes(content)
    set_up(folder)
    assert sources(folder / "gm.ipynb") == shipped("gm")
    assert (folder / "gm-old.ipynb").read_text() == "earlier"
    assert (folder / "gm-old-2.ipynb").read_bytes() == content
    assert "gm-old-2.ipynb" in capsys.readouterr().out


def test_settings_are_mended_and_the_users_stand(folder):
    place = folder / ".jupyter" / "settings" / "@jupyterlab"
    panel, tracker = (
        place / "notebook-extension" / f"{name}.jupyterlab-settings"
        for name in ("panel", "tracker")
    )
    news = place / "apputils-extension" / "notification.jupyterlab-settings"
    panel.write_text('{"toolbar": [{"name": "hexnb-start"}, {"name": "mine"}]}')
    tracker.write_text('{ // Big print\n "codeCellConfig": {"fontSize": 20}}')
    news.write_text("{oops")
    set_up(folder)
    assert json.loads(panel.read_text()) == {"toolbar": [{"name": "mine"}]}
    assert json.loads(tracker.read_text()) == {
        "windowingMode": "none",
        "codeCellConfig": {"fontSize": 20},
    }
    assert "Big print" in tracker.with_stem("tracker-old").read_text()
    assert json.loads(news.read_text())["fetchNews"] == "false"
    tracker.write_text('{"windowingMode": "full"} // Mine')
    set_up(folder)
    assert tracker.read_text() == '{"windowingMode": "full"} // Mine'
