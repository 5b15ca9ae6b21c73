"""Top-ups and the dice of gains are worked out apart from the engine, and change no odds."""

import numpy as np
import pytest

from hexnb import RuleError
from hexnb.analysis import chain, propagation
from hexnb.analysis.roll_sampling import RollSampler
from hexnb.analysis.stepper import Stepper
from tests.worlds import make_game

NORTH = ["0504", "0503", "0502", "0501"]


def with_wells(amount, thirst_slows):
    game = make_game("swamp", supplies=[{"supply": "water", "start": 3, "lack": "thirsty"}])
    game.add_rule(on="move", dice="d6", hit="1", then=f"gain {amount} water")
    game.add_rule(on="night", then="spend 2 water")
    if thirst_slows:
        game.add_rule(on="move", when="thirsty", dice="d6", hit="1", then="lost")
    return game


@pytest.mark.parametrize("thirst_slows", [False, True])
def test_a_top_up_has_the_odds_that_the_engine_gives_when_it_knows_the_amount(thirst_slows):
    short_way = with_wells("5 - supplies.water", thirst_slows)
    long_way = with_wells("max(5 - supplies.water, 0)", thirst_slows)
    assert not short_way.plan(NORTH).book.held_supplies
    assert long_way.plan(NORTH).book.held_supplies == {"water"}
    odds, expected = short_way.forecast(NORTH), long_way.forecast(NORTH)
    assert (odds.exact, expected.exact) == (True, True)
    assert odds.measures() == pytest.approx(expected.measures())
    assert odds.water_for(0.8) == expected.water_for(0.8)
    trips, others = short_way.simulate(NORTH, 20_000, 1), long_way.simulate(NORTH, 20_000, 2)
    assert trips.thirsty.mean() == pytest.approx(expected.p_thirsty, abs=0.015)
    assert trips.water.mean() == pytest.approx(others.water.mean(), abs=0.08)
    assert trips.water.max() == 5


def test_a_sampled_forecast_counts_top_ups_in_the_amount_needed(monkeypatch):
    game = with_wells("5 - supplies.water", thirst_slows=True)
    exact = game.forecast(NORTH).water_for(0.6)
    monkeypatch.setattr(chain, "MAX_NODES", 3)
    assert abs(game.forecast(NORTH).water_for(0.6) - exact) <= 1


def test_the_dice_of_gains_take_no_more_runs_of_the_engine_than_numbers_do():
    def runs(amount):
        game = make_game()
        game.add_rule(on="move", then=f"gain {amount} rations; gain {amount} rations")
        stepper = Stepper(game.plan(NORTH))
        chain.Chain(stepper, game.state.supplies)
        return stepper.runs

    assert runs("4d6") == runs("14")


def test_gains_of_dice_add_up_and_are_never_below_nothing():
    game = make_game(settings={"rations": 0})
    game.add_rule(on="move", then="gain d4-2 rations; gain d2 rations; spend 3 rations")
    odds = game.forecast(NORTH[:1])
    assert odds.exact
    assert odds.p_hungry == pytest.approx(1 / 2 + 1 / 4 * 1 / 2)


def test_gains_with_too_many_totals_are_sampled():
    game = make_game()
    game.add_rule(on="move", then="gain d1000 rations; gain d1000 wood")
    assert not game.forecast(NORTH[:1]).exact


def test_rolls_keep_chances_that_are_smaller_than_a_slot():
    sampler, n = RollSampler(np.random.default_rng(1)), 400_000
    rolls = [(0.0001, 0.0002, 0.9997), (1 / 3, 2 / 3)]
    numbers = np.tile([sampler.number(chances) for chances in rolls], n)
    for chances, ways in zip(rolls, sampler.draw(numbers).reshape(n, 2).T, strict=True):
        expected = np.array(chances) * n
        assert (abs(np.bincount(ways) - expected) < 4 * expected**0.5).all()


def test_a_party_too_exhausted_to_find_its_way_is_an_error_that_says_so():
    game = make_game("desert", settings={"rations": 0, "water": 0}, rules="5e")
    for ask in game.forecast, game.simulate:
        with pytest.raises(RuleError, match=r"may never arrive.*usually has exhaustion 6"):
            ask(["0504", "0505"] * 15)


@pytest.mark.parametrize("policy", [{}, {"back": True}, {"hunt_below": 4}, {"forage": "rations"}])
def test_the_search_in_steps_finds_the_least_amount_that_is_enough(policy):
    def forecast(rations):
        settings = {"rations": rations, "night_rations": 2}
        return make_game("forest", settings=settings).forecast("0503", **policy)

    least = forecast(1).rations_for(0.9)
    assert forecast(least).p_hungry <= 0.1
    assert least == 0 or forecast(least - 1).p_hungry > 0.1


def test_at_any_limit_on_stocks_a_forecast_has_all_its_figures(monkeypatch):
    ogres = [{"table": "wilds", "roll": "1-6", "result": "Ogre", "threat": 9}]
    game, exact = make_game(tables=ogres, settings={"rations": 3}), set()
    spread = game.forecast(NORTH, hunt_below=4).sd_threat
    for power in range(5, 14):
        monkeypatch.setattr(propagation, "MAX_CELLS", 2**power)
        odds = game.forecast(NORTH, hunt_below=4)
        assert odds.sd_threat == pytest.approx(spread, rel=0.1)
        exact.add(odds.exact)
    assert exact == {False, True}
