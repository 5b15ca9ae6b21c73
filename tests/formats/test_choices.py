"""Saying what a file, its columns and its tables are."""

import pytest

import hexnb
from hexnb.cli import main

MAP = "0101 forest\n0102 forest\n0201 swamp"
HEADLESS = '"1","1",,"0101",,"Ann","A ford."\n"1","2",,"0102","MERE","Bo","Six huts."\n'
GERMAN = "Unser Land;;\nGelände;Feld;Text\nforest;0101;Eichen.\nhills;0102;Ziegen."
TABLES = """\
## Moods
|d4|Mood|
|-|-|
|1-2|Glum|
|2|Merry|
## Forest Encounters
|d2|Encounter|
|-|-|
|1-2|An elk, [Moods], near [Trees]|
## Trees
|d2|Tree|
|-|-|
|1-2|an oak|
"""


def met(world, start):
    """What a party meets there when the wilds call for the terrain's table."""
    game = hexnb.Campaign.create(None, world, start=start, seed=1)
    game.camp(rolls={"encounter": 1, "table": 6 if "wilds" not in world.own.tables else 1})
    return game.encounters.result.iloc[-1]


def test_a_file_with_no_header_says_so_even_beside_a_map(save, refused):
    message = refused(hexnb.read_world, [save("map.txt", MAP), save("k.csv", HEADLESS)])
    assert "there is no header row" in message
    assert 'columns={4: "hex"}' in message


def test_columns_by_position_keep_the_first_row(read):
    world = read("k.csv", HEADLESS, columns={4: "hex", 5: "feature", 7: "key", 6: "skip"})
    assert world.hexes.key.tolist() == ["A ford.", "Six huts."]
    assert world.features.name.tolist() == ["MERE"]
    assert "Ann" not in world.hexes.to_csv()


@pytest.mark.parametrize(
    "columns", [{"feld": "hex", "Gelände": "Terrain"}, {2: "hex", 1: "terrain"}]
)
def test_columns_under_headers_of_any_language(read, columns):
    world = read("k.csv", GERMAN, columns=columns)
    assert world.hexes[["terrain", "key"]].to_numpy().tolist() == [
        ["forest", "Eichen."],
        ["hills", "Ziegen."],
    ]


def test_a_choice_overrules_a_header(read):
    key = "Hex,Ref,Name,Seen,Heard\n7,0101,Ann,Smoke.,Drums."
    world = read("k.csv", key, columns={"Ref": "hex", "Name": "own", 4: "key", 5: "key"})
    assert (world.hexes.key["0101"], len(world.features)) == ("Smoke.\n\nDrums.", 0)
    assert world.hexes.loc["0101", ["own Hex", "own Name"]].tolist() == ["7", "Ann"]


def test_columns_find_their_file_among_several(save, refused):
    files = [save("map.txt", MAP), save("us.csv", "name,hp\nWren,3"), save("k.csv", HEADLESS)]
    assert hexnb.read_world(files, columns={4: "hex", 7: "key"}).hexes.key["0101"] == "A ford."
    files.append(save("k2.csv", "Eels.,0201"))
    assert "k.csv or k2.csv" in refused(hexnb.read_world, files, columns={4: "hex"})
    columns = {"k.csv": {4: "hex", 7: "key"}, "k2.csv": {2: "hex", 1: "key"}}
    assert hexnb.read_world(files, columns=columns).hexes.key["0201"] == "Eels."


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"columns": {9: "hex"}}, "no column “9”. The file has 3 columns"),
        ({"columns": {0: "hex"}}, "no column “0”"),
        ({"columns": {"Fled": "hex"}}, "no column “Fled”"),
        ({"columns": {2: "terain"}}, "Did you mean “terrain”"),
        ({"columns": {1: "hex", 2: "hex"}}, "Two columns are said to be “hex”"),
        ({"columns": {"x.csv": {2: "hex"}}}, "No file or tab is called “x.csv”"),
        ({"columns": ["hex"]}, "Write columns="),
        ({"kind": "atlas"}, "can't be read as “atlas”"),
        ({"header": 9}, "Row 9 is empty"),
        ({"columns": {2: "hex"}, "tables": {"Owls": "forest"}}, "No table “owls”"),
    ],
)
def test_a_choice_that_fits_nothing_is_refused(read, refused, options, says):
    assert says in refused(read, "k.csv", GERMAN, **options)


def test_a_file_s_kind_and_header_can_be_said(read, save):
    assert read("a.txt", "0101 Glass Waves\n0102 Ash", kind="map").unclassed == ("ash", "glass")
    assert read("a.txt", "0101 mill\n0102 den", kind="text").hexes.key.tolist() == ["mill", "den"]
    files = [save("map.txt", MAP), save("us.csv", "Wren,3\nOsk,4")]
    world = hexnb.read_world(files, kind="party", header=0, columns={1: "name", 2: "hp"})
    assert world.party.name.tolist() == ["Wren", "Osk"]


def test_convert_takes_the_same_choices(save, tmp_path):
    files = [save("map.txt", MAP), save("k.csv", HEADLESS), save("t.md", TABLES), tmp_path / "v"]
    options = ["--column", "k.csv:4=hex", "--column", "k.csv:7=key", "--table", "Trees=swamp"]
    assert main(["convert", *map(str, files), *options]) == 0
    world = hexnb.read_world(files[-1])
    assert (world.hexes.key["0101"], met(world, "0201")) == ("A ford.", "an oak")


def test_a_faulty_table_is_listed_and_its_neighbours_are_read(save, refused):
    with pytest.warns(UserWarning, match="Left out table “Moods”. Row 5: .* two entries for 2"):
        frame = hexnb.read_tables(save("t.md", TABLES))
    assert frame.table.tolist() == ["Forest Encounters", "Trees"]
    assert "two entries" in refused(hexnb.read_tables, save("t.md", TABLES.partition("## F")[0]))


def test_a_table_named_for_a_terrain_s_encounters_is_rolled_there(save, tmp_path):
    world = hexnb.read_world([save("map.txt", MAP), save("t.md", TABLES)])
    assert met(world, "0101") == "An elk, [Moods], near an oak"
    summary = (
        "Tables read: Forest Encounters (encounters in forest) and Trees (only called by name)."
    )
    assert summary in world.notices
    assert hexnb.read_world(hexnb.write_world(world, tmp_path / "vale")) == world


@pytest.mark.parametrize(
    ("title", "use"),
    [
        ("Random Encounters", "wilds"),
        ("Wandering monsters: woods", "forest"),
        ("Marsh hazards", "swamp hazards"),
        ("Winter Weather", "weather winter"),
        ("Village", None),
        ("Night encounters", None),
    ],
)
def test_a_table_s_name_suggests_its_use(save, title, use):
    world = hexnb.read_world([save("map.txt", MAP), save("t.md", f"## {title}\n1-2 a\n3-4 b")])
    assert set(world.tables.table) == {title, use or title}


def test_a_table_s_use_can_be_changed(save, refused):
    files = [save("map.txt", MAP), save("t.md", f"{TABLES}## Swamp\n1 [Trees]\n2 [Trees]!")]
    world = hexnb.read_world(files, tables={"Forest Encounters": "marsh", "swamp": ""})
    assert met(world, "0201").startswith("An elk")
    assert set(world.tables.table) == {"Forest Encounters", "Trees", "Swamp table", "swamp"}
    assert "can't be for “soup”" in refused(hexnb.read_world, files, tables={"Trees": "soup"})


def test_a_table_can_be_a_region_s(save):
    regions = save("regions.csv", "name,centre,table\nOld Wood,0101,desert")
    files = [save("map.txt", MAP), regions, save("t.md", TABLES)]
    world = hexnb.read_world(files, tables={"Trees": "Old Wood"})
    assert world.table(world.region_at(world.cell("0102")).table).entries[0].result == "[Trees]"


def test_tables_alone_update_a_world_and_a_faulty_one_stays_as_it_was(save):
    files = [save("map.txt", MAP), save("t.md", TABLES)]
    game = hexnb.Campaign.create(None, hexnb.read_world(files))
    save("t.md", TABLES.replace("An elk", "A boar").replace("|1-2|an oak|", "|2-1|an ash|"))
    for given in (files[1], files):
        game.update_world(hexnb.read_world(given, like=game.world))
        assert met(game.world, "0101") == "A boar, [Moods], near an oak"
        assert game.world.hexes.terrain.tolist() == ["forest", "forest", "swamp"]


@pytest.mark.parametrize(
    ("content", "rolls"),
    [
        ("Encounter,Weight\nBoars,3\nNever,0\nAn elk,1", ["1-3", "4"]),
        ("Met,Weight,Source\nBoars,3,p. 4\nAn elk,1,\nTotal,4,", ["1-3", "4"]),
        ("Chance;Result\n75%;Boars\n25 %;An elk", ["1-75", "76-100"]),
        ("Result;Frequency\nBoars;1,5\nAn elk;0.5", ["1-3", "4"]),
    ],
)
@pytest.mark.filterwarnings("ignore:.*Left out the total")
def test_weights_become_rolls(tables, content, rolls):
    assert tables("Wood.csv", content) == {
        "Wood": dict(zip(rolls, ["Boars", "An elk"], strict=True))
    }


def test_a_weight_that_is_no_number_is_refused(tables, refused):
    assert "row 3: “rare” is not a weight" in refused(tables, "a.csv", "Met,Weight\na,3\nb,rare")


def test_a_faulty_weight_does_not_refuse_the_map(save):
    world = hexnb.read_world([save("map.txt", MAP), save("a.csv", "Met,Weight\na,3\nb,rare")])
    assert "Left out table “a”. Row 3: “rare” is not a weight" in repr(world)


def test_a_table_s_columns_can_be_said(save):
    path = save("Wood.csv", "Tier,Wurf\nBoars,1-3\nAn elk,4")
    frame = hexnb.read_tables(path, columns={"Tier": "result", "Wurf": "roll"})
    assert frame[["roll", "result"]].to_numpy().tolist() == [["1-3", "Boars"], ["4", "An elk"]]
