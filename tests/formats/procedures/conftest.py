import pytest

import hexnb
from tests.formats.procedures.files import OWN


@pytest.fixture
def own(save, tmp_path):
    for name, text in OWN.items():
        save(f"dry-land/{name}.csv", text)
    return tmp_path / "dry-land"


@pytest.fixture
def game(own):
    game = hexnb.Campaign.create(None, hexnb.sample_world(), rules=own, seed=3)
    game.add_rule(id="fever", on="move", when="swamp", then="add 1 fever")
    return game
