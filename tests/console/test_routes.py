"""Following a route in the console."""

import pytest

import hexnb
from tests.console.driving import box, buttons, click, fill, point, text
from tests.console.test_route_advice import drawn


def test_a_click_on_a_hex_and_go_plays_the_trip_as_one_undo(table):
    game, console = table()
    point(console, "0501")
    assert "Days 2.0" in text(console)
    click(console, "Go")
    assert (game.hex, game.day) == ("0501", 2)
    assert "Stopped: the party has arrived." in text(console)
    assert "Day 1, night: Night camp" in text(console)
    assert "Go on" not in buttons(console)
    click(console, "↶ Undo")
    assert (game.hex, game.day) == ("0505", 1)


def test_waypoints_are_clicked_in_turn(table):
    game, console = table()
    point(console, "0503")
    click(console, "Make this a waypoint")
    assert "By way of 0503. Click the next hex." in text(console)
    point(console, "0505")
    assert drawn(console, "fastest") == ["0505", "0504", "0503", "0504", "0505"]
    click(console, "Go")
    assert (game.hex, game.day) == ("0505", 2)
    assert "By way of" not in text(console.tabs.panels["Hex"].widget)


def test_the_route_ahead_is_drawn_and_goes_on_or_is_dropped(table):
    game, console = table()
    game.follow("0501", watches=1)
    assert drawn(console, "route ahead") == ["0504", "0503", "0502", "0501"]
    click(console, "3 hexes to 0501")
    assert "The route ahead Hexes 3" in text(console)
    click(console, "Drop route")
    assert not drawn(console, "route ahead")
    game.undo()
    click(console, "Go on")
    assert game.hex == "0501"


def test_a_route_keeps_its_choices_in_another_notebook(table, tmp_path):
    game, _ = table(path=tmp_path / "a.hexnb")
    game.follow("0501", forage="rations", watches=1)
    with hexnb.Campaign.open(game.path) as other:
        console = other.console()
        assert box(console, "Forage").value == "rations"
        fill(console, "Forage", "none")
        click(console, "Go on")
        console.close()
    assert game.journal.entries()[-1].params["choices"]["forage"] == "none"


def test_one_click_ends_an_encounter_with_what_was_typed_and_goes_on(table):
    game, console = table()
    game.follow("0501", watches=1)
    game.force_encounter("Wolves")
    fill(console, "What the players saw", "Grey shapes")
    click(console, "☐ Then go on", "Avoided")
    assert game.hex == "0501"
    assert game.encounters[["outcome", "seen_as"]].values.tolist() == [["avoided", "Grey shapes"]]


def test_a_fight_ends_and_goes_on_with_its_damage(table):
    game, console = table()
    game.follow("0501", watches=1)
    game.force_encounter("Wolves")
    click(console, "☐ Then go on", "Fought")
    fill(console, game.state.out[0].name, "2")
    click(console, "End the fight and go on")
    assert (game.hex, *game.encounters.damage) == ("0501", 2)


def test_it_does_not_go_on_past_a_shortfall_that_the_encounter_held_up(table):
    game, console = table(settings={"encounter_chance": 1})
    game.add_rule(on="move", stage="end", then="spend 99 rations")
    assert game.follow("0501", rolls={"encounter": 1}).stops == ("encounter",)
    click(console, "Avoided")
    assert game.hex == "0504"
    assert "hasn't gone on: a shortfall (hungry)" in text(console)


@pytest.fixture
def stopped(table):
    """A route that an encounter has stopped."""
    game, console = table(settings={"encounter_chance": 1})
    game.follow("0503", rolls={"encounter": 1})
    game.set_setting("encounter_chance", 0)
    return game, console


@pytest.mark.parametrize("ending", ["Avoided", "Parleyed", "Fled", "Omen", "Dismiss"])
def test_every_ending_goes_on_in_one_click(stopped, ending):
    game, console = stopped
    game.roll("d6")
    click(console, ending)
    assert (game.hex, game.state.route) == ("0503", None)


def test_an_ending_that_went_on_is_still_reported_and_in_the_news(stopped):
    game, console = stopped
    fill(console, "What the players saw", "Grey shapes")
    click(console, "Fled")
    assert "Encounter fled" in text(console)
    assert "fled: “Grey shapes”" in game.watch_news().text


def test_the_gm_can_stay_after_an_encounter(stopped):
    game, console = stopped
    click(console, "☑ Then go on", "Parleyed")
    assert game.hex == "0504"
    assert "Go on" in buttons(console)


def test_an_encounter_that_the_gm_started_does_not_go_on(stopped):
    game, console = stopped
    game.resolve("avoided")
    game.force_encounter("Wolves")
    click(console, "Avoided")
    assert game.hex == "0504"


def test_an_encounter_beside_a_new_feature_does_not_go_on(table):
    mill = {"hex": "0504", "name": "Mill", "visibility": "overt"}
    game, console = table(settings={"encounter_chance": 1}, features=[mill])
    assert "feature" in game.follow("0501", rolls={"encounter": 1}).stops
    click(console, "Avoided")
    assert game.hex == "0504"


def test_one_click_gives_any_answer_to_a_rules_question_and_goes_on(table):
    game, console = table()
    game.add_rule(on="night", then='ask "Who keeps watch?" ("Wren": heal 1 | "No one": harm 1)')
    game.follow("0509")
    click(console, "No one")
    assert game.hex == "0509"


def test_a_route_that_an_edit_has_cut_says_so_and_can_be_dropped(table):
    game, console = table()
    game.follow("0501", watches=1)
    game.paint(["0501"], "water")
    assert "No way leads from 0504 to 0501" in text(console)
    assert "Go on" not in buttons(console)
    click(console, "Drop route")
    assert game.state.route is None


def roll_until(console, words):
    while words not in text(console.dice.widget):
        click(console.dice.widget, max(filter(str.isdigit, buttons(console.dice.widget)), key=int))


def test_real_dice_go_from_watch_to_watch_and_cancel_keeps_the_whole_ones(table):
    game, console = table(settings={"encounter_chance": 1})
    fill(console, "Real dice", True)
    point(console, "0501")
    click(console, "Go")
    roll_until(console, "Day 1, evening, in 0503: Move N")
    assert "Cancel keeps the 2 watches before this" in text(console)
    assert game.hex == "0505"
    click(console.dice.widget, "Cancel")
    assert (game.hex, game.watch) == ("0503", "evening")
    assert game.rolls.query("name == 'encounter'").typed.tolist() == [True, True]
    assert not console.dice.asking
    click(console, "Go on")
    click(console.dice.widget, "Cancel")
    assert (game.hex, game.watch) == ("0503", "evening")


def test_another_action_does_not_lose_the_watches_rolled_so_far(table):
    game, console = table(settings={"encounter_chance": 1})
    fill(console, "Real dice", True)
    point(console, "0501")
    click(console, "Go")
    roll_until(console, "Day 1, afternoon")
    click(console, "SE", "Stop here, after 1 watch")
    assert (game.hex, game.watch) == ("0504", "afternoon")


def test_fast_travel_is_offered_beside_go_and_an_interrupted_one_is_not_ended_unasked(table):
    road = [{"kind": "road", "hexes": "0505-0504-0503-0502"}]
    game, console = table(paths=road, settings={"fast_chance": 1})
    game.follow("0502")
    game.night_camp()
    point(console, "0505")
    assert "by rules of its own. Go plays each watch." in text(console)
    game.fast_travel("0505", rolls={"encounter": 1, "when": 1})
    game.resolve("avoided")
    point(console, "0101")
    click(console, "Go")
    assert "That would end the interrupted journey." in text(console)
    click(console, "End it, and follow the route")
    assert game.state.journey is None
