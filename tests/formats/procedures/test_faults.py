"""What is said of a faulty procedure, on reading it and by `hexnb check`."""

import pytest

import hexnb
from hexnb.cli import main
from tests.formats.procedures.files import HEXES, OWN, edit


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
