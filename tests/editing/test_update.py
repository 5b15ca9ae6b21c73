import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hexnb
from hexnb import Campaign, HexnbError
from hexnb.world import SHEETS, build_world
from tests.worlds import make_game, make_world

MILL = {
    "hex": "0505",
    "name": "Old Mill",
    "visibility": "overt",
    "notes": "The miller keeps a ghost in the flour bin.",
}
CAVE = {"hex": "0505", "name": "Cave", "notes": "Bats, and a dry place to sleep."}
VAULT = {"hex": "0202", "name": "Vault", "visibility": "secret", "unlocked_by": "Old Mill"}


def known(game):
    return sorted(game.features.query("known").name)


def test_the_same_world_is_nothing_new():
    game = Campaign.create(None, hexnb.sample_world(), seed=1)
    game.paint("0101", "desert")
    revision = game.revision
    review = game.update_world(hexnb.sample_world())
    assert not review
    assert game.revision == revision
    assert review.changes.empty
    assert review.clashes.settled.dtype == bool


def test_columns_merge_and_play_is_kept_and_it_is_one_undo(tmp_path):
    game = make_game(path=tmp_path / "game.hexnb")
    game.move("N", rolls={"encounter": 6})
    game.key_hex("0101", "From the console.")
    state, before = game.state, game.world
    reread = make_world(at={"0101": "swamp", "1001": "hills"})
    assert not game.review_world(reread).applied
    assert game.world is before
    review = game.update_world(reread)
    assert review.changes[["key", "change", "column", "after"]].to_numpy().tolist() == [
        ["0101", "changed", "terrain", "swamp"],
        ["1001", "added", "", "terrain: hills"],
    ]
    assert list(game.world.hexes.loc["0101", ["terrain", "key"]]) == ["swamp", "From the console."]
    assert game.state == state
    with Campaign.open(game.path) as reopened:
        assert reopened.world == game.world
        assert not reopened.review_world(reread)
    game.undo_edit()
    assert game.world == before
    assert len(game.review_world(reread).changes) == 2
    game.close()


def test_the_last_import_is_the_base_of_the_next():
    game = make_game()
    game.update_world(make_world(at={"0101": "swamp"}))
    game.paint("0101", "hills")
    assert not game.update_world(make_world(at={"0101": "swamp"}))
    game.paint("0101", "swamp")
    game.update_world(make_world())
    assert game.world.hexes.terrain["0101"] == "plains"


@pytest.fixture
def clashing():
    game = make_game()
    game.key_hex("0101", "Mine.")
    game.paint("0202", "hills")
    return game, make_world(at={"0101": {"key": "<b>Theirs.</b>", "name": "Top"}, "0202": "swamp"})


def test_a_clash_loses_neither_side_and_comes_up_until_it_is_settled(clashing):
    game, reread = clashing
    review = game.update_world(reread)
    clash = review.clashes.loc["hexes 0101 key"]
    assert (clash.console, clash.file, clash.kept) == ("Mine.", "<b>Theirs.</b>", "console")
    assert list(game.world.hexes.loc["0101", ["key", "name"]]) == ["Mine.", "Top"]
    assert "<b>Theirs.</b>" in game.journal.entries("prep")[-1].facts[-1].text
    assert "&lt;b&gt;Theirs." in review._repr_html_()
    assert game.review_world(reread).open_clashes == 2
    game.update_world(reread, {"hexes 0101 key": "file"})
    assert game.world.hexes.key["0101"] == "<b>Theirs.</b>"
    assert list(game.review_world(reread).clashes.index) == ["hexes 0202 terrain"]
    game.update_world(reread, "console")
    assert game.world.hexes.terrain["0202"] == "hills"
    assert not game.review_world(reread)


@pytest.mark.parametrize(
    ("prefer", "message"), [("mine", "not a side"), ({"hexes 0101": "file"}, "no clash")]
)
def test_a_pick_that_means_nothing_is_refused(clashing, prefer, message):
    with pytest.raises(HexnbError, match=message):
        clashing[0].update_world(clashing[1], prefer)


RENAMED_OR_MOVED = [
    {"name": "Bat Hole"},
    {"hex": "0606"},
    {"name": "Bat Hole", "hex": "0606"},
    {"name": "Deep Cave", "notes": "All new."},
]


@pytest.mark.parametrize("change", [*RENAMED_OR_MOVED, {"id": "cave"}])
def test_a_row_that_was_renamed_or_moved_keeps_the_console_s_edits(change):
    game = make_game(features=[CAVE])
    game.update_feature("Cave", dark=True)
    reread = make_world(features=[CAVE | change])
    assert game.update_world(reread).clashes.empty
    assert game.features[["name", "dark"]].to_numpy().tolist() == [[(CAVE | change)["name"], True]]
    assert not game.review_world(reread)


@pytest.mark.parametrize("change", RENAMED_OR_MOVED)
def test_a_known_row_is_the_same_only_if_its_id_says_so(change):
    game = make_game(features=[CAVE])
    game.reveal_feature("Cave")
    before = game.player_view()
    review = game.update_world(make_world(features=[CAVE | change]))
    assert "give its row the id cave-0505" in review.clashes.why.iloc[0]
    assert (game.player_view(), review.reveals) == (before, ())
    assert not game.update_world(
        make_world(features=[CAVE | change | {"id": "cave-0505"}])
    ).clashing
    assert len(game.features) == 1
    place = game.player_view().known.places[0]
    assert (place.name, place.hex) == ((CAVE | change)["name"], "0505")


@pytest.mark.parametrize(
    "other",
    [
        {"hex": "0505", "name": "Cult Shrine", "notes": "The mayor leads them."},
        {"hex": "0505", "name": "Cult Shrine"},
        {"hex": "0909", "name": "Cave", "notes": "The dragon's hoard is here."},
    ],
)
def test_a_different_feature_never_becomes_known_in_another_s_place(other):
    game = make_game(features=[CAVE])
    game.reveal_feature("Cave")
    review = game.update_world(make_world(features=[other]))
    assert "party knows of it" in review.clashes.why.iloc[0]
    assert game.features.known.tolist() == [True, False]
    game.update_world(make_world(features=[other]), "file")
    assert known(game) == []


def test_a_new_row_under_a_renamed_feature_s_old_name_is_a_new_feature():
    game = make_game(features=[CAVE])
    game.reveal_feature("Cave")
    renamed = CAVE | {"name": "Bat Hole"}
    game.update_world(make_world(features=[renamed | {"id": "cave-0505"}]))
    reread = make_world(features=[renamed, {"hex": "0505", "name": "Cave", "notes": "A dragon."}])
    game.update_world(reread)
    assert (known(game), len(game.features)) == (["Bat Hole"], 2)
    assert not game.review_world(reread)


def test_namesakes_in_a_hex_keep_their_own_ids_when_one_goes():
    second = CAVE | {"notes": "Smugglers' brandy."}
    game = make_game(features=[CAVE, second])
    game.reveal_feature("cave-0505-2")
    game.update_world(make_world(features=[second]))
    assert game.features[["notes", "known"]].to_numpy().tolist() == [[second["notes"], True]]


def test_a_clue_chain_survives_renames():
    rumor = {"text": "They say the miller never sleeps at all."}
    crypt = VAULT | {"name": "Crypt", "unlocked_by": rumor["text"]}
    game = make_game(features=[MILL | {"hex": "0101"}, VAULT, crypt], rumors=[rumor])
    before = game.world.features.unlocked_by
    reworded = "They say the miller never sleeps."
    features = [
        MILL | {"name": "Black Mill", "hex": "0101"},
        VAULT | {"unlocked_by": "Black Mill"},
        crypt | {"unlocked_by": reworded},
    ]
    review = game.update_world(make_world(features=features, rumors=[{"text": reworded}]))
    assert list(review.changes.column) == ["name", "text"]
    assert game.world.features.unlocked_by.equals(before)


def test_a_feature_copied_from_the_console_into_the_file_is_not_doubled():
    game = make_game()
    game.add_feature("0505", "Cave")
    game.update_world(make_world(features=[CAVE]))
    assert list(game.features.notes) == [CAVE["notes"]]


def test_what_was_removed_in_the_console_stays_removed():
    game = make_game(features=[CAVE])
    game.remove_feature("Cave")
    assert not game.update_world(make_world(features=[CAVE]))
    changed = make_world(features=[CAVE | {"dark": "yes"}])
    assert "Removed in the console" in game.update_world(changed).clashes.why.iloc[0]
    assert game.features.empty
    game.update_world(changed, "file")
    assert list(game.features.dark) == [True]


def test_hexes_that_play_or_an_edit_stands_on_are_kept():
    game = make_game()
    game.add_feature("0901", "Hut")
    game.reveal_hex("0909")
    review = game.update_world(make_world(size=(8, 9)), "file")
    assert review.clashes.firm.to_dict() == {"hexes 0909": True, "hexes 0901": True}
    assert len(game.world.hexes) == 8 * 9 + 2


def test_a_change_that_does_not_fit_the_console_s_edits_is_a_clash():
    table = [{"table": "moor", "roll": "1-6", "result": "Hounds"}]
    game = make_game(tables=table, features=[CAVE])
    game.place_region("Moor", "0303", table="moor")
    game.remove_feature("Cave")
    reread = make_world(
        at={"0101": "hills"},
        regions=[{"name": "Fells", "centre": "0303"}],
        features=[CAVE, VAULT | {"unlocked_by": "Cave"}],
    )
    review = game.update_world(reread)
    assert sorted(review.clashes.index) == ["features vault-0202", "regions fells", "tables moor"]
    assert list(review.changes.key) == ["0101"]


def test_the_gm_is_told_what_is_play_by_now():
    game = make_game()
    reread = make_world(settings={"rations": 99, "fire": 1}, party=[{"name": "Wren", "hp": 1}])
    review = game.update_world(reread)
    fire = game.rules.settings["fire"].value
    assert (game.supplies["rations"], game.party.hp["Wren"], fire) == (20, 8, 1)
    assert list(review.changes.key) == ["fire"]
    assert [word in repr(review) for word in ("rations", "Wren", "Osk")] == [True] * 3


def test_another_grid_is_refused():
    with pytest.raises(hexnb.WorldError, match=r"parity odd \(the campaign has even\)"):
        make_game().update_world(make_world(settings={"parity": "odd"}))


def test_a_world_written_from_the_campaign_reads_back_as_nothing_new(tmp_path):
    game = make_game(features=[MILL, VAULT])
    game.grow_map("north", 2)
    game.update_feature("Old Mill", name="Black Mill")
    game.draw_road("0505", "x5ym1")
    game.roll_key("0101")
    hexnb.write_world(game.world, tmp_path / "vale")
    assert not game.update_world(tmp_path / "vale")


features = st.lists(
    st.fixed_dictionaries(
        {
            "hex": st.sampled_from(["0505", "0101", "0606"]),
            "name": st.sampled_from(["Cave", "Deep Cave", "Mill"]),
            "notes": st.sampled_from(["", CAVE["notes"], MILL["notes"]]),
        }
    ),
    max_size=5,
)


@settings(max_examples=30)
@given(st.lists(features, min_size=2, max_size=4))
def test_with_no_edits_any_run_of_files_ends_as_the_last(files):
    def written(world):
        return sorted(world.features[["hex", "name", "notes"]].to_numpy().tolist())

    first, *later = (make_world(size=(6, 6), features=rows) for rows in files)
    game = Campaign.create(None, first, seed=1)
    for world in later:
        assert game.update_world(world).clashes.empty
        assert written(game.world) == written(world)
        assert not game.review_world(world)
    build_world({name: game.world.sheet(name) for name in SHEETS})


def test_a_namesake_of_a_feature_that_an_earlier_file_removed_is_not_known():
    game = make_game(features=[CAVE])
    game.reveal_feature("Cave")
    game.update_world(make_world(), "file")
    reread = make_world(features=[CAVE | {"visibility": "secret", "notes": "A dragon."}])
    game.update_world(reread)
    assert game.features.known.tolist() == [False]
    assert not game.review_world(reread)


def test_a_file_that_has_caught_up_with_the_console_can_go_on_from_there():
    game = make_game()
    game.key_hex("0101", "First.")
    assert game.update_world(game.world).catches_up
    assert game.update_world(make_world(at={"0101": {"key": "Second."}})).clashes.empty
    assert game.world.hexes.key["0101"] == "Second."


@pytest.mark.parametrize("regions", [[], [{"name": "Fells", "centre": "0303"}]])
def test_a_world_rebuilt_from_its_own_frames_is_nothing_new(regions):
    game = make_game(regions=regions)
    frames = {name: getattr(game.world, name) for name in SHEETS}
    assert not game.review_world(hexnb.World.from_frames(**frames))
    frames["hexes"].loc["0909", "region"] = "Fells"
    assert list(game.review_world(hexnb.World.from_frames(**frames)).changes.after) == ["Fells"]


def test_a_terrain_that_comes_with_an_update_can_be_painted():
    game = make_game()
    game.update_world(make_world(at={"0101": "glass"}))
    game.paint("0102", "glass")
    assert game.world.unclassed == ("glass",)


def test_a_clash_in_a_feature_that_both_sides_added_comes_up_again():
    game = make_game()
    game.add_feature("0101", CAVE["name"], notes=CAVE["notes"])
    for _ in range(2):
        assert list(game.update_world(make_world(features=[CAVE])).clashes.column) == ["hex"]
    assert list(game.features.hex) == ["0101"]


def test_a_key_without_its_map_removes_nothing_and_removals_are_told_first(tmp_path):
    land, key = tmp_path / "map.txt", tmp_path / "key.md"
    land.write_text("0101 forest\n0102 hills\n")
    key.write_text("## 0102 Barrow\n")
    game = Campaign.create(None, hexnb.read_world(land, key))
    assert not game.review_world(key)
    assert game.review_world(land).heading == "The update would remove 1 feature."
