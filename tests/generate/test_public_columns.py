"""What the generator and the sample world put where players can read it."""

import pytest

import hexnb
from hexnb.dice import parse_dice
from hexnb.dice.entry_text import inserts
from hexnb.drawing import to_svg
from hexnb.drawing.player_scene import player_scene
from tests.generate import checks


@pytest.fixture(scope="module", params=["sample", 1, 2])
def world(request):
    if request.param == "sample":
        return hexnb.sample_world()
    return hexnb.generate_world(seed=request.param)


def test_no_hex_is_named_after_a_feature(world):
    assert set(world.hexes["name"]).isdisjoint(world.features["name"])


def test_the_players_map_names_the_town_and_follows_a_rename(world):
    game = hexnb.Campaign.create(None, world, seed=1)
    town = next(f for f in world.features_at(checks.start_of(world)) if f.haven)
    assert player_scene(game.player_view()).tiles[town.hex].marks[0].name == town.name
    game.update_feature(town.id, name="Newton")
    view = game.player_view()
    assert ">Newton<" in to_svg(player_scene(view))
    assert town.name not in repr((view.known.map.land, view.known.places))


def test_no_count_before_a_plural_can_come_up_one(world):
    for row in (row for written in world.own.tables for row in written.rows):
        for insert in inserts(row.result):
            assert insert.kind != "count" or min(parse_dice(insert.text).chances) > 1, row.result


def test_named_roads_and_rivers_have_names_for_players(world):
    assert any(path.name for path in world.own.paths)
    assert all(path.seen_as == path.name for path in world.own.paths)
