"""Play, simulation and the forecast are three readings of one set of rules."""

import numpy as np
import pandas as pd
import pytest

import hexnb
from hexnb.experiments.memory_journal import MemoryJournal
from hexnb.rules import Turn, events
from hexnb.world.threat import encounter_threat
from tests.worlds import make_world

PLAYED = 250
ROUTE = ["0504", "0503", "0603", "0602"]
LAND = {"0504": "forest", "0503": "swamp", "0603": "hills", "0404": "water", "0403": "mountains"}
STORMS = [
    {"table": "weather", "roll": "<=2", "result": "Fair", "dice": "d6", "lean": -1},
    {"table": "weather", "roll": "3-4", "result": "Fog", "navigation": 2, "sight": -1},
    {"table": "weather", "roll": ">=5", "result": "Storm", "travel": 1, "lean": 2},
]
DANGER = [{"name": "Fen", "centre": "0501", "dangerous": True}]
INN = {"hex": "0503", "name": "Inn", "haven": True}
THIN = {"rations": 5, "wood": 4, "torches": 3}

DRAGON = [
    {"table": "wilds", "roll": "1", "result": "A dragon", "uses": 1, "then": "delay 1"},
    {"table": "wilds", "roll": "2", "result": "Thieves", "then": "spend d2 rations"},
]
HOUSE_RULES = [
    {"on": "move", "when": "swamp", "dice": "d6", "hit": "1", "then": "spend 2 rations"},
    {"on": "move", "when": "hungry", "dice": "d6", "hit": "1-2", "then": "lost"},
]

CASES = {
    "four-watch": ("four-watch", {"settings": THIN}, ROUTE, {"forage": "rations"}),
    "four-watch, veering in weather": (
        "four-watch",
        {"settings": THIN | {"lost": "veer", "rations": 8}, "tables": STORMS},
        ROUTE,
        {},
    ),
    "four-watch, hunting there and back past a haven": (
        "four-watch",
        {
            "settings": THIN | {"paces.fast.watches": -1, "paces.fast.encounter": 1},
            "features": [INN | {"visibility": "overt"}],
        },
        ["0504", "0503", "0504", "0505"],
        {"hunt_below": 3, "favourable": True, "pace": "fast", "fire": "wood"},
    ),
    "three-watch, veering in weather": (
        "three-watch",
        {"settings": {"rations": 4, "encumbered": True}, "tables": STORMS},
        ROUTE,
        {},
    ),
    "three-watch, hunting past a hidden haven": (
        "three-watch",
        {"settings": {"rations": 3, "difficult_cost": 2.5}, "features": [INN]},
        "0502",
        {"hunt_below": 2},
    ),
    "four-watch, with house rules that feed back": (
        "four-watch",
        {"settings": THIN | {"rations": 9}, "tables": DRAGON, "rules": HOUSE_RULES},
        ROUTE,
        {"forage": "rations"},
    ),
}


def play(start, plan, seed):
    """One trip through the ordinary commands, as a row like those of `simulate`."""
    now = start.journal.now
    game, leg, facts = MemoryJournal(now.prep, now.state, seed), 0, []
    while step := plan.next_action(game.state, leg):
        turn = Turn(game.prep, game.state, game, aloud=False)
        game.record(entries := game.decide(*step, turn=turn))
        told = [fact.event for entry in entries for fact in entry.facts]
        moves = [event for event in told if isinstance(event, events.PartyMoved)]
        leg = plan.leg_after(leg, [c for move in moves for c in move.entered], game.state.position)
        facts += told

    def number(kind):
        return sum(isinstance(event, kind) for event in facts)

    lacks = {lack for e in facts if isinstance(e, events.LacksChanged) for lack in e.lacks}
    assert game.state.cell == plan.route[-1]
    assert not game.state.position.origin
    return {
        "days": game.state.day - start.day + 1,
        "hungry": "hungry" in lacks,
        "no_fire": "no fire" in lacks,
        "no_light": "no light" in lacks,
        "encounters": number(events.EncounterOpened),
        "hazards": number(events.HazardMet),
        "lost": number(events.GotLost),
        "threat": sum(
            encounter_threat(plan.world, e.encounter)
            for e in facts
            if isinstance(e, events.EncounterOpened)
        ),
        **game.state.supplies,
    }


@pytest.fixture(scope="module", params=CASES)
def trip(request):
    rules, sheets, route, policy = CASES[request.param]
    world = make_world(at=LAND, regions=DANGER, **sheets)

    return hexnb.Campaign.create(None, world, rules, 0, rolls={"weather": 5}), route, policy


def test_the_simulation_agrees_with_the_forecast(trip):
    start, route, policy = trip
    odds, n = start.forecast(route, **policy), 200_000
    trips = start.simulate(route, n, seed=1, **policy).astype(float)
    exact = pd.Series(
        {
            "days": odds.mean_days,
            "hungry": odds.p_hungry,
            "no_fire": odds.p_no_fire,
            "encounters": odds.mean_encounters,
            "hazards": odds.mean_hazards,
            "lost": odds.mean_lost,
        }
    )
    trips = trips[exact.index]
    assert (abs(trips.mean() - exact) <= 4.5 * trips.sem() + 1e-12).all(), (trips.mean(), exact)
    seen = trips.days.value_counts().reindex(odds.days.index, fill_value=0)
    assert (abs(seen - odds.days * n) <= 4.5 * np.sqrt(odds.days * n) + 3).all()
    assert odds.tail < 1e-12
    assert odds.encounters.expected.sum() == pytest.approx(odds.mean_encounters)
    assert 0.02 < odds.p_hungry < 0.98, "The case is too one-sided to show anything."


def test_played_campaigns_agree_with_the_simulation(trip):
    start, route, policy = trip
    plan = start.plan(route, **policy)
    played = pd.DataFrame([play(start, plan, seed) for seed in range(PLAYED)]).astype(float)
    trips = start.simulate(route, 100_000, seed=2, **policy).astype(float)
    apart = abs(played.mean() - trips.mean())
    assert (apart <= 4 * trips.std() / PLAYED**0.5).all(), (played.mean(), trips.mean())
