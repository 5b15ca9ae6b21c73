import pytest
from playwright.sync_api import expect

from tests.browser.seat import Seat
from tests.time_keeping.calendars import VALE
from tests.worlds import make_game

pytestmark = pytest.mark.browser


def test_turns_pass_by_key_and_time_passes_to_a_clicked_day(notebook, tmp_path):
    game = make_game(
        features=[{"hex": "0505", "name": "Crypt", "visibility": "overt", "dark": "yes"}],
        calendar=VALE,
        events=[{"name": "Fair", "date": "day 2"}],
        settings={"site_check_turns": 0},
        path=tmp_path / "a.hexnb",
    )
    game.explore(go_to="Crypt", rolls={"encounter": 6})
    gm = Seat(notebook(f"import hexnb\nhexnb.Campaign.open({str(game.path)!r})")).sit_down()
    gm.click("Enter")
    gm.page.keyboard.type("ttt")
    expect(gm.side).to_contain_text("Turn 3, 30 min")

    gm.click("Calendar")
    gm.side.locator('.hx-month [data-day="2"]').click()
    gm.rest()
    gm.click("Pass time to it")
    expect(gm.side.locator(".hx-due")).to_be_in_viewport()
