import threading

import pandas as pd
import pytest
from ipywidgets.widgets.widget import _instances

import hexnb
from hexnb.world.stock import PROCEDURES
from tests.designer.driving import (
    enter,
    eventually,
    faulty_rows,
    pick,
    put,
    send,
    set_by_hand,
    shown,
)
from tests.experiments.reading import setting
from tests.worlds import make_game, make_world


@pytest.mark.parametrize("rules", PROCEDURES)
def test_every_sheet_shows_and_comes_back_unchanged(bench_on, rules, tmp_path):
    bench = bench_on(rules=rules)
    for _, key in bench.view.editor.menu.options:
        pick(bench, key)
        send(bench, shown(bench)["rows"])
        assert not any(shown(bench)["changed"])
        variants = {row["when"] for row in shown(bench)["rows"] if "result" in row}
        assert sum(shown(bench)["chances"] or []) == pytest.approx(len(variants))
    assert not bench.undoable
    assert not bench.view.editor.unfinished
    assert "Days there and back" in bench.view.tabs["trip"].page.html
    assert not list(tmp_path.iterdir())


def test_a_boundary_moves_a_cell_at_a_time(bench_on):
    bench = bench_on()
    pick(bench, "table:distance")
    put(bench, 0, roll="1-3")
    assert "two entries for 3" in bench.view.editor.problem.html
    assert faulty_rows(bench) == [1]
    assert bench.changes.empty
    pick(bench, "settings")
    assert "Unfinished" in bench.view.editor.problem.html
    pick(bench, "table:distance")
    put(bench, 1, roll="4")
    assert shown(bench)["chances"] == pytest.approx([3 / 6, 1 / 6, 2 / 6])
    assert "33.3% → 50.0%" in bench.view.footer.changes.html
    bench.view.editor.undo.click()
    assert bench.changes.empty
    assert faulty_rows(bench) == [1]
    bench.view.editor.redo.click()
    assert shown(bench)["rows"][0]["roll"] == "1-3"


def test_a_new_table_with_dice_and_even_odds(bench_on):
    bench = bench_on(make_world())
    editor = bench.view.editor
    enter(editor, "name", "Birds")
    put(bench, 0, result="owls")
    assert shown(bench)["fresh"] == {"roll": "2"}
    send(bench, [*shown(bench)["rows"], {}])
    assert "Row 2: It is blank" in editor.problem.html
    put(bench, 1, roll="2-6", result="crows")
    enter(editor, "dice", "d4")
    assert list(bench.table("birds")["chance"]) == [0.25, 0.75]
    editor.even.click()
    assert list(bench.table("birds")["chance"]) == [0.5, 0.5]


def test_weather_modifiers_terrains_and_settings_reach_the_plots(bench_on):
    bench = bench_on(make_world(), "0101", start="0109")
    plots, days = bench.view.tabs["trip"].page, [bench.compare().odds["after"].mean_days]
    pick(bench, "table:weather spring")
    edits = [
        lambda: send(bench, [row | {"travel": "1"} for row in shown(bench)["rows"]]),
        lambda: (pick(bench, "terrains"), put(bench, "plains", **{"class": "moderate"})),
        lambda: (pick(bench, "settings"), put(bench, "watches_moderate", value="4")),
    ]
    for edit in edits:
        edit()
        days.append(bench.compare().odds["after"].mean_days)
        assert days[-1] > days[-2]
        assert f"{days[-1]:.2f}" in plots.html
        assert f"{days[0]:.2f}" in plots.html


def test_rows_of_settings_are_added_refused_and_removed(bench_on):
    bench = bench_on(make_world())
    pick(bench, "settings")
    put(bench, "fire", value="lots")
    assert shown(bench)["rows"][faulty_rows(bench)[0]]["setting"] == "fire"
    bench.view.editor.problem.click({"do": "revert"})
    send(bench, [*shown(bench)["rows"], {"setting": "paces.fast.watches"}])
    assert shown(bench)["rows"][-1] == {"setting": "paces.fast.watches"}
    put(bench, "paces.fast.watches", value="-1")
    assert [pace for _, pace in bench.view.tabs.trip.choices["pace"].options] == ["normal", "fast"]
    send(bench, [row for row in shown(bench)["rows"] if row["setting"] != "rations"])
    assert setting(bench.game, "rations") == 28


def test_python_edits_show_in_the_grid_under_an_unfinished_one(bench_on):
    bench = bench_on(make_world())
    put(bench, 0, roll="x")
    bench.set_table("wilds", pd.DataFrame({"roll": ["1"], "result": ["<i>owls"]}))
    assert [(row["roll"], row["result"]) for row in shown(bench)["rows"]] == [("x", "<i>owls")]
    assert "&lt;i&gt;owls" in bench.view.tabs["trip"].page.html
    assert "<i>owls" not in bench.view.tabs["trip"].page.html + bench.view.footer.changes.html


def test_the_trips_controls_set_its_policy(bench_on):
    bench = bench_on(make_world(settings={"rations": 2}), "0101", start="0109")
    trip = bench.view.tabs.trip
    trip.choices["forage"].value = "none"
    enter(trip, "hunt_below", "2")
    chosen = {"route": "0101", "start": "0109", "forage": "none", "hunt_below": 2}
    assert bench.trip == chosen | {"back": True}
    assert f"{bench.compare().odds['after'].mean_days:.2f}" in bench.view.tabs["trip"].page.html
    eventually(lambda: "95% sure" in bench.view.tabs["trip"].page.html)


def test_a_trip_that_cannot_be_made_says_why(bench_on):
    bench = bench_on(make_world(at={"0503": "forest"}))
    trip = bench.view.tabs.trip
    enter(trip, "route", "0504, 0503")
    bench.terrains = {"forest": {"class": "water"}}
    assert "No trip after the changes" in bench.view.tabs["trip"].page.html
    assert "Days there and back" in bench.view.tabs["trip"].page.html
    enter(trip, "route", "Nowhere")
    assert "No place is called" in bench.view.tabs["trip"].page.html


def test_opening_switching_applying_and_exporting_by_mouse(bench_on, tmp_path):
    game = make_game(path=tmp_path / "vale.hexnb")
    bench = bench_on()
    view = bench.view
    bench.settings = {"fire": 9}
    view.source.value = "vale.hexnb"
    view.notice.click({"do": "open"})
    assert bench.campaign is None
    view.notice.click({"do": "open", "changes": "drop"})
    bench.settings = {"fire": 2}
    view.rules.value = "three-watch"
    assert bench.game.watch == "early"
    game.set_setting("fire", 1)
    view.footer.applying.click()
    assert "has changed since" in view.footer.outcome.html
    view.footer.outcome.click({"do": "apply", "prefer": "draft"})
    assert setting(game, "fire") == 2
    assert view.footer.applying.disabled
    view.footer.target.value = "out"
    for expected in ("Wrote", "already there"):
        view.footer.outcome.click({"do": "export"})
        assert expected in view.footer.outcome.html
    assert hexnb.read_world("out") == game.world


def test_a_saved_file_is_offered_and_a_faulty_one_shows_its_problems(bench_on, tmp_path):
    folder = hexnb.write_world(make_world(), tmp_path / "vale")
    bench = bench_on(folder)
    card, tables = bench.view.review.widget, folder / "tables.csv"
    bench.settings = {"fire": 1}
    tables.write_text("table,roll,result\nwilds,1,owls\nwilds,3,", encoding="utf-8")
    eventually(lambda: "row 3" in card.html)
    tables.write_text("table,roll,result\nwilds,1,owls\nwilds,2,bats\n", encoding="utf-8")
    eventually(lambda: "Take its changes" in card.html)
    assert len(bench.table("wilds")) == 6
    card.click({"do": "take"})
    assert [row["result"] for row in shown(bench)["rows"]] == ["owls", "bats"]
    assert (setting(bench.game, "fire"), card.html) == (1, "")


def test_a_rerun_cell_leaves_no_watcher_or_widget_behind(bench_on, tmp_path):
    folder = hexnb.write_world(make_world(), tmp_path / "vale")
    threads, first = set(threading.enumerate()), bench_on(folder)
    live = len(_instances)
    for _ in range(3):
        put(bench_on(folder), 0, result="owls")
    assert len(_instances) == live
    assert [t.name for t in set(threading.enumerate()) - threads].count("hexnb bench") == 1
    first._ipython_display_()
    first._ipython_display_()
    assert len(_instances) == live


def test_running_the_cell_again_keeps_what_was_done_by_hand(bench_on):
    first = bench_on()
    set_by_hand(first, "fire", "1")
    first.settings = {"lost_hard": 5}
    pick(first, "table:distance")
    put(first, 0, roll="1-3")
    first.view.rules.value = "three-watch"
    enter(first.view.tabs.trip, "route", "0705")
    bench_on()
    bench = bench_on()
    assert list(bench.changes["key"]) == ["fire"]
    assert (bench.game.rules.name, bench.trip["route"]) == ("three-watch", "0705")
    assert "are kept" in bench.view.notice.html
    pick(bench, "table:distance")
    assert shown(bench)["rows"][0]["roll"] == "1-3"
    bench.view.editor.revert()
    bench.discard()
    assert bench_on().changes.empty


def test_running_the_cell_again_follows_the_campaign_opened_by_mouse(bench_on, tmp_path):
    game = make_game(path=tmp_path / "vale.hexnb")
    first = bench_on()
    first.view.source.value = "vale.hexnb"
    first.view.notice.click({"do": "open"})
    set_by_hand(first, "fire", "1")
    game.set_setting("lost_hard", 5)
    bench = bench_on(rules="four-watch")
    assert (setting(bench.game, "fire"), setting(bench.game, "lost_hard")) == (1, 5)
    assert setting(game, "fire") == 3
    bench.apply()
    assert setting(game, "fire") == 1


def test_a_cell_that_names_another_source_offers_the_changes(bench_on):
    set_by_hand(bench_on(), "fire", "1")
    bench_on(make_world())
    bench = bench_on(make_world())
    assert bench.changes.empty
    assert "The Borrowed Shore" in bench.view.saved.html
    bench.view.saved.click({"do": "take", "file": str(*bench.other_drafts)})
    assert (setting(bench.game, "fire"), bench.view.saved.html.strip()) == (1, "")


def test_changes_come_along_to_a_campaign_or_stay_where_they_are(bench_on, tmp_path):
    game = hexnb.Campaign.create(tmp_path / "shore.hexnb", hexnb.sample_world())
    make_game(path=tmp_path / "vale.hexnb")
    bench = bench_on()
    bench.regions = {"Brine Fells": {"dangerous": False}}
    for name in ("nowhere.hexnb", "vale.hexnb"):
        bench.view.source.value = name
        bench.view.notice.click({"do": "open", "changes": "bring"})
        assert "hx-error" in bench.view.notice.html
        assert "fault in hexnb" not in bench.view.notice.html
        assert (bench.campaign, len(bench.changes)) == (None, 1)
    bench.view.source.value = "shore.hexnb"
    bench.view.notice.click({"do": "open", "changes": "bring"})
    bench.view.footer.applying.click()
    assert not game.regions.loc["Brine Fells", "dangerous"]


def save_world(folder, **settings):
    return hexnb.write_world(make_world(settings=settings), folder, overwrite=True)


def test_a_campaigns_world_file_is_watched_by_mouse(bench_on, tmp_path):
    bench = bench_on(make_game(path=tmp_path / "vale.hexnb"))
    view, folder = bench.view, save_world(tmp_path / "vale", fire=1)
    for name, why in {"": "Name the", "vale.hexnb": "is a campaign", "veil": "no veil"}.items():
        view.source.value = name
        view.notice.click({"do": "watch"})
        assert why in view.notice.html
    view.source.value = "vale"
    view.notice.click({"do": "watch"})
    assert "watching vale" in view.title.html
    assert "3 → 1" in view.review.widget.html
    save_world(folder, fire=2)
    eventually(lambda: "→ 2" in view.review.widget.html)
    view.title.click({"do": "unwatch"})
    assert (bench.watching, view.review.widget.html) == (None, "")


def test_a_files_starting_supplies_count_for_a_world_but_not_for_a_campaign(bench_on, tmp_path):
    folder = save_world(tmp_path / "vale")
    bench = bench_on(folder, "0101", start="0109")
    card, hungry = bench.view.review.widget, bench.compare().odds["after"].p_hungry
    save_world(folder, rations=1)
    eventually(lambda: "→ 1" in card.html)
    assert "counts only" not in card.html
    card.click({"do": "take"})
    assert bench.compare().odds["after"].p_hungry > hungry
    assert "counts only" in bench_on(make_game(), watch=folder).view.review.widget.html


def test_a_file_that_was_taken_and_applied_can_change_again_without_a_clash(bench_on, tmp_path):
    game, folder = make_game(), save_world(tmp_path / "vale", fire=1)
    bench = bench_on(game, watch=folder)
    card = bench.view.review.widget
    card.click({"do": "take"})
    bench.settings = {"lost_hard": 5}
    bench.view.footer.applying.click()
    assert "setting “fire”" in bench.view.footer.outcome.html
    review = game.review_world(save_world(folder, fire=2))
    assert ([str(line) for line in review.changed], review.clashing) == (
        ["Setting “fire”: 1 → 2"],
        (),
    )
    game.undo_edit()
    assert (setting(game, "fire"), setting(game, "lost_hard")) == (3, 2)


def test_running_the_cell_again_reads_the_newest_save_over_a_taken_one(bench_on, tmp_path):
    folder = save_world(tmp_path / "vale")
    card = bench_on(folder).view.review.widget
    save_world(folder, fire=1)
    eventually(lambda: "→ 1" in card.html)
    card.click({"do": "take"})
    assert setting(bench_on(save_world(folder, fire=2)).game, "fire") == 2


def test_a_change_that_the_rules_ignore_is_said_to_be_idle(bench_on):
    bench = bench_on(route="Oda's Sluice", rules="three-watch")
    plots = bench.view.tabs["trip"].page
    assert "alter this trip" not in plots.html
    bench.regions = {"Brine Fells": {"dangerous": False}}
    eventually(lambda: "alter this trip" in plots.html)
    bench.switch_rules("four-watch")
    assert "alter this trip" not in plots.html


def test_a_region_keeps_its_capitals_and_a_new_entry_heads_its_tables_changes(bench_on):
    bench = bench_on()
    pick(bench, "regions")
    put(bench, "Brine Fells", table="fels")
    assert "Region “Brine Fells”" in bench.view.editor.problem.html
    assert faulty_rows(bench) == [1]
    pick(bench, "table:fells")
    send(bench, [*shown(bench)["rows"], {"roll": "7", "result": "goats"}])
    assert str(bench.change_lines()[0]) == "Table “fells”, “goats”: not there → 14.3%"


def test_an_entry_that_is_reworded_is_one_change_which_shows_the_new_words(bench_on):
    bench = bench_on()
    pick(bench, "table:farms")
    first, *rest = shown(bench)["rows"]
    send(bench, [first | {"result": first["result"] + " twice"}, *rest])
    (line,) = bench.change_lines()
    assert (line.column, line.after) == ("roll 1", line.before + " twice")


def test_running_the_cell_again_does_not_hide_a_clash_with_the_gm(bench_on):
    game = make_game()
    set_by_hand(bench_on(game), "fire", "1")
    game.set_setting("fire", 2)
    bench = bench_on(game)
    assert setting(bench.game, "fire") == 1
    bench.view.footer.applying.click()
    assert "has changed since" in bench.view.footer.outcome.html
    assert setting(game, "fire") == 2
