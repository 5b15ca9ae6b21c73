import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import hexnb
from tests.worlds import make_game

pytestmark = pytest.mark.browser

IMPORT = "from hexnb.widgets.designer import Bench\n"
PASTE = """(field, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def cell(page, column, row):
    return page.get_by_label(f"{column}, row {row}", exact=True)


def test_the_grid_by_keyboard(notebook):
    six_rows = (
        "import hexnb\ngame = hexnb.Campaign.create(None, hexnb.sample_world())\n"
        "game.tune(tables={'farms': game.chances('farms').head(6)})\n"
    )
    page = notebook(IMPORT + six_rows + "Bench(game)")
    keys, chances = page.keyboard, page.locator(".hx-chance")
    cell(page, "roll", 1).click()
    keys.type("1-2\n")
    expect(page.locator(".hx-unfinished")).to_contain_text("two entries for 2")
    keys.press("Control+Delete")
    expect(chances).to_have_text(["33.3%", *["16.7%"] * 4])

    # Typed without waiting for the kernel, and with keys that are JupyterLab's shortcuts too.
    keys.press("ArrowRight")
    keys.type("<img src=x> $5 dd\nsecond\nthird\nnever mind")
    keys.press("Escape")
    expect(page.locator(".hx-odds-comparison")).to_contain_text("third")
    expect(page.locator(".hx-odds-comparison")).to_contain_text("<img src=x> $5 dd")
    expect(cell(page, "result", 5)).to_have_value("[terrain]")
    expect(page.locator(".hx-bench img")).to_have_count(0)
    keys.press("Control+z")
    expect(cell(page, "result", 4)).to_have_value("[travellers]")
    keys.press("Control+y")
    expect(cell(page, "result", 4)).to_have_value("third")

    page.get_by_role("button", name="Add row").click()
    keys.type("a seventh\n")
    expect(chances).to_have_text(["28.6%", *["14.3%"] * 5])
    cell(page, "roll", 6).evaluate(PASTE, '7\t"two\nlines"\r\n8\tan eighth\r\n')
    expect(chances).to_have_text(["25.0%", *["12.5%"] * 6])
    expect(cell(page, "result", 6)).to_have_value("two\nlines")

    page.locator(".hx-halves select").first.select_option("Terrains")
    expect(cell(page, "terrain", 1)).to_have_value("barren")
    cell(page, "terrain", 1).click()
    keys.press("Control+Enter")
    keys.type("glacier")
    keys.press("Tab")
    expect(cell(page, "terrain", 2)).to_have_value("city")
    keys.press("Tab")
    keys.type("hard\n")
    expect(page.locator(".hx-changes")).to_contain_text("glacier")
    expect(page.locator(".hx-changes")).not_to_contain_text("city")
    expect(cell(page, "class", 12)).to_have_value("hard")
    expect(page.locator(".jp-CodeCell")).to_have_count(1)


def test_a_rule_is_typed_read_back_and_plotted(notebook):
    page = notebook(IMPORT + "Bench()")
    page.locator(".hx-halves select").first.select_option("Rules")
    expect(cell(page, "id", 1)).to_have_value("navigation")
    page.get_by_role("button", name="Add row").click()
    for text in ("move", "hils", "fever", "d6", "1", "add 1 fever"):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    faulty = page.locator(".hx-grid [aria-invalid]")
    expect(cell(page, "then", 16)).to_have_value("add 1 fever")
    expect(faulty).to_have_count(1)  # `then` is faulty too, until the kernel has it.
    expect(faulty).to_have_value("hils")
    faulty.click()
    page.keyboard.type("hills\n")
    expect(page.locator(".hx-grid-caption")).to_contain_text("moves in hills, roll d6: on 1")
    expect(page.locator(".hx-odds-comparison")).to_contain_text("fever")


def test_a_saved_file_is_reviewed_and_applied_to_the_campaign(notebook, lab):
    game = make_game(path=lab.folder / "bench.hexnb")
    folder = hexnb.write_world(game.world, lab.folder / "bench-world")
    page = notebook(IMPORT + "Bench('bench.hexnb', watch='bench-world')", dark=True)
    expect(page.locator(".hx-title")).to_contain_text("watching bench-world")
    (folder / "tables.csv").write_text("table,roll,result\nwilds,1-6,owls\n", encoding="utf-8")
    page.get_by_role("button", name="Take its changes").click()
    expect(cell(page, "result", 1)).to_have_value("owls")
    assert len(game.table("wilds")) == 6
    page.get_by_role("button", name="Apply to the campaign").click()
    expect(page.locator(".hx-good")).to_contain_text("Changed table “wilds”")
    assert list(game.table("wilds")["result"]) == ["owls"]


def test_the_notebook_runs_and_writes_nothing(notebook, lab):
    folder = lab.folder / "designing"
    folder.mkdir()
    shutil.copy(Path(__file__).parents[2] / "notebooks" / "designer.ipynb", folder)
    page = lab.open("designing/designer.ipynb", shared=True)
    expect(page.get_by_text("They part ways")).to_be_attached(timeout=90_000)
    page.get_by_role("button", name="Open the sample").click()
    expect(page.locator(".hx-odds-comparison")).to_have_count(2)
    expect(page.locator(".hx-grid")).to_be_in_viewport()
    assert cell(page, "result", 1).bounding_box()["width"] > 200
    chance = page.locator(".hx-chance").first.bounding_box()
    remove = page.get_by_title("Remove this row").first.bounding_box()
    assert chance["x"] + chance["width"] <= remove["x"]
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    assert [path.name for path in folder.glob("[!.]*")] == ["designer.ipynb"]


def test_a_sweep_and_the_map_by_mouse(notebook):
    page = notebook(IMPORT + "bench = Bench(route='0606')\nbench.show(within=2)\nbench")
    page.get_by_role("button", name="Sweep", exact=True).click()
    page.get_by_label("Vary").select_option("night_rations")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert download.value.path().read_text(encoding="utf-8-sig").startswith("night_rations,")
    page.get_by_role("button", name="Map", exact=True).click()
    expect(page.locator(".hx-map-heat")).to_contain_text("hungry")
    page.locator(".hx-bench-map").click()
    expect(page.get_by_label("to", exact=True)).not_to_have_value("0606")


def test_a_restart_keeps_the_opened_campaign_its_watched_file_and_the_changes(notebook, lab):
    make_game(path=lab.folder / "kept.hexnb").export_world(lab.folder / "kept.xlsx")
    page = notebook(IMPORT + "Bench()")
    for name, button in (("kept.hexnb", "Open"), ("kept.xlsx", "Watch")):
        page.get_by_placeholder("File to open or watch").fill(name)
        page.locator(".hx-bench").get_by_role("button", name=button).click()
        expect(page.locator(".hx-title")).to_contain_text(name)
    cell(page, "result", 1).click()
    page.keyboard.type("owls\n")
    page.get_by_label("Dice", exact=True).click()
    page.keyboard.type("banana\n")
    expect(page.locator(".hx-unfinished")).to_contain_text("banana")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.command(page, "notebook:run-all-cells")
    expect(page.locator(".hx-good")).to_contain_text("are kept")
    expect(page.locator(".hx-title")).to_contain_text("of kept.hexnb · watching kept.xlsx")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".hx-unfinished")).to_have_count(0)
    expect(cell(page, "result", 1)).to_have_value("owls")
