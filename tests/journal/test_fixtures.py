"""Campaigns saved by an earlier hexnb still open, read the same, and can be played on."""

import shutil
from pathlib import Path

import pytest

from hexnb import Campaign
from hexnb.rules.events import KINDS
from tests.fixtures.make_campaigns import play, play_house_rules
from tests.rules.scenes import QUIET, RULESETS, known, seen

pytestmark = pytest.mark.parametrize("rules", RULESETS)
ONLY_IN_THE_OTHER = {
    "four-watch": {"ConditionChanged", "FeatureOffered", "HazardMet", "ActionDeclared"},
    "three-watch": {"JourneyChanged"},
}


@pytest.fixture
def game(rules, tmp_path):
    saved = Path(__file__).parents[1] / "fixtures" / "format-1" / f"{rules}.hexnb"
    with Campaign.open(shutil.copy(saved, tmp_path)) as opened:
        yield opened


def test_the_script_uses_every_kind_of_event(rules):
    entries = play_house_rules(play(rules)).journal.entries(rolls=True)
    used = {type(fact.event).__name__ for entry in entries for fact in entry.facts}
    assert KINDS.keys() - used == {"PlayEvent", "PrepEvent"} | ONLY_IN_THE_OTHER[rules]


def test_format_1_reads_as_it_was_played(game, rules):
    four = rules == "four-watch"
    assert (game.rules.name, game.seed, game.world.config.name) == (rules, 7, "Fixture Väle")
    assert (game.day, game.watch, game.hex) == (18, "morning" if four else "early", "0505")
    assert game.supplies == {"rations": 10, "wood": 1 if four else 10, "torches": 5, "rope": 2}
    assert game.party[["hp", "fatigue", "status"]].to_numpy().tolist() == [
        [4, 0 if four else 1, "home"],
        [2, 0 if four else 1, "home"],
    ]
    assert list(game.encounters.outcome) == ["fought", *["parleyed"] * four, "dismissed"]
    assert tuple(game.encounters.loc[1, ["result", "seen_as"]]) == ("5 wargs", "grey shapes")
    assert tuple(game.rumors.iloc[0][["status", "source", "pin"]]) == ("false", "a drover", "0101")
    assert known(game) == {"Wizard's Tower", *["Cairn"] * (not four)}
    assert {"0101", "0102"} & seen(game) == {"0101"}
    assert (game.world.hexes.name["0101"], game.world.hexes.terrain["0909"]) == (
        "Bell Mere",
        "hills",
    )
    assert tuple(game.factions.iloc[-1][["day", "hex", "progress"]]) == (18, "0404", 2)
    assert (game.roles, len(game.weather)) == ({"caller": "Ann", "mapper": "Bo"}, 18)
    assert game.journal.now.prep.reports[1] == "# North\nWe lived."


def test_format_1_can_be_played_on_and_undone_to_its_start(game):
    game.redo()
    assert game.party.hp["Osk"] == 3
    game.start_expedition(["Wren"])
    game.camp(rolls=QUIET)
    game = game.copy()
    for _ in range(5):
        game.undo_edit()
    while game.journal.undoable("play"):
        game.undo()
    assert (game.day, game.supplies["rations"], len(game.party)) == (1, 3, 3)


def test_the_seed_still_gives_format_1s_dice(game, rules):
    assert list(play(rules).rolls.value) == list(game.rolls.value)
