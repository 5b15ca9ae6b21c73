import pandas as pd
import pytest

import hexnb
from hexnb import Campaign, HexnbError
from hexnb.world import SHEETS, build_world
from tests.worlds import make_game

FEATURES = [
    {"hex": "0505", "name": "Old Mill", "visibility": "overt"},
    {"hex": "0202", "name": "Vault", "visibility": "secret", "unlocked_by": "Old Mill"},
]
ROAD = [{"kind": "road", "hexes": "0501-0502-0503-0504-0505", "name": "Salt Road"}]


def stocked(**changes):
    sheets = {
        "features": FEATURES,
        "paths": ROAD,
        "regions": [{"name": "Fells", "centre": "0303"}],
        "rumors": [{"text": "The mill turns at night."}],
        "factions": [{"name": "Wolves", "hex": "0101", "goal": "Old Mill", "clock": 9}],
    }
    return make_game(**sheets | changes)


def rebuilt(world):
    """The world as it would read back from its own sheets, with every check."""
    return build_world({name: world.sheet(name) for name in SHEETS})


def links(game, hex, kind="road"):
    world = game.world
    return sorted(map(world.grid.label, world.links(world.cell(hex), kind)))


EDITS = {
    "paint": lambda g: g.paint(["0101", "0102"], "swamp", 1),
    "class": lambda g: g.class_terrain("ash", like="barren", colour="grey"),
    "grow": lambda g: g.grow_map("all", 2),
    "road": lambda g: g.draw_road("0101", "0909"),
    "river": lambda g: g.draw_river(["0109", "0505", "0901"], name="Beck"),
    "erase": lambda g: g.erase_road("0503"),
    "roll": lambda g: g.roll_key("0606"),
    "add feature": lambda g: g.add_feature("0303", "Cairn", dark=True),
    "change feature": lambda g: g.update_feature("Old Mill", name="New Mill"),
    "move feature": lambda g: g.move_feature("Vault", 909),
    "remove feature": lambda g: g.remove_feature("Old Mill"),
    "place region": lambda g: g.place_region("Moor", "0808", dangerous=True, table="swamp"),
    "change region": lambda g: g.update_region("fells", name="Tops", centre="0304"),
    "shaped region": lambda g: g.place_region("Moor", hexes=["0303", "0909"], encounter_chance=2),
    "paint region": lambda g: g.paint_region("0808", "Fells", 1),
    "hex's chance": lambda g: g.update_hex("0101", encounter_chance=0),
    "trail": lambda g: g.draw_trail("0109", "0505"),
    "barrier": lambda g: g.add_barrier("0505", "0504", "chasm", cost=1.5, notes="Deep."),
    "remove region": lambda g: g.remove_region("Fells"),
    "add rumor": lambda g: g.add_rumor("Gold!", truth=False, hex="0101"),
    "change rumor": lambda g: g.update_rumor("turns", truth=True),
    "remove rumor": lambda g: g.remove_rumor("turns"),
    "add faction": lambda g: g.add_faction("Crows", route=["0101", "0105"], pace=2),
    "change faction": lambda g: g.update_faction("wolves", name="Hounds"),
    "remove faction": lambda g: g.remove_faction("Wolves"),
}


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_an_edit_is_sound_saved_at_once_and_one_undo(edit, tmp_path):
    game = stocked(path=tmp_path / "game.hexnb")
    world, state = game.world, game.state
    assert edit(game).told
    assert game.world != world
    assert game.state == state
    assert rebuilt(game.world) == game.world
    with Campaign.open(game.path) as reopened:
        assert reopened.world == game.world
    game.player_view()
    game.undo_edit()
    assert game.world == world
    assert game.journal.undoable("prep") is None
    game.close()


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda g: g.paint("0101", "forrest"), "Did you mean “forest”"),
        (lambda g: g.paint(["0101", "2020"], "forest"), "2020 is not on the map"),
        (lambda g: g.paint(["0101"] * 9, "forest", 100), "at most 50,000"),
        (lambda g: g.class_terrain("ash"), "Say what “ash” is like"),
        (lambda g: g.class_terrain("ash", like="moon"), "not a stock terrain"),
        (lambda g: g.grow_map("up"), "not an edge"),
        (lambda g: g.grow_map("north", 991), "at most 999"),
        (lambda g: g.draw_road("0101"), "at least two hexes"),
        (lambda g: g.draw_road("0501", "0503"), "already runs there"),
        (lambda g: g.erase_river("0503"), "no river in 0503"),
        (lambda g: g.erase_road("0503", "0909"), "No road joins"),
        (lambda g: g.add_feature("0101", "Hut", visiblity="overt"), "Did you mean “visibility”"),
        (lambda g: g.add_feature("0101", "Hut", tier="huge"), "huge"),
        (lambda g: g.update_feature("Vault", id="other"), "no “id”"),
        (lambda g: g.update_feature("Vault", name=""), "blank"),
        (lambda g: g.place_region("Moor", "0303"), "“Fells” already has its centre"),
        (lambda g: g.place_region("fells", "0808"), "already"),
        (lambda g: g.place_region("Moor", "0808", table="nope"), "no table “nope”"),
        (lambda g: g.update_region("Fells", name=""), "blank"),
        (lambda g: g.remove_region("Fels"), "Did you mean “Fells”"),
        (lambda g: g.add_rumor("the mill turns at night."), "already has"),
        (lambda g: g.remove_rumor("dragon"), "No rumor says"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(edit, message):
    game = stocked()
    revision = game.revision
    with pytest.raises(HexnbError, match=message):
        edit(game)
    assert game.revision == revision


def test_a_brush_stops_at_the_edge_unless_told_to_grow():
    game = make_game(at={"0101": {"key": "Kept."}})
    game.paint("0101", "Woods", 1)
    hexes = game.world.hexes
    assert list(hexes.index[hexes.terrain == "forest"]) == ["0101", "0102", "0201"]
    assert hexes.key["0101"] == "Kept."
    game.paint("0101", "forest", 1, grow=True)
    assert len(game.world.hexes) == 81 + 4


def test_a_frame_s_index_can_be_painted():
    game = make_game(at={"0202": "swamp", "0707": "swamp"})
    game.paint(game.world.hexes.query("terrain == 'swamp'").index, "water")
    assert game.world.hexes.terrain.value_counts().to_dict() == {"plains": 79, "water": 2}


def test_a_classed_terrain_counts_from_the_next_watch():
    game = make_game(at={"0504": "glass"})
    assert game.world.unclassed == ("glass",)
    game.class_terrain("Glass", going="clear")
    assert game.world.unclassed == ()
    game.move("N", rolls={"encounter": 6})
    assert game.state.position.origin is None


@pytest.mark.parametrize("settings", [{}, {"orientation": "pointy"}, {"parity": "odd"}])
def test_labels_and_cells_survive_growth_past_zero(settings):
    game = make_game(at={"0301": "hills"}, settings=settings)
    before = game.world.hexes
    game.grow_map("north", 3)
    game.grow_map("w", 2, "water")
    after = game.world.hexes
    assert len(after) == 11 * 12
    assert after.h3[before.index].equals(before.h3)
    assert after.terrain["x3ym2"] == "hills"
    assert after.terrain["xm1ym2"] == "water"
    game.draw_road("0303", "x3ym2")
    game.place("x3ym2")
    assert rebuilt(game.world) == game.world


def test_a_ragged_map_grows_from_each_line_s_own_end():
    game = make_game(size=(5, 5), at={"0306": "hills"})
    game.grow_map("south")
    assert list(game.world.hexes.index[26:]) == ["0106", "0206", "0307", "0406", "0506"]


def test_waypoints_are_joined_straight():
    game = make_game()
    game.draw_road("0101", "0104", "0305")
    assert game.world.paths.hexes[0] == "0101-0102-0103-0104-0204-0305"


def test_a_road_goes_round_a_hole_in_the_map():
    hexes = [{"hex": hex, "terrain": "plains"} for hex in ("0503", "0603", "0604", "0505")]
    game = make_game(hexes=hexes)
    game.draw_road("0503", "0505")
    assert game.world.paths.hexes[0] == "0503-0603-0604-0505"


def test_erasing_a_stretch_leaves_both_ends_with_their_name():
    game = stocked()
    game.draw_river("0502", "0504")
    game.erase_road("0502", "0504")
    assert [links(game, hex) for hex in ("0502", "0503", "0504")] == [["0501"], [], ["0505"]]
    assert links(game, "0503", "river") == ["0502", "0504"]
    assert list(game.world.paths.query("kind == 'road'").name) == ["Salt Road"] * 2
    game.erase_road("salt road")
    assert list(game.world.paths.kind) == ["river"]


def test_a_rolled_key_adds_to_what_is_written_and_repeats_after_undo():
    game = make_game(at={"0505": {"key": "Mine."}})
    game.roll_key()
    key = game.world.hexes.key["0505"]
    assert key.startswith("Mine.\n\n")
    game.undo_edit()
    game.roll_key("0505")
    assert game.world.hexes.key["0505"] == key
    assert len({game.rolled_key("0101", seed)["key"] for seed in range(9)}) > 1


def test_a_renamed_and_moved_feature_is_known_where_it_was_and_still_named_by_others():
    game = stocked(settings={"start": "Old Mill"})
    game.update_feature("Old Mill", name="Black Mill", hex="0504")
    assert game.player_view().features[["name", "hex"]].to_numpy().tolist() == [
        ["Black Mill", "0505"]
    ]
    assert game.world.feature("Vault").unlocked_by == game.world.feature("Black Mill").id
    assert game.world.factions.goal[0] == "Black Mill"
    assert rebuilt(game.world).config.start == "0505"


def test_a_removed_feature_s_namesake_is_not_known_in_its_place():
    game = stocked()
    assert "Nothing now unlocks Vault" in repr(game.remove_feature("Old Mill"))
    game.add_feature("0505", "Old Mill", visibility="secret")
    assert not game.features.known.any()
    assert "Old Mill" not in repr(game.player_view().known)


def test_a_placed_region_takes_its_nineteen_hexes_and_sets_the_danger():
    game = make_game(at={"0505": {"region": "wilds"}})
    game.place_region("Moor", "0505", dangerous=True, table="swamp")
    assert (game.world.hexes.region == "Moor").sum() == 19
    game.act("camp", rolls={"encounter": 2})
    assert (game.open_encounter.region, game.open_encounter.table) == ("Moor", "swamp")


def test_a_region_s_outlying_hexes_and_namesake_table_follow_it():
    table = [{"table": "Fells", "roll": "1-6", "result": "Goats"}]
    game = stocked(at={"0909": {"region": "Fells"}}, tables=table)
    game.update_region("Fells", name="Tops")
    assert game.world.region_at(game.world.cell("0909"))[:3] == ("Tops", False, "Fells")
    game.remove_region("Tops")
    assert rebuilt(game.world) == game.world


def test_a_renamed_faction_keeps_its_progress():
    game = stocked()
    game.pass_time(days=2)
    before = game.state.factions["wolves"]
    game.update_faction("Wolves", name="Hounds")
    assert game.state.factions["hounds"] == before._replace(name="Hounds")


def test_undoing_play_keeps_the_edits():
    game = hexnb.Campaign.create(None, hexnb.sample_world(), seed=1)
    game.pass_time(1)
    game.paint(pd.Series(["0101"]), "desert")
    game.undo()
    assert game.world.hexes.terrain["0101"] == "desert"


def test_a_review_refuses_other_watches_as_the_update_would(tmp_path):
    game = make_game(rules=hexnb.write_procedure("classic", tmp_path / "rules"))
    folder = game.export_world(tmp_path / "world")
    sheet = folder / "procedure settings.csv"
    sheet.write_bytes(sheet.read_bytes().replace(b"daytime night", b"daytime dusk night"))
    with pytest.raises(hexnb.WorldError, match="watches of its day are fixed"):
        game.review_world(folder)


def test_a_review_says_what_reading_left_out(tmp_path):
    game = make_game()
    folder = game.export_world(tmp_path / "world")
    (folder / "key.md").write_text("## 0101 Mill\n")
    review = game.review_world(folder)
    assert not review
    assert "key.md: Left out" in repr(review)
    assert "key.md: Left out" in review._repr_html_()
