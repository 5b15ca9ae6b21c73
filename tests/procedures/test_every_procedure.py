"""What holds under each stock procedure."""

import random
import re

import pytest

import hexnb
from hexnb.rules.engine import Scope, Situation, Surroundings
from hexnb.rules.engine import happenings as h
from hexnb.rules.engine.movement import step_cost
from hexnb.world import stock, stock_procedure
from hexnb.world.procedure_list import about
from hexnb.world.ruleset import ruleset_of
from hexnb.world.ruleset_checks import ruleset_faults
from tests.procedures.scenes import long_game, mean_count, north, play_at_random
from tests.rules.scenes import pc

every = pytest.mark.parametrize("rules", stock.PROCEDURES)


def mean_on_a_step(game, kind):
    action = game.rules.action_for("travel")
    way = {"direction": "N"} if action.kind == "cross" else {"steps": ["N"]}
    return mean_count(game, action.key, kind, **way)


def cost_north(game):
    scope = Scope(Surroundings(game.world, game.state), Situation.of(game.state))
    return step_cost(scope, *map(game.world.cell, ("0330", "0329")))


@every
def test_its_sheets_pass_the_checks_and_explain_themselves(rules):
    procedure = stock_procedure(rules)
    assert ruleset_faults(ruleset_of(procedure)) == ()
    assert all(row.notes for row in (*procedure.rules, *procedure.actions, *procedure.choices))
    assert re.findall("^## (.*)", about(rules), re.MULTILINE) == ["Source", "Rulings"]


@every
def test_every_terrain_plays(rules):
    terrains = [*(row.terrain for row in stock.terrains()), "moon dust"]
    strip = {f"03{29 - nth}": terrain for nth, terrain in enumerate(terrains)}
    game = long_game(rules, settings={"means": "boat"}, at=strip)
    for hex in strip:
        game.place(f"03{int(hex[2:]) + 1}")
        assert mean_on_a_step(game, h.Moved) > 0
        game.place(hex)
        assert mean_count(game, game.rules.action_for("food").key, h.Met) > 0
    play_at_random(game, random.Random(1), 20)


@every
@pytest.mark.parametrize(
    "sheets", [{"party": [pc("Wren", traits="guide")]}, {"paths": north("road")}]
)
def test_a_guide_or_a_road_removes_the_roll_to_get_lost(rules, sheets):
    assert mean_on_a_step(long_game(rules, "swamp"), h.Lost) > 0
    assert mean_on_a_step(long_game(rules, "swamp", **sheets), h.Lost) == 0


@every
def test_a_trail_makes_it_harder_to_get_lost(rules):
    on_trail = mean_on_a_step(long_game(rules, "swamp", paths=north("trail")), h.Lost)
    assert on_trail < mean_on_a_step(long_game(rules, "swamp"), h.Lost)


@every
@pytest.mark.parametrize("own", [0, 4])
def test_a_regions_own_encounter_chance_counts(rules, own):
    region = [{"name": "Fen", "centre": "0329", "encounter_chance": own}]
    game = long_game(rules, "swamp", regions=region)
    assert mean_on_a_step(game, h.Met) == pytest.approx(own / 6)


@every
def test_a_barrier_adds_its_cost(rules):
    ford = [{"kind": "river", "hexes": "0330 0329", "cost": 2}]
    assert cost_north(long_game(rules, barriers=ford)) == cost_north(long_game(rules)) + 2


@every
def test_a_river_speeds_a_boat(rules):
    boat = {"means": "boat", "river_boats": "yes"}
    by_river = long_game(rules, "swamp", boat, paths=north("river"))
    assert cost_north(by_river) < cost_north(long_game(rules, "swamp", boat))


@every
def test_downtime_heals(rules):
    game = long_game(rules)
    game.downtime(7, heal=True)
    assert list(game.party.hp) == [8, 9]


def test_the_sample_has_night_tables_and_one_unique_creature():
    tables = hexnb.sample_world().own.tables
    assert sum(bool(written.variants) for written in tables) >= 5
    assert [row.uses for written in tables for row in written.rows if row.uses] == [1]


def test_no_entry_of_the_sample_can_read_1_lions():
    tables = hexnb.sample_world().own.tables
    results = (row.result for written in tables for row in written.rows)
    counts = filter(None, (re.match(r"\d*d\d\S*", result) for result in results))
    assert {min(hexnb.dice.parse_dice(count[0]).chances) > 1 for count in counts} == {True}
