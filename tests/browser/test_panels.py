import pytest
from playwright.sync_api import expect

from tests.browser.seat import Seat
from tests.worlds import make_game

pytestmark = pytest.mark.browser


def test_a_link_scrolls_to_its_feature_and_enter_submits_a_form(notebook, tmp_path):
    keys = {"0505": {"key": "A [[Barrow|mound]]."}, "0303": {"key": "Heather.\n\n" * 30}}
    game = make_game(
        at=keys, features=[{"hex": "0303", "name": "Barrow"}], path=tmp_path / "a.hexnb"
    )
    gm = Seat(notebook(f"import hexnb\nhexnb.Campaign.open({str(game.path)!r})")).sit_down()
    gm.side.get_by_text("mound", exact=True).click()
    expect(gm.side.locator(".hx-card", has_text="Barrow")).to_be_in_viewport()

    for words in ("Party", "Group", "Start expedition 1…"):
        gm.click(words)
    gm.side.get_by_placeholder("Its name").press("Enter")
    expect(gm.side).to_contain_text("End the expedition")
