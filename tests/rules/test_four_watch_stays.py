"""A10–A13, A17 and A19: staying put, the night, and rest."""

import pytest

from tests.rules.scenes import (
    QUIET,
    chance,
    feature,
    known,
    names,
    pc,
    refused,
    sleep,
    step,
    to_night,
)
from tests.worlds import make_game

HIDDEN = [feature("Cave", "hidden", dark="yes"), feature("Cairn", "hidden")]


@pytest.mark.parametrize("stay", ["camp", "hunt", "explore"])
def test_a10_a_stay_never_rolls_navigation_and_always_an_encounter(stay):
    game = make_game("swamp")
    report = game.act(stay, rolls=QUIET | {"hunt": 6})
    assert [name for name in names(report) if name != "hunt"] == ["encounter"]
    assert chance(report, "encounter") == 1
    assert game.supplies == {"rations": 20, "wood": 10, "torches": 5}


@pytest.mark.parametrize(
    ("pcs", "traits", "favourable", "expected"),
    [
        (1, "", False, 1),
        (3, "", False, 3),
        (2, "hunter", False, 3),
        (2, "", True, 3),
        (3, "hunter", True, 5),
        (4, "hunter", True, 5),
        (7, "", False, 5),
    ],
)
def test_a11_the_hunt_chance(pcs, traits, favourable, expected):
    party = [pc("Wren", traits=traits), *(pc(f"PC {n}") for n in range(1, pcs))]
    party += [{"name": "Porter", "kind": "hireling", "traits": "hunter"}, pc("Ida", status="home")]
    assert chance(make_game(party=party).hunt(favourable=favourable), "hunt") == expected


@pytest.mark.parametrize(("face", "rations"), [(2, 24), (3, 20)])
def test_a11_a_hit_gives_a_d6_of_rations_and_never_wood(face, rations):
    game = make_game()
    game.hunt(rolls={"hunt": face, "yield": 4, "encounter": 6})
    assert game.supplies == {"rations": rations, "wood": 10, "torches": 5}


@pytest.mark.parametrize(
    ("params", "face", "found"),
    [
        ({}, 6, {"Cave"}),
        ({"find": "Cairn"}, 6, {"Cairn"}),
        ({"find": False}, 1, set()),
        ({"chance": 2}, 2, {"Cave"}),
        ({"chance": 2}, 3, set()),
    ],
)
def test_a12_the_gm_reveals_rolls_for_or_withholds_a_hidden_feature(params, face, found):
    game = make_game(features=HIDDEN)
    game.explore(**params, rolls=QUIET | {"search": face})
    assert (known(game), game.watch) == (found, "afternoon")


def test_a12_a_failed_search_reads_the_same_whether_anything_is_left_or_not():
    full, empty = make_game(features=HIDDEN), make_game()
    told = {str(game.explore(chance=2, rolls=QUIET | {"search": 5})) for game in (full, empty)}
    assert len(told) == 1


def test_a12_go_to_needs_a_known_feature_in_this_hex():
    game = make_game(features=[*HIDDEN, feature("Mill", hex="0101")])
    with refused(game, "doesn't know of Cave. Search for it"):
        game.explore("Cave")
    with refused(game, "Mill is in 0101"):
        game.explore("Mill")
    with refused(game, "one focus"):
        game.explore("Cave", chance=3)


def test_a13_a_dark_site_burns_a_torch_a_watch():
    game = make_game(features=[feature("Cave", dark="yes"), feature("Well")])
    game.explore("Cave", rolls=QUIET)
    assert game.supplies["torches"] == 4
    assert game.interact().rolls == []
    assert game.supplies["torches"] == 3
    game.explore("Well", rolls=QUIET)
    sleep(game)
    game.interact()
    assert game.supplies["torches"] == 3


@pytest.mark.parametrize("navigation", [1, 6])
def test_a13_a_move_leaves_the_site_even_if_it_is_lost(navigation):
    game = make_game("forest", features=[feature("Cave", dark="yes")])
    game.explore("Cave", rolls=QUIET)
    step(game, "N", navigation=navigation)
    game.interact()
    assert game.supplies["torches"] == 4


def test_a13_without_a_torch_the_lack_is_recorded():
    game = make_game(features=[feature("Cave", dark="yes")], settings={"torches": 0})
    assert "No light: 1 torch short." in str(game.explore("Cave", rolls=QUIET))


@pytest.mark.parametrize(
    ("wood", "fire", "left", "lacks"),
    [
        (10, None, (7, 5), ()),
        (1, None, (0, 3), ()),
        (1, "wood", (0, 5), ("no fire",)),
        (10, "none", (10, 5), ("no fire",)),
    ],
)
def test_a17_the_night_takes_a_ration_each_and_three_wood_or_torches(wood, fire, left, lacks):
    game = to_night(make_game(settings={"wood": wood}))
    game.night_camp(fire=fire, rolls=QUIET)
    assert tuple(game.supplies.values()) == (18, *left)
    assert game.state.lacks == lacks


@pytest.mark.parametrize(("wood", "choices"), [(3, 0), (2, 3)])
def test_a17_the_gm_is_asked_before_a_torch_is_burnt(wood, choices):
    game = to_night(make_game(settings={"wood": wood}))
    (camp,) = (action for action in game.actions if action.available)
    assert len(camp.choices) == choices


def rested(*day, **settings):
    party = [pc("Wren", 5), pc("Osk", 1), pc("Ida", 1, status="home")]
    party += [pc("Porter", 1, kind="hireling"), pc("Mule", 1, kind="mount")]
    game = make_game(party=party, settings=settings)
    for action in day:
        game.act(action, rolls=QUIET)
    return game


def test_a19_four_camps_heal_each_pc_and_hireling_a_d3_up_to_their_maximum():
    game = rested("camp", "camp", "camp")
    report = game.night_camp(rolls=QUIET | {"heal": [3, 2, 1]})
    assert [roll.dice for roll in report.rolls if roll.name == "heal"] == ["d3"] * 3
    assert list(game.party.hp) == [6, 3, 1, 2, 1]


@pytest.mark.parametrize("other", ["hunt", "explore", "interact"])
def test_a19_no_other_watch_counts(other):
    assert "heal" not in names(sleep(rested("camp", other, "camp")))


def test_a19_the_count_is_a_setting():
    assert "heal" in names(sleep(rested("hunt", "camp", "camp", rest_watches=3)))


@pytest.mark.parametrize(("outcome", "hp"), [("fought", 1), ("parleyed", 3), ("avoided", 3)])
def test_a19_a_fight_by_day_spoils_the_rest(outcome, hp):
    game = rested("camp", "camp")
    game.camp(rolls={"encounter": 1})
    game.resolve(outcome)
    sleep(game, heal=2)
    assert game.party.hp["Osk"] == hp


@pytest.mark.parametrize(("outcome", "hp"), [("fought", 1), ("omen", 3), ("dismissed", 3)])
def test_a19_healing_waits_for_the_nights_encounter_to_end(outcome, hp):
    game = rested("camp", "camp", "camp")
    sleep(game, encounter=1, heal=2)
    assert game.party.hp["Osk"] == 1
    if outcome == "dismissed":
        game.dismiss_encounter(rolls={"heal": 2})
    else:
        game.resolve(outcome, rolls={"heal": 2})
    assert game.party.hp["Osk"] == hp


def test_a19_last_nights_fight_does_not_spoil_today():
    game = rested()
    sleep(game, encounter=1)
    game.resolve("fought")
    for _ in range(3):
        game.camp(rolls=QUIET)
    assert "heal" in names(sleep(game))


def test_a19_rest_cannot_be_claimed_when_an_encounter_ends():
    game = rested()
    sleep(game, encounter=1)
    assert game.resolve("avoided", rested=True).rolls == []
