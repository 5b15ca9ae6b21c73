"""What the GM reads when a party that is astray finds its way."""

from tests.players.games import step
from tests.worlds import make_game


def test_arriving_at_a_known_place_reports_no_contradiction():
    mill = {"hex": "0404", "name": "Mill", "visibility": "overt"}
    game = make_game(at={"0504": "forest"}, features=[mill], settings={"lost": "veer"})
    game.reveal_feature("Mill")
    report = str(step(game, "N", navigation=1, veer=1))
    assert "gets its bearings from Mill" in report
    assert "At their" not in report
    assert "maps it in" not in report
