"""The Mapper's tools under a finger, and the file that goes from a player to the GM."""

import pytest
from playwright.sync_api import expect

from hexnb.sharing.live_sharing import live_sharing_for
from tests.browser.finger import PHONE, Finger
from tests.browser.lab import local_page
from tests.players.mapping import send, shown
from tests.sharing.phones import until
from tests.worlds import make_game

pytestmark = pytest.mark.browser


@pytest.fixture
def game(tmp_path):
    with make_game(path=tmp_path / "vale.hexnb") as game:
        game.assign_roles(mapper="Ana")
        game.start_expedition()
        yield game
        game.stop_server()


@pytest.fixture
def phone(chromium):
    outside, faults = [], []
    page = local_page(chromium, outside, **PHONE)
    page.on("pageerror", lambda error: faults.append(error.message))
    yield page
    page.context.close()
    assert outside == faults == []


def saved_file(page, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save the file").click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def test_the_mapper_writes_draws_erases_undoes_and_paints(game, phone):
    live_sharing_for(game.journal).choose(port=0)
    game.start_server()
    phone.goto(game.player_links()["Ana"].url)
    finger = Finger(phone)
    finger.press("Draw")
    for words in ("Wolves", " and bears"):
        finger.tap("0504")
        phone.keyboard.type(words)
        finger.press("Save")
    finger.choose("line", "river")
    finger.drag("0405", "0505", "0605")
    finger.choose("mark", "camp")
    finger.tap("0503")
    all_three = [
        "shared 0504 note Wolves and bears Ana",
        "shared 0405 line river Ana",
        "shared 0503 mark camp Ana",
    ]
    until(lambda: shown(game) == all_three)
    finger.choose("erase")
    finger.tap("0605")
    until(lambda: shown(game) == all_three[::2])
    finger.press("Undo")
    until(lambda: shown(game) == all_three)
    game.share_map(False)
    finger.choose("paint", "hills")
    finger.drag("50.49", "50.51")
    until(lambda: shown(game) == [f"own 50.{row} paint hills Ana" for row in (49, 50, 51)])
    expect(phone.locator("#ground")).to_contain_text("50.51")


def test_the_offline_page_keeps_work_and_saves_it_as_a_file(game, phone, tmp_path):
    send(game, "mark", symbol="ruin", point=["0504", 0, 0])
    phone.goto(game.publish(tmp_path / "players").page.as_uri())
    finger = Finger(phone)
    phone.tap("#between-games > summary")
    phone.get_by_label("Your name").fill("ana")
    phone.get_by_text("A report on").tap()
    phone.get_by_label("Your report").fill("We went north.")
    finger.press("Write or draw on the map")
    finger.tap("0405")
    phone.keyboard.type("Ford")
    finger.choose("erase")
    finger.tap("0504")
    phone.reload()
    phone.tap("#between-games > summary")
    game.take_player_file(saved_file(phone, tmp_path))
    assert shown(game) == ["shared 0405 note Ford Ana"]
    assert game.player_view().expedition().report_by("Ana") == "We went north."
    game.publish(tmp_path / "players")
    phone.reload()
    expect(phone.locator("#between-games")).not_to_contain_text("Ford")
    expect(phone.get_by_label("Your report")).to_have_value("We went north.")


def test_the_notebook_viewer_saves_a_file(game, lab, notebook, tmp_path):
    game.publish(lab.folder / "to-write-on")
    page = notebook('import hexnb\nhexnb.PlayerView.open("to-write-on")')
    page.click("#between-games > summary")
    page.get_by_label("Your name").fill("Bo")
    page.get_by_label("A note on 0505").fill("Good camp")
    page.get_by_role("button", name="Add the note").click()
    expect(page.locator(".leaflet-pins-pane img[src*='Good']")).to_be_attached()
    game.take_player_file(saved_file(page, tmp_path))
    assert shown(game) == ["shared 0505 note Good camp Bo"]
