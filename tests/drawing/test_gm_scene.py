from dataclasses import replace

import hexnb
from hexnb.drawing import Mark, Pin, Zone, to_svg
from hexnb.gm_map.gm_scene import gm_scene
from hexnb.persistent import Map
from hexnb.rules.state import Astray, HeardRumor, Position
from tests.worlds import make_game


def scene_of(game):
    now = game.journal.now
    return gm_scene(now.prep, now.state)


def tile(game, label):
    return scene_of(game).tiles[game.world.cell(label)]


def test_fog_follows_the_party():
    game = make_game()
    fog = [scene_of(game).fog(game.world.cell(label)) for label in ("0505", "0504", "0101")]
    assert fog == ["crossed", "seen", "unseen"]


def test_a_mark_says_whether_the_party_knows_its_feature():
    game = make_game(features=[{"hex": "0101", "name": "Keep", "tier": "major", "haven": "yes"}])
    assert tile(game, "0101").marks == (Mark("Keep", "major", "hidden", haven=True, known=False),)
    game.reveal_feature("Keep")
    assert tile(game, "0101").marks[0].known


def test_roads_and_rivers_join_the_hexes_written():
    paths = [{"kind": "road", "hexes": "0101-0102-0103"}, {"kind": "river", "hexes": "0102-0202"}]
    game = make_game(paths=paths)
    found, label = tile(game, "0102"), game.world.grid.label
    assert [*map(label, found.roads), *map(label, found.rivers)] == ["0101", "0103", "0202"]


def test_a_region_is_named_once_on_a_hex_with_no_name_of_its_own():
    regions = [{"name": "Fells", "centre": "0505", "dangerous": "yes"}]
    game = make_game(regions=regions, at={"0505": {"name": "Cairn"}})
    tiles = list(scene_of(game).tiles.values())
    assert [t.zone for t in tiles if t.zone] == [Zone("Fells", dangerous=True)] * 19
    assert [t.name for t in tiles if t.names_zone] == [""]


def test_a_region_that_only_hexes_name_is_named_too():
    game = make_game(at={"0202": {"region": "Moss"}})
    assert [t.zone for t in scene_of(game).tiles.values() if t.names_zone] == [Zone("Moss")]


def test_a_world_with_no_regions_has_no_borders():
    assert not any(t.zone for t in scene_of(make_game()).tiles.values())


def test_pins_show_notes_factions_and_the_rumors_still_open():
    game = make_game(factions=[{"name": "Reavers", "hex": "0909"}])
    now, cell = game.journal.now, game.world.cell
    rumor = HeardRumor("a", 1, "Gold", "", 1, cell=cell("0101"), pin=cell("0202"))
    rumors = Map({"a": rumor, "b": replace(rumor, text="Old", status="false")})
    prep = replace(now.prep, pins=Map({cell("0303"): "Ford"}))
    assert set(gm_scene(prep, replace(now.state, rumors=rumors)).pins) == {
        Pin(cell("0909"), "faction", "Reavers"),
        Pin(cell("0202"), "rumor", "Gold"),
        Pin(cell("0101"), "truth", "Gold"),
        Pin(cell("0303"), "note", "Ford"),
    }


def test_a_party_astray_is_shown_where_it_is_and_where_it_strayed():
    game = make_game()
    now, cell = game.journal.now, game.world.cell
    moved = replace(now.state.chart, position=Position(cell("0604")))
    state = replace(now.state, chart=moved, astray=Astray(1, 0, now.state.chart))
    scene = gm_scene(now.prep, state)
    assert (scene.party.cell, scene.party.believed) == (cell("0604"), cell("0505"))
    assert 'href="#hx-astray"' in to_svg(scene, legend=False)


def test_sight_reaches_further_from_a_height():
    sights = [
        scene_of(make_game(t, rules="three-watch")).party.sight for t in ("plains", "mountains")
    ]
    assert sights[0] == 1 < sights[1]


def test_the_sample_is_small():
    game = hexnb.Campaign.create(None, hexnb.sample_world(), seed=1)
    assert len(to_svg(scene_of(game)).encode()) < 200_000


def test_a_feature_moved_since_the_party_saw_it_is_drawn_as_unknown():
    game = make_game(features=[{"hex": "0505", "name": "Camp", "visibility": "overt"}])
    assert tile(game, "0505").marks[0].known
    game.move_feature("Camp", "0909")
    assert not tile(game, "0909").marks[0].known
