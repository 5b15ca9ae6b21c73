import pytest

from tests.console.driving import buttons, click, text
from tests.rules.scenes import to_night
from tests.worlds import make_game


@pytest.mark.parametrize(
    ("word", "shown"),
    [("lost", "lost 2-in-6"), ("astray", "astray 2/6"), ("far off course", "risk 2-in-6")],
)
def test_a_long_risk_keeps_its_odds_on_the_compass(table, word, shown):
    game, console = table()
    game.update_rule("navigation", when="yes", hit="1-2", says=f"{word} / on course")
    north = buttons(console)["N"]
    assert north.description.endswith(f"\n{shown}")
    assert f"{word} 2-in-6" in north.tooltip


def test_the_steps_so_far_are_on_the_card_and_not_the_button():
    console = make_game(rules="5e").console()
    click(console, "N", "N")
    assert buttons(console)["Travel"].description.startswith("Travel\n")
    assert "Travel N, N: 2 hexes" in text(console)
    console.close()


def test_a_camp_that_uses_no_supplies_is_not_called_free():
    game = make_game(rules="cairn")
    game.set_setting("night_rations", 0)
    console = game.console()
    assert buttons(console)["Make camp"].description == "Make camp\n1 watch"
    to_night(game)
    assert buttons(console)["Make camp"].description == "Make camp\nno supplies"
    console.close()
