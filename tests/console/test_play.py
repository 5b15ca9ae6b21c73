import ipywidgets as w
import pytest

import hexnb
from hexnb.drawing.geometry import plane_of
from hexnb.sharing.live_sharing import LiveSharing
from hexnb.ui import kit
from hexnb.widgets.console.tools import TOOLS
from tests.console.driving import buttons, click, fill, live_widgets, pages, text, visible
from tests.worlds import make_game

ROAD = [{"kind": "road", "hexes": "0505-0504-0503-0502"}]
CRYPT = {"hex": "0505", "name": "Crypt", "dark": "yes"}
REST = "Do they rest fully?"


def test_the_compass_shows_cost_and_lost_chance(table):
    _, console = table(at={"0504": "swamp", "0506": "water"})
    compass = buttons(console)
    assert compass["N"].description == "N\n3 watches\nlost 2-in-6"
    assert compass["NE"].description == "NE\n1 watch"
    assert compass["S"].disabled
    assert "0506 is water" in compass["S"].tooltip


def test_pointy_maps_get_east_and_west(table):
    game, console = table(settings={"orientation": "pointy"})
    click(console, "E")
    assert game.hex == "0605"


def test_the_status_strip(table):
    _, console = table()
    shown = text(console)
    for words in (
        "Day 1, morning",
        "Rations 20 (10 nights)",
        "Wood 10 (5 nights with torches)",
        "Osk 2/9",
    ):
        assert words in shown
    assert "Can still heal today" in shown
    click(console, "N")
    assert "No healing today" in text(console)


def test_pace_and_forage_reach_the_move(table):
    game, console = table(settings={"paces.slow.watches": 1, "forage_rations": 6})
    fill(console, "Pace", "slow")
    fill(console, "Forage", "rations")
    assert buttons(console)["N"].description == "N\n2 watches"
    click(console, "N")
    assert (game.state.position.pace, game.supplies["rations"]) == ("slow", 21)


def test_only_night_camp_is_open_at_night_and_it_asks_before_burning_a_torch(table):
    game, console = table(settings={"wood": 1})
    click(console, "Camp", "Camp", "Camp")
    assert "It is night" in text(console)
    assert buttons(console)["Hunt"].disabled
    click(console, "Night camp")
    assert game.day == 1
    click(console, "Spare the torches")
    assert (game.day, game.supplies) == (2, {"rations": 18, "wood": 0, "torches": 5})
    assert "no fire" in text(console)


def test_explore_finds_and_goes_to(table):
    game, console = table(features=[CRYPT])
    click(console, "Explore", "Find Crypt", "Explore", "Go to Crypt")
    assert (game.state.site, game.supplies["torches"]) == ("crypt-0505", 4)


def test_fast_travel_shows_its_route_before_it_is_confirmed(table):
    game, console = table(paths=ROAD)
    click(console, "N", "N", "N", "Night camp", "Fast travel")
    console.map.click(game.world.cell("0101"))
    assert "No road leads to 0101" in text(console)
    console.map.click(game.world.cell("0505"))
    assert "3 hexes, 1 day, 2 rations and 3 wood" in text(console)
    assert game.hex == "0502"
    click(console, "Set out")
    assert (game.hex, game.day) == ("0505", 3)


def test_the_gm_picks_the_watch_of_an_encounter_on_the_road(table):
    game, console = table(paths=ROAD, settings={"fast_chance": 6})
    click(console, "N", "N", "N", "Night camp", "Fast travel")
    console.map.click(game.world.cell("0505"))
    click(console, "Set out", "2", "Avoided")
    assert (game.hex, game.watch) == ("0504", "evening")
    assert "Resume goes on with it" in text(console)
    click(console, "Resume")
    assert (game.hex, game.day) == ("0505", 3)


def test_real_dice_are_asked_for_one_at_a_time_and_nothing_is_saved_until_the_end(table):
    game, console = table(at={"0504": "swamp"})
    fill(console, "Real dice", True)
    click(console, "N")
    assert "Navigation, d6: lost on 1–2" in text(console)
    click(console, "2")
    assert "Encounter, d6" in text(console)
    assert game.watch == "morning"
    click(console, "Roll the rest")
    assert game.rolls.tail(3).typed.tolist() == [True, False, False]
    assert (game.watch, game.hex) == ("afternoon", "0505")


def test_a_question_is_dropped_when_the_campaign_moves_on(table):
    game, console = table()
    click(console, "Hunt")
    game.move("N")
    assert "Ordinary ground" not in buttons(console)
    assert "Day 1, afternoon" in text(console)


def test_a_fight_takes_damage_and_words_for_the_players(table):
    game, console = table()
    game.force_encounter("3 ghouls", rolls={"distance": 1, "reaction": 2})
    assert "Number 3 Distance near Reaction hostile" in text(console)
    assert buttons(console)["N"].disabled
    fill(console, "What the players saw", "pale pilgrims")
    click(console, "Fought")
    next(box for box in visible(console) if "hx-number" in box._dom_classes).value = 3
    click(console, "End the fight")
    assert game.party.hp.to_dict() == {"Wren": 5, "Osk": 2}
    assert game.encounters.loc[1, ["outcome", "seen_as"]].tolist() == ["fought", "pale pilgrims"]


def test_three_watch_travel_is_picked_step_by_step_or_on_the_map(table):
    quiet = [{"table": "travel events", "roll": "1-6", "result": "quiet"}]
    game, console = table(rules="three-watch", tables=quiet)
    click(console, "N")
    assert game.hex == "0505"
    click(console, "N")
    assert game.hex == "0503"
    click(console, "S", "Set out")
    assert game.hex == "0504"
    click(console, "Travel")
    console.map.click(game.world.cell("0506"))
    click(console, "Set out")
    assert (game.hex, game.day) == ("0506", 2)
    assert "Fatigue 1" in text(console)


def test_undo_and_redo(table):
    game, console = table()
    assert buttons(console)["↶ Undo"].disabled
    click(console, "N", "↶ Undo")
    assert game.hex == "0505"
    click(console, "↷ Redo")
    assert game.hex == "0504"


@pytest.mark.usefixtures("no_polling")
def test_a_click_on_play_that_the_console_has_yet_to_show_does_nothing(table, tmp_path):
    game, console = table(path=tmp_path / "a.hexnb")
    hexnb.Campaign.open(game.path).move("S")
    assert game.hex == "0506"
    click(console, "N")
    assert game.hex == "0506"
    assert "changed since you last looked" in text(console)
    assert "Day 1, afternoon" in text(console)


def test_a_click_that_waited_behind_a_change_is_dropped(table, monkeypatch):
    game, console = table()
    monkeypatch.setattr("hexnb.widgets.console.guarded_column._QUEUED_SECONDS", 3600)
    north, party = buttons(console)["N"], buttons(console)["Party"]
    north.page._handle_custom_msg(north.data, [])
    party._handle_custom_msg({"event": "click"}, [])
    assert (game.hex, console.tabs.tool) == ("0505", None)
    monkeypatch.setattr("hexnb.widgets.console.guarded_column._QUEUED_SECONDS", 0)
    north.page._handle_custom_msg(north.data, [])
    party._handle_custom_msg({"event": "click"}, [])
    assert (game.hex, console.tabs.tool) == ("0504", "Members")


@pytest.mark.parametrize("rules", ["four-watch", "three-watch"])
def test_users_text_stays_text_in_every_panel(table, rules):
    evil = "<img src=x onerror=alert(1)>"
    game, console = table(
        rules=rules,
        settings={"name": evil, f"supplies.{evil}": 1},
        at={"0505": {"name": evil, "key": evil, evil: evil}},
        features=[{"hex": "0505", "name": evil, "notes": evil, "read_aloud": evil, "id": evil}],
        regions=[{"name": evil, "centre": "0505"}],
        party=[{"name": evil, "hp": 3, "player": evil, "traits": evil}],
        factions=[{"name": evil, "hex": "0505", "goal": evil, "clock": 4}],
    )
    game.assign_roles(caller=evil, mapper=evil, chronicler=evil, quartermaster=evil)
    game.start_expedition(name=evil)
    game.hear_rumor(evil, truth=evil, source=evil, hex="0505")
    game.pin("0505", evil)
    game.note(evil)
    game.force_encounter(evil)
    for panel in TOOLS:
        console.tabs.open(panel)
        assert evil in text(console)
        assert not any(evil in page.html for page in pages(console))
    assert evil not in repr(console) + repr(game.console()._repr_mimebundle_())


def test_running_the_cell_again_leaves_no_widget_or_subscriber_behind(tmp_path):
    make_game(path=tmp_path / "a.hexnb")
    games, counts = [], []
    for _ in range(4):
        games.append(hexnb.Campaign.open(tmp_path / "a.hexnb"))
        console = games[-1].console()
        assert games[-1].console() is console
        for tool in TOOLS:
            console.tabs.open(tool)
        counts.append(live_widgets())
    assert len(set(counts)) == 1
    assert [console in game.journal._listeners for game in games] == [False, False, False, True]
    assert list(games[0].journal._listeners) == [LiveSharing]  # Sharing outlasts a console.
    console.close()


def test_play_makes_no_new_widgets(table):
    _, console = table(settings={"wood": 500})
    counts = []
    for _ in range(6):
        click(console, "N", "Hunt", "Ordinary ground", "S", "Night camp", "↶ Undo", "↷ Redo")
        counts.append(live_widgets())
    assert len(set(counts[1:])) == 1


def test_a_fault_in_a_callback_is_shown_and_logged(caplog):
    notice = kit.Notice()
    notice.guard(lambda: 1 / 0)()
    assert "ZeroDivisionError" in notice.html
    assert caplog.records[0].name == "hexnb"
    caplog.clear()
    kit.close(notice)


def test_once_a_browser_listens_a_watch_is_one_message(table, monkeypatch):
    _, console = table(settings={"encounter_chance": 6})
    pad, alone, batches = buttons(console)["N"].page, [], []
    monkeypatch.setattr(w.Widget, "send_state", lambda self, key=None: alone.append(self))
    monkeypatch.setattr(console._updates, "send", batches.append)
    click(console, "Camp", "Avoided")
    assert (console.status.widget in alone, batches) == (True, [])

    console._updates.receive("ready")
    alone.clear()
    click(console, "N")
    _, states = (batch["states"] for batch in batches)
    (party,) = (layer for layer in console.map.leaflet.layers if layer.pane == "party")
    assert states[pad.model_id] == {"html": pad.html}
    assert states[party.model_id]["bounds"] == party.bounds
    assert states[console.encounter.widget.layout.model_id] == {"display": None}
    assert [each for each in alone if each.comm] == []

    console._updates.receive("ready")
    assert batches[-1]["states"] == states


def test_the_encounter_card_is_built_once_the_first_click_has_been_painted(table):
    _, console = table()
    console._updates.receive("ready")
    console._updates.receive("painted")
    click(console, "N")
    assert not console.encounter.widget.children
    console._updates.receive("painted")
    assert console.encounter.widget.children


def test_the_map_pans_once_the_browser_has_painted_the_watch(table):
    game, console = table(size=(30, 30))
    console._updates.receive("ready")
    before, far = console.map.view, game.world.cell("2525")
    game.place("2525")
    assert console.map.view == before
    console._updates.receive("painted")
    assert console.map.view.middle == pytest.approx(plane_of(game.world.grid).point(far))

    game.place("0505")
    console.open_hex(far)
    console._updates.receive("painted")
    assert console.map.view.middle == pytest.approx(plane_of(game.world.grid).point(far))


def test_a_one_row_table_takes_none_of_the_real_dice(table):
    tables = [
        {"table": "wilds", "roll": "1", "result": "[beasts]"},
        {"table": "beasts", "roll": "1-3", "result": "A rat"},
        {"table": "beasts", "roll": "4-6", "result": "A stoat"},
    ]
    game, console = table(tables=tables)
    fill(console, "Real dice", True)
    click(console, "Rulings", "Force", "4", "1", "7")
    assert game.open_encounter.result == "A stoat"


def test_a_full_rest_is_asked_about_again_only_when_a_rest_is_interrupted(table):
    events = [
        {"table": f"{action} events", "roll": "1-6", "result": "encounter"}
        for action in ("travel", "camp")
    ]
    game, console = table(rules="three-watch", tables=events)
    game.update_member("Wren", fatigue=2)

    def asked():
        return any(getattr(each, "description", "") == REST for each in visible(console))

    game.travel("N")
    assert game.open_encounter
    assert not asked()
    click(console, "Avoided", "Camp", "Rest fully")
    assert asked()
    click(console, "Avoided")
    assert game.party.fatigue["Wren"] == 0
    game.undo()
    fill(console, REST, False)
    click(console, "Avoided")
    assert game.party.fatigue["Wren"] == 2
