"""A world exported from the bench is the base of its own next merge."""

import pandas as pd
import pytest

import hexnb
from hexnb.words import differing_words
from tests.designer.driving import open_by_mouse, pick, put, set_by_hand, watch_by_mouse
from tests.editing.test_export_and_update import change, saved  # noqa: F401
from tests.experiments.reading import setting
from tests.worlds import make_game, make_world

ENTRIES = [f"a long and wordy entry, number {n}" for n in range(1, 21)]


@pytest.fixture
def game(tmp_path):
    game = make_game(path=tmp_path / "vale.hexnb")
    game.set_table("wilds", pd.DataFrame({"roll": range(1, 21), "result": ENTRIES}))
    return game


def exported(bench):
    set_by_hand(bench, "fire", "1")
    pick(bench, "table:wilds")
    put(bench, 18, result="owls")
    return bench.export("out.xlsx").resolve()


def test_the_bench_and_the_campaign_each_take_what_is_new_to_them(bench_on, game, saved):  # noqa: F811
    file = exported(bench_on(game.path))
    change(file, "settings", "fire")
    change(file, "tables", ENTRIES[19], result="bats")
    file = saved(file)
    game.set_setting("lost_hard", 5)
    bench = bench_on(game.path)
    watch_by_mouse(bench, file)
    card = bench.view.review.widget
    assert "1 → 3" in card.html
    assert "Take its changes" in card.html
    card.click({"do": "take"})
    assert not game.update_world(file).clashing
    assert game.world == bench.game.world
    assert list(game.table("wilds")["result"][-2:]) == ["owls", "bats"]
    assert (setting(game, "fire"), setting(game, "lost_hard")) == (3, 5)


def test_an_export_that_was_also_applied_can_take_its_changes_back(bench_on, game):
    bench = bench_on(game)
    file = exported(bench)
    bench.apply()
    assert not game.review_world(file)
    change(file, "settings", "fire")
    change(file, "tables", "owls", result="bats")
    assert not game.update_world(file).clashing
    assert (setting(game, "fire"), game.table("wilds")["result"].iloc[18]) == (3, "bats")


def test_a_clash_with_the_gm_is_still_a_clash_in_the_export(bench_on, game):
    bench = bench_on(game)
    set_by_hand(bench, "fire", "1")
    game.set_setting("fire", 2)
    bench.refresh()
    assert [clash.key for clash in game.review_world(bench.export("out")).clashing] == ["fire"]


def test_changed_in_both_shows_where_the_sides_differ(bench_on, game):
    bench = bench_on(game)
    file = exported(bench)
    put(bench, 18, result="crows")
    change(file, "tables", "owls", result="bats")
    watch_by_mouse(bench, file)
    html = bench.view.review.widget.html
    assert all(words in html for words in ("Changed in both", "19: crows", "19: bats"))
    assert differing_words("a b c d e f g", "a b c d e f h") == ("… c d e f g", "… c d e f h")


def test_the_consoles_export_is_known_under_the_other_ruleset(bench_on, game):
    game.set_setting("fire", 1)
    change(file := game.export_world("console.xlsx"), "settings", "fire")
    bench = bench_on(game, rules="three-watch", watch=file)
    assert "1 → not set" in bench.view.review.widget.html
    bench.view.review.widget.click({"do": "take"})
    bench.apply()
    assert (setting(game, "fire"), bool(game.review_world(file))) == (3, False)


def test_an_export_is_opened_with_no_question_and_as_it_is_now(bench_on, game):
    bench = bench_on(game)
    change(exported(bench), "settings", "fire")
    open_by_mouse(bench, "out.xlsx")
    assert (bench.campaign, setting(bench.game, "fire")) == (None, 3)


def test_an_export_over_the_source_is_not_laid_over_it_again(bench_on):
    first = bench_on(file := hexnb.write_world(make_world(), "vale.xlsx"))
    set_by_hand(first, "fire", "1")
    first.export(file, overwrite=True)
    set_by_hand(first, "lost_hard", "5")
    first.close()
    change(file, "settings", "fire")
    for _ in range(2):
        assert list(bench_on(file).changes["key"]) == ["lost_hard"]
