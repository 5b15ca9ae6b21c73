import hexnb
from tests.analysis.atlases import assert_equals_forecasts


def test_an_atlas_equals_the_forecasts(world):
    game = hexnb.Campaign.create(None, world, seed=1)
    assert_equals_forecasts(game, within=1, sample=2, back=True)
