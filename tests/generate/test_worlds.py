"""A generated world is ready to play, at any size."""

import itertools
import os
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hexnb
from hexnb.generate import stock_tables
from hexnb.generate.coasts import COASTS
from hexnb.generate.keys import LINK
from hexnb.generate.land import CLIMATES
from tests.generate import checks

_GMS = ("key", "notes")
_COMPASS = {"north": "N", "south": "S", "east": "E", "west": "W"}


@pytest.fixture(scope="module", params=range(4))
def world(request):
    orientation, parity = ("flat", "pointy")[request.param % 2], ("even", "odd")[request.param // 2]
    return hexnb.generate_world(24, 18, request.param, orientation=orientation, parity=parity)


def assert_ready(world):
    start = checks.start_of(world)
    assert any(f.haven and f.visibility == "overt" for f in world.features_at(start))
    assert not world.region_at(start).dangerous
    assert checks.keyed_share_of_home(world) > 0.5
    assert checks.majors_without_a_rumor(world) == []
    assert all(world.hex(feature.hex).terrain != "water" for feature in world.own.features)
    assert checks.secrets_given_away(world) == []
    assert 1 <= len(world.own.factions) <= 4
    assert world.rumors["heard"].sum() <= 5
    assert world.unclassed == ()
    for feature in world.own.features:
        assert feature.read_aloud
        assert 1 <= checks.sentences(world.hex(feature.hex).key) <= 5
        assert bool(feature.unlocked_by) == (feature.visibility == "secret")
    for sheet in ("hexes", "features", "rumors", "factions", "regions", "paths", "people"):
        for name, column in world.sheet(sheet).columns.items():
            text = "".join(column)
            assert not re.search(r"[\[\]{}]", LINK.sub("", text) if name in _GMS else text)


def test_it_is_ready_to_play(world):
    assert_ready(world)
    assert checks.kinds(world) == checks.EVERY_KIND
    game = hexnb.Campaign.create(None, world)
    assert checks.faults(game) == []
    assert len(game.check()) <= 3
    assert len(world.party) == 4
    assert 0.1 < (world.rumors["truth"] == "false").mean() < 0.4
    assert world.rumors["heard"].sum() >= 3


@settings(max_examples=20, deadline=None)
@given(
    st.integers(1, 14),
    st.integers(1, 14),
    st.integers(0, 2**64 - 1),
    st.sampled_from(list(CLIMATES)),
    st.sampled_from(list(COASTS)),
    st.sampled_from(["flat", "pointy"]),
)
def test_so_is_any_small_world(width, height, seed, climate, coast, orientation):
    world = hexnb.generate_world(
        width, height, seed, climate=climate, coast=coast, orientation=orientation
    )
    assert len(world.own.hexes) == width * height
    assert_ready(world)
    game = hexnb.Campaign.create(None, world)
    assert game.hex == world.config.start
    assert checks.faults(game) == []


@pytest.mark.parametrize(
    ("width", "height", "last", "orientation"),
    [
        (1, 1, "0101", "flat"),
        (99, 2, "9902", "pointy"),
        (100, 2, "100002", "flat"),
        (999, 3, "999003", "flat"),
        (1, 999, "001999", "pointy"),
    ],
)
def test_labels_grow_a_digit_past_99(width, height, last, orientation):
    world = hexnb.generate_world(width, height, seed=2, orientation=orientation)
    assert (len(world.hexes), world.hexes.index[-1]) == (width * height, last)
    assert_ready(world)


def test_a_large_world_shares_tables_and_keeps_names_apart():
    world = hexnb.generate_world(150, 150, seed=4)
    assert_ready(world)
    assert len(world.regions) > 1000
    assert world.tables["table"].nunique() < 90
    assert world.features.query("haven or tier == 'major'")["name"].is_unique


def test_every_hex_is_in_a_region_with_six_different_encounters(world):
    assert "wilds" not in set(world.hexes["region"])
    assert 0.15 < world.regions["dangerous"].mean() < 0.4
    for region in world.own.regions:
        assert world.grid.tile_centre(region.centre) == region.centre
        assert len({entry.result for entry in world.table(region.table).entries}) == 6


def test_encounters_suit_the_ground(world):
    stock = stock_tables()
    native = stock[stock["table"].str.endswith(" encounters")].set_index("result")["table"]
    akin = {"grassland": "plains", "city": "farmland"}
    for name, terrains in world.hexes.groupby("region")["terrain"]:
        table = world.table(world.region_at(world.cell(terrains.index[0])).table)
        drawn = {native[entry.result] for entry in table.entries if entry.result in native}
        dry = set(terrains) - {"water"} or {"water"}
        assert drawn <= {f"{akin.get(terrain, terrain)} encounters" for terrain in dry}, name


def test_every_chain_can_be_played_to_its_end_on_foot(world):
    chains = checks.chains(world)
    assert len(chains) == 3
    for chain in chains:
        assert chain[-1].tier == "major"
        assert chain[0].hex in {rumor.hex for rumor in world.own.rumors if rumor.truth == "true"}
        assert {feature.name for feature in chain} <= checks.play_chain(world, chain)


def test_each_chain_is_heard_of_at_the_start_or_begins_in_a_haven(world):
    heard = {rumor.hex for rumor in world.own.rumors if rumor.heard}
    havens = {feature.hex for feature in world.own.features if feature.haven}
    assert all(chain[0].hex in heard | havens for chain in checks.chains(world))


def test_the_starting_food_lasts_to_most_sites_and_secrets_and_back():
    p_hungry = pd.concat(
        checks.p_hungry_there_and_back(hexnb.generate_world(18, 14, seed)) for seed in (21, 22)
    )
    assert (p_hungry > 0.5).mean() < 0.2


def follow(world, cell, text):
    for miles, words in re.findall(r"(\d+) miles ((?:north|south|east|west)(?:-\w+st)?)", text):
        for _ in range(int(miles) // 6):
            cell = world.grid.step(cell, "".join(_COMPASS[word] for word in words.split("-")))
    return cell


def test_the_directions_in_clues_and_rumors_lead_to_the_very_hex(world):
    for chain in checks.chains(world):
        for clue, onward in itertools.pairwise(chain):
            assert follow(world, clue.hex, clue.read_aloud) == onward.hex
    told = [(r, re.search(r"miles [a-z-]+ of (\w+)", r.wording)) for r in world.own.rumors]
    assert sum(bool(town) for _, town in told) > 10
    for rumor, town in told:
        assert not town or follow(world, world.cell(town[1]), rumor.wording) == rumor.hex


def test_every_rumored_place_and_faction_route_can_be_walked(world):
    for rumor in world.own.rumors:
        assert checks.way_on_foot(world, checks.start_of(world), rumor.hex) is not None
    for faction in world.own.factions:
        assert faction.goal
        assert "water" not in {world.hex(cell).terrain for cell in faction.route}


@pytest.mark.parametrize("rules", ["four-watch", "three-watch"])
def test_every_region_table_can_be_rolled_in_play(rules):
    world = hexnb.generate_world(12, 10, seed=6)
    game = hexnb.Campaign.create(None, world, rules=rules, seed=1)
    for label in world.hexes.query("terrain != 'water'").drop_duplicates("region").index:
        game.place(label)
        for face in range(1, 7):
            game.force_encounter(rolls={"table": face})
            game.resolve("avoided")
    assert len(game.encounters) >= 30
    assert not game.encounters["result"].str.contains(r"[\[{]|\bd\d").any()


def test_two_seeds_read_differently():
    def read(seed):
        world = hexnb.generate_world(24, 18, seed)
        return set(world.hexes["key"]) - {""}, set(world.features["read_aloud"])

    for (keys, scenes), (other_keys, other_scenes) in itertools.pairwise(map(read, range(6))):
        assert len(keys & other_keys) < len(keys) / 20
        assert len(scenes & other_scenes) < len(scenes) / 3


def test_a_world_repeats_no_major_location(world):
    assert world.features.query("tier == 'major'")["read_aloud"].is_unique


def test_the_same_seed_gives_the_same_world_in_any_process():
    code = (
        "import hexnb, hashlib; from hexnb.world import SHEETS\n"
        "world = hexnb.generate_world(30, 20, seed=9)\n"
        "print(hashlib.sha256(repr([world.sheet(s) for s in SHEETS]).encode()).hexdigest())"
    )
    digests = {
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in ("1", "2")
    }
    assert len(digests) == 1


def test_with_no_seed_one_is_picked_and_told():
    world = hexnb.generate_world(8, 8)
    seed = int(re.fullmatch(r"Generated from seed (\d+)\.", world.notices[0])[1])
    assert hexnb.generate_world(np.int64(8), 8, seed=seed) == world
    assert hexnb.generate_world(8, 8, seed=seed + 1) != world


def test_a_name_changes_nothing_else():
    plain, named = (hexnb.generate_world(9, 9, seed=1, name=name) for name in (None, " Vale "))
    assert named.config.name == "Vale"
    assert named.hexes.equals(plain.hexes)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"width": 0}, "width must be a whole number from 1 to 999, not 0"),
        ({"height": 10**9}, "height must be a whole number from 1 to 999"),
        ({"width": 2.5}, "not 2.5"),
        ({"width": "20"}, "not '20'"),
        ({"height": True}, "not True"),
        ({"seed": -1}, "seed must be a whole number from 0"),
        ({"seed": "dragon"}, "seed must be a whole number"),
        ({"climate": "arrid"}, "Did you mean “arid”"),
        ({"coast": 3}, "Choose from shore, bay"),
        ({"orientation": "square"}, "flat or pointy"),
        ({"parity": None}, "even or odd"),
        ({"tables": "mine.csv"}, "must be a DataFrame"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(hexnb.WorldError, match=message):
        hexnb.generate_world(**{"width": 999, "height": 999} | arguments)
