import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hexnb
from hexnb import RuleError
from hexnb.analysis import search
from hexnb.analysis.plan import costs_from
from hexnb.grid import disk, shortest_path
from hexnb.world.stock import PROCEDURES
from tests.worlds import PARTY, make_game

QUIET = {"navigation": 6, "encounter": 6, "forage": 6}
FEN = {"regions": [{"name": "Fen", "centre": "0509", "dangerous": True}], "size": (9, 14)}


def test_the_safest_way_goes_round_a_dangerous_region():
    game = make_game(**FEN, settings={"danger_multiplier": 4})
    fastest, safest = game.routes("0513")
    assert fastest.hexes == tuple(f"05{row:02}" for row in range(6, 14))
    assert not any(game.world.region_at(cell).dangerous for cell in safest.cells)
    assert safest.days > fastest.days
    assert safest.encounters < fastest.encounters
    assert game.forecast(safest).mean_encounters == safest.encounters
    assert game.forecast("0513").route == fastest.hexes


def test_routes_read_as_text_and_as_a_table():
    routes = make_game().routes("0501")
    assert repr(routes) == (
        "Fastest and safest: hexes 4; days 2.0 (95% by 2); encounters 1.0; "
        "supplies 2 rations and 3 wood; hungry 0%; no fire 0%\n  0504-0503-0502-0501"
    )
    assert "0504 0503 0502 0501" in routes._repr_html_()


@pytest.mark.parametrize("rules", ["four-watch", "three-watch"])
def test_a_road_eases_the_swamp_and_bridges_water(rules):
    road = [{"kind": "road", "hexes": "0505-0605-0604-0603-0503"}]
    game = make_game("swamp", at={"0604": "water"}, paths=road, rules=rules)
    assert game.watches_from_party()["0604"] == (2 if rules == "four-watch" else 1)
    assert game.routes("0604").fastest.hexes == ("0605", "0604")


def test_a_mount_that_balks_bars_hard_terrain():
    mule = {"name": "Mule", "kind": "mount", "traits": "no-hard-terrain"}
    game = make_game(at={"0503": "mountains"}, party=[*PARTY, mule])
    assert "0503" not in game.routes("0501").fastest.hexes
    with pytest.raises(RuleError, match="Mule can't enter hard terrain"):
        game.routes("0503")


def test_an_island_is_refused_until_an_edit_joins_it():
    game = make_game(size=(80, 80))
    ring = [cell for cell in disk(game.world.cell("6060"), 1) if cell != game.world.cell("6060")]
    island = make_game(size=(80, 80), at={game.world.grid.label(cell): "water" for cell in ring})
    with pytest.raises(RuleError, match="No way leads from 0505 to 6060"):
        island.routes("6060")
    island.paint("6061", "hills")
    assert island.routes("6060").fastest.hexes[-2:] == ("6061", "6060")


def test_a_long_detour_is_found_outside_the_first_window():
    wall = {f"{column:02}06": "water" for column in range(1, 70)}
    way = make_game(size=(70, 9), at=wall).routes("0508").fastest
    assert "7006" in way.hexes


@pytest.mark.parametrize(("rules", "days"), [("four-watch", 37), ("three-watch", 14)])
def test_a_long_route_gives_its_fewest_days_until_its_odds_are_wanted(rules, days):
    game = make_game("forest", size=(9, 60), rules=rules)
    way = game.routes("0560").fastest
    assert way.summary() == {"Hexes": "55", "Days": f"at least {days} in calm weather"}
    assert "odds" not in vars(way)
    assert way.days == game.routes("0560", exact=True).fastest.days >= days


@pytest.mark.parametrize("rules", PROCEDURES)
def test_no_trip_takes_fewer_than_the_fewest_days(rules):
    game = hexnb.Campaign.create(None, hexnb.sample_world(), rules, seed=1)
    for _ in range(4):
        way = game.routes("0312", exact=False).fastest
        assert way.fewest_days <= game.simulate(way, 50, seed=1).days.min()
        step = game.plan(way).next_action(game.state, 0)
        game.act(step.name, **step.params)


@settings(max_examples=15, deadline=None)
@given(st.integers(0, 3), st.data(), st.sampled_from([search.fastest, search.safest]))
def test_the_array_search_matches_asking_the_rules_at_every_step(seed, data, price):
    game = GENERATED[seed]
    world, start = game.world, game.state.cell
    goal = world.cell(data.draw(st.sampled_from(list(game.watches_from_party().index))))
    costs = costs_from(game.rules, world, game.state, {})

    def cost(a, b):
        return None if costs.obstacle(a, b) else 100 * price(costs(a, b))

    def total(way):
        return sum(map(cost, [start, *way], way))

    found = search.way_to(costs, goal, price)
    assert total(found) == pytest.approx(total(shortest_path(world.grid, start, goal, cost)))


GENERATED = [
    hexnb.Campaign.create(None, hexnb.generate_world(30, 24, seed=seed), rules, seed=1)
    for seed, rules in enumerate(["four-watch", "three-watch"] * 2)
]


def test_watches_from_the_party():
    game = make_game(at={"0504": "mountains", "0506": "water", "0604": "forest"})
    watches = game.watches_from_party()
    assert watches[["0505", "0405", "0604", "0504", "0503"]].tolist() == [0, 1, 2, 3, 3]
    assert "0506" not in watches
    assert len(watches) == 80
    assert watches.is_monotonic_increasing
    assert game.watches_from_party(2).equals(watches[watches <= 2])
    game.move("N", rolls=QUIET)
    assert game.watches_from_party()[["0504", "0505", "0503"]].tolist() == [2, 1, 3]
    with pytest.raises(RuleError, match="number of watches"):
        game.watches_from_party(-1)


def test_a_party_on_a_lone_rock_reaches_only_that():
    game = make_game("water", at={"0505": "hills"})
    assert game.watches_from_party().to_dict() == {"0505": 0}
    game.paint("0505", "water")
    assert game.watches_from_party(5).to_dict() == {"0505": 0}
