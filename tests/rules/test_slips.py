"""Choices that a GM makes in passing do what they say, or are asked about."""

import pytest

import hexnb
from tests.rules.scenes import QUIET, refused, road, three
from tests.worlds import make_game, make_world


@pytest.mark.parametrize(("rested", "fatigue"), [(None, 0), (True, 0), (False, 2)])
def test_a_full_rest_can_be_withdrawn_when_its_encounter_ends(rested, fatigue):
    game = three()
    game.update_member("Wren", fatigue=2)
    game.camp(rested=True, rolls={"event": 1})
    game.resolve("fought", rested=rested)
    assert game.party.fatigue["Wren"] == fatigue


def test_a_journey_broken_in_the_evening_is_not_ended_unasked():
    game = make_game(paths=[road("0501-0502-0503-0504-0505-0506")])
    for hex in ("0506", "0505", "0504", "0503", "0502", "0501"):
        game.place(hex)
    game.fast_travel("0506", rolls={"encounter": 1, "when": 3})
    game.resolve("avoided")
    offered = {action.name: action for action in game.actions}
    assert "Resume the journey" in offered["move"].refusal
    assert offered["night_camp"].question == "That would end the journey."
    resume, end = offered["night_camp"].choices
    assert (resume.name, end.name, end.choices) == ("resume", "night_camp", ())


def test_no_one_starts_on_water_without_a_way_across():
    world = make_world(at={"0101": "water"})
    with pytest.raises(hexnb.RuleError, match="can't start in 0101, which is water"):
        hexnb.Campaign.create(None, world, start="0101")
    game = hexnb.Campaign.create(None, world)
    with refused(game, "which is water"):
        game.start_expedition(start="0101")
    game.set_travel("boat")
    game.start_expedition(start="0101")
    game.move("S", rolls=QUIET)
    assert game.hex == "0102"


def test_a_hex_s_name_has_a_limit():
    with refused(game := make_game(), "200 characters"):
        game.key_hex("0101", name="x" * 201)
    with pytest.raises(hexnb.WorldError, match="row 2: A hex's name has at most 200"):
        make_world(at={"0101": {"name": "x" * 201}})


def test_an_error_names_a_field_as_its_form_does():
    with refused(game := make_game(), "^Max HP can't be “lots”"):
        game.add_member("Mule", hp=3, max_hp="lots")
