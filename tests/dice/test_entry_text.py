"""Which dice in an entry are rolled, and how many creatures it gives."""

import re

import pytest

import hexnb
from hexnb import WorldError
from hexnb.dice import check_dice
from hexnb.dice.entry_text import inserts
from hexnb.dice.patterns import IN_TEXT
from hexnb.generate.tables import stock_book, texts
from hexnb.world import stock
from tests.rules.scenes import table
from tests.worlds import make_game, make_world

FROM_THE_NUMBER_TABLE = 4
SAME = None


def meet(entry, **rolls):
    game = make_game(tables=table("wilds", entry))
    return game.force_encounter(rolls={"number": 4, "amount": 6} | rolls)


@pytest.mark.parametrize(
    ("entry", "result", "number"),
    [
        ("Ogre (AC 5 [14], HD 4+1, club 1d10, ML 10)", SAME, 1),
        ("Ogre AC: 5, THAC0 15 [+4], Att 1 × club (1d10)", SAME, 1),
        ("Ogre, tree trunk 1d10", SAME, 1),
        ("[[0507]] lair: a troll, claws 1d6/1d6", SAME, 1),
        ("[[0507]] lair", SAME, FROM_THE_NUMBER_TABLE),
        ("Lair: 3 trolls", SAME, 3),
        ("Wolves: a hungry pack", SAME, FROM_THE_NUMBER_TABLE),
        ("Wolves (AC 7 [12], bite 1d6)", SAME, FROM_THE_NUMBER_TABLE),
        ("Wolf 6 HP, 12 STR, 14 DEX, 8 WIL, bite (d8)", SAME, 1),
        ("Bandit, sword (d8)", SAME, 1),
        ("Bandits with cudgels (d6)", SAME, FROM_THE_NUMBER_TABLE),
        ("A wolf (d8)", SAME, 1),
        ("Owlbear. HP 59 (7d10 + 21). Hit: 10 (1d10 + 5) piercing damage", SAME, 1),
        ("Ghoul (AC 6, paralysis 2d4 turns)", SAME, 1),
        ("A drake, breath 3d6 fire, tail 1d6 plus trip", SAME, 1),
        ("A pit: 2d6 falling damage, and lose d4 STR", SAME, 1),
        ("A hermit: roll 1d6 for his mood", SAME, 1),
        ("A dyer in slate (#483D8B) and violet (#9400D3)", SAME, 1),
        ("5 (2d4) wolves", SAME, 5),
        ("Wolves (2d4)", "Wolves (4)", 4),
        ("Wolf: 2d4", "Wolf: 4", 4),
        ("Beetle, Fire (1d8)", "Beetle, Fire (4)", 4),
        ("Wolves (2d4) and bears (1d6)", "Wolves (4) and bears (6)", 4),
        ("A pack of wolves (2d4)", "A pack of wolves (4)", 4),
        ("A ship with a crew of d4+1", "A ship with a crew of 4", 4),
        ("1d4 fire beetles (1d6)", "4 fire beetles (1d6)", 4),
        ("1d4 gold dragons", "4 gold dragons", 4),
        ("2d4 Wölfe", "4 Wölfe", 4),
        ("1d4+1 goblins (HP 1d6)", "4 goblins (HP 1d6)", 4),
        ("Goblins (2d4, AC 6, spear 1d6)", "Goblins (4, AC 6, spear 1d6)", 4),
        ("1d4 thugs, AC 6, sword 1d8, with 3d6 gp", "4 thugs, AC 6, sword 1d8, with 6 gp", 4),
        ("A pedlar with 2d6 x 3 gp", "A pedlar with 6 gp", 1),
        ("A bear 1d6x2' away, with 3d6sp", "A bear 6' away, with 6sp", 1),
        ("Orc (AC 6, No. App. 2d6, Dmg 1d6)", "Orc (AC 6, No. App. 4, Dmg 1d6)", 4),
        ("Orc, AC 6 [13], NA 2d4 (1d6), TT D", "Orc, AC 6 [13], NA 2d4 (4), TT D", 4),
        ("1d4 orcs (AC 6, NA 2d4)", "4 orcs (AC 6, NA 2d4)", 4),
        ("1d6–1 orcs", "4 orcs", 4),
        ("Orcs (1d6–1)", "Orcs (4)", 4),
        ("2d4! rats", "4 rats", 4),
        ("4d4kh2 rats", "4 rats", 4),
        ("(d4+1)x2 orcs", "4 orcs", 4),
        ("Orcs: (d8+1)/2", "Orcs: 4", 4),
        ("d4 x d6 orcs", "4 orcs", 4),
        ("2+d6 orcs with 2 x d6 gp", "4 orcs with 6 gp", 4),
        ("Wolves, 2d4! They attack", "Wolves, 4! They attack", 4),
        ("Wolves 2d4 - 3 are pups", "Wolves 4 - 3 are pups", 4),
        ("Bear 2 x 1d6", SAME, 1),
        ("Bear, claw (1d3)/1 bite (1d6)", SAME, 1),
        (r"A sign: \(2d4+1)x10 paces", "A sign: (2d4+1)x10 paces", 1),
        ("A troll (HP [6d8])", "A troll (HP 6)", 1),
        (r"A spring that heals \1d6+1d4 wounds", "A spring that heals 1d6+1d4 wounds", 1),
        (r"A sign: \[2d6]", "A sign: [2d6]", 1),
    ],
)
def test_only_a_count_is_rolled(entry, result, number):
    report = meet(entry)
    assert (report.encounter.result, report.encounter.number) == (result or entry, number)


def test_one_creature_with_statistics_rolls_no_number():
    report = meet("Ogre (AC 5 [14], club 1d10)")
    assert not {"number", "amount"} & {roll.name for roll in report.rolls}


@pytest.mark.parametrize(
    ("entry", "shown"),
    [
        ("2d4 wolves (bite 1d6) and 3d6 gp", "4 (2d4) wolves (bite 1d6) and 6 (3d6) gp"),
        ("Wolves (2d4)", "Wolves (2d4 = 4)"),
    ],
)
def test_the_gm_reads_the_dice_beside_their_total(entry, shown):
    assert meet(entry).encounter.with_dice == shown


def test_hazards_weather_and_distance_follow_the_same_rule():
    tables = table("weather", "Hail for 2d4 hours (1d4 damage)") + table("distance", "2d6 yards")
    tables += table("hazards", "Rockfall: 2d6 damage, and d6 rations are lost")
    game = make_game(rules="three-watch", tables=tables + table("plains hazards", "[hazards]"))
    assert re.fullmatch(r"Hail for \d hours \(1d4 damage\)", game.state.weather.text)
    report = game.explore(rolls={"event": 2, "amount": 3})
    assert "Rockfall: 2d6 damage, and 3 rations are lost" in str(report)
    assert game.force_encounter("A hare", rolls={"amount": 7}).encounter.distance == "7 yards"


@pytest.mark.parametrize("entry", ["2d4 [bandts]", "AC 5 [bandts]", "[0507]", "[14]"])
def test_a_mistyped_call_is_still_refused(entry):
    with pytest.raises(WorldError, match="There is no table"):
        make_world(tables=table("wilds", entry) + table("bandits", "thugs"))


def test_only_dice_that_are_rolled_must_be_within_the_limits():
    check_dice("A god (HP 200d10)")
    assert inserts("20d6kh3 rats and d1000 x d1000 ants") == ()
    with pytest.raises(hexnb.HexnbError, match="too many dice"):
        check_dice("200d10 ants")


def test_all_dice_in_the_stock_tables_are_rolled_but_for_harm_and_healing():
    books = stock.tables(), stock_book(), hexnb.sample_world().own.tables
    for row in (row for book in books for written in book for row in written.rows):
        # A creature's attack is copied as it stands.
        for text in (texts(row) | {"attack": ""}).values():
            rolled = [insert.text for insert in inserts(text) if insert.kind != "table"]
            kept = re.findall(r"\S+(?= damage| HP)", text)
            counts = [dice for dice in IN_TEXT.findall(text) if dice not in kept]
            assert rolled == counts, text
