import pytest
from playwright.sync_api import expect

from tests.browser.seat import Seat
from tests.worlds import make_game

pytestmark = pytest.mark.browser


def test_a_distant_hex_shows_its_ways_and_the_layer_shows_watches(notebook, tmp_path):
    regions = [{"name": "Fen", "centre": "0704", "dangerous": True}]
    game = make_game(
        size=(12, 9), regions=regions, settings={"danger_multiplier": 4}, path=tmp_path / "a.hexnb"
    )
    gm = Seat(notebook(f"import hexnb\nhexnb.Campaign.open({str(game.path)!r})")).sit_down()
    picture = gm.page.locator(".hx-map").screenshot
    gm.click_hex("0805", middle="0505")
    expect(gm.side).to_contain_text("Fastest")
    expect(gm.side).to_contain_text("Safest")

    before = picture()
    gm.side.get_by_label("Show watches from the party").check()
    gm.rest()
    assert picture() != before

    expect(gm.find("Go")).to_be_in_viewport()
    gm.page.keyboard.press("Escape")
    gm.click_hex("0504", middle="0505")
    expect(gm.side).to_contain_text("Fastest and safest")
    gm.page.keyboard.press("f")
    expect(gm.side).to_contain_text("the party has arrived")


def test_the_food_warning_and_the_world_tabs_are_in_view(notebook, tmp_path):
    game = make_game(
        size=(1, 30), settings={"start": "0101", "rations": 1}, path=tmp_path / "a.hexnb"
    )
    game.place("0115")
    gm = Seat(notebook(f"import hexnb\nhexnb.Campaign.open({str(game.path)!r})")).sit_down()
    warning = gm.page.locator(".hx-food-alert [role=status]")
    expect(warning).to_contain_text("may not last")
    assert warning.bounding_box()["y"] < gm.page.locator(".hx-map").bounding_box()["y"] + 20
    gm.click("World")
    tabs = gm.page.locator(".hx-tool-title > button")
    expect(tabs.last).to_have_text("Atlas")
    assert tabs.first.bounding_box()["y"] == tabs.last.bounding_box()["y"]
    warning.get_by_text("Dismiss").click()
    expect(warning).to_have_count(0)
