from threading import Event

import pytest

import hexnb
from hexnb.progress import begin
from tests.console.driving import box, click, edit_tool, fill, live_widgets, point, text
from tests.worlds import make_game


def test_typing_outlives_a_change_elsewhere_and_saves_only_itself(game, console):
    features = edit_tool(console, "Features")
    fill(features.widget, "Your notes", "Half typed ")
    game.update_feature("Mill", name="Black Mill", dark=True)
    click(features.widget, "<i>Vault</i>")
    assert features.record["unlocked_by"].label == "Black Mill, 0505"
    point(console, "0101", "2020", "0505")
    assert features.record["notes"].value == "Half typed "
    click(features.widget, "Save")
    mill = game.world.feature("Black Mill")
    assert (mill.notes, mill.dark) == ("Half typed", True)
    assert not features.record.changed


def test_a_refused_save_keeps_the_typing(game, console):
    features = edit_tool(console, "Features")
    click(features.widget, "+ New in 0505")
    fill(features.widget, "Name", "Tower")
    fill(features.widget, "Height", "tall")
    click(features.widget, "Add")
    assert "tall" in text(console.notice)
    fill(features.widget, "Height", "30")
    click(features.widget, "Add", "+ New in 0505")
    assert game.world.feature("Tower").height == 30
    assert features.record["name"].value == ""


def test_saving_a_region_keeps_a_table_that_it_spells_its_own_way(game, console):
    regions = edit_tool(console, "Region")
    point(console, "0303", "0304")
    fill(regions.widget, "Dangerous", True)
    click(regions.widget, "Save", "Move…")
    point(console, "0707")
    assert list(game.world.regions.loc[0]) == ["Fells", "0707", True, "SWAMP"]


def test_a_new_terrain_can_be_painted_past_the_edge(game, console):
    terrains = edit_tool(console, "Terrains")
    fill(terrains.widget, "Its name", "Ash")
    fill(terrains.widget, "Going", "hard")
    click(terrains.widget, "Save")
    paint = edit_tool(console, "Paint")
    click(paint.widget, "ash")
    point(console, "1005")
    assert "not on the map" in text(console.notice)
    fill(paint.widget, "Paint past", True)
    point(console, "1005")
    assert game.world.terrain_at(game.world.cell("1005")).going == "hard"


def test_every_tool_takes_any_click_and_makes_no_more_widgets(console):
    def visit():
        for name in console.tabs.panels["Edit"]._buttons:
            edit_tool(console, name)
            point(console, "0505", "xm5y3", "0101")

    edit_tool(console, "Key")
    visit()
    before = live_widgets()
    visit()
    assert live_widgets() == before


def test_search_shows_text_as_text(console):
    console.tabs.open("Search")
    search = console.tabs.panels["Search"]
    search.text.value = "<i>vault ("
    assert "Nothing has" in text(search.widget)
    search.text.value = "<i>vault"
    assert "<mark>&lt;i&gt;Vault</mark>" in search.results.html


def test_an_export_never_replaces_the_last(game, console):
    console.tabs.open("Export")
    panel = console.tabs.panels["Export"]
    panel.where.index = 1
    click(panel.widget, "HTML", "HTML", "CSV", "CSV")
    assert len(list(game.path.with_name("exports").iterdir())) == 4


def test_a_long_export_shows_its_stage_and_lets_play_go_on(game, console, monkeypatch):
    reached, go_on, saved = Event(), Event(), Event()

    def slow(*_, **__):
        begin("Writing the key")
        reached.set()
        go_on.wait(30)

    monkeypatch.setattr("hexnb.widgets.background.WAIT_SECONDS", 0)
    monkeypatch.setattr(type(game), "export_gazetteer", slow)
    console.tabs.open("Export")
    panel = console.tabs.panels["Export"]
    panel.where.index = 1
    panel._told.observe(lambda change: "Saved as" in change.new and saved.set(), "html")
    click(panel.widget, "HTML")
    assert reached.wait(30)
    assert "Writing the key…" in panel._work.status.html
    with pytest.raises(hexnb.RuleError, match="Another export"):
        panel._export("world", game.export_world)
    game.key_hex("0101", "A ford.")
    go_on.set()
    assert saved.wait(30)


@pytest.mark.parametrize("most_listed", [300, 1])
def test_a_clue_is_picked_from_a_list_or_on_the_map(game, console, monkeypatch, most_listed):
    monkeypatch.setattr("hexnb.widgets.editing.features._MOST_LISTED", most_listed)
    game.add_feature("0101", "Map room")
    game.add_feature("0909", "Tomb")
    game.add_rumor("The dead are rich")
    features = edit_tool(console, "Features")
    point(console, "0909")
    features.record["unlocked_by"].label = "Rumor: The dead are rich"
    click(features.widget, "On the map…")
    point(console, "0101")
    click(features.widget, "Save")
    assert game.world.feature("Tomb").unlocked_by == game.world.feature("Map room").id


def test_one_tool_draws_any_kind_of_path_and_another_erases_it(game, console):
    game.set_setting("paths", "road trail river canal")
    tool = edit_tool(console, "Path")
    point(console, "0101", "0104")
    click(tool.widget, "canal", "Draw the canal")
    assert list(game.world.paths.kind) == ["canal"]
    erase = edit_tool(console, "Erase")
    point(console, "0101", "0102")
    click(erase.widget, "Erase the canal from 0101 to 0102")
    assert list(game.world.paths.hexes) == ["0102-0103-0104"]


def test_a_barrier_takes_two_clicks_and_the_next_starts_like_it(game, console):
    tool = edit_tool(console, "Barrier")
    point(console, "0909", "0101", "0102")
    fill(tool.widget, "Kind", "wall")
    fill(tool.widget, "Cost", "2")
    click(tool.widget, "Add")
    point(console, "0201", "0202")
    click(tool.widget, "Add")
    assert [(b.kind, b.cost) for b in game.world.own.barriers] == [("wall", 2)] * 2
    fill(tool.widget, "Cost", "")
    click(tool.widget, "Save")
    assert "blocks the way" in text(tool.widget)
    click(tool.widget, "Remove")
    erase = edit_tool(console, "Erase")
    point(console, "0101")
    click(erase.widget, "Erase the wall towards 0102")
    assert game.world.barriers.empty


def test_a_region_is_painted_over_another(game, console):
    tool = edit_tool(console, "Region")
    point(console, "0304")
    click(tool.widget, "+ New", "Any shape")
    fill(tool.widget, "Name", "Pass")
    fill(tool.widget, "Encounter chance", "3")
    click(tool.widget, "Add")
    point(console, "0305", "0306", "0307")
    click(tool.widget, "Take out")
    point(console, "0304")
    click(tool.widget, "Stop painting")
    assert list(game.world.hexes.region[["0304", "0305", "0307"]]) == ["Fells", "Pass", "Pass"]
    assert "Fells lies around 0303, and has 18 hexes" in text(tool.widget)
    key = edit_tool(console, "Key")
    point(console, "0305")
    assert box(key.widget, "Encounter chance").placeholder == "3, as its region"
    fill(key.widget, "Encounter chance", "9")
    click(key.widget, "Save")
    assert "can't be “9”" in text(console.notice)
    fill(key.widget, "Encounter chance", "5")
    fill(key.widget, "Key", "Scree")
    click(key.widget, "Save")
    assert list(game.world.hexes.loc["0305", ["key", "encounter_chance"]]) == ["Scree", "5"]


def test_the_terrains_tool_has_the_procedures_own_columns():
    game = make_game(rules="5e")
    tool = edit_tool(console := game.console(), "Terrains")
    click(tool.widget, "swamp")
    assert box(tool.widget, "Forage DC").placeholder == "10"
    fill(tool.widget, "Forage DC", "18")
    click(tool.widget, "Save")
    assert ("forage_dc", "18") in game.world.terrain("swamp").columns
    assert box(tool.widget, "Forage DC").value == "18"
    console.close()
