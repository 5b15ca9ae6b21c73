"""The kernel's half of the keys. The browser's is in tests/browser/test_keys.py."""

import re

import pytest

import hexnb
from hexnb.widgets.console.key_bindings import action_keys, bindings
from hexnb.world.stock import PROCEDURES
from tests.console.conftest import CALM
from tests.console.driving import buttons, click, text, visible
from tests.worlds import make_game


def press(console, work):
    """Why the keys after this one would be skipped."""
    answers = []
    console.keyboard.send = answers.append
    console.keyboard.receive({"do": "begin"})
    work()
    console.keyboard.receive({"do": "end", "id": 1})
    return answers[0]["stop"]


@pytest.mark.parametrize("orientation", ["flat", "pointy"])
@pytest.mark.parametrize("rules", PROCEDURES)
def test_every_button_of_a_watch_has_a_key_of_its_own(table, rules, orientation):
    game, console = table(rules=rules, settings={"orientation": orientation})
    bound = [each for each in bindings(game.world) if each.selector]
    for name in re.findall('data-key="[^"]*"', console.controls._buttons.html):
        assert any(name in each.selector for each in bound)
    classes = (name for widget in visible(console) for name in widget._dom_classes)
    keys = [name.removeprefix("hx-key-") for name in classes if name.startswith("hx-key-")]
    keys += [each.key for each in bound]
    assert len(keys) == len(set(keys))


def test_an_action_gets_its_initial_before_another_takes_it():
    titles = {"a": "Search hard", "b": "Hunt", "c": "Hide", "d": "Ω"}
    assert action_keys(titles, "s") == {"b": "h", "a": "e", "c": "i", "d": "a"}


def test_a_new_action_gets_a_key(table):
    _, console = table(actions=[{"action": "pray", "kind": "stay"}])
    assert {each["label"]: each["key"] for each in console.keyboard.bindings}["Pray"] == "p"


def test_the_cursor_changes_nothing_until_it_clicks(table):
    game, console = table()
    for by in ([0, -1], [1, 0]):
        console.keyboard.receive({"do": "move", "by": by})
    assert (console.keyboard.cursor, console.selected) == ("0604", game.state.cell)
    console.keyboard.receive({"do": "click"})
    assert (console.keyboard.cursor, console.selected) == ("", game.world.cell("0604"))
    assert console.tabs.open_name == "Hex"


def test_home_starts_the_cursor_from_the_party(table):
    game, console = table()
    console.select(game.world.cell("0101"))
    console.keyboard.receive({"do": "home"})
    console.keyboard.receive({"do": "move", "by": [0, -1]})
    assert console.keyboard.cursor == "0504"


def test_a_run_of_keys_stops_at_what_the_gm_must_read(table):
    game, console = table(features=[{"hex": "0503", "name": "Mill", "visibility": "overt"}])
    assert not press(console, lambda: click(console, "Hunt"))
    assert not press(console, lambda: click(console, "Cancel", "N"))
    assert "found" in press(console, lambda: click(console, "N"))
    assert not press(console, lambda: click(console, "Log"))
    assert "encounter" in press(console, game.force_encounter)
    game.key_hex("0101", "A stone")
    assert "question" in press(console, lambda: click(console, "↶ Undo"))


@pytest.mark.usefixtures("no_polling")
def test_a_click_just_after_another_notebooks_change_is_heard(table, tmp_path, monkeypatch):
    game, console = table(path=tmp_path / "a.hexnb")
    monkeypatch.setattr("hexnb.widgets.console.guarded_column._QUEUED_SECONDS", 3600)
    other, north = hexnb.Campaign.open(game.path), buttons(console)["N"]
    # The click may come while the other listeners are still being told.
    dropped = []
    game.journal.listen("later", lambda commit: commit.added or dropped.append(north.page.queued()))
    for change in (lambda: other.key_hex("0101", "A stone"), other.camp):
        other.revision  # noqa: B018 - catches up with the console
        change()
        console._refreshed = -3600.0
        console.catch_up()
        north.page._handle_custom_msg(north.data, [])
        assert game.hex == "0504"
    assert "changed since you last looked" in text(console)
    assert dropped == [False, False]


@pytest.mark.usefixtures("no_polling")
def test_a_change_that_the_poll_sees_first_is_not_taken_for_anothers(tmp_path, monkeypatch):
    monkeypatch.setattr("hexnb.widgets.console.guarded_column._QUEUED_SECONDS", 3600)
    game = make_game(settings=CALM, path=tmp_path / "a.hexnb")
    game.journal.listen("the poll", lambda commit: commit.added and console.catch_up())
    console = game.console()
    game.move("S")
    click(console, "N")
    console.close()
    assert game.hex == "0505"


def test_a_move_sends_nothing_for_the_keys_the_bar_or_the_roll_box(table):
    _, console = table()
    sent = []
    bar = console.keyboard, console.roll_box.widget, console.roll_box.results
    for widget in (*bar, *console.tabs.tool_bar.children):
        widget.observe(sent.append)
    click(console, "N")
    assert not sent
