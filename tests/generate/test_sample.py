"""The sample world has all that a first campaign needs."""

import itertools
import re

import pytest

import hexnb
from hexnb.grid import disk, distance
from hexnb.world.creature_mentions import mentions
from tests.generate import checks

WORLD = hexnb.sample_world()
CHAINS = checks.chains(WORLD)


def test_seven_whole_regions_two_of_them_dangerous():
    regions = list(WORLD.own.regions)
    assert len(regions) == 7
    assert sum(region.dangerous for region in regions) == 2
    assert all(cell in WORLD for region in regions for cell in disk(region.centre, 2))
    assert not WORLD.region_at(checks.start_of(WORLD)).dangerous


def test_each_region_has_a_six_entry_table_of_its_own():
    tables = {region.table for region in WORLD.own.regions}
    assert len(tables) == 7
    assert {len(each.entries) for name in tables for each in WORLD.own.tables[name].tables} == {6}


def test_the_starting_region_does_not_keep_giving_the_same_entry():
    entries = hexnb.playtest(WORLD, 60, 6, progress=False).entries
    assert entries.query("table == 'farms'").mean_times.max() < 2.2


def test_the_starting_food_lasts_to_every_site_and_back_but_for_the_sluice():
    p_hungry = checks.p_hungry_there_and_back(WORLD)
    # The designer's notebook mends that one.
    assert 0.25 < p_hungry.pop("Oda's Sluice") < 0.5
    assert p_hungry.max() < 0.1


def test_every_terrain_class_and_nothing_left_to_class():
    classes = {WORLD.terrain(name).going for name in WORLD.terrain_names}
    assert classes == {"clear", "moderate", "hard", "water"}
    assert (WORLD.unclassed, WORLD.notices) == ((), ())


def test_it_starts_in_a_town_on_a_road_and_has_a_river():
    start = checks.start_of(WORLD)
    assert WORLD.hex(start).terrain == "city"
    assert any(f.haven and f.visibility == "overt" for f in WORLD.features_at(start))
    assert WORLD.links(start, "road")
    assert "river" in set(WORLD.paths["kind"])


def test_forty_keys_of_two_to_four_sentences_and_most_of_home():
    keys = WORLD.hexes["key"].loc[lambda key: key != ""]
    assert len(keys) >= 40
    assert {hex: key for hex, key in keys.items() if not 2 <= checks.sentences(key) <= 4} == {}
    assert checks.keyed_share_of_home(WORLD) > 0.5


def test_major_and_minor_features_of_all_three_visibilities():
    assert checks.kinds(WORLD) == checks.EVERY_KIND
    assert all(feature.read_aloud for feature in WORLD.own.features)


def test_every_secret_has_a_clue_and_none_is_given_away():
    assert all(f.unlocked_by for f in WORLD.own.features if f.visibility == "secret")
    assert checks.secrets_given_away(WORLD) == []


def test_three_clue_chains_cross_the_map():
    assert len(CHAINS) == 3
    for chain in CHAINS:
        assert len({WORLD.region_at(feature.hex).name for feature in chain}) >= 3
        assert max(distance(a.hex, b.hex) for a, b in itertools.combinations(chain, 2)) >= 7
        assert chain[0].hex in {rumor.hex for rumor in WORLD.own.rumors}


@pytest.mark.parametrize("chain", CHAINS, ids=lambda chain: chain[-1].id)
def test_each_chain_can_be_played_to_its_end_on_foot(chain):
    assert {feature.name for feature in chain} <= checks.play_chain(WORLD, chain)


def test_the_party_has_a_hireling_and_a_mule_with_it():
    out = WORLD.party.query("status == 'out'")["kind"].value_counts().to_dict()
    assert out == {"pc": 4, "hireling": 1, "mount": 1}


def test_a_dozen_rumors_some_false_point_to_every_major_location():
    rumors = WORLD.rumors
    assert len(rumors) >= 12
    assert 2 <= (rumors["truth"] == "false").sum() < len(rumors) / 2
    assert 1 <= rumors["heard"].sum() <= 5
    assert checks.majors_without_a_rumor(WORLD) == []


def test_three_factions_move_and_have_clocks():
    assert len(WORLD.own.factions) == 3
    assert all(f.route and f.goal and f.clock for f in WORLD.own.factions)
    game = hexnb.Campaign.create(None, WORLD, seed=1)
    game.downtime(3)
    assert game.factions.groupby("faction")["hex"].nunique().tolist() == [2, 2, 2]


def test_every_hex_that_the_text_mentions_is_on_the_map():
    text = " ".join(
        " ".join(column)
        for sheet in ("hexes", "features", "rumors", "tables", "factions")
        for column in WORLD.sheet(sheet).columns.values()
    )
    assert set(re.findall(r"\b[01]\d{3}\b", text)) <= set(WORLD.hexes.index)


def test_its_people_belong_to_its_places_and_factions():
    people = list(WORLD.own.people)
    places = {(feature.name, feature.hex) for feature in WORLD.own.features}
    assert len(people) >= 12
    assert all((p.place, p.hex) in places and p.known and p.notes for p in people)
    assert {p.faction for p in people} - {""} == {faction.name for faction in WORLD.own.factions}


def test_each_creature_has_stats_and_is_met():
    entries = [row.result for table in WORLD.own.tables for row in table.rows]
    met = {m.creature.name for text in entries for m in mentions(WORLD.own.creatures, text)}
    assert met == {creature.name for creature in WORLD.own.creatures}
    assert all(creature.hp and creature.extra["Attack"] for creature in WORLD.own.creatures)


def test_treasure_can_be_rolled_and_the_check_finds_nothing_amiss():
    game = hexnb.Campaign.create(None, WORLD, seed=1)
    assert len({game.roll("treasure").text for _ in range(20)}) > 5
    assert game.check().empty
