"""What each ready-made house rule does."""

import random

import pytest

import hexnb
from hexnb import RuleError
from hexnb.world import stock, stock_procedure, under
from hexnb.world.house_rules import house_rule_changes, house_rules, with_house_rules
from tests.procedures.scenes import hexes_north, long_world, north, own_game, play_at_random
from tests.rules.scenes import chance, pc, table, to_night

QUIET = {"navigation": 6, "encounter": 6, "forage": 6, "event": 6}


def game_with(names, rules="four-watch", *args, **kwargs):
    world = under(long_world(*args, **kwargs), stock_procedure(rules))
    return hexnb.Campaign.create(None, with_house_rules(world, names.split()), rules=rules, seed=1)


def night(game, **rolls):
    quiet = QUIET | {"event": 2 if game.rules.name == "cairn" else 6}
    return to_night(game).act(game.rules.action_for("night").key, rolls=quiet | rolls)


def cost_north(game, **choices):
    return next(a.cost for a in game.actions_with(**choices) if a.direction == "N")


@pytest.mark.parametrize("rules", stock.PROCEDURES)
def test_all_that_fit_can_be_added_together_and_only_once(rules):
    world = under(hexnb.sample_world(), stock_procedure(rules))
    names = [rule.name for rule in house_rules(world.procedure)]
    changed = with_house_rules(world, names)
    assert changed != world
    assert with_house_rules(changed, names) == changed
    game = hexnb.Campaign.create(None, changed, rules=rules, seed=1)
    assert game.forecast("0605").mean_days > 0
    play_at_random(game, random.Random(1), 20)


def test_one_that_does_not_fit_is_refused():
    world = under(long_world(), stock_procedure("cairn"))
    with pytest.raises(RuleError, match=r"“mounts” for cairn\. Choose from water or paces"):
        house_rule_changes(world, "mounts")


def test_a_procedure_of_ones_own_is_offered_those_whose_words_it_has():
    actions = [{"action": "camp", "kind": "stay"}]
    bare = own_game({"watches": "day night"}, actions=actions).world
    assert [rule.name for rule in house_rules(bare.procedure)] == ["water"]
    assert "water" in with_house_rules(bare, ["water"]).ruleset.supplies


@pytest.mark.parametrize("rules", ["four-watch", "three-watch", "classic", "cairn"])
def test_water_is_drunk_in_dry_land_and_refilled_by_a_river(rules):
    dry = game_with("water", rules, "desert")
    night(dry)
    assert (dry.supplies["water"], dry.nights_left["water"]) == (28, 14)
    wet = game_with("water", rules, "desert", paths=north("river"))
    wet.change_supplies(water=-29)
    night(wet)
    assert wet.supplies["water"] == 12


@pytest.mark.parametrize("rules", ["four-watch", "three-watch", "classic"])
def test_hunger_hurts_only_after_a_hungry_night(rules):
    party = [pc("Wren"), pc("Mule", kind="mount", traits="grazes")]
    game, hp = game_with("hunger", rules, settings={"rations": 1}, party=party), []
    for _ in range(3):
        night(game)
        hp.append(list(game.party.hp))
    assert hp == [[6, 6], [5, 6], [4, 6]]


def test_rain_and_storms_slow_the_party():
    game, costs = game_with("weather", tables=[]), []
    for roll in (4, 4, 4, 6, 6):
        night(game, weather=roll)
        costs.append((game.state.weather.text, cost_north(game)))
    assert costs[2:] == [
        ("Grey and blustery", "1 watch"),
        ("Steady rain", "2 watches"),
        ("Hail and thunder", "3 watches"),
    ]


@pytest.mark.parametrize(("rules", "hexes"), [("three-watch", 1), ("classic", 2), ("5e", 2)])
def test_a_worlds_own_weather_slows_too_and_stays_in_force(rules, hexes):
    assert hexes_north(game_with("weather", rules, tables=table("weather", "Storm"))) == hexes


def test_weather_keeps_the_modifiers_that_a_world_gave_it():
    game = game_with("weather", tables=table("weather", "Warm rain", travel=0))
    assert cost_north(game) == "1 watch"


@pytest.mark.parametrize(("rules", "watches", "lost"), [("four-watch", 3, 2), ("cairn", 5, 3)])
@pytest.mark.parametrize(("pace", "by"), [("fast", 1), ("normal", 0), ("slow", -1)])
def test_a_pace_trades_watches_against_getting_lost(rules, watches, lost, pace, by):
    game = game_with("paces", rules, "swamp")
    assert cost_north(game, pace=pace) == f"{watches - by} watches"
    report = game.act(game.rules.action_for("travel").key, direction="N", pace=pace, rolls=QUIET)
    assert chance(report, "navigation") == lost + by


@pytest.mark.parametrize(("pace", "hexes", "lost"), [("fast", 3, 3), ("slow", 1, 1)])
def test_under_three_watch_a_pace_changes_the_distance(pace, hexes, lost):
    game = game_with("paces", "three-watch", "swamp")
    assert hexes_north(game, pace=pace) == hexes
    assert chance(game.travel("N", pace=pace, rolls=QUIET), "navigation") == lost


@pytest.mark.parametrize(
    "riders", [{"settings": {"means": "horse"}}, {"party": [pc("Wren"), pc("Bay", kind="mount")]}]
)
def test_mounts_save_a_watch_in_moderate_terrain_only(riders):
    costs = [cost_north(game_with("mounts", terrain=t, **riders)) for t in ("forest", "swamp")]
    assert costs == ["1 watch", "3 watches"]
    assert cost_north(game_with("mounts", terrain="forest")) == "2 watches"


@pytest.mark.parametrize(("means", "days"), [("foot", "2 days"), ("horse", "1 day")])
def test_mounts_double_fast_travel(means, days):
    game = game_with("mounts", settings={"means": means}, paths=north("road"))
    for row in range(29, 23, -1):
        game.place(f"03{row}")
    assert f"6 hexes, {days}" in game.journey_to("0330").cost
