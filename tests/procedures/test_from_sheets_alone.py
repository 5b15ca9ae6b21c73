"""Procedures that aren't stock, written as nothing but sheets."""

import pytest

from hexnb.rules.engine import happenings as h
from hexnb.world import stock
from tests.procedures.scenes import exact_odds, mean_count, own_game, rolled
from tests.rules.scenes import refused, table

CAMP = {"action": "camp", "kind": "stay", "use": "night"}
WALK = {"action": "walk", "kind": "cross", "use": "travel"}


def test_six_watches_with_a_hazard_die():
    game = own_game(
        {"watches": "dawnwatch morning noon afternoon dusk night"},
        actions=[WALK, CAMP],
        tables=table("hazard die", "encounter", "fatigue", "depletion", "setback", "clue", "free"),
        rules=[
            {"on": "watch", "roll": "hazard", "then": "roll [hazard die]"},
            {"on": "encounter", "then": "encounter"},
            {"on": "fatigue", "then": "add 1 fatigue"},
            {"on": "depletion", "then": "spend 1 rations"},
            {"on": "setback", "then": "delay 1"},
        ],
        supplies=[{"supply": "rations", "lack": "hungry"}],
    )
    odds = game.forecast("0504")
    assert (odds.exact, odds.mean_encounters) == (True, pytest.approx(1 / 6))
    for face in (2, 3, 4, 6, 6):
        game.act("walk", direction="N" if game.hex != "0502" else "S", rolls={"hazard": face})
    assert (game.watch, game.hex, game.supplies["rations"]) == ("night", "0503", 19)
    assert list(game.party.fatigue) == [1, 1]


def test_a_day_of_travel_points():
    game = own_game(
        {
            "watches": "day night",
            "points": {"value": 6, "allowed": "1 to 20", "meaning": "Travel points a day"},
            "step_cost": "2 if road else terrain.cost",
        },
        "forest",
        terrains=[
            {"terrain": row.key, "cost": 4 if row.key == "forest" else 2}
            for row in stock.terrains()
        ],
        actions=[
            {"action": "travel", "kind": "travel", "when": "not night", "use": "travel"}
            | {"distance": "points + carried", "carry": "left % step_cost"},
            CAMP,
        ],
    )
    assert game.forecast("0502").days.idxmax() == 2
    with refused(game, "can cover 1 hex"):
        game.travel("N", "N")
    game.travel("N")
    game.camp()
    game.travel("N", "N")
    assert game.hex == "0502"


def test_a_role_for_each_member():
    game = own_game(
        {"members.wits": {"value": 0, "allowed": "0 to 5", "meaning": "A bonus to checks"}},
        actions=[WALK | {"asks": "scout forager"}, CAMP],
        choices=[
            {"choice": role, "answers": "members", "shown": "always"}
            for role in ("scout", "forager")
        ],
        rules=[
            {"on": "walk", "when": "not scout", "dice": "d6", "hit": "1 to 3", "then": "lost"},
            {"on": "walk", "who": "forager", "roll": "forage", "dice": "d6", "hit": ">= 5 - wits"}
            | {"then": "gain 2 rations", "otherwise": "add 1 fatigue"},
        ],
    )
    assert [option.values for option in game.options] == [("none", "Wren", "Osk")] * 2
    assert mean_count(game, "walk", h.Lost, direction="N") == pytest.approx(1 / 2)
    assert mean_count(game, "walk", h.Lost, direction="N", scout="Wren") == 0
    game.update_member("Osk", wits=2)
    game.act("walk", direction="N", scout="Wren", forager="Osk", rolls={"forage": 3})
    assert game.supplies["rations"] == 2
    game.act("walk", direction="N", scout="Osk", forager="Wren", rolls={"forage": 3})
    assert list(game.party.fatigue) == [1, 0]


def test_usage_dice():
    game = own_game(
        {"watches": "day night"},
        actions=[WALK, CAMP],
        supplies=[{"supply": "oil", "start": 6, "die": "yes", "lack": "in the dark"}],
        rules=[{"on": "camp", "then": "spend 1 oil"}],
    )
    left = exact_odds(game, "camp", lambda outcome: dict(outcome.situation.supplies)["oil"])
    assert left == pytest.approx({6: 4 / 6, 4: 2 / 6})
    dice = [rolled(game.camp(rolls={"usage": face}), "usage")[0].dice for face in (3, 2, 1)]
    assert (dice, game.supplies["oil"]) == (["d6", "d6", "d4"], 0)
    game.camp()
    assert game.state.lacks == ("in the dark",)
