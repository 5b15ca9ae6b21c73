"""Reading and writing a procedure, alone and with a world."""

import csv
import shutil
import subprocess

import pytest
from openpyxl import Workbook, load_workbook

import hexnb
from hexnb.cli import main
from hexnb.world import Change, stock, stock_procedure

HEXES = "hex,terrain\n0101,forest\n0102,hills\n0201,swamp\n"
OWN = {
    "settings": "setting,value,allowed,meaning\nwatches,day night,,\nstep_cost,effort,,\n"
    "risk,2,0 to 6,Chance in 6 of trouble\nshare,1/2,,A share\nminus,-risk + 3,,Less\n",
    "terrains": "terrain,effort\nforest,2\nhills,2\nswamp,3\nplains,1\ngrassland,1\nfarmland,1\n"
    "city,1\nbarren,1\ndesert,1\njungle,1\nmountains,1\nwater,1\n",
    "tables": "table,roll,result,then\ntrouble,1-3,Thorns,harm 1\ntrouble,4-6,A stranger,\n",
    "supplies": "supply,start,lack\nwater,10,thirsty\n",
    "actions": "action,kind,use\nmove,cross,travel\ncamp,stay,night\n",
    "rules": "id,on,when,roll,dice,hit,then\n"
    "trouble,move,,trouble,d6,<= risk,roll [trouble]\n"
    "find,camp,-risk < 0,,d6,5-6,gain 1 water\n"
    "luck,camp,+risk > 0,,d6,5+,gain 1 water\n"
    'odd,camp,,,d6,"1,3",gain 1 water\n'
    "drink,night,,,,,spend eaters water\n",
}


@pytest.fixture
def own(save, tmp_path):
    for name, text in OWN.items():
        save(f"dry-land/{name}.csv", text)
    return tmp_path / "dry-land"


@pytest.fixture
def game(own):
    game = hexnb.Campaign.create(None, hexnb.sample_world(), rules=own, seed=3)
    game.add_rule(id="fever", on="move", when="swamp", then="add 1 fever")
    return game


def edit(file, change):
    with file.open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    with file.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, rows[0])
        writer.writeheader()
        writer.writerows(filter(None, map(change, rows)))


def workbook(path, **tabs):
    book = Workbook()
    for name, text in tabs.items():
        tab = book.create_sheet(name)
        for row in csv.reader(text.splitlines()):
            tab.append(row)
    book.save(path)
    return path


def played(game):
    for _ in range(6):
        game.camp() if game.watch == "night" else game.move(
            None if game.state.position.origin else "N"
        )
    return game.rolls.iloc[:, -3:].to_numpy().tolist(), game.supplies, game.state.out


def test_the_stock_procedures_are_listed():
    frame = hexnb.procedures()
    assert frame.name.tolist() == list(stock.PROCEDURES)
    assert frame.watches[0] == "morning, afternoon, evening, night"
    assert all(frame.summary)
    assert all(frame.source)


@pytest.mark.parametrize("name", stock.PROCEDURES)
@pytest.mark.parametrize("ending", ["", ".xlsx"])
def test_a_stock_procedure_is_written_out_and_read_back(tmp_path, name, ending):
    read = hexnb.read_procedure(hexnb.write_procedure(name, tmp_path / f"mine{ending}"))
    assert (read.name, read.to_json()) == ("mine", stock_procedure(name).to_json())


def test_the_command_line_writes_one_and_replaces_nothing(tmp_path, capsys):
    assert main(["new", str(tmp_path / "mine"), "--procedure", "three-watch"]) == 0
    assert (tmp_path / "mine" / "rules.csv").exists()
    assert main(["new", str(tmp_path / "mine"), "--procedure", "four-watch"]) == 1
    assert "already there" in capsys.readouterr().err


def test_a_procedure_is_never_written_over_a_world(tmp_path, refused):
    hexnb.write_world(hexnb.sample_world(), tmp_path / "w")
    assert "holds a world" in refused(hexnb.write_procedure, "four-watch", tmp_path / "w", True)


def test_a_folder_a_zip_a_workbook_and_a_list_give_the_same(own, tmp_path):
    sources = [
        shutil.make_archive(tmp_path / "dry-land", "zip", tmp_path, "dry-land"),
        workbook(tmp_path / "dry-land.xlsx", **{k.title(): v for k, v in OWN.items()}),
        list(own.iterdir()),
    ]
    (own / "about.md").write_text("1. Wake\n2. Walk\n3. Eat\n4. Sleep\n")
    first = hexnb.read_procedure(own)
    for read in map(hexnb.read_procedure, sources):
        assert (read.name, read.to_json()) == ("dry-land", first.to_json())


def test_sheets_are_read_forgivingly(save):
    files = [
        save("Mine - actions (1).csv", "My actions\n\n Action ;KIND\nMove;Cross\n", "utf-16"),
        save("ruels.csv", "On\tThen\nnight\tharm 1\n"),
    ]
    with pytest.warns(UserWarning, match="Left out what is above the header: “My actions”"):
        assert [rule.then for rule in hexnb.read_procedure(files).rules] == ["harm 1"]


def test_every_fault_is_listed_by_file_row_and_column(own, save, refused):
    save("dry-land/rules.csv", "on,when,then\nmove,swmap,harm 1\nnight,,hram 1\n")
    message = refused(hexnb.read_procedure, own)
    assert "rules.csv, row 2: when: There is no word “swmap”. Did you mean “swamp”?" in message
    assert "rules.csv, row 3" in message


def test_a_rules_sheet_with_the_wrong_headers_is_refused(own, save, refused):
    save("dry-land/rules.csv", "Trigger,Effect\nmove,harm 1\n")
    assert "rules.csv" in refused(hexnb.read_procedure, own)


def test_what_is_left_out_is_told(own, save):
    save("dry-land/loot.csv", "Item,Price\nRope,2\n")
    with pytest.warns(UserWarning, match="loot.csv: Left out"):
        hexnb.read_procedure(own)


def test_a_slip_in_a_stock_name_gets_the_nearest(refused):
    message = refused(hexnb.Campaign.create, None, hexnb.sample_world(), rules="four-wach")
    assert "Did you mean “four-watch”?" in message


def test_a_world_is_no_procedure(tmp_path, refused):
    folder = hexnb.write_world(hexnb.sample_world(), tmp_path / "w")
    assert "a world, not a procedure" in refused(hexnb.read_procedure, folder)


NOTES = {
    "Rules": "Rule,When,Notes\nNo flanking,Always,Agreed in May\n",
    "Supplies": "Supply,Start,Price\nRope,two coils,1 gp\n",
    "Actions": "Action,Kind\nParry,Reaction\n",
    "Choices": "Choice,Outcome\nSpared the baron,He owes them\n",
    "Barriers": "Name,Where\nThe Wall,North\n",
}


def test_notes_under_the_rule_sheets_names_are_left_out(save, tmp_path):
    plain = hexnb.read_world(save("w/hexes.csv", HEXES))
    for name, text in NOTES.items():
        save(f"w/{name}.csv", text)
    for source in (tmp_path / "w", workbook(tmp_path / "w.xlsx", hexes=HEXES, **NOTES)):
        world = hexnb.read_world(source)
        assert world == plain
        assert sum("Left out" in notice for notice in world.notices) == len(NOTES)


def test_writing_over_a_world_keeps_such_notes_and_drops_a_stale_sheet(save, tmp_path):
    world = hexnb.read_world(save("w/hexes.csv", HEXES))
    notes, stale = save("w/supplies.csv", NOTES["Supplies"]), save("w/rules.csv", OWN["rules"])
    hexnb.write_world(world, tmp_path / "w", overwrite=True)
    assert notes.exists()
    assert not stale.exists()


def test_a_roll_table_called_actions_is_still_a_table(save):
    files = [save("hexes.csv", HEXES), save("Actions.csv", "d2,Action\n1,Flee\n2,Fight\n")]
    assert hexnb.read_world(files).tables.result.tolist() == ["Flee", "Fight"]


@pytest.mark.parametrize("name", ["rules", "House rules", "Sheet 3"])
def test_a_rules_sheet_is_no_roll_table(save, name):
    rules = save(f"{name}.csv", "roll,dice,hit,on,then\nfever,d6,1,move,add 1 fever\n")
    world = hexnb.read_world([save("hexes.csv", HEXES), rules])
    assert (len(world.rules), len(world.tables)) == (1, 0)


def test_a_worlds_rules_sheet_that_cannot_be_read_is_refused(save, tmp_path, refused):
    save("w/hexes.csv", HEXES), save("w/rules.csv", 'on,then\nmove,"harm 1\n')
    assert "rules.csv, row 2" in refused(hexnb.read_world, tmp_path / "w")


def test_barriers_are_not_paths(save, tmp_path):
    save("w/hexes.csv", HEXES), save("w/barriers.csv", "kind,hexes\ncliff,0101-0102\n")
    world = hexnb.read_world(tmp_path / "w")
    assert (len(world.barriers), len(world.paths)) == (1, 0)


def test_a_column_that_a_rule_reads_is_not_said_to_have_no_effect(save, tmp_path):
    save("w/hexes.csv", HEXES), save("w/rules.csv", "on,when,then\nmove,thorny,harm 1\n")
    save("w/terrains.csv", "terrain,thorny,smell\nforest,yes,pine\n")
    notices = hexnb.read_world(tmp_path / "w").notices
    assert notices == ("terrains.csv: Kept for the GM, with no effect on play: “smell”.",)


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


def test_every_fault_in_a_procedure_is_listed_with_its_row(own, game, tmp_path):
    def swap(file, old, new):
        file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")

    def faulty(read, folder):
        with pytest.raises(hexnb.errors.WorldError) as error:
            read(folder)
        return sorted((problem.source, problem.row) for problem in error.value.problems)

    swap(own / "terrains.csv", "forest", "forrest")
    swap(own / "rules.csv", "spend", "spned")
    assert faulty(hexnb.read_procedure, own) == [("rules.csv", 6), ("terrains.csv", 2)]

    folder = game.export_world(tmp_path / "w")
    swap(folder / "procedure tables.csv", "harm 1", "hram 1")
    swap(folder / "procedure settings.csv", "day night", "day day")
    swap(folder / "rules.csv", "spend", "spned")
    assert faulty(game.review_world, folder) == [
        ("procedure settings.csv", 3),
        ("procedure tables.csv", 2),
        ("rules.csv", 6),
    ]


@pytest.mark.parametrize(
    ("sheet", "name", "column", "slip"),
    [
        ("settings", "forage_chance", "value", "9"),
        ("settings", "members.speed", "value", "fast"),
        ("settings", "paces.normal.tiring", "value", "9"),
        ("settings", "on_foot", "value", "lowest(sped)"),
        ("settings", "on_foot", "value", "lowest(("),
        ("choices", "pace", "shown", "never"),
    ],
)
def test_a_slip_is_listed_once_however_many_formulas_use_its_row(
    tmp_path, sheet, name, column, slip
):
    folder = hexnb.write_procedure("classic", tmp_path / "mine")
    edit(folder / f"{sheet}.csv", lambda r: r | {column: slip} if r[sheet[:-1]] == name else r)
    edit(folder / "rules.csv", lambda r: r | {"when": "nihgt"} if r["id"] == "hunt" else r)
    with pytest.raises(hexnb.errors.WorldError) as error:
        hexnb.read_procedure(folder)
    assert {p.source for p in error.value.problems} == {"rules.csv", f"{sheet}.csv"}
    assert len(error.value.problems) == 2


def test_a_setting_with_a_stock_name_and_no_meaning_is_asked_for_one(tmp_path):
    folder = hexnb.write_procedure("classic", tmp_path / "mine")
    edit(folder / "settings.csv", lambda r: r | {"meaning": ""} if r["setting"] == "heal" else r)
    with pytest.raises(hexnb.errors.WorldError, match=r"“heal”\. To declare that setting, fill"):
        hexnb.read_procedure(folder)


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


def test_check_takes_a_procedure_by_name_or_path(own, capsys):
    assert main(["check", "three-watch"]) == 0
    assert "three-watch: 3 watches" in capsys.readouterr().out
    assert main(["check", str(own)]) == 0
    assert "drink: Each night, spend 1 water for each eater." in capsys.readouterr().out


def test_check_gives_a_procedures_own_faults(own, save, capsys):
    save("dry-land/rules.csv", "on,when,then\nmove,swmap,harm 1\n")
    assert main(["check", str(own)]) == 1
    assert capsys.readouterr().err.startswith("rules.csv, row 2: when:")


def test_check_reads_a_world_under_the_given_rules(own, save, tmp_path, capsys):
    save("w/hexes.csv", HEXES), save("w/rules.csv", "on,when,then\nmove,risk > 1,harm 1\n")
    assert main(["check", str(tmp_path / "w"), "--rules", str(own)]) == 0
    assert main(["check", str(tmp_path / "w"), "--rules", "cairn"]) == 1
    assert "There is no word “risk”" in capsys.readouterr().err


def small(tmp_path, **sheets):
    (folder := tmp_path / "small").mkdir()
    for name, text in ({"actions": "action,kind,use\nwalk,cross,travel"} | sheets).items():
        (folder / f"{name}.csv").write_text(text, encoding="utf-8")
    return folder


def test_a_misspelt_terrain_is_refused(tmp_path):
    folder = small(tmp_path, terrains="terrain,cost,like\nmoor,2,hills\nforrest,2,")
    with pytest.raises(hexnb.WorldError, match=r"row 3.*“forrest”. Did you mean “forest”") as error:
        hexnb.read_procedure(folder)
    assert len(error.value.problems) == 1


@pytest.mark.parametrize("cost", ["effort", "base,,\nbase,1 if road else terrain.effort"])
def test_no_terrain_is_left_free_by_a_blank_cost(tmp_path, cost):
    terrains = OWN["terrains"].replace("hills,2", "hills,").replace("city,1\n", "")
    settings = f"setting,value,allowed,meaning\nstep_cost,{cost},,A cost"
    folder = small(tmp_path, terrains=terrains.replace("water,1", "water,0"), settings=settings)
    with pytest.raises(hexnb.WorldError) as error:
        hexnb.read_procedure(folder)
    assert {(p.source, p.row, p.message.partition(".")[0]) for p in error.value.problems} == {
        ("terrains.csv", 3, "effort: this is blank for hills"),
        ("terrains.csv", None, "effort: no row gives it for city"),
    }


@pytest.mark.parametrize(
    ("settings", "terrains"),
    [
        ("procedure,classic", "terrain,cost\nhills,\nforest,3"),
        ("step_cost,2 if thorny else 1", "terrain,thorny\nhills,\nforest,yes"),
    ],
)
def test_a_blank_may_keep_a_stock_cost_or_mean_no(tmp_path, settings, terrains):
    folder = small(tmp_path, terrains=terrains, settings=f"setting,value\n{settings}")
    hills = hexnb.read_procedure(folder).terrains["hills"].extra
    assert hills.get("cost") == ("1.5" if "classic" in settings else None)


def test_a_faulty_action_is_not_also_said_to_be_missing(tmp_path):
    folder = small(
        tmp_path, actions="action,kind\nwalk,crosss\nnap,stay", rules="on,then\nwalk,lost"
    )
    with pytest.raises(hexnb.WorldError, match="crosss") as error:
        hexnb.read_procedure(folder)
    assert len(error.value.problems) == 1


def test_check_shows_blank_terrain_cells_and_each_table_s_dice(tmp_path, capsys):
    folder = small(
        tmp_path,
        terrains="terrain,cost\nplains,1",
        rules="on,when,then\nwatch,cost,roll [omens]",
        tables="table,roll,result,then\nomens,1,Crows,harm 1\nomens,2 to 5,Nothing,",
    )
    main(["check", str(folder)])
    said = " ".join(capsys.readouterr().out.split())
    assert "count as 0 cost: " in said
    assert "forest" in said.partition("cost: ")[2]
    assert "omens: d5, 2 entries. 1, Crows: " in said
