import pytest

import hexnb
from hexnb import WorldError
from hexnb.world import ruleset_checks
from tests.worlds import make_game, make_world


@pytest.mark.parametrize("name", ["hunt_yield", "heal"])
def test_dice_with_too_many_totals_are_refused(name):
    with pytest.raises(WorldError, match=r"10,000 different totals\. The limit is 200"):
        make_world(settings={name: "d10000"})
    game = make_game(settings={name: "d100x10"})
    with pytest.raises(WorldError, match="The limit is 200"):
        game.tune(settings={name: "d201"})


def test_a_campaign_stored_with_such_dice_opens_plays_and_can_be_mended(tmp_path, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(ruleset_checks, "MAX_TOTALS", 10_000)
        world = make_world(settings={"hunt_yield": "d10000"})
        with hexnb.Campaign.create(tmp_path / "old.hexnb", world) as game:
            game.tune(settings={"heal": "d500"})
    with hexnb.Campaign.open(tmp_path / "old.hexnb") as game:
        assert list(game.settings.value[["hunt_yield", "heal"]]) == ["d10000", "d500"]
        game.paint("0101", "swamp")
        game.camp()
        game.tune(settings={"hunt_yield": "d6", "heal": "d3"})
        assert game.settings.value["hunt_yield"] == "d6"
