"""Each edit tool, search and the exports, by mouse in JupyterLab, checked against the file."""

import re
import zipfile

import pytest
from playwright.sync_api import expect

import hexnb
from hexnb.exports.gazetteer import export_gazetteer
from hexnb.markup import plain_words
from hexnb.ui.map.view import USUAL_PIXELS
from hexnb.world import amend, edit
from tests.browser.lab import local_page
from tests.browser.seat import open_tool

pytestmark = pytest.mark.browser


class Gm:
    def __init__(self, page, game):
        self.page, self.game = page, game
        self.console = page.locator(".hx-console")
        self.side = page.locator(".hx-right")
        self.middle = game.hex

    def press(self, *names, within=None):
        for name in names:
            (within or self.side).get_by_role("button", name=name, exact=True).click()
            # The console drops a click that follows a change too closely to have been meant.
            self.page.wait_for_timeout(120)

    def open(self, panel):
        open_tool(self.page, panel)
        self.page.wait_for_timeout(120)

    def tool(self, name):
        self.open("Edit")
        self.press(name)
        expect(self.side.locator(".hx-edit-tools .mod-primary")).to_have_text(name)

    def click(self, *hexes):
        grid, box = self.game.world.grid, self.console.locator(".leaflet-container").bounding_box()
        for hex in hexes:
            (x, y), (x0, y0) = (grid.centre(grid.parse(label)) for label in (hex, self.middle))
            self.page.mouse.click(
                box["x"] + box["width"] / 2 + (x - x0) * USUAL_PIXELS,
                box["y"] + box["height"] / 2 + (y - y0) * USUAL_PIXELS,
            )

    def export(self, what, kind):
        self.press(kind, within=self.side.locator(".hx-export-row", has_text=what))

    def box(self, label):
        return self.side.get_by_role("textbox", name=label, exact=True)

    def sees(self, text):
        expect(self.side).to_contain_text(text, use_inner_text=True)

    def did(self, title):
        """Wait for an edit, saying yes if the console asks whether players may see it."""
        done = self.side.locator(".hx-edit-history", has_text=f"Undo edit: {title}")
        yes = self.side.get_by_role("button", name="Show them", exact=True)
        expect(done.or_(yes).first).to_be_visible()
        if yes.is_visible():
            self.page.wait_for_timeout(120)
            yes.click()
        expect(self.side.locator(".hx-edit-history")).to_contain_text(f"Undo edit: {title}")
        self.page.wait_for_timeout(120)
        return self.game.world


@pytest.fixture(scope="module")
def gm(lab, request):
    (folder := lab.folder / request.path.stem).mkdir()
    world = hexnb.sample_world()
    world, _ = edit(world, [amend(world, "hexes", "0101", {"terrain": "glass"})])
    with hexnb.Campaign.create(folder / "game.hexnb", world, seed=1) as game:
        opening = f"import hexnb\ngame = hexnb.Campaign.open('{folder.name}/game.hexnb')"
        page = lab.run(opening, "game", shared=True)
        expect(page.locator(".hx-console .leaflet-image-layer").first).to_be_visible(timeout=90_000)
        page.locator(".hx-console").evaluate("console => console.scrollIntoView()")
        yield Gm(page, game)
        lab.close_pages()
    assert lab.take_outside_requests() == []


def test_key_a_hex_by_hand_and_from_tables(gm):
    gm.tool("Key")
    gm.click("0905")
    gm.sees("0905, ")
    gm.box("Key").press_sequentially("Half a thou")
    gm.click("1005")
    expect(gm.box("Key")).not_to_have_value("Half a thou")
    gm.click("0905")
    expect(gm.box("Key")).to_have_value(re.compile("Half a thou"))
    gm.press("Save")
    assert "Half a thou" in gm.did("Key 0905").hexes.key["0905"]
    gm.press("Roll from tables")
    rolled = gm.side.locator(".hx-edit .hx-card .hx-prose").inner_text()
    gm.press("Keep this")
    assert plain_words(gm.did("Key 0905 from tables").hexes.key["0905"]).endswith(
        " ".join(rolled.split())
    )


def test_paint_undo_and_redo(gm):
    gm.tool("Paint")
    gm.press("desert", "7")
    gm.click("1105")
    assert (gm.did("Paint 7 hexes desert").hexes.terrain[["1104", "1105"]] == "desert").all()
    gm.side.get_by_role("button", name="Undo edit").click()
    gm.sees("Redo edit: Paint 7 hexes")
    assert gm.game.world.hexes.terrain["1105"] != "desert"
    gm.page.wait_for_timeout(120)
    gm.side.get_by_role("button", name="Redo edit").click()
    gm.did("Paint 7 hexes desert")


@pytest.mark.parametrize("kind", ["road", "trail"])
def test_draw_and_erase(gm, kind):
    def joined(a, b):
        return gm.game.world.cell(b) in gm.game.world.links(gm.game.world.cell(a), kind)

    gm.tool("Path")
    gm.press(kind)
    gm.click("0605", "0608", "0709")
    gm.sees("0605 → 0608 → 0709")
    gm.press("Back one", f"Draw the {kind}")
    gm.did(f"{kind.capitalize()} from 0605 to 0608")
    assert joined("0606", "0607")
    gm.tool("Erase")
    gm.click("0605", "0607")
    gm.press(f"Erase the {kind} from 0605 to 0607")
    gm.did(f"Erase {kind}")
    assert (joined("0606", "0607"), joined("0607", "0608")) == (False, True)


def test_add_move_and_remove_a_feature(gm):
    gm.tool("Features")
    gm.click("0907")
    gm.press("+ New in 0907")
    gm.box("Name").fill("<b>Hut</b>")
    gm.side.get_by_label("Haven").check()
    gm.press("Add")
    assert gm.did("Add <b>Hut</b>").feature("<b>Hut</b>").haven
    gm.press("Move…")
    gm.click("0908")
    world = gm.did("Move <b>Hut</b>")
    assert world.feature("<b>Hut</b>").hex == world.cell("0908")
    gm.press("Remove")
    assert "<b>Hut</b>" not in set(gm.did("Remove <b>Hut</b>").features.name)


def test_change_remove_and_place_a_region(gm):
    gm.tool("Region")
    gm.click("0808")
    gm.sees("Harbour Farms lies around 0807")
    gm.side.get_by_label("Dangerous").check()
    gm.press("Save")
    assert gm.did("Change Harbour Farms").regions.dangerous[0]
    gm.press("Remove")
    gm.did("Remove Harbour Farms")
    gm.click("0807")
    gm.sees("A new region of 19 hexes around 0807")
    gm.box("Name").fill("Home")
    gm.side.get_by_label("Encounter table").select_option(label="swamp")
    gm.press("Add")
    assert gm.did("Place Home").region_at(gm.game.state.cell)[:3] == ("Home", False, "swamp")


def test_add_a_rumor_and_a_faction(gm):
    gm.tool("Rumor list")
    gm.box("Rumor").fill("The geese know.")
    gm.press("Selected hex", "Add")
    assert gm.did("Add a rumor").rumors.text.iloc[-1] == "The geese know."
    gm.tool("Factions")
    gm.box("Name").fill("Geese")
    for hex in ("0905", "0907"):
        gm.click(hex)
        gm.press("Add selected hex")
    gm.press("Add")
    assert gm.did("Add Geese").factions.route.iloc[-1] == "0905-0906-0907"


def test_class_grow_and_reveal(gm):
    gm.tool("Terrains")
    gm.sees("Still to class, and moderate until then: glass")
    gm.side.get_by_label("Like").select_option(label="barren")
    gm.press("Save")
    assert gm.did("Terrain glass").unclassed == ()
    gm.tool("Grow")
    gm.press("West")
    assert gm.did("Grow the map west").hexes.terrain["0001"] == "glass"
    gm.tool("Reveal")
    gm.click("1205")
    gm.press("Reveal around 1205")
    gm.sees("has now seen all within 2 hexes of 1205")
    assert gm.game.world.cell("1405") in gm.game.state.chart.seen


def test_export(gm):
    gm.open("Export")
    with gm.page.expect_download() as download:
        gm.export("Players' map", "PNG")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    with gm.page.expect_download() as download:
        gm.export("The world", "CSV")
    with zipfile.ZipFile(download.value.path()) as files:
        assert any(name.endswith("hexes.csv") for name in files.namelist())
    gm.side.get_by_label("Save to").select_option(index=1)
    gm.export("Gazetteer", "HTML")
    gm.sees("Saved as")
    assert len(list(gm.game.path.parent.glob("exports/*gazetteer.html"))) == 1


def test_search_goes_to_the_hex(gm):
    gm.open("Search")
    gm.side.get_by_placeholder("A hex number").press_sequentially("rent bell")
    best = gm.side.locator(".hx-card[data-do]:visible").first
    expect(best).to_contain_text("The Rent Bell")
    best.click()
    expect(gm.side.locator("h3")).to_contain_text("0411")


def test_the_gazetteer_s_map_and_keys_are_links_and_it_needs_no_network(chromium, tmp_path):
    outside = []
    page = local_page(chromium, outside)
    page.set_content(export_gazetteer(hexnb.sample_world(), tmp_path / "g.html").read_text("utf-8"))
    page.locator("[data-hex='0807']").click()
    expect(page.locator("article:target")).to_contain_text("Pollard Quay")
    page.locator("article:target .text a", has_text="0607").first.click()
    expect(page.locator("article:target")).to_contain_text("Capstan Orchard")
    page.context.close()
    assert outside == []
