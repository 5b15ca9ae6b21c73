import random
from functools import cache

import pandas as pd
import pytest

import hexnb
from hexnb.world.stock import PROCEDURES
from tests.experiments.reading import setting
from tests.worlds import make_game, make_world

RULES = ("four-watch", "three-watch")
FRAMES = ("log", "rolls", "resources", "encounters", "party", "weather", "rumors", "features")
OWLS = pd.DataFrame({"roll": ["1-2"], "result": ["2 owls"]})


def wander(game, turns=45, seed=0):
    """Play at random, with typed dice, rulings, edits and undos among the watches."""
    choose = random.Random(seed)
    for turn in range(turns):
        while game.open_encounter or game.state.questions:
            if game.open_encounter:
                game.resolve(choose.choice(["fought", "parleyed"]), damage={"Wren": turn % 2})
            else:
                game.answer(choose.choice(game.state.questions[0].answers)[0])
        possible = [a for a in game.actions if a.available and a.needs != "destination"]
        moves = [a for a in possible if a.direction]
        action = choose.choice(moves if moves and choose.random() < 0.7 else possible)
        game.act(action.name, **action.params, rolls={"forage": 1} if turn % 5 == 0 else None)
        if turn % 17 == 3:
            game.undo()
            game.key_hex(game.hex, f"Keyed on turn {turn}")
        if turn == 30:
            game.set_setting("night_rations", 2)
        if game.state.offer:
            game.accept_feature()
    return game


@cache
def sample(rules, seed=3):
    return wander(hexnb.Campaign.create(None, hexnb.sample_world(), rules, seed), seed=seed)


def walk(game, *directions):
    for direction in directions:
        while True:
            if game.open_encounter:
                game.resolve("fought", damage={"Wren": 1})
            if game.watch == "night":
                game.night_camp()
                continue
            start = game.hex
            game.move(direction)
            if game.hex != start or not game.state.position.origin:
                break
    return game


def assert_same(one, other):
    assert one.state == other.state
    assert one.world == other.world
    for name in FRAMES:
        pd.testing.assert_frame_equal(getattr(one, name), getattr(other, name))


@pytest.mark.parametrize("rules", PROCEDURES)
def test_unchanged_it_reproduces_the_campaign(rules):
    game = sample(rules)
    again = hexnb.rerun(game)
    assert_same(game, again)
    assert again.journal.entries() == game.journal.entries()
    assert again.parting is None
    assert again.departures.empty


def test_a_world_updated_in_mid_campaign_changes_at_the_same_point():
    game = walk(make_game(), "N")
    game.update_world(make_world(at={"0503": "hills"}, settings={"fire": 1}))
    walk(game, "N", "N", "N")
    assert_same(game, hexnb.rerun(game))
    again = hexnb.rerun(game, settings={"fire": 4, "watches_moderate": 5})
    assert (again.hex, setting(again, "fire")) == (game.hex, 4)
    assert again.world.hexes.loc["0503", "terrain"] == "hills"


def test_watches_played_under_an_edit_since_undone_are_reproduced():
    game = make_game()
    game.set_setting("encounter_chance", 6)
    game.camp()
    game.resolve("fought")
    game.undo_edit()
    game.camp(rolls={"encounter": 6})
    assert_same(game, hexnb.rerun(game))


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(
    "change",
    [
        {"settings": {"encounter_chance": 3, "lost_difficult": 5, "lost": "veer", "lost_clear": 2}},
        {"settings": {"watches_clear": 3, "watch_share": 0.2}},
        {"settings": {"watches_moderate": 1, "watches_hard": 1, "watch_share": 1}},
        {"terrains": {"forest": {"class": "water"}, "hills": {"class": "water"}}},
    ],
)
def test_the_original_never_changes_and_the_new_one_stands_alone(rules, change, tmp_path):
    game = sample(rules)
    kept = game.copy()
    again = hexnb.rerun(game, **change, path=tmp_path / "again.hexnb")
    assert_same(game, kept)
    assert game.revision == kept.revision
    assert_same(again, hexnb.Campaign.open(again.path))
    assert_same(again, hexnb.rerun(again))


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("seed", [1, 2])
def test_a_slower_party_still_crosses_every_hex_and_takes_longer(rules, seed):
    world = hexnb.sample_world()
    game = hexnb.Campaign.create(None, world, rules, seed)
    game.update_member("Wren", traits="guide")
    wander(game, 40, seed)
    again = hexnb.rerun(game, settings={"watches_clear": 3, "watch_share": 0.125})
    assert set(game.state.chart.crossed) <= set(again.state.chart.crossed)
    assert again.hex == game.hex
    assert again.day > game.day


def test_a_faster_party_skips_the_watches_that_it_does_not_need():
    game = make_game(
        "mountains", settings={"lost_hard": 0, "encounter_chance": 0, "night_bonus": 0}
    )
    for direction in ("N", "NE"):
        for _ in range(3):
            game.move(direction)
        game.night_camp()
    again = hexnb.rerun(game, settings={"watches_hard": 1})
    assert (again.hex, again.day, again.watch) == (game.hex, 1, "evening")
    assert set(again.departures["kind"]) == {"skipped"}


def test_it_says_where_they_part_and_ends_a_new_encounter():
    game = make_game()
    game.camp(rolls={"encounter": 6})
    game.camp(rolls={"encounter": 2})
    game.camp(rolls={"encounter": 6})
    again = hexnb.rerun(game, settings={"encounter_chance": 2}, outcome="parleyed")
    assert again.parting[:4] == (1, "afternoon", "0505", "Camp")
    assert "Encounter:" in again.parting.after
    assert "Encounter:" not in again.parting.before
    assert list(again.encounters["outcome"]) == ["parleyed"]
    assert again.watch == "night"
    assert list(again.rolls.query("name == 'encounter'")["threshold"]) == [2, 2, 2]


def test_a_vanished_encounter_takes_its_damage_and_corrections_with_it():
    game = make_game()
    game.camp(rolls={"encounter": 1})
    game.resolve("fought", damage={"Wren": 5})
    game.correct_encounter(1, outcome="parleyed")
    again = hexnb.rerun(game, settings={"encounter_chance": 0})
    assert again.encounters.empty
    assert again.party.loc["Wren", "hp"] == 8
    assert list(again.departures["kind"]) == ["skipped", "skipped"]


def test_another_encounter_keeps_the_outcome_and_drops_a_die_that_no_longer_fits():
    game = make_game()
    game.camp(rolls={"encounter": 1, "table": 5})
    game.resolve("fought", damage={"Wren": 5}, seen_as="wolves")
    again = hexnb.rerun(game, tables={"wilds": OWLS})
    (met,) = again.encounters.itertuples()
    assert (met.result, met.outcome, met.damage, met.seen_as) == ("2 owls", "fought", 0, "")
    assert "typed table roll" in again.departures["why"][0]


def test_a_change_holds_throughout_whatever_the_gm_edited_later():
    game = make_game()
    game.force_encounter()
    game.resolve("fought")
    game.set_table("wilds", OWLS)
    game.set_setting("fire", 1)
    game.force_encounter()
    again = hexnb.rerun(game, tables={"wilds": OWLS}, settings={"fire": 5})
    assert list(again.encounters["result"]) == ["2 owls", "2 owls"]
    assert setting(again, "fire") == 5
    assert again.open_encounter


def test_a_variant_may_call_a_table_that_was_written_later():
    game = make_game()
    game.force_encounter()
    game.set_table("birds", OWLS)
    variant = game.copy()
    variant.set_table("wilds", pd.DataFrame({"roll": ["1-6"], "result": ["[birds]"]}))
    assert hexnb.rerun(game, variant).open_encounter.result == "2 owls"


def test_starting_supplies_part_the_two_at_once():
    again = hexnb.rerun(make_game(), settings={"rations": 3})
    assert (again.parting.before, again.parting.after) == ("Rations: 20.", "Rations: 3.")


def test_ground_that_has_become_impassable_is_gone_around():
    game = make_game(at={"0504": "desert"}, settings={"watches_moderate": 1, "lost_moderate": 0})
    walk(game, "N", "N")
    again = hexnb.rerun(game, terrains={"desert": {"class": "water"}})
    assert again.hex == "0503"
    assert "The party finds no way there." in list(again.departures["why"])


def test_a_party_that_is_always_lost_gives_up():
    again = hexnb.rerun(walk(make_game(), "N"), settings={"lost_clear": 6})
    assert again.hex == "0505"
    assert list(again.departures["decision"])[-1] == "Reach 0504"


@pytest.mark.parametrize(("was", "now"), [(0, 6), (6, 0)])
def test_fast_travel_arrives_whatever_breaks_it(was, now):
    road = [{"kind": "road", "hexes": "-".join(f"05{y:02}" for y in range(1, 10))}]
    game = make_game(paths=road, settings={"start": "0509", "fast_chance": was})
    walk(game, *["N"] * 8)
    if game.open_encounter:
        game.resolve("avoided")
    game.fast_travel("0509")
    while game.open_encounter:
        game.resolve("avoided")
        if game.state.journey:
            game.resume()
    again = hexnb.rerun(game, settings={"fast_chance": now})
    assert (again.hex, again.day, again.watch) == ("0509", game.day, game.watch)
    assert abs(len(again.encounters) - len(game.encounters)) == 3


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ({"settings": {"fires": 1}}, "Did you mean “fire”"),
        ({"seed": 2.0}, "seed must be a whole number"),
        ({"like": make_world(settings={"orientation": "pointy"})}, "another grid"),
        ({"outcome": "bribed"}, "No encounter ends as"),
        ({"like": {"fire": 1}}, "Give changes by name"),
        ({"tables": {"wilds": OWLS.assign(roll="x")}}, "Table “wilds”"),
    ],
)
def test_bad_changes_are_refused(arguments, why):
    with pytest.raises(hexnb.HexnbError, match=why):
        hexnb.rerun(make_game(), **arguments)


def test_changes_to_the_map_count():
    game = walk(make_game(), "N", "N")
    draft = hexnb.Draft(game)
    draft.game.paint("0504", "mountains")
    for again in (draft.rerun(), hexnb.rerun(game, like=draft.game)):
        assert again.parting
        assert again.hex == game.hex
        assert len(again.log) > len(game.log)


def test_a_feature_may_need_land_and_a_clue_that_were_added_later():
    game = walk(make_game(), "N")
    game.grow_map("east")
    game.add_feature("1005", "Cairn")
    game.interact()
    draft = hexnb.Draft(game)
    draft.game.add_feature("0504", "Tower", visibility="overt")
    draft.game.add_feature("1004", "Vault", visibility="secret", unlocked_by="Cairn")
    again = draft.rerun()
    assert "Tower" in again.parting.after
    assert set(again.world.features["name"]) == {"Cairn", "Tower", "Vault"}


def test_after_applying_it_still_compares_with_the_campaign_as_played():
    game = walk(make_game(), "N")
    draft = hexnb.Draft(game)
    draft.settings = {"watches_clear": 3}
    before = draft.rerun().parting
    assert before
    draft.apply()
    assert draft.rerun().parting == hexnb.rerun(game, like=draft.game).parting == before
    game.interact()
    assert draft.rerun().parting == before
    draft.settings = {"stale_days": 99}
    assert draft.rerun().parting is None


def test_a_draft_replays_the_campaign_as_it_is_now():
    game = make_game()
    draft = hexnb.Draft(game)
    walk(game, "N", "N").set_setting("watches_clear", 3)
    assert_same(game, draft.rerun())
