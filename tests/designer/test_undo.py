import pytest

import hexnb
from tests.designer.driving import (
    enter,
    eventually,
    pick,
    put,
    set_by_hand,
    shown,
    value_of,
    watch_by_mouse,
)
from tests.experiments.reading import setting
from tests.worlds import make_game, make_world


def test_each_cell_is_one_undo_faulty_or_not(bench_on):
    bench = bench_on()
    pick(bench, "table:fells")
    states = [shown(bench)["rows"]]
    for row, cells in [(0, {"roll": "x"}), *((n, {"result": f"owl {n}"}) for n in range(1, 5))]:
        put(bench, row, **cells)
        states.append(shown(bench)["rows"])
    pick(bench, "regions")
    bench.view.rules.value = "three-watch"
    for state in states[-2::-1]:
        bench.view.editor.undo.click()
        assert shown(bench)["rows"] == state
    assert bench.view.editor.undo.disabled
    bench.view.rules.value = "four-watch"
    for state in states[1:]:
        bench.view.editor.redo.click()
        assert shown(bench)["rows"] == state


def test_a_files_changes_join_an_unfinished_sheet_and_are_offered_again_once_undone(bench_on):
    bench = bench_on(make_game())
    set_by_hand(bench, "fire", "lots")
    watch_by_mouse(bench, hexnb.write_world(make_world(settings={"lost_hard": 5}), "vale"))
    card = bench.view.review.widget
    card.click({"do": "take"})
    assert (value_of(bench, "fire"), value_of(bench, "lost_hard"), card.html) == ("lots", "5", "")
    bench.view.editor.undo.click()
    assert (value_of(bench, "fire"), value_of(bench, "lost_hard")) == ("lots", "2")
    assert "2 → 5" in card.html
    bench.view.editor.redo.click()
    set_by_hand(bench, "fire", "1")
    assert (setting(bench.game, "fire"), setting(bench.game, "lost_hard")) == (1, 5)


def test_a_sheet_made_sound_by_another_edit_can_be_put_in_force(bench_on):
    bench = bench_on()
    editor = bench.view.editor
    pick(bench, "regions")
    put(bench, "Brine Fells", table="birds")
    enter(editor, "name", "birds")
    put(bench, 0, result="owls")
    pick(bench, "regions")
    assert "sound now" in editor.problem.html
    editor.problem.click({"do": "finish"})
    assert bench.regions.loc["Brine Fells", "table"] == "birds"


def test_the_bench_follows_the_gm_and_applies_again_after_an_undo(bench_on, tmp_path):
    game = make_game(path=tmp_path / "vale.hexnb")
    bench = bench_on("vale.hexnb")
    footer = bench.view.footer
    set_by_hand(bench, "fire", "1")
    footer.applying.click()
    assert footer.applying.disabled
    assert setting(game, "fire") == 1
    game.undo_edit()
    eventually(lambda: "3 → 1" in footer.changes.html and not footer.outcome.html)
    game.set_setting("lost_hard", 5)
    game.interact()
    eventually(lambda: bench.game.watch == "afternoon")
    footer.applying.click()
    assert (setting(game, "fire"), value_of(bench, "lost_hard")) == (1, "5")


def test_apply_asks_before_showing_players_anything(bench_on):
    game = make_game()
    bench = bench_on(game)
    outcome = bench.view.footer.outcome
    set_by_hand(bench, "name", "The Lich Did It")
    for agreed in ("", "Something else"):
        outcome.click({"do": "apply", "shown": agreed})
        assert "Players would see" in outcome.html
        assert game.world == make_world()
    outcome.click({"do": "apply", "shown": "The campaign's name, “The Lich Did It”"})
    assert game.world.config.name == "The Lich Did It"


def test_a_table_is_deleted_unless_it_is_in_use(bench_on):
    bench = bench_on()
    editor = bench.view.editor
    pick(bench, "table:fells")
    editor.delete.click()
    assert "is in use" in bench.view.notice.html
    assert not bench.undoable
    enter(editor, "name", "birds")
    put(bench, 0, result="owls")
    editor.delete.click()
    assert "birds" not in bench.game.world.table_names
    editor.undo.click()
    assert shown(bench)["rows"][0]["result"] == "owls"
    pick(bench, "table:distance")
    assert editor.delete.disabled


@pytest.mark.parametrize("dice", ["banana", "d0", "1000d1000", "d20"])
def test_bad_dice_are_told_once(bench_on, dice):
    editor = bench_on().view.editor
    enter(editor, "dice", dice)
    assert editor.problem.html.count("<div>") == 2
    assert editor.dice.value == dice


def test_typing_outside_the_grid_survives_a_refresh(bench_on):
    bench = bench_on()
    view = bench.view
    boxes = (
        view.tabs.trip.route,
        view.editor.dice,
        view.editor.name,
        view.footer.target,
        view.source,
    )
    for box in boxes:
        box.value = "half typed"
    bench.settings = {"fire": 1}
    bench.switch_rules("three-watch")
    assert {box.value for box in boxes} == {"half typed"}
