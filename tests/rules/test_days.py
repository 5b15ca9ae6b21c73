"""M11, M12 and M17: weather, seasons, factions, downtime and havens."""

import pytest

from tests.rules.scenes import (
    QUIET,
    RULESETS,
    chance,
    feature,
    names,
    pc,
    refused,
    road,
    sleep,
    step,
    table,
    three,
)
from tests.worlds import make_game

both = pytest.mark.parametrize("rules", RULESETS)


def faction_hexes(days, at=None, **faction):
    game = make_game(at=at, factions=[{"name": "Wolves", **faction}])
    game.downtime(days)
    return list(game.factions.hex)


@both
def test_m11_each_day_starts_with_a_roll_on_the_gms_table(rules):
    tables = table("skies", "Sun", "Rain")
    game = make_game(rules=rules, tables=tables, settings={"weather_table": "skies"})
    sleep(game, weather=2)
    sleep(game, weather=1)
    assert list(game.weather.day) == [1, 2, 3]
    assert list(game.weather.weather[1:]) == ["Rain", "Sun"]


def test_m11_the_stock_tables_only_describe_and_follow_the_seasons():
    game = make_game()
    game.downtime(360)
    weather = game.weather.set_index("day")
    assert not weather[["travel", "navigation", "sight"]].to_numpy().any()
    assert list(weather.season[[1, 90, 91, 181, 271, 360, 361]]) == [
        "spring",
        "spring",
        "summer",
        "autumn",
        "winter",
        "winter",
        "spring",
    ]
    assert set(weather.season[weather.weather == "Steady snow"]) == {"winter"}


def test_m11_one_day_leans_on_the_last():
    game = make_game()
    game.downtime(4, rolls={"weather": [3, 6, 6, 1]})
    assert list(game.weather.weather[-2:]) == ["Hail and thunder", "Fresh, with racing clouds"]


def test_m11_a_world_may_have_its_own_calendar():
    settings = {"seasons": "wet dry", "season_days": 3, "start_day": 3}
    tables = table("weather wet", "Rain") + table("weather dry", "Dust")
    game = make_game(settings=settings, tables=tables)
    game.downtime(4)
    assert list(game.weather.weather) == ["Rain", "Dust", "Dust", "Dust", "Rain"]
    assert game.season == "wet"


def test_m11_an_entry_may_modify_travel_and_navigation():
    storm = table("weather", "Storm", travel=2, navigation=1)
    game = make_game("forest", tables=storm)
    assert chance(step(game, "N"), "navigation") == 2
    assert game.state.position.cost == 4
    game = three("forest", tables=storm)
    with refused(game, "can cover 1 hex"):
        game.travel("N", "N")
    assert chance(step(game, "N"), "navigation") == 3


def test_m12_a_faction_walks_its_route_there_and_back():
    assert faction_hexes(5, route="0101-0102-0103") == [
        "0101",
        "0102",
        "0103",
        "0102",
        "0101",
        "0102",
    ]


def test_m12_a_route_that_ends_where_it_began_is_a_loop():
    assert faction_hexes(4, route="0101-0102-0201-0101") == ["0101", "0102", "0201", "0101", "0102"]


def test_m12_pace_is_days_a_hex_and_a_goal_is_where_it_stops():
    assert faction_hexes(4, hex="0101", goal="0109", pace=2) == [
        "0101",
        "0101",
        "0102",
        "0102",
        "0103",
    ]
    assert faction_hexes(3, hex="0101", goal="0104", pace=0.5) == ["0101", "0103", "0104", "0104"]


def test_m12_a_faction_goes_round_water_and_waits_if_it_cannot():
    hexes = faction_hexes(3, {"0102": "water"}, hex="0101", goal="0103")
    assert hexes == ["0101", "0201", "0202", "0103"]
    assert set(faction_hexes(3, {"0109": "water"}, hex="0101", goal="0109")) == {"0101"}


def test_m12_a_goal_that_is_no_place_only_names_the_clock():
    game = make_game(factions=[{"name": "Cult", "hex": "0101", "goal": "Wake it", "clock": 3}])
    told = str(game.downtime(5))
    assert told.count("Day 4: the clock of Cult is full: Wake it.") == 1
    assert list(game.factions.progress) == [0, 1, 2, 3, 3, 3]
    assert set(game.factions.hex) == {"0101"}


@both
def test_m12_the_gm_is_told_when_a_faction_and_the_party_meet(rules):
    factions = [{"name": "Wolves", "hex": "0503", "goal": "0504"}, {"name": "Elk", "hex": "0504"}]
    game = make_game(rules=rules, factions=factions)
    assert "meets Elk in 0504" in str(step(game, "N"))
    assert "meets Wolves in 0504" in str(sleep(game))
    assert "meets" not in str(sleep(game))


def test_m11_m12_weather_and_factions_advance_in_fast_travel():
    way = [f"05{row:02}" for row in range(1, 6)]
    wolves = {"name": "Wolves", "hex": "0101", "goal": "0109", "clock": 9}
    game = make_game(paths=[road("-".join(way))], factions=[wolves])
    for label in way:
        game.place(label)
    game.fast_travel("0501", rolls=QUIET)
    assert tuple(game.factions.iloc[-1][["day", "hex", "progress"]]) == (3, "0103", 2)
    assert list(game.weather.day) == [1, 2, 3]


def test_m12_the_gm_can_move_a_faction_and_it_finds_its_way_back():
    game = make_game(factions=[{"name": "Wolves", "route": "0101-0102", "clock": 9}])
    game.set_faction("wolves", hex="0104", progress=7)
    game.downtime(3)
    assert list(game.factions.hex) == ["0104", "0103", "0102", "0101"]
    assert list(game.factions.progress) == [7, 8, 9, 9]


@both
def test_m17_downtime_is_one_step_one_digest_and_one_undo(rules):
    game = make_game(rules=rules)
    game.camp(rolls=QUIET)
    before = game.state
    report = game.downtime(14)
    assert (game.day, game.state.watch) == (15, 1)
    assert (names(report), len(report.told)) == ([], 2)
    assert (game.supplies, list(game.party.hp)) == (before.supplies, [8, 2])
    game.undo()
    assert game.state == before


@both
def test_m17_downtime_heals_if_the_gm_says_so(rules):
    party = [pc("Wren", 1), pc("Ida", 0, status="home"), pc("Gone", 0, status="dead")]
    game = make_game(rules=rules, party=party)
    game.downtime(2, heal=True, rolls={"heal": 2})
    assert list(game.party.hp) == [5, 4, 0]


@both
def test_m17_a_night_at_a_haven_costs_and_rolls_nothing(rules):
    game = make_game(rules=rules, features=[feature("Inn", haven="yes")])
    report = sleep(game, encounter=1, event=1)
    assert (names(report), game.supplies["rations"], game.supplies["wood"]) == ([], 20, 10)
    assert "The night at Inn is safe" in str(report)


@both
def test_m17_a_haven_that_the_party_has_not_found_is_no_shelter(rules):
    game = make_game(rules=rules, features=[feature("Den", "hidden", haven="yes")])
    sleep(game)
    assert game.supplies["rations"] == 18


def test_m17_part_way_across_its_hex_the_party_has_to_go_to_the_haven():
    game = make_game("swamp", features=[feature("Inn", hex="0504", haven="yes")])
    step(game, "N")
    sleep(game)
    game.explore("Inn", rolls=QUIET)
    sleep(game)
    assert game.supplies["rations"] == 18
