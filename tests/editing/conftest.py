"""The campaign and console that the tests of the edit tools share."""

import pytest

from tests.worlds import make_game

FEATURES = [
    {"hex": "0505", "name": "Mill", "visibility": "overt"},
    {"hex": "0505", "name": "<i>Vault</i>", "unlocked_by": "Mill"},
]


@pytest.fixture
def game(tmp_path):
    regions = [{"name": "Fells", "centre": "0303", "table": "SWAMP"}]
    with make_game(features=FEATURES, regions=regions, path=tmp_path / "game.hexnb") as game:
        yield game


@pytest.fixture
def console(game):
    console = game.console()
    yield console
    console.close()
