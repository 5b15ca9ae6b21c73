"""Reports read well aloud."""

import random
import re

import pytest

import hexnb
from tests.rules.scenes import RULESETS, feature, play_one, sleep, table
from tests.worlds import make_game


def test_a_move_is_told_die_by_die():
    game = make_game("forest", tables=table("wilds", "[beasts]") + table("beasts", "2d4 wolves!"))
    rolls = {"navigation": 4, "encounter": 1, "forage": 2, "number": 5}
    report = game.move("N", rolls=rolls | {"distance": 1, "reaction": 2})
    assert str(report).splitlines() == [
        "Day 1, morning: Move N",
        "  Navigation, d6: lost on 1. Rolled 4: on course.",
        "  The party enters 0504 (forest): 1 of 2 watches.",
        "  Encounter, d6: encounter on 1. Rolled 1: encounter.",
        "  Forage, d6: wood on 1–3. Rolled 2: wood.",
        "  +1 wood (forage): 11 in all.",
        "  Table, d1: the wilds table. Rolled 1.",
        "  Table, d1: the beasts table. Rolled 1.",
        "  Number, 2d4: wolves. Rolled 5.",
        "  Distance, d6. Rolled 1: near.",
        "  Reaction, 2d6. Rolled 2: hostile.",
        (
            "  Encounter: 5 (2d4) wolves! Number 5, distance near, reaction hostile; "
            "the party is surprised."
        ),
    ]


def test_an_encounters_end_is_told_under_its_own_watch():
    game = make_game(tables=table("wilds", "A bear"))
    sleep(game, encounter=1)
    assert game.reroll_encounter().heading == "Day 1, night: Encounter rerolled"
    assert str(game.resolve("Fought", damage={"Wren": 3, "Osk": 0})).splitlines() == [
        "Day 1, night: Encounter fought",
        "  Fought: A bear.",
        "  Wren loses 3 HP: 5/8.",
    ]


def test_a_feature_is_read_aloud_only_once():
    game = make_game(features=[feature("Well", read_aloud="It hums.")])
    told = [game.explore("Well", rolls={"encounter": 6}).told[0].text for _ in range(2)]
    assert told == ["The party reaches Well. “It hums.”", "The party stays at Well."]


def test_users_text_stays_text():
    report = make_game().force_encounter("<img src=x onerror=alert(1)> & $5 or $10")
    html = report._repr_html_()
    assert "<img" not in html
    assert "&lt;img src=x onerror=alert(1)&gt; &amp; $5 or $10" in html


@pytest.mark.parametrize("rules", RULESETS)
def test_every_line_of_a_long_game_is_a_finished_sentence(rules):
    game = hexnb.Campaign.create(None, hexnb.sample_world(), rules, seed=5)
    chance = random.Random(5)
    for _ in range(400):
        for fact in play_one(game, chance.choice).told:
            assert re.search(r"[.!?…]'?[”)]?$", fact.text), fact.text
            assert not re.search(r"\[|None|[.…]\.|  |: \d*d\d|\(\)", fact.text), fact.text


def test_an_encounters_report_gives_the_notes_of_the_entries_rolled():
    tables = [
        {"table": "wilds", "roll": "1", "result": "A [bailiff]", "notes": "Crabs in a coat"},
        {"table": "bailiff", "roll": "1", "result": "tall bailiff", "notes": "From 0101."},
    ]
    game = make_game(tables=tables)
    lines = [fact.text for fact in game.force_encounter().told]
    assert lines[-2:] == ["The table's note: Crabs in a coat.", "The table's note: From 0101."]
    game.resolve("avoided")
    assert b"Crabs" not in game.player_view().to_json()
