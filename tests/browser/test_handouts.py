import pytest
from playwright.sync_api import expect

from hexnb.sharing.folder_server import FolderServer
from tests.browser.lab import local_page
from tests.browser.seat import Seat
from tests.people.handout_files import give_handout, plain
from tests.worlds import make_game

pytestmark = pytest.mark.browser


def test_a_picture_is_uploaded_for_the_card_that_was_clicked(notebook, tmp_path):
    features = [{"hex": "0505", "name": name} for name in ("Mill", "Well")]
    game = make_game(features=features, path=tmp_path / "a.hexnb")
    gm = Seat(notebook(f"import hexnb\nhexnb.Campaign.open({str(game.path)!r})")).sit_down()
    gm.click("Hex")
    with gm.page.expect_file_chooser() as chooser:
        gm.side.get_by_role("button", name="Add a picture").last.click()
    chooser.value.set_files({"name": "a.png", "mimeType": "image/png", "buffer": plain("red")})
    thumbnail = gm.side.locator(".hx-thumbnail")
    assert "data:image/webp" in thumbnail.evaluate("el => getComputedStyle(el).backgroundImage")
    gm.rest()
    gm.click("Show as “Well”")
    assert game.handouts.name.tolist() == ["Well"]


def test_a_phone_at_the_table_gets_each_picture_once(chromium, tmp_path):
    game, folder, outside = make_game(people=[{"name": "Edda"}]), tmp_path / "players", []
    give_handout(game, "Edda", plain("red", (800, 600)))
    game.publish(folder)
    with FolderServer(folder, port=0) as server:
        page = local_page(chromium, outside, viewport={"width": 390, "height": 800})
        heard = []
        page.on(
            "websocket", lambda it: it.on("framereceived", lambda frame: heard.append(str(frame)))
        )
        page.goto(server.links[0])
        game.show_handout("Edda")
        game.publish(folder, push=False)
        picture = page.locator(".hp-handout img")
        expect(picture).to_be_in_viewport(ratio=0.9)
        assert picture.bounding_box()["width"] > 350

        game.meet_person("Edda")
        game.publish(folder, push=False)
        expect(page.locator("#people")).to_be_visible()
        assert "".join(heard).count("base64") == 1
        expect(picture).to_have_js_property("naturalWidth", 800)
        page.context.close()
    assert outside == []
