"""M10, M15 and M16: who counts, encounters, and going short."""

import numpy as np
import pytest

from hexnb.rules.engine.supply_use import take
from tests.rules.scenes import QUIET, RULESETS, chance, names, pc, refused, road, sleep, step, table
from tests.worlds import make_game

both = pytest.mark.parametrize("rules", RULESETS)
MULE = {"name": "Mule", "kind": "mount", "traits": "no-hard-terrain"}
MEET = {"encounter": 1, "event": 1}


@both
def test_m10_only_those_who_are_out_and_need_feeding_eat(rules):
    party = [
        *(pc("Wren"), pc("Down", 0), pc("Away", status="home"), pc("Gone", status="dead")),
        {"name": "Porter", "kind": "hireling"},
        {"name": "Pony", "kind": "mount", "traits": "grazes"},
        MULE,
    ]
    game = make_game(rules=rules, party=party)
    assert game.nights_left["rations"] == 5
    sleep(game)
    assert game.supplies["rations"] == 16


@both
def test_m10_a_mount_may_balk_at_hard_terrain_except_by_road(rules):
    game = make_game("mountains", rules=rules, party=[pc("Wren"), MULE], paths=[road("0505-0504")])
    with refused(game, r"Mule can't enter hard terrain \(mountains\)"):
        step(game, "S")
    step(game, "N")
    game.update_member("Mule", status="home")
    step(game, "N")
    assert game.hex == "0503"


def test_m10_hp_stops_at_zero_and_only_the_gm_declares_death():
    game = make_game()
    game.force_encounter("A bear")
    game.resolve("fought", damage={"Wren": 99})
    assert tuple(game.party.loc["Wren", ["hp", "status"]]) == (0, "out")
    game.update_member("Wren", status="dead")
    assert game.party.status["Wren"] == "dead"


def test_m10_at_zero_hp_one_heals_but_cannot_hunt_or_guide():
    game = make_game("forest", party=[pc("Wren"), pc("Osk", 0, traits="guide hunter")])
    assert chance(game.copy().hunt(rolls=QUIET), "hunt") == 1
    assert chance(step(game.copy(), "N"), "navigation") == 1
    for _ in range(3):
        game.camp(rolls=QUIET)
    sleep(game, heal=2)
    assert game.party.hp["Osk"] == 2


@both
def test_m10_with_no_pc_out_there_are_no_watches(rules):
    party = [pc("Wren", status="home"), {"name": "Porter", "kind": "hireling"}]
    game = make_game(rules=rules, party=party)
    assert [action.name for action in game.actions if action.available] == []
    with refused(game, "No PC is out"):
        game.camp()


def test_m10_any_consumable_can_be_carried():
    game = make_game(settings={"supplies.rope": 2})
    game.change_supplies({"Lamp oil": 3}, rope=-1, torch=1)
    assert game.supplies == {"rations": 20, "wood": 10, "torches": 6, "rope": 1, "lamp oil": 3}


@both
def test_m15_an_encounter_has_number_distance_and_reaction(rules):
    game = make_game(rules=rules, tables=table("wilds", "Wolves"))
    report = game.camp(rolls=MEET | {"number": 4, "distance": 3, "reaction": 12})
    assert names(report)[1:] == ["table", "number", "distance", "reaction"]
    met = game.open_encounter
    assert (met.number, met.distance, met.reaction) == (4, "middling", "friendly")


@pytest.mark.parametrize(
    ("entry", "result", "number"),
    [
        ("2d4 wolves and d6 cubs", "5 wolves and 2 cubs", 5),
        ("A bear", "A bear", 1),
        ("Three hags", "Three hags", 3),
        ("12 pilgrims", "12 pilgrims", 12),
        ("Antlered men", "Antlered men", 5),
    ],
)
def test_m15_the_entry_says_how_many_where_it_can(entry, result, number):
    game = make_game(tables=table("wilds", entry))
    met = game.camp(rolls=MEET | {"number": 5, "amount": 2}).encounter
    assert (met.result, met.number) == (result, number)


def test_m15_its_tables_can_be_replaced():
    tables = table("distance", "d4x10 yards") + table("reaction", "Sulky")
    met = make_game(tables=tables).force_encounter("A bear", rolls={"amount": 30}).encounter
    assert (met.distance, met.reaction) == ("30 yards", "Sulky")


@both
@pytest.mark.parametrize("outcome", ["avoided", "parleyed", "fought", "omen"])
def test_m15_it_blocks_the_next_watch_until_the_gm_ends_it(rules, outcome):
    game = make_game(rules=rules)
    game.camp(rolls=MEET)
    assert list(game.encounters.outcome) == ["open"]
    for blocked in game.camp, game.interact, game.force_encounter, lambda: game.downtime(1):
        with refused(game, "An encounter is open"):
            blocked()
    game.resolve(outcome, damage={"Wren": 3})
    assert game.open_encounter is None
    row = game.encounters.loc[1]
    assert (row.day, row.watch, row.hex) == (1, game.rules.watches[0], "0505")
    assert (row.outcome, row.damage, game.party.hp["Wren"]) == (outcome, 3, 5)


def test_m15_a_resolve_is_all_or_nothing():
    game = make_game()
    with refused(game, "No encounter is open"):
        game.resolve("fought")
    game.force_encounter()
    with refused(game, "called “Osc”"):
        game.resolve("fought", damage={"Wren": 3, "Osc": 1})


def test_m16_what_there_is_gets_used_and_the_shortfall_is_no_debt():
    game = make_game(settings={"rations": 1, "wood": 1, "torches": 1})
    told = str(sleep(game))
    assert "Hungry: 1 ration short." in told
    assert "No fire: 1 wood short." in told
    assert game.supplies == {"rations": 0, "wood": 0, "torches": 0}
    assert game.state.lacks == ("hungry", "no fire")
    short = game.resources.query("shortfall > 0")
    assert short[["resource", "change", "shortfall", "reason"]].to_numpy().tolist() == [
        ["rations", 0, 1, "hungry"],
        ["wood", 0, 1, "no fire"],
    ]
    assert list(game.party.hp) == [8, 2]
    game.change_supplies(rations=2, wood=3)
    assert game.supplies["rations"] == 2
    sleep(game)
    assert game.state.lacks == ()


def test_m16_one_function_spends_numbers_or_arrays():
    assert (take(2, 3), take(5, 1)) == ((0, 1), (4, 0))
    left, short = take(np.array([9, 2, 0]), 3)
    assert (list(left), list(short)) == ([6, 0, 0], [0, 1, 3])
