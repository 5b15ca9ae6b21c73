import tracemalloc

import pytest

from hexnb import RuleError
from tests.worlds import make_game

NORTH = ["0504", "0503", "0502", "0501"]


@pytest.mark.parametrize("rules", ["four-watch", "three-watch"])
def test_a_row_a_trip_with_the_same_columns_under_either_ruleset(rules):
    trips = make_game("forest", rules=rules).simulate(NORTH, 7, seed=1)
    assert len(trips) == 7
    assert trips.dtypes.astype(str).to_dict() == {
        "days": "int64",
        "hungry": "bool",
        "no_fire": "bool",
        "no_light": "bool",
        "threat": "float64",
        **dict.fromkeys(["encounters", "hazards", "lost", "rations", "wood", "torches"], "int64"),
    }


def test_a_seed_repeats_the_trips():
    game = make_game("forest")
    assert game.simulate(NORTH, 500, seed=1).equals(game.simulate(NORTH, 500, seed=1))
    assert not game.simulate(NORTH, 500, seed=1).equals(game.simulate(NORTH, 500, seed=2))
    assert not game.simulate(NORTH, 500).equals(game.simulate(NORTH, 500))


@pytest.mark.parametrize("rations", [3, 127, 32_767, 10**9])
def test_each_row_adds_up(rations):
    game = make_game("swamp", settings={"rations": rations, "wood": rations, "forage_yield": 100})
    trips = game.simulate(NORTH, 60_000, seed=1)
    eaten = 2 * (trips.days - 1)
    assert trips.rations.equals((rations - eaten).clip(lower=0))
    assert trips.hungry.equals(eaten > rations)
    assert trips.days.equals((12 + trips.lost + 2) // 3)
    lit = trips[~trips.no_fire & (trips.torches == 5)]
    assert ((lit.wood - rations + 3 * (lit.days - 1)) % 100 == 0).all()
    assert lit.wood.mean() > rations + 800


def test_tallies_do_not_wrap_on_a_very_long_trip():
    settings = {
        "watches_hard": 100,
        "encounter_chance": 6,
        "rations": 10**6,
        "hunt_yield": "d6x9999",
    }
    game = make_game("swamp", settings=settings)
    trips = game.simulate([*NORTH, "0502", "0503"], 50, seed=1, hunt_below=1)
    assert trips.encounters.equals(600 + trips.lost + trips.days - 1)


def test_a_million_trips_fit_in_300_mb():
    game = make_game("forest")
    tracemalloc.start()
    trips = game.simulate(NORTH, 1_000_000, seed=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(trips) == 1_000_000
    assert peak < 300e6


@pytest.mark.parametrize("bad", [{"n": 0}, {"n": 2.5}, {"n": 10**10}, {"seed": -1}, {"seed": "a"}])
def test_bad_numbers_are_refused(bad):
    with pytest.raises(RuleError, match="whole number"):
        make_game().simulate(NORTH, **bad)
