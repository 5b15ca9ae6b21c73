"""What a phone says and offers only at the right time."""

import pytest

from tests.roles.phones import Phones, seated_game
from tests.rules.test_fast_travel import on_the_road


def test_phones_say_that_the_map_is_corrected_until_the_next_watch_ends():
    game = seated_game(settings={"lost": "veer"}, terrain="swamp")
    phones = Phones(game)

    def told():
        return ["has its bearings" in page for page in phones.every_page()]

    game.move("N", rolls={"navigation": 1, "veer": 1})
    assert game.hex != game.believed_hex
    assert not any(told())
    game.give_bearings()
    assert all(told())
    game.share_map(False)
    assert not any(told())
    game.share_map(True)
    game.camp()
    assert all(told())
    game.camp()
    assert not any(told())


@pytest.mark.parametrize(("lost_map", "stays"), [("believed", True), ("held", False)])
def test_that_notice_gives_away_no_second_veer(lost_map, stays):
    game = seated_game(settings={"lost": "veer", "lost_map": lost_map}, terrain="swamp")
    game.move("N", rolls={"navigation": 1, "veer": 1})
    game.act("turn_back")
    game.give_bearings()
    game.move("S", rolls={"navigation": 1, "veer": 1})
    assert game.astray
    assert Phones(game).table.map_corrected == stays


def test_that_notice_follows_a_route_that_veered_onto_a_road_and_went_on():
    road = {"kind": "road", "hexes": "0404-0403"}
    game = seated_game(settings={"lost": "veer"}, terrain="swamp", paths=[road])
    game.follow("0503", rolls={"navigation": [1, *[6] * 9], "veer": 1})
    assert (game.hex, Phones(game).table.map_corrected) == ("0503", True)
    game.pass_time(1)
    assert not Phones(game).table.map_corrected


def test_resume_is_offered_only_with_a_journey_to_resume():
    game = on_the_road()
    phones = Phones(game)
    assert not phones.table.action("resume")
    game.fast_travel("0505", rolls={"encounter": 1, "when": 1})
    game.resolve("avoided")
    assert phones.table.action("resume")


def test_a_choice_that_may_not_arise_says_so():
    assert Phones(seated_game()).table.choice("fire").label == "Fire, if it matters"
