"""A hex's or a region's own chance of an encounter, beside the event die."""

import pytest

from hexnb.rules.engine import happenings as h
from tests.procedures.scenes import long_game, mean_count, rolled


@pytest.mark.parametrize("own", [0, 1, 5])
def test_a_hexs_own_chance_replaces_the_events(own):
    game = long_game("three-watch", "swamp", at={"0330": {"encounter_chance": own}})
    assert mean_count(game, "camp", h.Met) == pytest.approx(own / 6)
    assert mean_count(game, "camp", h.HazardRolled) == pytest.approx(1 / 6)


def test_elsewhere_the_event_decides_whatever_four_watchs_setting_says():
    game = long_game("three-watch", "swamp", {"encounter_chance": 5})
    assert mean_count(game, "camp", h.Met) == pytest.approx(3 / 6)
    assert not rolled(game.camp(), "encounter")
