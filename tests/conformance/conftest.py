import os
from functools import cache, partial

import pytest

import hexnb
from hexnb.world import stock, under
from tests.conformance.random_rules import random_procedure
from tests.players.games import MARKER
from tests.time_keeping.calendars import VALE
from tests.worlds import make_world

make_trial_world = partial(
    make_world,
    at={"0504": "forest", "0503": {"terrain": "swamp", "key": MARKER}, "0603": "hills"},
    settings={"rations": 5, "wood": 4, "torches": 3},
    paths=[{"kind": "road", "hexes": "0503-0603-0703", "name": MARKER}],
    barriers=[{"kind": "river", "hexes": "0505-0504", "cost": 1, "notes": MARKER}],
    regions=[{"name": MARKER, "centre": "0501", "dangerous": True}],
    features=[{"hex": "0909", "name": MARKER, "visibility": "secret"}],
)
WORLD = make_trial_world()
DATED_RULES = [
    {"id": "howling", "on": "night", "when": "new_luna or feast", "then": "encounter"},
    {"id": "mud", "on": "move", "when": "three", "dice": "d6", "hit": "1 to 3", "then": "lost"},
    {"id": "tithe", "on": "dawn", "when": "day_of_month == 10", "then": "spend 2 rations"},
]


@pytest.fixture(
    scope="module",
    params=[*stock.PROCEDURES, "dated", *range(int(os.environ.get("RULE_SETS", "8")))],
)
def world(request):
    return world_under(request.param)


@cache
def world_under(rules):
    """One for every file's tests, so that its rules are checked and compiled once."""
    if rules == "dated":
        return make_trial_world(calendar=VALE, rules=DATED_RULES)
    own = isinstance(rules, int)
    procedure = random_procedure if own else hexnb.world.stock_procedure
    return under(WORLD, procedure(rules))
