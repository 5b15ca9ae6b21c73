"""There and back, with a stay and a haven on the way, play agrees with the odds under any rules."""

import pandas as pd
import pytest

import hexnb
from hexnb.formulas import as_word
from hexnb.rules import events
from hexnb.world.threat import encounter_threat
from tests.conformance.test_follow import start, watch_by_watch
from tests.conformance.trips import follow_to_the_end, play_by_hand, trips_in_memory

TRIPS = 16
ROUTE = ["0504", "0503"]
OPTIONS = {"back": True, "stay": 2}


@pytest.fixture(scope="module")
def with_inn(world):
    game = hexnb.Campaign.create(None, world, seed=0, rolls={"weather": 5})
    game.add_feature("0504", "Inn", visibility="overt", haven=True)
    for name in "Wolf", "Bandit", "Deer", "Boar":
        game.add_creature(name, hp="2d8")
    game.set_setting("lost_map", "held")
    return game.world


def test_following_gives_what_the_plan_gives_by_hand(with_inn):
    followed, by_hand = start(with_inn, 1), start(with_inn, 1)
    follow_to_the_end(followed, ROUTE, **OPTIONS)
    play_by_hand(by_hand, by_hand.plan(ROUTE, **OPTIONS))
    assert followed.hex == "0505"
    assert watch_by_watch(followed) == by_hand.journal.entries()
    assert followed.state == by_hand.state
    assert hexnb.rerun(followed).state == followed.state


def test_play_and_the_simulation_agree_with_the_forecast(with_inn):
    first = hexnb.Campaign.create(None, with_inn, seed=0, rolls={"weather": 5})
    odds = first.forecast(ROUTE, **OPTIONS)
    assert odds.mean_threat or not odds.mean_encounters
    simulated = first.simulate(ROUTE, 2000, seed=1, **OPTIONS).astype(float)
    for name, error in odds.errors.items():
        column = simulated[name.removeprefix("mean_").removeprefix("p_")]
        allowed = 4.5 * (column.sem() + error) + 0.002
        assert abs(column.mean() - odds.measures()[name]) <= allowed, name

    played = []
    for happened, state in trips_in_memory(first, first.plan(ROUTE, **OPTIONS), TRIPS):
        lacks = {
            first.rules.lack_of(e.resource) for e in happened if type(e) is events.SupplyLacked
        }
        met = [each.encounter for each in happened if type(each) is events.EncounterOpened]
        threat = sum(encounter_threat(first.world, each) for each in met)
        flags = {as_word(lack): lack in lacks for lack in odds.lacks}
        played.append(
            {"days": state.day, "encounters": len(met), "threat": threat, **flags, **state.supplies}
        )
    played = pd.DataFrame(played).astype(float)
    simulated = simulated[played.columns]
    allowed = 4 * simulated.std() / TRIPS**0.5 + 2 / TRIPS
    assert (abs(played.mean() - simulated.mean()) <= allowed).all(), (
        played.mean(),
        simulated.mean(),
    )
