import hexnb
from tests.conformance.trips import settle


def test_turns_add_up_to_a_day_with_no_encounter_or_setback_of_the_wilds(world):
    game = hexnb.Campaign.create(None, world, seed=2)
    game.add_feature("0505", "Crypt", dark=True, visibility="overt")
    settle(game)
    game.enter_site("Crypt")
    met, delay = game.state.encounters, game.state.delay
    while game.day < 3:
        game.pass_turn(50, rolls={"wandering": 6})
        settle(game)
    assert abs(game.site_clock.minutes - 2 * 24 * 60) <= 500
    assert (game.state.encounters, game.state.delay) == (met, delay)
