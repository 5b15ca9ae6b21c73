"""A1–A8: the day, and crossing hexes."""

import pytest

from hexnb.dice import branches, odds
from hexnb.rules.engine import happenings
from tests.rules.scenes import (
    QUIET,
    chance,
    crossed,
    names,
    pc,
    refused,
    road,
    sleep,
    step,
    stepped,
    to_night,
)
from tests.worlds import make_game

CLASSES = {
    **dict.fromkeys(("plains", "grassland", "farmland", "city", "barren", "clear"), (1, None)),
    **dict.fromkeys(("desert", "forest", "hills", "woods", "fir-forest"), (2, 1)),
    **dict.fromkeys(("swamp", "jungle", "mountains", "marsh"), (3, 2)),
}
DANGER = [{"name": "Fen", "centre": "0502", "dangerous": "yes"}]


def test_a1_four_watches_and_the_last_must_be_night_camp():
    game = make_game()
    for watch in "morning", "afternoon", "evening":
        assert (game.day, game.watch) == (1, watch)
        with refused(game, "It isn't night yet"):
            game.night_camp()
        game.camp(rolls=QUIET)
    assert game.watch == "night"
    assert [action.name for action in game.actions if action.available] == ["night_camp"]
    with refused(game, "must make its night camp"):
        game.move("N")
    game.night_camp(rolls=QUIET)
    assert (game.day, game.watch) == (2, "morning")


@pytest.mark.parametrize("terrain", CLASSES)
def test_a2_a4_each_terrains_watches_and_chance_to_be_lost(terrain):
    watches, lost = CLASSES[terrain]
    game = make_game(at={"0504": terrain})
    for _ in range(watches):
        assert crossed(game) == {"0505"}
        assert chance(step(game, "N"), "navigation") == lost
        assert game.hex == "0504"
    assert crossed(game) == {"0505", "0504"}


def test_a2_a4_along_a_road_all_hexes_are_clear():
    game = make_game("mountains", paths=[road("0505-0504")])
    assert names(step(game, "N")) == ["encounter", "forage"]
    assert "0504" in crossed(game)


@pytest.mark.parametrize(("terrain", "means"), [("water", "boat"), ("mountains", "flying")])
def test_a2_water_by_boat_and_anything_in_flight_are_clear(terrain, means):
    game = make_game(at={"0504": terrain}, settings={"means": means})
    assert names(step(game, "N")) == ["encounter", "forage"]
    assert "0504" in crossed(game)


def test_a2_the_hex_entered_sets_the_cost_on_every_visit_and_crossed_stays_crossed():
    game = make_game(at={"0505": "forest"})
    step(game, "N")
    step(game, "S")
    assert game.state.position[2:4] == (1, 2)
    assert crossed(game) == {"0505", "0504"}


def test_a2_the_cost_is_fixed_on_entry():
    game = make_game("forest")
    step(game, "N")
    game.set_setting("watches_moderate", 5)
    game.set_travel(encumbered=True)
    step(game, None)
    assert "0504" in crossed(game)


def test_a3_a_move_rolls_navigation_then_encounter_then_forage():
    assert names(step(make_game("forest"), "N", encounter=1))[:3] == [
        "navigation",
        "encounter",
        "forage",
    ]


@pytest.mark.parametrize(
    ("terrain", "face", "lost"),
    [("forest", 1, True), ("forest", 2, False), ("swamp", 2, True), ("swamp", 3, False)],
)
def test_a4_a_lost_watch_makes_no_progress_and_the_other_rolls_still_happen(terrain, face, lost):
    game = make_game(terrain)
    report = step(game, "N", navigation=face, forage=1)
    assert (report.lost, game.hex, game.astray) == (lost, "0505" if lost else "0504", False)
    assert names(report) == ["navigation", "encounter", "forage"]
    assert (game.watch, game.supplies["wood"]) == ("afternoon", 11)


@pytest.mark.parametrize("setting", ["stay", "veer"])
def test_a4_lost_part_way_across_keeps_the_progress_and_never_veers(setting):
    game = make_game("swamp", settings={"lost": setting})
    step(game, "N")
    assert "veer" not in names(step(game, "N", navigation=1))
    assert (game.hex, game.state.position.progress) == ("0504", 1)


def test_a4_a_guide_removes_the_roll_but_a_map_does_not():
    guided = make_game("swamp", party=[pc("Wren", traits="guide")])
    assert chance(step(guided, "N"), "navigation") is None
    mapped = make_game("swamp", party=[pc("Wren", traits="map")])
    assert chance(step(mapped, "N"), "navigation") == 2


@pytest.mark.parametrize(("face", "hex"), [(1, "0404"), (3, "0404"), (4, "0604"), (6, "0604")])
def test_a4_with_veer_a_lost_party_enters_the_hex_to_its_left_or_right(face, hex):
    game = make_game("swamp", at={"0504": "forest"}, settings={"lost": "veer"})
    report = step(game, "N", navigation=1, veer=face)
    assert names(report) == ["navigation", "veer", "encounter", "forage"]
    assert (game.hex, game.astray, game.state.position.cost) == (hex, True, 3)


def test_a4_a_blocked_veer_leaves_the_party_where_it_was():
    game = make_game("forest", at={"0404": "water"}, settings={"lost": "veer"})
    assert step(game, "N", navigation=1, veer=1).lost
    assert (game.hex, game.astray) == ("0505", False)


def test_a5_danger_doubles_the_chance_where_the_watch_ends():
    game = make_game(regions=DANGER)
    assert chance(game.camp(rolls={"encounter": 2}), "encounter") == 1
    assert game.open_encounter is None
    report = step(game, "N", encounter=2)
    assert (chance(report, "encounter"), report.encounter.region) == (2, "Fen")
    game.resolve("avoided")
    assert chance(step(game, "S"), "encounter") == 1


@pytest.mark.parametrize(
    ("forage", "face", "gain"),
    [("wood", 3, 1), ("wood", 4, 0), ("rations", 1, 1), ("rations", 2, 0)],
)
def test_a6_a_move_forages_for_one_thing(forage, face, gain):
    game = make_game()
    before = game.supplies
    game.move("N", forage=forage, rolls=QUIET | {"forage": face})
    assert game.supplies == before | {forage: before[forage] + gain}


def test_a6_or_for_nothing():
    assert names(make_game().move("N", forage=None, rolls=QUIET)) == ["encounter"]


def test_a7_backing_out_costs_what_going_in_did():
    game = make_game("swamp")
    with refused(game, "nothing to back out of"):
        game.turn_back()
    step(game, "N")
    step(game, "N")
    assert names(game.turn_back(rolls=QUIET)) == ["encounter", "forage"]
    assert (game.hex, game.state.position.progress) == ("0504", 1)
    sleep(game)
    game.turn_back(rolls=QUIET)
    assert (game.hex, crossed(game)) == ("0505", {"0505"})


def test_a7_part_way_across_the_party_may_stay_or_camp_but_not_turn_aside():
    game = make_game("forest")
    step(game, "N")
    for direction in "NE", "S":
        with refused(game, "can't turn aside. Go on N, or turn back"):
            game.move(direction)
    game.hunt(rolls=QUIET)
    game.camp(rolls=QUIET)
    sleep(game)
    game.move(rolls=QUIET)
    assert "0504" in crossed(game)


def test_a8_only_the_normal_pace_is_stock_and_it_is_recorded():
    game = make_game()
    with refused(game, "no pace “fast”"):
        game.move("N", pace="fast")
    game.move("N", pace="normal")
    assert game.journal.entries()[-1].params["pace"] == "normal"


def test_a8_a_worlds_own_pace_is_fixed_on_entering_a_hex():
    fast = {"watches": -1, "navigation": 1, "encounter": 2, "forage": -1}
    game = make_game("swamp", settings={f"paces.fast.{k}": v for k, v in fast.items()})
    for pace in "fast", "normal":
        report = game.move("N", pace=pace, rolls=QUIET)
        assert [roll.threshold for roll in report.rolls] == [3, 3, 2]
        assert report.heading.endswith("Move N, at a fast pace")
    assert "0504" in crossed(game)


@pytest.mark.parametrize(("terrain", "cost"), [("plains", 2), ("forest", 3), ("swamp", 4)])
def test_a8_an_encumbered_party_takes_one_more_watch_a_hex(terrain, cost):
    game = make_game(terrain, settings={"encumbered": "yes"})
    step(game, "N")
    assert game.state.position.cost == cost


@pytest.mark.parametrize(("regions", "night"), [([], 2), (DANGER, 3)])
def test_a18_the_nights_chance_is_one_higher(regions, night):
    game = to_night(make_game(regions=regions, settings={"start": "0503"}))
    report = game.night_camp(rolls={"encounter": night})
    assert (chance(report, "encounter"), report.encounter.watch) == (night, "night")


def test_a_chance_stays_within_0_and_6():
    game = make_game(regions=DANGER, settings={"start": "0503", "encounter_chance": 4})
    assert chance(game.camp(), "encounter") == 6
    game = make_game(settings={"paces.sly.encounter": -5})
    assert chance(game.move("N", pace="sly"), "encounter") == 0


@pytest.mark.parametrize(("lost", "ways"), [("stay", 8), ("veer", 12)])
def test_a_moves_branches_sum_to_1(lost, ways):
    game = make_game("swamp", settings={"lost": lost})

    def move(dice):
        return stepped(game, dice, "move", direction="N").happenings

    found = list(branches(move))
    assert (len(found), sum(p for _, p in found)) == (ways, pytest.approx(1))
    for kind, sixths in (happenings.Lost, 2), (happenings.Met, 1), (happenings.Gained, 3):
        happened = odds(lambda dice, kind=kind: kind in map(type, move(dice)))
        assert happened[True] == pytest.approx(sixths / 6)
