"""The bar's groups, the roll box, and opening a record."""

import pytest

import hexnb
from hexnb.widgets.console.tools import GROUPS, TOOLS, PanelEntry
from hexnb.widgets.console_context import Panel
from tests.console.driving import buttons, click, fill, text


def roll(console, words):
    console.roll_box.widget._handle_custom_msg({"do": "roll", "text": words}, [])
    return text(console.roll_box.results)


def test_a_group_opens_at_the_tab_last_used(table):
    _, console = table()
    assert list(buttons(console.tabs.tool_bar)) == list(GROUPS)
    click(console, "Party")
    assert console.tabs.tool == "Members"
    click(console, "Supplies", "Journal", "Party")
    assert console.tabs.tool == "Supplies"
    click(console, "Party")
    assert console.tabs.tool is None


def test_a_record_opens_on_the_map_or_in_its_own_panel(table, monkeypatch):
    class Boats(Panel):
        def __init__(self, console):
            self.widget = console.page()

        def show_record(self, key):
            self.widget.say(f"The boat {key}")

    monkeypatch.setattr("hexnb.widgets.Boats", Boats, raising=False)
    monkeypatch.setitem(TOOLS, "Boats", PanelEntry("Boats", "Boats", "", sheet="boats"))
    game, console = table(features=[{"hex": "0202", "name": "Mill"}])
    for sheet, key, hex in (("features", "Mill", "0202"), ("hexes", "0303", "0303")):
        console.open_record(sheet, key)
        assert (console.tabs.open_name, console.selected) == ("Hex", game.world.cell(hex))
    console.open_record("boats", "Heron")
    assert "The boat Heron" in text(console)
    with pytest.raises(hexnb.RuleError, match="no panel"):
        console.open_record("carts", "Heron")


def test_the_roll_box_shows_two_results_and_names_a_mistake(table):
    _, console = table(tables=[{"table": "purse", "roll": "1-6", "result": "<b>A ring"}])
    roll(console, "d1+40")
    roll(console, "d1+50")
    shown = roll(console, "purse")
    assert ("<b>A ring" in shown, "51" in shown, "41" in shown) == (True, True, False)
    assert "No table is called “pruse”" in roll(console, "pruse")
    offered = console.roll_box.widget.suggestions
    assert offered[:3] == ["purse", "d1+50", "d1+40"]
    assert "reaction" in offered
    click(console, "N")
    assert not text(console.roll_box.results)


def test_a_roll_disturbs_no_question_real_die_or_encounter(table):
    game, console = table(settings={"encounter_chance": 2})
    fill(console, "Real dice", True)
    click(console, "Hunt")
    roll(console, "2d6")
    click(console, "Ordinary ground", "1")
    roll(console, "2d6")
    assert "So far" in text(console)
    click(console, "Roll the rest")
    game.open_encounter or game.force_encounter()
    fill(console, "What the players saw", "Eyes")
    roll(console, "reaction")
    click(console, "Avoided")
    assert game.player_view().known.encounters[0].seen_as == "Eyes"
