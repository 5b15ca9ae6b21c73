"""A14–A16. The road runs south from 0501 to 0512."""

import pytest

from tests.rules.scenes import QUIET, feature, names, refused, road, step, table, to_night
from tests.worlds import make_game

WAY = [f"05{row:02}" for row in range(1, 13)]


def on_the_road(crossed=WAY, settings=None, **sheets):
    game = make_game(
        "forest",
        (9, 12),
        settings={"wood": 30} | (settings or {}),
        paths=[road("-".join(WAY))],
        **sheets,
    )
    for label in reversed(crossed):
        game.place(label)
    return game


def dangers(*hexes):
    return {
        "regions": [
            {"name": name, "centre": centre, "dangerous": "yes"}
            for name, centre in (("Fen", "0101"), ("Pit", "0912"))
        ],
        "at": {label: {"region": name} for label, name in hexes},
        "tables": table("fen", "An eel") + table("pit", "A bat"),
    }


@pytest.mark.parametrize("watch", [0, 1, 2])
@pytest.mark.parametrize(("hexes", "days"), [(1, 1), (3, 1), (4, 2), (6, 2), (7, 3)])
def test_a14_a16_three_hexes_a_day_rounded_up_with_a_night_for_each(hexes, days, watch):
    game = on_the_road()
    for _ in range(watch):
        game.camp(rolls=QUIET)
    report = game.fast_travel(WAY[hexes], rolls=QUIET)
    assert (game.hex, game.day, game.state.watch) == (WAY[hexes], 1 + days, watch)
    assert game.supplies == {"rations": 20 - 2 * days, "wood": 30 - 3 * days, "torches": 5}
    assert names(report) == ["encounter"] * days
    assert game.party.hp["Osk"] == 2


def test_a14_it_keeps_to_roads_through_crossed_hexes():
    game = on_the_road(["0501", "0502", "0503", "0505", "0601"])
    assert game.reach == ["0502", "0503"]
    for goal in "0504", "0505", "0601":
        with refused(game, f"No road leads to {goal}"):
            game.fast_travel(goal)
    with refused(game, "already in 0501"):
        game.fast_travel("0501")


def test_a14_it_cannot_begin_at_night():
    game = to_night(on_the_road())
    with refused(game, "It is night"):
        game.fast_travel("0503")


def test_a14_it_cannot_begin_part_way_across_a_hex():
    game = on_the_road(["0602", *WAY])
    step(game, "SW")
    assert (game.hex, game.reach) == ("0503", [])
    with refused(game, "part-way across"):
        game.fast_travel("0505")


def test_a15_each_day_is_2_in_6_or_3_in_6_if_any_of_its_way_is_dangerous():
    game = on_the_road(**dangers(("0501", "Fen"), ("0507", "Fen")))
    report = game.fast_travel("0510", rolls={"encounter": [3, 4, 3]})
    assert [r.threshold for r in report.rolls if r.name == "encounter"] == [2, 3, 2]
    assert game.hex == "0510"


def test_a15_the_first_dangerous_regions_table_is_used():
    game = on_the_road(**dangers(("0503", "Pit"), ("0504", "Fen")))
    met = game.fast_travel("0504", rolls={"encounter": 3, "when": 1}).encounter
    assert (game.hex, met.region, met.result) == ("0502", "Pit", "A bat")


def test_a15_with_no_danger_it_is_the_table_of_the_hex_where_it_lands():
    game = on_the_road(at={"0503": {"region": "Lea"}}, tables=table("lea", "A hare"))
    assert game.fast_travel("0504", rolls={"encounter": 2, "when": 2}).encounter.result == "A hare"


@pytest.mark.parametrize(("when", "watch"), [(1, "morning"), (2, "afternoon"), (3, "evening")])
def test_a15_the_party_stops_with_that_watch_spent_and_resumes_without_a_reroll(when, watch):
    game = on_the_road()
    met = game.fast_travel("0505", rolls={"encounter": 1, "when": when}).encounter
    assert (game.hex, met.watch, game.day, game.state.watch) == (WAY[when], watch, 1, when)
    with refused(game, "An encounter is open"):
        game.resume()
    game.resolve("avoided")
    assert names(game.resume(rolls=QUIET)) == ["encounter"]
    assert (game.hex, game.day, game.watch, game.supplies["rations"]) == ("0505", 3, "morning", 16)


def test_a15_a_journeys_day_is_its_next_three_travel_watches():
    game = on_the_road()
    game.pass_time(2)
    met = game.fast_travel("0504", rolls={"encounter": 1, "when": 2}).encounter
    assert (met.day, met.watch, game.hex, game.supplies["rations"]) == (2, "morning", "0503", 18)


def test_a15_any_other_action_ends_the_journey():
    game = on_the_road()
    game.fast_travel("0507", rolls={"encounter": 1, "when": 1})
    game.resolve("avoided")
    assert "The journey ends here." in str(game.camp(rolls=QUIET))
    with refused(game, "no broken journey"):
        game.resume()


def test_a16_the_rounding_is_spent_at_the_destination():
    game = on_the_road()
    met = game.fast_travel("0502", rolls={"encounter": 1, "when": 3}).encounter
    assert (game.hex, met.watch) == ("0502", "evening")


def test_a16_m17_a_night_of_the_journey_at_a_haven_is_free():
    game = on_the_road(features=[feature("Inn", hex="0505", haven="yes")])
    game.fast_travel("0505", rolls=QUIET)
    assert (game.day, game.supplies["rations"]) == (3, 18)


def test_a14_the_journey_is_priced_before_it_is_taken():
    game = on_the_road(settings={"rations": 3})
    journey = game.journey_to("0505")
    assert journey.cost == "4 hexes, 2 days, 3 rations and 6 wood; hungry"
    assert list(map(game.world.grid.label, journey.route)) == WAY[1:5]
