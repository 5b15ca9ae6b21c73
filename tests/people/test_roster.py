import numpy as np
import pandas as pd
import pytest

import hexnb
from hexnb.exports.gazetteer import gazetteer
from tests.worlds import make_game

PARTY = [
    {
        "name": "Wren",
        "hp": 8,
        "Level": 3,
        "Experience": "1,250",
        "Class": "Ranger",
        "Move": "30 ft",
    },
    {"name": "Osk", "hp": 9, "Level": 1, "Class": "Cleric", "Move": "20 ft", "Wood": 99},
    {"name": "Ilse", "hp": 7, "Level": 9, "Class": "Bard", "status": "home", "Move": "-"},
]


@pytest.fixture
def game():
    return make_game(party=PARTY, settings={"encounter_chance": 0})


def told(game, formula):
    game.add_rule(on="camp", then=f'tell "=={{{formula}}}=="', id="probe")
    text = str(game.camp())
    game.undo()
    game.remove_rule("probe")
    return text.split("==")[1]


def test_every_column_is_in_the_frame(game):
    party = game.party
    assert party.level.tolist() == [3, 1, 9]
    assert party.xp.tolist() == [1250, pd.NA, pd.NA]
    assert party["class"].tolist() == ["Ranger", "Cleric", "Bard"]
    assert party.move.tolist() == [30, 20, pd.NA]


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("level", 3),
        ("lowest(level)", 1),
        ("total(members.level)", 4),
        ("lowest(members.move)", 20),
        ("total(xp)", 1250),
        ("count(class == 'cleric')", 1),
        ("1 * (class == 'cleric') + 2 * (members.class == 'bard') + 4 * (class != 'ranger')", 1),
        ("wood", 10),
        ("members.wood", 99),
    ],
)
def test_formulas_read_the_columns(game, formula, value):
    assert told(game, formula) == str(value)


def test_a_column_added_in_play_is_a_word_and_outlasts_reopening(tmp_path):
    game = make_game(path=tmp_path / "a.hexnb", settings={"encounter_chance": 0})
    game.update_member("Wren", stealth=np.int64(4), columns={"Ancestry": "Elf"})
    game.add_member("Dob", stealth="-1", ancestry="Dwarf", luck=1.5)
    game = hexnb.Campaign.open(game.path)
    assert game.party.ancestry.dropna().to_dict() == {"Wren": "Elf", "Dob": "Dwarf"}
    assert told(game, "lowest(stealth) + total(luck) + count(ancestry == 'elf')") == "1.5"
    game.update_member("Wren", stealth="")
    assert game.party.stealth.dropna().to_dict() == {"Dob": -1}
    assert b"Elf" not in game.player_view().to_json()


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"levle": 2}, "Did you mean “level”"),
        ({"level": "high"}, "Level holds numbers"),
        ({"columns": {"2nd": "x"}}, "with a letter"),
        ({"level": 3}, "changes nothing"),
    ],
)
def test_a_bad_value_is_refused(game, given, message):
    with pytest.raises(hexnb.RuleError, match=message):
        game.update_member("Wren", **given)


def test_an_award_adds_to_the_xp_column(game):
    game.award_xp(100)
    assert game.party.xp.tolist() == [1300, 50, pd.NA]
    game.update_member("Osk", XP=2000)
    game.award_xp(10)
    assert game.party.xp.tolist() == [1305, 2005, pd.NA]


def test_a_column_added_to_the_sheet_later_fills_only_blanks(game, tmp_path):
    game.update_member("Wren", level=4)
    game.export_world(tmp_path / "world")
    file = tmp_path / "world" / "party.csv"
    pd.read_csv(file, dtype=str).assign(Level=7, Luck=[1, 2, 3]).to_csv(file, index=False)
    game.update_world(tmp_path / "world")
    assert (game.party.level.tolist(), game.party.luck.tolist()) == ([4, 1, 9], [1, 2, 3])
    game.remove_member("Osk")
    game.add_member("Osk")
    assert game.party.luck.Osk is pd.NA


def test_a_forecast_reads_the_columns_as_play_does(game):
    def days():
        return game.forecast(["0506", "0507"]).mean_days

    usual = days()
    game.add_rule(
        on="move", when="lowest(level) < 2 and class == 'cleric'", dice="d6", hit="1-3", then="lost"
    )
    assert days() > usual
    game.update_member("Osk", level=2)
    assert days() == pytest.approx(usual)


@pytest.mark.parametrize(
    ("header", "cell", "number"),
    [
        ("load", "1.125", 1.125),
        ("load", "1,5 stone", 1.5),
        ("load", "3.0E+01", 30),
        ("load", "\uff13", 3),
        ("load", "−2", -2),
        ("load", "120' (40')", 120),
        ("xp", "12.000", 12000),
        ("xp", "1 250", 1250),
        ("xp", "1,200/2,000", 1200),
    ],
)
def test_numbers_as_sheets_hold_them(header, cell, number):
    assert make_game(party=[{"name": "Wren", header: cell}]).party[header].Wren == number


def test_search_finds_a_member_by_any_column():
    game = make_game()
    game.update_member("Wren", columns={"Class": "Beekeeper"})
    assert game.search("beekeeper")[["kind", "name"]].to_numpy().tolist() == [["member", "Wren"]]


def test_the_gazetteer_has_the_roster_and_the_loot(tmp_path):
    game = make_game(party=[{"name": "Wren", "Level": "2", "Oath": "<b>silence</b>"}])
    assert "Level</span> 2" in gazetteer(game.world)
    game.update_member("Wren", level=3)
    game.add_loot("120 gp")
    page = game.export_gazetteer(tmp_path / "g.html").read_text(encoding="utf-8")
    assert "Level</span> 3" in page
    assert "&lt;b&gt;silence" in page
    assert "Loot: 120 gp" in page
