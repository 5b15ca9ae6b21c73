"""What a GM who doesn't know Jupyter may do to it."""

import hashlib
import random
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from hexnb.cli.lab import set_up
from tests.browser.lab import jupyterlab, wait_for_kernel
from tests.browser.seat import Seat, start
from tests.sharing.phones import until

pytestmark = pytest.mark.browser

NOTEBOOK = "jupyterapp.shell.currentWidget"
SESSION = f"{NOTEBOOK}.sessionContext"


def cell_types(page):
    return page.evaluate(f"[...{NOTEBOOK}.model.cells].map((cell) => cell.type)")


def test_the_launcher_opens_by_itself_and_comes_back(chromium, tmp_path):
    folder = tmp_path / "files"
    set_up(folder)
    notebook = nbformat.read(folder / "gm.ipynb", 4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell("open('ran', 'w')"))
    notebook.cells.append(nbformat.v4.new_markdown_cell("$x^2$"))
    nbformat.write(notebook, folder / "gm.ipynb")
    bench = nbformat.read(folder / "designer.ipynb", 4)
    next(cell for cell in bench.cells if cell.cell_type == "code").source = "open('ran', 'w')"
    nbformat.write(bench, folder / "designer.ipynb")

    with jupyterlab(chromium, tmp_path, (sys.executable, "-m", "hexnb", "lab", ".")) as lab:
        until(lambda: any((tmp_path / "runtime").glob("kernel-*.json")))  # With no browser yet.
        gm = start(lab)
        page = gm.page
        expect(page.locator("mjx-container").first).to_be_attached()
        assert len(list((tmp_path / "runtime").glob("kernel-*.json"))) == 1
        gm.click("Play the sample")
        gm.sit_down().click("Interact")  # In the haven, where no encounter can open.
        for command in ("delete-cell", "clear-all-cell-outputs"):
            lab.command(page, f"notebook:{command}")
        assert gm.sit_down().clock == "Day 1, afternoon"

        page.reload()
        wait_for_kernel(page)
        assert gm.sit_down().clock == "Day 1, afternoon"
        assert not page.evaluate(f"{NOTEBOOK}.model.dirty")

        second = Seat(page.context.new_page())
        second.page.goto(lab.url)
        wait_for_kernel(second.page)
        second.sit_down().click("↶ Undo")
        expect(gm.status).to_contain_text("Day 1, morning")
        lab.command(second.page, "docmanager:open", path="designer.ipynb")
        second.page.wait_for_function(f"{NOTEBOOK}.context.path === 'designer.ipynb'")
        wait_for_kernel(second.page)
        second.rest()
        second.page.close()

        page.evaluate(f"{SESSION}.restartKernel()")
        expect(page.locator("[data-stopped]")).to_have_count(0)
        gm.sit_down().click("↷ Redo")
        assert gm.clock == "Day 1, afternoon"
        page.context.close()
    assert not (folder / "ran").exists()


def test_keys_stay_in_a_console_and_a_dead_one_says_so(notebook):
    page = notebook("import hexnb\nhexnb.Campaign.create(None, hexnb.sample_world())", "0")
    gm = Seat(page).sit_down()
    for target in (gm.find("Explore"), gm.find("Cancel"), page.locator(".hx-clock")):
        target.click()
        gm.rest()
        page.keyboard.type("mymjko")  # JupyterLab's commands, and none of the console's keys
        page.keyboard.press("Shift+Enter")
        gm.rest()
        assert cell_types(page) == ["code", "code"]
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.matches('.hx *')")

    page.locator(".jp-InputPrompt").last.click()
    page.keyboard.press("b")
    assert len(cell_types(page)) == 3

    page.evaluate(f"{SESSION}.restartKernel()")
    marks = page.evaluate(
        """[...document.querySelectorAll('.hx, .hx .jupyter-widgets-disconnected')]
        .map((el) => getComputedStyle(el, '::before'))
        .filter((mark) => mark.display !== 'none').map((mark) => mark.content)"""
    )
    assert len(marks) == 1
    assert "Python has stopped" in marks[0]


def test_uploads_up_to_the_limit_arrive_and_larger_ones_are_refused(notebook, tmp_path):
    page = notebook(
        """import hashlib
from hexnb.ui import kit
from hexnb.widgets.uploads import upload_button
said = kit.Page()
sums = lambda files: " ".join(hashlib.sha256(file.read_bytes()).hexdigest() for file in files)
kit.column(upload_button("Upload", lambda files: said.say(sums(files))), said, css="hx")"""
    )
    contents = {"large": random.randbytes(12_000_000), "empty": b""}
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(100_000_001)

    def pick(*names):
        with page.expect_file_chooser() as chooser:
            page.locator(".hx button").click()
        chooser.value.set_files([tmp_path / name for name in names])

    pick("huge")
    expect(page.locator(".hx-error")).to_contain_text("huge is over the limit of 100 MB")
    pick(*contents)
    sums = " ".join(hashlib.sha256(content).hexdigest() for content in contents.values())
    expect(page.locator(".hx-page")).to_have_text(sums)
    expect(page.locator(".hx-error")).to_have_count(0)
