"""A campaign's procedure and house rules, exported and then updated."""

import csv
import shutil
import subprocess

import pytest
from openpyxl import load_workbook

import hexnb
from hexnb.world import Change, stock
from tests.formats.procedures.files import edit, played


@pytest.mark.parametrize("name", stock.PROCEDURES)
def test_an_export_names_a_stock_procedure_and_has_no_empty_rule_sheet(tmp_path, name):
    game = hexnb.Campaign.create(None, hexnb.sample_world(), rules=name)
    folder = game.export_world(tmp_path / "w")
    assert f"procedure,{name}" in (folder / "settings.csv").read_text(encoding="utf-8")
    assert not {"actions", "choices", "supplies"} & {file.stem for file in folder.iterdir()}
    assert hexnb.Campaign.create(None, hexnb.read_world(folder)).rules.name == name
    before = game.world
    game.update_world(folder)
    assert game.world is before


@pytest.mark.parametrize("ending", ["", ".xlsx"])
def test_an_export_carries_ones_own_procedure(game, tmp_path, ending):
    world = hexnb.read_world(game.export_world(tmp_path / f"w{ending}"))
    again = hexnb.Campaign.create(None, world, seed=3)
    assert again.rules.name == "dry-land"
    assert again.procedure.equals(game.procedure)
    assert played(again) == played(game)


def test_an_earlier_copy_of_a_stock_procedure_is_carried_whole(tmp_path):
    folder = hexnb.write_procedure("four-watch", tmp_path / "four-watch")
    edit(folder / "rules.csv", lambda row: row["id"] != "navigation" and row)
    game = hexnb.Campaign.create(None, hexnb.sample_world(), rules=folder)
    world = hexnb.read_world(game.export_world(tmp_path / "w.xlsx"))
    assert "navigation" not in world.ruleset.rules


@pytest.mark.parametrize("read", [str, hexnb.read_world], ids=["path", "world"])
def test_a_carried_procedure_is_changed_by_an_update(game, tmp_path, read):
    folder = game.export_world(tmp_path / "w")
    before = game.world
    game.update_world(read(folder))
    assert game.world is before

    game.update_rule("luck", hit="6")
    changes = {"trouble": {"hit": "1"}}
    edit(
        folder / "rules.csv",
        lambda row: row["id"] not in {"drink", "fever"} and row | changes.get(row["id"], {}),
    )
    edit(
        folder / "procedure settings.csv",
        lambda r: r | ({"value": "3"} if r["value"] == "2" else {}),
    )
    edit(folder / "procedure terrains.csv", lambda row: row | {"effort": "1"})
    game.update_world(read(folder))
    hits = {"trouble": "1", "find": "5-6", "luck": "6", "odd": "1,3"}
    assert dict(zip(game.procedure.id, game.procedure.hit, strict=True)) == hits
    assert game.rules.settings["risk"].value == 3
    assert dict(game.world.terrain("swamp").columns)["effort"] == "1"
    game.undo_edit()
    assert {"drink", "fever"} <= set(game.procedure.id)


def test_a_review_says_what_changes_in_the_procedure(game, tmp_path):
    folder = game.export_world(tmp_path / "w")
    changes = {"luck": {"hit": "5"}}
    edit(folder / "rules.csv", lambda r: r["id"] != "odd" and r | changes.get(r["id"], {}))
    edit(folder / "procedure terrains.csv", lambda r: r | {"effort": r["effort"].replace("3", "4")})
    edit(folder / "procedure settings.csv", lambda r: r | {"value": r["value"].replace("2", "4")})
    assert set(map(str, game.update_world(folder).changed)) == {
        "Rule “luck”, hit: 5+ → 5",
        "Rule “odd” removed",
        "Terrain “swamp”, effort: 3 → 4",
        "Setting “share”: 1/2 (default) → 1/4",
        "Setting “risk”: 2 (default) → 4",
    }


def cells(folder, sheet, key, column):
    """What each of the world's and the procedure's sheets gives."""
    files = [file for file in folder.glob("*.csv") if file.stem.split()[-1] == sheet]
    lines = (file.read_text(encoding="utf-8-sig").splitlines() for file in files)
    rows = (row for each in lines for row in csv.DictReader(each))
    return [row[column] for row in rows if key == next(iter(row.values())) and row.get(column)]


def test_a_value_is_exported_once_and_changed_there_time_after_time(game, tmp_path):
    game.class_terrain("swamp", like="swamp", colour="gray")
    for value in "452":
        folder = game.export_world(tmp_path / value)
        risk, effort = game.rules.settings["risk"].text, game.world.terrain("swamp").columns[0][1]
        assert cells(folder, "settings", "risk", "value") == [risk]
        assert cells(folder, "terrains", "swamp", "effort") == [effort]
        assert not game.review_world(folder)
        for sheet, key, column in (("settings", "risk", "value"), ("terrains", "swamp", "effort")):
            new = {column: value}
            edit(folder / f"procedure {sheet}.csv", lambda r: r | new if key in r.values() else r)  # noqa: B023
        assert len(game.update_world(folder).changed) == 2
        swamp = game.world.terrain("swamp")
        assert (swamp.columns, swamp.colour) == ((("effort", value),), "gray")
        assert game.rules.settings["risk"].text == value


def test_an_export_that_holds_each_value_once_plays_the_same(game, tmp_path):
    game.set_setting("risk", 2)  # As the procedure has it.
    game.set_setting("water", 25)
    game.class_terrain("bayou", like="swamp")
    game.act("tune", changes=[Change("terrains", "swamp", ({"terrain": "swamp", "effort": "5"},))])
    game.act("set_table", name="trouble", rows=[{"roll": "1-6", "result": "Mud"}])
    folder = game.export_world(tmp_path / "w")
    assert cells(folder, "tables", "trouble", "result") == ["Mud"]
    assert cells(folder, "supplies", "water", "start") == ["25"]
    assert cells(folder, "settings", "water", "value") == []
    world = hexnb.read_world(folder)
    assert [world.terrain(name).columns[0][1] for name in ("swamp", "bayou")] == ["5", "3"]
    assert world.ruleset.starting_supplies == {"water": 25}
    again, before = hexnb.read_world(folder, like=game.world), game.world
    assert not [notice for notice in again.notices if "comes first" in notice]
    assert not game.update_world(again)
    assert game.world is before


def test_a_change_that_an_added_row_hides_is_told(game, tmp_path):
    folder = game.export_world(tmp_path / "w")
    with (folder / "settings.csv").open("a", encoding="utf-8") as stream:
        stream.write("risk,4\n")
    edit(folder / "procedure settings.csv", lambda r: r | {"value": r["value"].replace("2", "5")})
    world = hexnb.read_world(folder, like=game.world)
    (notice,) = (notice for notice in world.notices if "comes first" in notice)
    assert notice.startswith("“risk” is changed in the sheet “procedure settings”")
    game.update_world(world)
    assert game.rules.settings["risk"].value == 4


def test_house_rules_under_a_stock_procedure_are_changed_by_an_update(tmp_path):
    game = hexnb.Campaign.create(None, hexnb.sample_world(), rules="three-watch")
    game.add_rule(id="a", on="supply", then="harm 1")
    game.add_rule(id="b", on="travel", then="harm 1")
    game.remove_rule("navigation")
    folder = game.export_world(tmp_path / "w")
    edit(folder / "rules.csv", lambda row: row["id"] == "a" and row | {"then": "harm 2"})
    game.update_world(folder)
    rules = game.procedure.set_index("id").then
    assert (rules["a"], "b" in rules, "navigation" in rules) == ("harm 2", False, True)


def test_files_for_an_update_are_read_under_the_campaigns_procedure(game, save):
    game.update_world(save("rules.csv", "on,when,then\ncamp,risk > 1,gain 2 water\n"))
    assert game.procedure.then.iloc[-1] == "gain 2 water"


def test_formulas_are_text_in_a_workbook(game, tmp_path):
    book = load_workbook(game.export_world(tmp_path / "w.xlsx"))
    cells = [cell for row in book["rules"].iter_rows() for cell in row if cell.value]
    assert {"<= risk", "-risk < 0", "+risk > 0", "5-6"} <= {cell.value for cell in cells}
    assert {cell.data_type for cell in cells} == {"s"}


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("kind", ["xlsx", "csv"])
def test_an_export_survives_libreoffice(game, tmp_path, kind):
    path = game.export_world(tmp_path / ("w.xlsx" if kind == "xlsx" else "w"))
    files = [path] if kind == "xlsx" else [path / "rules.csv", path / "procedure settings.csv"]
    command = ["soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    # The last option has it look for dates and other special numbers, as Excel does.
    command += ["--infilter=CSV:44,34,76,1,,1033,false,true"] * (kind == "csv")
    command += ["--convert-to", kind, "--outdir", tmp_path / "saved", *files]
    subprocess.run(command, check=True, capture_output=True)
    for file in files:
        shutil.copy(tmp_path / "saved" / file.name, file)
    before = game.world
    assert hexnb.read_world(path).procedure.to_json().count("1/2") == 1
    game.update_world(path)
    assert game.world is before
