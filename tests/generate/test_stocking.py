"""How much of a generated world is keyed, in what tone, with whom in it, and how little repeats."""

import itertools
import re
from functools import cache

import pandas as pd
import pytest

import hexnb
from benchmarks import repeats
from hexnb.dice import parse_dice
from hexnb.generate import TONES, roll_key, stock_tables
from hexnb.world.creature_mentions import mentions
from tests.generate import checks


@cache
def five_worlds(tone):
    return [hexnb.generate_world(seed=seed, tone=tone) for seed in range(1, 6)]


def keyed_share(world):
    return (world.hexes.query("terrain != 'water'")["key"] != "").mean()


def test_half_the_land_is_keyed_by_default():
    assert [keyed_share(w) for w in five_worlds("plain")] == pytest.approx([0.5] * 5, abs=0.005)


@pytest.mark.parametrize(("side", "keyed"), [(20, 0.3), (20, 1), (60, 0.5), (60, 0.9)])
def test_the_dial_sets_the_share(side, keyed):
    world = hexnb.generate_world(side, side, seed=2, keyed=keyed)
    assert keyed_share(world) == pytest.approx(keyed, abs=0.005)


@pytest.mark.parametrize("keyed", [0, 0.5])
def test_no_region_is_empty(keyed):
    world = hexnb.generate_world(60, 50, seed=3, keyed=keyed)
    hexes = world.hexes
    assert (hexes["key"] != "").groupby(hexes["region"]).any().all()
    with_a_feature = set(hexes.loc[world.features["hex"], "region"])
    assert with_a_feature == set(hexes.query("terrain != 'water'")["region"])
    assert checks.faults(hexnb.Campaign.create(None, world)) == []


@pytest.mark.parametrize("tone", TONES)
def test_under_a_tenth_of_sentences_repeat_across_five_worlds(tone):
    texts = [sentence for world in five_worlds(tone) for sentence in repeats.sentences(world)]
    assert repeats.repeated(texts) < 0.1
    # New names and numbers alone must not be what makes them differ.
    assert repeats.repeated(list(map(repeats.blanked, texts))) < 0.25


@pytest.mark.parametrize("tone", TONES)
def test_keys_follow_no_one_pattern(tone):
    for world in five_worlds(tone):
        assert repeats.commonest_opening(world) < 0.08
        assert repeats.commonest_shape(world) < 0.65


def test_the_tones_share_the_land_and_little_else():
    for one, other in itertools.combinations((five_worlds(tone)[0] for tone in TONES), 2):
        assert one.hexes["terrain"].equals(other.hexes["terrain"])
        assert repeats.echoed([one, other]) < 0.3
        assert set(one.sheet("people").columns["notes"]).isdisjoint(
            set(other.sheet("people").columns["notes"]) - {""}
        )


@pytest.mark.parametrize("tone", TONES)
def test_every_link_leads_somewhere_and_no_secret_is_told(tone):
    for world in five_worlds(tone)[:2]:
        assert checks.faults(hexnb.Campaign.create(None, world)) == []
        assert checks.secrets_given_away(world) == []


@pytest.mark.parametrize("tone", TONES)
def test_lairs_have_creatures_with_stats_and_treasure(tone):
    world = five_worlds(tone)[0]
    lairs = [f for f in world.own.features if re.match("A den of|A hideout|The lair of", f.name)]
    assert len(lairs) > 10
    for lair in (lair for lair in lairs if lair.name != "A den of foxes"):
        assert mentions(world.own.creatures, lair.name), lair.name
        assert "**Treasure**" in lair.notes
    for creature in world.own.creatures:
        assert min(parse_dice(creature.hp).chances) > 0
        assert set(creature.extra) == {"HD", "Armour", "Attack", "Move", "Morale"}


@pytest.mark.parametrize("tone", TONES)
def test_most_encounters_name_a_creature_that_has_a_row(tone):
    world = five_worlds(tone)[0]
    tables = {region.table.casefold() for region in world.own.regions}
    entries = [row.result for name in tables for row in world.own.tables[name].rows[:5]]
    assert sum(bool(mentions(world.own.creatures, text)) for text in entries) > 0.8 * len(entries)


def test_towns_have_people_and_factions_have_leaders():
    world = five_worlds("plain")[0]
    people = list(world.own.people)
    for town in (feature for feature in world.own.features if feature.haven):
        living_there = [person for person in people if person.place == town.name]
        assert len(living_there) == (5 if town.tier == "major" else 3)
        for person in living_there:
            assert all((person.role, person.known, person.notes, person.hex == town.hex))
            assert f"[[{person.name}]]" in town.notes
    assert {p.faction for p in people} - {""} == {faction.name for faction in world.own.factions}


@pytest.mark.parametrize("tone", TONES)
def test_treasure_can_be_rolled_and_is_of_the_worlds_tone(tone):
    world = hexnb.generate_world(1, 1, seed=1, tone=tone)
    assert re.search(r"\d silver", hexnb.Campaign.create(None, world, seed=1).roll("treasure").text)
    stock = stock_tables().query("table == 'treasure'")
    suited = stock.loc[(stock["tone"] == "") | stock["tone"].str.contains(tone), "result"]
    assert [row.result for row in world.own.tables["treasure"].rows] == list(suited)


def test_a_hex_keyed_later_is_in_the_worlds_tone():
    stories = pd.DataFrame(
        [("landmark", n, f"A {tone} rock", tone) for n, tone in enumerate(TONES, 1)],
        columns=["table", "roll", "result", "tone"],
    )
    only = pd.DataFrame([{"table": "stocking", "roll": 1, "result": "landmark"}])
    tables = pd.concat([stories, only.assign(visibility="overt")])
    world = hexnb.generate_world(6, 6, seed=1, tone="grim", tables=tables)
    assert roll_key(world, checks.start_of(world))[1][0]["name"] == "A grim rock"

    def later(world):
        return " ".join(roll_key(world, checks.start_of(world), n)[0] for n in range(60))

    assert "cult" in later(five_worlds("grim")[0]) + later(five_worlds("grim")[1])
    assert "cult" not in later(five_worlds("plain")[0])


def test_a_designers_creature_needs_only_a_name():
    mine = pd.DataFrame([{"table": "brute", "roll": 1, "result": "owlbear", "hp": "5d8"}])
    world = hexnb.generate_world(seed=1, tables=mine)
    assert world.own.creatures["owlbear"].hp == "5d8"
    assert not world.hexes["key"].str.contains("{", regex=False).any()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"keyed": 50}, "share from 0 to 1, such as 0.5, not 50"),
        ({"keyed": float("nan")}, "share from 0 to 1"),
        ({"keyed": "half"}, "share from 0 to 1"),
        ({"tone": "grimm"}, "Did you mean “grim”"),
    ],
)
def test_bad_dials_are_refused(arguments, message):
    with pytest.raises(hexnb.WorldError, match=message):
        hexnb.generate_world(**arguments)


@pytest.mark.parametrize("tone", TONES)
def test_what_is_fitted_into_a_sentence_takes_the_right_article(tone):
    text = " ".join(s for world in five_worlds(tone) for s in repeats.sentences(world))
    assert (
        re.findall(r"\b(?:[Aa] (?!one|u[ns][aei]|ewe)[aeiou]|[Aa]n [^aeiouhA-Z\d\W])\w+", text)
        == []
    )
