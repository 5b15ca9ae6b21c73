"""Folders of CSV files, as people really save them."""

import csv
import io
import zipfile

import pandas as pd
import pytest

import hexnb
from hexnb.formats import pages, sources

HEXES = [
    ["hex", "terrain", "name", "key"],
    ["0101", "forest", "Señora's Wood", 'Tall, dark; a "door" – shut.\nSecond line.'],
    ["0102", "hills", "NA", "None"],
    ["0201", "swamp", "", ""],
]
FEATURES = [
    ["hex", "name", "visibility", "height", "dark"],
    ["0101", "Tower", "overt", "30.5", "yes"],
    ["0102", "Cave", "", "", "no"],
]


def text(rows, **dialect):
    csv.writer(out := io.StringIO(), **dialect).writerows(rows)
    return out.getvalue()


def each_cell(change):
    return lambda rows: text([[change(cell) for cell in row] for row in rows])


def swapping(**new):
    return each_cell(lambda cell: new.get(cell, cell))


CLEAN = hexnb.World.from_frames(
    hexes=pd.DataFrame(HEXES[1:], columns=HEXES[0]),
    features=pd.DataFrame(FEATURES[1:], columns=FEATURES[0]),
)
SAVED = {
    "clean": text,
    "semicolons": lambda rows: text(rows, delimiter=";").replace("30.5", "30,5"),
    "tabs": lambda rows: text(rows, delimiter="\t"),
    "pipes": lambda rows: text(rows, delimiter="|"),
    "sep line": lambda rows: "sep=;\n" + text(rows, delimiter=";"),
    "all quoted": lambda rows: text(rows, quoting=csv.QUOTE_ALL),
    "old Mac line ends": lambda rows: text(rows, lineterminator="\r"),
    "BOM": lambda rows: text(rows).encode("utf-8-sig"),
    "UTF-16": lambda rows: text(rows, delimiter="\t").encode("utf-16"),
    "cp1252": lambda rows: text(rows).encode("cp1252"),
    "title": lambda rows: text([["Our vale, by hex"], [], *rows]),
    "empty rows": lambda rows: text([r for row in rows for r in (row, [], [""] * len(row))]),
    "empty columns": lambda rows: text([["", row[0], "", *row[1:], ""] for row in rows]),
    "column order": lambda rows: text([row[::-1] for row in rows]),
    "short rows": lambda rows: text(rows).replace(",,\r", "\r"),
    "header in capitals": lambda rows: text([[cell.upper() for cell in rows[0]], *rows[1:]]),
    "header repeated": lambda rows: text([*rows[:2], rows[0], *rows[2:]]),
    "other headers": swapping(hex="HEX #", key="Description", terrain="Terrain type"),
    "spaces": each_cell(lambda cell: f" {cell}\xa0"),
    "lost zeros": each_cell(lambda cell: cell.lstrip("0")),
    "labels as floats": each_cell(lambda cell: str(float(cell)) if cell.isdigit() else cell),
    "TRUE": swapping(yes="TRUE", no="FALSE"),
    "x": swapping(yes="x", no=""),
    "letter case": swapping(overt="Overt", forest="FOREST"),
    "other terrain words": swapping(forest="Woods.", swamp="marsh"),
    "fenced": lambda rows: f"```csv\n{text(rows)}```\n",
}


@pytest.fixture
def folder(save):
    save("vale/hexes.csv", text(HEXES))
    return save("vale/features.csv", text(FEATURES)).parent


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it_gives_the_clean_world(save, way):
    save("vale/Hexes.CSV", SAVED[way](HEXES))
    assert hexnb.read_world(save("vale/features.csv", SAVED[way](FEATURES)).parent) == CLEAN


def test_words_that_pandas_takes_for_missing_are_words(folder):
    assert hexnb.read_world(folder).hexes.loc["0102", ["name", "key"]].tolist() == ["NA", "None"]


def test_a_table_inside_a_key_does_not_pass_for_the_header(read):
    key = "Stats:\n| name | hp | notes | kind | roll | result |"
    assert read("hexes.csv", text([["hex", "terrain", "key"], ["0101", "forest", key]])).hexes[
        "key"
    ].tolist() == [key]


def test_every_problem_is_listed_by_file_and_spreadsheet_row(save, folder):
    save("vale/hexes.csv", text([["Title"], [], *HEXES, [], ["01x1", "forest"], HEXES[1]]))
    save("vale/features.csv", text([*FEATURES, ["0909", "Far"], ["0101", "Odd", "plain"]]))
    save("vale/party.csv", 'name,hp\nWren,3\n"Osk,4\n')
    with pytest.raises(hexnb.WorldError) as caught:
        hexnb.read_world(folder)
    assert [(problem.source, problem.row) for problem in caught.value.problems] == [
        ("features.csv", 4),
        ("features.csv", 5),
        ("hexes.csv", 8),
        ("hexes.csv", 9),
        ("party.csv", 3),
    ]


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("features", "hex,name\n0101,Inn, warm", "row 2: This row has more cells"),
        ("features", "hex,name,name\n0101,a,b", "Two columns are headed “name”"),
        ("features", "hex,name,visibilty\n0101,a,overt", "slip for “visibility”"),
        ("features", "hex,name,teir\n0101,a,major", "slip for “tier”"),
        ("features", "hex,notes\n0101,a", "No column is headed “name”"),
        ("features", "hex;name;height\n0101;a;1.200", "If it means 1200"),
        ("features", "hex,name,dark\n0101,a,maybe", "neither yes nor no"),
        ("settings", "setting,value\nrations,1.000", "If it means 1000"),
        ("tables", "table,roll,result\nt,2-Jan,a", "row 2: roll: The roll “2-Jan” is a date"),
        ("hexes", 'hex,terrain,key\n0101,forest,"a\n0102,hills,"b"', "row 2: A quotation mark"),
        ("hexes", "", "There are no hexes"),
        ("hexes", bytes(range(256)) * 4, "Save it as UTF-8"),
        ("hexes", "hex,terrain\n0101,Тёмный лес у реки".encode("cp1251"), "Save it as UTF-8"),
    ],
)
def test_what_could_be_misread_is_refused(save, folder, refused, name, content, says):
    save(f"vale/{name}.csv", content)
    assert says in refused(hexnb.read_world, folder)


def test_an_unreadable_map_is_one_problem_not_one_for_each_feature(save, folder):
    save("vale/hexes.csv", 'hex,terrain\n"0101,forest')
    with pytest.raises(hexnb.WorldError) as caught:
        hexnb.read_world(folder)
    assert len(caught.value.problems) == 1


@pytest.mark.parametrize("name", ["featurs", "Feature", "Vale - features (1)", "places"])
def test_a_sheet_under_another_name_is_not_ignored(folder, name):
    (folder / "features.csv").rename(folder / f"{name}.csv")
    assert hexnb.read_world(folder) == CLEAN


def test_stray_files_are_listed_and_change_nothing(save, folder):
    save("vale/features old.csv", "hex,name\n0101,Stale")
    save("vale/loot.csv", '"broken')
    save("vale/notes.md", "## 0101 Old idea")
    save("vale/._hexes.csv", b"\0\1")
    world = hexnb.read_world(folder)
    assert world == CLEAN
    assert sorted(notice.split(":")[0] for notice in world.notices) == [
        "features old.csv",
        "loot.csv",
        "notes.md",
    ]


def test_unknown_columns_and_terrains_are_kept_and_listed(read):
    world = read("hexes.csv", "hex,terrain,Owner\n0101,Glass Sea,Baron\n0102,woods,")
    assert world.hexes.loc["0101", ["terrain", "Owner"]].tolist() == ["glass sea", "Baron"]
    assert world.unclassed == ("glass sea",)
    assert "“Owner”" in repr(world)
    assert "woods as forest" in repr(world)


def test_uploads_and_a_zip_of_the_folder_give_the_same_world(folder, tmp_path):
    with zipfile.ZipFile(tmp_path / "vale.zip", "w") as archive:
        for file in folder.iterdir():
            archive.write(file, f"vale/{file.name}")
        archive.writestr("__MACOSX/vale/._hexes.csv", b"\0")
        archive.writestr("vale/backup-1/hexes.csv", "hex,terrain\n0909,water")
    assert hexnb.read_world(sorted(folder.iterdir())) == CLEAN
    assert hexnb.read_world([tmp_path / "vale.zip"]) == CLEAN


def test_a_world_of_hexes_alone_is_playable(read):
    game = hexnb.Campaign.create(None, read("map.csv", "hex,terrain\n0101,plains\n0102,plains"))
    game.camp(rolls={"encounter": 6})
    assert (game.watch, len(game.party)) == ("afternoon", 4)


def test_what_is_not_a_world_is_refused_by_name(save, folder, refused, tmp_path):
    assert "Did you mean “vale”" in refused(hexnb.read_world, tmp_path / "vael")
    assert "not links" in refused(hexnb.read_world, "https://example.invalid/vale.csv")
    assert "Save it as .xlsx" in refused(hexnb.read_world, save("a.ods", "x"))
    assert "damaged" in refused(hexnb.read_world, save("a.zip", "x"))
    assert "not DataFrame" in refused(hexnb.read_world, pd.DataFrame())
    assert "no map" in refused(hexnb.read_world, [])
    assert "second map" in refused(hexnb.read_world, [folder, save("m.txt", "0101 forest")])


@pytest.mark.parametrize(
    ("module", "limit", "says"),
    [
        (sources, "MAX_FILE", "over the limit"),
        (sources, "MAX_FILES", "over the limit"),
        (pages, "MAX_ROWS", "too many rows"),
        (pages, "MAX_COLUMNS", "too wide"),
        (pages, "MAX_CELLS", "too wide"),
    ],
)
def test_limits(monkeypatch, folder, refused, module, limit, says):
    monkeypatch.setattr(module, limit, 1)
    assert says in refused(hexnb.read_world, folder)


@pytest.mark.parametrize("name", ["big.zip", "big.xlsx"])
def test_an_archive_is_refused_by_its_unpacked_size(monkeypatch, tmp_path, refused, name):
    monkeypatch.setattr(sources, "MAX_UNPACKED", sources.MB)
    with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("hexes.csv", " " * 2 * sources.MB)
    assert "1 MB when unpacked" in refused(hexnb.read_world, tmp_path / name)


def test_a_column_that_no_rule_reads_in_a_worlds_tables_is_pointed_out(tmp_path):
    (tmp_path / "hexes.csv").write_text("hex,terrain\n0101,plains\n")
    (tmp_path / "tables.csv").write_text("table,roll,result,effect\nweather,1-6,Fog,slow\n")
    (notice,) = hexnb.read_world(tmp_path).notices
    assert "no effect on play: “effect”" in notice
