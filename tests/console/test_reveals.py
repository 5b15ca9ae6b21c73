"""The console asks before an edit shows players something."""

from functools import partial

from tests.console.driving import box, buttons, click, edit_tool, fill, point, text

MILL = {"hex": "0505", "name": "Mill", "visibility": "overt"}


def test_cancel_keeps_the_draft_and_yes_finishes_the_form(table):
    game, console = table(features=[MILL])
    features = edit_tool(console, "Features")
    fill(console, "Name", "Lich's Mill")
    click(console, "Save")
    assert "Players will see:" in text(console)
    assert "Lich's Mill" in text(console.questions.widget)
    click(console, "Cancel")
    assert (game.features.name.tolist(), box(console, "Name").value) == (["Mill"], "Lich's Mill")
    click(console, "Save", "Show them")
    assert (game.features.name.tolist(), features.record.drafted) == (["Lich's Mill"], [])
    assert "Show them" not in buttons(console)


def test_painting_can_go_on_unasked_until_the_tool_is_left(table):
    game, console = table()
    edit_tool(console, "Paint")
    point(console, "0101", "0504")
    assert game.world.hexes.terrain[["0101", "0504"]].tolist() == ["forest", "plains"]
    click(console, "Show them, and don't ask")
    point(console, "0506")
    click(console, "Key", "Paint")
    point(console, "0505")
    assert game.world.hexes.terrain[["0504", "0506", "0505"]].tolist() == [
        *("forest", "forest", "plains")
    ]


def test_undoing_an_edit_and_any_other_work_ask_too(table):
    game, console = table(features=[MILL])
    game.remove_feature("Mill")
    click(console, "Edit", "↶ Undo edit: Remove Mill")
    assert game.features.empty
    click(console, "Show them")
    console.ask_before_revealing(partial(game.act, "key_hex", hex="0505", name="Millside"))
    assert game.world.hexes.name["0505"] == ""
    click(console, "Show them")
    assert (len(game.features), game.world.hexes.name["0505"]) == (1, "Millside")


def test_the_hex_tab_says_where_players_still_have_a_moved_feature(table):
    game, console = table(features=[MILL])
    game.move_feature("Mill", "0101")
    point(console, "0101")
    assert "Players still have “Mill” in 0505" in text(console)
    click(console, "Reveal")
    assert game.state.chart.knows(game.world.feature("Mill"))


def test_a_road_and_a_terrain_take_a_name_for_players(table):
    game, console = table()
    edit_tool(console, "Path")
    point(console, "0505", "0504")
    fill(console, "Name", "Lich Way")
    fill(console, "Seen as", "A track")
    click(console, "Draw the road", "Show them")
    assert game.world.paths.loc[0, ["name", "seen_as"]].tolist() == ["Lich Way", "A track"]
    assert box(console, "Name").value == ""
    edit_tool(console, "Terrains")
    point(console, "0505")
    fill(console, "Seen as", "meadow")
    click(console, "Save", "Show them")
    assert game.world.terrain("plains").seen_as == "meadow"


def test_the_players_map_is_not_exported_while_it_is_kept_back(table):
    game, console = table()
    game.share_map(False)
    click(console, "Export")
    assert [button.disabled for button in console.tabs.panels["Export"]._players_maps] == [True] * 3
    assert "The map isn't shared" in text(console)
