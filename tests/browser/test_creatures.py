import pytest
from playwright.sync_api import expect

from tests.browser.seat import Seat
from tests.creatures.bestiary import hp, with_bestiary

pytestmark = pytest.mark.browser


def test_a_fight_by_mouse_and_by_keys(notebook, tmp_path):
    game = with_bestiary(path=tmp_path / "a.hexnb")
    game.force_encounter("3 war dogs and 40 bandits")
    gm = Seat(notebook(f"import hexnb\nhexnb.Campaign.open({str(game.path)!r})"))
    expect(gm.find("Fought")).to_be_in_viewport(timeout=90_000)
    gm.rest()
    gm.click("Hit…")
    gm.click("−2")
    for key in ("n", "h", "5", "Enter", "n", "k", "s", "3"):
        gm.page.keyboard.press(key)
        gm.rest()
    assert hp(game)[:3] == [4, 1, 0]
    expect(gm.find("End the fight")).to_be_in_viewport()
    gm.click("End the fight")
    assert game.encounters.seen_as[1] == "3 lean hounds and 40 bandits"
    assert game.state.xp == 20
