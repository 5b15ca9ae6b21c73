"""The console keeps up with other notebooks, and its two undos do what is meant."""

import threading
import time

import pytest

import hexnb
from tests.console.driving import box, buttons, click, fill, text


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_it_shows_another_notebooks_change_by_itself_until_it_is_closed(table, tmp_path):
    before = set(threading.enumerate())
    game, console = table(path=tmp_path / "a.hexnb")
    (poller,) = (t for t in set(threading.enumerate()) - before if t.name == "hexnb console")
    with hexnb.Campaign.open(game.path) as other:
        other.set_setting("encounter_chance", 5)
    until(lambda: "5-in-6" in buttons(console)["Camp"].description)
    console.close()
    until(lambda: not poller.is_alive())


@pytest.mark.usefixtures("no_polling")
def test_an_edit_from_elsewhere_refuses_no_click_and_drops_no_die(table, tmp_path):
    game, console = table(path=tmp_path / "a.hexnb", at={"0503": "swamp"})
    with hexnb.Campaign.open(game.path) as other:
        other.set_setting("lost", "veer")
        click(console, "N")
        assert game.hex == other.hex == "0504"
        fill(console, "Real dice", True)
        click(console, "N", "6")
        other.key_hex("0101", "Stones")
    console.catch_up()
    assert "So far: navigation 6" in text(console)


def test_a_removed_note_and_a_changed_rule_have_undo_edit(table):
    game, console = table()
    game.pin("0303", "Bad water")
    click(console, "Mapper", "Remove", "↶ Undo edit: Mapper's note on 0303")
    assert game.journal.now.prep.pins
    click(console, "Rulings")
    fill(console, "Setting", "lost")
    fill(console, "Its value", "veer")
    click(console, "Change", "↶ Undo edit: Setting lost")
    assert game.rules.settings["lost"].value == box(console, "Its value").value == "stay"


def test_undo_straight_after_an_edit_asks_which_is_meant(table):
    game, console = table()
    click(console, "N", "N")
    game.pin("0303", "Bad water")
    click(console, "↶ Undo")
    assert game.hex == "0503"
    click(console, "The edit")
    assert (game.hex, len(game.journal.now.prep.pins)) == ("0503", 0)
    game.pin("0303", "Bad water")
    click(console, "↶ Undo", "The play before it", "↶ Undo")
    assert (game.hex, len(game.journal.now.prep.pins)) == ("0505", 1)


@pytest.mark.usefixtures("no_polling")
def test_the_log_shows_another_notebooks_free_roll(table, tmp_path):
    game, console = table(path=tmp_path / "a.hexnb")
    click(console, "Log")
    with hexnb.Campaign.open(game.path) as other:
        other.roll("7d13")
    console.catch_up()
    assert "7d13" in text(console)
