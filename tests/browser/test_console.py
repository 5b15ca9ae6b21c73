import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

import hexnb
from tests.browser.lab import jupyterlab, wait_for_kernel
from tests.browser.seat import Seat, start
from tests.worlds import make_game

pytestmark = pytest.mark.browser

CALM = {"encounter_chance": 0, "night_bonus": 0, "lost_moderate": 0, "fast_chance": 6}
EVIL = "<img src=x onerror=alert(1)> $5 or $10"


@pytest.fixture
def seat(notebook, tmp_path):
    """Makes a campaign, opens it in a notebook, and returns it with the GM's seat."""

    def sit(*more_cells, page_options=None, **world):
        game = make_game(path=tmp_path / "a.hexnb", **world)
        opening = f"import hexnb\ngame = hexnb.Campaign.open({str(game.path)!r})\ngame"
        return game, Seat(notebook(opening, *more_cells, **page_options or {})).sit_down()

    return sit


def test_every_four_watch_action(seat):
    game, gm = seat(
        settings=CALM | {"forage_wood": 0},
        at={"0502": "forest", "0604": {"key": "A stair leads down to 0707."}},
        paths=[{"kind": "road", "hexes": "0505-0504-0503"}],
        features=[{"hex": "0503", "name": "Crypt", "dark": "yes"}],
    )
    gm.click_hex("0604", middle="0505")
    expect(gm.side).to_contain_text("1 hex (6 miles) from the party")
    gm.click("0707")
    expect(gm.side.locator("h3")).to_contain_text("0707")

    picture = gm.page.locator(".hx-map").screenshot()
    gm.click("N", "N", "N")
    assert gm.page.locator(".hx-map").screenshot() != picture
    expect(gm.find("Hunt")).to_be_disabled()
    expect(gm.find("Hunt")).to_have_attribute(
        "title", "It is night. The party must make its night camp."
    )
    gm.click("Night camp", "Turn back", "Explore", "Find Crypt", "Explore", "Go to Crypt")
    gm.click("Night camp", "Interact", "Hunt", "Favourable ground", "Camp", "↶ Undo", "↷ Redo")
    gm.click("Night camp", "Fast travel")
    gm.page.locator(".hx-map-find").click()
    gm.page.wait_for_timeout(600)
    gm.click_hex("0505", middle="0503")
    expect(gm.side).to_contain_text("2 hexes, 1 day")
    gm.click("Set out", "Burn torches", "1", "Reroll", "Fought")
    gm.page.locator(".hx-numbers input").first.fill("3")
    gm.click("End the fight", "Resume", "Camp cold")

    assert game.log.action.tolist()[1:] == [
        *("move", "move", "move", "night_camp", "turn_back", "explore", "explore", "night_camp"),
        *("interact", "hunt", "camp", "night_camp", "fast_travel", "reroll_encounter", "resolve"),
        "resume",
    ]
    assert (game.hex, game.day, game.party.hp["Wren"], game.supplies["torches"]) == (
        "0505",
        5,
        5,
        3,
    )
    expect(gm.status).to_contain_text("Wren 5/8")


def test_several_days_of_three_watch(seat):
    game, gm = seat(rules="three-watch", seed=3, size=(12, 12))
    for day in range(3):
        there, back = ("N", "S") if day % 2 else ("S", "N")
        for clicks in ([there, there], ["Supply", "Ordinary ground"], [back, "Set out"]):
            gm.click(*clicks)
            gm.end_any_encounter()
    for clicks in (["Explore"], ["Interact"], ["Forced march", "Camp"]):
        gm.click(*clicks)
        if gm.find("Rest fully").is_visible():
            gm.click("Rest fully")
        gm.end_any_encounter()
    gm.click("Add it" if game.state.offer else "Log")
    assert gm.clock == "Day 5, early"
    assert {row.key for row in game.rules.actions} <= set(game.log.action)
    assert game.party.fatigue.tolist() == [1, 1]


def test_a_house_rule_from_menus_and_a_rules_question(seat):
    game, gm = seat(rules="cairn", terrain="swamp")
    gm.page.locator(".hx-console").evaluate("el => el.scrollIntoView()")
    gm.draft_the_fever_rule()
    reading = gm.page.locator(".hx-reading")
    expect(reading).to_have_text("When the party moves in swamp, roll d6: on 1, add 1 fever.")
    expect(gm.find("Save the rule")).to_be_in_viewport(ratio=0.99)
    gm.click("Save the rule")

    assert game.procedure.iloc[-1].then == "add 1 fever"
    game.act("travel", direction="N", rolls={"navigation": 6, "event": 4, "fever": 1})
    expect(gm.page.locator(".hx-rule-question")).to_be_in_viewport(ratio=0.99)
    gm.click("A watch")
    expect(gm.status).to_contain_text("Fever 1")
    expect(gm.status).to_contain_text("delayed 1 watch")

    # The buttons are drawn afresh with each change, and the keyboard stays on its own.
    gm.find("↶ Undo").focus()
    gm.page.keyboard.press("Enter")
    expect(gm.page.locator(".hx-rule-question")).to_be_visible()
    expect(gm.find("↶ Undo")).to_be_focused()


def test_real_dice_a_double_click_and_a_call_from_another_cell(seat, lab):
    game, gm = seat("0", at={"0506": "swamp"}, settings=CALM)
    gm.find("N").dblclick(delay=60)
    gm.rest()
    assert game.hex == "0504"

    gm.execute("game.undo()")
    expect(gm.status).to_contain_text("Day 1, morning")

    gm.page.get_by_label("Real dice").check()
    gm.click("S")
    expect(gm.side).to_contain_text("Navigation, d6: lost on 1–2")
    place = gm.find("2").bounding_box()
    gm.click("2")
    assert gm.find("2").bounding_box() == place
    question = gm.page.locator(".hx-real-dice b")
    question.evaluate("(it) => it.append(' and a question that wraps'.repeat(4))")
    assert gm.find("2").bounding_box() == place
    gm.click("Roll the rest")
    assert game.rolls.tail(3).typed.tolist() == [True, False, False]
    expect(gm.side).to_contain_text("loses its way")


@pytest.mark.parametrize("dark", [False, True])
def test_it_fits_a_laptop_and_text_stays_text(seat, dark):
    _, gm = seat(
        at={"0505": {"name": EVIL, "key": EVIL}},
        party=[{"name": EVIL, "hp": 3}],
        tables=[{"table": "wilds", "roll": "1-6", "result": EVIL}],
        page_options={"dark": True} if dark else {},
    )
    gm.page.locator(".hx-console").scroll_into_view_if_needed()
    expect(gm.page.locator(".hx-controls")).to_be_in_viewport(ratio=0.99)
    gm.click("Rulings", "Force")
    for part in (".hx-status", ".hx-map", ".hx-encounter", ".hx-tabs", ".hx-tools"):
        expect(gm.page.locator(part).first).to_be_in_viewport(ratio=0.99)
    expect(gm.page.locator(".hx-report").first).to_be_in_viewport()
    expect(gm.page.locator(".hx-encounter")).to_contain_text(EVIL)
    expect(gm.status).to_contain_text(EVIL)
    assert gm.page.locator(".hx img[src=x], .hx mjx-container").count() == 0
    paper = gm.page.locator(".hx-console").evaluate("el => getComputedStyle(el).backgroundColor")
    assert (paper == "rgb(255, 255, 255)") != dark


def test_after_a_reload_the_map_fills_its_box_and_the_buttons_keep_up(seat, lab):
    _, gm = seat(settings=CALM)
    gm.click("N", "N", "Mapper")
    note = gm.page.get_by_placeholder("The Mapper's note")
    note.press_sequentially("Bad water")
    gm.click("✕ Back to play")
    lab.command(gm.page, "docmanager:save")
    gm.page.reload()
    wait_for_kernel(gm.page)
    gm.sit_down().click("N")
    expect(gm.find("Night camp")).to_be_enabled()
    expect(note).to_have_value("Bad water")
    frame, picture = (gm.page.locator(f".{part}").first for part in ("hx-map", "leaflet-container"))
    assert picture.bounding_box()["height"] == pytest.approx(frame.bounding_box()["height"], abs=2)


def test_a_form_takes_the_focus_and_keeps_typing_that_a_busy_kernel_has_yet_to_hear(seat, lab):
    hands = [{"name": f"Hand {n}", "hp": 4} for n in range(20)]
    game, gm = seat(party=hands, rules="three-watch", page_options={"shared": False})
    page, errors = gm.page, []
    page.on("pageerror", lambda error: errors.append(error.message))
    assert gm.find("Forced march").evaluate("el => el.scrollWidth <= el.clientWidth")
    gm.click("Party", "Add a member")
    name = page.get_by_placeholder("Name", exact=True)
    expect(name).to_be_focused()
    expect(gm.find("Save")).to_be_in_viewport()
    page.keyboard.type("Maddox")
    gm.click("Save", "Change")

    # The kernel sleeps over the first key, then refreshes the form with another saved name.
    gm.execute(
        "import time; box = game.console().tabs.panels['Members']._form['name']\n"
        "hear = box.on_typing\n"
        "def slowly(*stroke):\n"
        "    box.on_typing = hear; time.sleep(0.4)\n"
        "    game.update_member('Hand 0', name='Other'); time.sleep(0.4); hear(*stroke)\n"
        "box.on_typing = slowly",
    )
    page.keyboard.press("End")
    page.keyboard.type(" the Unready", delay=80)
    gm.rest()
    gm.click("Save")
    assert game.party.index[[0, -1]].tolist() == ["Hand 0 the Unready", "Maddox"]

    game.pass_time(days=1)
    expect(gm.status).to_contain_text("Day 2")
    lab.command(page, "notebook:run-all-cells")
    gm.sit_down()
    page.set_viewport_size({"width": 1200, "height": 700})
    page.wait_for_timeout(400)
    # anywidget says this of any widget that takes two seconds to start, which then reconnects.
    assert set(errors) <= {"[anywidget] Failed to initialize model."}


def test_a_week_with_the_mouse_and_the_next_day(chromium, tmp_path):
    command = sys.executable, "-m", "hexnb", "lab", "."
    with jupyterlab(chromium, tmp_path, command) as lab:
        gm = start(lab)
        expect(gm.find("Play the sample")).to_be_in_viewport()
        gm.click("Play the sample")
        gm.sit_down()
        expect(gm.page.locator(".hx-console")).to_be_in_viewport(ratio=0.99)
        while gm.clock != "Day 8, morning":
            ways = ("Night camp", "NW", "SW", "S", "SE", "NE", "N")
            gm.click(next(way for way in ways if gm.find(way).is_enabled()))
            if gm.page.locator(".hx-question:visible").count():
                gm.click("Burn torches")
            gm.end_any_encounter()
        standing = gm.status.inner_text()
        with gm.page.expect_download() as download:
            gm.find("Download the campaign").click()
        download.value.save_as(tmp_path / "download.hexnb")
        lab.command(gm.page, "docmanager:save")
        gm.page.context.close()
    assert hexnb.Campaign.open(tmp_path / "download.hexnb").day == 8

    notebook = Path(lab.folder, "gm.ipynb").read_text(encoding="utf-8")
    assert "your campaigns are saved" in notebook
    assert "widget-view" not in notebook
    saved = Path(lab.folder, "the-borrowed-shore.hexnb").read_bytes()
    with jupyterlab(chromium, tmp_path, command) as lab:
        gm = start(lab)
        gm.click("Continue the-borrowed-shore")
        assert gm.sit_down().status.inner_text() == standing
        assert Path(lab.folder, "the-borrowed-shore.hexnb").read_bytes() == saved
        assert gm.page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
        gm.click("↶ Undo")
        expect(gm.find("↷ Redo")).to_be_enabled()
        gm.page.context.close()
        assert lab.outside == []
