"""M1–M9 and M18: the map, what lies on it, and losing one's place on it."""

from collections import Counter

import pytest

from hexnb import RuleError
from hexnb.grid import disk, distance
from tests.rules.scenes import (
    QUIET,
    RULESETS,
    chance,
    feature,
    known,
    pc,
    refused,
    road,
    seen,
    step,
    table,
    three,
)
from tests.worlds import make_game, make_world

both = pytest.mark.parametrize("rules", RULESETS)
FEATURES = [feature("Tower"), feature("Cave", "hidden"), feature("Vault", "secret")]


def test_m1_three_hexes_north_is_18_miles():
    world = make_world()
    assert distance(world.cell("0505"), world.cell("0502")) * world.config.hex_miles == 18


@both
def test_m2_the_gm_keys_a_hex_on_the_spot(rules):
    game = make_game(rules=rules)
    game.key_hex("0504", "Reeds. A drowned bell.", name="Bell Mere")
    row = game.world.hexes.loc["0504"]
    assert (row.terrain, row["name"], row.key) == ("plains", "Bell Mere", "Reeds. A drowned bell.")
    assert (game.day, game.state.watch) == (1, 0)
    game.place("bell mere")
    assert game.hex == "0504"


def test_m3_features_are_major_or_minor():
    game = make_game(features=[feature("Keep", tier="major"), feature("Well")])
    assert list(game.features.tier) == ["major", "minor"]


@both
def test_m4_entering_a_hex_shows_only_what_is_overt(rules):
    there = [row | {"hex": "0504"} for row in [*FEATURES, feature("Blank", "")]]
    game = make_game(rules=rules, features=there)
    assert known(game) == set()
    step(game, "N")
    assert known(game) == {"Tower"}


@both
def test_m4_search_and_chance_find_the_hidden_but_never_a_secret(rules):
    game = make_game(rules=rules, features=FEATURES)
    for _ in range(2):
        game.explore(rolls=QUIET)
    assert known(game) == {"Tower", "Cave"}
    if rules == "three-watch":
        game.supply(rolls={"event": 3})
    else:
        with refused(game, "can't find Vault: it is secret"):
            game.explore(find="Vault")
    assert "Vault" not in known(game)


@both
def test_m4_sight_shows_neither_the_hidden_nor_a_secret(rules):
    far = [row | {"hex": "0503"} for row in FEATURES]
    assert known(make_game("mountains", rules=rules, features=far)) == {"Tower"}


@both
@pytest.mark.parametrize("clue", ["feature", "rumor", "granted"])
def test_m5_a_clue_lets_the_party_go_to_a_secret(rules, clue):
    key = {"feature": "Tower", "rumor": "Gold below", "granted": ""}[clue]
    game = make_game(
        rules=rules,
        features=[feature("Tower"), feature("Vault", "secret", unlocked_by=key)],
        rumors=[{"text": "Gold below"}],
    )
    with refused(game, "doesn't know of Vault. Grant the clue"):
        game.explore("Vault")
    report = {
        "feature": lambda: game.explore("Tower", rolls=QUIET),
        "rumor": lambda: game.hear_rumor("Gold below"),
        "granted": lambda: game.grant_clue("Vault"),
    }[clue]()
    assert "clue to Vault, in 0505" in str(report)
    assert known(game) == {"Tower"}
    game.explore("Vault", rolls=QUIET)
    assert known(game) == {"Tower", "Vault"}


def test_m5_renaming_a_feature_breaks_neither_the_clue_nor_what_is_known():
    game = make_game(features=[feature("Tower"), feature("Vault", "secret", unlocked_by="Tower")])
    game.explore("Tower", rolls=QUIET)
    game.update_feature("Tower", name="Spire")
    game.explore("Vault", rolls=QUIET)
    assert known(game) == {"Spire", "Vault"}


def test_m6_a_road_helps_only_along_its_line():
    game = make_game("swamp", paths=[road("0505-0504-0604")])
    costs = {a.direction: a.cost for a in game.actions if a.direction}
    assert (costs["N"], costs["NE"], costs["S"]) == ("1 watch", "3 watches", "3 watches")


@both
def test_m6_roads_bridge_water_and_rivers_are_scenery(rules):
    paths = [road("0505-0504"), road("0505-0604", "river"), road("0505-0506", "river")]
    game = make_game(rules=rules, at={"0504": "water", "0604": "water"}, paths=paths)
    with refused(game, "0604 is water"):
        step(game, "NE")
    for direction, there in ("N", "0504"), ("S", "0506"):
        trial = game.copy()
        step(trial, direction)
        assert trial.hex == there


def test_m7_a_region_is_a_centre_and_two_rings():
    hexes = make_world(regions=[{"name": "Moor", "centre": "0505"}]).hexes
    assert Counter(hexes.region) == {"Moor": 19, "wilds": 62}
    assert list(hexes.region[["0503", "0502", "0704", "0703"]]) == ["Moor", "wilds"] * 2


@both
@pytest.mark.parametrize("size", [1, 6, 20])
def test_m7_an_encounter_comes_from_the_regions_table(rules, size):
    game = make_game(
        rules=rules,
        regions=[{"name": "Moor", "centre": "0505", "table": "beasts"}],
        tables=table("beasts", *(f"A beast of rank {n}" for n in range(1, size + 1))),
    )
    met = game.camp(rolls={"encounter": 1, "event": 1, "table": size}).encounter
    assert (met.region, met.result) == ("Moor", f"A beast of rank {size}")


@pytest.mark.parametrize(("start", "result"), [("0505", "An owl"), ("0504", "An eel")])
def test_m7_an_entry_may_call_the_terrains_table(start, result):
    tables = table("wilds", "[terrain]") + table("forest", "An owl") + table("swamp", "An eel")
    game = make_game("forest", at={"0504": "swamp"}, tables=tables, settings={"start": start})
    assert game.camp(rolls={"encounter": 1}).encounter.result == result


def test_m8_where_regions_overlap_the_nearest_centre_wins():
    world = make_world(regions=[{"name": "A", "centre": "0503"}, {"name": "B", "centre": "0506"}])
    assert list(world.hexes.region[["0504", "0505"]]) == ["A", "B"]


def test_m8_a_world_that_names_no_region_is_tiled_from_a_fixed_origin():
    small, large = make_world(), make_world(size=(20, 20))
    assert small.hexes.region.equals(large.hexes.region[small.hexes.index])
    area = large.region_at(large.cell("1010"))
    assert {large.region_at(cell) for cell in disk(area.centre, 2)} == {area}
    assert (area.table, area.dangerous) == ("wilds", False)


def test_m8_a_hexs_own_region_overrides_and_no_table_means_wilds():
    regions = [{"name": "Moor", "centre": "0505", "dangerous": "yes"}]
    game = make_game(regions=regions, at={"0909": {"region": "Moor"}, "0505": {"region": "wilds"}})
    assert chance(game.camp(rolls=QUIET), "encounter") == 1
    game.place("0909")
    report = game.camp(rolls={"encounter": 2})
    assert (report.encounter.region, report.encounter.table) == ("Moor", "wilds")


@both
def test_m9_the_edge_and_water_are_refused_before_any_die(rules):
    game = make_game(rules=rules, at={"0502": "water"}, settings={"start": "0501"})
    params = "direction" if rules == "four-watch" else "steps"
    for direction, why in ("N", "The map ends there"), ("S", "0502 is water"):
        way = {params: direction if rules == "four-watch" else [direction]}
        with refused(game, why, RuleError):
            game.act("move" if rules == "four-watch" else "travel", ask=True, **way)


@both
@pytest.mark.parametrize("means", ["boat", "flying"])
def test_m9_a_boat_or_flight_crosses_water_but_not_the_edge(rules, means):
    game = make_game(rules=rules, at={"0501": "water"}, settings={"start": "0502", "means": means})
    step(game, "N")
    assert (game.hex, game.state.position.origin) == ("0501", None)
    with refused(game, "The map ends there"):
        step(game, "N")


def astray_game(rules, **sheets):
    """The party meant to go north, and is in 0404."""
    game = make_game(rules=rules, at={"0504": "forest"}, settings={"lost": "veer"}, **sheets)
    before = game.state.chart
    step(game, "N", navigation=1, veer=1)
    assert game.hex == "0404"
    return game, before


@both
def test_m18_the_players_map_stays_as_it_was_while_astray(rules):
    game, before = astray_game(rules)
    step(game, "NW")
    assert game.astray
    assert game.state.astray.chart == before
    assert "0203" in seen(game)


@both
def test_m18_a_road_ends_it(rules):
    game, _ = astray_game(rules, paths=[road("0403-0402")])
    assert "bearings from the road" in str(step(game, "N"))
    assert not game.astray


@both
def test_m18_a_known_feature_ends_it_but_a_new_one_does_not(rules):
    game, _ = astray_game(rules, features=[feature("Home"), feature("Mill", hex="0405")])
    step(game, "S")
    assert game.astray
    assert "bearings from Home" in str(step(game, "NE"))
    assert not game.astray


@both
def test_m18_the_gm_can_give_the_party_its_bearings(rules):
    game, _ = astray_game(rules)
    game.give_bearings()
    assert not game.astray
    with refused(game, "isn't astray"):
        game.give_bearings()


def test_m18_what_the_gm_hides_leaves_the_players_map_even_while_astray():
    game, _ = astray_game("four-watch", features=[feature("Home")])
    game.hide_feature("Home")
    game.hide_hex("0506")
    held = game.state.astray.chart
    assert not held.known
    assert game.world.cell("0506") not in held.seen


def test_m18_veering_onto_a_road_is_no_way_to_stay_astray():
    game = three("forest", paths=[road("0404-0403")], party=[pc("Wren")])
    step(game, "N", navigation=1, veer=1)
    assert (game.hex, game.astray) == ("0404", False)
