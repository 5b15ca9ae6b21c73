import random

import pytest

import hexnb
from hexnb import HexnbError
from hexnb.analysis.map_arrays import columns_of, region_names
from hexnb.exports.gazetteer import gazetteer
from hexnb.gm_map.gm_scene import gm_scene
from hexnb.grid import disk, distance
from hexnb.world import SHEETS, stock
from tests.worlds import make_game, make_world

STRIP = ["0101", "0102", "0103", "0104", "0204"]


def hexes_of(world, name):
    listed = sorted(map(world.grid.label, world.region_hexes(name)))
    assert listed == sorted(world.hexes.index[world.hexes.region == name])
    return listed


def test_a_region_is_any_set_of_hexes():
    game = make_game()
    game.place_region("Coast", hexes=STRIP, dangerous=True)
    game.paint_region("0304", "coast")
    game.paint_region("0101", "Coast", remove=True)
    assert hexes_of(game.world, "Coast") == [*STRIP[1:], "0304"]
    game.update_region("Coast", name="Shore")
    assert game.world.region_at(game.world.cell("0304"))[:2] == ("Shore", True)
    assert game.search("shore").hex[0] in {*STRIP, "0304"}
    assert "0102, 0103, 0104, 0204 and 0304" in gazetteer(game.world)
    game.update_region("Shore", hexes=["0909"])
    assert hexes_of(game.world, "Shore") == ["0909"]
    game.remove_region("Shore")
    assert game.world == make_world()


def test_a_region_with_a_centre_can_be_painted_and_lose_its_centre():
    game = make_game(regions=[{"name": "Moor", "centre": "0505"}])
    game.paint_region("0508", "Moor")
    game.paint_region("0503", "Moor", remove=True)
    shape = hexes_of(game.world, "Moor")
    assert (len(shape), "0508" in shape, "0503" in shape) == (19, True, False)
    game.update_region("Moor", centre=None)
    assert hexes_of(game.world, "Moor") == shape
    assert "wilds" not in game.world.sheet("hexes").columns["region"]


def test_where_centres_overlap_the_nearest_has_the_hex():
    centres = ["0303", "0503", "0505", "0706"]
    world = make_world(regions=[{"name": centre, "centre": centre} for centre in centres])
    for label, name in world.hexes.region.items():
        cell = world.cell(label)
        nearest = min(distance(cell, world.cell(centre)) for centre in centres)
        assert name == world.region_at(cell).name
        assert nearest > 2 if name == "wilds" else distance(cell, world.cell(name)) == nearest
    assert list(region_names(world, columns_of(world))) == list(world.hexes.region)


def test_routes_find_each_hex_in_its_region_where_no_region_has_a_centre():
    game = make_game()
    game.place_region("Coast", hexes=STRIP)
    hexes = columns_of(game.world)
    found = dict(zip(hexes.labels, region_names(game.world, hexes), strict=True))
    assert found == game.world.hexes.region.to_dict()


def test_regions_that_only_hexes_name_get_rows_when_one_is_edited():
    game = make_game(at={"0101": {"region": "Fen"}, "0909": {"region": "Tops"}})
    game.update_region("fen", dangerous=True)
    assert game.world.regions[["name", "dangerous"]].to_numpy().tolist() == [
        ["Fen", True],
        ["Tops", False],
    ]
    game.undo_edit()
    game.place_region("Moor", "0505")
    assert list(game.world.regions.name) == ["Fen", "Tops", "Moor"]


def test_any_run_of_edits_reads_back_alike_and_moves_only_its_own_hexes():
    game, chance = make_game(regions=[{"name": "Moor", "centre": "0505"}]), random.Random(1)
    labels = list(game.world.hexes.index)
    for n in range(21):
        before, name = game.world.hexes.region, chance.choice(list(game.world.regions.name))
        picked = chance.sample(labels, 5)
        if n % 3 == 0:
            game.place_region(name := f"Fen {n}", hexes=picked)
        elif n % 5 == 0 and not game.world.own.regions.under(game.world.cell(picked[0])):
            game.place_region(name := f"Fen {n}", picked[0])
            picked = map(game.world.grid.label, disk(game.world.cell(picked[0]), 2))
        else:
            game.paint_region(picked, name)
        after = game.world.hexes.region
        assert after.equals(before.mask(before.index.isin(list(picked)), name))
        again = hexnb.World.from_frames(**{sheet: getattr(game.world, sheet) for sheet in SHEETS})
        assert again.hexes.region.equals(after)


def named_in(game):
    tiles = gm_scene(game.journal.now.prep, game.state).tiles
    return [game.world.grid.label(cell) for cell, tile in tiles.items() if tile.names_zone]


def test_each_piece_of_a_region_is_named_once_and_a_vast_one_here_and_there():
    game = make_game(size=(20, 20))
    game.place_region("Coast", hexes=[*(f"01{row:02}" for row in range(1, 20)), "0909"])
    assert named_in(game) == ["0110", "0909"]
    game.paint_region("1010", "Coast", radius=20)
    assert 4 <= len(named_in(game)) <= 16


def test_a_hexs_encounter_chance_comes_before_its_regions():
    def meets(roll):
        met = game.camp(rolls={"encounter": roll}).encounter
        game.undo()
        return met is not None

    game = make_game()
    game.place_region("Moor", hexes=["0505"], encounter_chance=4)
    assert (meets(4), meets(5)) == (True, False)
    game.update_hex("0505", encounter_chance=0)
    assert not meets(1)
    game.update_hex("0505", encounter_chance=None)
    game.update_region("Moor", encounter_chance=None)
    assert (meets(1), meets(2)) == (True, False)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda g: g.update_hex("0101", encounter_chance=7), "encounter_chance can't be “7”"),
        (lambda g: g.update_hex("0101", encounter_chance="often"), "can't be “often”"),
        (lambda g: g.update_hex("0101", encounter_chanse=2), "Did you mean “encounter_chance”"),
        (lambda g: g.update_hex("0101", terrain="swamp"), "Use paint"),
        (lambda g: g.update_region("Moor", encounter_chance=1.5), "whole number"),
        (lambda g: g.place_region("Fen"), "give its centre, or its hexes"),
        (lambda g: g.place_region("Fen", hexes=["2020"]), "not on the map"),
        (lambda g: g.paint_region("0101", "Mor"), "Did you mean “Moor”"),
        (lambda g: make_world(regions=[{"name": "A", "encounter_chance": "x"}]), "can't be “x”"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(edit, message):
    game = make_game(regions=[{"name": "Moor", "centre": "0505"}])
    revision = game.revision
    with pytest.raises(HexnbError, match=message):
        edit(game)
    assert game.revision == revision


def test_a_number_goes_under_the_header_that_the_sheet_has():
    game = make_game(at={"0101": {"Encounter Chance": "1 in 6, at night", "region": "Fen"}})
    game.update_hex("0102", encounter_chance=3)
    assert game.world.hexes["Encounter Chance"]["0102"] == "3"
    assert "encounter_chance" not in game.world.hexes


@pytest.mark.parametrize("rules", stock.PROCEDURES)
def test_every_stock_procedure_takes_a_local_encounter_chance(rules):
    game = make_game(rules=rules)
    game.update_hex("0101", encounter_chance=2)
    with pytest.raises(HexnbError, match="can't be “7”"):
        game.update_hex("0101", encounter_chance=7)


def test_class_terrain_takes_the_procedures_own_columns():
    game = make_game(rules="5e")
    game.class_terrain("ash", like="forest", forage_dc=25, top_pace="slow")
    assert {("forage_dc", "25"), ("navigation_dc", "15")} <= {*game.world.terrain("ash").columns}
    for details, message in (
        ({"forage_cd": 10}, "Did you mean “forage_dc”"),
        ({"forage_dc": "hard"}, "can't be “hard”"),
        ({"top_pace": "sloww"}, "Did you mean “slow”"),
    ):
        with pytest.raises(HexnbError, match=message):
            game.class_terrain("forest", **details)


def test_a_region_is_refused_a_table_whose_encounters_would_never_end():
    swarm = {"table": "swarm", "roll": "1", "result": "Bees", "then": "encounter"}
    game = make_game(tables=[swarm], regions=[{"name": "Fen", "centre": "0303"}])
    with pytest.raises(HexnbError, match="without end"):
        game.update_region("Fen", table="swarm")


def test_a_formula_reads_a_region_by_its_bare_name():
    game = make_game(regions=[{"name": "Old Fen", "centre": "0505"}])
    game.add_rule(on="camp", when="old_fen and region.old_fen", then="spend 1 rations")
    before = game.supplies["rations"]
    game.camp(rolls={"encounter": 6})
    assert game.supplies["rations"] == before - 1
