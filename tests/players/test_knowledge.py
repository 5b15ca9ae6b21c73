"""Nothing reaches players unless they found it in play, or the GM chose to tell them."""

import pytest

import hexnb
from hexnb.errors import WouldRevealError
from tests.players.games import QUIET, go_astray
from tests.rules.scenes import feature, refused, road
from tests.worlds import make_game, make_world

LAIR = feature("Bandit Lair", "hidden", read_aloud="Smoke.", notes="TODO")


def places(game):
    return [(p.name, p.hex, p.visited, p.read_aloud) for p in game.player_view().known.places]


def published(game):
    return game.player_view().to_json().decode()


@pytest.fixture
def visited():
    game = make_game(features=[LAIR])
    game.reveal_feature("Bandit Lair")
    game.explore("Bandit Lair", rolls=QUIET)
    return game


@pytest.mark.parametrize("prefer", [None, "file", "console"])
@pytest.mark.parametrize("visibility", ["hidden", "secret"])
def test_a_row_put_in_a_known_one_s_place_is_not_known(visited, prefer, visibility):
    vampire = feature("Vampire Lair", visibility, read_aloud="Coffins.", notes="TODO")
    review = visited.update_world(make_world(features=[vampire]), prefer)
    assert (len(review.clashing), review.reveals) == (1, ())
    assert places(visited) == [("Bandit Lair", "0505", True, "Smoke.")] * (prefer != "file")


def test_a_guess_does_not_pass_on_the_console_s_word_that_a_place_is_overt():
    game = make_game(features=[LAIR | {"hex": "0504"}])
    game.update_feature("Bandit Lair", visibility="overt")
    game.update_world(make_world(features=[LAIR | {"hex": "0504", "name": "Vampire Lair"}]))
    game.place("0504")
    assert places(game) == [("Bandit Lair", "0504", False, "")]


def test_a_moved_feature_stays_where_it_was_until_it_is_found_again(visited):
    report = visited.move_feature("Bandit Lair", "0909")
    assert "Players have it in 0505" in repr(report)
    assert (report.reveals, "0909" in published(visited)) == ([], False)
    visited.place("0909")
    assert places(visited) == [("Bandit Lair", "0505", True, "Smoke.")]
    with refused(visited, "doesn't know of"):
        visited.explore("Bandit Lair")
    visited.explore(rolls=QUIET)
    assert places(visited) == [("Bandit Lair", "0909", True, "Smoke.")]


def test_hiding_a_hex_hides_what_players_believe_is_in_it(visited):
    visited.move_feature("Bandit Lair", "0909")
    visited.place("0101")
    visited.hide_hex("0909")
    assert len(places(visited)) == 1
    visited.hide_hex("0505")
    assert places(visited) == []


def test_an_edit_made_while_a_find_is_undone_does_not_come_back_with_it(visited):
    visited.undo()
    visited.undo()
    assert visited.update_feature("Bandit Lair", name="Lich", read_aloud="Bones.").reveals == []
    visited.redo()
    visited.redo()
    assert places(visited) == [("Bandit Lair", "0505", True, "Smoke.")]


def test_an_edit_that_makes_a_known_feature_secret_keeps_its_new_words(visited):
    report = visited.update_feature("Bandit Lair", name="Lich", visibility="secret")
    assert (report.reveals, "Lich" in published(visited)) == ([], False)


@pytest.mark.parametrize("take_back", ["undo_edit", "remove"])
def test_redoing_a_reveal_does_not_reveal_a_namesake(take_back):
    game = make_game()
    game.add_feature("0505", "Cave")
    game.reveal_feature("Cave")
    game.undo()
    game.undo_edit() if take_back == "undo_edit" else game.remove_feature("Cave")
    game.add_feature("0505", "Cave", visibility="secret")
    with refused(game, "no longer in the world"):
        game.redo()
    assert places(game) == []


def test_a_report_is_not_redone_onto_another_expedition():
    game = make_game()
    game.start_expedition()
    game.write_report("Of the first.")
    game.undo_edit()
    game.undo()
    game.redo()
    game.redo_edit()
    assert game.player_view().reports == {1: "Of the first."}
    game.undo_edit()
    game.undo()
    game.start_expedition()
    with refused(game, "another expedition 1"):
        game.redo_edit()


def test_a_path_s_name_and_an_unclassed_word_are_the_gm_s():
    way = road("0504-0505") | {"name": "Smugglers' way"}
    game = make_game(at={"0504": "lich-tomb"}, paths=[way])
    assert "lich" not in published(game)
    assert "Smugglers" not in published(game)
    assert game.player_view().hexes.terrain["0504"] == "unknown"
    report = game.class_terrain("lich-tomb", like="swamp", seen_as="hills")
    assert report.reveals == ["The terrain “hills” in 0504"]
    assert "lich" not in published(game)
    assert dict(game.player_view().known.map.looks)["hills"].glyph == "hills"
    assert game.class_terrain("lich-tomb", seen_as=None).reveals == [
        "The terrain “lich-tomb” in 0504"
    ]


@pytest.mark.parametrize("change", [{"name": "Newtown"}, {"visibility": "secret"}, {"hex": "0101"}])
def test_a_hex_named_for_its_feature_stops_naming_it(change):
    game = make_game(at={"0504": {"name": "Oxley"}}, features=[feature("Oxley", hex="0504")])
    game.update_feature("Oxley", **change)
    assert "Oxley" not in published(game)


@pytest.mark.parametrize(
    ("action", "params", "line"),
    [
        ("paint", {"hexes": ["0504", "0101"], "terrain": "swamp"}, "The terrain “swamp” in 0504"),
        ("key_hex", {"hex": "0504", "name": "Top"}, "The name “Top” on 0504"),
        ("draw_path", {"kind": "road", "hexes": ["0505", "0501"]}, "A road in 0504 and 0505"),
        ("set_setting", {"name": "name", "value": "Vale"}, "The campaign's name, “Vale”"),
        ("set_setting", {"name": "start_day", "value": "100"}, "The season, summer"),
        (
            "update_feature",
            {"feature": "Bandit Lair", "details": {"name": "Den"}},
            "“Bandit Lair” (0505) is now called “Den”",
        ),
        (
            "update_feature",
            {"feature": "Bandit Lair", "details": {"read_aloud": "Ash."}},
            "The read-aloud text of “Bandit Lair”: “Ash.”",
        ),
    ],
)
def test_an_edit_that_shows_something_says_so_and_can_ask_first(visited, action, params, line):
    before = published(visited)
    with refused(visited, "players would see", WouldRevealError):
        visited.act(action, reveal=False, **params)
    report = visited.act(action, **params)
    assert report.reveals == [line]
    assert f"Players now see: {line}" in repr(report)
    assert published(visited) != before
    visited.undo_edit()
    assert published(visited) == before
    with refused(visited, "players would see", WouldRevealError):
        visited.redo_edit(reveal=False)
    assert visited.redo_edit().reveals == [line]


def test_an_update_says_what_it_would_show(visited):
    reread = make_world(at={"0504": "swamp", "0101": "swamp"}, features=[LAIR])
    review = visited.review_world(reread)
    assert review.reveals == ("The terrain “swamp” in 0504",)
    assert "Players would see" in repr(review)
    assert "Players would see" in review._repr_html_()
    with refused(visited, "swamp", WouldRevealError):
        visited.update_world(reread, reveal=False)
    assert "Players now see" in repr(visited.update_world(reread))


def test_undoing_a_removal_says_that_the_place_comes_back(visited):
    assert visited.remove_feature("Bandit Lair").reveals == []
    assert visited.undo_edit().reveals[0] == "The place “Bandit Lair” (0505)"


def test_a_map_kept_back_is_kept_back_by_every_way_out(tmp_path):
    game = make_game(path=tmp_path / "vale.hexnb")
    game.start_expedition()
    game.move("N", rolls=QUIET)
    game.paint("0101", "hills")
    game.share_map(False)
    game.undo_edit()
    game.undo()
    game.redo()
    game.close()
    with hexnb.Campaign.open(tmp_path / "vale.hexnb") as game:
        for each in (game, game.copy()):
            assert not each.shares_map
            assert each.player_view(map=True).known.map is None
        assert game.paint("0504", "swamp").reveals == []
        game.export_report(tmp_path / "out" / "report.md")
        (report,) = (tmp_path / "out").iterdir()
        assert "050" not in report.read_text(encoding="utf-8") + game.draft_report()
        with refused(game, "isn't shared"):
            game.export_map(tmp_path / "map.svg", players=True)
        game.share_map()
        assert game.player_view().hex == "0504"


def test_no_one_is_astray_once_everyone_has_gone_home():
    game = make_game("forest")
    game.start_expedition()
    go_astray(game, lost_map="held")
    assert (game.player_view().known.astray, game.state.believed_cell) == (
        True,
        game.world.cell("0505"),
    )
    game.end_expedition()
    assert (game.player_view().known.astray, game.player_view().hex) == (False, "0505")
