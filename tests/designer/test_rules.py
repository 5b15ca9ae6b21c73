import threading

import pytest

import hexnb
from hexnb.widgets import background
from hexnb.widgets.designer import trip_tab
from tests.designer.driving import eventually, open_by_mouse, pick, put, send, shown, watch_by_mouse
from tests.worlds import make_game, make_world

FEVER = {"on": "move", "when": "swamp", "roll": "fever", "dice": "d6", "hit": "1"}
FEVER |= {"then": "add 1 fever"}


def add(bench, sheet, **cells):
    pick(bench, sheet)
    send(bench, [*shown(bench)["rows"], cells])


def remove(bench, name):
    send(bench, [row for row in shown(bench)["rows"] if name not in row.values()])


def edit_file(file, old, new):
    file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def test_a_rule_is_read_back_plotted_kept_applied_and_exported(bench_on):
    game = make_game("swamp")
    add(first := bench_on(game, "0503"), "rules", **FEVER)
    sentence = "When the party moves in swamp, roll d6: on 1, add 1 fever."
    assert shown(first)["captions"][-1] == sentence
    assert sentence in first.view.footer.changes.html
    assert "fever" in first.view.tabs["trip"].page.html
    bench = bench_on(game, "0503")
    assert bench.procedure["id"].iloc[-1] == "move-fever"
    assert "move-fever" in hexnb.read_world(bench.export("out.xlsx")).own.rules
    bench.view.footer.applying.click()
    assert game.procedure.equals(bench.procedure)


@pytest.mark.parametrize(
    ("column", "typed", "told"),
    [("when", "swmap", "“swamp”"), ("then", "ad 1 fever", "add"), ("on", "mvoe", "“move”")],
)
def test_a_fault_is_shown_at_its_cell_and_kept_as_typed(bench_on, column, typed, told):
    bench = bench_on(make_world())
    add(bench, "rules", **FEVER | {column: typed})
    (fault,) = shown(bench)["faults"]
    assert shown(bench)["rows"][fault["row"]][fault["column"]] == typed
    assert told in fault["message"]
    assert bench.changes.empty
    put(bench, fault["row"], **FEVER)
    assert list(bench.changes["change"]) == ["added"]


def test_a_stock_rule_is_changed_removed_and_brought_back(bench_on):
    bench = bench_on(make_world())
    pick(bench, "rules")
    put(bench, "navigation", dice="d8")
    assert str(*bench.change_lines()) == "Rule “navigation”, dice: d6 → d8"
    assert shown(bench)["changed"][0] == ["dice"]
    remove(bench, "navigation")
    assert bench.compare().odds["after"].mean_lost == 0
    add(bench, "rules", id="navigation")
    assert not bench.game.world.own.rules
    pick(bench, "actions")
    remove(bench, "hunt")
    assert "Rule “hunt”" in bench.view.editor.problem.html


def test_a_new_supply_and_choice_reach_the_trip_and_survive_a_restart(bench_on):
    game = make_game()
    bench = bench_on(game, "0101")
    add(bench, "supplies", supply="water", start="2", lack="thirsty")
    add(bench, "choices", choice="drink", answers="little; plenty", shown="always")
    pick(bench, "actions")
    put(bench, "move", asks="forage pace drink")
    add(bench, "rules", on="move", when='drink == "plenty"', then="spend 1 water")
    bench.view.tabs.trip.choices["drink"].value = "plenty"
    for each in (bench, bench_on(game, "0101")):
        html = each.view.tabs["trip"].page.html
        assert all(words in html for words in ("thirsty", "Water needed", "no drink “plenty”"))
        assert list(each.compare().summary["p_thirsty"]) == pytest.approx([0, 1])


def test_a_setting_of_ones_own_and_a_procedures_terrain_column(bench_on):
    bench = bench_on(make_world(), "0101", rules="classic", start="0105")
    add(bench, "settings", setting="fever_chance", value="2", about="Chance in 6 of fever")
    add(bench, "rules", **FEVER | {"hit": "<= fever_chance"})
    pick(bench, "terrains")
    put(bench, "plains", cost="2")
    assert not bench.view.editor.unfinished
    assert "Terrain “plains”, cost: 1 → 2" in map(str, bench.change_lines())
    before, after = bench.compare().summary["mean_days"]
    assert after > before


def test_a_table_takes_variants_effects_and_uses(bench_on):
    bench = bench_on(make_world())
    add(bench, "table:wilds", roll="1-2", result="owls", when="night", then="harm 1", uses="2")
    assert shown(bench)["chances"][-1] == 1
    assert shown(bench)["captions"][-1].startswith("Then: ")
    assert "“owls” (when night)" in bench.view.footer.changes.html
    put(bench, "owls", when="nigth")
    assert [(f["row"], f["column"]) for f in shown(bench)["faults"]] == [(6, "when")]


def test_rules_that_do_not_fit_another_procedure_wait_for_their_own(bench_on):
    game = make_game()
    game.add_rule(id="cramp", on="night_camp", then="harm 1")
    bench = bench_on(game, back=False)
    add(bench, "rules", id="blisters", on="fast_travel", then="harm 1")
    bench.view.rules.value = "cairn"
    assert all(name in bench.view.footer.changes.html for name in ("cramp", "blisters"))
    add(bench, "rules", id="thorns", on="supply", then="harm 1")
    assert list(bench.changes["key"]) == ["thorns"]
    bench.view.rules.value = "four-watch"
    assert list(bench.changes["key"]) == ["blisters"]


def test_a_procedures_file_is_opened_watched_and_kept(bench_on, tmp_path):
    folder = hexnb.write_procedure("cairn", tmp_path / "mine")
    bench = bench_on(game := make_game(), back=False)
    open_by_mouse(bench, "mine")
    assert (bench.campaign, bench.view.rules.value) == (game, "mine")
    edit_file(folder / "supplies.csv", "hungry,ration", "hungry,meal")
    eventually(lambda: "ration → meal" in bench.view.review.widget.html)
    bench.view.review.widget.click({"do": "take"})
    assert list(bench.changes["after"]) == ["meal"]
    again = bench_on(game, back=False)
    assert (again.game.rules.supplies["rations"].one, len(again.changes)) == ("meal", 0)
    assert hexnb.Draft(folder).game.rules.name == "mine"


def test_a_watched_procedure_gives_house_rules_and_takes_them_back(bench_on, tmp_path):
    folder = hexnb.write_procedure("four-watch", tmp_path / "mine")
    bench = bench_on(game := make_game(), watch=folder)
    card = bench.view.review.widget
    for old, new in (("navigation,d6", "navigation,d8"), ("navigation,d8", "navigation,d6")):
        edit_file(folder / "rules.csv", old, new)
        eventually(lambda: "Take its changes" in card.html)
        card.click({"do": "take"})
        bench.apply()
        assert game.procedure["dice"].iloc[0] == new[-2:]
    watch_by_mouse(bench, hexnb.write_procedure("classic", tmp_path / "other.xlsx"))
    card.click({"do": "switch"})
    assert (bench.game.rules.name, card.html) == ("other", "")


def test_a_worlds_own_procedure_is_on_offer(bench_on, tmp_path):
    mine = hexnb.write_procedure("classic", tmp_path / "mine")
    bench = bench_on(make_game(rules=mine).export_world("vale.xlsx"))
    bench.view.rules.value = "5e"
    bench.view.rules.value = "mine"
    assert "press_on" in bench.game.rules.actions


def test_the_grid_does_not_wait_for_slow_odds_and_sampling_is_said(bench_on, monkeypatch):
    bench = bench_on(make_world(), "0501", back=False)
    page, go_on, forecast = bench.view.tabs["trip"].page, threading.Event(), trip_tab._odds
    monkeypatch.setattr(background, "WAIT_SECONDS", 0)
    monkeypatch.setattr(trip_tab, "_odds", lambda *trip: go_on.wait(60) and forecast(*trip))
    bench.switch_rules("5e")
    add(bench, "rules", **FEVER)
    assert (len(bench.changes), "sampled" in page.html) == (1, False)
    go_on.set()
    eventually(lambda: "sampled from" in page.html)


def test_a_changed_setting_that_the_procedure_lacks_is_pointed_out(bench_on):
    bench = bench_on(make_world())
    bench.settings = {"lost_hard": 4, "lost": "veer", "stale_days": 9, "rations": 7}
    bench.settings = {"travel.camel.miles": 30, "sight.2000": 9}
    assert "no such setting" not in bench.view.footer.changes.html
    bench.switch_rules("cairn")
    lines = bench.view.footer.changes.html.split("<li>")
    [flagged] = [line for line in lines if "cairn has no such setting" in line]
    assert "lost_hard" in flagged


def test_the_settings_to_balance_are_listed_first(bench_on):
    bench = bench_on(make_world())
    pick(bench, "settings")
    names = [row["setting"] for row in shown(bench)["rows"]]
    assert names.index("encounter_chance") < names.index("status")
    assert names.index("lost_hard") < names.index("license")
