import pytest

import hexnb
from tests.analysis.atlases import assert_equals_forecasts


@pytest.mark.parametrize("policy", [{}, {"back": True, "stay": 1}], ids=["one way", "back"])
def test_an_atlas_equals_the_forecasts(world, policy):
    game = hexnb.Campaign.create(None, world, seed=1)
    assert_equals_forecasts(game, within=1, sample=2, **policy)
