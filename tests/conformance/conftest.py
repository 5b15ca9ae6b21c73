import os

import pytest

import hexnb
from hexnb.world import stock, under
from tests.conformance.random_rules import random_procedure
from tests.players.games import MARKER
from tests.worlds import make_world

WORLD = make_world(
    at={"0504": "forest", "0503": {"terrain": "swamp", "key": MARKER}, "0603": "hills"},
    settings={"rations": 5, "wood": 4, "torches": 3},
    paths=[{"kind": "road", "hexes": "0503-0603-0703", "name": MARKER}],
    barriers=[{"kind": "river", "hexes": "0505-0504", "cost": 1, "notes": MARKER}],
    regions=[{"name": MARKER, "centre": "0501", "dangerous": True}],
    features=[{"hex": "0909", "name": MARKER, "visibility": "secret"}],
)


@pytest.fixture(
    scope="module", params=[*stock.PROCEDURES, *range(int(os.environ.get("RULE_SETS", "8")))]
)
def world(request):
    own = isinstance(request.param, int)
    procedure = random_procedure if own else hexnb.world.stock_procedure
    return under(WORLD, procedure(request.param))
