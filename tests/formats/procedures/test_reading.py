"""Reading and writing a procedure, alone and with a world."""

import shutil

import pytest

import hexnb
from hexnb.cli import main
from hexnb.world import stock, stock_procedure
from tests.formats.procedures.files import HEXES, OWN, workbook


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
