"""M10, M13 and M14: the roster, sessions, expeditions, roles and rumors."""

import random

import pandas as pd
import pytest

import hexnb
from tests.rules.scenes import QUIET, RULESETS, pc, play_one, refused, seen, sleep, step
from tests.worlds import make_game

ROSTER = [pc(f"PC {n}", status="home") for n in range(1, 13)]
RUMORS = [{"text": f"Tale {word}", "truth": "no"} for word in ("one", "two", "three")]


def test_m10_four_of_twelve_pcs_turn_up_and_the_map_stays_shared():
    game = make_game(party=ROSTER)
    game.start_expedition(["PC 1", "PC 2", "PC 3", "PC 4"], start="0202", supplies={"rations": 12})
    step(game, "S")
    sleep(game)
    assert (game.hex, game.supplies["rations"]) == ("0203", 8)
    game.end_expedition()
    assert set(game.party.status) == {"home"}
    game.start_expedition(["PC 4", "PC 12"], start="0808")
    assert list(game.party.index[game.party.status == "out"]) == ["PC 4", "PC 12"]
    assert {"0204", "0809"} <= seen(game)


def test_m10_an_expedition_needs_a_living_pc_and_the_last_one_home():
    game = make_game(party=[pc("Wren"), pc("Gone", status="dead"), pc("Mule", kind="mount")])
    with refused(game, "The dead can't go"):
        game.start_expedition(["Wren", "Gone"])
    with refused(game, "at least one PC"):
        game.start_expedition(["Mule"])
    with refused(game, "No expedition is out"):
        game.end_expedition()
    game.start_expedition()
    with refused(game, "Expedition 1 is still out"):
        game.start_expedition()


def test_sessions_and_expeditions_are_columns_in_the_frames():
    game = make_game()
    game.start_session()
    game.start_expedition()
    sleep(game)
    game.end_session()
    game.start_session()
    sleep(game, encounter=1)
    game.resolve("avoided")
    game.end_expedition()
    game.end_session()
    game.change_supplies(rations=1)
    ledger = game.resources.query("resource == 'rations'")[["session", "expedition"]]
    assert ledger.fillna(0).to_numpy().tolist() == [[0, 0], [1, 1], [2, 1], [0, 0]]
    assert tuple(game.encounters.loc[1, ["session", "expedition"]]) == (2, 1)
    with refused(game, "No game session"):
        game.end_session()


def test_m13_one_player_may_hold_several_roles_and_they_hold_through_a_session():
    game = make_game()
    game.assign_roles(caller="Ann", mapper="Ann", quartermaster="Bo")
    game.start_session()
    game.assign_roles(chronicler="Cy")
    assert game.roles == {
        "caller": "Ann",
        "mapper": "Ann",
        "quartermaster": "Bo",
        "chronicler": "Cy",
    }
    with refused(game, "Roles hold for a game session"):
        game.assign_roles(caller="Bo")
    with refused(game, "Roles hold for a game session"):
        game.rotate_roles()


def test_m13_rotation_is_offered_once_between_expeditions():
    game = make_game()
    game.assign_roles(caller="Ann", mapper="Bo", quartermaster="Cy", chronicler="Di")
    game.start_expedition()
    with refused(game, "between expeditions"):
        game.rotate_roles()
    assert game.prompts == []
    game.end_expedition()
    assert [prompt.name for prompt in game.prompts] == ["rotate_roles"]
    game.rotate_roles()
    assert list(game.roles.values()) == ["Bo", "Cy", "Di", "Ann"]
    assert game.prompts == []


def test_m13_the_mappers_pins_and_the_chroniclers_report_are_kept():
    game = make_game()
    game.pin("0909", "Smoke")
    with refused(game, "no expedition to report on"):
        game.write_report("Nothing")
    game.start_expedition()
    game.write_report("# We lived")
    prep = game.journal.now.prep
    assert (prep.pins[game.world.cell("0909")], prep.reports[1]) == ("Smoke", "# We lived")


@pytest.mark.parametrize("status", ["confirmed", "false", "stale"])
def test_m14_status_is_the_partys_belief_and_leaves_the_truth_alone(status):
    game = make_game()
    game.hear_rumor("Gold in the mere", truth=False, hex="0101", source="a drover")
    row = game.rumors.iloc[0]
    assert (row.status, row.source, row.heard, row.hex) == ("pending", "a drover", 1, "0101")
    assert pd.isna(row.settled)
    game.downtime(2)
    game.mark_rumor("mere", status)
    assert tuple(game.rumors.iloc[0][["status", "settled", "truth"]]) == (status, 3, "false")
    game.mark_rumor(game.rumors.index[0], "pending")
    assert game.rumors.settled.isna().all()


def test_m14_dealing_never_repeats_a_rumor():
    game = make_game(rumors=[*RUMORS, {"text": "Old news", "heard": "yes"}])
    game.deal_rumor(rolls={"rumor": 3})
    assert list(game.rumors.text) == ["Old news", "Tale three"]
    game.deal_rumor()
    game.deal_rumor()
    assert game.rumors.text.nunique() == 4
    with refused(game, "heard every rumor"):
        game.deal_rumor()
    with refused(game, "3 rumors say “tale”"):
        game.mark_rumor("tale", "false")


def test_m14_a_rumor_can_be_pinned_in_the_fog_and_reaching_it_prompts_the_gm():
    game = make_game(rumors=RUMORS)
    game.hear_rumor("Tale one")
    game.pin_rumor("Tale one", "0503")
    assert "0503" not in seen(game)
    step(game, "N")
    assert game.prompts == []
    assert "A rumor points to 0503" in str(step(game, "N"))
    (prompt,) = game.prompts
    game.act(prompt.choices[1].name, **prompt.choices[1].params)
    assert (list(game.rumors.status), game.prompts) == (["false"], [])


def test_m14_an_old_rumor_is_offered_as_stale():
    game = make_game()
    game.hear_rumor("Wolves")
    game.downtime(29)
    assert game.prompts == []
    game.downtime(1)
    assert [choice.params["status"] for choice in game.prompts[0].choices] == ["stale"]


def test_a_rename_breaks_nothing():
    game = make_game()
    id = game.party.id["Wren"]
    game.update_member("Wren", name="Wren the Red")
    game.add_member("Wren", hp=3)
    game.change_hp("Wren the Red", -1)
    assert game.party.hp.to_dict() == {"Wren the Red": 7, "Osk": 2, "Wren": 3}
    assert game.party.id["Wren the Red"] == id != game.party.id["Wren"]


@pytest.mark.parametrize("rules", RULESETS)
def test_a_weekly_open_table_plays_for_a_year(rules):
    chance = random.Random(1)
    game = hexnb.Campaign.create(None, hexnb.sample_world(), rules, seed=3)
    town = game.hex
    for row in ROSTER:
        game.add_member(**row)
    for _ in range(52):
        day = game.day
        game.start_session()
        going = [row["name"] for row in chance.sample(ROSTER, 4)]
        game.start_expedition(going, start=town, supplies={"rations": 12, "wood": 6})
        while game.day < day + 2 or game.open_encounter:
            play_one(game, chance.choice)
        game.end_expedition()
        game.end_session()
        game.downtime(day + 7 - game.day, heal=True, rolls=QUIET)
    assert (game.day, game.season) == (365, "spring")
    assert list(game.weather.day) == list(range(1, 366))
    assert set(game.log.session.dropna()) == set(range(1, 53))
    assert game.resources.groupby("resource").change.sum().to_dict() == game.supplies
    assert game.factions.groupby("faction").size().unique().tolist() == [365]
