import pytest

from tests.console.driving import box, buttons, click, point, text


def drawn(console, layer):
    highlight, label = console.map._highlights.named.get(layer), console.game.world.grid.label
    if not highlight:
        return None
    return [*map(label, highlight.route)] or {label(k): v for k, v in highlight.labels.items()}


@pytest.fixture
def console(table):
    regions = [{"name": "Fen", "centre": "0509", "dangerous": True}]
    settings = {"danger_multiplier": 4, "encounter_chance": 1}
    return table(size=(9, 60), at={"0101": "water"}, regions=regions, settings=settings)[1]


def advice(console, hex):
    point(console, hex)
    return text(console.tabs.panels["Hex"].routes.widget)


def test_a_distant_hex_shows_and_draws_both_ways(console):
    shown = advice(console, "0513")
    assert all(word in shown for word in ("Fastest", "Safest", "Days", "rations", "Hungry"))
    assert drawn(console, "fastest") == [f"05{row:02}" for row in range(5, 14)]
    assert len(drawn(console, "safest")) > 9
    click(console, "Last watch")
    assert not drawn(console, "fastest")
    assert advice(console, "0513") == shown
    assert drawn(console, "fastest")


def test_each_way_has_its_own_go(console):
    point(console, "0513")
    safest = console.game.routes("0513", **console.chosen).safest
    click(console, "Go safest")
    assert console.game.journal.entries()[-1].params["route"] == list(safest.hexes)


@pytest.mark.parametrize("hex", ["0505", "2020"])
def test_nothing_shows_for_the_partys_hex_or_one_off_the_map(console, hex):
    advice(console, "0513")
    assert advice(console, hex) == ""
    assert not drawn(console, "fastest")


def test_a_hex_with_no_way_to_it_says_why(console):
    advice(console, "0513")
    assert "0101 is water" in advice(console, "0101")
    assert "Go" not in buttons(console)
    assert not drawn(console, "fastest")


def test_a_long_way_offers_its_exact_odds(console):
    assert "at least" in advice(console, "0560")
    page, shown = console.tabs.panels["Hex"].routes.widget, []
    page.observe(lambda change: shown.append(change.new), "html")
    click(console, "Work out the odds")
    assert "Working out the odds" in shown[0]
    assert "Hungry" in shown[1]
    assert "at least" not in advice(console, "0560")


def test_the_watches_layer_follows_the_party(console):
    point(console, "0504")
    toggle = box(console, "Show watches from the party")
    toggle.value = True
    assert drawn(console, "watches")["0503"] == "2"
    console.game.move("N", rolls={"encounter": 6})
    assert drawn(console, "watches")["0503"] == "1"
    console.game.set_setting("paces.slow.watches", 1)
    box(console, "Pace").value = "slow"
    assert drawn(console, "watches")["0503"] == "2"
    toggle.value = False
    assert not drawn(console, "watches")
