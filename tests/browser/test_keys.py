"""The console by keyboard, with the roll box, the full screen and the clipboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_console import CALM, seat  # noqa: F401

pytestmark = pytest.mark.browser

READING_MS = 350


def press(gm, *keys):
    """All at once, as a quick typist would, and then time to read."""
    for key in keys:
        gm.page.keyboard.press(key)
    expect(gm.page.locator(".hx-keyboard[aria-busy=true]")).to_have_count(0)
    gm.rest()
    gm.page.wait_for_timeout(READING_MS)


def test_play_by_keyboard(seat):  # noqa: F811
    game, gm = seat(
        settings=CALM, at={"0303": {"key": "An old well"}}, page_options={"shared": False}
    )
    page, message = gm.page, gm.page.locator(".hx-keys-message")
    page.locator(".hx-clock b").click()

    press(gm, "d", "d", "a", "u", "Shift+U")  # To JupyterLab, "dd" would delete the cell.
    expect(gm.status).to_contain_text("Day 1, night")
    assert (game.hex, page.locator(".jp-Cell").count()) == ("0606", 1)
    press(gm, "w")
    expect(message).to_contain_text("night")

    press(gm, "n")
    expect(gm.status).to_contain_text("Day 2")
    assert game.day == 2
    game.set_setting("encounter_chance", 1)
    expect(gm.find("Hunt")).to_contain_text("1-in-6")
    press(gm, "Shift+D", "w", "1")
    expect(gm.side).to_contain_text("So far: encounter 1")
    press(gm, "*", "2", "w")
    expect(message).to_have_text("Skipped 2 W, since there is an encounter.")
    press(gm, "r", *"2d1+5", "Enter")
    expect(page.locator(".hx-rolled .hx-total")).to_have_text("7")
    press(gm, *"reac", "Tab", "Enter", "Escape")
    expect(page.locator(".hx-rolled")).to_contain_text("reaction")
    press(gm, "Shift+D", "1")
    expect(page.locator(".hx-encounter")).to_be_hidden()
    assert list(game.encounters.outcome) == ["avoided"]

    press(gm, "ArrowUp", "ArrowRight", "Enter")
    expect(gm.side.locator("h3")).to_contain_text("0704")
    # The box gets the focus before the kernel says so, and later letters must not overtake earlier.
    gm.execute(
        "import time; keys = game.console().keyboard\n"
        "def late(answer):\n"
        "    del keys.send; time.sleep(1); keys.send(answer)\n"
        "keys.send = late",
    )
    for key in "/old ":
        page.keyboard.press(key)
    expect(page.get_by_placeholder("A hex number, a place")).to_be_focused()
    press(gm, *"wet", "Backspace", *"ll")
    expect(gm.side).to_contain_text("1 found")
    press(gm, "Tab", "Enter")
    expect(gm.side.locator("h3")).to_contain_text("0303")

    press(gm, "?")  # The link that had the focus has gone.
    expect(page.locator(".hx-keys-card")).to_contain_text("Shift+NCopy news")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(gm, "Shift+N")
    expect(gm.side).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == game.watch_news().text
    page.evaluate("Object.defineProperty(navigator, 'clipboard', {value: undefined}) && 0")
    with page.expect_download() as saved:
        press(gm, "Shift+M")
    assert saved.value.path().read_bytes() == game.watch_news().png

    press(gm, "Shift+F")
    assert page.locator(".hx-console").bounding_box()["height"] == page.viewport_size["height"]
