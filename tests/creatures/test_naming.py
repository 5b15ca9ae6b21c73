import pytest

from hexnb.dice import plurals
from hexnb.world.creature_mentions import mentions
from hexnb.world.creature_stats import hp_dice, number_appearing, xp_of
from hexnb.world.creatures import Creature
from hexnb.world.rows import Rows

NAMES = "Wolf|Dire Wolf|Giant|Rat|Bear, Black|Goblins|Man-at-arms|Sheep|Eel|Will-o'-wisp|Cyclops"
BESTIARY = Rows.of(
    [
        *(Creature(name=name) for name in NAMES.split("|")),
        Creature(name="Homunculus", plural="Homunculi"),
        Creature(name="Ogre", extra={"Aliases": "brute"}),
    ]
)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("3 wolves and 2 DIRE WOLVES", [("Wolf", "3"), ("Dire Wolf", "2")]),
        ("2 giant rats", [("Rat", "2")]),
        ("A child leading a blind giant", [("Giant", "1")]),
        ("A pack of wolves", [("Wolf", "")]),
        ("a pack of 7 **wolves**", [("Wolf", "7")]),
        ("Wolves (5), a black bear", [("Wolf", "5"), ("Bear, Black", "1")]),
        ("5 hunters with wolves", [("Wolf", "")]),
        ("2d4 [[Wolf|greycoats]] at [[Wolf Den]]", [("Wolf", "2d4")]),
        ("a goblin; three men-at-arms", [("Goblins", "1"), ("Man-at-arms", "3")]),
        ("a pair of will-o’-wisps, 1,200 sheep", [("Will-o'-wisp", "2"), ("Sheep", "1200")]),
        (
            "2 cyclopes, 4 homunculi, 3 brutes",
            [("Cyclops", "2"), ("Homunculus", "4"), ("Ogre", "3")],
        ),
        ("Eel-wives, pirates, a werewolf and a wolf's skull", []),
    ],
)
def test_what_a_text_names(text, named):
    assert [(m.creature.name, m.number) for m in mentions(BESTIARY, text)] == named


@pytest.mark.parametrize(
    "pair",
    [
        *("wolf/wolves", "Harpy/Harpies", "zombie/zombies", "witch/witches", "fox/foxes"),
        *("horse/horses", "axe/axes", "toll man/toll men", "shaman/shamans", "ox/oxen"),
        *("eel-wife on stilts/eel-wives on stilts", "sheep/sheep", "ring of fire/rings of fire"),
    ],
)
def test_plurals(pair):
    one, many = pair.split("/")
    assert (plurals.plural(one), plurals.singular(many), plurals.singular(one)) == (many, one, one)


@pytest.mark.parametrize(
    ("hp", "hd", "dice"),
    [
        *(("9", "3", "9"), ("9 (2d8)", "", "2d8"), ("2d8 + 2 (11)", "", "2d8+2")),
        *(("4 HP", "", "4"), ("2–12", "", "d11+1"), ("1,000", "", "1000"), ("varies", "", "")),
        *(("", "2", "2d8"), ("", "3+1**", "3d8+1"), ("", "1−1", "1d8-1"), ("", "4* (18hp)", "4d8")),
        *(("", "½", "d4"), ("", "1/2", "d4"), ("", "1hp", "1"), ("", "2d10", "2d10")),
        *(("", "3-7", "3d8"), ("", "", "")),
    ],
)
def test_hp_as_bestiaries_write_it(hp, hd, dice):
    assert hp_dice(Creature(name="Orc", hp=hp, extra={"Hit Dice": hd}), 8) == dice


@pytest.mark.parametrize("xp", ["1,100 XP", "1\u202f100", "1.100", "1100.0", "1.1E+03", "１１００"])
def test_xp_and_number_appearing(xp):
    orc = Creature(name="Orc", xp=xp, extra={"No. Appearing": "2d4 (1d6x10)"})
    assert (xp_of(orc), number_appearing(orc)) == (1100, "1d6x10")
