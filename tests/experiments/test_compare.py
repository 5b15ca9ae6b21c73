import pytest
from defusedxml.ElementTree import fromstring

import hexnb
from hexnb.drawing.comparison_charts import bars_svg, columns_svg, lines_svg
from hexnb.words import percent
from tests.worlds import make_game, make_world


def test_two_campaigns_give_tidy_frames_and_their_parting():
    game = make_game(settings={"rations": 3, "encounter_chance": 0, "night_bonus": 0})
    for _ in range(2):
        for _ in range(3):
            game.interact()
        game.night_camp()
    both = hexnb.compare(game, hexnb.rerun(game, settings={"night_rations": 2, "night_bonus": 6}))
    assert both.parting[:2] == (1, "night")
    assert both.summary.loc["hungry nights"].tolist() == [1, 2]
    assert both.summary.loc["encounters"].tolist() == [0, 2]
    rations = both.supplies.query("resource == 'rations'").set_index(["variant", "day"])
    assert rations["balance"].tolist() == [1, 0, 0, 0, 0, 0]
    assert list(both.encounters["variant"]) == ["after", "after"]
    assert both._repr_html_().count('role="img"') == 4


def test_a_campaign_that_stops_short_parts_there():
    game = make_game()
    other = game.copy()
    assert "play out alike" in repr(hexnb.compare(game, other))
    other.interact()
    assert hexnb.compare(game, other).parting.before == "Nothing more is played."


@pytest.mark.parametrize("rules", ["four-watch", "three-watch"])
def test_two_variants_of_a_trip_are_their_own_forecasts(rules):
    game = make_game("forest", rules=rules)
    other = game.copy()
    other.tune(settings={"lost_moderate": 4, "lost_difficult": 4})
    both = hexnb.compare(game, other, iter(["0504", "0503", "0502"]), names=("<old>", "new"))
    exact = [each.forecast(["0504", "0503", "0502"]) for each in (game, other)]
    assert both.summary["mean_days"].tolist() == [odds.mean_days for odds in exact]
    assert exact[0].mean_days < exact[1].mean_days
    assert both.days.groupby("variant")["chance"].sum().tolist() == pytest.approx([1, 1])
    met = both.encounters.groupby("variant")["expected"].sum().tolist()
    assert met == pytest.approx([odds.mean_encounters for odds in exact])
    assert "<old>" not in both._repr_html_()


def test_worlds_are_compared_from_any_start_with_their_own_supplies():
    both = hexnb.compare(make_world(), make_world(settings={"rations": 0}), "0101", start="0109")
    assert len(both.odds["after"].route) == 8
    assert both.summary["p_hungry"][0] == 0
    assert both.summary["p_hungry"][1] == pytest.approx(1)


def test_worlds_without_a_route_are_refused():
    with pytest.raises(hexnb.RuleError, match="Give a route"):
        hexnb.compare(make_world(), make_world())


def test_charts_keep_text_as_text_and_stay_small():
    spread = {"a": dict.fromkeys(range(1, 1001), 0.001)}
    many = {"a": {f"<b>{n}": n for n in range(500)}, "b": {"<b>0": 499}}
    for svg in (columns_svg("<t>", spread), lines_svg("<t>", spread), bars_svg("<t>", many)):
        assert "<t>" in fromstring(svg.strip()).itertext()
        assert len(svg) < 8000
    assert "&lt;b&gt;0<" in bars_svg("", many)
    assert [percent(p) for p in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
    assert [percent(p) for p in (1 / 200, 199 / 200)] == ["<1%", ">99%"]
