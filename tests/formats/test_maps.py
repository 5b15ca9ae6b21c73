"""Text Mapper and Worldographer."""

import gzip
import itertools
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hexnb
from hexnb.formats import textmapper, worldographer
from hexnb.formats.gathered import GatheredWorld
from hexnb.world import UNPAINTED, build_world

FIELD = "".join(f"{x:02}{y:02} grass\n" for x, y in itertools.product(range(1, 7), repeat=2))


def step(world, label, direction):
    return world.grid.label(world.grid.step(world.cell(label), direction))


@pytest.mark.parametrize(
    ("line", "terrain", "features"),
    [
        ('light-green firs thorp "Alder End" 20', "forest", [["Alder End", "Thorp"]]),
        ("Forest-Hill", "hills", []),
        ("trees hill", "hills", []),
        ("dark-grey swamp “Kür”", "swamp", [["Kür", ""]]),
        ('mountain cave name="Maw" size="9"', "mountains", [["Maw", "Cave"]]),
        ("jungle ruin # later", "jungle", [["Ruin", ""]]),
        ('fin keep "Notes/Keep|Hold"', "fin", [["Hold", "Keep"]]),
        ("water", "water", []),
        ("light-green", "light-green", []),
        ("town", "city", [["Town", ""]]),
        ('light-green "Moor" 20 rotate(30) translate(4, -9)', "light-green", [["Moor", ""]]),
        ("soil town port", "city", [["Town", ""], ["Port", ""]]),
        ("grey cliff3", "grey", []),
        ("dark-grey swamp2 arrow1", "swamp", []),
        ("tower", UNPAINTED, [["Tower", ""]]),
    ],
)
def test_text_mapper_hexes(read, line, terrain, features):
    world = read("map.txt", f"# Vale\n0507 {line}\nfin attributes fill='red'\ntext font-size='9'")
    assert world.hexes.loc["0507", ["terrain", "name", "key"]].tolist() == [terrain, "", ""]
    assert world.features[["name", "notes"]].to_numpy().tolist() == features
    assert set(world.features["visibility"]) <= {"hidden"}


@pytest.mark.parametrize(
    ("options", "direction", "neighbour"),
    [
        ("", "SE", "0403"),
        ("option swap-even-odd", "NE", "0403"),
        ("option horizontal", "SE", "0304"),
        ("option horizontal\noption swap-even-odd", "SW", "0304"),
    ],
)
def test_neighbours_match_the_source_and_any_path_adjoins(read, options, direction, neighbour):
    ends = itertools.permutations(["0202", "0205", "0503", "0304", "0505"], 2)
    world = read("map.txt", FIELD + options + "".join(f"\n{a}-{b} road" for a, b in ends))
    assert step(world, "0303", direction) == neighbour
    assert len(world.paths) == 20


def test_paths_are_filled_in_as_text_mapper_draws_them(read):
    paths = '0101-0402 trail "Old Way"\n0002-0202-0200 river\n0801-0803 road\n0101-0104 cliff'
    world = read("map.txt", FIELD + paths)
    assert world.paths[["kind", "hexes", "name"]].to_numpy().tolist() == [
        ["trail", "0101-0201-0302-0402", "Old Way"],
        ["river", "0102-0202-0201", ""],
        ["road", "0801-0802-0803", ""],
    ]
    assert world.hexes.loc["0802", "terrain"] == UNPAINTED
    assert "cliff (line 40)" in repr(world)
    assert "the river from 0002" in repr(world)


def test_coordinates_levels_licence_and_include(read, save):
    save("more.txt", "0909 water")
    world = read(
        "map.txt",
        "100.101 hill\n-0102 hill\n010100 hill\n010101 rock\ninclude more.txt\n"
        "license <text>CC0 <a href='x'>Ann</a></text>",
    )
    assert world.hexes.index.tolist() == ["100101", "xm1y2", "001001"]
    assert world.config.license == "CC0 Ann"
    assert "Didn't fetch more.txt" in repr(world)
    assert "line 4, on other levels" in repr(world)


def test_faulty_lines_are_listed(read, refused, monkeypatch):
    message = refused(read, "map.md", "Hi\n```text-mapper\n0101 hill\n102 hill\n5000.1 hill\n```")
    assert "map.md, row 4: “102”" in message
    assert "map.md, row 5: This is too far out" in message
    monkeypatch.setattr(textmapper, "MAX_PATH_STEPS", 9)
    assert "over the limit of 9 steps" in refused(read, "map.txt", "0101 hill\n0101-9999 road")


WORDS = st.sampled_from(
    [
        "0101",
        "0203",
        "-0102",
        "3.4",
        "999.-999",
        "010101",
        "0101-0303",
        "0101-0101",
        "0101-",
        "1.1--2.3",
        "٠١٠١",
        "forest",
        "road",
        "river",
        "fin",
        "town",
        '"',
        "“",
        '"a"',
        "name=",
        "#",
        "include",
        "license",
        "<![x",
        "<b",
        "option",
        "horizontal",
        "swap-even-odd",
        "20",
    ]
)


@settings(max_examples=150)
@given(st.lists(st.lists(WORDS | st.text(max_size=5), max_size=4).map(" ".join), max_size=6))
def test_any_text_gives_a_world_or_a_hexnb_error(lines):
    with suppress(hexnb.HexnbError):
        textmapper.read_text_mapper("\n".join(lines), "map.txt", gathered := GatheredWorld())
        assert len(build_world(gathered.sheets, problems=gathered.problems).hexes) >= 1


def wxx(body="", orientation="COLUMNS", start=""):
    names = "Blank\t3\tClassic/Hills Forest Mixed\t0\tWater Sea\t1\tFlat Dead Soil\t2"
    columns = [(0, 1), (2, 3), (0, 0)]
    tiles = "".join(
        "<tilerow>\n" + "".join(f"{n}\t1\t0\t{n // 2 % 2}\t0\tZ\n" for n in column) + "</tilerow>"
        for column in columns
    )
    xml = (
        f"<?xml version='1.1' encoding='utf-16'?>{start}<map hexOrientation='{orientation}'>"
        f"<terrainmap>{names}</terrainmap><tiles viewLevel='WORLD'>{tiles}</tiles>{body}</map>"
    )
    return gzip.compress(xml.encode("utf-16"))


def feature(x, y, label, secret="false", secret_label="false"):
    return (
        f"<features><feature type='Classic/Building Church' isGMOnly='{secret}'>"
        f"<location x='{x}' y='{y}'/><label isGMOnly='{secret_label}'><location/>{label}</label>"
        "</feature></features>"
    )


def test_worldographer_tiles(read):
    world = read("map.wxx", wxx())
    assert world.hexes["terrain"].to_dict() == {
        "0101": "hills",
        "0102": "water",
        "0201": "dead soil",
        "0202": UNPAINTED,
        "0301": "hills",
        "0302": "hills",
    }
    assert step(world, "0101", "SE") == "0201"
    assert "GM-only tiles 0201 and 0202" in repr(world)


def test_worldographer_rows_have_pointy_tops(read):
    world = read("map.wxx", wxx(feature(600, 375, "Kirk"), "ROWS"))
    assert (step(world, "0101", "SE"), world.features["hex"].tolist()) == ("0102", ["0202"])


def test_worldographer_says_what_is_secret(read):
    world = read(
        "map.wxx",
        wxx(
            feature(150, 150, "Kirk")
            + feature(375, 600, "Crypt", secret="true")
            + feature(600, 440, "Cult HQ", secret_label="true")
            + feature(9000, 0, "Far")
            + "<notes><note x='375' y='300' title='Well'><notetext>"
            "<![CDATA[<p>Dry &amp; <b>deep</b></p><script>x</script>]]></notetext></note></notes>"
        ),
    )
    assert world.features[["hex", "name", "seen_as", "visibility"]].to_numpy().tolist() == [
        ["0101", "Kirk", "", "overt"],
        ["0202", "Crypt", "", "hidden"],
        ["0302", "Cult HQ", "Church", "overt"],
    ]
    assert world.hexes.loc["0201", "key"] == "Well\n\nDry & deep"
    assert "another level: Far" in repr(world)


def test_a_worldographer_map_that_marks_nothing_as_secret_shows_nothing(read):
    land = wxx(feature(150, 150, "Cult HQ"))
    assert read("map.wxx", land).features.visibility.tolist() == ["hidden"]
    assert read("map.wxx", land, public=True).features.visibility.tolist() == ["overt"]


@pytest.mark.parametrize(
    ("first", "written"), [(0, "01.01"), (1, "02.02"), (0, "0202"), (1, "0202")]
)
def test_a_key_may_use_worldographers_own_numbers(read, save, first, written):
    numbering = f"<gridandnumbering numberFirstCol='{first}' numberFirstRow='{first}'/>"
    world = read("map.wxx", wxx(numbering), key=save("key.md", f"## {written}\nReeds."))
    assert world.hexes.loc["0202", "key"] == "Reeds."


def test_worldographer_roads_are_traced(read):
    line = "<p type='m' x='150' y='150'/><p x='600' y='450'/></shape>"
    shapes = [("road", "false"), ("river", "true"), ("border", "false")]
    body = "".join(f"<shape type='Path' tags='{t}' isGMOnly='{gm}'>{line}" for t, gm in shapes)
    world = read("map.wxx", wxx(f"<shapes>{body}</shapes>"))
    assert world.paths[["kind", "hexes"]].to_numpy().tolist() == [["road", "0101-0201-0302"]]
    assert "Left out 2 shapes" in repr(world)


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (wxx(orientation="SQUARE"), "squares, not hexes"),
        (wxx()[:80], "damaged"),
        (wxx(feature("nan", 0, "")), "damaged"),
        (wxx("&e;", start="<!DOCTYPE map [<!ENTITY e 'x'>]>"), "damaged"),
        (b"<html/>", "damaged"),
        (wxx("<a/>" * 500_000), "too many things"),
    ],
    ids=["squares", "cut", "no number", "entities", "foreign", "endless"],
)
def test_worldographer_refusals(read, refused, data, says):
    assert says in refused(read, "map.wxx", data)


def test_worldographer_is_unpacked_only_up_to_the_limit(read, refused, monkeypatch):
    monkeypatch.setattr(worldographer, "MAX_FILE", 100)
    assert "when unpacked" in refused(read, "map.wxx", wxx())
