"""Play and prep each have their own undo."""

import pandas as pd
import pytest

import hexnb
from tests.rules.scenes import QUIET, feature, refused, step, table, three
from tests.worlds import make_game, make_world


def key(game):
    return game.world.hexes.key["0101"]


def test_taking_back_watches_never_takes_back_an_edit_nor_the_other_way_round():
    game = make_game()
    step(game, "N")
    game.key_hex("0101", "Reeds.")
    step(game, "N")
    assert str(game.undo()) == "Undone: Move N"
    game.undo()
    assert (game.hex, key(game)) == ("0505", "Reeds.")
    game.redo()
    game.undo_edit()
    assert (game.hex, key(game)) == ("0504", "")
    game.redo_edit()
    game.redo()
    assert (game.hex, key(game)) == ("0503", "Reeds.")


def test_the_ends_of_both_histories():
    game = make_game()
    for call, words in [
        (game.undo, "nothing to undo"),
        (game.redo, "nothing to redo"),
        (game.undo_edit, "no edit to undo"),
        (game.redo_edit, "no edit to redo"),
    ]:
        with refused(game, words):
            call()


def test_new_play_ends_the_chance_to_redo_but_a_note_or_a_refusal_does_not():
    game = make_game()
    step(game, "N")
    game.undo()
    game.note("Hm.")
    with refused(game, "isn't night"):
        game.night_camp()
    assert game.journal.redoable("play") == "Move N"
    step(game, "S")
    assert (game.journal.undoable("play"), game.journal.redoable("play")) == ("Move S", None)


def test_undo_and_redo_are_unlimited_and_survive_a_restart(tmp_path):
    game = make_game()
    states = [game.state]
    for _ in range(700):
        game.pass_time(1)
        states.append(game.state)
    game.undo()
    game.copy(tmp_path / "a.hexnb").close()
    with hexnb.Campaign.open(tmp_path / "a.hexnb") as reopened:
        game = reopened.copy()
    game.redo()
    for state in reversed(states[:-1]):
        game.undo()
        assert game.state == state


def test_an_edit_changes_the_next_roll_and_never_the_past():
    game = make_game(tables=table("wilds", "A rat"))
    game.force_encounter()
    game.resolve("avoided")
    game.move("N", rolls=QUIET | {"forage": 1})
    before = game.state
    game.set_table("wilds", game.table("wilds").assign(result="A bat"))
    game.set_setting("forage_yield", 5)
    assert game.copy().state == before
    game.force_encounter()
    assert list(game.encounters.result) == ["A rat", "A bat"]


def test_an_edit_that_changes_nothing_is_no_change():
    game = make_game()
    game.key_hex("0101", "Reeds.")
    revision = game.revision
    assert str(game.key_hex("0101", "Reeds.")) == "Nothing changed."
    assert game.revision == revision


def test_an_undo_that_would_orphan_a_found_feature_is_refused():
    game = three(tables=table("feature", "A cairn"))
    game.explore(rolls=QUIET)
    game.accept_feature()
    with refused(game, "knows of A cairn, which would be removed. Take back that play first"):
        game.undo_edit()
    game.undo()
    game.undo_edit()
    with refused(game, "no longer in the world"):
        game.redo()
    game.redo_edit()
    game.redo()
    assert list(game.features.known) == [True]


def test_removing_a_known_feature_on_purpose_can_be_undone_and_redone():
    game = make_game(features=[feature("Well")])
    game.remove_feature("Well")
    game.undo_edit()
    assert list(game.features.known) == [True]
    game.redo_edit()
    assert game.features.empty


def test_an_undo_that_would_orphan_a_report_is_refused():
    game = make_game()
    game.start_expedition()
    game.write_report("We lived.")
    with refused(game, "report of expedition 1 would have no expedition"):
        game.undo()
    game.undo_edit()
    game.undo()
    with refused(game, "would have no expedition"):
        game.redo_edit()


def test_a_faulty_table_is_refused_whole():
    game = make_game()
    with refused(game, "gap", hexnb.WorldError):
        game.set_table("wilds", pd.DataFrame({"roll": [1, 3], "result": ["a", "b"]}))


def test_create_never_overwrites_and_a_refusal_leaves_no_file(tmp_path):
    path = tmp_path / "väle #1 100%.hexnb"
    with pytest.raises(hexnb.RuleError):
        hexnb.Campaign.create(path, make_world(), start="1212")
    assert list(tmp_path.iterdir()) == []
    step(make_game(path=path), "N")
    with pytest.raises(hexnb.StorageError, match="already exists"):
        make_game(path=path)
    with pytest.raises(hexnb.StorageError, match="already exists"):
        make_game().copy(path)
    with pytest.raises(hexnb.StorageError, match="a file stands where its folder should"):
        make_game(path=path / "inside.hexnb")
    assert hexnb.Campaign.create(path, make_world(), exist_ok=True).hex == "0504"


def test_at_rest_it_is_one_file_and_a_closed_campaign_says_so(tmp_path):
    game = make_game(path=tmp_path / "a.hexnb")
    game.camp()
    assert {file.name for file in tmp_path.iterdir()} == {"a.hexnb", f"a.hexnb.{game.id}.backups"}
    game.close()
    with pytest.raises(hexnb.StorageError, match="has been closed"):
        game.undo()


def test_a_listener_that_raises_does_not_make_a_saved_action_look_failed(caplog):
    game, heard = make_game(), []
    game.journal.listen("broken", lambda _: 1 / 0)
    game.journal.listen("sound", lambda _: heard.append(game.hex))
    step(game, "N")
    game.undo()
    assert heard == ["0504", "0505"]
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


def test_listeners_are_told_which_entries_were_added():
    game, told = make_game(), []
    game.journal.listen("test", told.append)
    game.pass_time(1)
    game.undo()
    game.redo()
    assert [[entry.action for entry in commit.added] for commit in told] == [["pass_time"], [], []]
