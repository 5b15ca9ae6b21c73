"""The GM's last word."""

import pytest

from tests.rules.scenes import (
    QUIET,
    crossed,
    feature,
    known,
    names,
    refused,
    seen,
    sleep,
    step,
    table,
)
from tests.worlds import make_game

FEATURES = [
    feature("Tower", seen_as="A stump"),
    feature("Mill", hex="0101"),
    feature("Vault", "secret", "0101"),
]
RULINGS = {
    "place": ("0101",),
    "pass_time": (2,),
    "change_supplies": ({"rope": 1},),
    "change_hp": ("Wren", -1),
    "add_member": ("Ida",),
    "remove_member": ("Osk",),
    "set_travel": ("horse",),
    "reveal_hex": ("0101",),
    "hide_hex": ("0504",),
    "reveal_feature": ("Vault",),
    "hide_feature": ("Tower",),
    "name_feature": ("Tower",),
    "grant_clue": ("Vault",),
    "force_encounter": (),
    "hear_rumor": ("Wolves",),
    "start_session": (),
    "start_expedition": (),
}


@pytest.fixture
def game():
    return make_game(features=FEATURES, tables=table("ghosts", "A ghost"))


@pytest.mark.parametrize("ruling", RULINGS)
def test_each_ruling_is_one_entry_that_can_be_undone_and_redone(game, ruling):
    before = game.state
    assert getattr(game, ruling)(*RULINGS[ruling]).told
    after = game.state
    assert (after != before, list(game.log.action)) == (True, ["begin", ruling])
    game.undo()
    assert game.state == before
    game.redo()
    assert game.state == after


def test_placing_the_party_takes_no_time_and_ends_a_crossing():
    game = make_game("swamp")
    step(game, "N")
    game.place(101)
    assert (game.hex, game.watch, game.state.position.origin) == ("0101", "afternoon", None)
    assert crossed(game) == {"0505", "0101"}


def test_passing_time_costs_and_risks_nothing(game):
    assert names(game.pass_time(2, days=1)) == []
    assert (game.day, game.watch, game.supplies["rations"]) == (2, "evening", 20)


def test_supplies_stop_at_zero_and_the_ledger_gives_the_reason(game):
    assert "had only 20 rations" in repr(game.change_supplies(rations=-25, wood=2, reason="flood"))
    rows = game.resources.tail(2)[["change", "balance", "reason", "shortfall"]]
    assert rows.to_numpy().tolist() == [
        [-20, 0, "flood", 0],
        [2, 12, "flood", 0],
    ]
    with refused(game, "carries no “rashions”. Did you mean “rations”"):
        game.change_supplies(wood=1, rashions=-1)


def test_hp_stops_at_the_maximum(game):
    game.change_hp("osk", 99)
    assert game.party.hp["Osk"] == 9
    with refused(game, "10 HP is over Osk's maximum of 9"):
        game.update_member("Osk", hp=10)
    game.update_member("Osk", max_hp=4)
    assert game.party.hp["Osk"] == 4


@pytest.mark.parametrize("traits", ["Guide, map", ["Guide", "map"]])
def test_a_new_member_counts_at_once(traits):
    game = make_game("swamp")
    game.add_member("Ida", kind="Hireling", traits=traits)
    assert "navigation" not in names(step(game, "N"))
    with refused(game, "already called “ida”"):
        game.add_member("ida")


def test_revealing_and_hiding_hexes(game):
    game.reveal_hex("0101", 1)
    assert ({"0101", "0102", "0201"} <= seen(game), known(game)) == (True, {"Tower"})
    game.reveal_hex("0101", features=True)
    assert known(game) == {"Tower", "Mill"}
    game.hide_hex("0505", 9)
    assert (seen(game), known(game)) == ({"0505"}, {"Tower"})
    with refused(game, "own hex"):
        game.hide_hex("0505")


def test_a_hidden_feature_stays_hidden_from_sight_but_not_from_a_search(game):
    game.hide_feature("Tower")
    game.camp(rolls=QUIET)
    assert known(game) == set()
    game.explore(rolls=QUIET)
    assert known(game) == {"Tower"}


def test_forcing_rerolling_and_dismissing_an_encounter(game):
    assert game.force_encounter(table="ghosts").encounter.result == "A ghost"
    assert game.reroll_encounter(rolls={"distance": 6}).encounter.distance == "far"
    game.dismiss_encounter()
    game.force_encounter("d4 trolls", rolls={"number": 3})
    assert game.encounters[["result", "outcome"]].to_numpy().tolist() == [
        ["A ghost", "dismissed"],
        ["3 trolls", "open"],
    ]
    assert game.watch == "morning"


def test_correcting_a_past_encounter_however_long_ago(game):
    for _ in range(25):
        game.force_encounter("A bear")
        game.resolve("avoided", seen_as="a shape")
    game.correct_encounter(game.encounters.index[0], outcome="fought", result="A boar")
    row = game.encounters.loc[1]
    assert (row.result, row.outcome, row.seen_as) == ("A boar", "fought", "a shape")
    with refused(game, "no encounter 26"):
        game.correct_encounter(26, outcome="omen")


def test_correcting_todays_fight_gives_back_the_rest(game):
    game.camp(rolls={"encounter": 1})
    game.resolve("fought")
    game.correct_encounter(1, outcome="parleyed")
    game.camp(rolls=QUIET)
    game.camp(rolls=QUIET)
    assert "heal" in names(sleep(game))


def test_a_note_goes_in_the_log(game):
    game.note("Wren owes the ferryman.", hex="0101")
    assert tuple(game.log.iloc[-1][["text", "history"]]) == ("Wren owes the ferryman.", "prep")
