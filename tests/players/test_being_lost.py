"""A party that makes for 0504 and veers into 0404 takes each hex for the one to its north-east."""

from pathlib import Path

import pytest

import hexnb
from hexnb.errors import WouldRevealError
from hexnb.players.reading import decode
from hexnb.rules.believed_hexes import true_route
from hexnb.rules.events import MismatchSeen
from hexnb.sharing.news import news
from tests.players.games import QUIET, go_astray, step
from tests.rules.scenes import feature, road
from tests.worlds import make_game, make_world


def forest(**more):
    return make_game("forest", settings={"lost": "veer"} | more.pop("settings", {}), **more)


def cross(game, direction=None, **rolls):
    """Finish the hex that the party is in, or cross the next."""
    step(game, direction, **rolls)
    while game.state.position.origin:
        step(game, None)


def lost_game(**more):
    game = forest(**more)
    game.start_expedition()
    cross(game, "N", navigation=1, veer=1)
    assert (game.hex, game.believed_hex) == ("0404", "0504")
    return game


def differences(game):
    return [(d.hex, d.was, d.now) for d in game.player_view().known.map.differences]


def places(game):
    return [(place.name, place.hex) for place in game.player_view().known.places]


def test_the_land_really_seen_is_drawn_at_the_believed_hex_and_then_corrected():
    game = lost_game(at={"0403": {"terrain": "swamp", "name": "Mire"}})
    game.force_encounter("wolves")
    game.resolve("fought")
    view = game.player_view()
    assert (view.hex, view.known.astray, view.encounters.hex[0]) == ("0504", False, "0504")
    assert tuple(view.hexes.loc["0503"]) == ("swamp", "Mire", False)
    assert view.expedition().route == (("0505", "0504"),)
    assert "It is in 0404, not 0504" in str(game.give_bearings())
    corrected = game.player_view()
    assert (corrected.hex, corrected.encounters.hex[0]) == ("0404", "0404")
    assert (corrected.hexes.name["0403"], "0503" in corrected.hexes.index) == ("Mire", False)
    assert corrected.expedition().route == corrected.known.map.trail == (("0505", "0404"),)
    game.undo()
    assert game.player_view() == view == game.copy().player_view()


def test_a_saved_spell_opens_as_it_was(tmp_path):
    game = lost_game(path=tmp_path / "a.hexnb", at={"0404": "swamp"})
    for _ in range(33):  # Enough for a snapshot of the state.
        game.change_supplies(rations=1)
    with hexnb.Campaign.open(game.path) as again:
        assert (again.state, again.player_view()) == (game.state, game.player_view())


def test_the_gm_is_given_both_numbers():
    game = forest(features=[feature("Mill", hex="0404")])
    told = str(step(game, "N", navigation=1, veer=1))
    assert "0404 (forest; their 0504)" in told
    assert "Mill (0404, their 0504)" in told
    assert "in 0403 (their 0503)" in str(game.paint(["0403"], "hills"))


def test_other_land_than_the_map_has_is_shown_with_the_old_and_no_reason():
    game = forest(at={"0404": "swamp"}, paths=[road("0505-0504", "river")])
    before = game.player_view().known
    step(game, "N", navigation=1, veer=1)
    assert differences(game) == [
        ("0404", "swamp", "forest"),
        ("0504", "a river towards 0505", "none"),
        ("0504", "forest", "swamp"),
    ]
    view = game.player_view()
    assert view.hexes.terrain["0504"] == "swamp"
    assert [link.hexes for link in view.known.map.links] == [("0603", "0604")]
    words = "\n".join([game.watch_news().text, *news(before, view.known), view.to_json().decode()])
    assert "0504: The map had forest. Now seen: swamp." in game.watch_news().text
    assert not any(word in words.lower() for word in ("lost", "astray", "veer", "believ"))
    game.give_bearings()
    assert differences(game) == []


def test_a_known_place_is_missed_where_the_map_has_it_and_mapped_again_where_it_is_seen():
    game = forest(features=[feature("Mill", hex="0504")])
    game.reveal_feature("Mill")
    cross(game, "N", navigation=1, veer=1)
    assert differences(game) == [("0504", "Mill", "no sign of it")]
    game.reveal_feature("Mill")
    assert places(game) == [("Mill", "0504"), ("Mill", "0603")]
    game.hide_feature("Mill")
    assert places(game) == differences(game) == []


def test_a_place_like_the_one_that_the_map_has_there_is_taken_for_it():
    wells = [feature(f"Well {hex}", hex=hex, seen_as="A well") for hex in ("0504", "0404")]
    game = forest(features=wells)
    game.reveal_feature("Well 0504")
    cross(game, "N", navigation=1, veer=1)
    game.enter_site("Well 0404")
    (well,) = game.player_view().known.places
    assert (well.hex, well.visited, differences(game)) == ("0504", True, [])
    game.give_bearings()
    assert [place.visited for place in game.player_view().known.places] == [True, False]


def test_a_believed_hex_may_be_off_the_map_or_water():
    game = forest(at={"0801": "water"}, settings={"start": "0602"}, size=(8, 9))
    game.reveal_hex("0801")
    cross(game, "N", navigation=1, veer=1)
    cross(game, "NE")
    cross(game, "SE")
    view = game.player_view()
    assert (game.hex, view.hex) == ("0702", "0801")
    assert ("0801", "water", "forest") in differences(game)
    assert "0902" in set(view.hexes.index) - set(game.world.hexes.index)
    assert decode(view.to_json(), "it") == view.known


def test_where_the_land_ends_too_soon_the_map_keeps_what_it_had():
    game = forest(settings={"start": "0205"})
    cross(game, "N", navigation=1, veer=1)
    assert ("0105", "forest", "no land") in differences(game)
    assert game.player_view().hexes.terrain["0105"] == "forest"


def test_backing_out_of_the_hex_veered_into_undoes_the_veer():
    game = forest()
    step(game, "N", navigation=1, veer=1)
    cells = [game.world.cell(hex) for hex in ("0505", "0506")]
    assert true_route(game.world, game.state, cells) == cells
    game.turn_back(rolls=QUIET)
    assert (game.hex, game.believed_hex, game.astray) == ("0505", "0505", True)


def test_a_route_on_the_players_map_becomes_the_same_directions_from_the_true_hex():
    game = lost_game()
    route = true_route(game.world, game.state, map(game.world.cell, ["0503", "0602"]))
    assert list(map(game.world.grid.label, route)) == ["0403", "0503"]


def test_hiding_takes_one_round_area_from_where_players_have_it():
    game = lost_game(at={"0403": {"name": "Mire"}}, features=[feature("Hut", hex="0403")])
    game.reveal_feature("Hut")
    game.hide_hex("0404", radius=1)
    view = game.player_view()
    assert set(view.hexes.index) == {"0504", "0405", "0506", "0605"}
    assert places(game) == []


def test_what_the_gm_reveals_beside_older_land_fits_that():
    game = forest(at={"0909": "hills"}, features=[feature("Cave", "hidden", "0908")])
    game.reveal_hex("0908")
    cross(game, "N", navigation=1, veer=1)
    game.reveal_hex("0909"), game.reveal_feature("Cave")
    assert (game.player_view().hexes.terrain["0909"], places(game)) == ("hills", [("Cave", "0908")])


def test_a_repaint_beside_the_way_is_marked_just_as_a_mistake_is():
    lost, repainted = forest(at={"0305": "swamp"}), forest()
    cross(lost, "N", navigation=1, veer=1), cross(repainted, "N")
    assert "a mark that says what the map had in 0404" in str(repainted.paint(["0404"], "swamp"))
    assert differences(lost) == [("0404", "forest", "swamp")]
    assert lost.player_view().to_json() == repainted.player_view().to_json()
    repainted.paint(["0503"], "hills")
    assert differences(repainted) == differences(lost)
    repainted.pass_time(days=7)
    assert differences(repainted) == []


def test_holding_the_map_during_a_spell_asks_first_and_shows_nothing_true():
    game = forest(at={"0403": "swamp"})
    before = game.player_view().known.map
    go_astray(game)
    believed = game.player_view()
    with pytest.raises(WouldRevealError, match="lost its way"):
        game.act("set_setting", name="lost_map", value="held", reveal=False)
    game.set_setting("lost_map", "held")
    assert (game.player_view().known.astray, game.player_view().known.map) == (True, before)
    game.undo_edit()
    assert game.player_view() == believed


def test_a_party_that_was_told_stays_told_until_it_has_its_bearings():
    game = forest()
    go_astray(game, lost_map="held")
    held = game.player_view().known.map
    game.set_setting("lost_map", "believed")
    cross(game), cross(game, "N", navigation=1, veer=1)
    assert (game.player_view().known.astray, game.player_view().known.map) == (True, held)


def test_a_campaign_from_format_1_keeps_the_held_map_also_after_an_update(tmp_path):
    saved = Path(__file__).parents[1] / "fixtures/format-1/four-watch.hexnb"
    (file := tmp_path / "old.hexnb").write_bytes(saved.read_bytes())
    with hexnb.Campaign.open(file) as game:
        game.update_world(make_world())
        assert game.world.config.lost_map == "held"


def test_a_rerun_is_misled_as_the_original_was():
    game = lost_game(at={"0403": "swamp"})
    cross(game, "N", navigation=1, veer=6)
    assert hexnb.rerun(game).player_view() == game.player_view()


def test_a_wide_view_that_differs_takes_a_few_lines_of_the_report():
    stripes = {f"{c:02}{r:02}": "hills" for c in (2, 4, 6, 8) for r in range(1, 9)}
    game = forest(at=stripes | {"0404": "forest", "0504": "forest"})
    game.set_setting("sight_range", 2)
    game.reveal_hex("0505", radius=4)
    game.start_expedition()
    cross(game, "N", navigation=1, veer=1)
    facts = game.journal.facts(MismatchSeen)
    *in_full, rest = (fact.text for fact in facts if fact.text)
    assert len(differences(game)) == len(facts) > 6
    assert len(in_full) == 3
    assert rest.startswith("The map also differs")
    assert all(hex in " ".join([*in_full, rest]) for hex, _, _ in differences(game))
