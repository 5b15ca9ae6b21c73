import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import nbformat
import pytest

import hexnb
from hexnb.sharing import folder as disk
from hexnb.sharing.viewer_files import VIEWER
from tests.players.games import played_sample, step
from tests.sharing.conftest import git


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def test_what_is_published_opens_as_the_preview(game, folder):
    published = game.publish(folder)
    assert hexnb.PlayerView.open(folder) == game.player_view()
    assert {"state.json", "index.html", "player.ipynb", "binder"} <= set(os.listdir(folder))  # noqa: PTH208
    assert str(folder / "index.html") in repr(published)
    assert not (folder / ".git").exists()
    for name in ("player.ipynb", "map.ipynb"):
        nbformat.validate(nbformat.read(folder / name, as_version=4))


def test_the_viewer_runs_on_the_folders_own_code_which_has_no_world_in_it(folder):
    played_sample().publish(folder)
    parts = {name.split("/")[1] for name in contents(folder) if name.startswith("hexnb/")}
    assert not parts & {"world", "generate", "rules", "journal", "campaign", "formats", "dice"}
    cells = nbformat.read(folder / "player.ipynb", as_version=4).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    code += (
        "\nview._repr_mimebundle_()\nimport sys, os"
        "\nours = [m.__file__ for n, m in sys.modules.items() if n.split('.')[0] == 'hexnb']"
        "\nassert all(file.startswith(os.getcwd()) for file in ours), ours"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=folder, capture_output=True, check=False
    )
    assert done.returncode == 0, done.stderr.decode()


def test_the_viewer_asks_for_the_versions_that_hexnb_does(game, folder):
    game.publish(folder)
    project = (Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8")
    wanted = (folder / "binder" / "requirements.txt").read_text(encoding="utf-8").split()
    extra = set(wanted) - set(tomllib.loads(project)["project"]["dependencies"])
    assert all(line.startswith("voila") for line in extra)


def test_the_page_of_the_whole_sample_world_is_under_a_megabyte(folder):
    game = played_sample()
    game.reveal_hex(game.hex, radius=40, features=True)
    assert game.publish(folder).page.stat().st_size < 1_000_000


def test_a_map_kept_back_stays_back_until_it_is_asked_for(game, folder):
    game.publish(folder, map=False)
    game.publish(folder)
    assert hexnb.PlayerView.open(folder).known.map is None
    assert b"0505" not in (folder / "index.html").read_bytes()
    game.publish(folder, map=True)
    assert hexnb.PlayerView.open(folder).hex == "0505"


@pytest.mark.parametrize("again", [False, True])
@pytest.mark.parametrize("name", ["key.md", ".env", "binder/notes.txt", "hexnb/x/.git"])
def test_a_folder_with_anything_else_in_it_is_refused_untouched(game, folder, name, again):
    if again:
        game.publish(folder)
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text("mine")
    before = contents(folder)
    step(game, "N")
    with pytest.raises(hexnb.StorageError, match=f"didn't write: {name}"):
        game.publish(folder)
    assert contents(folder) == before


def test_someone_elses_index_is_not_taken_for_ours(game, folder):
    folder.mkdir()
    (folder / "index.html").write_text("my site")
    with pytest.raises(hexnb.StorageError, match=r"index\.html"):
        game.publish(folder)


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges there")
def test_a_link_to_the_gms_files_is_refused(game, folder):
    game.publish(folder)
    (folder / "state.json").unlink()
    (folder / "state.json").symlink_to(game.path)
    with pytest.raises(hexnb.StorageError, match="a link"):
        game.publish(folder)


def test_litter_is_left_be_and_not_pushed(game, folder, remote):
    (folder / ".ipynb_checkpoints").mkdir(parents=True)
    for name in (".DS_Store", "README.md~", ".ipynb_checkpoints/gm.ipynb", "#notes#"):
        (folder / name).write_text("litter")
    game.publish(folder, remote=remote)
    assert (folder / ".DS_Store").exists()
    pushed = git(remote, "ls-tree", "-r", "--name-only", "main").splitlines()
    assert sorted(pushed) == disk.manifest_of(folder).files
    assert git(folder, "status", "--porcelain") == ""


def test_a_folder_inside_the_gms_repository_is_refused(game, tmp_path):
    git(tmp_path, "init")
    with pytest.raises(hexnb.StorageError, match="inside the git repository"):
        game.publish(tmp_path / "deep" / "players")
    assert not (tmp_path / "deep").exists()


def test_a_file_is_no_folder(game):
    with pytest.raises(hexnb.StorageError, match="not a folder"):
        game.publish(game.path)


def test_files_of_an_older_viewer_go_and_nothing_outside_the_folder_does(game, folder):
    game.publish(folder)
    manifest = json.loads((folder / "published.json").read_bytes())
    manifest["files"] += ["hexnb/old.py", "../vale.hexnb"]
    (folder / "published.json").write_text(json.dumps(manifest))
    (folder / "hexnb" / "old.py").write_text("")
    game.publish(folder)
    assert not (folder / "hexnb" / "old.py").exists()
    assert game.path.exists()


@pytest.mark.parametrize(("first", "writes"), [(True, 0), (True, 2), (False, 0), (False, 1)])
def test_an_interrupted_publish_leaves_the_last_readable(game, folder, monkeypatch, first, writes):
    if not first:
        game.publish(folder)
    step(game, "N")
    replace, left = Path.replace, iter(range(writes))

    def failing(*arguments):
        if next(left, None) is None:
            raise KeyboardInterrupt
        return replace(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", failing)
        with pytest.raises(KeyboardInterrupt):
            game.publish(folder)
    if not first:
        assert hexnb.PlayerView.open(folder).hex in ("0505", "0504")
        assert (folder / "index.html").read_bytes().rstrip().endswith(b"</html>")
    game.publish(folder)
    assert hexnb.PlayerView.open(folder).hex == "0504"


def test_a_viewer_file_that_was_cut_short_is_mended(game, folder):
    game.publish(folder)
    whole = (file := folder / "hexnb" / "words.py").read_bytes()
    file.write_bytes(whole[:9])
    game.publish(folder)
    assert file.read_bytes() == whole


def test_the_published_code_is_the_bottom_rows_of_the_import_contract():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    rows = project["tool"]["importlinter"]["contracts"][0]["layers"]
    assert " | ".join(rows[rows.index("viewer") :]).split(" | ") == list(VIEWER)
