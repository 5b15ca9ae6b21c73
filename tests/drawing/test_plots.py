import pandas as pd
from defusedxml.ElementTree import fromstring

from hexnb.drawing.plots import supplies_svg, ticks
from tests.worlds import make_game

SVG = "{http://www.w3.org/2000/svg}"


def lines(svg):
    return [
        [tuple(map(float, point.split(","))) for point in line.get("points").split()]
        for line in fromstring(svg).iter(f"{SVG}polyline")
    ]


def test_each_supply_is_a_line_named_with_its_balance():
    game = make_game()
    game.change_supplies({"<b>rope": 3, "rations": -5})
    svg = supplies_svg(game.resources)
    assert len(lines(svg)) == 4
    assert "rations 15" in svg
    assert "&lt;b&gt;rope 3" in svg
    (_, before), *_, (_, after) = lines(svg)[0]
    assert after > before


def test_an_empty_ledger_draws_nothing():
    assert supplies_svg(make_game().resources.iloc[:0]) == ""


def test_a_long_ledger_is_thinned_but_keeps_its_worst_day():
    ledger = pd.DataFrame({"day": range(1, 20_001), "resource": "rations", "balance": 50})
    ledger.loc[12_345, "balance"] = 0
    ledger["shortfall"] = (ledger["balance"] == 0).astype(int)
    svg = supplies_svg(ledger)
    assert len(svg) < 8000
    assert len({y for _, y in lines(svg)[0]}) == 2
    assert "Short of rations" in svg


def test_ticks_are_round():
    assert ticks(0, 28, 3) == [0, 10, 20]
    assert ticks(1, 1) == [1]
    assert ticks(0, 0.5, 2, whole=False) == [0, 0.5]
