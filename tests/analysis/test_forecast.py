import icepool
import pytest

from benchmarks.analysis import corridor, icepool_odds
from hexnb import RuleError
from tests.worlds import PARTY, make_game

NORTH = ["0504", "0503", "0502", "0501"]
QUIET = {"navigation": 6, "encounter": 6, "forage": 6, "event": 6}
GUIDED = [PARTY[0] | {"traits": "guide"}, PARTY[1]]
BOTH = pytest.mark.parametrize("rules", ["four-watch", "three-watch"])


def near(value):
    return pytest.approx(value, abs=1e-11)


def test_four_clear_hexes_take_three_watches_a_night_and_a_watch():
    odds = make_game().forecast(NORTH)
    assert odds.days.to_dict() == {2: near(1)}
    assert odds.mean_encounters == near(4 / 6 + 2 / 6)
    assert (odds.p_hungry, odds.p_no_fire, odds.mean_lost) == (0, 0, 0)
    assert odds.mean_costs == {"rations": near(2), "wood": near(3)}
    assert odds.route == tuple(NORTH)


def test_the_night_after_arriving_does_not_count():
    odds = make_game(settings={"rations": 0}).forecast(NORTH[:3])
    assert odds.days.to_dict() == {1: near(1)}
    assert odds.p_hungry == 0


def test_days_and_hunger_equal_icepools():
    game, route, terrains = corridor(4)
    days, hungry = icepool_odds(terrains, game.supplies)
    odds = game.forecast(route, forage="rations")
    assert list(odds.days.reindex(range(1, len(days) + 1), fill_value=0)) == near(list(days))
    assert odds.p_hungry == near(hungry)
    assert odds.mean_lost == near(4 * (1 / 5) + 3 * (2 / 4))


def test_the_fire_equals_icepools():
    game = make_game(settings={"wood": 0, "torches": 1})
    foraged = 3 @ (icepool.d6 <= 3)
    assert game.forecast(NORTH).p_no_fire == near(float(foraged.probability("<", 2)))
    assert game.forecast(NORTH, fire="wood").p_no_fire == near(float(foraged.probability("<", 3)))
    assert game.forecast(NORTH, fire="none").p_no_fire == near(1)
    assert game.simulate(NORTH, 10, fire="none").no_fire.all()


def test_hunting_equals_icepools():
    game = make_game(settings={"rations": 0})
    catch = (icepool.d6 <= 2).if_else(icepool.d6, 0)
    two_hunts = catch.map(lambda first: first if first >= 3 else first + catch)
    odds = game.forecast("0504", hunt_below=3, forage=None)
    assert odds.days[1] == near(float(two_hunts.probability(">=", 3)))


def test_three_watch_veers_and_finds_its_way_back():
    odds = make_game(at={"0504": "forest"}, rules="three-watch").forecast(["0504"])
    # From either side the forest still adjoins, so each watch has the same 4-in-6.
    assert odds.days[1] == near(1 - (2 / 6) ** 2)
    assert odds.mean_lost == near(1 / 2)
    assert odds.mean_hazards == near((3 / 2 + 1 / 8) / 6)


def test_it_starts_from_the_watch_and_progress_of_the_campaign():
    game = make_game(at={"0504": "mountains"}, party=GUIDED)
    game.camp(rolls=QUIET)
    game.move("N", rolls=QUIET)
    assert game.forecast("0504").days.to_dict() == {2: near(1)}
    assert game.forecast("0505").days.to_dict() == {1: near(1)}
    assert game.forecast("0506").route == ("0505", "0506")
    assert game.plan(["0506"]).next_action(game.state, 0).name == "turn_back"
    assert game.forecast(["0503"]).route == ("0504", "0503")
    game.move(rolls=QUIET)
    assert game.forecast("0504").mean_encounters == near(2 / 6 + 1 / 6)


def test_carried_distance_counts():
    game = make_game(rules="three-watch", settings={"encumbered": True})
    game.travel("N", rolls=QUIET)
    assert game.forecast(["0503", "0502"]).days.to_dict() == {1: near(1)}
    assert game.forecast(["0505", "0506"]).days.to_dict() == {2: near(1)}


def test_an_open_encounter_is_avoided_and_its_night_paid_but_nothing_changes():
    game = make_game(rules="three-watch")
    game.camp(rolls=QUIET)
    game.camp(rolls=QUIET)
    game.camp(rolls={"event": 1})
    before = game.revision, game.state
    assert game.open_encounter
    assert set(game.simulate("0504", 5).rations) == {18}
    assert game.forecast("0504").mean_encounters == near(1 / 6)
    assert (game.revision, game.state) == before


@BOTH
def test_a_party_that_is_there_has_arrived(rules):
    game = make_game(rules=rules)
    assert game.forecast("0505").days.to_dict() == {1: 1}
    assert "already there" in repr(game.forecast(["0505"]))
    assert game.simulate("0505", 3)[["days", "encounters"]].to_numpy().tolist() == [[1, 0]] * 3


def test_a_route_may_revisit_a_hex():
    odds = make_game().forecast(["0504", "0505"] * 5)
    assert odds.days.to_dict() == {4: near(1)}


@pytest.mark.parametrize(("visibility", "hungry"), [("overt", 0), ("hidden", 1), ("secret", 1)])
def test_a_night_at_a_haven_that_the_party_knows_is_free(visibility, hungry):
    inn = {"hex": "0502", "name": "Inn", "haven": True, "visibility": visibility}
    odds = make_game(features=[inn], settings={"rations": 0}).forecast(NORTH)
    assert odds.p_hungry == near(hungry)
    assert odds.mean_encounters == near(4 / 6 + hungry * 2 / 6)


def test_a_location_event_can_find_a_hidden_haven():
    inn = {"hex": "0505", "name": "Inn", "haven": True}
    game = make_game(features=[inn], settings={"rations": 0, "start": "0509"}, rules="three-watch")
    assert game.forecast("0504").p_hungry == near(5 / 6)


def test_encounters_come_by_entry_from_the_region_where_each_watch_ends():
    fen = [
        {"table": "fen", "roll": "1-5", "result": "Leeches"},
        {"table": "fen", "roll": "6", "result": "<b>A hag</b>"},
    ]
    game = make_game(tables=fen, regions=[{"name": "Fen", "centre": "0501", "dangerous": True}])
    odds = game.forecast(NORTH[:3])
    met = odds.encounters.set_index("result")
    assert met.expected["Leeches"] == near(4 / 6 * 5 / 6)
    assert met.expected[met.table == "wilds"].sum() == near(1 / 6)
    assert "&lt;b&gt;A hag" in odds._repr_html_()


def test_weather_follows_the_seasons():
    tables = [
        {"table": "weather spring", "roll": "1", "result": "Fair"},
        {"table": "weather summer", "roll": "1", "result": "Flood", "travel": 2},
    ]
    game = make_game(tables=tables, settings={"season_days": 10, "start_day": 9})
    assert game.forecast(["0504", "0505"] * 5).days.to_dict() == {6: near(1)}


@pytest.mark.parametrize("policy", [{}, {"forage": "rations"}, {"hunt_below": 3}])
def test_rations_for_is_the_least_that_will_do(policy):
    def odds(rations):
        return make_game("swamp", settings={"rations": rations}).forecast(NORTH, **policy)

    enough = odds(0).rations_for(0.95)
    assert odds(enough).p_hungry <= 0.05 < odds(enough - 1).p_hungry


def test_a_long_slow_trip_has_no_cut_off():
    game = make_game("mountains", size=(1, 61), settings={"start": "0101", "lost_hard": 5})
    odds = game.forecast("0161")
    assert odds.tail < 1e-12
    assert odds.mean_lost == pytest.approx(180 * 5)


def test_a_changed_setting_or_table_is_felt_at_once():
    game = make_game(rules="three-watch")
    assert game.forecast("0503").mean_encounters == near(1 / 6)
    game.set_table("travel events", game.table("travel events").assign(result="Encounter"))
    assert game.forecast("0503").mean_encounters == near(1)
    game.set_setting("hex_miles", 24)
    assert game.forecast("0503").mean_days == near(2)


@pytest.mark.parametrize("ask", ["forecast", "simulate"])
@pytest.mark.parametrize(
    ("world", "route", "policy", "message"),
    [
        ({"terrain": "swamp", "settings": {"lost_hard": 6}}, NORTH, {}, "never arrive.*0504"),
        (
            {"terrain": "swamp", "settings": {"lost_difficult": 6}, "rules": "three-watch"},
            NORTH,
            {},
            "never arrive",
        ),
        ({"settings": {"night_rations": 9}}, NORTH, {"hunt_below": 19}, "Lower hunt_below"),
        ({}, NORTH, {"hunt_below": 10**9}, "Lower hunt_below"),
        ({"at": {"0503": "water"}}, NORTH, {}, "from 0504 to 0503. 0503 is water"),
        ({"at": {"0503": "water"}}, "0503", {}, "No way leads from 0505 to 0503"),
        ({}, ["0504", "0502"], {}, "0504 to 0502, which don't adjoin"),
        ({}, [], {}, "route is empty"),
        ({}, ["0504", "0505"] * 3000, {}, "limit is 5,000"),
        ({}, "1111", {}, "not on the map"),
        ({}, NORTH, {"forage": "gold"}, "no forage “gold”"),
        ({}, NORTH, {"hunt_below": -1}, "hunt_below can't be"),
        ({}, NORTH, {"hunt_belw": 3}, "Did you mean “hunt_below”"),
        ({}, NORTH, {"pace": "fast"}, "no pace “fast”"),
        ({"party": [PARTY[0] | {"status": "home"}]}, NORTH, {}, "No PC is out"),
    ],
)
def test_a_trip_that_cannot_be_made_is_refused(ask, world, route, policy, message):
    with pytest.raises(RuleError, match=message):
        getattr(make_game(**world), ask)(route, **policy)


def test_a_party_does_not_stop_to_hunt_where_there_is_nothing():
    game = make_game("barren", rules="three-watch", settings={"rations": 0})
    assert game.forecast(NORTH, hunt_below=5).days.to_dict() == {1: near(1)}


def test_the_odds_read_well_and_refuse_a_percentage():
    odds = make_game(settings={"rations": 1}).forecast(NORTH)
    assert repr(odds).splitlines()[:3] == [
        "To 0501, 4 hexes",
        "  Days: 2.0 on average, from day 2; 95% arrive by day 2",
        "  Hungry: 100% with 1 ration; 2 give a 95% chance of never running short",
    ]
    with pytest.raises(RuleError, match=r"such as 0\.95"):
        odds.rations_for(95)
