"""Keys in the shapes that communities publish, and what of them may reach players."""

import pandas as pd
import pytest

import hexnb
from hexnb.formats.gaps import in_one_piece
from hexnb.world import UNPAINTED
from hexnb.world.links import links_in

MAP = "0101 forest\n0102 hill\n0201 swamp\n0202 hill\n0505 hill"
WIKI = """\
col_index,row_index,,hex_key,terrain,settlement,author,description
03,01,,0301,woods,,Ann,A well.
03,02,,0302,"grass, old highway",MERE,Bo,"[[MERE]] trades in salt."
04,01,,0401,crags/hills,,Ann,Crows raid [[Mere]].
"""
MODULE = """\
0102 THE SUNKEN GATE
Swamp. An arch stands in the water.

0103, 0104 Two Sisters
Mountains. Twin spires.

0201-0203 THE WHISPERING WOOD
Forest. Pale birches.
"""


def test_a_hex_key_column_of_numbers_is_the_hex(read):
    world = read("wiki.csv", WIKI)
    assert world.hexes.terrain.to_dict() == {"0301": "forest", "0302": "grassland", "0401": "hills"}
    assert world.features[["hex", "name"]].to_numpy().tolist() == [["0302", "MERE"]]
    assert world.hexes.key["0302"] == "[[MERE]] trades in salt.\n\nTerrain: grass, old highway"
    assert "MERE" in [target.name for target in links_in(world, world.hexes.key["0401"])]


def test_a_hex_key_column_of_text_is_the_key(read):
    assert read("k.csv", "Hex,Hex key\n0101,A well.").hexes.key["0101"] == "A well."


def test_each_column_of_places_gives_a_feature(read):
    world = read("k.csv", "Hex,Settlement,Dungeon\n0101,Mere,The Pit")
    assert world.features.name.tolist() == ["Mere", "The Pit"]


@pytest.mark.parametrize(
    "key",
    [
        "0101 Ruined mill\n0102 Bear den\n0505 Ogre camp",
        "0101 old mill\n0102 bear den\n0505 ogre camp",
        "0101 Dark forest\n0102 Tower\n0505 Ogre camp",
    ],
)
def test_a_few_words_a_hex_are_a_key_and_no_map(save, key):
    world = hexnb.read_world([save("map.txt", MAP), save("key.txt", key)])
    assert world.hexes.terrain["0101"] == "forest"
    assert world.hexes.key["0505"].lower() == "ogre camp"


def test_a_module_s_key_gives_each_hex_its_place_and_terrain(read):
    world = read("module.txt", MODULE)
    places = world.features.set_index("hex").name
    assert list(zip(world.hexes.index, world.hexes.terrain, places, strict=True)) == [
        ("0102", "swamp", "THE SUNKEN GATE"),
        ("0103", "mountains", "Two Sisters"),
        ("0104", "mountains", "Two Sisters"),
        *((hex, "forest", "THE WHISPERING WOOD") for hex in ("0201", "0202", "0203")),
    ]
    assert world.hexes.key["0203"] == "Forest. Pale birches."


@pytest.mark.parametrize(
    ("written", "hexes"),
    [
        ("0102, 0103", ["0102", "0103"]),
        ("0102 & 0202", ["0102", "0202"]),
        ("0201-0204", ["0201", "0202", "0203", "0204"]),
        ("0101 to 0301 and 0302", ["0101", "0201", "0301", "0302"]),
    ],
)
def test_a_heading_or_a_cell_may_name_several_hexes(read, written, hexes):
    keys = {"k.md": f"## {written} The Fen\nWet.", "k.csv": f'Hex,Place\n"{written}",The Fen'}
    for name, key in keys.items():
        features = read(name, key).features
        assert (features.hex.tolist(), set(features.name)) == (hexes, {"The Fen"})


def test_a_slanting_range_is_not_guessed_at(read, refused):
    assert "not in one column or row" in refused(read, "k.md", "## 0101-0303 The Fen\nWet.")


@pytest.mark.parametrize("far", ["0907", "x400y300"])
def test_far_apart_hexes_get_land_between_them(read, far):
    world = read("k.csv", f"hex,terrain,key\n0101,forest,a\n0508,hills,b\n{far},swamp,c")
    assert in_one_piece(list(map(world.grid.position, world.own.hexes)), world.grid)
    game = hexnb.Campaign.create(None, world, start="0101")
    game.move("S")
    assert game.watch != "morning"


def test_two_sparse_keys_add_up(save):
    keys = [save("a.md", "## 0101 (forest)\nA.\n## 0404 (bog)\nB."), save("b.md", "## 0606\nC.")]
    assert hexnb.read_world(keys).hexes.key["0606"] == "C."


@pytest.mark.parametrize("name", ["key.csv", "my hexes.csv", "hex.csv"])
@pytest.mark.parametrize("header", ["Hex,Terrain,Name,Key", "hex,terrain,name,key"])
def test_a_name_in_a_key_is_never_the_hex_s_own(read, name, header):
    key = f"{header}\n0101,plains,Hag's Larder,Bones."
    world = read(name, key)
    assert (world.hexes.name["0101"], world.features.visibility[0]) == ("", "hidden")
    assert read(name, key, public=True).features.visibility[0] == "overt"


def test_an_exported_hexes_sheet_keeps_its_names_under_any_file_name(tmp_path):
    hexes = pd.DataFrame({"hex": ["0101"], "terrain": ["hills"], "name": ["High Seat"]})
    folder = hexnb.write_world(hexnb.World.from_frames(hexes=hexes), tmp_path / "vale")
    world = hexnb.read_world((folder / "hexes.csv").rename(tmp_path / "copy of land.csv"))
    assert (world.hexes.name["0101"], world.partial) == ("High Seat", False)


def test_a_road_s_label_is_told_only_if_public(read):
    land = f'{MAP}\n0101-0102 road "Smugglers\' Way"'
    assert read("map.txt", land).paths.seen_as.tolist() == [""]
    assert read("map.txt", land, public=True).paths.seen_as.tolist() == ["Smugglers' Way"]


def test_a_key_alone_updates_only_what_it_says(save):
    land = save("map.txt", f"option horizontal\n{MAP}")
    game = hexnb.Campaign.create(None, hexnb.read_world(land))
    before = game.world.hexes.terrain
    key = hexnb.read_world(save("k.md", "## 0101 (desert)\nDry.\n## 0505\nWet."), like=game.world)
    assert key.partial
    game.update_world(key)
    assert game.world.hexes.terrain.to_dict() == {**before, "0101": "desert"}
    assert game.world.hexes.key["0505"] == "Wet."
    assert UNPAINTED not in game.world.terrain_names
