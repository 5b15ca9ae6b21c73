"""`game.roll`."""

import pytest

import hexnb
from tests.worlds import make_game, make_world

TABLES = [
    {"table": "treasure", "roll": "1-3", "result": "2d6x10 gp and [gem]", "notes": "Buried."},
    {"table": "treasure", "roll": "4", "result": "The Crown", "uses": 1, "then": "gain 1 rations"},
    {"table": "gem", "roll": "1-6", "result": "an opal"},
    {"table": "gem", "roll": "1-6", "result": "a moonstone", "when": "night"},
    {"table": "d66", "roll": "1", "result": "Always this"},
]


@pytest.fixture
def game():
    return make_game(tables=TABLES)


def test_dice_give_a_total_and_their_faces(game):
    roll = game.roll("4d6kh3")
    total, *kept, dropped = map(
        int, roll.text.translate(str.maketrans("(),", "   ")).replace("dropping", "").split()
    )
    assert roll.total == total == sum(kept)
    assert (len(kept), dropped <= min(kept)) == (3, True)
    assert game.roll("2d6 + 1", rolls={"dice": 9}).text == "9"


def test_a_table_gives_its_entry_rolled(game):
    roll = game.roll("Treasure", rolls={"table": 2, "amount": 70})
    assert (roll.total, roll.text, roll.notes) == (2, "70 gp and an opal", ("Buried.",))
    assert game.roll("[treasure] + 2", rolls={"table": 2}).text == "The Crown"
    assert game.roll("[d66]").text == "Always this"
    assert game.roll("d66").total >= 11


def test_rolls_differ_and_a_seed_reproduces_them_whatever_is_played(game):
    other = game.copy()
    first = [game.roll("d100").total for _ in range(8)]
    other.pass_time(3)
    assert [other.roll("d100").total for _ in range(8)] == first
    assert len(set(first)) > 4


def test_it_shifts_no_other_die(game):
    other = game.copy()
    for _ in range(3):
        game.roll("wilds")
        assert repr(game.force_encounter()) == repr(other.force_encounter())
        game.roll("d6")
        assert repr(game.resolve("avoided")) == repr(other.resolve("avoided"))
    assert game.state == other.state


def test_undo_and_redo_pass_over_it(game):
    game.pass_time(1)
    game.note("Hello")
    game.undo_edit()
    after = game.state
    game.roll("d6")
    game.undo()
    game.roll("d8")
    game.redo()
    game.redo_edit()
    assert game.state == after
    assert list(game.log.action) == ["begin", "pass_time", "note", "roll", "roll"]


def test_it_outdates_nothing_in_another_notebook_and_is_saved(tmp_path):
    with hexnb.Campaign.create(tmp_path / "a.hexnb", make_world()) as game:
        with hexnb.Campaign.open(game.path) as other:
            seen = other.revision
            rolls = [game.roll("d1000").total, other.roll("d1000").total]
            other.act("pass_time", watches=1, seen=seen)
        frame = game.rolls.query("name == 'free roll'")
        assert list(frame.value) == rolls


def test_when_applies_as_in_the_open_encounters_own_watch(game):
    game.pass_time(3)
    assert game.roll("gem").text == "a moonstone"
    game.night_camp(rolls={"encounter": 1})
    assert game.open_encounter
    assert (game.watch, game.roll("gem").text) == ("morning", "a moonstone")
    assert game.log.watch.iloc[-1] == "night"


def test_it_spends_no_use_and_has_no_effect_but_skips_what_play_used_up(game):
    state = game.state
    for _ in range(2):
        roll = game.roll("treasure", rolls={"table": 4})
        assert (roll.text, roll.notes[0]) == ("The Crown", "Not carried out: gain 1 rations")
    assert game.state == state
    game.force_encounter(table="treasure", rolls={"table": 4})
    game.resolve("fought")
    assert "opal" in game.roll("treasure", rolls={"table": 4}).text


def test_it_is_in_search_but_not_in_the_players_view_or_a_rerun(game):
    game.pass_time(1)
    known = game.player_view().known
    game.roll("gem")
    assert game.search("opal").kind.tolist() == ["roll", "table"]
    assert game.player_view().known == known
    again = hexnb.rerun(game)
    assert again.parting is None
    assert list(again.log.action) == ["begin", "pass_time"]


@pytest.mark.parametrize(
    ("what", "rolls", "why"),
    [
        ("tresure", None, "Did you mean “treasure”"),
        ("2d6+", None, "is not dice"),
        ("101d6", None, "too many dice"),
        *((what, None, "Give dice, such as") for what in ("", "12", None)),
        ("d6", {"dice": 7}, "can't come up 7"),
        ("d6", {"table": 1}, "No roll is called “table”"),
    ],
)
def test_a_faulty_one_is_refused_and_not_logged(game, what, rolls, why):
    with pytest.raises(hexnb.HexnbError, match=why):
        game.roll(what, rolls=rolls)
    assert len(game.log) == 1
