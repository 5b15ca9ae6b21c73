"""There and back in the Hex tab, and the warning that the food may not last the way home."""

import time

import pytest

from hexnb.analysis.way_home import food_warning
from hexnb.players.submissions.quartermaster import ChoicePick
from hexnb.sharing.gm_decisions import new_submission_id
from hexnb.widgets.console import food_alert
from hexnb.world import stock
from tests.conformance.trips import settle
from tests.console.driving import click, point, text
from tests.console.test_route_advice import drawn
from tests.worlds import make_game

INN = {"hex": "0102", "name": "Inn", "haven": True, "visibility": "overt"}
CORRIDOR = {"size": (1, 40), "settings": {"start": "0101", "rations": 10, "wood": 99}}


def warned(console):
    deadline = time.monotonic() + 60
    while console.food_alert.work.busy and time.monotonic() < deadline:
        time.sleep(0.01)
    with console._lock:
        return text(console.food_alert.widget)


@pytest.fixture
def game_and_console(table, monkeypatch):
    monkeypatch.setattr(food_alert, "DELAY_SECONDS", 0.001)
    return table(features=[INN | {"hex": "0101"}], **CORRIDOR)


def test_the_hex_tab_counts_and_follows_the_way_back(game_and_console):
    game, console = game_and_console
    point(console, "0110")
    assert "Hungry 0%" in text(console)
    click(console, "☐ There and back", "+", "+", "+", "+", "−")
    assert "Days 7.0" in text(console)
    assert "Hungry 100%" in text(console)
    click(console, "Go")
    settle(game)
    assert "At 0110 · stay 3 watches · then back to 0101" in text(console)
    assert game.route_ahead().options["stay"] == 3


def test_the_warning_comes_in_time_and_shows_the_way(game_and_console):
    game, console = game_and_console
    game.place("0113")
    assert warned(console) == ""
    game.place("0114")
    assert "Time to turn home. Inn is about 5 days away." in warned(console)
    click(console.food_alert.widget, "Dismiss")
    game.place("0115")
    assert warned(console) == ""
    game.place("0120")
    assert "The rations may not last the way home." in warned(console)

    point(console, "0125")
    click(console, "☐ There and back", "Show the way")
    assert drawn(console, "fastest") == [f"01{row:02}" for row in range(20, 0, -1)]
    game.undo()
    game.place("0101")
    assert warned(console) == ""


def test_the_warning_follows_a_choice_that_a_player_picks(game_and_console):
    game, console = game_and_console
    game.place("0114")
    assert "running out of rations 100%" in warned(console)
    pick = ChoicePick(id=new_submission_id(), choice="forage", answer="rations")
    game.journal.submit("Ana", [pick], game.journal.now, game.journal.newest_entry)
    fresh = game.copy().console()
    assert warned(console) == warned(fresh)
    assert "running out of rations 38%" in warned(console)
    fresh.close()


def warning_for(game):
    return food_warning(game.world, game.state, game.world.cell("0101"), {})


def test_home_is_the_nearest_haven_that_is_known_or_else_the_start():
    havens = [INN | {"hex": "0110"}, INN | {"hex": "0129", "name": "Den", "visibility": "hidden"}]
    game = make_game(features=havens, **CORRIDOR)
    game.place("0130")
    assert (warning_for(game).home, warning_for(game).name) == (game.world.cell("0101"), "")
    game.place("0110")
    game.place("0130")
    assert warning_for(game).name == "Inn"
    assert warning_for(game).chance == pytest.approx(game.forecast("0110").p_hungry)


@pytest.mark.parametrize("die", [False, True])
@pytest.mark.parametrize("rules", stock.PROCEDURES)
def test_every_procedure_warns_far_out_and_not_close_by(rules, die):
    rations = [{"supply": "rations", "lack": "hungry", "start": 20, "die": die}]
    game = make_game(size=(1, 60), settings={"start": "0101"}, supplies=rations, rules=rules)
    game.place("0102")
    assert warning_for(game) is None
    game.change_supplies(rations=-16)
    game.place("0109" if die else "0114")
    assert warning_for(game).urgent
