"""B1–B8."""

import pandas as pd
import pytest

from hexnb.dice import branches, odds
from tests.rules.scenes import (
    QUIET,
    chance,
    crossed,
    feature,
    known,
    names,
    pc,
    refused,
    road,
    seen,
    sleep,
    step,
    stepped,
    table,
    three,
    to_night,
)

EVENTS = {
    "travel": ("encounter", "hazard", "location", "quiet"),
    "explore": ("encounter", "hazard", "hazard", "quiet"),
    "supply": ("encounter", "hazard", "location", "quiet"),
    "camp": ("encounter", "hazard", "quiet", "quiet"),
}
TERRAINS = {
    **dict.fromkeys(("plains", "grassland", "farmland", "city", "water"), (0, False)),
    "barren": (-1, False),
    **dict.fromkeys(("desert", "forest", "hills"), (-1, True)),
    **dict.fromkeys(("swamp", "jungle", "mountains"), (-2, True)),
}


def long_map(terrain="plains", **settings):
    return three(terrain, (3, 30), settings={"start": "0230"} | settings)


def event(report):
    return next(roll.result for roll in report.rolls if roll.name == "event")


def tired(**kwargs):
    game = three(**kwargs)
    game.update_member("Wren", fatigue=2)
    return game


def test_b1_three_watches_with_any_action_in_each():
    game = three()
    for watch in "early", "late", "night":
        assert (game.day, game.watch) == (1, watch)
        offered = {action.name for action in game.actions if action.available}
        assert offered >= {"travel", "explore", "supply", "camp", "interact"}
        game.interact()
    assert (game.day, game.watch) == (2, "early")
    with refused(game, "three-watch rules have no action “move”"):
        game.move("N")


@pytest.mark.parametrize(
    ("terrain", "settings", "hexes"),
    [
        ("plains", {}, 2),
        ("mountains", {}, 2),
        ("plains", {"means": "horse"}, 4),
        ("plains", {"means": "cart"}, 1),
        ("water", {"means": "boat"}, 3),
        ("plains", {"means": "boat"}, 2),
        ("swamp", {"means": "flying"}, 6),
        ("plains", {"means": "horse", "encumbered": "yes"}, 3),
        ("plains", {"hex_miles": 3}, 4),
        ("plains", {"hex_miles": 1}, 12),
        ("plains", {"hex_miles": 12}, 1),
        ("forest", {"difficult_cost": 2}, 1),
        ("plains", {"means": "camel", "travel.camel.miles": 60}, 5),
    ],
)
def test_b2_a_watch_covers_at_most_half_a_days_distance(terrain, settings, hexes):
    game = long_map(terrain, **settings)
    assert min(game.reach, key=lambda label: (label[:2] != "02", label)) == f"02{30 - hexes}"
    with refused(game, f"too far for one watch: the party can cover {hexes} hex"):
        game.travel(["N"] * (hexes + 1))
    game.travel(["N"] * hexes, rolls=QUIET)
    assert crossed(game) == {f"02{30 - n}" for n in range(hexes + 1)}


def test_b2_a_fraction_of_a_hex_carries_over_even_through_a_camp():
    game = long_map(encumbered="yes")
    game.travel("N", rolls=QUIET)
    game.camp(rolls=QUIET)
    game.travel("N", "N", rolls=QUIET)
    assert (game.hex, game.state.position.carry) == ("0227", 0)


def test_b2_a_whole_hex_does_not():
    game = long_map()
    game.travel("N", rolls=QUIET)
    with refused(game, "too far"):
        game.travel("N", "N", "N")


def test_b2_turning_or_being_lost_loses_the_fraction():
    game = long_map("forest", encumbered="yes")
    game.travel("N", rolls=QUIET)
    with refused(game, "too far"):
        game.travel("NE", "N")
    step(game, "N", navigation=1, veer=1)
    assert game.state.position.carry == 0


@pytest.mark.parametrize(("miles", "watches"), [(24, 2), (36, 3), (30, 3)])
def test_b2_a_hex_wider_than_a_watch_takes_several(miles, watches):
    game = long_map(hex_miles=miles)
    assert "made 12 miles towards the hex N" in str(step(game, "N"))
    for _ in range(watches - 1):
        assert game.hex == "0230"
        step(game, "N")
    assert game.hex == "0229"


def test_b2_steps_may_be_hexes():
    game = three()
    with refused(game, "0503 does not adjoin 0505"):
        game.travel("0503")
    game.travel("0504", "north-east", rolls=QUIET)
    assert game.hex == "0603"


def test_b3_travel_reveals_what_shows_from_each_hex_passed():
    features = [feature("Mill", hex="0504"), feature("Spire", hex="0804")]
    game = three(at={"0504": "hills"}, features=features)
    game.travel("N", "NW", rolls=QUIET)
    assert known(game) == {"Mill", "Spire"}
    assert "0507" in seen(game)
    assert "0508" not in seen(game)


@pytest.mark.parametrize(("traits", "expected"), [("", 2), ("map", 1), ("guide", None)])
def test_b4_the_way_is_lost_on_2_in_6_or_less_with_help(traits, expected):
    game = three("forest", party=[pc("Wren", traits=traits)])
    report = game.travel("N", "N", rolls=QUIET)
    assert chance(report, "navigation") == expected
    assert names(report).count("navigation") == (expected is not None)


def test_b4_a_road_or_flight_needs_no_roll():
    assert names(step(three("swamp", paths=[road("0505-0504")]), "N")) == ["event"]
    assert names(step(three("swamp", settings={"means": "flying"}), "N")) == ["event"]


def test_b4_poor_sight_needs_one_even_on_the_plains():
    assert chance(step(three(tables=table("weather", "Fog", sight=-1)), "N"), "navigation") == 2


@pytest.mark.parametrize(("face", "hex"), [(3, "0403"), (4, "0603")])
def test_b4_the_first_difficult_step_veers_and_the_travel_ends(face, hex):
    game = three(at={"0503": "forest"}, settings={"means": "horse"})
    game.travel("N", "N", "N", "N", rolls=QUIET | {"navigation": 2, "veer": face})
    assert (game.hex, game.astray) == (hex, True)
    assert game.world.grid.label(game.state.astray.chart.position.cell) == "0504"


def test_b4_if_the_veer_is_blocked_the_party_stays():
    game = three(at={"0503": "forest", "0403": "water"})
    assert game.travel("N", "N", rolls=QUIET | {"navigation": 1, "veer": 1}).lost
    assert (game.hex, game.astray) == ("0504", False)


@pytest.mark.parametrize("action", EVENTS)
@pytest.mark.parametrize("face", [1, 2, 3, 4, 5, 6])
def test_b5_b6_every_cell_of_the_events_table(action, face):
    expected = EVENTS[action][min(face, 4) - 1]
    hidden = [feature(f"Cave {n}", "hidden", hex) for hex in ("0505", "0504") for n in (1, 2)]
    game = tired(features=hidden)
    params = {"steps": ["N"]} if action == "travel" else {}
    report = game.act(action, rolls={"event": face}, **params)
    happened = {
        "encounter": game.open_encounter is not None,
        "hazard": "hazard" in names(report),
        "location": len(known(game)) > (action == "explore"),
        "quiet": game.party.fatigue["Wren"] == 0,
    }
    assert event(report) == expected
    assert [name for name, it_did in happened.items() if it_did] == [expected]


@pytest.mark.parametrize("terrain", TERRAINS)
def test_b4_b5_each_terrains_modifier_and_difficulty_where_the_watch_ends(terrain):
    modifier, difficult = TERRAINS[terrain]
    game = three(at={"0504": terrain}, settings={"means": "boat"})
    for face in range(1, 7):
        report = step(game, "N", event=face)
        assert event(report) == EVENTS["travel"][min(max(face + modifier, 1), 4) - 1]
        assert ("navigation" in names(report)) == difficult
        game.undo()


@pytest.mark.parametrize("terrain", ["plains", "mountains", "water"])
def test_b5_in_flight_the_modifier_is_minus_1(terrain):
    assert event(step(three(terrain, settings={"means": "flying"}), "N", event=3)) == "hazard"


def test_b5_interact_rolls_nothing():
    assert three().interact().rolls == []


def test_b5_the_events_table_can_be_edited():
    game = three()
    game.set_table("camp events", pd.DataFrame({"roll": ["1-6"], "result": ["Hazard"]}))
    assert "hazard" in names(game.camp(rolls={"event": 6}))


def test_b6_a_far_encounter_opens_like_any_other_and_may_be_an_omen():
    game = three()
    assert game.camp(rolls={"event": 1, "distance": 6}).encounter.distance == "far"
    game.resolve("omen")
    assert list(game.encounters.outcome) == ["omen"]


def test_b6_a_hazard_comes_from_the_terrain_is_logged_and_blocks_nothing():
    game = three("swamp", tables=table("swamp hazards", "Leeches"))
    game.camp(rolls={"event": 4})
    assert game.log.text.iloc[-1] == "Hazard: Leeches."
    assert step(game, "N").heading == "Day 1, late: Travel N"


@pytest.mark.parametrize("take", [True, False])
def test_b6_with_nothing_hidden_left_the_gm_is_offered_a_minor_feature(take):
    game = three(tables=table("feature", "A cairn"))
    step(game, "N", event=3)
    (prompt,) = game.prompts
    game.act(prompt.choices[0 if take else 1].name)
    rows = game.features[["name", "hex", "tier", "known"]].to_numpy().tolist()
    assert rows == ([["A cairn", "0504", "minor", True]] if take else [])
    assert game.prompts == []


def test_b6_a_setting_limits_quiets_relief_to_camp():
    game = tired(settings={"quiet_relief": "camp"})
    step(game, "N")
    assert game.party.fatigue["Wren"] == 2
    game.camp(rolls=QUIET)
    assert game.party.fatigue["Wren"] == 0


def test_b7_explore_discovers_one_feature_and_then_offers_one():
    game = three(features=[feature("Cave", "hidden"), feature("Cairn", "hidden")])
    for expected in {"Cave"}, {"Cave", "Cairn"}:
        game.explore(rolls=QUIET)
        assert (known(game), game.prompts) == (expected, [])
    assert "feature" in names(game.explore(rolls=QUIET))


@pytest.mark.parametrize("terrain", TERRAINS)
def test_b7_supply_hunts_except_in_desert_barren_land_and_water(terrain):
    game = three(terrain, settings={"means": "boat"})
    report = game.supply(favourable=True, rolls=QUIET | {"hunt": 3, "yield": 5})
    fails = terrain in {"desert", "barren", "water"}
    assert (chance(report, "hunt"), game.supplies["rations"]) == ((None, 20) if fails else (3, 25))
    assert "event" in names(report)


@pytest.mark.parametrize("action", ["camp", "interact"])
@pytest.mark.parametrize(("rested", "fatigue"), [(False, 2), (True, 0)])
def test_b7_a_full_rest_clears_fatigue(action, rested, fatigue):
    game = tired()
    game.act(action, rested=rested, rolls={"event": 2})
    assert game.party.fatigue["Wren"] == fatigue


@pytest.mark.parametrize(("rested", "fatigue"), [(False, 2), (True, 0)])
def test_b7_the_gm_may_say_so_when_the_camps_encounter_ends(rested, fatigue):
    game = tired()
    game.camp(rolls={"event": 1})
    game.resolve("fought", rested=rested)
    assert game.party.fatigue["Wren"] == fatigue


@pytest.mark.parametrize(
    ("action", "params", "fatigue"),
    [
        ("travel", {"steps": ["N"]}, 1),
        ("explore", {}, 1),
        ("supply", {}, 1),
        ("interact", {}, 1),
        ("interact", {"rested": True}, 0),
        ("camp", {}, 0),
    ],
)
def test_b8_a_night_without_camp_gives_each_pc_1_fatigue(action, params, fatigue):
    party = [pc("Wren"), pc("Porter", kind="hireling"), pc("Ida", status="home")]
    game = to_night(three(party=party))
    game.act(action, **params, rolls=QUIET | {"hunt": 6})
    assert list(game.party.fatigue) == [fatigue, 0, 0]
    assert game.supplies == {"rations": 18, "wood": 10, "torches": 5}


@pytest.mark.parametrize("action", ["camp", "explore"])
def test_b8_a_forced_march_does_too_once_a_night_and_after_the_clearing(action):
    game = tired()
    game.force_march()
    to_night(game).act(action, rolls=QUIET)
    assert list(game.party.fatigue) == [1, 1]
    sleep(game, event=2)
    assert list(game.party.fatigue) == [1, 1]


def test_b8_fatigue_and_rations_wait_for_the_encounter():
    game = to_night(three())
    step(game, "N", event=1)
    assert (game.party.fatigue.sum(), game.supplies["rations"]) == (0, 20)
    game.resolve("avoided")
    assert (game.party.fatigue.sum(), game.supplies["rations"]) == (2, 18)
    assert tuple(game.resources.iloc[-1][["day", "watch"]]) == (1, "night")


def test_a_travels_branches_sum_to_1():
    game = three(at={"0504": "swamp"})

    def travel(dice):
        return stepped(game, dice, "travel", steps=["N", "N"]).situation

    found = list(branches(travel))
    assert (len(found), sum(p for _, p in found)) == (12, pytest.approx(1))
    ends = odds(lambda dice: game.world.grid.label(travel(dice).position.cell))
    assert ends == pytest.approx({"0503": 4 / 6, "0404": 1 / 6, "0604": 1 / 6})
