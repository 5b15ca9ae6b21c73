"""Hex keys, alone and joined to a map."""

import pytest

import hexnb
from hexnb.world import UNPAINTED

MAP = "0101 forest\n0102 hill\n0201 swamp\n0202 tower"
SHARED = """\
Keep this sorted,,,,,,
,,,,,,
x,y,,HEX #,Terrain,Feature,Description
3,1,,301,Peaks,ROOST,Harpies.
3,1,,301,mountains,ADIT,"Flooded, see [[0302]]."
3,2,,302,Swamp Forest,,Black water.
4,1,,,,,
"""


def places(world):
    return world.features[["hex", "name", "visibility"]].to_numpy().tolist()


def test_a_shared_key_has_several_rows_a_hex(read):
    world = read("key.csv", SHARED)
    assert world.hexes["terrain"].to_dict() == {
        "0301": "mountains",
        "0302": "swamp",
        "0401": UNPAINTED,
    }
    assert places(world) == [["0301", "ROOST", "hidden"], ["0301", "ADIT", "hidden"]]
    assert world.features["notes"].tolist() == ["Harpies.", "Flooded, see [[0302]]."]
    assert world.hexes.key.tolist() == ["Harpies.\n\nFlooded, see [[0302]].", "Black water.", ""]


@pytest.mark.parametrize(
    ("row", "says"),
    [
        ("3,2,,302,desert,,", "row 8: Hex 0302 is both Swamp Forest and desert"),
        ("Total,,,904,,,", "row 8: Hex 904 is not at x “Total”"),
        (",,,,,Orphan,", "row 8: hex: it is blank"),
        (",,,3.1,,,", "row 10 with its zero lost"),
    ],
)
def test_a_key_is_not_guessed_at(read, refused, row, says):
    assert says in refused(read, "key.csv", SHARED + row)


@pytest.mark.parametrize(
    "labels",
    [
        ("0102", "0201"),
        ("102.0", "201.0"),
        ("01.02", "02.01"),
        ("1,2", "2,1"),
        ("(1, 2)", "(2, 1)"),
        ("Hex 0102", "#0201"),
        ("[[0102]]", "[[0201]]"),
        ("001002", "002001"),
    ],
)
def test_a_key_joins_its_map_however_it_writes_hexes(save, labels):
    key = save("key.csv", "Hex;Notes\n{};Goats\n{};Eels".format(*labels))
    keys = hexnb.read_world(save("map.txt", MAP), key=key).hexes["key"]
    assert keys.to_dict() == {"0101": "", "0102": "Goats", "0201": "Eels", "0202": ""}


@pytest.mark.parametrize(
    ("name", "map"),
    [("map.txt", MAP), ("map.csv", "hex,terrain\n101,forest\n102,hills\n201,bog\n202,unpainted")],
)
def test_mismatches_are_listed(save, name, map):
    key = save("key.csv", "hex,terrain,notes\n0101,desert,a\n0202,plains,b\n0909,,c")
    world = hexnb.read_world(save(name, map), key=key)
    assert world.hexes["terrain"].tolist() == ["forest", "hills", "swamp", "plains"]
    assert "key.csv: Not on the map, so left out: 0909 (row 4)." in world.notices
    assert "at 0101 (forest and desert)" in repr(world)


def test_a_key_that_fits_nothing_is_refused(save, refused):
    map = save("map.txt", MAP)
    assert "None of these" in refused(hexnb.read_world, map, save("k.csv", "hex,key\n0909,a"))
    assert "No hex is keyed" in refused(hexnb.read_world, map, save("k.md", "# Notes"))
    assert "“terrain”" in refused(hexnb.read_world, map, save("k.csv", "hex,Terain\n0101,bog"))


def test_names_in_a_key_stay_secret_unless_it_says_otherwise(read):
    key = "Hex,Name,Description,Visibility\n0101,Lich's Lair,He sleeps.,\n0102,Inn,Warm.,overt"
    world = read("key.csv", key)
    assert places(world) == [["0101", "Lich's Lair", "hidden"], ["0102", "Inn", "overt"]]
    assert world.hexes["name"].tolist() == ["", ""]
    assert set(read("key.csv", key, public=True).features["visibility"]) == {"overt"}


def test_a_key_with_no_map_leaves_land_to_paint(read):
    world = read("key.md", "## 0101\nA.\n## 0303\nB.")
    assert world.hexes["terrain"].tolist() == [UNPAINTED] * 9
    assert "Added 7 hexes" in repr(world)


def test_a_key_by_column_and_row_may_need_three_digits(read):
    assert read("k.csv", "Col,Row,Terrain\n120,7,bog").hexes.index.tolist() == ["120007"]


@pytest.mark.parametrize(
    ("heading", "name", "terrain"),
    [
        ("## 0507", None, UNPAINTED),
        ("## 0507 The Eyrie", "The Eyrie", UNPAINTED),
        ("### Hex 0507: **The Eyrie**", "The Eyrie", UNPAINTED),
        ("# [[0507]] – The Eyrie (Mountains)", "The Eyrie", "mountains"),
        ("## 0507. Forest - The Eyrie", "The Eyrie", "forest"),
        ("## The Eyrie (0507)", "The Eyrie", UNPAINTED),
        ("## Hex 507 Marsh", None, "swamp"),
        ("## 0507 Eyrie\n**Terrain:** Glass", "Eyrie", "glass"),
    ],
)
def test_markdown_headings(read, heading, name, terrain):
    world = read(
        "key.md", f"---\ntags: x\n---\n{heading}\n\nGriffons *nest*.\n\n#### Loot\n1. Eggs"
    )
    assert world.hexes.loc["0507", ["terrain", "key"]].tolist() == [
        terrain,
        "Griffons *nest*.\n\n#### Loot\n\n1. Eggs",
    ]
    assert world.features["name"].tolist() == ([name] if name else [])


def test_one_note_may_hold_map_key_and_tables(read):
    world = read(
        "vale.md",
        f"# Vale\nA foreword.\n```text-mapper\n{MAP}\n```\n## 0101\nOaks.\n"
        "## More\n|Hex|Notes|\n|-|-|\n|0102|Goats.|\n## Wilds\n|d2|Result|\n|-|-|\n|1-2|Ox [sic]|",
    )
    assert world.hexes["key"].tolist() == ["Oaks.", "Goats.", "", ""]
    assert world.tables[["table", "result"]].to_numpy().tolist() == [["Wilds", r"Ox \[sic]"]]
    assert "Left out the text under “Vale”" in repr(world)


def test_uploads_are_sorted_out_by_what_they_hold(save):
    files = [
        save("b.csv", "d2,Result\n1,Elk\n2,[c]"),
        save("stuff.txt", "Hex\tFeature\n0101\tWell"),
        save("c.json", '{"name": "c", "results": [{"range": [1, 4], "text": "Owl"}]}'),
        save("us.csv", "Name,Max HP\nWren,7"),
        save("z.txt", MAP),
    ]
    world = hexnb.read_world(files)
    assert len(world.hexes) == 4
    assert set(world.features["name"]) == {"Tower", "Well"}
    assert set(world.tables["result"]) == {"Elk", "[c]", "Owl"}
    assert world.party["max_hp"].tolist() == [7]


def test_a_problem_names_its_own_file_in_a_sheet_gathered_from_two(save, refused):
    key = save("key.csv", "Hex,Feature,Tier\n\n0101,Well,huge")
    assert refused(hexnb.read_world, save("map.txt", MAP), key).startswith("key.csv, row 3: tier")


@pytest.mark.parametrize(
    "spelling", ['"1,001"', "1.001", "1\u00a0001", "10-01", "10 01", '="1001"']
)
def test_hex_numbers_as_spreadsheets_show_them(read, spelling):
    world = read("key.csv", f"Hex,Terrain,Notes\n901,hills,\n{spelling},swamp,Eels.")
    assert world.hexes["terrain"].to_dict() == {"0901": "hills", "1001": "swamp"}


@pytest.mark.parametrize("nothing", ["-", "—", "None", "n/a"])
def test_a_dash_for_no_feature_is_no_feature(read, nothing):
    world = read("key.csv", f"Hex,Terrain,Feature,Description\n101,hills,{nothing},Wind.")
    assert (places(world), world.hexes.key["0101"]) == ([], "Wind.")


def test_a_landmark_is_overt(read):
    world = read("key.csv", "Hex,Terrain,Feature,Visibility\n101,hills,Hut,Landmark")
    assert places(world) == [["0101", "Hut", "overt"]]


def test_a_form_above_the_header_is_a_title(read):
    world = read("key.csv", "Name:,Bob,Player:,Al\n\nHex,Terrain\n101,hills\n")
    assert list(world.hexes.terrain) == ["hills"]


def test_a_key_without_a_header_is_no_roll_table(read, refused):
    assert "No column is headed Hex" in refused(read, "key.csv", "101,hills,Hut\n102,swamp,Eels")


def test_a_file_cut_off_in_a_row_is_pointed_out(read):
    world = read("key.csv", "Hex,Terrain,Notes\n101,hills,Wind.\n102,swa")
    assert "Row 3, the last, stops short" in world.notices[0]


def test_an_amount_in_a_heading_is_no_hex(read):
    world = read("key.md", "## 1201 Gold Mine\nDeep.\n### 1200 gp hoard\nBuried.")
    assert list(world.hexes.index) == ["1201"]
    assert "Buried." in world.hexes.key["1201"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("key.txt", "0101 A hut, with a well.\n1200 gp lie in it.\n0102 Wind.\n"),
        ("key.txt", "0101: A hut, with a well.\n1200 gp lie in it.\n\nHex 0102 - Wind.\n"),
        ("key.md", "# Key\n\n**0101** A hut, with a well.\n1200 gp lie in it.\n\n**01.02:** Wind."),
        ("key.md", "- **0101**: A hut, with a well.\n1200 gp lie in it.\n- 0102. Wind."),
    ],
)
def test_a_key_may_be_lines_that_begin_with_a_hex(save, name, content):
    world = hexnb.read_world([save(name, content), save("map.txt", MAP)])
    assert list(world.hexes.key[:2]) == ["A hut, with a well.\n1200 gp lie in it.", "Wind."]
    assert list(world.hexes.terrain[:2]) == ["forest", "hills"]


def test_a_place_on_the_map_and_in_its_key_is_one_feature(save):
    land = save("map.txt", '0101 forest village "Alder End"\n0102 hills "Barrow"')
    rows = "101,ALDER END,Six houses.,overt\n102,The Barrow,,\n102,Alder End,,"
    world = hexnb.read_world(land, save("key.csv", f"Hex,Feature,Description,Visibility\n{rows}"))
    assert places(world) == [
        ["0101", "Alder End", "overt"],
        ["0102", "Barrow", "hidden"],
        ["0102", "Alder End", "hidden"],
    ]
    assert world.features.notes.iloc[0] == "Village\n\nSix houses."
