"""Trips by a new party, for a campaign whose own has eaten its food or gone home."""

import pytest

import hexnb
from hexnb.errors import RuleError
from tests.designer.driving import open_view

GOAL = "0604"


def new_campaign():
    return hexnb.Campaign.create(None, hexnb.sample_world(), seed=4)


@pytest.fixture
def game():
    game = new_campaign()
    game.place("0606")
    game.change_supplies(rations=3 - game.supplies["rations"])
    return game


def test_every_view_of_the_trip_takes_the_party_that_is_picked(bench_on, game):
    bench = bench_on(game, route=GOAL)
    menu = bench.view.tabs.trip.new_party
    assert [label for label, _ in menu.options] == ["Day 1: 3 rations", "New party: 40 rations"]
    assert bench.compare().odds["after"].p_hungry > 0.9

    menu.value = True
    odds = new_campaign().forecast(GOAL, back=True)
    assert odds.p_hungry < 0.1
    assert f"{odds.mean_days:.2f}" in bench.view.tabs["trip"].page.html
    assert bench.atlas(within=4)["after"].p_hungry[GOAL] == pytest.approx(odds.p_hungry)

    assert "rations" in dict(open_view(bench, "sweep").forms[0]["name"].options)
    swept = bench.sweep({"rations": [0, 40]}, progress=False)
    assert list(swept.p_hungry) == pytest.approx([1, odds.p_hungry])
    assert bench_on(game, route=GOAL).trip["new_party"] is True


def test_between_expeditions_the_bench_opens_on_a_new_party(bench_on, game):
    game.place("Pollard Quay")
    game.start_expedition()
    game.end_expedition()
    tabs = bench_on(game, route=GOAL).view.tabs
    assert tabs.trip.new_party.value is True
    assert "Days there and back" in tabs["trip"].page.html


def test_new_party_is_true_or_false(game):
    with pytest.raises(RuleError, match="True or False"):
        hexnb.compare(game, game, GOAL, new_party="no")


def test_the_party_menu_counts_a_single_ration(bench_on, game):
    game.change_supplies(rations=-2)
    assert bench_on(game).view.tabs.trip.new_party.options[0] == ("Day 1: 1 ration", False)
