"""What players see, in Chromium: the offline page, the table's page and the notebook."""

import re
from base64 import b64decode
from itertools import pairwise
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from hexnb.sharing.folder_server import FolderServer
from tests.browser.lab import local_page
from tests.browser.seat import open_tool
from tests.players.games import HOSTILE, MARKER, marked_game, played_sample, step
from tests.worlds import make_game

pytestmark = pytest.mark.browser
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def visit(chromium):
    pages, outside, faults = [], [], []

    def visit(url, **options):
        pages.append(page := local_page(chromium, outside, **options))
        page.requests = []
        page.on("request", lambda request: page.requests.append(request.url))
        page.frames_heard = []
        page.on(
            "websocket",
            lambda it: it.on("framereceived", lambda f: page.frames_heard.append(str(f))),
        )
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.goto(url)
        return page

    yield visit
    for page in pages:
        page.context.close()
    assert outside == faults == []


MIDDLE = """label => {
    const screen = hexnb.map.svg.getScreenCTM();
    const { x, y } = DOMPoint.fromPoint(hexnb.map.grid.hexNamed(label)).matrixTransform(screen);
    return [x, y, 200 * screen.a];
}"""


def middle(page, hex):
    """Where a hex is on the screen, and how wide."""
    return tuple(page.evaluate(MIDDLE, hex))


def test_the_offline_page_pans_zooms_and_answers_a_click(visit, tmp_path):
    url = played_sample().publish(tmp_path / "players").page.as_uri()
    page = visit(url)
    x, y, width = middle(page, "0807")
    page.mouse.click(x, y)
    expect(page.locator("#card")).to_contain_text("Pollard Quay")
    page.mouse.down()
    page.mouse.move(x + 90, y - 40, steps=3)
    page.mouse.up()
    assert middle(page, "0807") == pytest.approx((x + 90, y - 40, width), abs=2)
    page.mouse.wheel(0, -200)
    page.wait_for_timeout(200)
    assert middle(page, "0807")[:2] == pytest.approx((x + 90, y - 40), abs=2)
    assert middle(page, "0807")[2] > 1.3 * width
    page.click("#rumors > summary")
    page.click("#rumors [data-hex='1203']")
    expect(page.locator("#card")).to_contain_text("Gold under the falls")
    assert page.requests == [url]


def test_on_a_phone_it_fits_and_pinches_and_reads_without_scripts(visit, tmp_path):
    game = played_sample()
    game.change_supplies({"jars of pickled eel from the smokehouse at Stilts, sealed with wax": 2})
    game.write_report(game.draft_report())
    url = game.publish(tmp_path / "players").page.as_uri()
    page = visit(url, **PHONE)
    x, y, width = middle(page, "1207")
    page.touchscreen.tap(x, y)
    expect(page.locator("#card .hp-card > b")).to_have_text("1207")
    touch = page.context.new_cdp_session(page)
    for kind, apart in (("touchStart", 30), ("touchMove", 45), ("touchMove", 60), ("touchEnd", 0)):
        points = [{"x": x + side * apart, "y": y} for side in (-1, 1) if apart]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert middle(page, "1207")[2] == pytest.approx(2 * width, rel=0.1)
    page.evaluate("document.querySelectorAll('details').forEach(each => (each.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    heads = page.locator(".hp-report th:not(:empty)").evaluate_all(
        """heads => heads.map(head => {
            const words = document.createRange();
            words.selectNodeContents(head);
            return words.getBoundingClientRect().toJSON();
        })"""
    )
    assert min(b["left"] - a["right"] for a, b in pairwise(heads)) >= 8

    plain = visit(url, java_script_enabled=False, **PHONE)
    expect(plain.locator("#map svg").get_by_text(game.hex)).to_be_visible()
    plain.click("#encounters > summary")
    expect(plain.locator("#encounters").get_by_text("Figures in the mist")).to_be_visible()


def test_markup_stays_text_on_the_page_even_with_no_policy_to_stop_it(visit, tmp_path):
    url = marked_game(public=HOSTILE).publish(tmp_path / "players").page.as_uri()
    page = visit(url, bypass_csp=True)
    expect(page.locator("h1").first).to_have_text(HOSTILE)
    page.mouse.click(*middle(page, "0505")[:2])
    expect(page.locator("#card")).to_contain_text(HOSTILE)
    assert page.locator("img").count() == 0
    assert page.requests == [url]


def test_the_tables_page_follows_keeps_its_place_and_says_when_it_cannot(visit, tmp_path):
    game, folder = marked_game(), tmp_path / "players"
    game.publish(folder)
    with FolderServer(folder, port=0) as server:
        page = visit(server.links[0])
        page.click("#encounters > summary")
        page.click("[data-do=further]")
        width = middle(page, "0505")[2]
        game.resolve("avoided", seen_as="Riders")
        step(game, "N")
        game.publish(folder, push=False)
        expect(page.locator("#encounters").get_by_text("Riders")).to_be_visible()
        expect(page.locator("#card .hp-card > b")).to_have_text(game.hex)
        assert middle(page, "0505")[2] == pytest.approx(width, abs=1)
        assert MARKER not in ("".join(page.frames_heard) + page.content()).lower()
    expect(page.get_by_text("isn't answering")).to_be_visible()


def test_the_notebook_viewer_sends_no_secret_and_no_markup(lab, notebook):
    marked_game(public=HOSTILE).publish(lab.folder / "marked")
    page = notebook('import hexnb\nhexnb.PlayerView.open("marked")', run=False, shared=False)
    frames = []
    network = page.context.new_cdp_session(page)
    network.on("Network.webSocketFrameReceived", lambda e: frames.append(e["response"]))
    network.send("Network.enable")
    lab.command(page, "notebook:run-all-cells")
    expect(page.locator(".hp-status h1")).to_have_text(HOSTILE)
    expect(page.locator(".hx-map .leaflet-image-layer").first).to_be_attached()
    page.click("#places > summary")
    page.click("#places [data-hex='0505']")
    expect(page.locator(".hp-card > b")).to_have_text("0505")
    page.evaluate("document.querySelectorAll('.hp-panel').forEach(each => (each.open = true))")
    page.locator("#expeditions").scroll_into_view_if_needed()
    card = page.locator(".hp-card").bounding_box()
    lists = page.locator(".hp-side > :has(#party)").bounding_box()
    assert card["y"] < lists["y"]
    traffic = "".join(map(readable, frames))
    assert "hp-status" in traffic
    assert "<text" in traffic
    assert MARKER not in (traffic + page.content()).lower()
    assert page.locator(".hp-screen img[src=x]").count() == 0


def readable(frame):
    """A websocket frame as text, with the pictures in it unpacked."""
    data = frame["payloadData"]
    text = b64decode(data).decode(errors="replace") if frame["opcode"] == 2 else data
    packed = re.findall(r"base64,([\w+/=]+)", text)
    return unquote(text) + "".join(b64decode(each).decode(errors="replace") for each in packed)


def test_the_gm_shares_from_the_console_and_the_table_follows(lab, notebook, visit):
    played_sample(path=lab.folder / "shared.hexnb").close()
    (lab.folder / "shared.sharing.json").write_text('{"port": 0, "follow": false}')
    gm = notebook('import hexnb\ngame = hexnb.Campaign.open("shared.hexnb")\ngame', "")

    def press(label):
        gm.wait_for_timeout(300)
        gm.get_by_role("button", name=label, exact=True).click()

    open_tool(gm, "Share")
    press("Preview")
    expect(gm.frame_locator(".hx iframe").locator("#card")).to_contain_text("Good water here")
    press("Close preview")
    press("Start server")
    gm.locator(".hx-players tr", has_text="Bo").get_by_role("button").click()
    expect(gm.locator(".hx-card", has_text="Bo's link")).to_be_visible()
    table = visit(gm.get_by_text("Open it on this computer").get_attribute("href"))
    expect(gm.locator(".hx-players tr", has_text="Bo")).to_contain_text("● connected")
    open_tool(gm, "Report")
    gm.get_by_placeholder("Press Draft").fill("We lived.")
    press("Save")
    expect(gm.locator(".hx-tag.hx-good", has_text="saved")).to_be_visible()
    assert "We lived." not in table.content()
    open_tool(gm, "Share")
    press("Show players")
    table.click("#expeditions > summary")
    table.click(".hp-trip > summary")
    expect(table.locator(".hp-report")).to_have_text("We lived.")


def test_the_map_waits_for_a_frame_that_has_no_size_yet(chromium, tmp_path):
    make_game().publish(tmp_path / "players")
    page = local_page(chromium, [])
    page.set_content("<iframe style='width: 0; height: 0; border: 0'></iframe>")
    html = (tmp_path / "players" / "index.html").read_text(encoding="utf-8")
    frame = page.locator("iframe")
    frame.evaluate("(el, html) => new Promise((r) => ((el.onload = r), (el.srcdoc = html)))", html)
    frame.evaluate("el => (el.style.cssText = 'width: 400px; height: 600px')")
    expect(page.frame_locator("iframe").locator("#card")).to_contain_text("0505")
    box = page.frame_locator("iframe").locator("#map > svg").get_attribute("viewBox")
    assert 0 < float(box.split()[2]) < 10_000
    page.context.close()
