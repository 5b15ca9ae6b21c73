import re

import pytest

from hexnb.analysis.atlas import graph
from hexnb.widgets.console import atlas
from tests.console.driving import click, text


@pytest.fixture
def opened(table, monkeypatch):
    monkeypatch.setattr(atlas, "DELAY_SECONDS", 0)
    game, console = table(size=(5, 6), settings={"rations": 2})
    console.tabs.open("Atlas")
    return game, console, console.tabs.panels["Atlas"]


def legend(console, label="0501"):
    console.map.click(console.game.world.cell(label))
    heat = console.map.controls.heat
    return heat and (heat["title"], heat["reading"])


def test_the_menus_draw_any_column_one_way_or_there_and_back(opened):
    _, console, panel = opened
    assert legend(console) == ("Days, on average. One way", "0501: 2")
    panel._form["column"].value = "p_hungry"
    assert legend(console) == ("Chance: hungry. One way", "0501: 0%")
    panel._form["trip"].value = "There and back"
    assert legend(console) == ("Chance: hungry. There and back", "0501: 100%")
    assert "Rations needed in 95% of trips4" in text(panel._figures)
    panel._form["within"].value = 3
    assert legend(console)[1] == "0501: no value"


def test_a_sampled_figure_has_its_margin(opened, monkeypatch):
    _, console, panel = opened
    monkeypatch.setattr(graph, "_MOST_NODES", 0)
    console.game.set_setting("encounter_chance", 1)
    panel._form["within"].value = 6
    panel._form["column"].value = "mean_encounters"
    assert legend(console)[0] == "Encounters, on average. One way (sampled)"
    assert re.search(r"Encounters, on average[\d.]+ ±0\.\d\d", text(panel._figures))
    assert "at least 1,600 trips" in text(panel._figures)
    assert [name for _, name in panel._form["column"].options][-1] == "sd_threat"


def test_it_leaves_the_map_with_its_panel_unless_it_is_kept(opened):
    game, console, panel = opened
    console.tabs.back_to_play()
    assert not legend(console)
    console.tabs.open("Atlas")
    panel._form["keep"].value = True
    console.tabs.back_to_play()
    game.move("N")
    game.change_supplies(rations=1)
    assert legend(console, "0504") == ("Days, on average. One way", "0504: 1")
    assert legend(console, "0502")[1] == "0502: 1"
    game.undo(), game.undo()
    assert legend(console, "0501")[1] == "0501: 2"


def test_a_slow_one_says_that_it_is_outdated(opened, monkeypatch):
    game, console, panel = opened
    monkeypatch.setattr(atlas, "QUICK_SECONDS", 0)
    panel._form["stay"].value = 1
    game.move("N")
    assert legend(console)[0].endswith("(out of date)")
    click(panel._figures, "Work it out again")
    assert legend(console)[0] == "Days, on average. One way"


def test_with_no_one_out_it_says_so_and_draws_nothing(opened):
    game, console, panel = opened
    game.start_expedition()
    game.end_expedition()
    assert "No PC is out" in text(panel.work.status)
    assert not legend(console)


def test_closing_the_console_stops_the_work(opened, monkeypatch):
    game, console, panel = opened
    monkeypatch.setattr(atlas, "DELAY_SECONDS", 60)
    panel._form["keep"].value = True
    game.move("N")
    assert panel.work.busy
    console.close()
    assert not panel.work.busy
