"""The console takes all that it shows from the procedure."""

import re

import pytest

from tests.console.driving import box, buttons, click, fill, point, text
from tests.console.procedures import six_watch_game


@pytest.fixture
def six():
    game = six_watch_game()
    console = game.console()
    yield game, console
    console.close()


def test_its_watches_supplies_actions_and_options_are_shown_and_no_others(six):
    game, console = six
    assert "Day 1, prime" in text(console)
    assert "Bread 9 (4 nights) Oil d8" in text(console)
    assert {"Ride", "Halt", "Sleep"} <= set(buttons(console))
    assert [label for label, _ in box(console, "Gait").options] == ["At ease", "Pressing on"]
    fill(console, "Scout", "Osk")
    click(console, "N")
    assert game.journal.entries("play", last=1)[0].params["scout"] == "Osk"
    for tool in ("Party", "Supplies", "Group"):
        click(console, tool)
        assert not re.search("(?i)fatigue|ration|wood|torch|forage", text(console))


def test_a_button_costs_only_what_is_certain(six):
    game, console = six
    game.add_rule(on="halt", dice="d20", hit=">= 5", then="gain 1 bread", otherwise="add 1 fever")
    game.add_rule(on="halt", then='ask "Eat?" ("Yes": spend 3 bread | "No": add 1 weary)')
    assert buttons(console)["Halt"].tooltip == "Halt: 1 watch"
    game.pass_time(watches=5)
    assert buttons(console)["Sleep"].description == "Sleep\n2 bread and 1 use of oil"


def test_a_choice_can_be_asked_by_one_action_and_not_another(table):
    rested = {"choice": "rested", "answers": "no; yes", "shown": "after"}
    game, _ = table(rules="three-watch", choices=[rested | {"when": "interact and night"}])
    game.pass_time(watches=2)
    asked = {action.name: [way.cost for way in action.choices] for action in game.actions}
    assert (asked["camp"], asked["interact"]) == ([], ["+1 Fatigue", ""])


def test_a_destination_goes_by_the_action_and_the_options_picked(six):
    game, console = six
    click(console, "Ride")
    point(console, "0502")
    assert "No way leads to 0502" in text(console)
    fill(console, "Gait", "hard")
    click(console, "Ride")
    point(console, "0502")
    click(console, "Set out")
    assert game.hex == "0502"


def test_a_rules_question_comes_before_any_tool_and_takes_real_dice(six):
    game, console = six
    click(console, "Party")
    game.act("halt", rolls={"hazard_die": 2})
    assert console.tabs.tool is None
    assert buttons(console)["Halt"].disabled
    assert buttons(console)["Wade"].description == "Wade\nlose 1d4 HP and add 1 fever"
    fill(console, "Real dice", True)
    click(console, "Wade", "3", "1")
    assert game.party.hp.tolist() == [5, 1]
    click(console, "↶ Undo", "Go round")
    assert "delayed 2 watches" in text(console)


def test_the_card_tells_of_queued_encounters_their_effects_and_a_later_choice(six):
    game, console = six
    game.update_member("Wren", weary=2)
    game.pass_time(watches=5)
    game.act("sleep", rolls={"hazard_die": 1, "usage": 8})
    assert "1 more to come" in text(console)
    assert "When it ends: spend 2 bread." in text(console)
    box(console, "Slept").label = "Lay awake"
    click(console, "Avoided")
    assert box(console, "Slept").label == "Lay awake"
    click(console, "Dismiss")
    assert (game.party.weary["Wren"], game.supplies["bread"]) == (2, 5)


def test_the_party_form_has_the_rules_conditions_and_stats(six):
    game, console = six
    click(console, "Party", "Change")
    fill(console, "Fever", 2)
    fill(console, "Luck", -1)
    click(console, "Save")
    assert game.party.loc["Wren", ["weary", "fever", "luck"]].tolist() == [0, 2, -1]


def test_a_usage_die_goes_up_and_down_by_sizes(six):
    game, console = six
    click(console, "Supplies")
    fill(console, "What", "Oil")
    sizes = []
    for label in ("Buy", "Buy", "Buy", "Buy", *["Drop or use"] * 7):
        click(console, label)
        sizes.append(game.supplies["oil"])
    assert sizes == [10, 12, 20, 20, 12, 10, 8, 6, 4, 0, 0]
