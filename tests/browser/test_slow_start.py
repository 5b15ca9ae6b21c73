import pytest
from playwright.sync_api import expect

from tests.browser.seat import Seat

pytestmark = pytest.mark.browser

NO_TIME_TO_START = """() => {
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (ms) => timeout(ms === 2000 ? 0 : ms);
}"""


def test_widgets_that_start_late_still_follow_the_game(lab, notebook):
    cell = "import hexnb\nhexnb.Campaign.create(None, hexnb.sample_world())"
    page = notebook(cell, run=False, shared=False)
    page.evaluate(NO_TIME_TO_START)
    lab.command(page, "notebook:run-all-cells")
    gm = Seat(page).sit_down()
    gm.click("Interact")
    expect(page.locator(".hx-status")).to_contain_text("Day 1, afternoon")
