"""The bench's views, worked as the mouse works them."""

import io
import threading
import time
from concurrent.futures import CancelledError
from types import SimpleNamespace

import pandas as pd
import pytest

import hexnb
from hexnb.widgets import background
from hexnb.widgets.designer import sweep_tab
from hexnb.widgets.designer.playtest_comparison import PlaytestComparison
from hexnb.widgets.designer.sweep_values import Variable
from hexnb.widgets.designer.tab import interruptible
from tests.designer.driving import enter, eventually, open_view, pick, put, set_by_hand, shown
from tests.worlds import make_world

SLUICE = "Oda's Sluice"


def play_to_the_sluice(path=None):
    game = hexnb.Campaign.create(path, hexnb.sample_world(), seed=4)
    while step := game.plan(SLUICE).next_action(game.state, 0):
        game.act(step.name, **step.params)
    return game


def downloaded(page, monkeypatch):
    files = []
    monkeypatch.setattr(page, "download", lambda _, content: files.append(content))
    page.click({"do": "download"})
    return pd.read_csv(io.BytesIO(files[0]))


def test_the_trip_is_there_and_back_unless_that_is_unticked(bench_on):
    bench = bench_on(route=SLUICE)
    trip, page = bench.view.tabs.trip, bench.view.tabs["trip"].page
    assert f"{bench.game.forecast(SLUICE, back=True).mean_days:.2f}" in page.html
    trip.back.value = False
    enter(trip, "stay", "3")
    enter(trip, "via", "Pollard Quay, 0606")
    odds = bench.game.forecast(SLUICE, via=["Pollard Quay", "0606"], stay=3)
    assert f"{odds.mean_days:.2f}" in page.html
    assert f"{odds.mean_days:.2f}" in bench_on(route=SLUICE).view.tabs["trip"].page.html


def test_swapping_wolves_for_dragons_shows(bench_on):
    bench = bench_on(route=SLUICE)
    page = bench.view.tabs["trip"].page
    pick(bench, "table:fells")
    row = next(n for n, row in enumerate(shown(bench)["rows"]) if "wolves" in row["result"])
    assert shown(bench)["captions"][row].startswith("Threat: Wolf")
    put(bench, row, result="2d4 dragons")
    unrated = bench.view.tabs.unrated
    pick(bench, "settings")
    assert "too low" in unrated.html
    pick(bench, "table:fells")
    assert "Add the stock dragon" in unrated.html
    unrated.click({"do": "add", "name": "Dragon"})
    assert unrated.html == ""
    before, after = bench.compare().odds.values()
    assert after.mean_threat > 3 * before.mean_threat
    assert f"{after.mean_threat:.2f}" in page.html
    assert f"{after.sd_threat:.1f}" in page.html
    put(bench, row, threat="0")
    assert bench.compare().odds["after"].mean_threat < before.mean_threat


def test_a_table_that_never_had_threat_is_not_asked_for_any(bench_on):
    bench = bench_on()
    pick(bench, "table:distance")
    put(bench, 0, result="A long way off")
    assert bench.view.tabs.unrated.html == ""


def test_a_likely_lack_is_pointed_out(bench_on):
    bench = bench_on(make_world(settings={"rations": 100, "wood": 100}), "0501")
    page = bench.view.tabs["trip"].page
    assert "hx-caution" not in page.html
    bench.settings = {"rations": 0}
    assert "<b>Hungry: 100%</b> of such trips, against 0% before" in page.html


def test_a_waypoint_that_is_gone_is_reported(bench_on):
    bench = bench_on(route=SLUICE)
    bench.trip["via"] = ["Atlantis"]
    bench.show()
    assert "Atlantis" in bench.view.tabs["trip"].page.html


def test_a_rerun_follows_the_edits_the_gm_and_apply(bench_on):
    game = play_to_the_sluice()
    bench = bench_on(game)
    tab = open_view(bench, "rerun")
    assert "play out alike" in tab.parting.html
    set_by_hand(bench, "lost_hard", "5")
    again = hexnb.rerun(game, settings={"lost_hard": 5})
    assert f"day {again.parting.day}, {again.parting.watch}" in tab.parting.html
    trails = bench.compare_play().trails
    assert list(trails.groupby("variant")["hex"].last()) == [game.hex, game.hex]
    assert set(tab.map.map._highlights.named) == {"played", "re-run", "parting"}

    bench.undo()
    assert "play out alike" in tab.parting.html
    bench.redo()
    bench.apply()
    assert "They part ways" in tab.parting.html
    before = tab.details.html
    game.night_camp()
    eventually(lambda: tab.details.html not in {before, ""})


def test_a_world_has_nothing_to_rerun(bench_on):
    assert "Nothing has been played" in open_view(bench_on(), "rerun").parting.html


def test_a_sweep_is_built_from_menus_and_downloaded(bench_on, monkeypatch):
    bench = bench_on(route="0606", back=False)
    tab = open_view(bench, "sweep")
    tab.forms[0]["name"].value = "lost_hard"
    assert bench.options.grid == {"lost_hard": [0, 1, 2, 3, 4, 5, 6]}
    tab.forms[0]["values"].value = "1 to 2"
    tab.submit.submit()
    tab.forms[1]["name"].value = "forage (choice)"
    grid = {"lost_hard": [1, 2], "forage": ["wood", "rations", "none"]}
    expected = hexnb.sweep(bench.game, "0606", grid, conditions=True)
    pd.testing.assert_frame_equal(downloaded(tab.page, monkeypatch), expected, check_dtype=False)
    pd.testing.assert_frame_equal(bench.sweep(conditions=True), expected)

    tab = (bench := bench_on(route="0606", back=False)).view.tabs["sweep"]
    assert (bench.options.view, bench.options.grid) == ("sweep", grid)
    tab.forms[0]["values"].value = "1, 99"
    tab.submit.submit()
    assert (tab.work.status.failed, tab.page.html) == (True, "")
    tab.forms[0]["name"].value = ""
    assert [form["name"].value for form in tab.forms[:2]] == ["forage (choice)", ""]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("3, 1-2,, 3", [3, 1, 2]),
        ("-2 to -1", [-2, -1]),
        ("0807, d6", ["0807", "d6"]),
        ("min(1, max(2, 3)), YES", ["min(1, max(2, 3))", True]),
    ],
)
def test_typed_values(text, values):
    assert Variable("name", False, [False, True]).read(text) == values


def test_only_the_open_view_works_and_a_closed_bench_stops(bench_on, monkeypatch):
    begun = []

    def endless(*_, progress, **__):
        begun.append(threading.current_thread())
        while True:
            progress(0, 1)
            time.sleep(0.001)

    bench = bench_on()
    monkeypatch.setattr(background, "WAIT_SECONDS", 0)
    monkeypatch.setattr(sweep_tab, "sweep", endless)
    bench.show("sweep", grid={"lost_hard": [1, 2]})
    eventually(lambda: begun)
    set_by_hand(bench, "fire", "1")
    eventually(lambda: len(begun) == 2 and not begun[0].is_alive())
    open_view(bench, "rerun")
    set_by_hand(bench, "fire", "2")
    eventually(lambda: not begun[1].is_alive())
    assert len(begun) == 2
    open_view(bench, "sweep")
    eventually(lambda: len(begun) == 3)
    bench.close()
    eventually(lambda: not begun[2].is_alive())


def test_work_is_cancelled_in_the_middle_of_a_forecast():
    def cancel(*_):
        raise CancelledError

    game = hexnb.Campaign.create(None, hexnb.sample_world(), seed=4)
    with pytest.raises(CancelledError):
        interruptible(lambda _: game.forecast(SLUICE))(cancel)
    assert game.forecast(SLUICE).mean_days > 1


def test_a_finding_whose_count_changes_is_neither_new_nor_gone():
    def found(*subjects):
        rows = {"kind": "rarely found", "subject": subjects, "hex": None, "message": subjects}
        return SimpleNamespace(findings=pd.DataFrame(rows))

    sides = found("9 minor features", "The Mill"), found("The Well", "1 minor feature")
    statuses = PlaytestComparison(*sides).findings.set_index("subject")["status"]
    assert dict(statuses) == {"The Well": "new", "1 minor feature": "both", "The Mill": "gone"}


def test_the_map_has_both_sides_on_one_scale_and_a_click_picks_the_trip(bench_on):
    bench = bench_on()
    bench.show(within=2)
    tab = open_view(bench, "map")
    shown, cell = tab.heat.map.map, bench.game.world.cell("0606")
    tab.heat.menu.value = "mean_encounters"
    bench.settings = {"encounter_chance": 2}
    before, after = (
        game.forecast("0606", back=True).mean_encounters for game in (bench.original, bench.game)
    )
    scales = set()
    for side, value in {"difference": after - before, "before": before, "after": after}.items():
        tab.sides.click({"do": "pick", "value": side})
        assert shown._layers.heat.heat.values_of([cell])[0] == pytest.approx(value)
        assert bench.atlas()[side].loc["0606", "mean_encounters"] == pytest.approx(value)
        scales.add(shown._layers.heat.heat.scale)
    assert len(scales) == 2
    shown.click(cell)
    assert bench.trip["route"] == "0606"
    assert "0606" in tab.caption.html


def test_a_playtest_is_run_by_its_button_and_never_shown_for_other_changes(bench_on, monkeypatch):
    bench = bench_on()
    tab = open_view(bench, "playtest")
    tab.form["n"].value, tab.form["days"].value = "3", "6"
    assert tab.page.html == ""
    tab.run.click()
    assert "on average" in tab.page.html
    set_by_hand(bench, "encounter_chance", "4")
    assert "before your changes" in tab.note.html
    assert "difference" not in tab.page.html
    tab.run.click()
    assert (tab.note.html, "difference" in tab.page.html) == ("", True)

    found = bench.playtest()
    after = hexnb.playtest(bench.game, days=6, n=3)
    assert found.summary.loc["encounters", "after"] == after.runs.encounters.mean()
    assert found.summary.loc["encounters", "difference"] > 0
    assert found.frame("features", "after").p_found.is_monotonic_increasing
    for report in ("map", "features", "chains", "empty_runs", "runs", "entries"):
        for side in ("before", "after", "difference"):
            bench.show(report=report, side=side)
            assert tab.page.html or tab.heat.map.map._layers.heat.heat
    change = after.entries.mean_times.sum() - found.before.entries.mean_times.sum()
    assert downloaded(tab.page, monkeypatch).mean_times.sum() == pytest.approx(change)
    assert "mean_times" in bench_on().view.tabs["playtest"].page.html


def test_the_menu_opens_a_campaign_which_comes_back(bench_on, tmp_path):
    play_to_the_sluice(tmp_path / "vale.hexnb").export_world("vale.xlsx")
    bench = bench_on(menu=True)
    menu = bench.view.menu
    assert "Open vale<" in menu.campaigns.html
    assert "rename" not in menu.campaigns.html
    assert "Open vale.xlsx" in menu.worlds.html
    menu.campaigns.click({"do": "carry_on", "name": "vale.hexnb"})
    set_by_hand(bench, "fire", "1")

    bench = bench_on(menu=True)
    assert (bench.in_menu, bench.file.name, len(bench.changes)) == (False, "vale.hexnb", 1)
    bench.view.title.click({"do": "menu"})
    bench.view.menu.sample.click()
    bench.view.notice.click({"do": "open", "changes": "keep"})
    bench = bench_on(menu=True)
    assert (bench.in_menu, bench.file, len(bench.changes)) == (False, None, 0)


@pytest.mark.parametrize("options", [{"view": "maps"}, {"colum": "x"}, {"n": 0}, {"grid": [1]}])
def test_a_faulty_option_is_refused(bench_on, options):
    with pytest.raises(hexnb.RuleError):
        bench_on().show(**options)


def test_a_rerun_totals_the_threat_that_was_met():
    game = hexnb.Campaign.create(None, hexnb.sample_world(), seed=4)
    game.set_table("farms", game.table("farms").assign(threat=2))
    for ending in (game.dismiss_encounter, lambda: game.resolve("fled"), lambda: None):
        game.force_encounter()
        ending()
    again = hexnb.rerun(game, tables={"farms": game.table("farms").assign(threat=50)})
    assert list(hexnb.compare(game, again).summary.loc["threat"]) == [4, 100]


def test_an_edit_says_that_it_stopped_the_playtest(bench_on, monkeypatch):
    bench = bench_on()
    tab = open_view(bench, "playtest")
    monkeypatch.setattr(background, "WAIT_SECONDS", 0)
    tab.form["n"].value = "1000"
    tab.run.click()
    set_by_hand(bench, "encounter_chance", "4")
    assert not tab._playing.busy
    assert "stopped the playtest" in tab._playing.status.html
