import pytest

from hexnb.ui import kit
from hexnb.widgets.route_advice import RouteAdvice
from tests.worlds import make_game


class ConsoleContext:
    """Stands in for the console and its map."""

    def __init__(self, game):
        self.game, self.map, self.selected, self.layers = game, self, game.state.cell, {}
        self.chosen = {}

    def guard(self, handler):
        return handler

    def highlight(self, layer, route=(), labels=None, colour=""):
        label = self.game.world.grid.label
        drawn = [*map(label, route)] or {label(k): v for k, v in (labels or {}).items()}
        self.layers = {k: v for k, v in (self.layers | {layer: drawn}).items() if v}


@pytest.fixture
def panel():
    regions = [{"name": "Fen", "centre": "0509", "dangerous": True}]
    settings = {"danger_multiplier": 4}
    game = make_game(size=(9, 60), at={"0101": "water"}, regions=regions, settings=settings)
    made = RouteAdvice(ConsoleContext(game))
    yield made
    kit.close(made.widget)


def click(panel, hex):
    panel.context.selected = panel.context.game.world.locate(hex)
    panel.refresh()
    return panel.widget.children[0].html


def test_a_distant_hex_shows_and_draws_both_ways(panel):
    shown = click(panel, "0513")
    assert all(word in shown for word in ("Fastest", "Safest", "Days", "rations", "Hungry"))
    assert panel.context.layers["fastest"] == [f"05{row:02}" for row in range(5, 14)]
    assert len(panel.context.layers["safest"]) > 9
    panel.leave()
    assert not panel.context.layers
    assert click(panel, "0513") == shown
    assert panel.context.layers


@pytest.mark.parametrize("hex", ["0505", "0506", "2020"])
def test_nothing_shows_for_a_near_hex_or_one_off_the_map(panel, hex):
    click(panel, "0513")
    assert click(panel, hex) == ""
    assert not panel.context.layers


def test_a_hex_with_no_way_to_it_says_why(panel):
    click(panel, "0513")
    assert "0101 is water" in click(panel, "0101")
    assert not panel.context.layers


def test_a_long_way_offers_its_exact_odds(panel):
    assert "at least" in click(panel, "0560")
    page, shown = panel.widget.children[0], []
    page.observe(lambda change: shown.append(change.new), "html")
    page.click({"do": "exact"})
    assert "Working out the odds" in shown[0]
    assert "Hungry" in shown[1]
    assert "at least" not in click(panel, "0560")


def test_the_watches_layer_follows_the_party(panel):
    panel.widget.children[1].value = True
    assert panel.context.layers["watches"]["0503"] == "2"
    panel.context.game.move("N", rolls={"encounter": 6})
    panel.leave()
    panel.keep_up()
    assert panel.context.layers["watches"]["0503"] == "1"
    panel.context.game.set_setting("paces.slow.watches", 1)
    panel.context.chosen = {"pace": "slow"}
    panel.refresh()
    assert panel.context.layers["watches"]["0503"] == "2"
    panel.widget.children[1].value = False
    assert not panel.context.layers
