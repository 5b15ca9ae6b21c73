"""A player's own page on a phone, while the GM plays on."""

import os
import shutil
from itertools import product

import pytest
from markupsafe import Markup
from playwright.sync_api import expect

from hexnb.drawing.geometry import plane_of
from hexnb.exports import page_extras
from hexnb.exports.page import page as offline_page
from hexnb.exports.page_parts import grid_json
from hexnb.grid import Grid
from hexnb.sharing.live_sharing import live_sharing_for
from tests.browser.firefox import firefox
from tests.browser.test_players import MIDDLE, PHONE, middle, visit  # noqa: F401
from tests.players.games import step
from tests.sharing.phones import until
from tests.worlds import make_game

pytestmark = pytest.mark.browser

FORM = Markup(
    '{}<form id="trial" data-submit="note"><p>{}</p><input type="hidden" name="hex" value="0505">'
    '<textarea name="text"></textarea><button>Send</button></form>'
)


@pytest.fixture
def game(tmp_path, monkeypatch):
    """Its pages have a form, in a part that changes all around it with each watch."""

    def part(reader):
        watch = reader.view.watch
        return FORM.format(Markup("<p>Late</p>") * (watch != "morning"), watch)

    monkeypatch.setitem(page_extras.OWN_PARTS, "trial", part)
    with make_game(path=tmp_path / "vale.hexnb") as game:
        game.assign_roles(mapper="Bo", caller="Ana")
        live_sharing_for(game.journal).choose(port=0)
        game.start_server()
        yield game
        game.stop_server()


def notes(game):
    return [(each.author, each.content.text) for each in game.journal.submissions()]


def test_typing_and_the_view_outlast_pushes_a_reload_and_a_restart(game, visit):  # noqa: F811
    page = visit(game.player_links()["Bo"].url, **PHONE)
    box, send = page.locator("#trial textarea"), page.locator("#trial button")
    page.click("[data-do=further]")
    page.click("#ledger > summary")
    box.press_sequentially("Gd water")
    box.evaluate("box => box.setSelectionRange(1, 1)")
    pixels = page.evaluate("hexnb.map.pixels")
    step(game, "N")
    expect(page.locator("#trial p")).to_have_text("afternoon")
    page.keyboard.type("oo")
    expect(box).to_have_value("Good water")
    expect(page.locator("#ledger")).to_have_attribute("open", "")
    assert page.evaluate("hexnb.map.pixels") == pixels
    page.reload()
    expect(box).to_have_value("Good water")

    game.stop_server()
    send.click()
    expect(page.locator("#silent")).to_contain_text("kept on this device: 1")
    game.change_supplies(torches=777)
    game.start_server()
    expect(page.locator("#silent")).to_be_hidden()
    expect(page.locator("#status")).to_contain_text(str(game.supplies["torches"]))
    page.wait_for_function("() => !hexnb.outbox.pending().length")
    assert notes(game) == [("Bo", "Good water")]

    game.assign_roles(mapper="Ana", caller="Bo")
    box.fill("<b>Too late")
    send.click()
    expect(page.locator("#refused")).to_contain_text("<b>Too late")
    game.revoke_link("Bo")
    expect(page.locator("#silent")).to_contain_text("no longer lets you in")


def test_the_page_names_and_places_hexes_as_python_does(visit, tmp_path):  # noqa: F811
    (file := tmp_path / "page.html").write_text(offline_page(make_game().player_view()), "utf-8")
    page = visit(file.as_uri())
    layouts = product(("flat", "pointy"), ("even", "odd"), ("", "RR.CC", "AR", "CCAA", "CCCRRR"))
    for orientation, parity, numbering in layouts:
        grid = Grid(orientation, parity, numbering=numbering)
        cells = [grid.cell(*at) for at in product((-3, 0, 1, 26, 27, 106), repeat=2)]
        hexes = [[grid.label(cell), *plane_of(grid).point(cell)] for cell in cells]
        found = page.evaluate(
            """([layout, hexes]) => hexes.map(([label, x, y]) => {
                const grid = new hexnb.Grid(layout);
                const named = grid.hexNamed(label);
                return [grid.hexAt(x + 55, y - 55).label, named.x, named.y];
            })""",
            [grid_json(grid), hexes],
        )
        assert found == hexes


def test_a_large_map_is_drawn_only_where_it_is_looked_at(visit, tmp_path):  # noqa: F811
    game = make_game(size=(66, 66))
    game.reveal_hex("3333", 99)
    (file := tmp_path / "page.html").write_text(offline_page(game.player_view()), "utf-8")
    page = visit(file.as_uri(), **PHONE)
    assert 0 < page.locator("#ground > g").count() < 12
    page.click("[data-do=whole]")
    expect(page.locator("#ground text")).to_have_count(0)
    expect(page.locator("#ground image").first).to_be_attached()
    page.touchscreen.tap(*middle(page, "4040")[:2])
    expect(page.locator("#card")).to_contain_text("plains")
    expect(page.locator("#ground").get_by_text("4040")).to_be_in_viewport()


def test_in_firefox(game, tmp_path):
    if not (executable := shutil.which("firefox-esr") or shutil.which("firefox")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Firefox is not on the PATH")
    with firefox(executable, tmp_path / "profile") as page:
        page.goto(game.player_links()["Bo"].url)
        x, y, _ = middle_in(page, "0506")
        page.drag((x, y), (x - 20, y - 20), (x - 40, y - 30))
        assert middle_in(page, "0506")[:2] == pytest.approx([x - 40, y - 30], abs=2)
        page.drag((x - 40, y - 30))
        page.wait_for("#card", "0506 plains")
        page.evaluate("document.querySelector('#trial textarea').focus()")
        page.type("Good")
        step(game, "N")
        page.wait_for("#trial", "afternoon")
        game.stop_server()
        page.type(" water\ue004\ue007")  # Tab, then Enter.
        page.wait_for("#silent", "Out of touch")
        game.start_server()
        until(lambda: notes(game) == [("Bo", "Good water")])
        page.goto(game.publish(tmp_path / "players").page.as_uri())
        page.wait_for("#card", "the party is here")
        assert page.evaluate("document.querySelector('#ground').getBoundingClientRect().width") > 99


def middle_in(page, hex):
    return page.evaluate(f"({MIDDLE})({hex!r})")
