"""Follows each `binder/` folder as repo2docker would, up to a drawn map in Chromium.

    python -m tests.browser.binder [SCRATCH]

One is a published folder's, and one this project's, as last committed.
Each gets a clean virtual environment from the package index, so this takes minutes.
Screenshots are left in SCRATCH.
"""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

import psutil
from playwright.sync_api import expect

from hexnb.sharing.folder_server import FolderServer
from tests.browser.lab import jupyterlab, launch, local_page
from tests.browser.seat import start
from tests.players.games import played_sample

ALLOWED_MB = 450
BASE_IMAGE = ("jupyterlab~=4.4.0", "ipywidgets~=8.1.0")
"""What repo2docker has installed before it reads `binder/`."""


def run(*command, cwd, env=None):
    subprocess.run(command, cwd=cwd, env=env, check=True)


def build(scratch, clone):
    """Returns the environment's Python."""
    wanted = (clone / "binder" / "runtime.txt").read_text(encoding="utf-8").strip()
    print(f"binder/ asks for {wanted}; this is Python {sys.version.split()[0]}.")
    builder = venv.EnvBuilder(with_pip=True)
    builder.create(scratch / "environment")
    python = builder.ensure_directories(scratch / "environment").env_exe
    run(python, "-m", "pip", "install", "-q", *BASE_IMAGE, cwd=clone)
    run(python, "-m", "pip", "install", "-q", "-r", "binder/requirements.txt", cwd=clone)
    if (clone / "binder" / "postBuild").exists():
        path = f"{Path(python).parent}{os.pathsep}{os.environ['PATH']}"
        own = {"HOME": str(clone.parent), "PATH": path}
        run("bash", "binder/postBuild", cwd=clone, env=os.environ | own)
    return python


def check_map(page, day, picture):
    expect(page.locator(".hp-status")).to_contain_text(f"Day {day}", timeout=90_000)
    page.wait_for_function(
        "[...document.querySelectorAll('.leaflet-ground-pane img')].some(i => i.naturalWidth > 1)"
    )
    page.click("#places > summary")
    page.locator("#places [data-hex='0807']").first.click()
    expect(page.locator(".hp-card")).to_contain_text("Pollard Quay")
    page.locator(".hp-status").scroll_into_view_if_needed()
    page.wait_for_timeout(1500)
    page.screenshot(path=picture)
    ours = [p for p in psutil.Process().children(recursive=True) if "python" in p.name()]
    megabytes = sum(process.memory_info().rss for process in ours) / 1e6
    print(f"{picture.stem}: the map is drawn, in {megabytes:.0f} MB.")
    assert megabytes < ALLOWED_MB


def published(scratch):
    work = Path(tempfile.mkdtemp(dir=scratch))
    game, folder, clone = played_sample(), work / "players", work / "home" / "files"
    run("git", "init", "-q", "--bare", "remote.git", cwd=work)
    game.publish(folder)
    host = FolderServer(folder, port=0)
    game.publish(folder, remote=work / "remote.git", state_url=f"{host.links[0]}state.json")
    first_day = game.day
    game.downtime(7)
    game.publish(folder)
    run("git", "clone", "-q", "--branch=viewer", "remote.git", clone, cwd=work)
    config = clone / ".jupyter" / "jupyter_server_config.py"
    command = (build(work, clone), "-m", "jupyterlab", f"--config={config}")

    with launch() as browser, jupyterlab(browser, clone.parent, command) as lab:

        def voila(day, name, **options):
            page = local_page(browser, lab.outside, **options)
            page.goto(f"{lab.url}/voila/render/map.ipynb?token={lab.token}")
            check_map(page, day, scratch / f"{name}.png")
            notices = page.locator(".hp-notice").all_inner_texts()
            page.goto(f"{lab.url}/api")  # Leaving the page ends its kernel.
            page.wait_for_timeout(3000)
            page.context.close()
            return notices

        assert voila(game.day, "map") == []
        notebook = lab.open("player.ipynb")
        expect(notebook.locator("table.dataframe")).to_have_count(4, timeout=90_000)
        check_map(notebook, game.day, scratch / "notebook.png")
        lab.close_pages()
        host.stop()
        (notice,) = voila(first_day, "stale-phone", viewport={"width": 390, "height": 800})
        assert "couldn't be fetched" in notice
        print("Requests to other hosts, all refused:", sorted(set(lab.outside)))


def project(scratch):
    work = Path(tempfile.mkdtemp(dir=scratch))
    clone = work / "home" / "files"
    run("git", "clone", "-q", Path(__file__).parents[2], clone, cwd=work)
    config = clone.parent / ".jupyter" / "jupyter_lab_config.json"
    command = (build(work, clone), "-m", "jupyterlab", f"--config={config}")
    with launch() as browser, jupyterlab(browser, clone.parent, command) as lab:
        gm = start(lab)
        gm.click("Play the sample")
        lab.pages.append(gm.sit_down().page)
        lab.close_pages()
        notebook = lab.open("notebooks/player.ipynb")
        expect(notebook.locator("table.dataframe")).to_have_count(3, timeout=90_000)
        check_map(notebook, "", scratch / "project.png")
        lab.close_pages()


if __name__ == "__main__":
    place = Path(sys.argv[1] if sys.argv[1:] else tempfile.mkdtemp()).resolve()
    place.mkdir(exist_ok=True)
    published(place)
    project(place)
