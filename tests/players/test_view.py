import dataclasses
import json
from pathlib import Path

import pandas as pd
import pytest

import hexnb
from hexnb.players.known import Link, Place
from tests.players.games import QUIET, RULES, go_astray, played_sample, step
from tests.worlds import make_game

FIXTURES = Path(__file__).parents[1] / "fixtures"
FRAMES = ("resources", "encounters", "rumors", "party", "features", "hexes")
TOWER = {"hex": "0505", "name": "Lich's tower", "seen_as": "A ruin", "read_aloud": "Cold stone."}


def test_the_map_is_what_has_been_seen_and_crossed():
    game = make_game(at={"0503": {"terrain": "forest", "name": "Ashwood"}})
    assert "0503" not in game.player_view().hexes.index
    step(game, "N")
    view = game.player_view()
    assert len(view.hexes) == 10
    assert view.hexes.loc["0503"].tolist() == ["forest", "Ashwood", False]
    assert view.hexes.query("crossed").index.tolist() == ["0504", "0505"]
    assert (view.hex, view.known.map.trail) == ("0504", (("0505", "0504"),))


def test_a_feature_is_disguised_until_named_and_silent_until_reached():
    game = make_game(features=[TOWER])
    assert game.player_view().known.places == ()
    game.reveal_feature("Lich's tower")
    assert game.player_view().known.places == (Place("A ruin", "0505"),)
    game.explore(go_to="Lich's tower", rolls=QUIET)
    assert game.player_view().known.places == (Place("A ruin", "0505", True, "Cold stone."),)
    game.name_feature("Lich's tower")
    assert game.player_view().features["name"].tolist() == ["Lich's tower"]
    game.hide_feature("Lich's tower")
    assert game.player_view().known.places == ()


def test_a_path_shows_only_between_seen_hexes():
    road = {"kind": "road", "hexes": "0507-0506-0505-0504-0503", "seen_as": "Old Road"}
    assert make_game(paths=[road]).player_view().known.map.links == (
        Link("road", ("0504", "0505"), "Old Road"),
        Link("road", ("0505", "0506"), "Old Road"),
    )


def test_only_ended_encounters_show_and_as_last_corrected():
    game = make_game()
    game.force_encounter("ghosts")
    game.dismiss_encounter()
    game.force_encounter("doppelgangers")
    assert game.player_view().encounters.empty
    game.resolve("avoided", seen_as="Pilgrims")
    game.correct_encounter(2, outcome="parleyed")
    shown = game.player_view().encounters
    assert shown.index.tolist() == [0]
    assert shown.iloc[0, :5].tolist() == [1, "morning", "0505", "parleyed", "Pilgrims"]


def test_a_rumor_shows_its_pin_and_never_its_hex():
    game = make_game()
    game.hear_rumor("Gold", hex="0909", truth=False, source="Dob")
    assert b"0909" not in game.player_view().to_json()
    game.pin_rumor("Gold", "0101")
    game.mark_rumor("Gold", "confirmed")
    row = game.player_view().rumors.iloc[0]
    assert row[["text", "status", "source", "pin"]].tolist() == ["Gold", "confirmed", "Dob", "0101"]


@pytest.mark.parametrize("rules", RULES)
def test_the_map_holds_still_while_astray_and_then_catches_up(rules):
    game = make_game("forest", rules=rules)
    game.start_expedition()
    before = game.player_view().known.map
    go_astray(game, lost_map="held")
    step(game, "N")
    game.force_encounter("wolves")
    game.resolve("fought")
    view = game.player_view()
    assert view.known.map == before
    assert view.expedition().route == (("0505",),)
    assert view.encounters["hex"].isna().all()
    game.give_bearings()
    view = game.player_view()
    assert view.hex == view.encounters["hex"][0] == view.expedition().route[0][-1] == game.hex


def test_hiding_land_while_astray_leaves_no_island_where_the_party_is():
    game = make_game("forest", features=[TOWER | {"hex": "0506"}])
    game.reveal_feature("Lich's tower")
    go_astray(game, lost_map="held")
    game.hide_hex("0505", radius=1)
    view = game.player_view()
    assert view.hexes.empty
    assert view.known.places == ()


def test_hidden_land_leaves_the_trail_and_the_route():
    game = make_game()
    game.start_expedition()
    step(game, "N"), step(game, "N")
    game.hide_hex("0504")
    view = game.player_view()
    assert view.known.map.trail == view.expedition().route == (("0505",), ("0503",))


def test_without_the_map_there_is_no_hex_number_but_all_the_rest():
    game = played_sample()
    game.write_report(game.draft_report(map=False))
    whole, bare = game.player_view(), game.player_view(map=False)
    assert bare.known.map is None
    assert not [label for label in game.world.hexes.index if label.encode() in bare.to_json()]
    assert bare.features["name"].equals(whole.features["name"])
    assert bare.rumors["text"].equals(whole.rumors["text"])
    assert bare.resources.equals(whole.resources)
    assert "Figures in the mist" in bare.reports[1]


@pytest.mark.parametrize("rules", RULES)
def test_the_frames_agree_with_the_gms_and_keep_their_dtypes(rules):
    game = played_sample(rules)
    view, empty = game.player_view(), make_game().player_view(map=False)
    pd.testing.assert_frame_equal(view.resources, game.resources[view.resources.columns])
    pd.testing.assert_frame_equal(view.party, game.party[view.party.columns])
    assert (view.supplies, view.roles, view.day) == (game.supplies, game.roles, game.day)
    for name in FRAMES:
        assert getattr(view, name).dtypes.equals(getattr(empty, name).dtypes)


def test_it_is_read_only():
    view = make_game().player_view()
    with pytest.raises(dataclasses.FrozenInstanceError):
        view.known.day = 9
    view.supplies["rations"] = 0
    assert view.supplies["rations"] == 20


@pytest.mark.parametrize("rules", RULES)
def test_states_published_by_earlier_versions_open(rules):
    view = hexnb.PlayerView.open(FIXTURES / f"published-1-{rules}")
    assert view.rumors["text"].tolist()[-1] == "Gold under the falls"
    assert view.encounters["seen_as"].tolist() == ["Figures in the mist"]
    assert view.known.map.notes[0].text == "Good water here"
    assert all(len(getattr(view, name)) for name in FRAMES)


GOOD = json.loads(make_game().player_view().to_json())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "damaged"),
        (b"\xff\xfe", "damaged"),
        (b"[" * 100_000, "damaged"),
        (json.dumps(GOOD).encode()[:200], "damaged"),
        ({"day": "soon"}, "damaged"),
        ({"map": GOOD["map"] | {"party": '"><b>'}}, "damaged"),
        ({"map": GOOD["map"] | {"party": "005005"}}, "damaged"),
        ({"map": GOOD["map"] | {"looks": []}}, "damaged"),
        ({"format": 3, "map": "other"}, "newer hexnb"),
    ],
    ids=range(9),
)
def test_a_damaged_or_newer_state_gets_a_plain_message(tmp_path, content, message):
    data = content if isinstance(content, bytes) else json.dumps(GOOD | content).encode()
    (tmp_path / "state.json").write_bytes(data)
    with pytest.raises(hexnb.StorageError, match=message):
        hexnb.PlayerView.open(tmp_path)


def test_a_missing_folder_gets_a_plain_message(tmp_path):
    with pytest.raises(hexnb.StorageError, match="folder that the GM published"):
        hexnb.PlayerView.open(tmp_path / "nothing")


def test_a_view_built_on_earlier_ones_equals_one_built_afresh():
    game = hexnb.Campaign.create(None, hexnb.generate_world(70, 60, seed=3), seed=3)
    here = game.hex
    game.reveal_hex(here, 25, features=True)
    game.start_expedition()
    steps = [
        lambda: game.hide_hex(game.world.grid.label(game.world.grid.step(game.state.cell, "S"))),
        lambda: game.reveal_hex(here, 26),
        lambda: game.change_supplies(rations=3),
        game.undo,
        game.undo,
        game.redo,
        lambda: game.place(game.player_view().known.map.land[0].hex),
        game.end_expedition,
    ]
    for change in steps:
        before = game.player_view()
        change()
        view, afresh = game.player_view(), game.copy().player_view()
        assert view.known == afresh.known
        assert view.chunks == hexnb.PlayerView(view.known).chunks
        unchanged = [name for name, each in view.chunks.items() if each == before.chunks.get(name)]
        assert all(view.chunks[name] is before.chunks[name] for name in unchanged)
